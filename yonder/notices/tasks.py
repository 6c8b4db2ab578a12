from collections.abc import Callable

from records.locks import Lock
from yonder.celery import app
from yonder.notices import following, mailing
from yonder.play.live.jobs import Job, patiently

FOLLOW = Job(
    "follow_matches",
    """SELECT '', max(updated_at) FROM records_match WHERE has_news HAVING count(*) > 0
    UNION ALL SELECT '', min(remind_at) FROM records_match WHERE remind_at <= now() HAVING count(*) > 0""",
    patience=2,
)
MAIL = Job(
    "mail_notices",
    """SELECT '', min(mail_at) FROM notices_notice WHERE mail_at <= now() HAVING count(*) > 0
    UNION ALL SELECT '', min(mail_at) FROM accounts_letter WHERE mail_at <= now() HAVING count(*) > 0""",
    patience=2,
)


@app.task(name=FOLLOW.name)
def follow_matches(_: str) -> None:
    _work_alone(FOLLOW, following.follow_some)


@app.task(name=MAIL.name)
def mail_notices(_: str) -> None:
    _work_alone(MAIL, mailing.send_some)


def _work_alone(job: Job, step: Callable[[], bool]) -> None:
    """One thread in the whole club does the job, and the rest pass. A slow mail server holds up only it."""
    with patiently(), Lock(job.name).held_if_free() as is_held:
        while is_held and step():
            pass
