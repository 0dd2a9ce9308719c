"""What the layouts have in common."""

import re
from dataclasses import dataclass
from typing import get_args

from rules.reading.d20 import CREATURE_TYPES
from rules.sheet import Size

MAX_LINE = 2000

SIZES = "|".join(get_args(Size))
# `Beast` and `Medium-size` are from before 3.5.
SIZE_AND_TYPE = re.compile(
    rf"\b(?:{SIZES})(?:-size)? (?:beast|{'|'.join(CREATURE_TYPES)})\b", re.IGNORECASE
)


@dataclass
class Block:
    """One creature: the text after each label."""

    name: str | None
    lines: dict[str, str]
