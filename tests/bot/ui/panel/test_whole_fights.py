import pytest

from tests.bot.openings import AMBUSH, GATE
from tests.bot.ui.panel.thumb import Thumb


async def attack(thumb, foe):
    if thumb.button("⚔"):
        await thumb.tap("⚔")
    else:
        await thumb.tap("Attack")
        await thumb.pick(foe)


async def take_a_turn(thumb, foe):
    """Attack if that can be done, close in if not, and end. True if it was a usual turn."""
    await thumb.tap("My turn")
    usual = bool(thumb.button("Attack"))
    if usual:
        await attack(thumb, foe)
    elif thumb.button("Surrender") and "Afraid" in thumb.panel.text.split("your turn")[-1]:
        await thumb.tap("Surrender")
    elif thumb.button("Move") and (await thumb.table.fight()).board:
        await thumb.tap("Move")
        await thumb.choose("Next to")
        await thumb.tap("Go")
    if thumb.button("End turn"):
        await thumb.tap("End turn")
    return usual


@pytest.mark.parametrize("opening", [AMBUSH, GATE], ids=["ironclaw", "d20"])
async def test_a_whole_fight_by_thumb_with_five_taps_to_a_turn(table, opening):
    await table.play(opening)
    users = {table.discord.member(user).id: user for user in ("ana", "odo")}
    usual_turns = []
    for _ in range(80):
        fight = await table.fight()
        if fight.phase != "running":
            break
        waiting = fight.question.waiting[0] if fight.question else fight.turns[0].fighter
        fighter = fight.fighter(waiting)
        thumb = Thumb(table, users.get(fighter.owner, "gm"))
        if fight.question:
            await thumb.tap("Pass")
        elif await take_a_turn(thumb, fight.hostiles(fighter)[0].name):
            usual_turns.append(thumb.taps)
    await table.play("gm: [End fight]")
    assert (await table.fight()).phase == "ended"
    assert len(usual_turns) >= 3
    assert max(usual_turns) <= 5
