"""The reducer: a command goes in, and the fight runs on until it needs a person."""

from rules.engine.reducer import apply, step

__all__ = ["apply", "step"]
