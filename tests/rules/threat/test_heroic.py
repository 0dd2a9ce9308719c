"""D&D Lite. Its other worked examples are scripts, in tests/scenarios/heroic."""

import pytest

from tests.bot.openings import up
from tests.rules.d20.skirmish import GUARD, HERO, duel, rolled, skirmish, state, where

HEROIC = "threat=heroic"
KIT = "hp 30; ac 15; dex +2; weapon crossbow +4 1d8; weapon sword +5 1d8; weapon axe +5 1d8"
LISTED = [
    "/attack target:Guard",
    "/act action:other target:Guard with:acid damage:1d6",
    "/act action:cast",
    "/act action:scroll",
    "/act action:drink",
    "/act action:oil",
    "/act action:retrieve",
    "/act action:draw with:sword",
    "/act action:store",
    "/act action:escape",
    "/act action:light-torch",
    "/act action:other",
]


async def loses_the_turn_on_12(table, command):
    done = await table.play("dice Kestrel check 12", f"ana: {command} go:true")
    assert rolled(done) == ["Kestrel check"], command
    assert "DC 15" in done.text
    assert await up(table) != ["Kestrel"]


async def test_every_listed_action_needs_a_check_and_failure_loses_the_turn(table):
    await duel(table, KIT, rules=HEROIC)
    for command in LISTED:
        await loses_the_turn_on_12(table, command)
        await table.play("gm: /done")


async def test_so_do_loading_and_picking_up(table):
    await duel(table, KIT, rules=HEROIC)
    await table.play("dice Kestrel check 13", "dice Kestrel attack 1")
    shot = await table.play("ana: /attack target:Guard go:true")
    assert rolled(shot) == ["Kestrel check", "Kestrel attack"]
    await loses_the_turn_on_12(table, "/act action:reload")
    await table.play("gm: /done", "dice Kestrel check 13", "ana: /act action:drop go:true")
    await loses_the_turn_on_12(table, "/act action:pick-up")


async def test_so_does_a_coup_de_grace(table):
    fighters = ("Kestrel", "B2", HERO), ("Guard", "C2", GUARD), ("Sleeper", "A2", GUARD)
    await skirmish(table, *fighters, rules=HEROIC)
    await table.play("gm: /effect add who:Sleeper name:asleep")
    await loses_the_turn_on_12(table, "/act action:coup-de-grace target:Sleeper")


async def test_two_guards_at_full_speed_and_at_half(table):
    hero, guard = "hp 30; ac 15; level 3; tumble +6", f"{GUARD}; cr 1"
    fighters = ("Kestrel", "A2", hero), ("Ash", "C1", guard), ("Birch", "C3", guard)
    await skirmish(table, *fighters, rules=HEROIC, layout="...../...../.....")
    shown = (await table.play("ana: /move to:E2")).text
    assert "DC 20 = 10 + 5" in shown
    assert "+ 1 for the challenge + 2 for a second foe + 2 for full speed" in shown
    assert "50%" in shown
    assert "60%" in shown
    done = await table.play("dice Kestrel check 9", "ana: [Half speed]")
    assert "DC 18" in done.text
    assert await where(table) == "E2"


@pytest.mark.parametrize(("bonus", "face", "square"), [(30, 1, "E2"), (-10, 20, "C2")])
async def test_1_and_20_are_not_special(table, bonus, face, square):
    await duel(table, f"hp 30; ac 15; tumble {bonus:+}", at="D3", rules=HEROIC)
    await table.play(f"dice Kestrel check {face}", 'ana: /move to:"C2 D2 E2" go:true')
    assert await where(table) == square


async def test_one_may_shift_to_a_threatened_square_but_not_go_on_from_it(table):
    await duel(table, at="C3", rules=HEROIC)
    assert not (await table.play("ana: /move to:C2")).rolls
    await table.play("dice Kestrel check 1", "ana: /move to:C1 go:true")
    assert await where(table) == "C2"


async def test_a_failure_in_an_allys_square_goes_back_to_the_last_free_one(table):
    ally = ("Mab", "C2", GUARD, "players")
    await skirmish(table, ("Kestrel", "A2", HERO), ("Guard", "D3", GUARD), ally, rules=HEROIC)
    await table.play("dice Kestrel check 1", 'ana: /move to:"B2 C2 D2" go:true')
    assert await where(table) == "B2"


async def test_nobody_strikes_even_at_a_failed_tumble(table):
    await duel(table, rules=HEROIC)
    await table.play("dice Kestrel check 20", "dice Kestrel check 1")
    done = await table.play('ana: /move to:"C2 D2" mode:tumble go:true')
    assert rolled(done) == ["Kestrel check"] * 2
    assert (await state(table))["at"] == "B2"
