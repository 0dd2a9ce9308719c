import pytest

from tests.bot.openings import up
from tests.rules.d20.skirmish import GUARD, HERO, duel, misses, rolled, skirmish

THREE = ("Kestrel", "B2", HERO), ("Ash", "F2", GUARD), ("Birch", "F6", GUARD)


async def order(table):
    return (await table.summary())["order"]


async def test_a_tie_in_initiative_goes_to_the_higher_modifier_and_then_to_a_new_roll(table):
    await table.play("""
        gm: /fight new system:d20
        gm: /npc add name:Ash sheet:"hp 9; ac 9"
        gm: /npc add name:Birch sheet:"hp 9; ac 9"
        gm: /npc add name:Cedar sheet:"hp 9; ac 9; init +2" side:players
        dice Ash order 12
        dice Birch order 12
        dice Cedar order 10
        dice Ash order 3
        dice Birch order 20
        gm: /fight start
    """)
    assert await order(table) == ["Cedar", "Birch", "Ash"]


async def test_a_turn_is_a_standard_and_a_move_action_with_free_ones_besides(table):
    await duel(table, at="H2")
    await table.play("ana: /act action:drop", "ana: /act action:cast")
    assert "a move action" in await table.refused("ana: /act action:drink")
    assert "full-round" in await table.refused("ana: /act action:light-torch")
    await table.play("ana: /move to:D2")
    assert await up(table) == ["Guard"]


async def test_a_full_round_action_leaves_the_step(table):
    await duel(table, at="H2")
    await table.play("ana: /act action:light-torch", "ana: /move to:C3")
    assert await up(table) == ["Guard"]


@pytest.mark.parametrize(("status", "allowed"), [("staggered", "cast"), ("nauseated", "retrieve")])
async def test_some_conditions_leave_one_action(table, status, allowed):
    await duel(table, at="H2")
    await table.play(f"gm: /effect add who:Kestrel name:{status}", f"ana: /act action:{allowed}")
    await table.refused("ana: /act action:retrieve")


async def test_the_stunned_drop_their_weapon_and_lose_their_turn(table):
    await duel(table)
    assert "drops sword" in (await table.play("gm: /effect add who:Guard name:stunned")).text
    await table.play("ana: /done")
    assert await up(table) == ["Kestrel"]


async def test_a_delay_takes_a_new_place_for_good(table):
    await skirmish(table, *THREE)
    await table.play("ana: /act action:delay target:Ash", "gm: /done")
    assert await up(table) == ["Kestrel"]
    await table.play("ana: /done", "gm: /done")
    assert (await order(table), await up(table)) == (["Ash", "Kestrel", "Birch"], ["Ash"])


async def test_a_delayer_who_resumes_goes_next_and_interrupts_nobody(table):
    await skirmish(table, *THREE)
    await table.play("ana: /act action:delay", "gm: /done", "ana: /act action:resume")
    assert await up(table) == ["Birch"]
    await table.play("gm: /done")
    assert (await order(table), await up(table)) == (["Ash", "Birch", "Kestrel"], ["Kestrel"])


async def test_an_unused_delay_is_lost_and_none_can_follow_an_action(table):
    await skirmish(table, *THREE)
    await table.play("ana: /act action:delay", "gm: /done", "gm: /done", "ana: /move to:B3")
    assert await table.statuses("Kestrel") == []
    assert "before any action" in await table.refused("ana: /act action:delay")


async def test_a_readied_blow_stops_a_charge_and_moves_its_owner_ahead(table):
    await skirmish(table, *THREE[:2], ("Birch", "B6", "hp 1; ac 5; weapon sword +2 1d6"))
    await table.play("ana: /act action:ready trigger:attack", "ana: /done", "gm: /done")
    await table.play("dice Kestrel attack 10", "dice Kestrel damage 1")
    done = await table.play("gm: /attack target:Kestrel mode:charge")
    assert rolled(done) == ["Kestrel attack", "Kestrel damage"]
    assert await order(table) == ["Ash", "Kestrel", "Birch"]


async def test_a_readied_shot_can_spoil_a_spell(table):
    await duel(table, "hp 9; ac 9; weapon bow +9 1d8", at="H2")
    await table.play("ana: /act action:ready trigger:cast", "ana: /done")
    assert not (await table.play("gm: /move to:H3")).rolls
    await table.play("dice Kestrel attack 10", "dice Kestrel damage 5", "dice Guard check 14")
    assert "lost" in (await table.play("gm: /act action:cast target:Kestrel damage:1d4")).text


async def test_a_readied_action_that_is_no_attack_asks_its_owner(table):
    await duel(table)
    await table.play("ana: /act action:ready then:move trigger:attack", "ana: /done")
    await table.play("gm: /attack target:Kestrel")
    assert (await table.summary())["asked"] == ["Kestrel"]
    assert not (await table.play("ana: /interrupt action:move to:A2 mode:step")).rolls


async def test_a_trigger_in_words_is_called_by_hand_and_an_unused_ready_lapses(table):
    await duel(table)
    await table.play('ana: /act action:ready trigger:"the bell rings"', "ana: /done")
    done = await table.play(misses("Kestrel"), "ana: /interrupt action:attack target:Guard")
    assert rolled(done) == ["Kestrel attack"]
    await table.play("gm: /done", "ana: /act action:ready trigger:cast", "ana: /done", "gm: /done")
    assert await table.statuses("Kestrel") == []
