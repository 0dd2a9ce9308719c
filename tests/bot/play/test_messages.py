from datetime import UTC, datetime

import pytest
from discord.utils import escape_markdown

from bot.play.messages import as_read, markup_of

NOW = datetime(2026, 1, 1, tzinfo=UTC)
UNIX = int(NOW.timestamp())


@pytest.mark.parametrize(
    ("markup", "read"),
    [
        ("**2** successes, *then* ~~one~~", "2 successes, then one"),
        ("## Round 1\n-# ***small*** _print_", "Round 1\nsmall print"),
        ("`a*b*` and ```\nx_y_```", "a*b* and x_y_"),
        ("2 * 3 * 4 snake_case_name", "2 * 3 * 4 snake_case_name"),
        ("<@7>, try </fight show:12> in <#8>", "@ana, try /fight show in #table"),
        (f"<t:{UNIX + 12 * 3600}:R>", "in 12 hours"),
        (f"<t:{UNIX + 24 * 3600}:R>", "in 24 hours"),
        (f"<t:{UNIX - 3 * 86400}:R>", "3 days ago"),
        (f"<t:{UNIX}:f>", "Thu 2026-01-01 00:00 UTC"),
    ],
)
def test_markup_is_read_as_discord_shows_it(markup, read):
    assert as_read(markup, {7: "ana", 8: "table"}, NOW) == read


@pytest.mark.parametrize("name", ["**Sir** _Bold_", "`tick`", "a\\b", "||x||", "# One"])
def test_an_escaped_name_reads_as_it_was_typed(name):
    assert as_read(f"**{escape_markdown(name)}**", {}, NOW) == name


def test_embeds_and_menus_are_readable_but_a_menus_values_are_not():
    embed = {"title": "Round 1", "fields": [{"name": "Up", "value": "Odo"}]}
    menu = {"type": 3, "placeholder": "Target", "options": [{"label": "Wolf", "value": "4"}]}
    markup = markup_of("Go", [embed], [{"type": 1, "components": [menu]}])
    assert markup.splitlines() == ["Go", "Round 1", "Up", "Odo", "Target", "( ) Wolf"]
