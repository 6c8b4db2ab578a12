"""The matches of a pairing."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import games
from records import absences, heartbeat, seating
from records.match.commands import Command
from records.match.events import MILLISECOND
from records.match.refusal import Refusal
from records.match.state import MatchState
from records.match_settings import MatchSettings
from records.models import Match, Seat
from records.table import Sitter
from yonder.accounts.models import Player
from yonder.live import matches, news
from yonder.tournaments import models
from yonder.tournaments.fixtures import absent, awaits_claim, fixture_path
from yonder.tournaments.meetings import grace
from yonder.tournaments.pairings import OVER, LegState, PairingState
from yonder.tournaments.progress import Progress

Lineups = dict[int, list[Player | None]]  # by team


class LegOrder(NamedTuple):
    pairing: PairingState
    number: int
    starts: bool


def make(progress: Progress, pairing: PairingState, board: int | None = None) -> None:
    """Makes those that it or one board lacks. Live ones wait, for each other or for their players."""
    make_all(progress, [pairing], board)


def make_all(progress: Progress, pairings: Iterable[PairingState], board: int | None = None) -> None:
    _add_all(progress, (order for pairing in pairings for order in _lacking(progress, pairing, board)))


def _lacking(progress: Progress, pairing: PairingState, board: int | None) -> Iterator[LegOrder]:
    if len(pairing.entries) > 1 and not pairing.is_over_the_board:
        for number in progress.unmade(pairing):
            if board not in (None, number) or awaits_claim(progress, pairing, number):
                continue
            waits = progress.is_by_appointment(pairing) or (number > 0 and progress.is_live(pairing.round))
            yield LegOrder(pairing, number, starts=not waits)


def catch_up(progress: Progress, pairing: PairingState) -> None:
    """Makes the legs that waited for a player with an account. A live fixture's wait for their time."""
    if not progress.is_by_appointment(pairing):
        make(progress, pairing)


def add(progress: Progress, pairing: PairingState, number: int, starts: bool = True) -> None:
    _add_all(progress, [LegOrder(pairing, number, starts)])


def _add_all(progress: Progress, wanted: Iterable[LegOrder]) -> None:
    """In a fixed number of statements, unless someone has left or a board has no player."""
    tournament, settings = progress.tournament, cache(progress.tournament.match_settings)
    orders, to_make = [], []
    for order in wanted:
        pairing = order.pairing
        if tournament.has_teams:
            _set_lineups(pairing, _lineups(progress, pairing))
        orders.append(order)
        to_make.append(_match_for(progress, order, settings(pairing.round - 1)))
        # It counts as made from here on, since who has a team's next board depends on that.
        _put(pairing, LegState(order.number, "", "waiting", 0, None))
    if not orders:
        return
    if tournament.has_teams:
        _save_lineups({order.pairing.id: order.pairing for order in orders}.values())
    made = seating.create_matches(to_make)
    models.Leg.objects.bulk_create(
        models.Leg(
            pairing_id=pairing.id, number=number, match_id=match.id, is_announced=not tournament.is_managed
        )
        for (pairing, number, _), match in zip(orders, made, strict=True)
    )
    news.announce_made(made)
    for (pairing, number, _), asked, match in zip(orders, to_make, made, strict=True):
        _put(pairing, leg := LegState(number, match.id, match.steps[-1].status, match.steps[-1].seq, None))
        dismiss(progress, pairing, leg)
        if tournament.has_teams and not all(sitter.user_id for sitter in asked.sitters):
            _forfeit_if_empty(leg)
    starting = [(one.pairing, match.id) for one, match in zip(orders, made, strict=True) if one.starts]
    _fetch_players(progress, starting)


def _put(pairing: PairingState, leg: LegState) -> None:
    others = (one for one in pairing.legs if one.number != leg.number)
    pairing.legs = sorted([*others, leg], key=lambda one: one.number)


def _match_for(progress: Progress, order: LegOrder, settings: MatchSettings) -> seating.MatchOrder:
    tournament, (pairing, number, starts) = progress.tournament, order
    if len(pairing.entries) != progress.table_size:
        options = {**settings.game.options, "players": len(pairing.entries)}
        settings = replace(settings, game=games.load(settings.game.slug, options))
    sitters = {}
    for side, entry in enumerate(pairing.seating(number)):
        players = iter(progress.lineup(pairing, entry)[number:] or entry.players)
        for seat in progress.seats_of(side):
            player = next(players, None)
            sitters[seat] = Sitter(
                player.user_id if player else None, None, entry.bot, joined=starts or bool(entry.bot)
            )
    path = fixture_path(tournament, pairing) if tournament.has_fixtures else tournament.get_absolute_url()
    return seating.MatchOrder(
        settings,
        [sitters[seat] for seat in range(settings.game.seats)],
        grace=grace(progress, pairing) // MILLISECOND,
        row={
            "visibility": "public",
            "event": tournament.name,
            "event_round": str(pairing.round),
            "event_path": path,
        },
    )


def store_lineups(pairing: PairingState, changed: Lineups) -> None:
    _set_lineups(pairing, changed)
    _save_lineups([pairing])


def fix_lineups(progress: Progress, pairing: PairingState) -> None:
    """When a board begins, so that a later change of board order leaves it alone."""
    store_lineups(pairing, _lineups(progress, pairing))


def _lineups(progress: Progress, pairing: PairingState) -> Lineups:
    return {entry.pk: progress.lineup(pairing, entry) for entry in pairing.entries}


def _set_lineups(pairing: PairingState, changed: Lineups) -> None:
    pairing.lineups |= changed
    pairing.guests = [one for one in pairing.guests if any(one in own for own in pairing.lineups.values())]


def _save_lineups(pairings: Iterable[PairingState]) -> None:
    rows = [
        models.Pairing(
            pk=pairing.id,
            lineups={team: [one and one.pk for one in lineup] for team, lineup in pairing.lineups.items()},
            guests=[one.pk for one in pairing.guests],
        )
        for pairing in pairings
    ]
    models.Pairing.objects.bulk_update(rows, ["lineups", "guests"])


def _forfeit_if_empty(leg: LegState) -> None:
    """A team loses a board for which it has nobody. If neither has anyone, it is called off."""
    empty = list(Seat.objects.filter(match=leg.match_id, user=None).values_list("number", flat=True))
    if len(empty) == 1:
        rule_absent(leg, empty)
    elif empty:
        seating.mark_joined(leg.match_id, empty)
        with suppress(Refusal):  # a team has left, and has lost it
            rule(leg, "abort")


def hold_if_unmoved(leg: LegState, seat: int) -> bool:
    """Keeps moves out until the transaction ends. Returns whether the seat can still change hands."""
    Match.objects.select_for_update(no_key=True).get(pk=leg.match_id)
    match = seating.read_table(leg.match_id).log.match
    return not match.outcome and not match.last_move_of(seat)


def change_player(
    progress: Progress, pairing: PairingState, leg: LegState, seat: int, user_id: int | None
) -> None:
    """The log names seats, not people, so the opponent keeps their seat, their moves and their wait."""
    match = seating.read_table(leg.match_id).log.match
    if match.over or (match.status == "waiting" and seat in match.joined):  # the log cannot unseat anyone
        unmake(pairing, leg)
        add(progress, pairing, leg.number, starts=not progress.is_by_appointment(pairing))
        return
    seating.change_user(leg.match_id, seat, user_id)
    news.reseat(leg.match_id)
    if not user_id:
        _forfeit_if_empty(leg)
    elif match.terms.vacations:
        absences.LOCK.share(user_id)
        until = absences.current([user_id], heartbeat.now()).get(user_id)
        with suppress(Refusal):  # neither of them is on vacation
            matches.submit(leg.match_id, absences.command(seat, until))


def _seat(leg: LegState, seats: Sequence[int]) -> None:
    for seat in seats:
        with suppress(Refusal):  # the player was quicker
            matches.submit(leg.match_id, Command("join", seat))
    seating.mark_joined(leg.match_id, seats)


def start(progress: Progress, pairing: PairingState, leg: LegState) -> None:
    _seat(leg, absent(leg))
    _dismiss_leavers(progress, pairing, leg)
    _fetch_players(progress, [(pairing, leg.match_id)])


def rule_absent(leg: LegState, seats: Iterable[int]) -> None:
    """Starts the leg if it waits. At a larger table the others play on."""
    _seat(leg, absent(leg))
    for seat in seats:
        with suppress(Refusal):  # it is over already
            rule(leg, "no_show", seat=seat)


def dismiss(progress: Progress, pairing: PairingState, leg: LegState) -> None:
    """Takes leavers out of a leg. Where they forfeit, nobody waits for them to sit down."""
    gone = [side for side, entry in enumerate(pairing.seating(leg.number)) if progress.has_left(entry)]
    if gone and leg.status == "waiting" and progress.tournament.leavers_forfeit:
        theirs = [seat for side in gone for seat in progress.seats_of(side)]
        _seat(leg, theirs if len(pairing.entries) - len(gone) > 1 else absent(leg))
    _dismiss_leavers(progress, pairing, leg)


def _dismiss_leavers(progress: Progress, pairing: PairingState, leg: LegState) -> None:
    """Whoever has moved resigns, so that leaving is no way out of a rated loss."""
    for side, entry in enumerate(pairing.seating(leg.number)):
        if progress.has_left(entry):
            seat = progress.seats_of(side)[0]
            has_moved = seating.read_table(leg.match_id).log.match.last_move_of(seat)
            with suppress(Refusal):  # it has not started, or they are out already
                if has_moved or not progress.tournament.leavers_forfeit:
                    matches.submit(leg.match_id, Command("resign", seat))
                else:
                    rule(leg, "no_show", seat=seat)


def _fetch_players(progress: Progress, starting: Sequence[tuple[PairingState, str]]) -> None:
    """Tells those who still look at their last match. The tournament's own pages find out by themselves."""
    tournament = progress.tournament
    next_match = [
        (entry.pk, match_id)
        for pairing, match_id in starting
        if not tournament.has_teams and (not tournament.has_fixtures or progress.is_live(pairing.round))
        for entry in pairing.entries
        if entry.users
    ]
    last = {
        entry.pk: (leg.match_id, side)
        for pairing in (progress.pairings.values() if next_match else ())
        for leg in pairing.legs
        if leg.outcome
        for side, entry in enumerate(pairing.seating(leg.number))
    }
    for pk, match_id in next_match:
        if pk in last:
            ended, side = last[pk]
            for seat in progress.seats_of(side):
                news.to_match(ended, {"type": "next", "seat": seat, "match": match_id})


def note_endings(progress: Progress) -> set[str]:
    """The ids of the matches that have ended since this was last asked."""
    ended = [leg.match_id for pairing in progress.published for leg in pairing.legs if leg.status in OVER]
    unnoted = models.Leg.objects.filter(match__in=ended, is_noted=False)
    if fresh := set(unnoted.values_list("match", flat=True)):
        unnoted.update(is_noted=True)
    return fresh


def rule(leg: LegState, action: str, **ruling: object) -> None:
    matches.submit(leg.match_id, Command(action, None, ruling=ruling))


def unmake(pairing: PairingState, leg: LegState) -> MatchState:
    """Calls a leg off, so that it can be made again. Returns how it ended, which no move can change now."""
    with suppress(Refusal):  # it is over
        rule(leg, "abort")
    models.Leg.objects.filter(match=leg.match_id).delete()
    pairing.legs.remove(leg)
    return seating.read_table(leg.match_id).log.match


def call_off(open_legs: Iterable[LegState]) -> None:
    for leg in open_legs:
        with suppress(Refusal):  # it has just ended
            rule(leg, "abort")
