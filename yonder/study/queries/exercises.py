"""The exercise that a chapter holds."""

from collections.abc import Sequence
from dataclasses import replace

from games.lines import Step
from records import disclosure
from records.exercises.authoring import exercise_of
from records.exercises.exercise import Exercise
from records.match.refusal import Refusal
from records.notes.tree import Tree
from yonder.play.queries import lists
from yonder.study.access import Reading, Visit
from yonder.study.models import Chapter
from yonder.study.queries import readings

UNTITLED = "Exercise"


def tree_of(reading: Reading) -> Tree:
    return Tree([step.event for step in reading.table.log.history], reading.notes(), joins_twins=True)


def exercise_in(reading: Reading) -> Exercise | None:
    """From the notes that the reader may see. A match that still has secrets gives none."""
    log = reading.table.log
    if not disclosure.is_open(log):
        return None
    tree = tree_of(reading)
    before = [Step(*step) for step in log.at(1).event.data.get("line", ())]
    return exercise_of(log.match.game, before, tree, reading.chapter.seat if reading.chapter else None)


def exercise_for_readers(reading: Reading) -> Exercise | None:
    """Without the notes that only this reader, or a chosen few, may see."""
    return exercise_in(
        replace(reading, user_id=None, visit=reading.visit and reading.visit._replace(user_id=None))
    )


def reading_to_solve(visit: Visit, chapter: Chapter) -> Reading:
    """Also of a quiz that is still closed, so never send it whole. Refuses one that homework closes."""
    if (closed := visit.closed().get(chapter.pk)) and not closed.may_solve:
        raise Refusal("forbidden", closed.sentence)
    return readings.reading_for(visit, chapter)


def quiz_in(visit: Visit, chapter: Chapter) -> Exercise | None:
    return exercise_in(reading_to_solve(visit, chapter))


def titles_for_solvers(chapters: Sequence[Chapter]) -> dict[int, str]:
    """By chapter. A title that names the players, as a new chapter's does, would lead to their match."""
    quoted = lists.with_seats().filter(id__in=[one.match_id for one in chapters if one.match_id])
    names = {match.id: [one.display_name for one in lists.sitters(match)] for match in quoted}

    def title(chapter: Chapter) -> str:
        players = names.get(chapter.match_id or "")
        return UNTITLED if players and " – ".join(players) in chapter.title else chapter.title

    return {chapter.pk: title(chapter) for chapter in chapters}
