"""A character's sheet, with the numbers that the rules derive from it."""

from bot.ui.text import bold, capital, escape, fit, in_full, small
from rules import systems
from rules.reading.sheets import write_sheet
from rules.sheets import Sheet


def sheet_text(name: str, sheet: Sheet) -> str:
    system = systems.SYSTEMS[sheet.system]
    lines = [f"{bold(name)} · {system.title}"]
    lines += (f"{bold(capital(label))} {escape(text)}" for label, text in system.derived(sheet))
    if note := left_to_gm(sheet):
        lines.append(note)
    lines.append(small(escape("; ".join(write_sheet(sheet).splitlines()))))
    return fit(lines)


def left_to_gm(sheet: Sheet) -> str:
    unknown = systems.SYSTEMS[sheet.system].left_to_gm(sheet)
    if not unknown:
        return ""
    one = len(unknown) == 1
    return (
        f"I have no rule for {escape(in_full(unknown, 'or'))}, so "
        f"{'it stays' if one else 'they stay'} on the sheet and {'is' if one else 'are'} "
        "left to the GM."
    )
