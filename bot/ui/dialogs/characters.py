"""A player's characters: the sheet with its derived numbers, and the form that writes it."""

from bot.service import Character
from bot.ui.controls.buttons import Call, handles
from bot.ui.controls.forms import kept
from bot.ui.controls.screens import MAX_INPUT, Choice, Field, Form, Menu, Screen
from bot.ui.sheet import sheet_text
from bot.ui.text import Button, bold, counted, fit, length, small
from rules.errors import Illegal
from rules.names import MAX_NAME, fold, pick
from rules.reading.sheets import format_of, guess_system, read_sheet, write_sheet
from rules.sheets import Sheet
from rules.systems import SYSTEMS


async def own(call: Call, character: int) -> Character:
    for each in await call.service.characters.all(call.caller):
        if each.id == character:
            return each
    raise Illegal("You no longer have that character.")


async def _namesake(call: Call, name: str) -> Character | None:
    mine = await call.service.characters.all(call.caller)
    return next((each for each in mine if fold(each.name) == fold(name)), None)


async def system_for(call: Call, typed: str | None, text: str = "") -> str:
    if typed:
        return pick(typed, SYSTEMS, "game system")
    latest = await call.service.campaigns.system(call.caller)
    return latest or guess_system(text) or next(iter(SYSTEMS))


def sheet_field(system: str, text: str = "") -> Field:
    return Field("sheet", "Sheet", text, format_of(system).example, required=True, long=True)


def name_field(name: str = "") -> Field:
    return Field("name", "Name", name, required=True, limit=MAX_NAME)


async def character_screen(call: Call, character: Character, *notes: str) -> Screen:
    seat = await call.look()
    buttons = [
        Button(label="Edit", verb="sheet-edit", args=(character.id,)),
        Button(label="Orders", verb="orders", args=(0, character.id)),
    ]
    if seat.live and seat.fight.system == character.sheet.system:
        copies = [each for each in seat.fight.fighters.values() if each.character == character.id]
        outdated = any((c.name, c.sheet) != (character.name, character.sheet) for c in copies)
        if not copies or (outdated and seat.fight.phase == "setup"):
            label, args = (
                "Use it in this fight" if copies else "Join",
                (seat.fight_id, character.id),
            )
            buttons.insert(0, Button(label=label, verb="join-as", args=args, style="primary"))
        elif outdated:
            notes = (
                *notes,
                small("This fight keeps the old name and sheet. Its GM can use /gm set."),
            )
    lines = [*notes, sheet_text(character.name, character.sheet)]
    return Screen("\n".join(filter(None, lines)), [buttons])


async def save(call: Call, name: str, system: str, text: str) -> None:
    sheet = read_sheet(system, text)
    (saved,) = await call.service.characters.save(call.caller, [(name, sheet)])
    await call.show(await character_screen(call, saved, "Saved."))


async def rename(call: Call, name: str, to: str, sheet: Sheet | None = None) -> None:
    renamed = await call.service.characters.rename(call.caller, name, to, sheet)
    await call.show(await character_screen(call, renamed, "Saved."))


async def ask_for_sheet(call: Call, name: str, system: str | None) -> None:
    old = await _namesake(call, name)
    if old and (system is None or await system_for(call, system) == old.sheet.system):
        await call.ask(_edit_form(old))
    else:
        await call.ask(_new_form(await system_for(call, system), name))


def _new_form(system: str, name: str = "") -> Form:
    title = f"A character for {format_of(system).title}"
    return Form(title, "sheet-new", (system,), [name_field(name), sheet_field(system)])


def _edit_form(character: Character) -> Form:
    text = write_sheet(character.sheet)
    if length(text) > MAX_INPUT:
        raise Illegal(
            "That sheet is too long for a form. Export it, change the file and import it."
        )
    fields = [name_field(character.name), sheet_field(character.sheet.system, text)]
    return Form(character.name, "sheet-save", (character.id,), fields)


@handles("sheet-new")
async def submit_new(call: Call, system: str) -> None:
    async with kept(call, _new_form(system)):
        await save(call, call.fields["name"], system, call.fields["sheet"])


@handles("sheet-edit")
async def edit(call: Call, character: int) -> None:
    await call.ask(_edit_form(await own(call, character)))


@handles("sheet-save")
async def submit_edit(call: Call, character: int) -> None:
    old = await own(call, character)
    async with kept(call, _edit_form(old)):
        sheet = read_sheet(old.sheet.system, call.fields["sheet"])
        await rename(call, old.name, call.fields["name"], sheet)


def character_choice(character: Character) -> Choice:
    return Choice(character.name, str(character.id), SYSTEMS[character.sheet.system].title)


async def list_screen(call: Call) -> Screen:
    mine = await call.service.characters.all(call.caller)
    if not mine:
        return Screen("You have no character yet. Make one with /character set, or /join a fight.")
    lines = [f"{bold(each.name)} · {SYSTEMS[each.sheet.system].title}" for each in mine]
    text = fit([f"You have {counted(len(mine), 'character')}, last used first.", *lines])
    return Screen(text, [Menu("Open a sheet", "sheet-pick", (), [*map(character_choice, mine)])])


@handles("sheet-pick", redraw=list_screen)
async def open_sheet(call: Call) -> None:
    await call.show(await character_screen(call, await own(call, int(call.value))))
