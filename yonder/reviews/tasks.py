"""Reviews and advice have an engine each, so that a hint never waits behind a review."""

from collections.abc import Callable

from yonder.jobs.registry import job, stopping
from yonder.reviews.actions import advising, reviewing
from yonder.reviews.analyst import Analyst

reviewer, adviser = Analyst(), Analyst()


def _keep_at(work: Callable[[Analyst], bool], analyst: Analyst) -> None:
    with analyst.engaged() as is_free:
        while is_free and not stopping.is_set() and work(analyst):
            pass


@job("SELECT '' FROM reviews_review WHERE status = 'running' LIMIT 1", patience=3)
def review_matches(_: str) -> None:
    _keep_at(reviewing.advance_one, reviewer)


@job("SELECT '' FROM reviews_advice WHERE status = 'running' LIMIT 1", patience=1)
def give_advice(_: str) -> None:
    _keep_at(advising.answer_one, adviser)
