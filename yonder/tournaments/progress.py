"""A tournament as it stands. Its results are worked out here, for the club and for `yonder verify`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cached_property
from typing import Any
from zlib import crc32

import games
from games import Game
from records.match import clocks
from records.match.refusal import Refusal
from records.models import Match
from yonder.accounts.models import Player
from yonder.pairing.crosstable import Cell, Competitor, Seating, games_behind, shares
from yonder.pairing.standings import BOARD_POINTS, Standing
from yonder.ratings.models import Rating
from yonder.tournaments import models
from yonder.tournaments.facts import PairingDecision, TournamentFacts, stored_facts
from yonder.tournaments.formats import FORMATS
from yonder.tournaments.models import Entry, ResultKind, Tournament
from yonder.tournaments.pairings import LegState, PairingResult, PairingRuling, PairingState


def table_size(game: Game[Any]) -> int:
    return len(game.teams) or game.seats


def seat_counts(played: Sequence[Game[Any]]) -> set[int]:
    """How many can share a table in all of the games. A written position is for just so many."""
    return set.intersection(
        *({table_size(game)} if game.teams or game.is_set_up else set(game.seat_counts()) for game in played)
    )


def _sum_of(boards: Sequence[PairingResult]) -> list[float]:
    return [sum(board.scores[place] for board in boards) for place in (0, 1)]


class Progress:
    def __init__(self, tournament: Tournament, facts: TournamentFacts | None = None) -> None:
        """With `facts`, neither the results nor the standings need a database."""
        self.tournament = tournament
        self.format = FORMATS[tournament.format](self)
        self.games = [games.load(one["game"], one["options"]) for one in tournament.games]
        self.game = self.games[0]
        self.entries, self.rounds, self.pairings, decisions = facts or stored_facts([tournament])[0]
        self.by_number = {entry.number: entry for entry in self.entries.values()}
        self.by_name: dict[str, Entry] = {}  # in capitals
        self.number_namesakes()
        self.decision_counts: Counter[int] = Counter()  # by pairing
        self._apply(decisions)
        self._work_out(self.pairings.values())
        if not self.rounds and not tournament.is_managed:
            following = [entry for entry in self.entries.values() if entry.users and not entry.is_rating_set]
            for entry, rating in zip(following, self.club_ratings(following), strict=True):
                entry.rating = rating

    @classmethod
    def of_all(cls, tournaments: Sequence[Tournament]) -> list["Progress"]:
        return list(map(cls, tournaments, stored_facts(tournaments))) if tournaments else []

    def _work_out(self, pairings: Iterable[PairingState]) -> None:
        has_rests = self.format.is_all_play_all and not self.tournament.rests_score
        for one in pairings:
            one.is_rest = len(one.entries) == 1 and has_rests
            one.result = self._result(one)

    def add_round(self, made: models.Round, pairings: Sequence[PairingState]) -> None:
        """Takes in a new one, which saves reading everything again."""
        self.rounds.append(made)
        self.pairings |= {one.id: one for one in pairings}
        for name, value in vars(Progress).items():
            if isinstance(value, cached_property):
                vars(self).pop(name, None)
        self.format = type(self.format)(self)
        self._work_out(pairings)

    def number_namesakes(self) -> None:
        """Members keep their names. Someone without an account whose name is taken gets a free number."""
        in_order = sorted(self.entries.values(), key=lambda entry: not entry.plays_online)
        self.by_name = {entry.name.upper(): entry for entry in reversed(in_order)}
        for entry in in_order:
            while self.by_name.setdefault(entry.name.upper(), entry) != entry:
                entry.namesake = (entry.namesake or 1) + 1

    def _apply(self, decisions: Sequence[PairingDecision]) -> None:
        for pairing in self.pairings.values():
            if pairing.past:
                pairing.ruling = PairingRuling.of_past(pairing.past)
        for pk, legs, board, kind, ranks, scores in decisions:
            if ruled := self.pairings.get(pk or 0):
                self.decision_counts[ruled.id] += 1
                if kind in ResultKind.values:
                    ruled.take_ruling(PairingResult(kind, ranks, scores), legs, board)
                elif kind == "overturn":
                    ruled.overturn(board)

    def club_ratings(self, entries: Sequence[Entry]) -> list[int | None]:
        """As they are today. A pair has its average."""
        players = [player for entry in entries for player in entry.players]
        known = {
            r.player_id: r.rating for r in Rating.objects.filter(game=self.game.listed_as, player__in=players)
        }
        found = ([known[player.pk] for player in entry.players if player.pk in known] for entry in entries)
        return [sum(ratings) // len(ratings) if ratings else None for ratings in found]

    # The shape of the event

    @cached_property
    def table_size(self) -> int:
        return table_size(self.game)

    @cached_property
    def table_sizes(self) -> set[int]:
        return seat_counts(self.games)

    def game_of(self, number: int) -> Game[Any]:
        return self.games[(number - 1) % len(self.games)]

    def is_live(self, number: int) -> bool:
        return clocks.is_live(self.tournament.clock) or self.game_of(number).is_race

    def is_by_appointment(self, pairing: PairingState) -> bool:
        return self.tournament.has_fixtures and self.is_live(pairing.round) and len(pairing.entries) > 1

    def has_left(self, entry: Entry) -> bool:
        """Whether they are out of their open games too."""
        return entry.status == "disqualified" or (
            entry.status != "active" and self.tournament.leavers_forfeit
        )

    def has_games_left(self, entry: Entry) -> bool:
        return self.paired < self.planned or any(entry in pairing.entries for pairing in self.pending)

    def seats_of(self, side: int) -> tuple[int, ...]:
        return self.game.teams[side] if self.game.teams else (side,)

    @cached_property
    def paired(self) -> int:
        """How many rounds are published."""
        return sum(bool(one.published_at) for one in self.rounds)

    @property
    def has_preview(self) -> bool:
        return len(self.rounds) > self.paired

    @cached_property
    def field(self) -> list[Entry]:
        """Those who were there at the start, or would be if it were now."""
        if not self.paired:
            return [e for e in self.active if e.checked_in or not self.tournament.check_in]
        return [entry for entry in self.entries.values() if entry.is_starter]

    @property
    def active(self) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry.status == "active"]

    @property
    def planned(self) -> int:
        return self.format.planned

    @property
    def ends_at(self) -> datetime | None:
        return self.format.ends_at

    def is_out_of_time(self, now: datetime) -> bool:
        return bool(self.ends_at and now >= self.ends_at)

    def is_over(self, now: datetime) -> bool:
        return bool(self.paired) and not self.pending and self.format.is_over(now)

    @property
    def forbidden(self) -> list[Seating]:
        return [tuple(self.entries[pk].number for pk in pair) for pair in self.tournament.forbidden]

    def find(self, name: str) -> Entry | None:
        """By the entry's name, or either partner's."""
        wanted = name.strip().upper()
        pairs = (entry for entry in self.entries.values() if entry.users[1:] and not entry.team)
        partners = (entry for entry in pairs if wanted in (player.name.upper() for player in entry.players))
        return self.by_name.get(wanted) or next(partners, None)

    # Pairings and results

    def of_round(self, number: int) -> list[PairingState]:
        return [pairing for pairing in self.pairings.values() if pairing.round == number]

    @cached_property
    def published(self) -> list[PairingState]:
        return [pairing for pairing in self.pairings.values() if pairing.round <= self.paired]

    @cached_property
    def pending(self) -> list[PairingState]:
        return [pairing for pairing in self.published if not pairing.result]

    @cached_property
    def ever_paired(self) -> set[Entry]:
        """Those who have had a board or a bye in a published round."""
        return {entry for pairing in self.published for entry in pairing.entries}

    @property
    def history(self) -> list[list[Seating]]:
        rounds: list[list[Seating]] = [[] for _ in range(self.paired)]
        for pairing in self.published:
            rounds[pairing.round - 1].append(pairing.table)
        return rounds

    @property
    def version(self) -> str:
        """Changes whenever a round is previewed, swapped, published or unpaired."""
        if not self.rounds:
            return "none"
        if not self.has_preview and not self.tournament.is_over_the_board:
            return str(self.rounds[-1].pk)
        seated = [pairing.table for pairing in self.of_round(len(self.rounds))]
        return f"{self.rounds[-1].pk}-{crc32(repr(seated).encode())}"

    def version_of(self, pairing: PairingState) -> str:
        """Changes whenever a game of the pairing is made or ends, or something is decided about it."""
        ended = sum(bool(leg.outcome) for leg in pairing.legs)
        return f"{self.decision_counts[pairing.id]}-{ended}-{len(pairing.legs)}"

    def named(self, name: str) -> Entry:
        if not (entry := self.find(name)):
            raise Refusal("bad_request", "Nobody in this tournament is called {name!r}.", name=name)
        return entry

    def entry_of(self, user_id: int | None) -> Entry | None:
        return next((entry for entry in self.entries.values() if user_id in entry.users), None)

    def lineup(self, pairing: PairingState, entry: Entry) -> list[Player | None]:
        """A team's players in a pairing, by board. None is a board for which it has nobody."""
        if self.tournament.is_imported:
            place = pairing.entries.index(entry)
            return [(row.first, row.second)[place ^ row.is_swapped] for row in pairing.past if row.is_board]
        return pairing.lineup(entry, self.tournament.legs) if self.tournament.has_teams else []

    def fielded(self, pairing: PairingState, entry: Entry) -> set[int]:
        """The accounts that play for an entry in a pairing."""
        return {
            player.user_id
            for player in self.lineup(pairing, entry) or entry.players
            if player and player.user_id
        }

    def attached(self, row: models.PastResult) -> list[str]:
        """The ids of its games, unless their importer has deleted them or keeps them from the public."""
        return [match_id for match_id in row.matches if match_id in self.attached_matches]

    @cached_property
    def attached_matches(self) -> set[str]:
        ids = [one for pairing in self.pairings.values() for row in pairing.past for one in row.matches]
        return set(Match.objects.filter(id__in=ids, visibility="public").values_list("id", flat=True))

    def unmade(self, pairing: PairingState) -> list[int]:
        """The numbers of the legs that have neither a match nor a ruling of their own."""
        return sorted(set(range(self.tournament.legs)) - pairing.begun_boards)

    def _result(self, pairing: PairingState) -> PairingResult | None:
        if len(pairing.entries) == 1:
            return PairingResult("bye", [2 if pairing.is_rest else 1])
        ruling = pairing.ruling
        if self.tournament.has_teams:
            return ruling.result if ruling else self.by_boards(pairing)
        legs = pairing.legs[ruling.legs if ruling else 0 :]
        if not ruling and self.unmade(pairing):
            return None
        result = self.by_legs(pairing, legs) if legs else ruling and ruling.result
        return result and self.format.settled(pairing, result)

    def board_result(self, pairing: PairingState, board: int) -> PairingResult | None:
        """Of one board or leg. A ruling on the whole fixture leaves it as it was."""
        leg = pairing.leg(board)
        return pairing.board_rulings.get(board) or (self.by_legs(pairing, [leg]) if leg else None)

    def _decided_boards(self, pairing: PairingState) -> list[PairingResult]:
        return list(filter(None, (self.board_result(pairing, n) for n in range(self.tournament.legs))))

    def by_boards(self, pairing: PairingState) -> PairingResult | None:
        if len(boards := self._decided_boards(pairing)) < self.tournament.legs:
            return None
        scores, kinds = _sum_of(boards), {board.kind for board in boards}
        if kinds == {"void"}:
            return PairingResult("void", [2, 2])
        if "played" in kinds or sum(scores) not in (0, len(boards)) or all(scores):
            return PairingResult.of_scores(scores)
        return PairingResult("forfeit", [1 if score else 2 for score in scores], scores)

    def scores(self, pairing: PairingState, legs: Sequence[LegState]) -> list[float]:
        """By place in the pairing, over those of the legs that are over."""
        totals = dict.fromkeys(pairing.table, 0.0)
        for leg in legs:
            if leg.outcome:
                ranks = [leg.outcome["ranks"][self.seats_of(side)[0]] for side in range(len(totals))]
                for entry, share in zip(pairing.seating(leg.number), shares(ranks), strict=True):
                    totals[entry.number] += share
        return [round(total, 6) for total in totals.values()]

    def by_legs(self, pairing: PairingState, legs: Sequence[LegState]) -> PairingResult | None:
        if not all(leg.outcome for leg in legs):
            return None
        scores = self.scores(pairing, legs)
        if all(leg.is_no_show for leg in legs):
            return PairingResult("forfeit", [1 if score == len(legs) else 2 for score in scores], scores)
        return PairingResult.of_scores(scores)

    # Standings

    @cached_property
    def players(self) -> dict[int, Competitor]:
        """By start number."""
        scoring = self.tournament.worth
        rounds = () if self.format.is_continuous else range(1, self.paired + 1)
        players = {
            e.number: Competitor(
                e.number, e.name, [Cell("absent", e.byes.get(str(n), 0)) for n in rounds], e.rating, scoring
            )
            for e in self.entries.values()
        }
        for pairing in self.published:
            for number, cell in zip(pairing.table, self.cells(pairing), strict=True):
                if self.format.is_continuous:
                    players[number].cells.append(cell)
                else:
                    players[number].cells[pairing.round - 1] = cell
        return players

    def points(self, pairing: PairingState) -> list[float]:
        """What each of its entries scores by it."""
        return list(map(self.tournament.worth.of_cell, self.cells(pairing)))

    def cells(self, pairing: PairingState) -> list[Cell]:
        """With the single games, if each gives points. Those count as they end."""
        cells = pairing.cells()
        if self.tournament.worth.games == 1 or not cells[0].against:
            return cells
        ruling = pairing.ruling
        if self.tournament.has_teams and not ruling:
            boards = [board for board in self._decided_boards(pairing) if board.kind != "void"]
            return [
                cell._replace(
                    games=[one.scores[n] if one.scores[n] or one.kind == "played" else None for one in boards]
                )
                for n, cell in enumerate(cells)
            ]
        if legs := pairing.legs[ruling.legs if ruling else 0 :]:
            ended = [(leg, self.scores(pairing, [leg])) for leg in legs if leg.outcome]
            return [
                cell._replace(
                    games=[scores[n] if scores[n] or not leg.is_no_show else None for leg, scores in ended]
                )
                for n, cell in enumerate(cells)
            ]
        if ruling and ruling.games:
            return [cell._replace(games=own) for cell, own in zip(cells, ruling.games, strict=True)]
        if ruling and len(scores := ruling.result.scores) == 2:
            return [
                cell._replace(games=games_behind(scores[n], scores[1 - n])) for n, cell in enumerate(cells)
            ]
        return cells

    @cached_property
    def board_points(self) -> dict[int, float]:
        """By start number. Games count as they end; a pairing won by forfeit gives them all."""
        points = dict.fromkeys(self.by_number, 0.0)
        for pairing in (
            self.published if self.tournament.has_teams or BOARD_POINTS in self.tournament.tiebreaks else ()
        ):
            if pairing.entries[1:] and not pairing.is_struck:
                for number, score in zip(pairing.table, self.board_scores(pairing), strict=True):
                    points[number] += score
        return points

    def board_scores(self, pairing: PairingState) -> Sequence[float]:
        if not (result := pairing.result):
            return self.scores_so_far(pairing)
        if result.kind == "played" and not result.scores and not self.tournament.has_teams:
            return [self.tournament.legs * share for share in shares(result.ranks)]
        return result.scores or [
            self.tournament.legs if n in result.winners else 0 for n in range(len(pairing.table))
        ]

    def scores_so_far(self, pairing: PairingState) -> list[float]:
        """What its games add up to, whatever has been ruled on it as a whole."""
        if self.tournament.has_teams:
            return _sum_of(self._decided_boards(pairing))
        return self.scores(pairing, pairing.legs)

    def standings(self) -> list[Standing]:
        return self.format.standings()
