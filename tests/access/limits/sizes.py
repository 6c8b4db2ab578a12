"""For each limit of size, a way to try a given size."""

import json
import re
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice

import pytest

import games
from records.formats import forms
from records.formats.choices import FileChoices
from tests.access.homework import DUE, TRY
from tests.access.limits import trees
from tests.access.limits.tries import Tries
from tests.access.stage import File
from tests.access.table import ERASE
from tests.access.things.members import PUSH_KEYS
from tests.access.things.studies import PGN
from tests.access.walking import answer_on
from tests.support.files import attempt
from tests.support.workbooks import zipped
from yonder.cli import files
from yonder.local import word_list
from yonder.local.errors import CommandError


def fault(content, choices=None):
    [found] = attempt(content, choices)
    return getattr(found, "detail", "")


def shuffle(moves):
    return " ".join(islice(cycle(["Nf3", "Nf6", "Ng1", "Ng8"]), moves))


def body_of(t, size):
    with t.stage.over_http():
        return t.owner.send("POST", "/api/v1/notices/seen/", b"{}".ljust(size)).json().get("detail", "")


def import_of(t, size):
    with t.stage.over_http():
        return t.post("imports/", file=File(bytes(size)))


def devices_of(t, count):
    member = t.stage.account()
    bodies = ({"endpoint": f"{t.push_address}{number}", "keys": PUSH_KEYS} for number in range(count))
    return [member.send("POST", "/api/v1/devices/", body) for body in bodies][-1].json().get("detail", "")


def frame_of(t, size):
    with t.player.socket(f"/ws/matches/{t['match']}/") as connection:
        connection.send('{"type": "move", "move": "a"}'.ljust(size))
        return answer_on(connection).get("detail", "")


def file_of(read, size, folder):
    """Its first bytes make it unreadable, so that the rest can be a hole."""
    with (folder / "file").open("wb") as file:
        file.write(b"%PDF-")
        file.truncate(size)
    with pytest.raises(CommandError) as trouble:
        read(folder / "file")
    return str(trouble.value).replace(str(folder), "")


def notes(t, count):
    t = Tries(t.stage)
    t.copy("study_note", t.owner.api(f"matches/{t['finished']}/notes/", seq=3, text="x")["id"], count - 1)
    return t.new_note(text="x")


def chapters(t, count):
    t = Tries(t.stage)
    t.copy("study_chapter", t["chapter"], count - 1)
    return t.post("studies/{study}/chapters/", match=t.finished)


def entries(t, count):
    t = Tries(t.stage)
    t.copy("tournaments_entry", t["entry"], count - 4, name="'P' || n", number="n + 9", user_id="NULL")
    return t.post("tournaments/{tournament}/join/", by="stranger")


def history(tries, rows):
    table = "\n".join(["Season,Division,First,Second,Result", *rows]).encode()
    return tries.post("leagues/{closed_league}/history/", file=File(table))


def sides(t, count):
    t = Tries(t.stage)
    t.copy("leagues_side", t["side"], count - 4)
    return t.post("leagues/{league}/join/", by="stranger")


def times(t, count):
    offered = [(datetime.now(UTC) + timedelta(hours=1 + hour)).isoformat() for hour in range(count)]
    t = Tries(t.stage)
    assert t.post("pairings/{fixture}/times/", by="player", times=offered[1:]) == ""
    return t.post("pairings/{fixture}/times/", by="player", times=offered[:1])


def prizes(t, count):
    t = Tries(t.stage)
    listed = json.dumps([{"name": str(number), "places": 1} for number in range(count - 1)])
    t.stage.sql("UPDATE tournaments_tournament SET prizes = %s WHERE id = %s", listed, t["tournament"])
    return t.post("tournaments/{tournament}/prizes/", name="Last")


def series(t, count):
    t = Tries(t.stage)
    made = t.owner.api("series/", name="Winter", tournaments=[t["closed_tournament"]])["id"]
    t.copy("tournaments_tournament", t["closed_tournament"], count - 1, id=f"'{made[:8]}' || n")
    return t.post(f"series/{made}/", "PATCH", tournaments=[t["tournament"]])


def exercises(t, count):
    t = Tries(t.stage)
    first = t.stage.sql("SELECT min(id) FROM study_chapter WHERE study_id = %s", t["homework_study"])
    t.copy("study_chapter", first, count - 1)
    t.stage.sql(
        "WITH made AS (INSERT INTO study_analysis (chapter_id, game, options, rules_version)"
        " SELECT id, 'chomp', '{}', 1 FROM study_chapter WHERE study_id = %s AND id > %s + 1 RETURNING id)"
        " INSERT INTO study_note (analysis_id, seq, rank, moves, actors, credit, text, glyphs, marks,"
        " commands, visibility, shared_with)"
        " SELECT id, 1, 1, %s, '[0]', '', '', '[]', '[]', '{}', 'public', '{}' FROM made",
        t["homework_study"],
        first,
        json.dumps([t.right_move]),
    )
    return t.post("classes/{homework_class}/assignments/", study=t["homework_study"], **DUE)


def assignments(t, count):
    t = Tries(t.stage)
    t.copy(
        "classes_assignment",
        t["assignment"],
        count - 1,
        id=f"'{t['assignment'][:8]}' || n",
        due="'2020-01-01'",
    )
    return t.post("classes/{homework_class}/assignments/", study=t["homework_study"], **DUE)


def wrong_tries(t, count):
    t = Tries(t.stage)
    t.post("assignments/{assignment}/attempts/", **t.fill(TRY))
    t.copy("exercises_attempt", t.stage.sql("SELECT max(id) FROM exercises_attempt"), count - 1)
    return t.post("assignments/{assignment}/attempts/", **t.fill(TRY))


def review(t, moves):
    job = t.owner.api("imports/", text=f"{shuffle(moves)} 1-0")["id"]
    t.stage.backstage("run_import", job)
    return t.post(f"matches/{t.owner.api(f'imports/{job}/', 'GET')['matches'][0]}/review/")


def import_errors(t, count):
    job = t.owner.send("POST", "/api/v1/imports/", {"file": File(b'{"format": 1}\n' * count)}).json()["id"]
    t.stage.backstage("run_import", job)
    return t.owner.api(f"imports/{job}/", "GET")["errors"][-1]["detail"]


def repeated(page, count, **fields):
    """By a new member, on a page."""

    def last_of(t):
        member = t.stage.account()
        for number in range(count):
            reply = member.send("POST", page, dict.fromkeys(fields, f"{member.name}-{number}"))
        return (
            ""
            if "new-token" in reply.text
            else re.search(r"(You have|A member has at most) \d+", reply.text)[0]
        )

    return last_of


def other_names(t, count):
    member = t.stage.account()
    replies = [member.send("POST", "/api/v1/account/names/", {"name": f"N{n}"}) for n in range(count)]
    return replies[-1].json().get("detail", "")


def claims(t, count):
    game = games.load("word-hunt")
    state = game.play(game.start(), games.CHANCE, "grid:s,t,a,r,e,n,o,l,d,i,m,e,qu,a,c,h")
    try:
        for word in ["star", "dime", "stone", "tone", "mole"][:count]:
            state = game.play(state, 0, word)
    except games.IllegalMove as refusal:
        return str(refusal)
    return ""


def record(**fields):
    return fault(json.dumps({"format": "yonder-record/1"} | fields))


def tag(t, length):
    [imported] = attempt(PGN)
    return fault(
        json.dumps(json.loads(forms.forms()["json"].write(imported)) | {"tags": {"Site": "x" * length}})
    )


def seeks_of(t, count):
    t.stage.sql("DELETE FROM lobby_seek")
    return [t.post("seeks/", game="chomp", clock={"days": days + 1}) for days in range(count)][-1]


def classes_of(t, count):
    coach = t.stage.account()
    return (
        [coach.send("POST", "/api/v1/classes/", {"name": "4b"}) for _ in range(count)][-1]
        .json()
        .get("detail", "")
    )


def pupils_of(t, count):
    made = t.owner.api("classes/", name="4b", pupils=["A B"])["id"]
    t.stage.sql(
        "INSERT INTO accounts_classmember (school_class_id, user_id, is_coach, real_name)"
        " SELECT %s, id, false, username FROM accounts_user WHERE username = ANY (%s)",
        made,
        t.crowd(count - 2),
    )
    return t.post(f"classes/{made}/pupils/", pupils=["C D"])


def coaches_of(t, count):
    made = t.owner.api("classes/", name="4b")["id"]
    return [t.post(f"classes/{made}/invitations/", player=name) for name in t.crowd(count - 1)][-1]


SIZES = {
    "request body": body_of,
    "file to import": import_of,
    "table or TRF file": lambda t, n: t.upload(b"%PDF-".ljust(n)),
    "frame": frame_of,
    "member's name": lambda t, n: t.submit("/accounts/signup/", "visitor", **t.fill(ERASE), username="x" * n),
    "bot's name": lambda t, n: t.submit("/accounts/bots/", name="x" * n),
    "club's name": lambda t, n: t.submit("/club/", "admin", name="x" * n, sign_up="open"),
    "tokens": lambda t, n: repeated("/accounts/", n - 1, new_token=True)(t),  # they begin with one
    "bots": lambda t, n: repeated("/accounts/bots/", n, name=True)(t),
    "classes": classes_of,
    "pupils": pupils_of,
    "coaches": coaches_of,
    "pupil's name": lambda t, n: t.post("classes/", by="rival", name="4b", pupils=["x" * n]),
    "waiting seeks": seeks_of,
    "`line` of a new match": lambda t, n: t.new_match(line=[[0, "e4"]] * n),
    "text of an option": lambda t, n: t.new_match(options={"fen": "x" * n}),
    "`setup`": lambda t, n: t.new_match(options={"setup": "x" * n}),
    "`otn`": lambda t, n: t.new_match(game="tafl", options={"otn": "x" * n}),
    "pieces in the position editor": lambda t, n: t.post("games/chess/setup/", pieces=[["a1", "K"]] * n),
    "initial time": lambda t, n: t.new_match(clock={"initial": n}),
    "increment": lambda t, n: t.new_match(clock={"initial": 60, "increment": n}),
    "increment by correspondence": lambda t, n: t.new_match(clock={"initial": 86400, "increment": n}),
    "time for a move": lambda t, n: t.new_match(clock={"days": n}),
    "bank": lambda t, n: t.new_match(clock={"days": 1, "bank": n}),
    "move": lambda t, n: t.post("matches/{match}/moves/", by="player", move="x" * n),
    "key": lambda t, n: t.post("matches/{match}/moves/", by="player", move="a", key="x" * n),
    "lines of conditional moves": lambda t, n: t.post(
        "matches/{waiting}/plan/", "PUT", "player", lines=[["a", "b"]] * n
    ),
    "conditional moves in a line": lambda t, n: t.post(
        "matches/{waiting}/plan/", "PUT", "player", lines=[["x"] * n]
    ),
    "notepad": lambda t, n: t.post("matches/{match}/notepad/", "PUT", "player", text="x" * n),
    "words that wait for a verdict": claims,
    "chat message, or a report's remark": lambda t, n: t.post("matches/{match}/chat/", text="x" * n),
    "notes": notes,
    "note's text": lambda t, n: t.new_note(text="x" * n),
    "note's glyphs": lambda t, n: t.new_note(glyphs=[f"${glyph}" for glyph in range(1, n + 1)]),
    "note's marks": lambda t, n: t.new_note(marks=[{"from": "a1", "colour": "red"}] * n),
    "variation": lambda t, n: fault(f"1. e4 ({shuffle(n)})"),
    "variations within variations": lambda t, n: fault("1. e4 " + "(1. d4 " * n + ")" * n),
    **trees.SIZES,
    "members in a list": lambda t, n: t.new_note(shared_with=t.crowd(n)),
    "title": lambda t, n: t.post("studies/", title="x" * n),
    "chapters": chapters,
    "names in files": other_names,
    "names in a search": lambda t, n: t.post("games/chess/search/", player="Lee;" * n),
    "name in either": lambda t, n: (
        t.post("games/chess/search/", player="x" * n) and t.post("account/names/", name="x" * n)
    ),
    "errors in an import": lambda t, n: import_errors(t, n - 1),  # the last one that it takes ends it
    "events of an imported game": lambda t, n: record(events=[{}] * n),
    "moves, comments and signs of a PGN game": lambda t, n: fault("e5 " * n),
    "turns of an OpenTafl record": lambda t, n: fault("[rules:]\n" + "1. a\n" * n),
    "line of a list of moves": lambda t, n: fault("a\n".rjust(n), FileChoices(game="drop-four")),
    "tags": lambda t, n: fault("".join(f'[Tag{number} "x"]\n' for number in range(n)) + "\n1. e4 *"),
    "tag": tag,
    "lines of a table": lambda t, n: t.upload(b"name\nAnna".ljust(n + 8, b"\n")),
    "columns of a table": lambda t, n: t.upload(b"name%s\nAnna%s" % ((b",x" * (n - 1),) * 2)),
    "unpacked workbook": lambda t, n: t.upload(zipped({"padding": bytes(n)})),
    "rows of a list of entries": lambda t, n: t.upload(b"name\n" + b"-\n" * n),
    "rows of a roster": lambda t, n: t.post("leagues/{league}/roster/", file=File(b"name\n" + b"-\n" * n)),
    "rows of a history": lambda t, n: history(t, ["x"] * n),
    "divisions of a history": lambda t, n: history(t, [f"{1 + k},1,A,A,1-0" for k in range(n)]),
    "names with a history": lambda t, n: history(
        t, [f"{1 + k // 500},1,P{k},,bye" for k in range(n)] + ["99,1,P1,P1,1-0"]
    ),
    "division or date in a history": lambda t, n: history(t, [f"1,{'x' * n},A,B,1-0"]),
    "first season's number": lambda t, n: t.new_league(first_season=n),
    "questions": lambda t, n: t.new_league(questions=["Why?"] * n),
    "answer": lambda t, n: t.post("leagues/{solo_league}/solo/", answers={"Why?": "x" * n}),
    "wishes": lambda t, n: t.post("leagues/{solo_league}/solo/", with_players=["north"] * n),
    "hours for making contact, or for playing": lambda t, n: t.new_league(play_hours=n),
    "minutes before the next alternate is asked": lambda t, n: t.new_league(alternate_minutes=n),
    "warnings or cards for a card": lambda t, n: t.new_league(cards_per_red=n),
    "announcement": lambda t, n: t.post("leagues/{league}/posts/", text="x" * n),
    "message in a thread": lambda t, n: t.post("pairings/{fixture}/messages/", text="x" * n),
    "name in a table": lambda t, n: t.upload(b"name\n" + b"x" * n),
    "exercises": exercises,
    "assignments": assignments,
    "wrong tries": wrong_tries,
    "searched games of a player": lambda t, n: t.post("classes/{searched_class}/mistake-search/", games=n),
    "review": review,
    "entries": entries,
    "rounds": lambda t, n: t.new_tournament(rounds=n),
    "legs, or a team's boards": lambda t, n: t.new_tournament(legs=n) + t.new_league(boards=n),
    "arena": lambda t, n: t.new_tournament(format="arena", minutes=n),
    "reason": lambda t, n: t.post("pairings/{pairing}/result/", kind="void", reason="x" * n),
    "players, pairs or teams": sides,
    "division": lambda t, n: t.new_league(division_size=n),
    "division of a Swiss": lambda t, n: t.new_league(format="swiss", division_size=n),
    "rule book": lambda t, n: t.post("leagues/{league}/rule-book/", by="admin", text="x" * n),
    "points for a result": lambda t, n: t.new_league(points={"win": n}),
    "rotation": lambda t, n: t.new_league(rotation=[{"game": "tafl"}] * n),
    "season": lambda t, n: t.new_league(season_days=n),
    "squad": lambda t, n: t.team(team="Rooks", players=t.crowd(n)),
    "team's name": lambda t, n: t.team(team="x" * n),
    "times on offer": times,
    "prizes": prizes,
    "events of a series": series,
    "walk-in's name": lambda t, n: t.post("tournaments/{evening}/entries/", name="x" * n),
    "devices that get pushes": devices_of,
    "device's name": lambda t, n: t.post("devices/", endpoint=t.push_address, keys=PUSH_KEYS, name="x" * n),
    "push address": lambda t, n: t.post("devices/", endpoint=t.push_address.ljust(n, "x"), keys=PUSH_KEYS),
    "webhook's address": lambda t, n: t.post("leagues/{closed_league}/webhook/", by="admin", url="x" * n),
}
# At their figure, these are refused for another reason.
NONSENSE = {"`line` of a new match", "text of an option", "move", "errors in an import", "webhook's address"}
NONSENSE |= {
    "`setup`",
    "`otn`",
    "turns of an OpenTafl record",
    "unpacked workbook",
    "rows of a list of entries",
    "rows of a roster",
}
NONSENSE |= {"table or TRF file", "events of an imported game", "moves, comments and signs of a PGN game"}
NONSENSE |= {
    "rows of a history",
    "divisions of a history",
    "names with a history",
    "conditional moves in a line",
}
READERS = {
    "file for `yonder verify` or `yonder convert`": files.verify_file,
    "club's own word list": word_list.read,
}
