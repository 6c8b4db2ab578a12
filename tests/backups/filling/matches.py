"""Matches with every kind of event, set-ups, rule sets, plans and seeks."""

from tests.backups.filling.sample import done
from tests.support.accounts import say, send_csrf
from tests.support.club import eventually
from tests.support.files import pinned

LIVE, SLOW = {"initial": 3600, "increment": 5}, {"days": 3, "bank": 7}
# By the name of its files: the game, its options, and the other forms in which it is written.
STARTS = {
    "chess-setup": ("chess", {"setup": "4k3/8/8/4K3/4P3/8/8/8 w - - 0 1"}, "pgn"),
    "crazyhouse-setup": ("crazyhouse", {"setup": "4k3/8/8/8/8/8/8/Q3K3[Np] w - - 0 1"}, "pgn"),
    "drop-four-setup": ("drop-four", {"setup": "7/7/7/7/3y3/3r3 red"}),
    "tafl-copenhagen": ("tafl", {"rules": "copenhagen"}, "otn"),
    "tafl-own-rules": ("tafl", {"otn": "dim:7 ks:w start:/3t3/3t3/3T3/ttTKTtt/3T3/3t3/3t3/"}, "otn"),
    "vortex": ("vortex", {}),
    "rummy": ("rummy", {}),
}


def agree(sample, match, what, answer="accept"):
    one, two, *_ = sample.players
    done(two.act(match, answer, offer=done(one.act(match, f"offer_{what}"))["seq"]))


def has_event(sample, match, kind):
    return any(event["kind"] == kind for event in sample.players[0].events(match))


def begin_a_pause(sample):
    """Its offer to resume takes a minute to lapse."""
    agree(sample, match := sample.play("d d", clock=LIVE), "pause")
    done(sample.players[0].act(match, "resume"))
    return match


def end_the_pause(sample, match):
    """It is then left with a running clock, which the restart gives time back to."""
    eventually(lambda: has_event(sample, match, "lapse"), 120)
    for player in sample.players[:2]:
        done(player.act(match, "resume"))
    sample.keep("pause", match)


def fill(sample):
    one, two, *_ = sample.players
    for name, (game, options, *forms) in STARTS.items():
        match = sample.play(4, game=game, options=options, rated=not options.keys() & {"setup", "otn"})
        done(two.act(match, "resign"))
        sample.keep(name, match, *forms)
    sample.play(3, game="rummy")
    one.imported(pinned("word-thief") + b"\n")
    for part in offers, clocks, correspondence, race, guest:
        part(sample)


def offers(sample):
    one, two, *_ = sample.players
    match = sample.play("d2d4 d7d5 h2h4", game="chess")
    agree(sample, match, "takeback")
    agree(sample, match, "draw", "decline")
    sample.go_on(match, "c2c4 e7e6")
    agree(sample, match, "draw")
    sample.keep("offers", match, "pgn")
    line = say(two, match, "A demo line:\ttab, \\N, \\. and ♞")
    done(one.post(f"matches/{match}/chat/{line}/report/", remark="Demo"))
    sample.routes.append(f"matches/{match}/chat/")

    match = sample.play("g1f3 g8f6 f3g1 f6g8 " * 2, game="chess")
    done(one.act(match, "claim"))
    sample.keep("repetition", match, "pgn")


def clocks(sample):
    for name, moves, kind in ("flag", "d d", "flag"), ("no-first-move", "", "abort"):
        match = sample.play(moves, clock={"initial": 5, "increment": 0})
        eventually(lambda match=match, kind=kind: has_event(sample, match, kind), 120)
        sample.keep(name, match)


def correspondence(sample):
    one, two, *_ = sample.players
    answered, waiting = (sample.play("d", clock=SLOW) for _ in range(2))
    for match in answered, waiting:
        done(one.put(f"matches/{match}/plan/", lines=[["a", "b", "c", "e"], ["g", "f"]]))
    done(one.put(f"matches/{answered}/notepad/", text="Keep left."))
    sample.go_on(answered, "a")
    done(two.post("vacation/", days=2))
    done(two.delete("vacation/"))
    done(two.act(answered, "resign"))
    sample.keep("plan-and-vacation", answered)
    sample.routes.append(f"matches/{answered}/notepad/")

    for player in sample.players[1:]:  # two are paired, and the third waits
        done(player.post("seeks/", game="amazons", clock=SLOW, rated=True))


def race(sample):
    """One that comes from seeks has a countdown."""
    for player in sample.players[:2]:
        seek = done(player.post("seeks/", game="word-hunt"))
    for player in sample.players[:2]:
        player.act(seek["match"], "ready")
    eventually(lambda: has_event(sample, seek["match"], "go"))
    done(sample.players[1].act(seek["match"], "resign"))
    sample.keep("countdown", seek["match"])


def guest(sample):
    """Who turns out to be the match's own creator, and so leaves the seat."""
    one, visitor = sample.players[0], sample.club.visitor()
    match = one.create({"open": True})
    done(visitor.submit("/games/chomp/"))
    send_csrf(visitor)
    done(visitor.post(f"matches/{match}/join/"))
    visitor.log_in(one.name)
    done(one.act(match, "abort"))
    sample.keep("seat-left", match)
