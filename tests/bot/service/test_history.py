from tests.bot.openings import ON_A_MAP, in_public, ironclaw, names, pinged, up

VESNA_FIRST = ironclaw("Vesna", "Odo", "Bandit")


async def test_a_player_is_told_when_the_gm_undoes_their_queued_step(table):
    await table.play(VESNA_FIRST, "odo: /attack target:Bandit queue:true")
    assert "odo" in pinged(await table.play("gm: /undo go:true"))


async def test_a_preview_changes_nothing_and_goes_stale(table):
    await table.play(VESNA_FIRST, "ana: /act action:guard")
    assert in_public(await table.play("gm: /undo")) == []
    await table.play("ana: /done")
    assert "moved on" in await table.refused("gm: [Go]")


async def test_an_undone_timeout_gives_the_turn_back_with_fresh_time(table):
    step = await table.play(VESNA_FIRST, "wait 25h", "gm: /undo go:true")
    assert pinged(step) == ["ana"]
    await table.play("wait 23h")
    assert await up(table) == ["Vesna"]


async def test_a_player_cannot_buy_time_by_undoing(table):
    await table.play(VESNA_FIRST, "wait 23h", "ana: /act action:guard", "ana: /undo go:true")
    await table.play("wait 2h")
    assert await up(table) == ["Odo"]


async def test_a_player_undoes_no_roll_and_nobody_elses_step(table):
    await table.play(VESNA_FIRST, "ana: /act action:guard")
    assert "not yours" in await table.refused("odo: /undo go:true")
    await table.play("ana: /attack target:Bandit")
    assert "Dice" in await table.refused("ana: /undo go:true")


async def test_an_ended_fight_comes_back_until_a_new_one_begins(table):
    await table.play(VESNA_FIRST, "gm: /fight end go:true")
    assert pinged(await table.play("gm: /undo go:true")) == ["ana"]
    await table.play("gm: /fight end go:true", "gm: /fight new system:d20")
    assert "nothing to undo" in await table.refused("gm: /undo go:true")


async def test_undone_orders_do_not_reach_the_next_fight(table):
    await table.play(VESNA_FIRST, "ana: /orders defence:parry", "ana: /undo go:true")
    await table.play("thread next", "gm: /fight new system:ironclaw", "ana: /join")
    (vesna,) = (await table.fight()).fighters.values()
    assert vesna.orders.defence == "best"


async def test_a_toggle_is_no_step_for_an_undo(table):
    await table.play(VESNA_FIRST, "ana: /done", "gm: /rules set rule:heroic-dc value:8")
    await table.play("gm: /undo go:true")
    assert await up(table) == ["Vesna"]
    assert (await table.fight()).rules.heroic_dc == 8


async def test_undoing_a_hidden_fighters_steps_leaves_no_trace(table):
    await table.play(ON_A_MAP, "wait 2h")
    seen = len(table.seen_by("ana"))
    await table.play('gm: /npc add name:Lurker at:J8 hide:true sheet:"hp 9; ac 14"')
    offer = await table.play("gm: /gm set who:Lurker field:at value:J7", "gm: /undo")
    assert "channel will be told" not in offer.text
    await table.play("gm: [Go]", "gm: /undo go:true")
    assert await names(table) == ["Guard", "Kestrel"]
    assert table.seen_by("ana")[seen:] == []
