"""The two bases of everything that is stored."""

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """State that a step changes in place."""

    model_config = ConfigDict(extra="forbid")


class Frozen(BaseModel):
    """A value."""

    model_config = ConfigDict(extra="forbid", frozen=True)
