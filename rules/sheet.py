"""What a sheet of any game system holds."""

from typing import Literal

from rules.model import Frozen

Size = Literal[
    "fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"
]


class BaseSheet(Frozen):
    """The numbers that the grid and the threat rules read, whatever the game."""

    __slots__ = ("_json",)  # Outside the fields, so that no copy or comparison takes it in.

    size: Size = "medium"
    level: int = 0
    cr: float | None = None
    dex: int = 0
    tumble: int = 0
    aoo: int = 1

    def as_json(self) -> str:
        if not (text := getattr(self, "_json", "")):
            object.__setattr__(self, "_json", text := self.model_dump_json())
        return text
