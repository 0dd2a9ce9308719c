"""A sheet of any game system."""

from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field, PlainSerializer, PlainValidator, TypeAdapter

from rules.d20.sheet import D20Sheet
from rules.ironclaw.sheet import IronclawSheet
from rules.sheet import BaseSheet

SystemName = Literal["ironclaw", "d20"]
Sheet = Annotated[IronclawSheet | D20Sheet, Field(discriminator="system")]

_SHEET: TypeAdapter[Sheet] = TypeAdapter(Sheet)


@lru_cache(maxsize=512)
def from_json(text: str) -> Sheet:
    return _SHEET.validate_json(text)


def _unfolded(given: object) -> Sheet:
    return from_json(given) if isinstance(given, str) else _SHEET.validate_python(given)


FoldedSheet = Annotated[
    Sheet, PlainValidator(_unfolded), PlainSerializer(BaseSheet.as_json, when_used="json")
]
"""Stored as one string. Sheets are half of a fight's state and seldom change, and this way a
command neither parses nor writes again those that a recent command has met."""
