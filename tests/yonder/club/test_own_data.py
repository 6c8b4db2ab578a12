"""Downloading a member's data, and erasing their account."""

import io
import json
from types import SimpleNamespace
from zipfile import ZipFile

import psycopg
import pytest

from tests.support.accounts import admin_page, bot_of, heard, member, say, tables_that_hold, told
from tests.support.client import PASSWORD
from tests.support.club import eventually
from tests.support.events import Event
from yonder.ratings.actions import counting
from yonder.tournaments.actions.ratings import count_all_rulings

NAME = "Zebedee"
# More than one batch of rows, and more than one chunk of the file.
CHATTER = """INSERT INTO play_chatmessage (match_id, author_id, by_player, text, at, room)
SELECT %s, id, true, md5(n::text), now(), '' FROM accounts_user, generate_series(1, 5000) AS n
WHERE username = %s"""


@pytest.fixture(scope="module")
def life(club, admin, organisers):
    """A member who has left traces everywhere."""
    leaver, friend = member(club, NAME), member(club, "stayer")
    bot = bot_of(leaver, NAME)
    played = leaver.create(friend, game="chess", rated=True)
    leaver.move(played, "e4")
    friend.act(played, "resign")
    friend.post(f"matches/{played}/chat/{say(leaver, played, 'My own words')}/report/", remark=f"{NAME}!")
    leaver.post(f"matches/{played}/chat/{say(friend, played, 'Well played, zebedee.')}/report/")
    line = leaver.note(
        played, seq=leaver.state(played)["seq"] - 1, moves=["e5"], text="My own words", visibility="public"
    )
    friend.note(played, parent=line["id"], text=f"{NAME}'s idea", shared_with=[NAME])
    friend.note(played, seq=1, text="Not for their eyes")

    alone, joint = (
        leaver.post("studies/", title="Plans", contributors=names).json()["id"] for names in ([], ["stayer"])
    )
    for study in alone, joint:
        chapter = leaver.post(f"studies/{study}/chapters/", match=played).json()["id"]
    assert leaver.post(f"studies/{joint}/presenter/", chapter=chapter).is_success
    assert friend.post(f"studies/{joint}/clone/").is_success
    files = [
        friend.get(f"matches/{played}/export/", **{"as": form, "notes": "false"}).content
        for form in ("json", "pgn")
    ]
    jobs = [(friend, friend.start_import(file).json()["id"]) for file in files]
    jobs.append((leaver, leaver.start_import(b"1. d4 d5 *").json()["id"]))
    imported = [who.end_of(job)["matches"][0] for who, job in jobs]

    assert leaver.post("account/names/", name=f"{NAME}, Z").status_code == 201

    cup = Event(organisers[0], [leaver, friend], name=f"{NAME}’s Cup", format="round_robin", rated=True)
    assert cup.rule(cup.pair(1)[0], NAME, reason=f"{NAME.upper()} mated").status_code == 201
    running = Event(organisers[0], [leaver, friend], legs=2, clock={"initial": 600})
    legs = running.pair(1)[0]["matches"]
    begun, secret = leaver.create(friend), leaver.create(friend, game="rummy")
    leaver.move(begun, "a")
    assert leaver.put(f"matches/{begun}/plan/", lines=[["b", "c"]]).is_success
    for who, text in (leaver, "My own words"), (friend, f"{NAME} likes the left"):
        assert who.put(f"matches/{begun}/notepad/", text=text).is_success
    assert leaver.post("seeks/", game="chomp", clock={"days": 39}).is_success
    assert leaver.post("follows/", player="stayer").is_success
    assert friend.post("follows/", player=NAME).is_success
    challenge = leaver.create({"open": True})
    admin.submit("/club/", invite="", label=f"A friend of {NAME}")
    admin.submit(
        f"/admin/accounts/user/{admin_page(admin, NAME).split('/')[3]}/change/",
        username=NAME,
        email="z@example.org",
    )
    leaver.post("blocks/", player="admin")
    eventually(lambda: len(friend.get("players/stayer/").json()["ratings"]) == 2)
    return SimpleNamespace(**locals())


def test_the_download_has_a_members_data_and_nobodys_secrets(club, life):
    with club.database() as database:
        database.execute(CHATTER, [life.secret, NAME])
    reply = life.leaver.get("account/export/")
    archive = ZipFile(io.BytesIO(reply.content))
    files = {
        name: [json.loads(line) for line in archive.read(name).splitlines()] for name in archive.namelist()
    }
    assert "content-length" not in reply.headers
    assert files["account.json"][0]["email"] == "z@example.org"
    said = [message["text"] for message in files["chat.jsonl"]]
    assert (said[0], len(said), len(set(said))) == ("My own words", 5001, 5001)
    assert {rating["game"] for rating in files["ratings.jsonl"]} == {"chess", "drop-four"}
    assert {entry["tournament"] for entry in files["entries.jsonl"]} == {life.cup.id, life.running.id}
    assert files["notes.jsonl"][0]["moves"] == ["e7e5"]
    [plan], [notepad], [seek], [follow] = (
        files[f"{name}.jsonl"] for name in ("plans", "notepads", "seeks", "follows")
    )
    assert (plan["lines"], notepad["text"], seek["game"]) == ([["b", "c"]], "My own words", "chomp")
    assert "stayer" in follow.values()
    assert files[f"studies/{life.alone}.jsonl"][0]["chapter"]["study"] == "Plans"
    records = {record["id"]: record for record in files["matches.jsonl"]}
    assert {life.played, life.begun, life.imported[2]} <= records.keys()
    assert (records[life.begun]["seed"], life.secret in records) == (None, False)
    assert files[f"in-play/{life.secret}.jsonl"] == life.leaver.events(life.secret)
    assert not any(text in str(files) for text in ("Not for their eyes", "pbkdf2", f"{NAME}!"))
    assert club.visitor().get("account/export/").status_code == 401


def test_erasure_leaves_no_name_and_changes_no_result(club, life):
    leaver, friend = life.leaver, life.friend

    def results():
        standings = [(row["rank"], row["points"], row["tiebreaks"]) for row in life.cup.standings()]
        return friend.get("players/stayer/").json()["ratings"]["chess"], standings, friend.events(life.played)

    before = results()
    assert "not your password" in leaver.submit("/accounts/erase/", password="a guess").text
    told(friend, f"You lost at Chess against {NAME}")
    assert {"play_chatmessage", "study_note", "tournaments_decision"} < tables_that_hold(club, NAME)
    assert "is erased" in leaver.submit("/accounts/erase/", password=PASSWORD).text

    assert tables_that_hold(club, NAME) == tables_that_hold(club, "z@example.org") == set()
    assert [client.get("account/").status_code for client in (leaver, life.bot)] == [401, 401]
    former = friend.state(life.played)["seats"][0]["user"]
    assert former.startswith("Former member ")
    told(friend, f"You lost at Chess against {former}")
    assert heard(friend, life.played) == [f"Well played, {former}."]
    assert friend.get(f"matches/{life.begun}/notepad/").json()["text"] == f"{former} likes the left"
    assert friend.get("follows/").json()["results"] == []
    assert life.cup.get("decisions/").json()["results"][0]["reason"] == f"{former} mated"
    notes = friend.notes(life.played)
    assert {note["text"] for note in notes} == {"", f"{former}'s idea", "Not for their eyes"}
    assert friend.get(f"studies/{life.joint}/").json()["owner"] == "stayer"
    gone = (f"studies/{life.alone}/", f"matches/{life.imported[2]}/", f"players/{former}/")
    assert [friend.get(route).status_code for route in gone] == [404] * 3
    assert [friend.state(match)["outcome"]["reason"] for match in (life.begun, *life.legs)] == [
        "resignation"
    ] * 3
    assert friend.state(life.challenge)["status"] == "aborted"
    assert life.running.points() == {"stayer": 1, former: 0}
    for page in (
        f"/{life.cup.route}",
        f"/{life.cup.route}players/1/",
        f"/studies/{life.joint}/",
        "/players/stayer/",
    ):
        assert friend.http.get(page, follow_redirects=True).status_code == 200

    assert results() == before
    counting.rebuild(count_all_rulings)
    assert results() == before


def test_an_admins_erasure_spares_other_names_words_and_tables(club, admin, north, south):
    will = member(club, "Will")
    theirs, unrelated = north.create(will), north.create(south)
    for match in theirs, unrelated:
        say(north, match, "Will, I will tell Willow and Will-2")
    admin.submit(admin_page(admin, "Will") + "erase/", password=PASSWORD)
    former = north.state(theirs)["seats"][1]["user"]
    assert heard(north, theirs) == [f"{former}, I will tell Willow and Will-2"]
    assert heard(north, unrelated) == ["Will, I will tell Willow and Will-2"]


def test_the_only_admin_cannot_be_erased(club, admin):
    with club.database() as database:
        found = database.execute("SELECT id FROM accounts_user WHERE is_superuser AND username <> 'admin'")
        others, promote = (
            [pk for (pk,) in found],
            "UPDATE accounts_user SET is_superuser = %s WHERE id = ANY (%s)",
        )
        database.execute(promote, [False, others])
        told = admin.submit("/accounts/erase/", password=PASSWORD).text
        database.execute(promote, [True, others])
    assert "only admin" in told
    assert admin.http.get("/club/").status_code == 200


@pytest.mark.usefixtures("life")
@pytest.mark.parametrize("change", ["reason = 'Other'", "kind = 'void'"])
def test_not_even_an_erasure_can_change_a_decision(club, change):
    with club.database() as database, database.transaction(force_rollback=True):
        [user] = database.execute(
            "UPDATE accounts_user SET erased_at = now() WHERE username = 'stayer' RETURNING id"
        ).fetchone()
        database.execute(f"SET LOCAL yonder.erased_user = {user}; SET LOCAL yonder.erased_name = 'nobody'")
        with pytest.raises(psycopg.errors.RestrictViolation):
            database.execute(f"UPDATE tournaments_decision SET {change}")
