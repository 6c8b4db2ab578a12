"""Pairing a large field takes many seconds, so it is done while no transaction is open and no row is held.

An action that comes to such a pairing is rolled back. The field is paired, and the action runs again from its
start. It gets that answer only if it asks the very same question, so a change meanwhile is never missed.
"""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, suppress
from contextvars import ContextVar
from multiprocessing import get_context
from typing import TypeVar

from records.locks import Lock
from records.match.refusal import Refusal
from yonder.pairing.crosstable import Seating, Unpairable

Result = TypeVar("Result")
Work = Callable[[], list[Seating]]

TRIES = 3
KEEPS_CHANGING = "The field kept changing while it was being paired. Nothing was done. Try again."
JOBS = Lock("slow pairing")

_answers: ContextVar[list[tuple[object, list[Seating] | Unpairable]]] = ContextVar("answers")


class NotPairedYet(Exception):
    def __init__(self, event: str, question: object, work: Work) -> None:
        self.event, self.question, self.work = event, question, work


class LeftForLater(Exception):
    """A job's work stays due."""


def answer(event: str, question: object, work: Work) -> list[Seating]:
    """`question` is all on which the work's result depends. Outside `run`, the caller waits here."""
    if (answers := _answers.get(None)) is None:
        return elsewhere(work)
    for asked, found in answers:
        if asked == question:
            if isinstance(found, Unpairable):
                raise found
            return found
    raise NotPairedYet(event, question, work)


def elsewhere(work: Work) -> list[Seating]:
    """In a thread, it would slow down every move in this process."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(work).result()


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
                    answers.append((needed.question, elsewhere(needed.work)))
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
