"""The referee: the only part of a match that opens the dictionary."""

from contextlib import suppress

from games import REFEREE, words
from games.core.claims import INVALID, VALID
from records.match.commands import Command
from records.match.refusal import Refusal
from records.match.state import MatchState
from yonder.celery import app
from yonder.live import matches
from yonder.live.runtime import run
from yonder.play.dispatch import VERDICT_TASK


@app.task(name=VERDICT_TASK)
def judge_claims(match_id: str) -> None:
    """Answers all that wait, oldest first."""
    # If refused, another worker was quicker, or the database is away and the sweep will ask again.
    with suppress(Refusal):
        table = matches.stored(match_id)
        while table.log.match.awaits_verdict and run(matches.perform(table, _verdict(table.log.match))).steps:
            pass


def _verdict(match: MatchState) -> Command:
    claim = match.game.pending(match.state)[0]
    unknown = tuple(word for word in claim.words if not words.is_word(word))
    verdict = Command("move", REFEREE, INVALID if unknown else VALID, unknown=unknown)
    if not match.game.simultaneous:
        return verdict._replace(seq=match.seq)
    # There `seq` is not checked, so a key keeps a late verdict from landing on the next claim.
    given = (p.move.seq for p in match.position.backwards() if p.move and p.move.is_verdict)
    return verdict._replace(key=f"verdict-after-{next(given, 0)}")
