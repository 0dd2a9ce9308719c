from tests.bot.openings import up
from tests.rules.d20.skirmish import GUARD, HERO, duel, hp, misses, skirmish, where

CORRIDOR = "......../########"


async def test_allies_can_be_passed_but_not_stopped_on_and_foes_bar_the_way(table):
    fighters = ("Kestrel", "A1", HERO), ("Mab", "B1", GUARD, "players"), ("Guard", "E1", GUARD)
    await skirmish(table, *fighters, layout=CORRIDOR)
    assert "Mab is at B1" in await table.refused("ana: /move to:B1")
    assert "no way through" in await table.refused("ana: /move to:F1")
    await table.play("ana: /move to:C1", "gm: /effect add who:Guard name:asleep")
    await table.play("ana: /move to:F1")
    assert await where(table) == "F1"


async def test_diagonals_alternate_through_a_whole_turn(table):
    await duel(table, f"{HERO}; speed 20", at="J1")
    await table.play("ana: /move to:C3")
    assert "5 squares" in await table.refused("ana: /move to:F6")


async def test_difficult_terrain_costs_double_and_bars_a_step_and_a_run(table):
    await duel(table, f"{HERO}; speed 10", at="H1", layout="..~~..../..~~..../..~~....")
    assert "costs 5" in await table.refused("ana: /move to:E2")
    assert "difficult" in await table.refused("ana: /move to:C2 mode:step")
    assert "open ground" in await table.refused("ana: /move to:E2 mode:run")


async def test_a_run_is_straight_and_four_times_speed_and_drops_dex(table):
    await duel(table, f"{HERO}; speed 10", at="A8")
    await table.play("gm: /fight terrain squares:E4 terrain:wall")
    assert "straight" in await table.refused("ana: /move to:H6 mode:run")
    await table.play("ana: /move to:J2 mode:run")
    assert (await table.statuses("Kestrel"), await up(table)) == (["running"], ["Guard"])


async def test_a_big_creature_does_not_squeeze_and_reaches_further(table):
    ogre = "hp 30; ac 15; size large; reach 10; weapon club +8 2d8"
    await duel(table, ogre, at="E2", layout="...#..../......../...#....")
    assert "no way through" in await table.refused("ana: /move to:G1")
    await table.play("dice Kestrel attack 15", "ana: /attack target:Guard")
    assert await hp(table, "Guard") < 20


async def test_the_small_can_pass_under_the_huge(table):
    await duel(table, f"{HERO}; size small", f"{GUARD}; size huge", at="C1", rules="threat=off")
    await table.play('ana: /move to:"C2 D2 E2 F2"')
    assert await where(table) == "F2"


async def test_a_wall_raised_while_a_move_waits_stops_it(table):
    await duel(table, at="D3")
    await table.play("gm: /orders as:Guard opportunity:ask", 'ana: /move to:"C2 D2 E2" go:true')
    await table.play("gm: /fight terrain squares:E2 terrain:wall")
    assert "wall" in (await table.play("gm: /pass")).text
    assert await where(table) == "D2"


async def test_a_mover_who_is_knocked_prone_on_the_way_stops_and_can_only_crawl(table):
    await duel(table, at="D3")
    await table.play("gm: /orders as:Guard opportunity:ask", 'ana: /move to:"C2 D2 E2" go:true')
    await table.play("gm: /effect add who:Kestrel name:prone", misses("Guard"))
    await table.play("gm: /attack target:Kestrel")
    assert "crawl 1" in await table.refused("ana: /move to:F1")
    await table.play("ana: /move to:D1")
    assert await where(table) == "D1"
