"""Makes the file's rows into those that `Progress` takes. None of them is in a database."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from datetime import datetime
from typing import Any

from yonder.accounts.models import Player
from yonder.tournaments.event_file import shape
from yonder.tournaments.event_file.shape import BadEventFile
from yonder.tournaments.facts import PairingDecision, TournamentFacts
from yonder.tournaments.models import Entry, PastResult, ResultKind, Round, Tournament
from yonder.tournaments.pairings import PairingState

Row = Mapping[str, Any]


def tournament_in(event: Row) -> Tournament:
    settings = {name: event["settings"][name] for name in shape.SETTINGS}
    return Tournament(id=event["id"], status="finished", **settings)


def check_each_once(things: Iterable[Hashable], sentence: str) -> None:
    for thing, count in Counter(things).items():
        if count > 1:
            raise BadEventFile(sentence.format(thing))


class FactReader:
    """The pairings get no games here, as those have to be replayed first."""

    def __init__(self, event: Row) -> None:
        self.event = event
        self.players: dict[str, Player] = {}
        check_each_once((row["number"] for row in event["entries"]), "Two entries have the number {}.")
        check_each_once((row["id"] for row in event["pairings"]), "Two pairings have the id {}.")
        self.entries = {row["number"]: self._entry(row) for row in event["entries"]}

    def facts(self) -> TournamentFacts:
        rounds = [_round(number, row) for number, row in enumerate(self.event["rounds"], start=1)]
        pairings = {row["id"]: self._pairing(row) for row in self.event["pairings"]}
        decisions = [
            _decision(number, row, pairings[row["pairing"]])
            for number, row in enumerate(self.event["decisions"], start=1)
            if row["pairing"] in pairings  # or else it was unpaired
        ]
        return TournamentFacts(self.entries, rounds, pairings, decisions)

    def _player(self, name: str | None) -> Player | None:
        if name is not None and name not in self.players:
            self.players[name] = Player(pk=len(self.players) + 1, own_name=name)
        return None if name is None else self.players[name]

    def _entry(self, row: Row) -> Entry:
        """A team's name is taken as it is written, which suits any entry."""
        entry = Entry(pk=row["number"], team=row["name"], **{name: row[name] for name in shape.ENTRY_COLUMNS})
        entry.players = list(filter(None, map(self._player, row["players"])))
        return entry

    def _pairing(self, row: Row) -> PairingState:
        where = f"Round {row['round']}, board {row['board']}"
        if row["round"] > len(self.event["rounds"]):
            raise BadEventFile(f"{where}: the event has no such round.")
        if unknown := [number for number in row["entries"] if number not in self.entries]:
            raise BadEventFile(f"{where}: no entry has the number {unknown[0]}.")
        check_each_once(row["entries"], f"{where}: number {{}} has two seats.")
        pairing = PairingState(
            row["id"], row["round"], row["board"], [self.entries[n] for n in row["entries"]]
        )
        for number, lineup in zip(row["entries"], row["lineups"], strict=False):
            pairing.lineups[number] = list(map(self._player, lineup))
        for past in row["past"]:
            first, second = map(self._player, past["players"])
            columns = {name: past[name] for name in shape.PAST_COLUMNS}
            pairing.past.append(PastResult(first=first, second=second, **columns))
        return pairing


def _round(number: int, row: Row) -> Round:
    if row["number"] != number:
        raise BadEventFile(f"Round {number} is missing or out of order.")
    try:
        return Round(number=number, published_at=datetime.fromisoformat(row["published_at"]))
    except ValueError:
        raise BadEventFile(
            f"Round {number}: its time is not written like 2026-01-31T18:05:09.250Z."
        ) from None


def _decision(number: int, row: Row, pairing: PairingState) -> PairingDecision:
    count = len(pairing.entries)
    if row["kind"] in ResultKind.values and (
        len(row["ranks"]) != count or len(row["scores"]) not in (0, count)
    ):
        raise BadEventFile(f"Decision {number}: its ranks or scores are not for a pairing of {count}.")
    return PairingDecision(row["pairing"], row["legs"], row["leg"], row["kind"], row["ranks"], row["scores"])
