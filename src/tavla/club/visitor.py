"""Who is asking."""

from dataclasses import dataclass

OWNER_LIBRARY = "owner"


@dataclass(frozen=True)
class Visitor:
    """One browser, or the command line."""

    id: str
    is_owner: bool

    @property
    def library(self) -> str:
        """The key of what this visitor keeps. All of the owner's browsers share one."""
        return OWNER_LIBRARY if self.is_owner else self.id

    def seats(self, holders: tuple[str | None, str | None]) -> list[int]:
        return [seat for seat, holder in enumerate(holders) if holder in (self.id, self.library)]


OWNER = Visitor(OWNER_LIBRARY, is_owner=True)
