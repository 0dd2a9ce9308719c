from tests.bot.openings import ON_A_MAP, SHEET, in_public, ironclaw, pinged, up

A_RULE = "/rules set rule:turns value:blocks"


async def test_a_refused_command_makes_nobody_gm(table):
    await table.refused("ana: /fight start")
    await table.refused("ana: /gm extend")
    await table.play(f"gm: {A_RULE}")
    assert "GM" in await table.refused(f"ana: {A_RULE}")


async def test_co_gms_come_and_go_but_one_always_stays(table):
    await table.play("gm: /gm add user:ana", f"ana: {A_RULE}", "ana: /gm drop user:gm")
    await table.refused(f"gm: {A_RULE}")
    assert "needs a GM" in await table.refused("ana: /gm drop user:ana")


async def test_a_new_gm_is_called_to_the_fight_that_waits(table):
    step = await table.play(ironclaw("Bandit", "Vesna"), "gm: /gm handover user:bo")
    assert pinged(step) == ["bo"]
    await table.refused("gm: /done")
    await table.play("bo: /done")


async def test_manage_server_takes_over_in_public(table):
    await table.play(f"gm: {A_RULE}")
    await table.refused("ana: /gm takeover")
    assert in_public(await table.play("grant ana manage-server", "ana: /gm takeover"))
    await table.refused(f"gm: {A_RULE}")


async def test_the_gm_role_binds_old_gms_and_new(table):
    await table.play(ironclaw("Bandit", "Vesna"), "grant bo role Referees")
    await table.play("grant cleo manage-server", "cleo: /gm role role:Referees")
    await table.refused("gm: /done")
    await table.play("channel other")
    assert "role" in await table.refused(f"ana: {A_RULE}")
    await table.play(f"bo: {A_RULE}")


async def test_a_campaigns_toggle_overrides_its_servers(table):
    await table.play(ironclaw("Vesna", "Bandit"), "gm: /rules set rule:heroic-dc value:8")
    await table.refused("gm: /rules set rule:heroic-dc value:12 scope:server")
    await table.play(
        "grant gm manage-server", "gm: /rules set rule:heroic-dc value:12 scope:server"
    )
    assert (await table.fight()).rules.heroic_dc == 8
    await table.play("gm: /rules set rule:heroic-dc value:default")
    assert (await table.fight()).rules.heroic_dc == 12


async def test_turning_interrupts_off_settles_the_question_in_a_thread(table):
    await table.play("thread bridge", ironclaw("Bandit", "Odo", focus=["Odo"]))
    await table.play("gm: /attack target:Odo", "channel table")
    await table.play("gm: /rules set rule:interrupts value:off", "thread bridge")
    assert (await table.summary())["asked"] == []


async def test_a_linked_channel_shares_the_gm_until_it_is_unlinked(table):
    await table.play(
        "channel annex", "channel table", "gm: /gm link channel:annex", "channel annex"
    )
    await table.refused("ana: /fight new system:d20")
    await table.play("thread cellar", "gm: /fight new system:d20", "channel table")
    assert "fight" in await table.refused("gm: /gm unlink channel:annex")
    await table.play("channel annex", "thread cellar", "gm: /fight end go:true", "channel table")
    await table.play("gm: /gm unlink channel:annex", "channel annex", "ana: /fight new system:d20")


async def test_another_gms_channel_cannot_be_linked(table):
    await table.play("channel theirs", f"ana: {A_RULE}", "channel table")
    assert "another GM" in await table.refused("gm: /gm link channel:theirs")


async def test_wounds_last_in_their_own_campaign_until_a_rest(table):
    async def hp_on_joining():
        await table.play("gm: /fight new system:d20", "ana: /join")
        hp = (await table.summary())["fighters"]["Kestrel"]["hp"]
        await table.play("gm: /fight end go:true")
        return hp

    await table.play(ON_A_MAP, "gm: /gm set who:Kestrel field:hp value:7", "gm: /fight end go:true")
    await table.play("channel elsewhere")
    assert await hp_on_joining() == 30
    await table.play("channel table")
    assert await hp_on_joining() == 7
    await table.play("gm: /gm rest")
    assert await hp_on_joining() == 30


async def test_wounds_leave_with_a_removed_fighter_unless_that_is_undone(table):
    async def hp_in(thread):
        await table.play(f"thread {thread}", "gm: /fight new system:d20", "ana: /join")
        hp = (await table.summary())["fighters"]["Kestrel"]["hp"]
        await table.play("channel table")
        return hp

    await table.play(ON_A_MAP, "gm: /gm set who:Kestrel field:hp value:7")
    await table.play("gm: /gm remove who:Kestrel")
    assert await hp_in("first") == 7
    await table.play("gm: /undo go:true")
    assert await hp_in("second") == 30


async def test_orders_are_kept_from_fight_to_fight_but_not_a_time_away_that_is_over(table):
    await table.play(ironclaw("Bandit", "Vesna"), "ana: /orders defence:parry away:2d")
    await table.play("gm: /fight end go:true", "wait 3d", "ana: /orders retreat:never")
    await table.play("gm: /fight new system:ironclaw", "ana: /join")
    (vesna,) = (await table.fight()).fighters.values()
    assert (vesna.orders.defence, vesna.orders.retreat, vesna.away) == ("parry", "never", False)


async def test_being_away_reaches_all_of_the_campaigns_fights(table):
    await table.play("thread bridge", ironclaw("Vesna", "Odo", "Bandit"), "channel table")
    await table.play("ana: /orders away:3d", "thread bridge")
    assert await up(table) == ["Odo"]


async def test_join_takes_the_last_character_that_fits_the_system(table):
    await table.play(
        f"ana: /character set name:Vesna system:ironclaw {SHEET}",
        f"ana: /character set name:Mira system:ironclaw {SHEET}",
        'ana: /character set name:Kestrel system:d20 sheet:"hp 3; ac 10"',
        "gm: /fight new system:ironclaw",
        "ana: /join",
    )
    assert list((await table.summary())["fighters"]) == ["Mira"]
