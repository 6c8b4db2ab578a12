"""Reading an exercise from a tree of notes.

The author's choices are commands of notes, such as PGN's [%quiz start], so they go wherever the notes go.
"""

from collections.abc import Sequence
from typing import Any

from games import Actor, Game
from games.bots import LEVELS
from games.lines import Step
from records.exercises.exercise import Branch, Exercise, Goal
from records.notes.tree import Node, Tree

QUIZ = "quiz"
START, END = "start", "end"  # on the positions at which it begins and stops
ANSWER, ALSO = "answer", "also"  # on a move that takes the place of the line's, or is right too
HINT = "hint"  # the note's text is the hint for the next move
GOAL = "goal"  # a command of its own, at the start: "win 3", "hold 2" or "hold 2 15", with a level and moves
USUAL_LEVEL = 3


def exercise_of(game: Game[Any], before: Sequence[Step], tree: Tree, seat: int | None) -> Exercise | None:
    """`before` leads from the game's start to the tree's root. None if there is nothing to ask."""
    start = start_of(tree)
    line = [*before, *(Step(node.actor, node.move) for node in reversed([*start.backwards()][:-1]))]
    goal = _goal(start)
    if seat is None:
        seat = _first_seat(game, line, start, goal)
    branches = [] if goal or seat is None else _branches(start, seat)
    if seat is None or not (goal or any(one.actor == seat for one in branches)):
        return None
    terms = game.slug, game.options, game.rules_version
    return Exercise(*terms, line, seat, branches, _comment(start), _hint(start), goal)


def start_of(tree: Tree) -> Node:
    return next((node for node in tree.nodes() if is_marked(node, START)), tree.root)


def _first_seat(game: Game[Any], line: Sequence[Step], start: Node, goal: Goal | None) -> int | None:
    actors: list[Actor] = []
    if goal:
        state = Exercise(game.slug, game.options, game.rules_version, line, 0).start
        actors += [
            mover if isinstance(mover, int) else game.concerns(state, mover) or 0
            for mover in game.to_move(state)
        ]
    node = start
    while not actors and node.children:
        node = _right(node)[0]
        actors += [node.actor] if isinstance(node.actor, int) else []
    return next((actor for actor in actors if isinstance(actor, int)), None)


def _branches(start: Node, seat: int) -> list[Branch]:
    branches: list[Branch] = []
    waiting: list[tuple[Node, int | None]] = [(start, None)]
    while waiting:
        node, index = waiting.pop()
        if not node.children or (node is not start and is_marked(node, END)):
            continue
        right = _right(node)
        is_asked = right[0].actor == seat
        wrong = [child for child in node.children if child not in right]
        for child in [*right, *wrong] if is_asked else right[:1]:
            if child in right:
                waiting.append((child, len(branches)))
            branches.append(
                Branch(index, child.actor, child.move, child in right, _comment(child), _hint(child))
            )
    return branches


def _right(node: Node) -> list[Node]:
    answers = [child for child in node.children if is_marked(child, ANSWER)] or node.children[:1]
    return answers + [child for child in node.children if child not in answers and is_marked(child, ALSO)]


def is_marked(node: Node, mark: str) -> bool:
    return any(mark in note.commands.get(QUIZ, "").split() for note in node.comments)


def _comment(node: Node) -> str:
    notes = [note for note in node.comments if HINT not in note.commands.get(QUIZ, "").split()]
    return "\n\n".join(note.text for note in [*node.leads, *notes] if note.text)


def _hint(node: Node) -> str:
    return "\n\n".join(note.text for note in node.comments if HINT in note.commands.get(QUIZ, "").split())


def _goal(node: Node) -> Goal | None:
    for note in node.comments:
        kind, *figures = note.commands.get(GOAL, "").split() or [""]
        if kind in ("win", "hold") and all(figure.isdecimal() and len(figure) < 4 for figure in figures):
            level, moves, *_ = [*map(int, figures), 0] if figures else [USUAL_LEVEL, 0]
            level = min(max(level, min(LEVELS)), max(LEVELS))
            return Goal("win", level) if kind == "win" else Goal("hold", level, moves or None)
    return None
