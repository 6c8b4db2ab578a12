"""Pairing a large field takes many seconds, so it is done while no transaction is open and no row is held.

An action that comes to such a pairing is rolled back. The field is paired, and the action runs again from its
start. It gets that answer only if it asks the very same question, so a change meanwhile is never missed.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, suppress
from contextvars import ContextVar
from typing import TypeVar

from records.locks import Lock
from records.match.refusal import Refusal
from yonder.jobs import meters
from yonder.pairing.crosstable import Seating, Unpairable
from yonder.tournaments.models import Tournament
from yonder.tournaments.pairing_process import Work, elsewhere

Result = TypeVar("Result")

TRIES = 3
REPORT_LASTS = 10  # seconds, so that the last word of a worker that died does not stay
KEEPS_CHANGING = "The field kept changing while it was being paired. Nothing was done. Try again."
JOBS = Lock("slow pairing")

_answers: ContextVar[list[tuple[object, list[Seating] | Unpairable]]] = ContextVar("answers")


class NotPairedYet(Exception):
    def __init__(self, event: str, question: object, pair: Callable[[], list[Seating]]) -> None:
        self.event, self.question, self.pair = event, question, pair


class LeftForLater(Exception):
    """A job's work stays due."""


def answer(tournament: Tournament, number: int, question: object, work: Work) -> list[Seating]:
    """`question` is all on which the work's result depends. Outside `run`, the caller waits here."""

    def pair() -> list[Seating]:
        return elsewhere(work, lambda paired: meters.report(_meter(tournament, number), paired, REPORT_LASTS))

    if (answers := _answers.get(None)) is None:
        return pair()
    for asked, found in answers:
        if asked == question:
            if isinstance(found, Unpairable):
                raise found
            return found
    raise NotPairedYet(tournament.name, question, pair)  # a new division gets another id at each try


def paired_so_far(tournament: Tournament, number: int) -> int | None:
    """How many players of that round, while any process is pairing it."""
    return meters.reading(_meter(tournament, number))


def _meter(tournament: Tournament, number: int) -> str:
    return f"pairing:{tournament.pk}:{number}"


def run(action: Callable[[], Result], before_pairing: Callable[[], None] = lambda: None) -> Result:
    """The action must be one whole transaction."""
    answers: list[tuple[object, list[Seating] | Unpairable]] = []
    tries: Counter[str] = Counter()
    token = _answers.set(answers)
    try:
        while True:
            try:
                return action()
            except NotPairedYet as needed:
                tries[needed.event] += 1
                if tries[needed.event] > TRIES:
                    raise Refusal("stale", KEEPS_CHANGING) from None
                before_pairing()
                try:
                    answers.append((needed.question, needed.pair()))
                except Unpairable as reason:
                    answers.append((needed.question, reason))
    finally:
        _answers.reset(token)


def run_job(subject: str, action: Callable[[], Result]) -> Result | None:
    """As `run`. A job is sent again every few seconds, and its repeats pass while one of them is pairing."""
    with ExitStack() as held, suppress(LeftForLater):

        def claim() -> None:
            if not held.enter_context(JOBS.held_if_free(subject)):
                raise LeftForLater

        return run(action, claim)
    return None
