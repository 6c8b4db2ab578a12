"""The exercise that a chapter holds."""

from games.lines import Step
from records.exercises.authoring import exercise_of
from records.exercises.exercise import Exercise
from records.notes.tree import Tree
from yonder.study.access import Reading


def exercise_in(reading: Reading) -> Exercise | None:
    """From the notes that the reader may see."""
    log = reading.table.log
    tree = Tree([step.event for step in log.history], reading.notes(), joins_twins=True)
    before = [Step(*step) for step in log.at(1).event.data.get("line", ())]
    return exercise_of(log.match.game, before, tree, reading.chapter.seat if reading.chapter else None)
