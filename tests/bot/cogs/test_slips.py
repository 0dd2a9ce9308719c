"""What people type a little wrong, or at the wrong moment, and what they are told."""

import pytest

from tests.bot.openings import ON_A_MAP, SHEET, in_public, ironclaw, up

FOUR = ironclaw("Vesna", "Odo", "Bandit", "Wolf")
RAT = 'sheet:"hp 2; ac 12"'


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("“Rat 2”", "Rat 2"),
        ("rat1", "Rat 1"),
        ("renee", "Renée"),
        ("darc", "D'Arc"),
        ("rene", "Rene"),
    ],
)
async def test_a_name_needs_no_accents_and_may_stand_in_quotes(table, typed, meant):
    await table.play("gm: /fight new system:d20", f"gm: /npc add name:Rat count:12 {RAT}")
    await table.play(*(f'gm: /npc add name:"{name}" {RAT}' for name in ("Renée", "Rene", "D'Arc")))
    await table.play(f'gm: /gm set who:"{typed}" field:hp value:1')
    assert (await table.summary())["fighters"][meant]["hp"] == 1


async def test_a_copy_of_a_copy_takes_the_next_number(table):
    await table.play("gm: /fight new system:d20", f"gm: /npc add name:Rat count:2 {RAT}")
    await table.play(f'gm: /npc add name:"Rat 2" {RAT}')
    assert list((await table.summary())["fighters"]) == ["Rat 1", "Rat 2", "Rat 3"]


async def test_a_number_that_the_gm_typed_is_not_used_again(table):
    await table.play("gm: /fight new system:d20", f'gm: /npc add name:"Rat 2" {RAT}')
    await table.play("gm: /gm remove who:Rat", f"gm: /npc add name:Rat count:2 {RAT}")
    assert list((await table.summary())["fighters"]) == ["Rat 1", "Rat 3"]


async def test_the_gm_is_told_when_a_name_brings_a_ready_made_sheet(table):
    await table.play("gm: /fight new system:ironclaw")
    assert "ready-made" in (await table.play("gm: /npc add name:Bandit")).text
    assert "ready-made" not in (await table.play(f"gm: /npc add name:Guard {SHEET}")).text


async def test_a_latecomer_is_not_shown_as_first_in_the_order(table):
    step = await table.play(FOUR, "dice Rat order 5", f"gm: /npc add name:Rat {SHEET}")
    assert "\nRat 5" in step.text
    assert [message for message in step.messages if message.to == "gm"]


async def test_a_gm_out_of_turn_is_told_who_is_waited_on(table):
    await table.play(FOUR)
    assert "waiting for Vesna" in await table.refused("gm: /done")


async def test_a_stand_in_must_name_a_fighter_whose_player_is_here(table):
    await table.play(FOUR, "odo: /orders stand-in:ana", "ana: /done")
    await table.refused("ana: /done")
    await table.play("ana: /act action:guard as:Odo", "odo: /orders away:2d", "ana: /done")
    assert await up(table) == ["Bandit"]


async def test_whoever_chooses_a_defence_is_told_of_the_attack(table):
    await table.play(ironclaw("Bandit", "Odo"), "odo: /orders defence:ask")
    assert "Bandit attacks Odo with mace" in (await table.play("gm: /attack target:Odo")).text


async def test_a_resumed_question_says_what_it_is_about(table):
    await table.play(ironclaw("Bandit", "Odo", focus=["Odo"]))
    assert (await table.play("gm: /attack target:Odo")).text.count("Nothing is rolled") == 1
    step = await table.play("gm: /fight pause", "gm: /fight resume")
    assert "Bandit attacks Odo" in in_public(step)[0].text


async def test_the_end_of_my_next_turn_is_not_the_end_of_this_one(table):
    await table.play(
        ironclaw("Vesna", "Bandit"),
        'ana: /effect add who:Bandit name:marked until:"end of Vesna’s next turn"',
        'ana: /effect add who:Bandit name:dazzled until:"end of Vesna’s turn"',
        "ana: /done",
        "gm: /done",
    )
    assert await table.statuses("Bandit") == ["marked"]
    await table.play("ana: /done")
    assert await table.statuses("Bandit") == []


async def test_a_gm_who_aims_at_a_hidden_fighter_is_told_to_reveal_it(table):
    await table.play(ON_A_MAP, f"gm: /npc add name:Lurker at:B4 hide:true {RAT}")
    assert "/npc reveal" in await table.refused("gm: /attack as:Kestrel target:Lurker")


async def test_an_unknown_gift_set_in_a_fight_is_left_to_the_gm(table):
    step = await table.play(FOUR, "gm: /gm set who:Wolf field:gifts value:Juggling")
    assert "left to the GM" in step.text
    assert "Juggling" not in "".join(message.text for message in table.seen_by("ana"))


async def test_one_who_surrenders_has_not_run_out_of_actions(table):
    assert "no action left" not in (await table.play(FOUR, "ana: /act action:surrender")).text


async def test_a_knockdown_is_reported_as_prone(table):
    await table.play(FOUR, "gm: /effect add who:Odo name:prone")
    assert await table.statuses("Odo") == ["knockdown", "prone"]


async def test_a_player_back_after_a_silent_round_is_told_how_to_go_on(table):
    await table.play("gm: /rules set rule:npc-autopilot value:on", ON_A_MAP, "wait 4d")
    assert "Resume" in await table.refused("ana: /done")
    await table.play("ana: [Resume]")
    assert await up(table) == ["Kestrel"]


async def test_linking_says_that_a_channels_own_xp_is_set_aside(table):
    await table.play(FOUR, "gm: /fight end go:true", "channel annex")
    assert "set aside" in (await table.play("gm: /gm link channel:table")).text


@pytest.mark.parametrize(
    ("who", "until", "lasts"),
    [
        ("Guard", "end of my next turn", "until the end of Kestrel's next turn"),
        ("Guard", "the start of its turn", "until the start of Guard's turn"),
        ("Kestrel", "start of next round", "until the round ends"),
        ("Kestrel", "end of the next round", "until next round ends"),
    ],
)
async def test_an_effects_end_as_people_say_it(table, who, until, lasts):
    added = await table.play(ON_A_MAP, f'ana: /effect add who:{who} name:marked until:"{until}"')
    assert lasts in added.text.replace("’", "'")


async def test_an_effect_until_the_end_of_next_round_outlasts_this_one(table):
    await table.play(ON_A_MAP, 'ana: /effect add who:Guard name:marked until:"end of next round"')
    await table.play("ana: /done", "gm: /done", "ana: /done")
    assert "marked" in await table.statuses("Guard")
    await table.play("gm: /done")
    assert "marked" not in await table.statuses("Guard")


async def test_a_further_target_may_have_a_comma_in_its_name(table):
    await table.play(ON_A_MAP, f'gm: /npc add name:"Tam, the Old" count:2 {RAT}')
    await table.play('ana: /act action:cast damage:1 also:"tam, the old 2, gua,Tam, the Old 1"')
    hp = {name: each["hp"] for name, each in (await table.summary())["fighters"].items()}
    assert hp == {"Kestrel": 30, "Guard": 19, "Tam, the Old 1": 1, "Tam, the Old 2": 1}


async def test_a_modifier_with_words_is_told_what_a_modifier_is(table):
    await table.play(ON_A_MAP)
    assert "like +2" in await table.refused('ana: /attack target:Guard mod:"+2 flank"')


async def test_before_a_first_turn_there_is_no_last_one(table):
    assert "So far" in (await table.play(FOUR, "ana: /done", "odo: /turn")).text
    later = await table.play("odo: /act action:guard", "ana: /turn")
    assert "Since your last turn" in later.text


async def test_an_offset_is_not_taken_for_a_time_zone(table):
    assert "Name a large city" in await table.refused("gm: /rules set rule:timezone value:UTC+2")


async def test_a_player_whose_name_is_taken_is_told_what_to_do(table):
    await table.play(FOUR, f"bo: /character set name:Odo {SHEET}")
    assert "/character rename" in await table.refused("bo: /join")
    assert "in this fight already" in await table.refused("odo: /join")


async def test_hit_points_with_a_plus_are_not_taken_for_the_total(table):
    await table.play("gm: /fight new system:d20", f"gm: /npc add name:Rat {RAT}")
    said = await table.refused("gm: /gm set who:Rat field:hp value:+1")
    assert "new total, not a change. Rat has 2." in said
    assert (await table.summary())["fighters"]["Rat"]["hp"] == 2
