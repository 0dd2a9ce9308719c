"""[I'm here], for whichever character its player last used, with a way to put that right."""

from bot.ui.controls.buttons import Call, handles
from bot.ui.controls.screens import Choice, Menu, Screen
from bot.ui.text import bold, escape
from rules.errors import Illegal


async def attend(
    call: Call, name: str | None = None, session: int | None = None, instead_of: int | None = None
) -> None:
    open_, earner = await call.service.sessions.attend(
        call.caller, name, session=session, instead_of=instead_of
    )
    screen = await _others(call, open_.id, earner.id)
    await call.show(Screen(f"{bold(earner.name)} is here for {escape(open_.title)}.", screen.rows))


async def character_name(call: Call, character: int) -> str:
    for each in await call.service.characters.all(call.caller):
        if each.id == character:
            return each.name
    raise Illegal("You no longer have that character.")


async def _others(call: Call, session: int, earner: int) -> Screen:
    others = (await call.service.characters.all(call.caller))[1:]
    choices = [Choice(each.name, str(each.id)) for each in others]
    menu = Menu("Bring another instead", "session-swap", (session, earner), choices)
    return Screen("Which character did you mean?", [menu])


@handles("session-here")
async def here(call: Call, session: int) -> None:
    await attend(call, session=session)


@handles("session-swap", redraw=_others)
async def swap(call: Call, session: int, earner: int) -> None:
    await attend(call, await character_name(call, int(call.value)), session, instead_of=earner)
