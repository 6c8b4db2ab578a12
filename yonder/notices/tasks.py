from collections.abc import Callable

from records.locks import Lock
from yonder.jobs.registry import job
from yonder.notices.actions import following, mailing, pushing


@job(following.FOLLOWER.waiting, patience=2)
def follow_matches(_: str) -> None:
    _work_alone("follow_matches", following.follow_some)


@job(
    """SELECT '', min(mail_at) FROM notices_notice WHERE mail_at <= now() HAVING count(*) > 0
    UNION ALL SELECT '', min(mail_at) FROM accounts_letter WHERE mail_at <= now() HAVING count(*) > 0""",
    patience=2,
)
def mail_notices(_: str) -> None:
    _work_alone("mail_notices", mailing.send_some)


@job(pushing.WAITING, patience=2)
def push_notices(_: str) -> None:
    _work_alone("push_notices", pushing.send_all)


def _work_alone(name: str, step: Callable[[], bool]) -> None:
    """One thread in the whole club does the job, and the rest pass. A slow receiver holds up only it."""
    with Lock(name).held_if_free() as is_held:
        while is_held and step():
            pass
