"""The Iron Heroes FAQ. Its other worked examples are scripts, in tests/scenarios/allowance."""

import pytest

from rules.threat.speed import threat_allowance
from tests.rules.d20.skirmish import GUARD, HERO, PIKEMAN, duel, misses, rolled, skirmish, where

ARCHER = "hp 30; ac 15; weapon bow +6/+1 1d8 range 100"


def test_the_allowance_is_a_quarter_of_speed_rounded_down():
    assert [threat_allowance(speed) for speed in (1, 3, 4, 7, 8, 11, 12)] == [0, 0, 1, 1, 2, 2, 3]


async def test_the_sheet_and_the_panel_show_the_allowance_and_what_is_left(table):
    await duel(table, f"{HERO}; speed 40", at="D3")
    assert "Threat allowance" in (await table.play("ana: /character show")).text
    assert "allowance 2, 2 left" in (await table.play("ana: /turn")).text
    assert "allowance 2, 1 left" in (await table.play("ana: /move to:C2", "ana: /turn")).text


async def test_the_preview_and_the_result_both_give_the_count(table):
    await skirmish(table, ("Kestrel", "A2", HERO), ("Guard", "C3", GUARD))
    shown = await table.play('ana: /move to:"B2 C2 D2 E2"')
    assert "3 threatened squares, allowance 1" in shown.text
    assert table.file(".png")
    done = await table.play(misses("Guard"), "ana: [Go]")
    assert "C2: 2 threatened squares, allowance 1" in done.text
    assert rolled(done) == ["Guard attack"]


async def test_a_second_move_gets_no_second_allowance(table):
    await duel(table, at="D3")
    await table.play("ana: /move to:C2", misses("Guard"))
    assert rolled(await table.play("ana: /move to:D2 go:true")) == ["Guard attack"]


async def test_a_square_entered_again_counts_again_but_difficult_terrain_only_once(table):
    await duel(table, f"{HERO}; speed 40", at="D3", layout="...../..~../.....")
    assert "3 threatened squares" in (await table.play('ana: /move to:"C2 D2 C2"')).text


async def test_the_step_is_offered_to_someone_with_no_allowance(table):
    await duel(table, f"{HERO}; speed 15", at="D2")
    assert not (await table.play("ana: /move to:C2", "ana: [Step instead]")).rolls
    assert "step" in await table.refused("ana: /move to:C1")


async def test_a_safer_route_that_takes_both_actions_is_offered_and_not_taken_unasked(table):
    await skirmish(table, ("Kestrel", "A2", f"{HERO}; speed 20"), ("Guard", "C3", GUARD))
    assert "would strike" in (await table.play("ana: /move to:E3")).text
    assert not (await table.play("ana: [Safer path]")).rolls
    assert await where(table) == "E3"


@pytest.mark.parametrize(
    ("foe", "count"),
    [(f"{GUARD}; reach 10", "1 threatened square,"), (PIKEMAN, "2 threatened squares")],
)
async def test_only_a_reach_weapon_counts_double(table, foe, count):
    await duel(table, f"{HERO}; speed 15", foe, at="E2")
    assert count in (await table.play("ana: /move to:C2")).text


async def test_a_big_mover_next_to_a_reach_weapon_is_still_in_its_squares(table):
    await duel(table, f"{HERO}; size large; speed 15", PIKEMAN, at="F2")
    assert "4 threatened squares" in (await table.play('ana: /move to:"C2 D2"')).text


@pytest.mark.parametrize(
    ("action", "provokes"),
    [("cast", 1), ("drink", 1), ("cast mode:quickened", 0), ("retrieve", 0), ("defend", 0)],
)
async def test_standard_actions_provoke_and_lesser_ones_do_not(table, action, provokes):
    await duel(table)
    done = await table.play(misses("Guard", provokes), f"ana: /act action:{action} go:true")
    assert rolled(done) == ["Guard attack"] * provokes


async def test_every_shot_of_a_full_attack_provokes_as_the_preview_says(table):
    await duel(table, ARCHER, f"{GUARD}; aoo 3")
    assert "twice" in (await table.play("ana: /attack target:Guard mode:full")).text
    done = await table.play(misses("Guard", 2), misses("Kestrel", 2), "ana: [Go]")
    assert rolled(done) == ["Guard attack", "Kestrel attack"] * 2


async def test_an_archer_is_offered_a_step_back(table):
    await duel(table, ARCHER)
    await table.play("ana: /attack target:Guard", misses("Kestrel"))
    assert rolled(await table.play("ana: [Step away first]")) == ["Kestrel attack"]


async def test_the_gm_can_change_what_provokes(table):
    await duel(table)
    await table.play("gm: /rules provokes action:cast value:off")
    await table.play("gm: /rules provokes action:retrieve value:on")
    assert not (await table.play("ana: /act action:cast")).rolls
    done = await table.play(misses("Guard"), "ana: /act action:retrieve go:true")
    assert rolled(done) == ["Guard attack"]


async def test_a_hidden_foe_is_missing_from_the_preview_but_strikes(table):
    await duel(table, at="J8")
    await table.play(f'gm: /npc add name:Lurker at:D3 hide:true sheet:"{GUARD}; aoo 2"')
    done = await table.play(misses("Lurker"), 'ana: /move to:"C2 D2"')
    assert rolled(done) == ["Lurker attack"]


async def test_a_count_that_is_not_the_number_of_squares_is_explained(table):
    await duel(table, f"{HERO}; speed 40", PIKEMAN, at="E2", rules="reach-adjacent=on")
    shown = await table.play("ana: /move to:C2", "ana: /move to:D2")
    assert "Threatened: D2\nReach: D2 counts 2" in shown.text
    assert "Already counted this round: 2\n4 threatened squares" in shown.text
    done = await table.play(misses("Guard"), "ana: [Go]")
    assert "D2, which counts as 2: 4 threatened squares" in done.text
