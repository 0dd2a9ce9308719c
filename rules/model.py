"""The two bases of everything that is stored."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """State that a step changes in place."""

    model_config = ConfigDict(extra="forbid")

    def but(self, **changes: object) -> Self:
        """A copy, which shares every part that is not replaced."""
        return self.model_copy(update=changes)


class Frozen(BaseModel):
    """A value."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    def but(self, **changes: object) -> Self:
        same = changes.items() <= vars(self).items()
        return self if same else self.model_copy(update=changes)

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        return self
