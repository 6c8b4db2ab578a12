"""What a replay cannot show, and so has to be taken on trust."""

from collections.abc import Collection, Iterator, Mapping

from yonder.pairing.crosstable import figure
from yonder.tournaments import scoresheets
from yonder.tournaments.pairings import PairingState
from yonder.tournaments.progress import Progress

Kinds = Mapping[str, Collection[str]]  # by match, those of its events

RULED = {"adjudicate": "was adjudicated", "no_show": "had a player ruled absent"}


def named(pairing: PairingState) -> str:
    return f"Round {pairing.round}, board {pairing.number} ({pairing.title})"


def report(progress: Progress, kinds: Kinds) -> Iterator[str]:
    met = [pairing for pairing in progress.published if pairing.entries[1:]]
    ruled = [(one, words) for one in met if (words := "; ".join(_words(progress, one, kinds)))]
    if ruled:
        yield f"Results that are only an arbiter's word, wholly or in part: {len(ruled)} of {len(met)}."
        yield from (f"  {named(pairing)}: {words}." for pairing, words in ruled)
    else:
        yield "Every result comes from its games."
    if remarks := [*_on_games(progress, kinds), *_on_entries(progress)]:
        yield "Also note:"
        yield from (f"  {remark}" for remark in remarks)


def _words(progress: Progress, pairing: PairingState, kinds: Kinds) -> Iterator[str]:
    ruling, has_teams = pairing.ruling, progress.tournament.has_teams
    counted = pairing.legs[ruling.legs if ruling else 0 :]
    if ruling and (has_teams or not counted):
        source = "an imported history" if ruling.is_imported else "a decision"
        yield f"{pairing.verdict(ruling.result)}, from {source}"
        if pairing.sheet and not scoresheets.conflict(progress, pairing):
            is_ended = "close" not in kinds[pairing.sheet.match_id]
            yield f"its scoresheet's moves are legal, and {'end' if is_ended else 'do not end'} the game"
        return
    if ruling:
        yield "it was played again after a decision"
    for board, result in sorted(pairing.board_rulings.items()):
        yield f"its board {board + 1} is {pairing.verdict(result)}, from a decision"
    for leg in (leg for leg in counted if leg.number not in pairing.board_rulings):
        yield from (
            f"game {leg.number + 1} {how}" for kind, how in RULED.items() if kind in kinds[leg.match_id]
        )


def _on_games(progress: Progress, kinds: Kinds) -> Iterator[str]:
    for pairing in progress.published:
        if conflict := scoresheets.conflict(progress, pairing):
            yield f"{named(pairing)}: {conflict}"
        for leg in (leg for leg in pairing.legs if "rewind" in kinds[leg.match_id]):
            yield f"{named(pairing)}: an arbiter put game {leg.number + 1} back to an earlier event."


def _on_entries(progress: Progress) -> Iterator[str]:
    for entry in progress.entries.values():
        if entry.status == "disqualified":
            yield f"{entry.name} is disqualified."
        if entry.is_struck:
            yield f"{entry.name} left, and their results are annulled."
        for number, points in entry.byes.items():
            if progress.format.has_attendance:
                yield f"{entry.name} is excused from round {number}."
            elif points:
                yield f"{entry.name} has a bye in round {number}, for {figure(points)} of a win."
