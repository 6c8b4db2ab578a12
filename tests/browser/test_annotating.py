"""Nothing that an annotator does is lost, doubled, or shown to more people than they chose."""

import re
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.browser.test_replay import STORED, moves
from tests.support.client import PASSWORD
from tests.support.club import eventually

NOISE = "net::ERR_|WebSocket|status of 40[01349]|status of 413"
numbers = count()


@pytest.fixture
def writer(club, person):
    writer = person(club)
    writer.name, writer.expected = f"annotator{next(numbers)}", NOISE
    (client := club.visitor()).sign_up(writer.name)
    writer.take_login(client)
    return writer


@pytest.fixture
def match(north):
    """Its moves are the events 3 to 7."""
    pgn = f'[Round "{next(numbers)}"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 *'
    return north.imported(pgn.encode(), visibility="public")["matches"][0]


@pytest.fixture
def chapter(north, writer, match):
    study = north.post("studies/", title="Shared", visibility="public", contributors=[writer.name]).json()
    made = north.post(f"studies/{study['id']}/chapters/", match=match).json()
    return made | {"route": f"studies/{study['id']}/chapters/{made['id']}/"}


def open_at(one, path, node):
    one.page.goto(f"{path}#{node}")
    one.is_at(node)


def second_window(club, person, writer):
    other = person(club, storage_state=writer.context.storage_state())
    other.expected = NOISE
    other.page.route_web_socket("**", lambda socket: None)  # so that it hears no news
    return other


def box(one):
    return one.page.get_by_label("Your comment")


def is_saved(one):
    expect(one.page.locator("#saved")).to_have_text("Saved")


def own_notes(one, match, chapter=""):
    listed = one.context.request.get(f"/api/v1/matches/{match}/notes/?chapter={chapter}").json()["results"]
    return [note for note in listed if note["is_own"]]


def arrows(one):
    return one.page.locator(".board .notes path")


def test_an_older_window_neither_exposes_a_comment_nor_overwrites_one(club, person, writer, match):
    open_at(writer, f"/matches/{match}/replay/", 3)
    audience = "Who sees your notes"
    writer.page.get_by_label(audience).select_option("public")
    box(writer).fill("First")
    eventually(lambda: [note["visibility"] for note in own_notes(writer, match)] == ["public"])
    older = second_window(club, person, writer)
    open_at(older, f"/matches/{match}/replay/", 4)
    writer.page.get_by_label(audience).select_option("private")
    eventually(lambda: own_notes(writer, match)[0]["visibility"] == "private")
    box(older).fill("Secret")
    eventually(lambda: len(own_notes(writer, match)) == 2)
    assert [note["text"] for note in club.visitor().notes(match) if note["text"]] == []
    expect(older.page.get_by_label(audience)).to_have_value("private")

    older.press("Previous move")
    expect(box(older)).to_have_value("First")
    older.context.set_offline(True)
    box(older).fill("First, says the other")
    box(writer).fill("First, says one")
    eventually(lambda: own_notes(writer, match)[0]["text"] == "First, says one")
    older.context.set_offline(False)
    older.sees("Both versions are kept", "#problem")
    older.sees("First, says one", "#remarks")
    expect(box(older)).to_have_value("First, says the other")
    assert len(own_notes(writer, match)) == 3


def test_what_is_done_offline_is_shown_as_unsaved_and_then_stored(club, writer, match):
    page = writer.page
    open_at(writer, f"/matches/{match}/replay/", 4)
    page.get_by_label("Who sees your notes").select_option("public")
    page.route("**/notes/?*", lambda route: route.abort())
    writer.tap("d1", "h5")
    writer.is_at(r"t\d+")
    writer.context.set_offline(True)
    box(writer).fill("Too early")
    writer.draw("h5", "f7")
    writer.press("Dubious move")
    page.get_by_label("Who sees your notes").select_option("private")
    writer.sees("Not saved yet", "#unsaved")
    expect(arrows(writer)).to_have_count(1)
    writer.check_page()
    writer.press("First position")
    writer.context.set_offline(False)
    page.unroute("**/notes/?*")
    is_saved(writer)
    expect(page.locator("#unsaved")).to_be_hidden()
    line, said = own_notes(writer, match)
    assert (line["moves"], said["text"], said["glyphs"]) == (["d1h5"], "Too early", ["?!"])
    assert (len(said["marks"]), line["visibility"], said["visibility"]) == (1, "private", "private")


def test_a_lost_reply_doubles_nothing_and_a_refused_choice_goes_back(writer, match):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    open_at(writer, f"/matches/{match}/replay/", 4)
    for edit in lambda: writer.tap("d1", "h5"), lambda: writer.draw("h5", "f7"):
        writer.page.route("**/notes/?*", lose_the_reply, times=1)
        edit()
        writer.sees("Not saved yet", "#saved")
        is_saved(writer)
        writer.is_at(STORED)
    assert [(note["moves"], len(note["marks"])) for note in own_notes(writer, match)] == [
        (["d1h5"], 0),
        ([], 1),
    ]

    writer.page.get_by_label("Who sees your notes").select_option("shared")
    writer.page.get_by_label("Their names").fill("nobody-at-all")
    writer.page.keyboard.press("Enter")
    writer.sees("was not saved", "#problem")
    expect(writer.page.get_by_label("Their names")).to_have_value("")


def test_a_comment_outlasts_the_login(writer, match):
    page = writer.page
    open_at(writer, f"/matches/{match}/replay/", 5)
    writer.context.clear_cookies()
    box(writer).fill("Develops")
    page.get_by_role("link", name="Log in again").click()
    page.get_by_label("Name").fill(writer.name)
    page.get_by_label("Password").fill(PASSWORD)
    writer.press("Log in")
    writer.is_at(5)
    is_saved(writer)
    expect(box(writer)).to_have_value("Develops")
    assert [(note["seq"], note["text"]) for note in own_notes(writer, match)] == [(5, "Develops")]


def test_a_comment_is_typed_while_a_co_editor_ticks_quiz(north, writer, match, chapter):
    open_at(writer, chapter["url"], 3)
    box(writer).press_sequentially("Best by")
    north.patch(chapter["route"], is_quiz=True)
    expect(writer.page.locator("#is-quiz")).to_be_checked()
    writer.page.keyboard.type(" test")
    expect(box(writer)).to_have_value("Best by test")
    eventually(lambda: "Best by test" in [note["text"] for note in north.notes(match, chapter=chapter["id"])])


def test_a_glyph_replaces_only_one_of_its_group(writer):
    writer.page.goto("/import/")
    csrf = {"X-CSRFToken": writer.page.locator("[name=csrfmiddlewaretoken]").first.input_value()}
    api = writer.context.request
    job = api.post("/api/v1/imports/", multipart={"text": "1. e4 $14 $36 $250 *"}, headers=csrf).json()["id"]
    [match] = eventually(lambda: api.get(f"/api/v1/imports/{job}/").json()["matches"])
    open_at(writer, f"/matches/{match}/replay/", 3)
    shown = writer.page.locator("#notation .glyph")
    writer.press("Novelty")
    expect(shown).to_have_text(["+=", "↑", "$250", "N"])
    writer.press("The first side is better")
    writer.press("Remove the glyph $250")
    expect(shown).to_have_text(["↑", "N", "±"])


def test_a_contributor_removes_anothers_work_and_twins_go_and_come_back_as_one(north, writer, match, chapter):
    marks = [{"from": "c5", "to": to, "colour": "green"} for to in ("d4", "b4")]
    north.note(match, chapter["id"], seq=3, moves=["c5"], text="Sharp", glyphs=["!"], marks=marks)
    north.note(match, chapter["id"], seq=3, moves=["c5", "c3"])
    writer.page.goto(f"{chapter['url']}#3/1:c7c5")
    writer.is_at(STORED)
    writer.check_page()
    writer.draw("c5", "d4")
    writer.press("Remove the green arrow from c5 to b4")
    writer.press("Remove the glyph !")
    writer.press("Delete this comment")
    expect(writer.page.locator("#remarks li")).to_have_count(0)
    expect(arrows(writer)).to_have_count(0)
    line = ["e4", "e5", "c5", "c3", "Nf3", "Nc6", "Bb5"]
    expect(moves(writer)).to_have_text(line)
    writer.press("Delete from here")
    expect(moves(writer)).to_have_count(5)
    writer.press("Undo")
    expect(moves(writer)).to_have_text(line)


def test_links_keep_the_position(club, person, north, south):
    def played(*columns):
        match = north.create(south, game="drop-four")
        for number, column in enumerate(columns):
            assert (north, south)[number % 2].move(match, column).status_code == 201
        south.act(match, "resign")
        return match

    match = played(*"gfeedc")
    visitor = person(club)
    page = visitor.page
    eventually(
        lambda: north.post("games/drop-four/position/", moves=list("gfee"), explore=True).json()["played"]
    )
    page.goto("/games/drop-four/explorer/#1/0:e/1:f/0:g/1:e")  # the same position by another order
    expect(moves(visitor)).to_have_count(4)
    visitor.is_at(r"t\d+")
    for part in "thead .seat-0", "tbody .seat-0":  # in the colour of Red's discs
        expect(page.locator(f"#played {part}")).to_have_css("background-color", "rgb(196, 52, 42)")
    page.get_by_title("See the latest").click()
    page.wait_for_url(f"**/matches/{match}/replay/*")
    visitor.is_at(8)

    visitor.press("Next move")
    visitor.is_at(9)
    for link in page.locator('a[href*="next="]').all():
        expect(link).to_have_attribute("href", re.compile("%239$"))
    page.goto(f"/matches/{match}/embed/#6")
    visitor.press("Next move")
    expect(page.get_by_role("link", name="Open in Yonder")).to_have_attribute(
        "href", re.compile("/replay/#7$")
    )


def test_a_quiz_takes_any_move_that_wins_at_once(club, person, north):
    study = north.post("studies/", title="Mates", visibility="public").json()["id"]
    pgn = b'[FEN "7k/6pp/8/8/8/8/8/RR5K w - - 0 1"]\n\n1. Ra8# 1-0'
    north.imported(pgn, study=study, visibility="public")
    [chapter] = north.get(f"studies/{study}/").json()["chapters"]
    north.patch(f"studies/{study}/chapters/{chapter['id']}/", is_quiz=True)
    pupil = person(club, **PHONE)
    pupil.page.goto(chapter["url"])
    pupil.tap("b1", "b7")
    pupil.sees("is not the move")
    pupil.press("Try again")
    pupil.tap("b1", "b8")
    pupil.sees("Solved")
    expect(pupil.page.locator("#steps li")).to_have_text(["Rb8#"])
