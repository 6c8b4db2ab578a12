"""What has happened since a seat's last move, in sentences and as marks on the board."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice
from typing import Any

from games import CHANCE, Game, guides
from games.core.guide import Played, in_words, times
from records.log import Log, Told
from records.match.state import MatchState, Position

MOST_MOVES = 150  # that are looked back over; a round at the largest table has fewer

# Whether the viewer sees a move, or None if everyone sees all. `records.disclosure` decides it.
Sees = Callable[[Played], bool] | None


def recap(log: Log, match: MatchState, seat: int | None, sees: Sees) -> dict[str, Any]:
    """For a spectator, and for a seat that has just moved, it is the last turn."""
    since: list[Told] = []
    if seat is not None and seat not in match.retired:
        for told in _backwards(log, match, seat, sees):
            if told.is_choice and told.seat == seat:
                break
            since.append(told)
    latest_first = islice(_backwards(log, match, seat, sees), 1 if match.game.simultaneous else None)
    shown = (since or _last_turn(latest_first))[::-1]
    cleared = max((n for n, told in enumerate(shown) if told.deed.clears_marks), default=0)
    deeds = [told.deed for told in shown[cleared:]]
    return {
        "lines": _lines(shown, match.game.simultaneous),
        "spots": list(dict.fromkeys(spot for deed in deeds for spot in deed.spots)),
        "arrows": [arrow for deed in deeds for arrow in deed.arrows],
        "hits": list(dict.fromkeys(spot for deed in deeds for spot in deed.hits)),
        "warning": "" if match.over else guides.guide(match.game).warning(match.state),
    }


def _backwards(log: Log, match: MatchState, seat: int | None, sees: Sees) -> Iterator[Told]:
    kept = log.told.setdefault(seat if sees else "everyone", {})
    for position in islice(match.position.backwards(), MOST_MOVES):
        seq = position.move.seq if position.move else 0
        if seq not in kept:
            kept[seq] = _tell(match.game, position, sees)
        if (told := kept[seq]) and (seat is None or told.deed.audience is None or seat in told.deed.audience):
            yield told


def _tell(game: Game[Any], position: Position, sees: Sees) -> Told | None:
    event = position.move
    if not (event and position.previous) or event.kind != "move" or event.actor is None:
        return None
    before, actor = position.previous.state, event.actor
    if len(game.pending(position.state)) > len(game.pending(before)):
        return None  # a claim is told with its verdict
    seat = actor if isinstance(actor, int) else game.concerns(before, actor)
    played, guide = Played(before, actor, event.data["move"], position.state, seat), guides.guide(game)
    deed = guide.tell(played) if not sees or sees(played) else guide.allude(played)
    is_choice = seat is not None and actor != CHANCE and not event.data.get("forced")
    return Told(seat, deed, is_choice) if deed else None


def _last_turn(latest_first: Iterable[Told]) -> list[Told]:
    turn: list[Told] = []
    mover = None
    for told in latest_first:
        if mover is not None and told.seat != mover:
            break
        if told.is_choice:
            mover = told.seat
        turn.append(told)
    return turn


def _lines(shown: list[Told], by_seat: bool) -> list[dict[str, Any]]:
    """A sentence for each turn, or where all move at once, for each seat."""
    if by_seat:
        shown = sorted(shown, key=lambda told: (told.seat is None, told.seat))
    lines = []
    for seat, turn in groupby(shown, lambda told: told.seat):
        counts = Counter(told.deed.text for told in turn)
        if seat is None:
            lines.append({"seat": None, "text": " ".join(counts)})
            continue
        parts = [text if count == 1 else f"{text} ({times(count)})" for text, count in counts.items()]
        is_intricate = any("," in part or " and " in part for part in parts)
        lines.append({"seat": seat, "text": f"{'; '.join(parts) if is_intricate else in_words(parts)}."})
    return lines
