"""Judging a try at an exercise. A try is all its moves so far, so judging needs no memory."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from games import REFEREE, Actor, Game, IllegalMove, lines
from games.lines import Step
from records.exercises.exercise import Branch, Exercise
from records.exercises.transposing import moves_in_turn, turn_to, way_back
from records.match.refusal import Refusal


class Judgement(NamedTuple):
    status: Literal["solved", "wrong", "continue"]
    steps: Sequence[Step]  # from the exercise's start, with the replies, and with the wrong move if any
    replies: Sequence[Step]  # those of the steps that answer the last move
    state: Any  # after the steps
    comment: str = ""  # the author's, on the last move and its replies
    hint: str = ""  # for the move that is asked for now. It is sent only on request.
    branch: int | None = None  # the last one that was right


def opening(exercise: Exercise) -> Judgement:
    """Before the first try, with any moves of others that come first."""
    return _with_replies(exercise, Judgement("continue", (), (), exercise.start, hint=exercise.hint))


def judge(exercise: Exercise, moves: Sequence[str]) -> Judgement:
    """`moves` is the whole line with the replies, or else the solver's moves alone. Raises Refusal."""
    whole = _as_whole_line(exercise, moves)
    if not whole:
        return judge_own(exercise, moves)
    # Where both sides' moves are spelt alike, the solver's own may only look like the whole line.
    ends_with_reply = whole.status == "continue" and len(moves) == len(whole.steps)
    if whole.status == "wrong" or ends_with_reply:
        with suppress(Refusal):
            own = judge_own(exercise, moves)
            has_all = sum(step.actor == exercise.seat for step in own.steps) == len(moves)
            if ends_with_reply or (has_all and own.status != "wrong"):
                return own
    return whole


def judge_own(exercise: Exercise, moves: Sequence[str]) -> Judgement:
    """The solver's moves alone, so that one which is spelt like a reply is not taken for it."""
    judged = opening(exercise)
    for move in moves:
        if judged.status == "continue":
            judged = _next(exercise, judged, move)
    return judged


def solution(exercise: Exercise) -> Judgement:
    """The first of the right lines."""
    judged = opening(exercise)
    while judged.status == "continue":
        judged = _next(exercise, judged, exercise.after(judged.branch)[0][1].move)
    return judged


def _as_whole_line(exercise: Exercise, moves: Sequence[str]) -> Judgement | None:
    """None unless each reply stands in its place."""
    judged, rest = opening(exercise), list(moves)
    while rest and judged.status == "continue":
        count = len(judged.replies)
        if len(rest) < count or not _spell_the_replies(exercise, judged, rest[:count]):
            return None
        if len(rest) == count:
            break
        judged, rest = _next(exercise, judged, rest[count]), rest[count + 1 :]
    return judged


def _spell_the_replies(exercise: Exercise, judged: Judgement, moves: Sequence[str]) -> bool:
    if list(moves) == [step.move for step in judged.replies]:
        return True
    game = exercise.game
    state = lines.follow(game, exercise.start, judged.steps[: -len(judged.replies)])
    for reply, move in zip(judged.replies, moves, strict=True):
        try:
            step, state = lines.take(game, state, move, reply.actor)
        except IllegalMove:
            return False
        if step != reply:
            return False
    return True


def _next(exercise: Exercise, before: Judgement, move: str) -> Judgement:
    try:
        step, state = lines.take(exercise.game, before.state, move, exercise.seat)
    except IllegalMove as error:
        raise Refusal("illegal", str(error)) from None
    is_on_line = moves_in_turn(exercise, before.steps) == len(turn_to(exercise, before.branch))
    following = exercise.after(before.branch) if is_on_line else []
    known = ((index, one) for index, one in following if (one.actor, one.move) == step)
    index, branch = next(known, (None, Branch(None, *step, is_right=False)))
    after = before._replace(steps=[*before.steps, step], replies=(), state=state, comment=branch.comment)
    if branch.is_right:
        return _with_replies(exercise, after._replace(branch=index, hint=branch.hint))
    if wins(exercise.game, state, exercise.seat):
        return after._replace(status="solved", comment="")
    if not (way := way_back(exercise, before.branch, after.steps)):
        return after._replace(status="wrong")
    end, moves_left = way
    if moves_left:
        return after._replace(comment="")
    last = exercise.branches[end]
    return _with_replies(exercise, after._replace(branch=end, comment=last.comment, hint=last.hint))


def _with_replies(exercise: Exercise, judged: Judgement) -> Judgement:
    while following := exercise.after(judged.branch):
        index, branch = following[0]
        if branch.actor == exercise.seat:
            return judged
        step = Step(branch.actor, branch.move)
        judged = Judgement(
            "continue",
            [*judged.steps, step],
            [*judged.replies, step],
            exercise.game.play(judged.state, *step),
            "\n\n".join(filter(None, (judged.comment, branch.comment))),
            branch.hint or judged.hint,
            index,
        )
    return judged if exercise.goal else judged._replace(status="solved")


def wins(game: Game[Any], state: Any, mover: Actor) -> bool:
    """Whether the mover's side alone has won, once any word of theirs is looked up."""
    if game.pending(state) and REFEREE in game.to_move(state):
        _, state = lines.take(game, state, lines.DRAW, REFEREE)
    outcome = game.outcome(state)
    return isinstance(mover, int) and outcome is not None and set(outcome.winners) == set(game.team(mover))
