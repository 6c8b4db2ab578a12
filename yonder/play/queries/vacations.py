from datetime import datetime, timedelta
from typing import Any, NamedTuple

from records import heartbeat
from records.match.events import MILLISECOND, to_datetime
from records.models import Vacation
from yonder.accounts.models import User
from yonder.play import allowance


class VacationStanding(NamedTuple):
    now: datetime
    until: datetime | None
    left: timedelta
    latest_return: datetime

    def as_json(self) -> dict[str, Any]:
        return {
            "until": self.until,
            "left": self.left // MILLISECOND,
            "allowance": allowance.A_YEAR // MILLISECOND,
        }


def vacation_standing(user: User) -> VacationStanding:
    now = to_datetime(heartbeat.now())
    taken = list(Vacation.objects.filter(user=user).values_list("began", "until"))
    until = next((until for _, until in taken if until > now), None)
    return VacationStanding(now, until, allowance.left(taken, now), allowance.latest_return(taken, now))
