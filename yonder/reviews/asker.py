from typing import NamedTuple

from django.utils.crypto import salted_hmac

from yonder.web.limits import Limit


class Asker(NamedTuple):
    user_id: int
    payer: int | str  # whose allowance it is: a bot's owner's, and for guests, who are free, their address's

    def spend(self, limit: Limit, amount: int = 1) -> None:
        limit.hit(self.payer, amount=amount)

    def ticket(self, key: str) -> str:
        """What this asker, and nobody else, can read a piece of advice by. The advice itself is shared."""
        return f"{key}-{salted_hmac('ticket', f'{self.user_id} {key}', algorithm='sha256').hexdigest()[:16]}"
