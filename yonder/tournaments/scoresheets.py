"""The moves of a game that was played at a real board, as the import that its pairing links to."""

import io
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from django.utils import timezone

from games import Game
from records.formats import events
from records.formats.choices import FileChoices
from records.formats.reading import games_in
from records.formats.record import Fault, Record, RecordRuling, Unreadable
from records.log import Log
from records.match import imported
from records.match.events import Time, to_time
from records.match.refusal import Refusal
from records.verify import Invalid, verify_events
from yonder.tournaments.pairings import PairingResult, PairingState
from yonder.tournaments.progress import Progress
from yonder.tournaments.seats import game_at, is_same_game, names_at, seats_at


def why_none(progress: Progress, pairing: PairingState) -> str:
    """Why a pairing takes no scoresheet, if that is so."""
    if progress.tournament.is_imported:
        return "An imported season takes its games from a file, on its league's page for history."
    if progress.tournament.has_teams:
        return "A pairing holds one scoresheet, so a fixture between teams takes none."
    if any(leg.outcome for leg in pairing.legs[pairing.ruling.legs if pairing.ruling else 0 :]):
        return "This pairing was played here, so it has its moves already."
    return ""


def read(progress: Progress, pairing: PairingState, text: str) -> Record:
    """Only the main line and the result are kept, as a file's tags and comments may be private."""
    game, names = game_at(progress, pairing), names_at(progress, pairing, 0)
    written = _only_game(text, game)
    if _plain(written.players) == _plain(names[::-1]) != _plain(names):
        raise _refusal(f"It has the players the other way round. In this pairing, {names[0]} is first.")
    began = to_time(progress.rounds[pairing.round - 1].published_at or timezone.now())
    record = _closed(_bare(written, game, began), written.outcome.winners if written.outcome else None)
    return replace(record, round=str(pairing.round), players=names, event=progress.tournament.name)


def _refusal(why: str) -> Refusal:
    return Refusal("bad_request", "{why}", field="moves", why=why)


def _plain(names: Sequence[str | None]) -> list[str]:
    return [(name or "").casefold() for name in names]


def _only_game(text: str, game: Game[Any]) -> Record:
    choices = FileChoices(game=game.slug, options=game.options)
    try:
        first, *more = islice(games_in(io.BytesIO(text.encode(errors="replace")), choices), 2)
        if more:
            raise _refusal(f"A second game begins on line {more[0].line}. Give only this pairing's.")
        written = first.read()
    except Unreadable as fault:
        raise _refusal(str(fault)) from None
    except Fault as fault:
        raise _refusal(f"Line {fault.line}: {fault.printable}") from None
    if not is_same_game(written.game, game):
        raise _refusal(f"It is not {game.name} with this event's rules and starting position.")
    return written


def _bare(written: Record, game: Game[Any], began: Time) -> Record:
    """Its moves alone. It is over only if they end the game."""
    line = [position.move for position in Log(written.events).match.position.backwards()][::-1]
    moves = [(one.actor, one.data["move"]) for one in line if one and one.kind == "move"]
    if not any(isinstance(actor, int) for actor, _ in moves):
        raise _refusal("It has no moves.")
    drafts = events.timed(game, game.options, moves, {}, began, (None, 0))  # type: ignore[arg-type]
    try:
        log = verify_events((event.as_json() for event in imported.chain(drafts)), imported.SEED)
    except Invalid as fault:
        raise _refusal(f"Its moves do not make a game from the start: {fault}.") from None
    return Record.of(log, imported.SEED, written.players, imported=True)


def _closed(record: Record, winners: Sequence[int] | None) -> Record:
    """With that result, unless it has one. A record cannot hold a first place that several share."""
    if record.outcome:
        return record
    if winners and tuple(winners) != record.game.team(winners[0]):
        winners = None
    kept = [event for event in record.events if event.kind != "close"]
    closing = imported.closing(None if winners is None else list(winners))
    outcome = imported.outcome_of(record.game, winners)
    return replace(
        record,
        events=[*kept, *imported.chain([(closing, kept[-1].at)], after=kept[-1])],
        seed=imported.SEED,
        status="finished" if outcome else "unfinished",
        outcome=outcome,
    )


def _result_to_match(progress: Progress, pairing: PairingState) -> PairingResult | None:
    """The result of several games does not say how the first went."""
    return pairing.result if progress.tournament.legs == 1 else None


def _with_result(progress: Progress, pairing: PairingState, record: Record) -> Record:
    """Under the pairing's names, and with its result if the sheet has none."""
    record = replace(record, players=names_at(progress, pairing, 0), event=progress.tournament.name)
    result = _result_to_match(progress, pairing)
    return (
        _closed(record, seats_at(progress, result.winners)) if result and result.kind == "played" else record
    )


def conflict(progress: Progress, pairing: PairingState) -> str:
    """How its scoresheet contradicts a pairing's result, if it does."""
    result = _result_to_match(progress, pairing)
    on_sheet = pairing.sheet and progress.by_legs(pairing, [pairing.sheet])
    if not (result and on_sheet) or result.kind != "played" or result.winners == on_sheet.winners:
        return ""
    said, entered = pairing.verdict(on_sheet), pairing.verdict(result)
    return f"By the scoresheet the game is {said}, but the result that was entered is: {entered}."


def edits(progress: Progress) -> dict[str, Callable[[Record], Record]]:
    """By match: how the event's files tell each scoresheet, as names and results can change after it."""
    return {
        one.sheet.match_id: partial(_as_exported, progress, one) for one in progress.published if one.sheet
    }


def _as_exported(progress: Progress, pairing: PairingState, record: Record) -> Record:
    record, result = _with_result(progress, pairing, record), _result_to_match(progress, pairing)
    record.round = str(pairing.round)
    if pairing.is_struck:
        record.ruling = RecordRuling(None, "The result is annulled, as a player left the event.")
    elif result and (result.kind != "played" or not record.outcome or conflict(progress, pairing)):
        winners = seats_at(progress, result.winners) if result.kind == "played" or result.winners else None
        record.ruling = RecordRuling(
            winners, f"The arbiter decided that this pairing is {pairing.verdict(result)}."
        )
    return record
