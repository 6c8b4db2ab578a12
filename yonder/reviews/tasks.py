"""Reviews and advice have an engine each, so that a hint never waits behind a review."""

from collections.abc import Callable

from yonder.celery import app
from yonder.play.live.jobs import patiently
from yonder.reviews import advising, reviewing
from yonder.reviews.analyst import Analyst
from yonder.reviews.jobs import ADVISE, REVIEW
from yonder.study.tasks import stopping

reviewer, adviser = Analyst(), Analyst()


def _keep_at(work: Callable[[Analyst], bool], analyst: Analyst) -> None:
    with analyst.engaged() as is_free, patiently():
        while is_free and not stopping.is_set() and work(analyst):
            pass


@app.task(name=REVIEW.name)
def review_matches(_: str) -> None:
    _keep_at(reviewing.advance_one, reviewer)


@app.task(name=ADVISE.name)
def give_advice(_: str) -> None:
    _keep_at(advising.answer_one, adviser)
