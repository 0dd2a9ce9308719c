"""A player's own characters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from bot.service import absences, carrying
from bot.service.caller import Caller
from bot.service.core import Core, Work
from rules.errors import Illegal, Malformed
from rules.names import clean_name, fold, pick
from rules.orders import Orders
from rules.sheets import Sheet
from storage import characters, experience
from storage.characters import Character
from storage.columns import next_id

MAX_CHARACTERS = 500
"""For each player in each server."""


class NoCharacter(Illegal):
    """The caller has none that would do."""


@dataclass
class Characters:
    core: Core

    async def save(self, caller: Caller, sheets: Sequence[tuple[str, Sheet]]) -> list[Character]:
        """All or none. A name that they have used keeps its orders, wear and XP."""
        return await self.core.write(caller, lambda work: save_all(work, sheets))

    async def all(self, caller: Caller) -> list[Character]:
        return await self.core.read(caller, owned)

    async def get(self, caller: Caller, name: str | None = None) -> Character:
        return await self.core.read(caller, lambda work: chosen(owned(work), name))

    async def rename(
        self, caller: Caller, name: str, to: str, sheet: Sheet | None = None
    ) -> Character:
        """It keeps its orders, wear and XP; and its sheet, unless it is given another."""

        def job(work: Work) -> Character:
            old, new = chosen(owned(work), name), clean_name(to)
            if fold(new) != fold(old.name):
                _require_free(work, new)
            experience.rename(work.db, caller.guild, caller.user, old.name, new)
            renamed = replace(old, name=new, sheet=sheet or old.sheet)
            characters.save(work.db, caller.guild, renamed)
            return renamed

        return await self.core.write(caller, job)

    async def delete(self, caller: Caller, name: str) -> Character:
        def job(work: Work) -> Character:
            character = chosen(owned(work), name)
            characters.delete(work.db, character.id)
            return character

        return await self.core.write(caller, job)

    async def set_orders(
        self, caller: Caller, edit: Callable[[Orders], Orders], name: str | None = None
    ) -> Character:
        """For its later fights, and any in this campaign that it is in now."""

        def job(work: Work) -> Character:
            character = chosen(owned(work), name)
            orders = edit(character.orders)
            characters.set_orders(work.db, character.id, orders)
            absences.spread(work, character.id, carrying.changes(character.orders, orders))
            return replace(character, orders=orders)

        return await self.core.write(caller, job)


def save_all(work: Work, sheets: Sequence[tuple[str, Sheet]]) -> list[Character]:
    caller = work.seat.caller
    known = {fold(character.name): character for character in owned(work)}
    saved = []
    for typed, sheet in sheets:
        name = clean_name(typed)
        old = known.get(fold(name))
        id_ = old.id if old else next_id(work.db, "characters", caller.interaction)
        known[fold(name)] = Character(
            id_, caller.user, name, sheet, old.orders if old else Orders()
        )
        if len(known) > MAX_CHARACTERS:
            raise Malformed(f"You can keep {MAX_CHARACTERS} characters in a server at most.")
        saved.append(known[fold(name)])
        characters.save(work.db, caller.guild, saved[-1])
    return saved


def _require_free(work: Work, name: str) -> None:
    caller = work.seat.caller
    if any(fold(each.name) == fold(name) for each in owned(work)):
        raise Illegal(f"You have a character called {name} already.")
    if experience.has_earned_as(work.db, caller.guild, caller.user, name):
        raise Illegal(f"A ledger still holds the {name} that you deleted. Choose another name.")


def owned(work: Work) -> list[Character]:
    """The caller's, the one last set or used first."""
    caller, now = work.seat.caller, work.seat.now
    stored = characters.of_player(work.db, caller.guild, caller.user)
    return [replace(each, orders=carrying.current(each.orders, now)) for each in stored]


def chosen(among: Sequence[Character], name: str | None) -> Character:
    if not among:
        raise NoCharacter("You have no character yet. Make one with /character set.")
    return among[0] if name is None else pick(name, among, "character", attrgetter("name"))
