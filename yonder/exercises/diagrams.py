"""A mistake as a picture, from its player's own view."""

from games import guides, pictures
from games.core.guide import Played
from games.core.marks import Mark
from games.core.svg import Svg
from records.exercises.exercise import Exercise


def diagram(exercise: Exercise) -> Svg:
    """With the played move in red, and the best in green."""
    played, best = exercise.branches[-1].move, exercise.branches[0].move
    marks = [*_marks(exercise, played, "red"), *_marks(exercise, best, "green")]
    return pictures.picture(exercise.game, exercise.game.view(exercise.start, exercise.seat), marks=marks)


def _marks(exercise: Exercise, move: str, colour: str) -> list[Mark]:
    game, seat = exercise.game, exercise.seat
    after = game.play(exercise.start, seat, move)
    if game.has_secrets or game.pending(after):  # what such a move does may show a secret, or await a verdict
        return []
    if not (deed := guides.guide(game).tell(Played(exercise.start, seat, move, after, seat))):
        return []
    ends = [(arrow[0], arrow[-1]) for arrow in deed.arrows]
    arrows: list[Mark] = [
        {"from": tail, "to": head, "colour": colour}
        for tail, head in ends
        if isinstance(tail, str) and isinstance(head, str)
    ]
    return arrows or [{"from": spot, "colour": colour} for spot in deed.spots]
