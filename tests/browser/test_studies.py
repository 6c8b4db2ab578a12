"""Sharing studies and imports from their pages."""

import re
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.support.accounts import member
from tests.support.shared import reported
from tests.support.studies import add_chapter, chapters, finished, new_pgn, new_study, notices, texts

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}
numbers = count()


@pytest.fixture
def arrive(club, person):
    """Makes a member who is logged in, and whose `api` stands for their other window."""

    def log_in(**device):
        one = person(club, **device)
        one.api = member(club, f"sharer{next(numbers)}")
        one.take_login(one.api)
        return one

    return log_in


def reloads(one, button):
    with one.page.expect_event("load"):
        one.press(button)


def test_a_dialog_changes_only_what_was_changed_in_it(arrive, north, south):
    owner = arrive()
    page, api = owner.page, owner.api
    study = new_study(api, readers=["north"], contributors=["south"])
    chapter = add_chapter(api, study, finished(north, south), title="First")
    page.goto(f"/studies/{study}/{chapter}/")
    owner.press("Chapters")
    owner.press("Settings")
    api.patch(f"studies/{study}/", visibility="private", readers=[])
    page.locator("#edit-study").get_by_label("Title").fill("Renamed")
    reloads(owner, "Save")
    shown = api.get(f"studies/{study}/").json()
    assert (shown["title"], shown["visibility"], shown["readers"]) == ("Renamed", "private", [])

    owner.press("Chapters")
    owner.press("Edit this one")
    south.patch(f"studies/{study}/chapters/{chapter}/", title="Theirs")
    page.get_by_role("checkbox", name="A quiz").check()
    reloads(owner, "Save")
    assert [(one["title"], one["is_quiz"]) for one in chapters(api, study).values()] == [("Theirs", True)]


def test_members_are_added_and_removed_on_a_phone(arrive):
    owner = arrive(**SMALL_PHONE)
    owner.expected, page, friend = "status of 400", owner.page, arrive().api
    study = new_study(owner.api, "private")
    page.goto(f"/studies/{study}/")
    owner.press("Settings")
    page.get_by_label("Add members").fill("nobody-at-all")
    owner.press("Add as readers")
    owner.sees("nobody-at-all", "#edit-study .problem")
    page.get_by_label("Add members").fill(friend.name)
    reloads(owner, "Add as readers")
    assert (chapters(friend, study), len(notices(friend))) == ({}, 1)
    owner.press("Settings")
    owner.check_page()
    reloads(owner, f"Remove {friend.name}")
    assert chapters(friend, study) is None


def test_a_private_match_and_private_notes_are_shown_once_all_agree(club, arrive):
    owner, opponent, visitor = arrive(), arrive(**SMALL_PHONE), club.visitor()
    match, study = finished(owner.api, opponent.api, "private"), new_study(owner.api)
    owner.api.note(match, seq=1, text="mine")
    owner.page.goto(f"/matches/{match}/replay/")
    owner.press("Share")
    owner.page.get_by_label("Study", exact=True).select_option(study)
    reloads(owner, "Add to study")
    assert chapters(visitor, study) == {}
    owner.press("Notes")
    owner.sees("Not every reader sees this chapter", "#notes")
    owner.check_page()
    reloads(owner, "Agree to show it to everyone")
    reloads(owner, "Ask the other players")
    owner.sees("have been asked", "#notes")

    opponent.page.goto(notices(opponent.api)[0]["path"])
    opponent.check_page()
    reloads(opponent, "Agree to show it to everyone")
    [chapter] = chapters(visitor, study)
    assert texts(visitor, match, chapter) == []
    reloads(owner, "Show my notes to everyone")
    assert texts(visitor, match, chapter) == ["mine"]
    reloads(opponent, "Take it back")
    assert chapters(visitor, study) == {}


def test_playing_on_is_as_private_as_its_source_and_shows_the_position(arrive, south):
    player = arrive()
    page, match = player.page, finished(player.api, south, "private", "chess", ["e2e4", "e7e5"])

    def play_on(against):
        page.goto(f"/matches/{match}/replay/")
        player.press("Last position")
        player.sees("e5", "#notation [aria-current]")
        player.press("Previous move")
        player.sees("Black to move")
        player.press("Share")
        player.press("Play on from here")
        expect(page.get_by_label("Who can watch")).to_have_value("private")
        expect(page.get_by_role("img", name="The position to play on from")).to_be_visible()
        page.get_by_role("radio", name=against).check()
        reloads(player, "Start the game")
        return player.state()

    for against in "Someone at this screen", "A friend, by link":
        state = play_on(against)
        assert (state["visibility"], state["view"]["last"]) == ("private", "e2e4")


def test_an_import_is_summed_up_made_public_and_deleted_but_for_its_chapter(club, arrive):
    owner = arrive(**SMALL_PHONE)
    page, visitor, file = owner.page, club.visitor(), new_pgn("1. e4 {# in 4} *")
    [match], study = owner.api.imported(file)["matches"], new_study(owner.api)
    page.goto(f"/import/?study={study}")
    page.get_by_label("Or paste").fill(file.decode())
    owner.press("Import")
    expect(page.locator("#summary")).to_have_text("You had 1 game already. 1 chapter added.")
    owner.sees("Not every reader", "#withheld")
    owner.check_page()
    page.get_by_role("link", name="Replay it").click()
    owner.sees("# in 4", "#notation")
    owner.press("Share")
    owner.sees("An import", "#seal")
    page.get_by_label("Who can see this import").select_option("public")
    reloads(owner, "Save")
    [chapter] = chapters(visitor, study)

    questions = []
    page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.accept()))
    owner.press("Share")
    reloads(owner, "Delete this import")
    assert ["Chapters made of it stay" in question for question in questions] == [True]
    assert (texts(visitor, match), texts(visitor, match, chapter)) == (None, ["# in 4"])


@pytest.mark.thorough
def test_the_summary_says_which_games_a_full_study_left_out(arrive):
    owner = arrive()
    owner.page.goto(f"/import/?study={new_study(owner.api, 'private')}")
    owner.page.get_by_label("Or paste").fill(b"".join(new_pgn() for _ in range(205)).decode())
    owner.press("Import")
    expect(owner.page.locator("#summary")).to_have_text(
        "205 games imported. 200 chapters added. 5 games did not go into the study.", timeout=120_000
    )
    expect(owner.page.locator("#errors li")).to_have_text([re.compile("at most 200 chapters")] * 5)


def test_a_preview_is_corrected_and_the_gamebook_then_asks_for_black(arrive, club, person):
    owner, pupil = arrive(**SMALL_PHONE), person(club)
    content = '[White "Иванов"]\n'.encode("cp1251") + reported("gamebook-for-black.pgn")
    owner.page.goto("/import/")
    owner.page.get_by_label("A file").set_input_files(
        {"name": "a.pgn", "mimeType": "text/plain", "buffer": content}
    )
    owner.sees("windows-1252 was assumed", "#doubts")
    owner.page.get_by_label("Encoding").fill("cp1251")
    owner.sees("Иванов", "#first-games")
    owner.check_page()
    owner.press("Import")
    pupil.page.goto(owner.page.get_by_role("link", name="Open the study").get_attribute("href"))
    pupil.sees("You play Black. Find the move.")
    pupil.tap("c7", "c5")
    pupil.sees("Right!")


def test_a_list_gets_its_game_in_the_preview_and_a_puzzle_opens_at_its_start(arrive, club, person):
    owner, pupil = arrive(**SMALL_PHONE), person(club)
    owner.page.goto("/import/")
    owner.page.get_by_label("Or paste").fill("d2-e2 c4-c5 f4-f5 c5-a5 d6-a6xa5")
    owner.sees("name its game", "#first-games")
    owner.page.locator("[name=game]").select_option("tafl")
    owner.page.get_by_label("Rules", exact=True).select_option("brandubh")
    owner.sees("Brandubh", "#first-games")
    owner.check_page()
    owner.press("Import")
    owner.sees("1 game imported", "#summary")

    rules = "[rules:dim:7 ks:w start:/3t3/3t3/3T3/ttTKTtt/3T3/3t3/3t3/]"
    puzzle = f"[puzzle-mode:loose][puzzle-start:2a]{rules} 1. d2-e2 c4-c5 2. f4-f5 c5-a5 3. d6-a6"
    owner.page.get_by_label("Or paste").fill(puzzle)
    owner.sees("Read as OpenTafl", "#read-as")
    owner.press("Import")
    pupil.page.goto(owner.page.get_by_role("link", name="Open the study").get_attribute("href"))
    pupil.tap("c5", "a5")
    pupil.sees("Solved!")


def test_an_exercise_is_written_on_a_phone_and_tried(arrive):
    author = arrive(**SMALL_PHONE)
    page, study = author.page, new_study(author.api)
    author.api.imported(new_pgn("1. e4 e5 2. a3 Nc6 *"), study=study)
    page.goto(f"/studies/{study}/#4")
    author.is_at(4)
    page.locator("#exercise summary").click()
    author.sees("White must find 2 moves: e4, a3", "#exercise-summary")
    author.press("Start after this move")
    author.sees("White must find 1 move: a3", "#exercise-summary")
    page.get_by_label("Hint for the next move").fill("Attack a pawn")
    author.press("Save hint")
    author.sees("1 hint", "#exercise-summary")
    author.tap("g1", "f3")
    author.sees("Nf3 is not the answer", "#exercise-role")
    author.press("This is the answer")
    author.sees("White must find 1 move: Nf3", "#exercise-summary")
    expect(page.locator("#notation .exercise-mark")).to_have_text(["starts", "hint", "answer"])
    expect(page.get_by_label("Readers must solve it", exact=True)).to_be_checked()
    author.check_page()

    page.get_by_role("link", name="Try it").click()
    author.press("Hint")
    author.sees("Attack a pawn", "#given-hint")
    author.tap("g1", "f3")
    author.sees("Solved")
