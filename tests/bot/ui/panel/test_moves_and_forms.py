from tests.bot.openings import AMBUSH, GATE, ironclaw, panel
from tests.bot.ui.panel.thumb import Thumb


async def doing(table, action):
    ana = Thumb(table, "ana")
    await ana.tap("My turn")
    await ana.pick(action)
    return ana


async def place(table):
    return (await table.summary())["fighters"]["Kestrel"]["at"]


async def test_arrows_build_a_path_that_is_walked_only_on_go(table):
    await table.play(GATE)
    ana = await doing(table, "Move")
    for arrow in ("⬇️", "↘️", "➡️", "↩️"):
        await ana.tap(arrow)
    assert "B3 B4 C5: 2 of 6 squares" in ana.panel.text
    assert "map.png" in ana.panel.files
    assert await place(table) == "B3"
    await ana.tap("Go")
    assert await place(table) == "C5"


async def test_an_arrow_off_the_map_says_so_and_keeps_the_path(table):
    await table.play(GATE)
    ana = await doing(table, "Move")
    await ana.tap("⬅️")
    await ana.tap("⬅️")
    assert "B3 A3" in ana.panel.text
    assert "🚫" in ana.panel.text


async def test_a_typed_path_shows_what_it_provokes_and_the_safer_way(table):
    await table.play(GATE)
    ana = await doing(table, "Move")
    await ana.tap("Square…")
    await ana.submit('Square:"c3 d3 e3 f3"')
    assert "Threatened: C3 D3 E3" in ana.panel.text
    assert "allowance 1" in ana.panel.text
    assert "Guard would strike" in ana.panel.text
    await ana.tap("Safer path")
    assert not (await ana.tap("Go")).rolls
    assert await place(table) == "F3"


async def test_go_shows_the_preview_again_if_the_risk_has_grown(table):
    await table.play(GATE)
    ana = await doing(table, "Move")
    await ana.tap("Square…")
    await ana.submit('Square:"B4 B5 B6 B7"')
    await table.play("gm: /gm set who:Sergeant field:at value:A5")
    await ana.tap("Go")
    assert "Sergeant would strike" in ana.panel.text
    assert await place(table) == "B3"


async def test_with_no_map_a_move_is_described_in_a_form(table):
    await table.play(AMBUSH)
    ana = await doing(table, "Move")
    assert "behind the cart" in (await ana.submit('Where:"behind the cart"')).text


async def test_a_spells_dice_save_and_targets_come_from_a_form(table):
    await table.play(GATE)
    ana = await doing(table, "Cast")
    await ana.pick("Guard")
    assert "ref 14" in await table.refused("ana: submit Dice:2d4 Save:lots")
    assert "2d4" in (await table.play("ana: [Try again]")).text
    await table.play("dice Kestrel damage 4 4", "dice Guard check 1", "dice Sergeant check 20")
    await ana.submit('Name:Flare Dice:2d4 Save:"Reflex DC 14" More:serg')
    fighters = (await table.summary())["fighters"]
    assert (fighters["Guard"]["hp"], fighters["Sergeant"]["hp"]) == (4, 8)


async def test_an_action_is_readied_from_a_form(table):
    await table.play(GATE)
    ana = await doing(table, "Ready")
    await ana.pick("No target")
    await ana.submit("Trigger:Approach")
    assert "readied" in " ".join(await table.statuses("Kestrel"))


async def test_a_focus_turn_takes_its_stride_from_the_menu(table):
    *setup, start = ironclaw("Vesna", "Bandit").splitlines()
    await table.play(*setup, "gm: /fight map size:10x8", start)
    await table.play("gm: /gm set who:Vesna field:at value:D1")
    ana = await doing(table, "Focus turn with a Stride")
    await ana.choose("Away from foes")
    await ana.tap("Go")
    vesna = (await table.summary())["fighters"]["Vesna"]
    assert (vesna["at"], vesna["statuses"]) == ("C1", ["focus"])


async def test_a_spell_from_a_form_does_not_name_a_hidden_fighter_in_public(table):
    await table.play(GATE, 'gm: /npc add name:Lurker at:J8 hide:true sheet:"hp 9; ac 14"')
    gm = Thumb(table, "gm")
    await table.play("gm: /turn as:Kestrel")
    gm.panel = panel(table.steps[-1])
    await gm.pick("Cast")
    await gm.pick("Guard")
    assert "/npc reveal" in await table.refused("gm: submit Dice:2d4 More:Lurker")
