"""3.5, and the arguments that players have had about it."""

import pytest

from tests.rules.d20.skirmish import (
    GUARD,
    HERO,
    PIKEMAN,
    duel,
    hp,
    misses,
    rolled,
    skirmish,
    where,
)

CLASSIC = "threat=classic"
REFLEXES = f"{GUARD}; dex +3; feats Combat Reflexes"


async def test_the_second_diagonal_is_threatened_and_the_square_inside_it_is_not(table):
    await skirmish(
        table, ("Kestrel", "E5", HERO), ("Guard", "C3", f"{PIKEMAN}; aoo 3"), rules=CLASSIC
    )
    for command in "/act action:cast", "/move to:D4":
        done = await table.play(misses("Guard"), f"ana: {command} go:true")
        assert rolled(done) == ["Guard attack"]
    assert not (await table.play("gm: /done", "ana: /act action:cast")).rolls


async def test_circling_a_foe_with_both_moves_provokes_once_on_leaving_the_first_square(table):
    await duel(table, foe=REFLEXES, at="C3", rules=CLASSIC)
    first = await table.play(misses("Guard"), 'ana: /move to:"C2 D2" go:true')
    assert "leaving b2" in first.text.lower()
    assert not (await table.play('ana: /move to:"D3 D4 E5"')).rolls
    assert await where(table) == "E5"


@pytest.mark.parametrize(("foe", "attacks"), [(REFLEXES, 1), (GUARD, 0)])
async def test_a_potion_and_a_move_are_two_openings_for_combat_reflexes(table, foe, attacks):
    await duel(table, foe=foe, at="C3", rules=CLASSIC)
    await table.play(misses("Guard", 1 + attacks), "ana: /act action:drink go:true")
    assert rolled(await table.play("ana: /move to:A1 go:true")) == ["Guard attack"] * attacks


async def test_combat_reflexes_strikes_while_flat_footed(table):
    await duel(table, foe=REFLEXES, rules=CLASSIC, ready=False)
    assert rolled(await table.play(misses("Guard"), "ana: /move to:A2 go:true")) == ["Guard attack"]


async def test_reach_past_an_ally_meets_cover_and_gets_no_attack_of_opportunity(table):
    fighters = ("Kestrel", "A1", HERO), ("Pike", "C1", PIKEMAN), ("Cleric", "B1", GUARD)
    await skirmish(table, *fighters, rules=CLASSIC, layout="..../####")
    done = await table.play(misses("Cleric"), "ana: /act action:cast go:true")
    assert rolled(done) == ["Cleric attack"]
    blow = await table.play("ana: /done", "dice Pike attack 16", "gm: /attack target:Kestrel")
    assert "cover" in blow.text
    assert await hp(table) == 30


async def test_a_doorpost_gives_cover_and_bars_the_step_round_it(table):
    fighters = ("Kestrel", "C2", HERO), ("Guard", "B3", GUARD)
    await skirmish(table, *fighters, rules=CLASSIC, layout="...../##.##/.....")
    assert "wall" in await table.refused("ana: /move to:D3 mode:step")
    assert "cover" in (await table.play("dice Kestrel attack 10", "ana: /attack target:Guard")).text
    assert await hp(table, "Guard") == 20
    assert not (await table.play("ana: /move to:C1")).rolls


async def test_standing_up_is_struck_at_while_still_prone(table):
    await duel(table, rules=CLASSIC)
    await table.play("gm: /effect add who:Kestrel name:prone")
    await table.play("dice Guard attack 9", "dice Guard damage 3", "ana: /act action:stand go:true")
    assert await hp(table) == 27
    assert "prone" not in await table.statuses("Kestrel")


async def test_a_readied_attack_meets_a_step_and_leaves_the_attack_of_opportunity(table):
    await duel(table, at="D2", rules=CLASSIC)
    await table.play("ana: /act action:ready trigger:approach", "ana: /done", misses("Kestrel", 2))
    assert rolled(await table.play("gm: /move to:C2 mode:step")) == ["Kestrel attack"]
    assert rolled(await table.play("gm: /act action:cast go:true")) == ["Kestrel attack"]


async def test_a_readied_step_follows_an_archer_whose_shot_then_provokes(table):
    await duel(table, foe="hp 20; ac 12; weapon bow +2 1d6", rules=CLASSIC)
    await table.play("ana: /act action:ready trigger:attack target:Guard", "ana: /done")
    await table.play("gm: /move to:D2 mode:step", "gm: /attack target:Kestrel")
    await table.play(misses("Kestrel", 2), misses("Guard"))
    done = await table.play("ana: /interrupt action:attack to:C2")
    assert rolled(done) == ["Kestrel attack", "Kestrel attack", "Guard attack"]
    assert (await table.summary())["order"] == ["Kestrel", "Guard"]


@pytest.mark.parametrize(
    ("status", "attacks"), [("shaken", 1), ("defending", 0), ("flat-footed", 0)]
)
async def test_a_punch_provokes_only_a_target_who_can_react(table, status, attacks):
    await duel(table, "hp 30; ac 15", rules=CLASSIC)
    await table.play(f"gm: /effect add who:Guard name:{status}", misses("Guard", attacks))
    done = await table.play(misses("Kestrel"), "ana: /attack target:Guard go:true")
    assert rolled(done) == ["Guard attack"] * attacks + ["Kestrel attack"]


@pytest.mark.parametrize(
    ("rule", "foe", "at", "path", "stop"),
    [
        ("classic", GUARD, "C3", "B2 C2 D2 E2", "B2"),
        ("allowance", GUARD, "C3", "B2 C2 D2 E2", "C2"),
        ("heroic", GUARD, "C3", "B2 C2 D2 E2", "B2"),
        ("off", GUARD, "C3", "B2 C2 D2 E2", "E2"),
        ("classic", PIKEMAN, "E2", "B2 C2 D2", "C2"),
        ("allowance", PIKEMAN, "E2", "B2 C2 D2", "C2"),
    ],
)
async def test_one_path_is_stopped_where_each_rule_says(table, rule, foe, at, path, stop):
    fighters = ("Kestrel", "A2", "hp 1; ac 1; tumble -20"), ("Guard", at, f"{foe} plus 3d4")
    await skirmish(table, *fighters, rules=f"threat={rule}")
    if rule in ("classic", "allowance"):
        await table.play("dice Guard attack 10")
    await table.play(f'ana: /move to:"{path}" go:true')
    assert await where(table) == stop


async def test_withdrawing_is_offered_and_frees_only_the_first_square(table):
    await duel(table, at="C3", rules=CLASSIC)
    shown = await table.play("ana: /move to:E1")
    assert shown.messages[-1].buttons == ["Go", "Tumble", "Withdraw", "Cancel"]
    assert not (await table.play("ana: [Withdraw]")).rolls
    await table.play("gm: /done", "gm: /gm set who:Kestrel field:at value:B2", misses("Guard"))
    done = await table.play('ana: /move to:"C2 C1" mode:withdraw go:true')
    assert rolled(done) == ["Guard attack"]


async def test_tumble_rolls_for_each_foe_and_a_failure_only_provokes(table):
    fighters = ("Kestrel", "B2", HERO), ("Ash", "A1", GUARD), ("Birch", "D3", GUARD)
    await skirmish(table, *fighters, rules=CLASSIC)
    shown = (await table.play('ana: /move to:"C2 D1" mode:tumble')).text
    assert "DC 15" in shown
    assert "DC 17 = 15 + 2" in shown
    await table.play("dice Kestrel check 11", "dice Kestrel check 12", misses("Birch"))
    assert rolled(await table.play("ana: [Go]")) == [*["Kestrel check"] * 2, "Birch attack"]
    assert await where(table) == "D1"


async def test_a_tumble_does_not_cover_the_careless_move_after_it(table):
    await duel(table, at="C3", rules=CLASSIC)
    await table.play("dice Kestrel check 20", "ana: /move to:C2 mode:tumble go:true")
    assert rolled(await table.play(misses("Guard"), "ana: /move to:C1 go:true")) == ["Guard attack"]


@pytest.mark.parametrize(("face", "square", "attacks"), [(20, "D2", 0), (19, "B2", 1)])
async def test_tumbling_through_a_foe_is_dc_25(table, face, square, attacks):
    await duel(table, "hp 30; ac 15; tumble +5", rules=CLASSIC)
    await table.play(
        "dice Kestrel check 10", f"dice Kestrel check {face}", misses("Guard", attacks)
    )
    await table.play('ana: /move to:"C2 D2" mode:tumble go:true')
    assert await where(table) == square


@pytest.mark.parametrize(("face", "left"), [(13, 15), (12, 20)])
async def test_casting_defensively_trades_the_attack_for_a_check(table, face, left):
    await duel(table, f"{HERO}; concentration +4", rules=CLASSIC)
    shown = await table.play("ana: /act action:cast target:Guard damage:5 level:2")
    assert "DC 17: 40% to pass" in shown.text
    done = await table.play(f"dice Kestrel check {face}", "ana: [Cast defensively]")
    assert "DC 17 = 15 + 2" in done.text
    assert await hp(table, "Guard") == left


async def test_a_quickened_spell_does_not_provoke(table):
    await duel(table, rules=CLASSIC)
    assert not (await table.play("ana: /act action:cast mode:quickened go:true")).rolls
    assert "one spell" in await table.refused("ana: /act action:cast mode:quickened")


async def test_mobility_guards_a_move(table):
    await duel(table, f"{HERO}; feats Mobility", rules=CLASSIC)
    assert "Mobility" in (await table.play("dice Guard attack 16", "ana: /move to:A2 go:true")).text
    assert await hp(table) == 30
