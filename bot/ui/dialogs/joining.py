"""Entering a fight, with a character of one's own or with none yet."""

from itertools import count

from bot.service import Character, NoCharacter, Seat, Stamp
from bot.ui.controls.buttons import Call, handles
from bot.ui.controls.forms import kept
from bot.ui.controls.screens import Choice, Form, Menu, Screen
from bot.ui.dialogs.characters import (
    character_choice,
    character_screen,
    name_field,
    own,
    sheet_field,
)
from bot.ui.text import Button
from rules import seats
from rules.errors import Illegal
from rules.grid.squares import Square
from rules.names import fold, pick
from rules.reading.ready_made import CHARACTERS, ReadyMade
from rules.reading.sheets import read_sheet
from rules.sheets import Sheet
from rules.systems import SYSTEMS


async def join(call: Call, character: str | None, at: Square | None, side: str | None) -> None:
    try:
        outcome = await call.service.fights.join(call.caller, character, at=at, side=side)
    except NoCharacter:
        screen = await join_screen(call, (await call.look()).fight_id)
        await call.refuse(NoCharacter(screen.text), screen.rows)
    else:
        await call.settle(outcome)


async def _open_fight(call: Call, fight: int) -> Seat:
    seat = await call.look_at(fight)
    if not seat.live:
        raise Illegal("That fight is over.")
    return seat


async def _waiting(call: Call, seat: Seat) -> list[Character]:
    """The caller's characters that could enter this fight."""
    inside = {fighter.character for fighter in seat.fight.fighters.values()}
    mine = await call.service.characters.all(call.caller)
    return [
        each for each in mine if each.sheet.system == seat.fight.system and each.id not in inside
    ]


def _playing(seat: Seat) -> bool:
    return any(fighter.owner == seat.actor.user for fighter in seat.fight.fighters.values())


async def join_screen(call: Call, fight: int) -> Screen:
    seat = await _open_fight(call, fight)
    system, mine = seat.fight.system, await _waiting(call, seat)
    if _playing(seat):
        text = "You are in this fight already. Bring somebody else too?"
    elif mine:
        text = "Who will you bring?"
    else:
        text = f"You have no {SYSTEMS[system].title} character yet. Take one, or write your own."
    ready = [Choice(each.name, each.name, each.blurb) for each in CHARACTERS[system]]
    rows = (
        Menu("One of my characters", "join-pick", (fight,), [*map(character_choice, mine)]),
        Menu("A ready-made character", "join-ready", (fight,), ready),
        [
            Button(label="Write my own", verb="join-form", args=(fight,)),
            Button(label="Import", verb="characters-form"),
        ],
    )
    return Screen(text, rows)


@handles("join")
async def press_join(call: Call, fight: int) -> None:
    seat = await _open_fight(call, fight)
    mine = await _waiting(call, seat)
    if len(mine) == 1 and not _playing(seat):
        await join_as(call, fight, mine[0].id)
    else:
        await call.show(await join_screen(call, fight))


@handles("join-as")
async def join_as(call: Call, fight: int, character: int) -> None:
    name, stamp = (await own(call, character)).name, Stamp(fight, 0, "fight")
    await call.settle(await call.service.fights.join(call.caller, name, stamp=stamp))


@handles("join-pick", redraw=join_screen)
async def pick_character(call: Call, fight: int) -> None:
    await join_as(call, fight, int(call.value))


@handles("join-ready")
async def pick_ready_made(call: Call, fight: int) -> None:
    seat = await _open_fight(call, fight)
    ready = pick(call.value, CHARACTERS[seat.fight.system], "character", lambda each: each.name)
    await _save_and_enter(call, fight, await _free_name(call, seat, ready), ready.sheet)


async def _free_name(call: Call, seat: Seat, ready: ReadyMade) -> str:
    """Two players may take the same one, and it must not overwrite a sheet of their own."""
    mine = await call.service.characters.all(call.caller)
    taken = {fold(each.name) for each in mine if each.sheet != ready.sheet}
    taken |= {fold(fighter.name) for fighter in seats.visible(seat.fight, seat.actor)}
    names = (f"{ready.name} {number}" if number > 1 else ready.name for number in count(1))
    return next(name for name in names if fold(name) not in taken)


def _form(seat: Seat) -> Form:
    fields = [name_field(), sheet_field(seat.fight.system)]
    return Form("Your character", "join-new", (seat.fight_id,), fields)


@handles("join-form")
async def ask_for_character(call: Call, fight: int) -> None:
    await call.ask(_form(await _open_fight(call, fight)))


@handles("join-new")
async def submit_character(call: Call, fight: int) -> None:
    seat = await _open_fight(call, fight)
    async with kept(call, _form(seat)):
        sheet = read_sheet(seat.fight.system, call.fields["sheet"])
        await _save_and_enter(call, fight, call.fields["name"], sheet)


async def _save_and_enter(call: Call, fight: int, name: str, sheet: Sheet) -> None:
    stamp = Stamp(fight, 0, "fight")
    await call.service.fights.join(call.caller, name, sheet=sheet, stamp=stamp)
    saved = await call.service.characters.get(call.caller)
    note = "You are in. **Edit** changes the name or the sheet."
    await call.show(await character_screen(call, saved, note))
