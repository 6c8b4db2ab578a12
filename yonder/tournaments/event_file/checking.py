"""Replays a file's games, applies its decisions, and works its table out again. It needs no database."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from itertools import zip_longest
from typing import Any, NamedTuple

import orjson

from games import Game, MissingGame
from records.match.refusal import Refusal
from records.verify import Invalid, verify
from yonder.tournaments import queries
from yonder.tournaments.event_file import checksums, shape, trust
from yonder.tournaments.event_file.reading import FactReader, Row, check_each_once, tournament_in
from yonder.tournaments.event_file.shape import BadEventFile
from yonder.tournaments.event_file.trust import named
from yonder.tournaments.event_file.writing import result_of
from yonder.tournaments.pairings import LegState, PairingState
from yonder.tournaments.progress import Progress
from yonder.tournaments.seats import game_at, is_same_game, names_at

TOLERANCE = 1e-6  # for another program's arithmetic


class ReplayedGame(NamedTuple):
    """All that is kept of a replay."""

    leg: LegState
    game: Game[Any]
    is_import: bool


def check_file(text: str) -> Iterator[str]:
    """Yields the lines of a report. Raises BadEventFile."""
    try:
        fields = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise BadEventFile(f"The file is damaged: line {error.lineno} is not JSON: {error.msg}.") from None
    try:
        if isinstance(fields, dict) and str(fields.get("format")).startswith("yonder-season/"):
            yield from _check_season(fields)
        else:
            shape.check(fields, shape.EVENT)
            yield from EventChecker(fields).check()
    except BadEventFile:
        raise
    except MissingGame as error:
        raise BadEventFile(f"Its game, {error.slug!r:.60}, is not installed.") from None
    except (Refusal, ValueError, LookupError, TypeError, ArithmeticError, RecursionError) as error:
        # Each field can be sound while together they describe no event that a club could hold.
        raise BadEventFile(f"The file is damaged: its parts do not fit together ({error!s:.200}).") from None


def _check_season(season: Row) -> Iterator[str]:
    shape.check(season, shape.SEASON)
    for division in season["divisions"]:
        try:
            yield from EventChecker(division).check()
        except BadEventFile as fault:
            raise BadEventFile(f"{division['division']}: {fault}") from None
    if season["digest"] != checksums.of_season(season):
        raise BadEventFile(
            "The season's digest differs: its name, or its list of divisions, has been changed."
        )
    count = len(season["divisions"])
    yield f"{season['league']}, season {season['season']}: ok. Divisions: {count}. Digest {season['digest']}."


class EventChecker:
    def __init__(self, event: Row) -> None:
        self.event = event
        self.records = {record["id"]: record for record in event["records"]}
        self.replayed: dict[str, ReplayedGame] = {}  # by match
        self.kinds: dict[str, set[str]] = {}  # of each match's events, but for those that a rewind undid

    def check(self) -> Iterator[str]:
        """The checksums come last, as any other fault says more."""
        event, facts = self.event, FactReader(self.event).facts()
        check_each_once((record["id"] for record in event["records"]), "Two records have the id {}.")
        heads = (game["head"] for row in event["pairings"] for game in row["games"])
        for row in event["pairings"]:
            self._replay_games(row, facts.pairings[row["id"]])
        check_each_once(heads, "The game with the head {} counts twice.")
        if spare := [match_id for match_id in self.records if match_id not in self.replayed]:
            raise BadEventFile(f"Record {spare[0]} belongs to no pairing.")
        progress = Progress(tournament_in(event), facts)
        _check_rounds(progress)
        for row in event["pairings"]:
            self._check_pairing(progress, row, progress.pairings[row["id"]])
        _check_standings(event["standings"], queries.standings(progress))
        self._check_sums(progress)
        yield (
            f"{progress.tournament.name}: ok. The standings follow from the games and the decisions. "
            f"Entries: {len(facts.entries)}. Pairings: {len(facts.pairings)}. "
            f"Games replayed: {len(self.replayed)}. Digest {event['digest']}."
        )
        yield from trust.report(progress, self.kinds)

    def _replay_games(self, row: Row, pairing: PairingState) -> None:
        check_each_once((game["leg"] for game in row["games"]), f"Pairing {pairing.id} has leg {{}} twice.")
        pairing.legs = [self._replay(pairing, game)._replace(number=game["leg"]) for game in row["games"]]
        pairing.sheet = row["scoresheet"] and self._replay(pairing, row["scoresheet"])
        for game in (game for past in row["past"] for game in past["games"]):
            self._replay(pairing, game)

    def _replay(self, pairing: PairingState, listed: Row) -> LegState:
        match_id = listed["match"]
        where = f"{named(pairing)}: record {match_id}"
        if not (record := self.records.get(match_id)):
            raise BadEventFile(f"{where} is missing.")
        if match_id not in self.replayed:
            try:
                log, seed = verify(record)
            except Invalid as fault:
                raise BadEventFile(f"{where}: {fault}.") from None
            if seed is None:
                raise BadEventFile(f"{where} stops before its game is over, or lacks its seed.")
            match = log.match
            outcome = asdict(match.outcome) if match.outcome else None
            leg = LegState(0, match_id, match.status, match.seq, outcome)
            self.replayed[match_id] = ReplayedGame(leg, match.game, match.terms.imported)
            self.kinds[match_id] = {step.event.kind for step in log.standing()}
        if record["events"][-1]["hash"] != listed["head"]:
            raise BadEventFile(f"{where} is another game: its head is not the one that the pairing has.")
        return self.replayed[match_id].leg

    def _check_pairing(self, progress: Progress, row: Row, pairing: PairingState) -> None:
        for leg in filter(None, [*pairing.legs, pairing.sheet]):
            where, replayed = f"{named(pairing)}: record {leg.match_id}", self.replayed[leg.match_id]
            if not is_same_game(replayed.game, game_at(progress, pairing)):
                raise BadEventFile(f"{where} is not of the game and the options that the settings give.")
            if replayed.is_import and leg is not pairing.sheet:
                raise BadEventFile(f"{where} is an import, and was not played in the event.")
            stated, seated = (
                self.records[leg.match_id].get("players"),
                names_at(progress, pairing, leg.number),
            )
            if stated != seated:
                raise BadEventFile(
                    f"{where} has the players {_shown(stated)}, but the pairing seats {_shown(seated)}."
                )
        if difference := _difference(row["result"], result_of(progress, pairing), "result"):
            raise BadEventFile(f"{named(pairing)}: {difference} by its games and decisions.")

    def _check_sums(self, progress: Progress) -> None:
        for part in checksums.SUMMED:
            for number, row in enumerate(self.event[part], start=1):
                if row["checksum"] == checksums.of_row(row):
                    continue
                if part == "pairings":
                    what = named(progress.pairings[row["id"]])
                else:
                    what = f"The entry of {row['name']}" if part == "entries" else f"Decision {number}"
                raise BadEventFile(f"{what} has been changed: its checksum differs.")
        if self.event["digest"] != checksums.of_event(self.event):
            raise BadEventFile(
                "The digest differs: the settings or the rounds have been changed, "
                "or an entry, a pairing, a decision or a figure has been added, removed or moved."
            )


def _check_rounds(progress: Progress) -> None:
    if progress.format.is_continuous or progress.tournament.is_imported:
        return
    seen = set()
    for pairing in progress.published:
        for entry in pairing.entries:
            if (pairing.round, entry.number) in seen:
                raise BadEventFile(f"{named(pairing)}: {entry.name} is paired twice in this round.")
            seen.add((pairing.round, entry.number))


def _check_standings(stated: list[Row], worked_out: list[dict[str, Any]]) -> None:
    for place, (row, proper) in enumerate(zip_longest(stated, worked_out), start=1):
        if not proper:
            raise BadEventFile(f"The standings have a row too many, for {row['player']}.")
        if not row or row["number"] != proper["number"]:
            found = f"is {row['player']}'s" if row else "is missing"
            raise BadEventFile(
                f"Row {place} of the standings {found}, but the results put {proper['player']} there."
            )
        if difference := _difference(row, proper, ""):
            raise BadEventFile(f"The standings, {proper['player']}: {difference} by the results.")


def _difference(stated: Any, proper: Any, path: str) -> str:
    """The first, in words. A later release may work out more figures than a file has."""
    if isinstance(stated, Mapping) and isinstance(proper, Mapping):
        names = [name for name in proper if name in stated] + [name for name in stated if name not in proper]
        found = (_difference(stated[n], proper.get(n), f"{path}.{n}".removeprefix(".")) for n in names)
        return next(filter(None, found), "")
    are_numbers = shape.NUMBER.fits(stated) and shape.NUMBER.fits(proper)
    if stated == proper or (are_numbers and abs(stated - proper) < TOLERANCE):
        return ""
    return f"{path} is {_shown(stated)} in the file, but {_shown(proper)}"


def _shown(value: Any) -> str:
    return orjson.dumps(value).decode()[:200]
