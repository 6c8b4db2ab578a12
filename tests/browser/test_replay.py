import json
import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

import games
from tests.browser.person import PHONE
from tests.support.club import eventually
from tests.support.files import HOSTILE, pinned

STORED = r"n\d+\.\d+"
PGN = '[White "A"]\n[Black "B"]\n\n1. e4 e5 2. Nf3 (2. Qh5 {Too early.}) Nc6 3. Bb5 *'


def moves(person):
    return person.page.locator("#notation .move .said")


def notation(person):
    return re.sub(r"\s+", " ", person.page.locator("#notation").inner_text())


@pytest.fixture(scope="module")
def pins(members):
    return dict(
        zip(games.slugs(), members[0].imported(b"".join(map(pinned, games.slugs())))["matches"], strict=True)
    )


@pytest.mark.thorough
def test_every_game_is_replayed_to_its_end_and_is_ready_for_a_variation(club, person, pins):
    visitor = person(club, reduced_motion="reduce")
    for slug, match in pins.items():
        visitor.page.goto(f"/matches/{match}/replay/")
        visitor.is_at(r"\d+")
        last = [event["seq"] for event in json.loads(pinned(slug))["events"] if event["kind"] == "move"][-1]
        visitor.press("Last position")
        visitor.is_at(last)
        visitor.sees(re.compile("Won by|Draw"))
        visitor.press("First position")
        visitor.ready()


def test_stepping_scrubbing_autoplay_links_and_what_was_taken_back(club, person, pins):
    visitor = person(club, **PHONE)
    page = visitor.page
    page.goto(f"/matches/{pins['chess']}/replay/#6")
    visitor.is_at(6)
    visitor.sees(re.compile(r"took \d\.\d s"), "#about")
    page.keyboard.press("ArrowLeft")
    visitor.is_at(5)
    page.get_by_label("Position in the match").fill("0")
    visitor.is_at(1)
    visitor.press("Autoplay")
    visitor.is_at(6)
    visitor.press("Autoplay")
    expect(page.locator(".taken-back")).to_have_count(0)
    page.get_by_label("Show what was taken back").check()
    page.locator(".taken-back .move").first.click()
    visitor.press("Share")
    visitor.sees("An import", "#seal")
    visitor.check_page()
    shown = page.locator("#boards").get_attribute("data-node")
    other = person(club)
    other.page.goto(page.locator("#link").input_value())
    expect(other.page.locator(f'.taken-back [aria-current][data-node="{shown}"]')).to_be_visible()

    other.press("First position")
    other.tap("h2", "h4")
    other.sees("not kept", "#trial")
    other.press("Share")
    other.press("Play on from here")
    other.page.get_by_role("radio", name="Someone at this screen").check()
    other.press("Start the game")
    other.sees("Black to move")
    assert other.state()["view"]["last"] == "h2h4"


def test_secrets_are_seen_through_any_eyes_and_a_roll_is_picked(club, person, pins):
    visitor = person(club)
    page, backs = (
        visitor.page,
        visitor.page.locator('.board [data-spot^="hand:"], .board use[href="#card-back"]'),
    )
    page.goto(f"/matches/{pins['rummy']}/replay/")
    visitor.ready()
    all_open = backs.count()
    for eyes, hidden in ("As Blue saw it", 10), ("As a spectator saw it", 20):
        page.get_by_label("Through whose eyes").select_option(label=eyes)
        expect(backs).to_have_count(all_open + hidden)

    page.goto(f"/matches/{pins['drunkards-walk']}/replay/#1")
    page.get_by_label("Or pick it").select_option("roll:1,2")
    expect(page.locator("#notation [aria-current]")).to_have_text("Rolled 1 2")


@pytest.fixture
def other_site(tmp_path):
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://localhost:{server.server_port}/"
        server.shutdown()


def test_a_replay_is_embedded_in_another_site(club, person, pins, other_site, tmp_path):
    visitor = person(club)
    visitor.page.goto(f"/matches/{pins['tafl']}/replay/#6")
    visitor.press("Share")
    visitor.is_at(6)
    snippet = visitor.page.locator("#embed").input_value()
    (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{snippet}')
    visitor.page.goto(other_site)
    frame = visitor.page.frame_locator("iframe")
    frame.get_by_role("button", name="Previous move").click()
    expect(frame.locator("#boards")).to_have_attribute("data-node", "5")


@pytest.mark.thorough
def test_two_people_annotate_tafl_at_once_and_it_comes_back_from_a_file(club, person, north, south):
    match = north.create(south, game="tafl", options={"size": 7})
    for player, move in (north, "d1-b1"), (south, "d3-b3"):
        player.move(match, move)
    south.act(match, "resign")
    coach, pupil = person(club), person(club)
    coach.sign_up("coach")
    pupil.sign_up("pupil")
    coach.page.goto(f"/matches/{match}/replay/")
    coach.press("Share")
    coach.press("Add to study")
    coach.page.wait_for_url("**/studies/**")
    coach.press("Chapters")
    coach.press("Settings")
    coach.page.get_by_label("Add members").fill("pupil")
    with coach.page.expect_navigation():
        coach.press("Add as contributors")
    pupil.page.goto(coach.page.url)

    for one, move in (coach, ("d1", "c1")), (pupil, ("d1", "e1")):
        one.tap(*move)
    for one, text in (coach, "**Guard** the corner"), (pupil, HOSTILE):
        one.is_at(STORED)
        one.page.get_by_label("Your comment").fill(text)
    coach.press("Good move")
    coach.draw("c1", "a1")
    pupil.tap("d3", "c3")
    for one in coach, pupil:
        one.sees("Guard the corner", "#notation")
        one.sees("<script>alert(1)</script>", "#notation")
        expect(moves(one)).to_have_text(["d1-b1", "d1-c1", "d1-e1", "d3-c3", "d3-b3"])
    pupil.press("Promote")
    expect(moves(coach)).to_have_text(["d1-b1", "d1-e1", "d3-c3", "d1-c1", "d3-b3"])
    coach.press("Delete from here")
    expect(moves(pupil)).to_have_count(4)
    coach.press("Undo")
    expect(moves(pupil)).to_have_count(5)
    expect(coach.page.locator(".board .notes path")).to_have_count(1)
    coach.check_page()

    coach.press("Chapters")
    coach.press("Present")
    pupil.is_at(coach.page.locator("#boards").get_attribute("data-node"))
    coach.press("First position")
    pupil.is_at(1)

    coach.press("Share")
    with coach.page.expect_download() as download:
        coach.page.get_by_role("link", name="Study as JSON").click()
    pupil.page.goto("/import/")
    pupil.page.get_by_label("A file").set_input_files(download.value.path())
    pupil.press("Import")
    pupil.sees("1 game imported", "#summary")
    pupil.check_page()
    pupil.page.get_by_role("link", name="Open the study").click()
    pupil.is_at(1)
    assert pupil.page.url != coach.page.url
    assert notation(pupil) == notation(coach).replace("coach ", "coach via pupil ")
    moves(pupil).get_by_text("d1-c1").click()
    expect(pupil.page.locator(".board .notes path")).to_have_count(1)


def test_a_comment_stays_with_its_move_through_autoplay_and_a_lost_connection(club, person, north):
    [match] = north.imported(PGN.encode())["matches"]
    writer = person(club)
    writer.sign_up("writer")
    writer.page.goto(f"/matches/{match}/replay/#4/0:d1h5/1:b8c6")
    expect(writer.page.locator("#notation [aria-current]")).to_contain_text("Nc6")
    writer.press("First position")
    writer.press("Autoplay")
    writer.is_at(3)
    writer.page.get_by_label("Your comment").press_sequentially("All in one", delay=200)
    writer.sees("Saved", "#saved")
    writer.expected = "net::ERR_|WebSocket"
    writer.context.set_offline(True)
    writer.page.get_by_label("Your comment").press_sequentially(" piece")
    writer.press("Last position")
    writer.sees("Not saved yet", "#saved")
    writer.context.set_offline(False)
    writer.sees("Saved", "#saved")
    writer.press("Share")
    writer.press("Show them to everyone")
    eventually(
        lambda: (
            [note["text"] for note in north.notes(match) if note["author"] == "writer"]
            == ["All in one piece"]
        )
    )


def test_a_quiz_hides_the_next_move_until_it_is_found(club, person, north):
    study = north.post("studies/", title="Quiz", visibility="public").json()["id"]
    north.imported(f'[Event "Quiz"]\n{PGN}'.encode(), study=study)
    [chapter] = north.get(f"studies/{study}/").json()["chapters"]
    north.patch(f"studies/{study}/chapters/{chapter['id']}/", is_quiz=True)
    pupil = person(club, **PHONE)
    for page in "/archive/", "/games/tafl/explorer/", "/studies/":
        pupil.page.goto(page)
        pupil.check_page()
    pupil.page.get_by_role("link", name="Quiz").click()
    pupil.sees("Find the move")
    assert "Bb5" not in pupil.page.content()
    pupil.tap("e2", "e4")
    pupil.sees("Find the next move")
    pupil.tap("d1", "h5")
    pupil.sees("Too early", "#remark")
    pupil.check_page()
    pupil.page.once("dialog", lambda dialog: dialog.accept())
    pupil.press("Give up")
    pupil.sees("This is the answer")
    pupil.page.get_by_role("link", name="Open the chapter").click()
    pupil.sees("Bb5", "#notation")
