import pytest

from tests.bot.openings import up
from tests.rules.d20.skirmish import GUARD, HERO, duel, hp, misses, rolled, skirmish


async def with_a_friend(table, points):
    fighters = ("Kestrel", "B2", HERO), ("Mab", "A2", GUARD, "players"), ("Guard", "H2", GUARD)
    await skirmish(table, *fighters)
    await table.play(f"gm: /gm set who:Mab field:hp value:{points}")


async def test_hit_points_run_down_through_disabled_and_dying_to_dead(table):
    await with_a_friend(table, 1)
    for points, statuses in (0, ["disabled"]), (-1, ["dying"]), (-9, ["dying"]), (-10, ["dead"]):
        await table.play(f"gm: /gm set who:Mab field:hp value:{points}")
        assert await table.statuses("Mab") == statuses


async def test_the_disabled_have_one_action_at_half_speed_and_pay_for_a_standard_one(table):
    await duel(table)
    await table.play("gm: /gm set who:Kestrel field:hp value:0")
    await table.refused("ana: /move to:B6")
    await table.play(misses("Kestrel"), "ana: /attack target:Guard")
    assert await hp(table) == -1


@pytest.mark.parametrize(("face", "points", "status"), [(10, -9, "stable"), (11, -10, "dead")])
async def test_the_dying_roll_when_their_turn_would_start(table, face, points, status):
    await with_a_friend(table, -9)
    await table.play(f"dice Mab check {face}", "ana: /done")
    assert await hp(table, "Mab") == points
    assert status in await table.statuses("Mab")
    assert await up(table) == ["Guard"]


@pytest.mark.parametrize(
    ("healing", "points", "statuses"),
    [(1, -2, ["stable", "unconscious"]), (3, 0, ["disabled"]), (50, 20, [])],
)
async def test_any_healing_stops_the_dying(table, healing, points, statuses):
    await with_a_friend(table, -3)
    await table.play(f"ana: /act action:drink target:Mab heal:{healing}")
    assert (await hp(table, "Mab"), await table.statuses("Mab")) == (points, statuses)


@pytest.mark.parametrize(("face", "status"), [(15, "stable"), (14, "dying")])
async def test_first_aid_is_dc_15(table, face, status):
    await with_a_friend(table, -3)
    await table.play(f"dice Kestrel check {face}", "ana: /act action:first-aid target:Mab")
    assert status in await table.statuses("Mab")


async def test_a_spell_is_rolled_once_saved_against_by_each_and_ignores_armour(table):
    fighters = ("Ash", "H2", f"{GUARD}; ref +2"), ("Birch", "H3", f"{GUARD}; dr 5")
    await skirmish(table, ("Kestrel", "B2", HERO), *fighters)
    await table.play("dice Kestrel damage 6 3", "dice Ash check 12", "dice Birch check 13")
    await table.play("ana: /act action:cast target:Ash also:Birch damage:2d6 save:reflex dc:14")
    assert (await hp(table, "Ash"), await hp(table, "Birch")) == (16, 11)


@pytest.mark.parametrize(("face", "left"), [(15, 15), (14, 20)])
async def test_a_caster_who_is_hit_must_concentrate(table, face, left):
    await duel(table)
    await table.play("dice Guard attack 15", "dice Guard damage 4", f"dice Kestrel check {face}")
    done = await table.play("ana: /act action:cast target:Guard damage:5 level:1 go:true")
    assert "DC 15 = 10 + 4 for damage + 1 for spell level" in done.text
    assert await hp(table, "Guard") == left


async def test_so_must_one_who_is_entangled(table):
    await duel(table, at="H2")
    await table.play("gm: /effect add who:Kestrel name:entangled", "dice Kestrel check 14")
    done = await table.play("ana: /act action:cast target:Guard damage:1d4")
    assert rolled(done) == ["Kestrel check"]


async def test_massive_damage_calls_for_a_save(table):
    await duel(table, "hp 9; ac 9; weapon maul +20 50", "hp 200; ac 10")
    await table.play("dice Kestrel attack 5", "dice Guard check 14", "ana: /attack target:Guard")
    assert await table.statuses("Guard") == ["dead"]
