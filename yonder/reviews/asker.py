from typing import NamedTuple

from yonder.web.limits import Limit


class Asker(NamedTuple):
    user_id: int
    guest_address: str | None = None

    def spend(self, limit: Limit) -> None:
        """A guest can become another at will, so those at one address share an allowance."""
        limit.hit(self.guest_address or self.user_id)
