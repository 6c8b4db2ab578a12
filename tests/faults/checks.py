"""What must hold after a trial. The findings are sentences, under the name of the check that they fail."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from contextlib import suppress
from functools import reduce
from itertools import pairwise

import orjson

import games
from records import disclosure, heartbeat
from records.log import Log
from records.lost_time import with_another
from records.match.commands import Command
from records.match.events import to_time
from records.table import READ, Table
from records.verify import Invalid, verify_events
from tests.faults.plans import SLOW, Planner, plans_are_kept, plans_are_private
from tests.faults.player import digest
from tests.faults.trial import SHORT
from tests.faults.week_checks import weeks_happen_once
from tests.support.club import eventually
from tests.support.shared import ROOT

SHORTEST_REFUNDED = 1500  # ms
LONGEST_WAY = 1500  # ms, of a move from its client to its web process, on a loaded machine
UNFINISHED_WORK = """
SELECT 'match ' || id FROM records_match WHERE created_at >= %s AND (status IN ('waiting', 'playing')
    OR id IN (SELECT match_id FROM records_backlog WHERE due_at <= now()))
UNION ALL SELECT 'tournament ' || id FROM tournaments_tournament WHERE status <> 'finished'
UNION ALL SELECT 'delivery ' || id FROM leagues_delivery
UNION ALL SELECT 'result ' || key FROM ratings_result WHERE NOT is_applied
"""
RATED = """
SELECT p.id, m.game, count(*) FROM records_match AS m JOIN records_seat AS s ON s.match_id = m.id
JOIN accounts_player AS p ON p.user_id = s.user_id
WHERE m.rated AND m.status = 'finished' AND (SELECT count(*) FROM records_seat WHERE match_id = m.id) > 1
GROUP BY 1, 2
"""
COUNTED = (
    "SELECT player_id, game, games FROM ratings_rating",
    "SELECT player_id, game, count(*) FROM ratings_change GROUP BY 1, 2",
)
ROUNDS = """
SELECT t.id, t.rounds, count(DISTINCT r.id), count(l.match_id),
    (SELECT count(*) FROM records_match WHERE event_path LIKE '%/' || t.id || '/'),
    (SELECT count(*) / 2 FROM tournaments_entry WHERE tournament_id = t.id)
FROM tournaments_tournament AS t LEFT JOIN tournaments_round AS r ON r.tournament_id = t.id
LEFT JOIN tournaments_pairing AS p ON p.round_id = r.id LEFT JOIN tournaments_leg AS l ON l.pairing_id = p.id
WHERE NOT t.has_fixtures GROUP BY t.id
"""
PROJECTIONS = {  # with the columns that only number their rows
    "records_match": [],
    "ratings_result": [],
    "ratings_change": ["id"],
    "ratings_rating": ["id"],
    "ratings_score": ["id"],
    "study_opening": ["id"],
    "leagues_place": [],
}


def examine(trial, patience):
    """Returns the findings, and some totals."""
    findings, totals, players = defaultdict(list), Counter(), defaultdict(list)

    def check(name, sentences, about=""):
        for sentence in sentences:
            findings[name].append(about + sentence)

    for player in trial.players:
        players[player.match].append(player)
    with trial.cluster.base.database() as database:
        check("nothing is stuck", [*trial.stuck, *unfinished_work(database, trial.began, patience)])
        rows = database.execute("SELECT id FROM records_match WHERE created_at >= %s", [trial.began])
        matches = [match for (match,) in rows]
        check("stored once", (f"Match {match} is gone." for match in {*trial.created} - {*matches}))
        noticed = [
            [*map(to_time, gap)] for gap in database.execute("SELECT began, ended FROM records_outage")
        ]
        excused = reduce(with_another, trial.hangs.spans + trial.recoveries, sorted(map(tuple, noticed)))
        for match in matches:
            table, about = Table(match), f"Match {match}: "
            events = table.take(
                database.execute(READ.format(users="accounts_user", limit=""), [0, match]).fetchone()
            )
            check("stored once", stored_once(events, players[match]), about)
            try:
                log = verify_events([event.as_json() for event in events], table.seed)
            except Invalid as fault:
                check("chains verify", [str(fault)], about)
                continue
            for player in players[match]:
                check(
                    "clients agree", client_agrees(player, log), f"{about}the client of seat {player.seat} "
                )
                if isinstance(player, Planner):
                    moves = [event for event in events if event.kind == "move"]
                    check("plans are kept", plans_are_kept(player, log, moves), about)
                    check("plans are private", plans_are_private(player, log, moves), about)
            check("no time is lost", no_time_is_lost(log, during(log, trial.outages)), about)
            holds = trial.hangs.holds[match]
            check("no time is lost", no_wait_is_charged(log, events, players[match], holds), about)
            waits = [wait for player in players[match] for wait in player.waits]
            spans = reduce(with_another, waits, during(log, excused))
            check("no time is gained", no_time_is_gained(log, spans), about)
            totals += tally(log, events, players[match])
        check("rated once", rated_once(database))
        check("paired once", paired_once(database))
        totals["tournaments"] = database.execute(ROUNDS).rowcount
        if trial.seeks:
            check("seeks pair once", trial.seeks.faults(database))
            check("weeks happen once", weeks_happen_once(trial.league, database))
            totals["matches by seeks"] = len(trial.seeks.told)
            totals["seeks cancelled"] = trial.seeks.cancelled
            totals["weeks of a league"] = len(trial.league.weeks)
        if not findings["nothing is stuck"]:  # or else the club is still changing
            check("rebuild changes nothing", rebuild_changes(database, trial.cluster.base))
    check("hangs end", trial.hangs.faults())
    check("no crash is logged", crashes(trial.cluster.output()))
    return {name: sentences for name, sentences in findings.items() if sentences}, totals


def unfinished_work(database, began, patience):
    with suppress(AssertionError):
        eventually(lambda: not database.execute(UNFINISHED_WORK, [began]).fetchone(), patience)
    return [f"Work is left on {what}." for (what,) in database.execute(UNFINISHED_WORK, [began])]


def stored_once(events, players):
    keyed = defaultdict(list)
    for event in events:
        if event.key:
            keyed[event.actor, event.key].append(event)
    yield from (f"{key} is stored {len(same)} times." for key, same in keyed.items() if same[1:])
    for player in players:
        for frame, seq in player.acks:
            sent = Command(frame.get("action", "move"), player.seat, frame.get("move", ""), frame.get("seq"))
            stored = keyed.get((player.seat, frame["key"]), [])
            if not any(event.request == sent.request and seq in (None, event.seq) for event in stored):
                yield f"{frame} was acknowledged as event {seq}, and is not stored."
        # Where seats move at once, no move is stale. One that was too early can be good when its copy comes.
        may_pass = ("illegal", "out_of_turn") if games.load(events[0].data["game"]).simultaneous else ()
        for frame, code in player.refusals:
            if (player.seat, frame["key"]) in keyed and code not in may_pass:
                yield f"{frame} was answered with {code}, and is stored."


def client_agrees(player, log):
    yield from player.surprises
    if [(seq, digest) for seq, digest, _ in player.events] != [(m.seq, m.event.hash) for m in log.history]:
        yield f"saw events {[seq for seq, *_ in player.events]}, which are not the {log.seq} of the log."
    elif any(move not in (None, log.at(seq).event.data.get("move")) for seq, _, move in player.events):
        yield "saw a move that was not made."
    then = Log()
    for match in log.history:
        then.adopt(match)
        if match.seq in player.states:
            replayed = orjson.loads(orjson.dumps(disclosure.state(then, match, player.seat)))
            if player.states[match.seq] != digest(replayed):
                yield f"had a state at event {match.seq} that differs from the replay."


def is_time_out(event):
    """Whoever has never moved does not lose a match outside an event: it is aborted."""
    return event.kind == "flag" or (event.kind == "abort" and "seat" in event.data)


def during(log, spans):
    """Those that touch the match, as a long run has thousands. They come in order, and do not overlap."""
    first = bisect(spans, log.history[0].event.at, key=lambda span: span[1])
    return spans[first : bisect(spans, log.match.event.at, key=lambda span: span[0])]


def overlap(spans, since, until):
    return sum(max(0, min(ended, until) - max(began, since)) for began, ended in spans)


def no_time_is_lost(log, outages):
    """Holds the clocks to the outages that the harness made, whatever the club's heartbeat noticed."""
    for before, after in pairwise(log.history):
        event, since = after.event, before.event.at
        if is_time_out(event) and log.match.terms.clock != SHORT:
            yield f"seat {event.data['seat']} lost on time."
        if before.due is None:
            continue
        # A move that was made during an outage, and committed after it, has stopped its clock in time.
        # A flag that was due before an outage may be recorded during it.
        down = sum(
            max(0, min(ended, event.at) - max(began, since))
            for began, ended in outages
            if ended - began > SHORTEST_REFUNDED
            and (began < before.due if is_time_out(event) else ended < event.at)
        )
        refunded = event.data["ms"] if event.kind == "outage" else 0
        if down > refunded + 1:
            yield f"the club was down for {down:.0f} ms before event {event.seq}, and gave back {refunded}."


def no_wait_is_charged(log, events, players, holds):
    """A move that was sent while its match's row was held gets back the rest of the hold."""
    sent = {(player.seat, key): at for player in players for key, at in player.sent.items()}
    for move in (event for event in events if (event.actor, event.key) in sent):
        since = sent[move.actor, move.key]
        meanwhile = [event for event in events[: move.seq] if event.at > since]
        waited = overlap([hold for hold in holds if hold[0] < since], since, move.at)
        refunded = sum(event.data["ms"] for event in meanwhile if event.kind == "outage")
        if log.at(move.seq - 1).running and waited > refunded + LONGEST_WAY:
            yield f"event {move.seq} waited {waited:.0f} ms for a lock, and got back {refunded}."


def no_time_is_gained(log, excused):
    """One process may refund a short gap that another, which saw no trouble, closed without a note."""
    for before, after in pairwise(log.history):
        event, since = after.event, before.event.at
        most = event.at - since
        if not before.awaited_bots:
            most = min(most, overlap(excused, since, event.at) + heartbeat.LONGEST_GAP)
        if event.kind == "outage" and event.data["ms"] > most:
            yield f"event {event.seq} gave back {event.data['ms']} ms, where {most} was the most."


def tally(log, events, players):
    found = Counter(matches=1, events=log.seq)
    found["acknowledged"] = len(
        {(player.seat, frame["key"]) for player in players for frame, _ in player.acks}
    )
    plans = [plan for player in players if isinstance(player, Planner) for plan in player.plans]
    found["plans sent"], found["plans accepted"] = (
        len(plans),
        sum(plan.fate in ("accepted", "cleared") for plan in plans),
    )
    found["rated matches"] = log.match.terms.rated
    for event in events:
        is_seats = isinstance(event.actor, int) and event.kind == "move"
        found["moves"] += is_seats
        found["moves by bots"] += is_seats and bool(log.match.terms.bots[event.actor])
        found["moves by plans"] += is_seats and not event.key and log.match.terms.clock == SLOW
        found["verdicts"] += event.is_verdict
        found["refunds"] += event.kind == "outage"
        found["flags of absent players"] += is_time_out(event)
    return found


def rated_once(database):
    played = set(database.execute(RATED))
    for query in COUNTED:
        for player, game, count in played ^ set(database.execute(query)):
            yield f"Player {player}'s results and ratings in {game} differ: one side has {count}."


def paired_once(database):
    for tournament, planned, rounds, legs, matches, boards in database.execute(ROUNDS):
        if not (rounds == planned and legs == matches == planned * boards):
            yield f"Tournament {tournament} has {rounds} of {planned} rounds, {legs} legs, {matches} matches."


def rebuild_changes(database, club):
    def snapshot():
        query = "SELECT (to_jsonb(t) - %s::text[])::text FROM {} AS t"
        return {
            (table, row)
            for table, unneeded in PROJECTIONS.items()
            for (row,) in database.execute(query.format(table), [unneeded])
        }

    before, rebuilt = snapshot(), club.run("rebuild", timeout=900)
    if rebuilt.returncode:
        yield rebuilt.stderr
    yield from (f"{table}: {row}" for table, row in sorted(before ^ snapshot()))


def crashes(output):
    """Libraries report a lost server with a traceback. Yonder's own code must not be in one."""
    own = re.compile(rf"{re.escape(str(ROOT))}/(yonder|records|games)/\S+, line")
    return [entry for entry in output.splitlines() if own.search(entry)]
