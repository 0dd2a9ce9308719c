"""A page of the panel, and what each of its controls does."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, Self

from bot.ui.screens import MAX_ROW
from bot.ui.text import Style
from rules.commands import Command
from rules.deeds import Deed, FighterId
from rules.model import Frozen
from rules.options import Option
from rules.preview import Preview

Mode = Literal["turn", "interrupt", "queue"]


class Home(Frozen):
    kind: Literal["home"] = "home"
    fighter: FighterId
    mode: Mode | None = None
    """Unless given, the one that fits when the page is drawn."""


class Build(Frozen):
    """A deed on its way to being declared, and what it needs next."""

    kind: Literal["build"] = "build"
    deed: Deed
    mode: Mode
    needs: Literal["target", "item", "place", "square", "details", "check"]
    nudge: tuple[int, int] | None = None
    accepted: str | None = None
    """The preview that [Go] was pressed on. If the risk has changed since, it is shown again."""

    def then(self, **changes: object) -> Self:
        return self.model_copy(update={"nudge": None, "accepted": None, **changes})

    @property
    def home(self) -> Home:
        return Home(fighter=self.deed.by, mode=self.mode)


class Send(Frozen):
    kind: Literal["send"] = "send"
    fighter: FighterId
    command: Command
    mode: Mode


Step = Home | Build | Send


@dataclass(frozen=True)
class Key:
    """A button, or a line of a menu."""

    label: str
    step: Step
    style: Style = "secondary"
    note: str = ""


@dataclass(frozen=True)
class Picker:
    prompt: str
    keys: Sequence[Key]


Row = Sequence[Key] | Picker


@dataclass(frozen=True)
class Page:
    lines: Sequence[str]
    rows: Sequence[Row] = ()
    with_map: bool = False
    preview: Preview | None = None
    """Drawn on the map."""


def key_for(option: Option, mode: Mode, style: Style = "secondary") -> Key:
    return Key(
        option.label, Build(deed=option.deed, mode=mode, needs=option.needs or "check"), style
    )


def back(build: Build) -> Key:
    return Key("Back", build.home)


def laid_out(keys: Iterable[Key], rows: int, prompt: str, width: int = MAX_ROW) -> list[Row]:
    """Buttons if they fit in so many rows. If not, the last row is a menu of the rest."""
    every = list(keys)
    buttons = len(every) if len(every) <= rows * width else (rows - 1) * width
    laid: list[Row] = [every[start : start + width] for start in range(0, buttons, width)]
    return [*laid, Picker(prompt, every[buttons:])] if every[buttons:] else laid
