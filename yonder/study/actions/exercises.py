"""Marking an exercise in a chapter's notes, and finishing a quiz.

Marks belong to the chapter rather than to their writer, so any contributor can move them.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from records.exercises.authoring import ALSO, ANSWER, END, GOAL, HINT, QUIZ, START, is_marked, start_of
from records.match.refusal import Refusal
from records.notes.note import TreeNote, known_fields
from records.notes.tree import Node, Tree
from yonder.accounts.models import User
from yonder.study.access import Reading, Visit, as_note
from yonder.study.actions import notes, studies
from yonder.study.actions.base import check_may_edit
from yonder.study.models import Chapter, FinishedQuiz, Note
from yonder.study.queries import readings
from yonder.study.queries.exercises import tree_of


def change(user: User, visit: Visit, chapter: Chapter, given: Mapping[str, Any]) -> None:
    """Whatever it adds makes the chapter a quiz, so that its readers cannot see the answer meanwhile."""
    check_may_edit(visit)
    reading = readings.reading_for(visit, chapter)
    with notes.editing(reading):
        if "mark" in given:
            _mark(user, reading, given)
        if "hint" in given:
            _set_hint(user, reading, given)
        if "goal" in given:
            _set_goal(user, reading, given["goal"])
    adds = ("mark" in given and given["is_on"]) or given.get("hint") or given.get("goal")
    if adds and not chapter.is_quiz:
        studies.change_chapter(visit, chapter, {"is_quiz": True})


def _node_at(tree: Tree, given: Mapping[str, Any]) -> Node:
    fields = known_fields(given)
    if "seq" not in fields and "parent" not in fields:
        raise Refusal("bad_request", "Say which position it is about: give `seq` or `parent`.")
    return tree.place_of(TreeNote(0, fields.get("seq", 0), fields.get("parent"), fields.get("ply")))


def _mark(user: User, reading: Reading, given: Mapping[str, Any]) -> None:
    tree, mark = tree_of(reading), given["mark"]
    node, old_start = _node_at(tree, given), start_of(tree)
    if given["is_on"] and mark != START and not node.parent:
        raise Refusal("bad_request", "Choose a move for that.", field="mark")
    if not given["is_on"]:
        _unmark([node], mark)
    elif not is_marked(node, mark):
        _unmark(_rivals(tree, node, mark), mark)
        if mark in (ANSWER, ALSO):
            _unmark([node], ALSO if mark == ANSWER else ANSWER)
        _add(user, reading, node, {QUIZ: mark})
    goals = [note.commands[GOAL] for note in old_start.comments if GOAL in note.commands]
    if goals and start_of(tree_of(reading)).id != old_start.id:
        _write_goal(user, reading, goals[0])


def _rivals(tree: Tree, node: Node, mark: str) -> list[Node]:
    """Where the same mark would contradict this one."""
    if mark == START:
        return list(tree.nodes())
    if mark == END:
        ends = [one for one in tree.nodes() if is_marked(one, END)]
        return [one for one in ends if one in node.backwards() or node in one.backwards()]
    return node.parent.children if mark == ANSWER and node.parent else []


def _set_hint(user: User, reading: Reading, given: Mapping[str, Any]) -> None:
    """A hint that the writer had not seen stays beside theirs."""
    tree, text = tree_of(reading), given["hint"]
    node = _node_at(tree, given)
    hints = [note for note in node.comments if HINT in note.commands.get(QUIZ, "").split()]
    for note in hints:
        if note.text != text and note.text in given.get("was_hint", note.text):
            _remove_word(Note.objects.get(pk=note.id), HINT)
    if text and text not in [note.text for note in hints]:
        _add(user, reading, node, {QUIZ: HINT}, text)


def _set_goal(user: User, reading: Reading, goal: Mapping[str, Any] | None) -> None:
    if goal and goal["kind"] == "win" and goal.get("moves"):
        raise Refusal(
            "bad_request", "Only a position that is to be held has a number of moves.", field="goal"
        )
    parts = [goal["kind"], goal["level"], goal.get("moves")] if goal else []
    _write_goal(user, reading, " ".join(str(part) for part in parts if part))


def _write_goal(user: User, reading: Reading, command: str) -> None:
    for row in reading.rows().filter(commands__has_key=GOAL, deleted_with=None):
        del row.commands[GOAL]
        _save(row)
    if command:
        tree = tree_of(reading)
        _add(user, reading, start_of(tree), {GOAL: command})


def _add(user: User, reading: Reading, node: Node, commands: Mapping[str, str], text: str = "") -> None:
    place = {"parent": node.source.id, "ply": node.ply} if node.source else {"seq": node.seq}
    notes.add(user, reading, {**place, "commands": commands, "text": text})


def _unmark(nodes: Iterable[Node], mark: str) -> None:
    ids = [note.id for node in nodes for note in node.comments if mark in note.commands.get(QUIZ, "").split()]
    for row in Note.objects.filter(pk__in=ids):
        _remove_word(row, mark)


def _remove_word(row: Note, mark: str) -> None:
    if words := [word for word in row.commands.pop(QUIZ).split() if word != mark]:
        row.commands[QUIZ] = " ".join(words)
    if mark == HINT:
        row.text = row.html = ""
    _save(row)


def _save(row: Note) -> None:
    if not (row.moves or as_note(row).says_something or Note.objects.filter(parent=row).exists()):
        row.deleted_with = row.pk
    row.save()


def finish_quiz(user_id: int, chapter: Chapter) -> None:
    FinishedQuiz.objects.bulk_create([FinishedQuiz(chapter=chapter, user_id=user_id)], ignore_conflicts=True)
