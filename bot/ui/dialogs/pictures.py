"""The map as an attachment, drawn for one reader."""

from bot.service import Seat
from bot.ui.controls.screens import Upload
from bot.ui.map.picture import render
from bot.ui.map.staging import diagram_of
from bot.ui.map.words import alt_text
from rules import view
from rules.choices.preview import Preview
from rules.grid.squares import Square


async def map_files(
    seat: Seat, preview: Preview | None = None, *, focus: Square | None = None, whole: bool = False
) -> list[Upload]:
    """The one picture, or none if the fight has no map."""
    if seat.fight.board is None:
        return []
    diagram = diagram_of(view.seen_by(seat.fight, seat.actor), preview, focus=focus, whole=whole)
    return [Upload("map.png", await render(diagram), alt_text(diagram))]
