import pytest
from playwright.sync_api import expect

from tests.browser.person import PHONE


def test_a_guest_takes_a_hint_reviews_the_game_and_learns_from_a_blunder(club, person):
    guest = person(club, **PHONE)
    page = guest.page
    guest.start("drop-four", "Someone at this screen")
    expect(page.locator("#hint")).to_have_count(0)
    # The bot threatens column g, which the guest will ignore.
    line = [[number % 2, column] for number, column in enumerate("dgdgcg")]
    seats = [{"user": guest.state()["seats"][0]["user"]}, {"bot": 5}]
    csrf = {"X-CSRFToken": page.locator("[name=csrfmiddlewaretoken]").first.input_value()}
    terms = {"game": "drop-four", "seats": seats, "line": line}
    page.goto(f"/matches/{page.request.post('/api/v1/matches/', data=terms, headers=csrf).json()['id']}/")
    guest.ready()
    guest.press("Hint")
    guest.sees("Try g.", "#hinted")
    expect(page.locator(".board .notes circle")).to_have_count(1)
    guest.play("a")
    page.get_by_role("link", name="Review this game").click()

    guest.sees("Blunder. g was better.", "#notation")
    expect(page.locator("#review-engines")).to_have_text("Judged by Yonder's strongest bot.")
    expect(page.locator("#notation .move.blunder")).to_contain_text("a??")
    page.locator("#chances circle.blunder").click()
    guest.sees("Winning chances of Red: 0%", "#graph")
    expect(page.locator(".board .notes circle")).to_have_count(1)  # the better move
    page.get_by_label("Best move").check()
    guest.sees("gYellow 100%", "#best")

    guest.press("Learn from my mistakes")
    expect(page.locator("#notation .variation, #notation .flaw")).to_have_count(0)
    for part in ("#lesson", ".board"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    guest.tap("b")
    guest.sees("b is not it.", "#lesson")
    guest.check_page()
    guest.tap("g")
    guest.sees("Yes, g is a good move.", "#lesson")
    guest.press("Next")
    guest.sees("You solved 1 of 1.", "#lesson")


@pytest.mark.thorough
def test_a_hint_outlasts_the_bots_words_and_a_missed_word_is_traced(club, person):
    guest = person(club, **PHONE)
    page = guest.page
    guest.start("word-hunt", "A bot", level=5, option_idle_seconds=120)
    guest.ready()
    guest.press("Hint")
    expect(page.locator("#hinted")).to_contain_text("Try ", timeout=70_000)
    hinted = page.locator("#hinted").inner_text()
    guest.reaches(guest.state()["seq"] + 2)
    expect(page.locator("#hinted")).to_have_text(hinted)

    guest.press("Resign")
    page.get_by_role("button", name="Really resign?").click(delay=500)
    page.get_by_role("link", name="Review this game").click()
    best = page.locator("#missed button").first
    expect(best).to_be_in_viewport(timeout=70_000)
    best.click()
    expect(page.get_by_label("Your word")).to_have_value(word := best.get_attribute("data-word"))
    points = page.locator(".board .trace").get_attribute("points").split()
    assert len(set(points)) == len(word.replace("qu", "q"))


def test_nothing_on_the_page_gives_a_puzzles_answer(club, person, north, south):
    # Red has three in column g. Yellow fails to block it, Red fails to win there, and then Yellow blocks.
    match = north.create(south, line=[[number % 2, column] for number, column in enumerate("gagbg")])
    for player, column in (south, "e"), (north, "e"), (south, "g"):
        assert player.move(match, column).status_code == 201
    north.note(match, seq=5, text="Why not g?", marks=[{"from": "g4", "colour": "red"}], visibility="public")
    south.act(match, "resign")
    north.post(f"matches/{match}/review/")
    visitor = person(club)
    page = visitor.page
    page.goto(f"/matches/{match}/replay/")
    visitor.press("Review")
    learn = page.get_by_role("button", name="Learn from Red's mistakes")
    expect(learn).to_be_visible(timeout=70_000)
    visitor.sees("g was better", "#notation")
    learn.click()
    visitor.sees("Find a better move", "#lesson")
    visitor.is_at(5)
    expect(page.locator("#notation .said")).to_have_text(["e", "e"])
    expect(page.locator("#notation .comment, #now .comment")).to_have_count(0)
    expect(page.locator(".board .notes circle")).to_have_count(1)  # the move that was played
    visitor.tap("g")
    visitor.sees("Yes, g is a good move.", "#lesson")
    visitor.sees("Why not g?", "#notation")
