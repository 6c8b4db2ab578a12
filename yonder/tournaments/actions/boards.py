"""Changing a few boards of a round that has been published, over the board."""

from collections.abc import Mapping, Sequence
from typing import Any

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.pairing import few_boards
from yonder.pairing.crosstable import Seating, Unpairable
from yonder.play.actions import chat
from yonder.tournaments.actions import byes, entries, ratings, rounds
from yonder.tournaments.actions.base import changing, check_arbiter, check_seen, record
from yonder.tournaments.models import Entry, Pairing
from yonder.tournaments.pairings import PairingState
from yonder.tournaments.phrases import Trail
from yonder.tournaments.progress import Progress
from yonder.tournaments.round_rules import RoundRules


def why_not(progress: Progress, number: int) -> str:
    """Why that round's boards cannot be changed, if that is so."""
    if not progress.tournament.is_over_the_board:
        return f"Round {number} has no preview. Players are swapped before it is published."
    if not number or number != progress.paired:
        return "Only the boards of the latest round can be changed."
    if not progress.format.has_free_boards:
        return "In this format, a board stays once it is published."
    return ""


def _check(user: User, progress: Progress, number: int, seen: str | None) -> None:
    check_arbiter(user, progress.tournament)
    if reason := why_not(progress, number):
        raise Refusal("not_in_play", reason)
    check_seen(seen, progress.version, rounds.CHANGED)


def swap(user: User, tournament_id: str, number: int, given: Mapping[str, Any]) -> None:
    """In a preview or a published round."""
    with changing(tournament_id) as progress:
        if progress.has_preview and number == len(progress.rounds):
            rounds.swap_in_preview(user, progress, given["players"], given.get("seen"))
            return
        _check(user, progress, number, given.get("seen"))
        one, other, old = rounds.to_swap(progress, number, given["players"])
        tables = [tuple({one: other, other: one}.get(e, e).number for e in p.entries) for p in old]
        _replace(progress, RoundRules(progress, number), old, tables, given)
        record(progress.tournament, user, "swap", Trail.SWAPPED(round=number, who=[one, other]))


def pair_again(user: User, tournament_id: str, number: int, given: Mapping[str, Any]) -> None:
    """The players of some boards, without those who have not come, and with those who have come late."""
    with changing(tournament_id) as progress:
        _check(user, progress, number, given.get("seen"))
        if progress.table_size > 2 or progress.format.is_fixed_by_seeds:
            raise Refusal("not_allowed", "In this format, players can only be swapped.")
        old, players, late = _concerned(progress, number, given)
        rules = RoundRules(progress, number)
        try:
            tables = few_boards.pair_again(
                [rules.before[entry.number] for entry in players],
                [pairing.table for pairing in old],
                rules.faults,
            )
        except Unpairable as reason:
            raise Refusal("cannot_pair", str(reason)) from None
        for entry in late:
            entry.checked_in = not progress.format.has_attendance  # there, a tick is for the next round
            byes.cancel(user, progress, entry, number)
        made = _replace(progress, rules, old, tables, given)
        what = Trail.PAIRED_AGAIN(round=number, old=old or [Trail.NO_BOARD()], new=made or [Trail.NO_BOARD()])
        record(progress.tournament, user, "swap", what)


def _concerned(
    progress: Progress, number: int, given: Mapping[str, Any]
) -> tuple[list[PairingState], list[Entry], list[Entry]]:
    """The boards that go, who is to be paired, and those of them who had no board."""
    boards = {pairing.number: pairing for pairing in progress.of_round(number)}
    if unknown := set(given.get("boards", ())) - boards.keys():
        raise Refusal("bad_request", "There is no board {board}.", field="boards", board=min(unknown))
    board_of = {entry: pairing.number for pairing in boards.values() for entry in pairing.entries}
    gone, late = (list(dict.fromkeys(map(progress.named, given.get(key, ())))) for key in ("without", "add"))
    if stray := next((one for one in gone if one not in board_of), None):
        raise Refusal("bad_request", "{name} has no board in this round.", field="without", name=stray.name)
    if stray := next((one for one in late if one in board_of or one.status != "active"), None):
        raise Refusal("bad_request", "{name} has a board, or has withdrawn.", field="add", name=stray.name)
    chosen = {*given.get("boards", ()), *(board_of[one] for one in gone)}
    players = [one for board in sorted(chosen) for one in boards[board].entries if one not in gone] + late
    if len(players) % 2 and (
        bye := next((p for n, p in boards.items() if n not in chosen and not p.entries[1:]), None)
    ):
        chosen.add(bye.number)  # a round has one bye at most
        players += bye.entries
    if not chosen and not late:
        raise Refusal("bad_request", "Name some boards, or a player who is missing or has come.")
    if len(players) > few_boards.MOST_PLAYERS:
        raise Refusal(
            "bad_request",
            "At most {most} players are paired again. Unpair the round instead.",
            most=few_boards.MOST_PLAYERS,
        )
    return [boards[board] for board in sorted(chosen)], players, late


def _replace(
    progress: Progress,
    rules: RoundRules,
    old: Sequence[PairingState],
    tables: Sequence[Seating],
    given: Mapping[str, Any],
) -> list[PairingState]:
    """The new pairings have new ids, so that no old slip or page can give them a result."""
    number = progress.paired
    if played := next(
        (one for one in old if one.sheet or (one.result and one.result.kind == "played")), None
    ):
        raise Refusal("not_in_play", "Board {board} has been played.", board=played.number)
    faults = [fault for table in tables for fault in rules.faults(table)]
    if faults and not given.get("despite_rules"):
        raise Refusal("cannot_pair", "{faults} To do it all the same, allow that.", faults=" ".join(faults))
    entries.drop_preview(progress)
    for pairing in old:
        ratings.lift_ruling(pairing)
    Pairing.objects.filter(pk__in=[pairing.id for pairing in old]).delete()
    chat.clear(pairing.room for pairing in old)
    taken = {pairing.number for pairing in progress.of_round(number) if pairing not in old}
    freed = [pairing.number for pairing in old]
    made = rounds.store(
        progress, progress.rounds[number - 1], tables, rounds.boards_for(progress, tables, taken, freed)
    )
    rounds.tell_players(progress, made)
    return made
