"""Discord's sharding, which decides whose rows a process acts on."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Shards:
    """The servers that one process looks after."""

    count: int = 1
    ids: tuple[int, ...] = (0,)

    def of(self, guild: int) -> int:
        return (guild >> 22) % self.count

    def serve(self, guild: int) -> bool:
        return self.of(guild) in self.ids

    @property
    def condition(self) -> str:
        return f"(guild >> 22) % {self.count:d} IN ({', '.join(f'{id_:d}' for id_ in self.ids)})"
