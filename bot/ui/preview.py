"""What an action would risk, and why."""

from collections.abc import Iterable, Iterator

from bot.ui.narration import numbers
from bot.ui.narration.pens import MARKUP
from bot.ui.text import bold, capital, counted, escape, fit, percent, sentence, small
from rules.choices.preview import Preview
from rules.common.checks import total
from rules.grid.squares import Square

_MOST_SQUARES = 24


def preview_text(preview: Preview) -> str:
    return fit(preview_lines(preview))


def preview_lines(preview: Preview) -> list[str]:
    lines = [bold(capital(preview.phrase)), *_route(preview), *_risks(preview)]
    lines += (small(escape(f"{way.label} · {way.note}")) for way in preview.better if way.note)
    return lines


def _route(preview: Preview) -> Iterator[str]:
    if not preview.path:
        return
    way = _squares([preview.origin, *preview.path] if preview.origin else preview.path)
    yield f"{way}: {preview.length} of {counted(preview.limit, 'square')}"
    if preview.both_actions:
        yield "That takes both actions."
    if preview.threatened:
        yield f"Threatened: {_squares(preview.threatened)}"
    for weight in sorted({weight for _, weight in preview.weights}):
        squares = [square for square, each in preview.weights if each == weight]
        verb = "counts" if len(squares) == 1 else "each count"
        yield f"{_squares(squares)} {verb} as {weight}, for a reach weapon."
    if preview.count and preview.earlier:
        yield f"Already counted this round: {preview.earlier}"


def _risks(preview: Preview) -> Iterator[str]:
    if preview.count:
        yield escape(sentence(capital(preview.count)))
    if preview.provoking and preview.attacks:
        verb = "provokes" if len(preview.provoking) == 1 else "provoke"
        yield f"{bold(_squares(preview.provoking))} {verb}."
    for drawn in preview.attacks:
        odds = "" if drawn.chance is None else f", {percent(drawn.chance)} to hit"
        times = f" {drawn.attacks} times" if drawn.attacks > 1 else ""
        left = f"{counted(drawn.left, 'attack')} left"
        unless = " if the check fails" if preview.checks else ""
        yield f"⚠️ {escape(drawn.foe)} would strike{times}{unless} ({left}{odds})"
    for check in preview.checks:
        bonus = numbers.signed(total(check.bonus))
        yield f"🎲 {escape(capital(check.name))}: d20{bonus}, {bold(percent(check.chance))} to pass"
        yield numbers.difficulty(check.dc, MARKUP)
        yield small(f"If it fails: {escape(sentence(check.failure))}")
    if preview.path and not preview.attacks and not preview.checks:
        yield "It draws no attack."


def _squares(squares: Iterable[Square]) -> str:
    names = [str(square) for square in squares]
    if len(names) > _MOST_SQUARES:
        names[_MOST_SQUARES // 2 : -_MOST_SQUARES // 2] = ["…"]
    return " ".join(names)
