"""From a typed action to a command, or to the panel's preview when it is risky."""

from bot.service import Seat, Stamp
from bot.ui.controls.buttons import Call
from bot.ui.dialogs.words import Words
from bot.ui.panel.flow import show_risk
from bot.ui.panel.pages import Build
from bot.ui.panel.risks import Risk, command_for, risk_of
from rules.choices.moments import Mode
from rules.commands import Command


async def declare(
    call: Call, words: Words, when: Mode, *, go: bool = False, stamp: Stamp | None = None
) -> None:
    def build(seat: Seat) -> Command | Risk:
        deed = words.deed(seat, when)
        risk = None if go else risk_of(seat, deed, when)
        return risk or command_for(deed, when)

    result = await call.service.play(call.caller, build, stamp=stamp)
    if isinstance(result, Risk):
        await show_risk(call, Build(deed=result.deed, mode=when, needs="check", typed=True), result)
    else:
        await call.settle(result)
