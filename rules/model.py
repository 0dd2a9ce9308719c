"""The two bases of everything that is stored."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler, TypeAdapter
from pydantic_core import CoreSchema, core_schema


@dataclass(slots=True)
class State:
    """What a step changes in place. The rules read it all the time, and a dataclass's fields are
    much quicker to read than a pydantic model's. It is still validated when it is loaded."""

    __pydantic_config__ = ConfigDict(extra="forbid")

    def but(self, **changes: Any) -> Self:
        """A copy, which shares every part that is not replaced."""
        return replace(self, **changes)


class Frozen(BaseModel):
    """A value."""

    model_config = ConfigDict(extra="forbid", frozen=True)
    __slots__ = ("_json",)  # Outside the fields, so that no copy or comparison takes it in.

    def but(self, **changes: object) -> Self:
        same = changes.items() <= vars(self).items()
        return self if same else self.model_copy(update=changes)

    def as_json(self) -> str:
        if not (text := getattr(self, "_json", "")):
            object.__setattr__(self, "_json", text := self.model_dump_json())
        return text

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        return self


class Folded:
    """Marks a value that is stored as one string of JSON inside its owner's.

    Sheets, orders and the board are most of a fight, and seldom change. This way a command neither
    parses nor writes again those that a recent command has met.
    """

    @staticmethod
    def __get_pydantic_core_schema__(kind: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        unfold = lru_cache(maxsize=512)(TypeAdapter[Frozen](kind).validate_json)
        return core_schema.json_or_python_schema(
            core_schema.no_info_after_validator_function(unfold, core_schema.str_schema()),
            handler(kind),
            serialization=core_schema.plain_serializer_function_ser_schema(
                Frozen.as_json, return_schema=core_schema.str_schema(), when_used="json"
            ),
        )
