"""A tournament as it stands, read in a fixed number of queries. Its results are worked out here."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any
from zlib import crc32

import games
from games import Game
from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.pairing import round_robin, schedules, tables
from yonder.pairing.crosstable import Cell, Player, Table, shares
from yonder.pairing.standings import Standing, standings
from yonder.ratings.models import Rating
from yonder.tournaments import models
from yonder.tournaments.boards import Board, Leg, Result, Ruling
from yonder.tournaments.models import RESULTS, Entry, Round, Tournament

MOST_REPLAYS = 8  # of a knockout's draw; then the better seed goes on


def seat_counts(played: Sequence[Game[Any]]) -> set[int]:
    """How many can share a table in all of the games."""
    return set.intersection(
        *({len(game.teams)} if game.teams else set(game.seat_counts()) for game in played)
    )


class Progress:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.game = tournament, games.load(tournament.game, tournament.options)
        self.games = [self.game, *(games.load(one["game"], one["options"]) for one in tournament.rotation)]
        self.entries = {entry.pk: entry for entry in tournament.entries.all()}
        self.by_number = {entry.number: entry for entry in self.entries.values()}
        self.rounds = list(Round.objects.filter(tournament=tournament))
        self.boards: dict[int, Board] = {}
        pairings = models.Pairing.objects.filter(round__tournament=tournament).order_by(
            "round__number", "board"
        )
        columns = ("id", "round__number", "board", "entries", "lineups", "offers", "starts_at", "tried")
        for pk, number, board, ids, *plans in pairings.values_list(*columns):
            if all(one in self.entries for one in ids):
                self.boards[pk] = Board(pk, number, board, [self.entries[one] for one in ids], *plans)
        legs = models.Leg.objects.filter(pairing__round__tournament=tournament)
        for leg in legs.values_list(
            "pairing", "number", "match", "match__status", "match__seq", "match__outcome"
        ):
            if leg[0] in self.boards:
                self.boards[leg[0]].legs.append(Leg(*leg[1:]))
        self.decision_counts: Counter[int] = Counter()  # by pairing
        decisions = tournament.decisions.filter(pairing_number__isnull=False)
        for decision in decisions.values("pairing_number", "legs", "kind", "ranks", "scores"):
            if ruled := self.boards.get(decision["pairing_number"] or 0):
                self.decision_counts[ruled.id] += 1
                if decision["kind"] in RESULTS:
                    result = Result(decision["kind"], decision["ranks"], decision["scores"])
                    ruled.ruling = Ruling(result, decision["legs"])
                elif decision["kind"] == "overturn":
                    ruled.ruling = None
        for one in self.boards.values():
            one.is_rest = len(one.entries) == 1 and self.is_all_play_all and not tournament.rests_score
            one.result = self._result(one)
        if not self.rounds and not tournament.is_division:
            following = [entry for entry in self.entries.values() if entry.users and not entry.is_rating_set]
            for entry, rating in zip(following, self.club_ratings(following), strict=True):
                entry.rating = rating

    def club_ratings(self, entries: Sequence[Entry]) -> list[int | None]:
        """As they are today. A pair has its average."""
        users = [user for entry in entries for user in entry.users]
        known = {
            r.user_id: r.rating for r in Rating.objects.filter(game=self.tournament.game, user__in=users)
        }
        found = ([known[user] for user in entry.users if user in known] for entry in entries)
        return [sum(ratings) // len(ratings) if ratings else None for ratings in found]

    # The shape of the event

    @property
    def format(self) -> str:
        return self.tournament.format

    @cached_property
    def table_size(self) -> int:
        return len(self.game.teams) or self.game.seats

    @property
    def is_all_play_all(self) -> bool:
        """A round robin at larger tables only spreads opponents."""
        return self.format == "round_robin" and self.table_size == 2

    @property
    def is_fixed_by_seeds(self) -> bool:
        if self.tournament.is_division:
            return True
        return self.format == "knockout" or self.is_all_play_all

    def game_of(self, number: int) -> Game[Any]:
        return self.games[(number - 1) % len(self.games)]

    def is_live(self, number: int) -> bool:
        return "initial" in (self.tournament.clock or {}) or self.game_of(number).is_race

    def is_by_appointment(self, board: Board) -> bool:
        return self.tournament.is_division and self.is_live(board.round) and len(board.entries) > 1

    def has_left(self, entry: Entry) -> bool:
        """Elsewhere than in a division, whoever withdraws finishes the game in play."""
        return entry.status == "disqualified" or (entry.status != "active" and self.tournament.is_division)

    def has_games_left(self, entry: Entry) -> bool:
        return self.paired < self.planned or any(entry in board.entries for board in self.pending)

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
    def scheduled(self) -> int:
        """How many rounds the settings give."""
        tournament, count = self.tournament, max(2, len(self.field))
        if self.format == "arena":
            return 1
        if self.format == "knockout":
            return max(1, self.paired + len(self.stages_ahead))
        if self.format == "swiss":
            return tournament.rounds or schedules.knockout_rounds(count)
        return tournament.rounds or schedules.round_robin_rounds(count, self.table_size) * tournament.cycles

    @property
    def planned(self) -> int:
        """How many rounds it has. A round robin that has left its table runs on until all have met."""
        if self.is_all_play_all and not self.tournament.rounds and self.paired >= self.scheduled:
            return self.paired if self._have_all_met else self.paired + 1
        return self.scheduled

    @cached_property
    def _have_all_met(self) -> bool:
        staying = [entry.number for entry in self.field if entry.status == "active"]
        return round_robin.have_all_met(staying, self.history, self.tournament.cycles)

    @cached_property
    def stages_ahead(self) -> list[int]:
        """In a knockout: how many tables, byes included, each round that is still to be paired will have."""
        if self.table_size == 2:
            ahead = schedules.knockout_rounds(len(self.field)) - self.paired
            return [2**number for number in reversed(range(ahead))]
        left, last = len(self.field), self.of_round(self.paired)
        if self.paired:
            left = sum(
                len(self.going_on(board)) if board.result else tables.going_on(len(board.entries), len(last))
                for board in last
            )
        return tables.stages(left, self.table_size, seat_counts(self.games))

    @property
    def ends_at(self) -> datetime | None:
        began = self.rounds[0].published_at if self.rounds and self.format == "arena" else None
        return began + timedelta(minutes=self.tournament.minutes or 0) if began else None

    def is_out_of_time(self, now: datetime) -> bool:
        """Whether an arena has stopped pairing."""
        return bool(self.ends_at and now >= self.ends_at)

    def is_over(self, now: datetime) -> bool:
        if not self.paired or self.pending:
            return False
        if self.ends_at:
            return now >= self.ends_at
        return len(self.survivors) < 2 if self.format == "knockout" else self.paired >= self.planned

    # Pairings and results

    def of_round(self, number: int) -> list[Board]:
        return [board for board in self.boards.values() if board.round == number]

    @cached_property
    def published(self) -> list[Board]:
        return [board for board in self.boards.values() if board.round <= self.paired]

    @cached_property
    def pending(self) -> list[Board]:
        return [board for board in self.published if not board.result]

    @property
    def history(self) -> list[list[Table]]:
        rounds: list[list[Table]] = [[] for _ in range(self.paired)]
        for board in self.published:
            rounds[board.round - 1].append(board.table)
        return rounds

    @property
    def version(self) -> str:
        """Changes whenever a round is previewed, swapped, published or unpaired."""
        if not self.rounds:
            return "none"
        if not self.has_preview:
            return str(self.rounds[-1].pk)
        seated = [board.table for board in self.of_round(len(self.rounds))]
        return f"{self.rounds[-1].pk}-{crc32(repr(seated).encode())}"

    def version_of(self, board: Board) -> str:
        """Changes whenever a game of the pairing is made or ends, or something is decided about it."""
        ended = sum(bool(leg.outcome) for leg in board.legs)
        return f"{self.decision_counts[board.id]}-{ended}-{len(board.legs)}"

    def named(self, name: str) -> Entry:
        """By the entry's name, or either partner's."""
        wanted = name.strip().lower()
        for entry in self.entries.values():
            if wanted in (entry.name.lower(), *(entry.name.lower().split(" & ") if entry.partner_id else ())):
                return entry
        raise Refusal("bad_request", f"Nobody in this tournament is called {name!r}.")

    def entry_of(self, user_id: int | None) -> Entry | None:
        return next((entry for entry in self.entries.values() if user_id in entry.users), None)

    def lineup(self, board: Board, entry: Entry) -> list[int | None]:
        """A team's players in a pairing, by board. None is a board for which it has nobody."""
        return board.lineup(entry, self.tournament.legs) if self.tournament.has_teams else []

    @cached_property
    def usernames(self) -> dict[int, str]:
        """Of all who are or were in a team's squad."""
        fielded = (
            user
            for board in self.boards.values()
            for users in board.lineups.values()
            for user in users
            if user
        )
        known = User.objects.filter(pk__in={*fielded, *(u for e in self.entries.values() for u in e.squad)})
        return dict(known.values_list("pk", "username"))

    def unmade(self, board: Board) -> list[int]:
        """The numbers of the legs that have no match."""
        return sorted(set(range(self.tournament.legs)) - {leg.number for leg in board.legs})

    def _result(self, board: Board) -> Result | None:
        if len(board.entries) == 1:
            return Result("bye", [2 if board.is_rest else 1])
        ruling = board.ruling
        legs = board.legs[ruling.legs if ruling else 0 :]
        if not ruling and self.unmade(board):
            return None
        result = self._by_legs(board, legs) if legs else ruling and ruling.result
        if result and self.must_replay(board, result):
            is_endless = len(board.legs) >= self.tournament.legs + MOST_REPLAYS
            return Result("played", [entry.number for entry in board.entries]) if is_endless else None
        return result

    def must_replay(self, board: Board, result: Result) -> bool:
        is_drawn = result.kind == "played" and not result.winners and len(board.entries) == 2
        return self.format == "knockout" and (is_drawn or result.kind == "void")

    def replayed(self, board: Board) -> Result | None:
        """In a knockout: the draw or the void result after which a pairing is to be played again."""
        if self.format != "knockout" or board.result:
            return None
        ruling = board.ruling
        ended = [leg for leg in board.legs[ruling.legs if ruling else 0 :] if leg.outcome]
        if ruling and not ended:
            return ruling.result
        return self._by_legs(board, ended) if ruling or len(ended) >= self.tournament.legs else None

    def scores(self, board: Board, legs: Sequence[Leg]) -> list[float]:
        """By place in the pairing, over those of the legs that are over."""
        totals = dict.fromkeys(board.table, 0.0)
        for leg in legs:
            if leg.outcome:
                ranks = [leg.outcome["ranks"][self.seats_of(side)[0]] for side in range(len(totals))]
                for entry, share in zip(board.seating(leg.number), shares(ranks), strict=True):
                    totals[entry.number] += share
        return [round(total, 6) for total in totals.values()]

    def _by_legs(self, board: Board, legs: Sequence[Leg]) -> Result | None:
        if not all(leg.outcome for leg in legs):
            return None
        scores = self.scores(board, legs)
        if all(leg.is_no_show for leg in legs) and (len(legs) in scores or not self.tournament.has_teams):
            return Result("forfeit", [1 if score == len(legs) else 2 for score in scores], scores)
        return Result.of_scores(scores)

    def going_on(self, board: Board) -> list[Entry]:
        """In a knockout: the winner, or at a larger table the better half. Ties go by seed."""
        if not (result := board.result):
            return board.entries
        if result.kind != "played":
            return [board.entries[place] for place in result.winners]
        order = sorted(zip(result.ranks, board.table, board.entries, strict=True), key=lambda row: row[:2])
        return [entry for *_, entry in order[: tables.going_on(len(order), self._table_counts[board.round])]]

    @cached_property
    def _table_counts(self) -> Counter[int]:
        return Counter(board.round for board in self.boards.values())

    @cached_property
    def survivors(self) -> list[Entry]:
        if not self.paired:
            return self.field
        return [entry for board in self.of_round(self.paired) for entry in self.going_on(board)]

    # Standings

    @cached_property
    def players(self) -> dict[int, Player]:
        """By start number."""
        players = {e.number: Player(e.number, e.name, rating=e.rating) for e in self.entries.values()}
        if self.format != "arena":
            for entry in self.entries.values():
                asked = (entry.byes.get(str(number), 0) for number in range(1, self.paired + 1))
                players[entry.number].cells = [Cell("absent", points) for points in asked]
        for board in self.published:
            for number, cell in zip(board.table, board.cells(), strict=True):
                if self.format == "arena":
                    players[number].cells.append(cell)
                else:
                    players[number].cells[board.round - 1] = cell
        return players

    @cached_property
    def board_points(self) -> dict[int, float]:
        """Of teams, by start number. Boards count as they end; a fixture won by forfeit gives them all."""
        points = dict.fromkeys(self.by_number, 0.0)
        for board in self.published if self.tournament.has_teams else ():
            if board.entries[1:] and not board.is_struck:
                for number, score in zip(board.table, self.board_scores(board), strict=True):
                    points[number] += score
        return points

    def board_scores(self, board: Board) -> Sequence[float]:
        if not (result := board.result):
            return self.scores(board, board.legs)
        return result.scores or [
            self.tournament.legs * (n in result.winners) for n in range(len(board.table))
        ]

    def standings(self) -> list[Standing]:
        """The disqualified come last, and their games still count for the others."""
        reached = {number: board.round for board in self.published for number in board.table}
        reached |= (
            {entry.number: self.paired + 1 for entry in self.survivors} if self.format == "knockout" else {}
        )

        def merit(player: Player) -> tuple[bool, float, float]:
            is_in = self.by_number[player.number].status != "disqualified"
            if self.format != "knockout":
                return is_in, player.points, self.board_points[player.number]
            last = reached.get(player.number, 0)
            return is_in, last, player.cells[last - 1].points if 0 < last <= self.paired else 0

        tournament = self.tournament
        rows = standings(
            [*self.players.values()], tournament.tiebreaks, tournament.edition, self.format == "swiss", merit
        )
        if self.format == "knockout" and self.paired and not self.survivors:  # so nobody is first
            for row in rows:
                row.rank = max(row.rank, 2)
        return rows
