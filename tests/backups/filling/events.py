"""Tournaments online and over the board, and leagues with a roster, a history and a week."""

import json

from tests.backups.filling.sample import done
from tests.support.club import eventually
from tests.support.events import LIVE, Event, upload
from tests.support.leagues import League, hence
from tests.support.studies import pgn

WHY = {"reason": "A demo reason"}
ROSTER = b"name,email,rating\nDemo Claimant,claimant@example.org,1700\nDemo Absent,absent@example.org,1500\n"
HISTORY = b"Season,Division,Round,First,Second,Result\n1,1,1,D. One,Demo Past,1-0\n"


def fill(sample):
    for part in cup, evening, ladder, moving_in, teams:
        part(sample)


def officials(sample):
    return {"arbiters": [sample.players[2].name], "co_organisers": [sample.players[3].name]}


def cup(sample):
    """An arbiter adds time, puts a match back, and adjudicates it."""
    terms = {"name": "Demo Cup", "game": "chess", "rounds": 1, "rated": True, "clock": LIVE}
    event = Event(sample.organiser, sample.players, **terms, **officials(sample))
    pairing, other = event.pair(1)
    [match], white = pairing["matches"], pairing["players"][0]
    eventually(lambda: sample.organiser.state(match)["status"] == "playing")
    sample.go_on(match, "e2e4 e7e5")
    seq = sample.organiser.state(match)["seq"]
    sample.go_on(match, "f1c4")
    done(sample.organiser.post(f"matches/{match}/rewind/", seq=seq, **WHY))
    done(sample.organiser.post(f"pairings/{pairing['id']}/time/", player=white, seconds=60, **WHY))
    done(sample.organiser.post(f"pairings/{pairing['id']}/adjudicate/", winners=[white], **WHY))
    event.first_seats_win([other])
    eventually(lambda: event.status() == "finished")
    sample.keep("arbiter", match, "pgn")
    keep(sample, "cup", event)


def evening(sample):
    event = Event(sample.organiser, [], name="Demo Evening", game="chess", venue="over_the_board", rounds=2)
    for number in range(1, 6):
        done(event.post("entries/", line=f"Demo Walk-in{'s' * number} {1400 + 100 * number}"))
    done(sample.organiser.post("register/", name="Demo Regular"))
    for number in 1, 2:
        event.first_seats_win(event.pair(number))
    series = done(sample.organiser.post("series/", name="Demo Series", tournaments=[event.id]))
    sample.routes.append(f"series/{series['id']}/")
    keep(sample, "evening", event)


def keep(sample, name, event):
    sample.routes.append(f"{event.route}standings/")
    sample.files[f"{name}.event.json"] = f"{event.route}export/", "event"
    sample.files[f"{name}.trf"] = f"{event.route}export/", "trf"


def ladder(sample):
    """One season is over, and the next is played by correspondence, without plans."""
    terms = {"name": "Demo League", "clock": {"days": 3}, "plans": False}
    league = sample.league = League(sample.organiser, sample.players[:3], **terms, **officials(sample))
    league.start(1)[0].end_in_order([player.name for player in sample.players])
    eventually(lambda: league.get()["seasons"][0]["champion"])
    sample.keep("without-plans", league.start(2)[0].fixtures()[0]["matches"][0])
    sample.routes.append(f"{league.route}seasons/1/")
    sample.files["season.event.json"] = f"{league.route}seasons/1/export/", "event"


def moving_in(sample):
    organiser, one = sample.organiser, sample.players[0]
    league = League(organiser, [], name="Demo Old League", game="chess")
    same_as = json.dumps({"D. One": one.name})
    done(upload(organiser, f"{league.route}history/", HISTORY, same_as=same_as, background="true"))
    eventually(lambda: league.get("history/")["imports"])
    game = pgn("Demo Season 1", white="D. One").replace("[Result", '[Black "Demo Past"]\n[Result')
    done(upload(organiser, f"{league.route}history/games/", game.encode()))
    eventually(lambda: league.get("history/")["games"]["attached"])
    done(upload(organiser, f"{league.route}roster/", ROSTER, mail="false", background="true"))
    invited = eventually(lambda: [row for row in league.get("roster/")["rows"] if row.get("invitation")])
    claimed = next(row for row in invited if "Claimant" in str(row))
    done(sample.club.visitor().sign_up("demo-claimant", page=claimed["invitation"]))
    sample.routes.append(f"{league.route}seasons/1/")


def teams(sample):
    """A reserve stands in and sits down, and at the season's close the opponent has not come."""
    absent, reserve, rival, alternate = sample.players
    league = League(sample.organiser, [], name="Demo Teams", boards=1, clock=LIVE, has_alternates=True)
    done(league.post("join/", absent, team="Rooks", players=[absent.name, reserve.name]))
    done(league.post("join/", rival, team="Pawns"))
    done(league.post("solo/", alternate, role="alternate"))
    fixture = f"pairings/{league.start(1)[0].fixtures()[0]['id']}/"
    done(league.post("absences/", absent, rounds=[1]))
    [request] = eventually(lambda: done(reserve.get("fixtures/"))["requests"])
    done(league.post(f"vacancies/{request['id']}/", reserve, accept=True))
    done(rival.post(f"{fixture}messages/", text="When?"))
    done(rival.post(f"{fixture}times/", times=[hence(days=1)]))
    [match] = done(sample.organiser.post(f"{fixture}appointment/", at=hence(), **WHY))["matches"]
    done(reserve.post(f"matches/{match}/join/"))
    done(league.post("seasons/1/close/"))
    done(league.post("conduct/", player=rival.name, kind="warning", **WHY))
    sample.keep("no-show", match)
    sample.routes.append(f"{league.route}seasons/1/")
    sample.files["teams.event.json"] = f"{league.route}seasons/1/export/", "event"
