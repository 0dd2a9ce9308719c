"""Who asks, from where, and what that allows them."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from rules.errors import Forbidden
from storage.campaigns import Campaign


@dataclass
class Caller:
    guild: int
    channel: int
    parent: int
    """The channel again, unless that is a thread."""
    user: int
    name: str = ""
    private: bool = False
    """The channel is a private thread."""
    roles: frozenset[int] = frozenset()
    manager: bool = False
    """Has Manage Server."""
    as_gm: bool = False
    """It is a GM's command, which takes the seat if that is empty."""
    interaction: int | None = None
    changes: int = 0
    """How many this interaction has made, so that each has a receipt of its own."""
    spends: str | None = None
    """A draft that the next change uses up."""
    fight: int | None = None
    """The fight that it turned out to concern, for the logs."""
    stall: Callable[[], Awaitable[None]] | None = None
    """Asks Discord for more time, when a change is slow."""

    def is_gm(self, campaign: Campaign) -> bool:
        return self.user in campaign.gms and self._has_role(campaign)

    def require_gm(self, campaign: Campaign) -> None:
        """In a campaign with no GM, anyone will do."""
        if campaign.gms and self.user not in campaign.gms:
            hint = " With Manage Server, you can take the campaign over." if self.manager else ""
            raise Forbidden(f"Only this campaign's GM can do that.{hint}")
        if not self._has_role(campaign):
            raise Forbidden("In this server, only those with the GM role can do that.")

    def require_manager(self) -> None:
        if not self.manager:
            raise Forbidden("That needs the Manage Server permission.")

    def _has_role(self, campaign: Campaign) -> bool:
        return self.manager or campaign.gm_role in (None, campaign.guild, *self.roles)
