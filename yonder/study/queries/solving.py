"""What a solver is sent of an exercise: their own seat's view, and nothing of what lies ahead."""

from collections.abc import Sequence
from typing import Any

import orjson

from games import REFEREE, Game, lines, pictures
from games.core.claims import VERDICTS
from games.lines import Step
from records.exercises.exercise import Exercise
from records.exercises.judging import Judgement, opening, solution
from records.match.refusal import Refusal
from yonder.study.markup import as_markdown


def shown_exercise(exercise: Exercise) -> dict[str, Any]:
    return shown_task(exercise) | {"start": shown_try(exercise, opening(exercise))}


def shown_task(exercise: Exercise) -> dict[str, Any]:
    game = exercise.game
    return {
        "game": game.slug,
        "options": game.options,
        "seat": exercise.seat,
        "sides": game.sides[: game.seats],
        "task": _html(exercise.task),
        "goal": exercise.goal and exercise.goal._asdict(),
    }


def solver_setup(exercise: Exercise, standing: str = "open", **more: Any) -> dict[str, Any]:
    """The `setup` of templates/exercises/solver.html. `standing` is "open", "solved" or "gave_up"."""
    setup = {"art": pictures.art(exercise.game), "exercise": shown_exercise(exercise), "standing": standing}
    return dict(orjson.loads(orjson.dumps(setup | more)))  # json_script cannot write dataclasses


def shown_try(exercise: Exercise, judged: Judgement) -> dict[str, Any]:
    steps = shown_steps(exercise, judged.steps)
    replies = steps[len(steps) - len(judged.replies) :]
    answers = [step for step in replies if isinstance(step["actor"], int)] or replies
    is_asked = judged.status == "continue" and not exercise.goal
    return {
        "status": judged.status,
        "reply": answers[0]["move"] if answers else None,
        "steps": steps,
        "comment": _html(judged.comment),
        "has_hint": judged.status == "continue" and bool(judged.hint),
        "position": _position(exercise, judged.state, is_asked),
    }


def shown_hint(judged: Judgement) -> dict[str, str]:
    return {"hint": _html(judged.hint)}


def shown_answer(exercise: Exercise, at: int = 0) -> dict[str, Any]:
    """The solution, and the position after `at` of its steps. Only for one who may have the answer."""
    if exercise.goal:
        raise Refusal("not_allowed", "This exercise is played out against a bot, so it has no one answer.")
    return shown_line(exercise, solution(exercise).steps, at)


def shown_line(exercise: Exercise, steps: Sequence[Step], at: int) -> dict[str, Any]:
    """Steps from the exercise's start, with the position and the author's comment after `at` of them."""
    if not 0 <= at <= len(steps):
        raise Refusal("bad_request", "This line has {count} steps.", field="at", count=len(steps))
    state = lines.follow(exercise.game, exercise.start, steps[:at])
    return {
        "at": at,
        "steps": shown_steps(exercise, steps),
        "comment": _html(_comment_on(exercise, steps[:at])),
        "position": _position(exercise, state, is_asked=False),
    }


def shown_steps(exercise: Exercise, steps: Sequence[Step]) -> list[dict[str, Any]]:
    """A move that the solver's seat does not see is null."""
    game, state, shown = exercise.game, exercise.start, []
    for actor, move in steps:
        after = game.play(state, actor, move)
        is_seen = _is_seen(game, state, Step(actor, move), after, exercise.seat)
        text = (game.describe if is_seen else game.allude)(state, actor, move)
        shown.append({"actor": actor, "move": move if is_seen else None, "text": text})
        state = after
    return shown


def _is_seen(game: Game[Any], before: Any, step: Step, after: Any, seat: int) -> bool:
    if step.actor == REFEREE and step.move in VERDICTS:
        return game.shows_claim(game.pending(before)[0], step.move, seat)
    if len(claims := game.pending(after)) > len(game.pending(before)):
        return game.shows_claim(claims[-1], None, seat)
    return game.shows_move(before, *step, seat)


def _comment_on(exercise: Exercise, steps: Sequence[Step]) -> str:
    index, comment = None, ""
    for step in steps:
        known = [(number, one) for number, one in exercise.after(index) if (one.actor, one.move) == step]
        if not known:
            return ""
        index, comment = known[0][0], known[0][1].comment
    return comment


def _position(exercise: Exercise, state: Any, is_asked: bool) -> dict[str, Any]:
    game, seat = exercise.game, exercise.seat
    movers = game.to_move(game.reopened(state))
    moves = list(game.moves(state, seat)) if is_asked and seat in movers else []
    scene = pictures.scene(game, game.view(state, seat), moves)
    return {"to_move": movers, "legal_moves": moves, "scene": scene}


def _html(text: str) -> str:
    return as_markdown(text) if text else ""
