from bot.ui.help import topic_text
from rules import glossary
from rules.house_rules import HouseRules
from tests.bot.openings import AMBUSH, panel


async def test_help_speaks_to_a_player_or_a_gm_on_one_screen(table):
    await table.play(AMBUSH)
    for_player, for_gm = [panel(await table.play(f"{user}: /help")) for user in ("ana", "gm")]
    assert "My turn" in for_player.text
    assert "order d100 · turns strict · threat off" in for_player.text
    assert "/fight new" in for_gm.text
    assert "/fight new" not in for_player.text
    assert all(len(message.text) < 650 for message in (for_player, for_gm))
    assert panel(await table.play("ana: [For GMs]")).text == for_gm.text


async def test_help_lists_this_campaigns_house_rules(table):
    await table.play(
        "gm: /rules set rule:threat value:heroic", "gm: /rules set rule:turn-deadline value:8h"
    )
    told = (await table.play("ana: /help")).text
    assert "threat heroic" in told
    assert "turn 8h" in told
    assert "Here it is: heroic" in (await table.play("ana: /help topic:threat")).text


async def test_help_explains_a_status_typed_loosely_and_refuses_nonsense(table):
    assert "Recover" in (await table.play("ana: /help topic:REELIN")).text
    assert "zzz" in await table.refused("ana: /help topic:zzz")


def test_every_name_has_an_explanation():
    for name in glossary.names():
        assert name.casefold() in topic_text(name, HouseRules()).casefold()
