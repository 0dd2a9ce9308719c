"""Events as words. These take the whole truth, and show each reader only what `rules.view` does."""

from bot.ui.narration.channel import posts
from bot.ui.narration.free_rolls import rolled
from bot.ui.narration.pings import calls, reminder
from bot.ui.narration.replies import recap, reply, undo_preview, undone

__all__ = ["calls", "posts", "recap", "reminder", "reply", "rolled", "undo_preview", "undone"]
