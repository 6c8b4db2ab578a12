import re

import pytest
from playwright.sync_api import expect

from tests.browser.person import PHONE, reloading
from tests.support.club import eventually


def tab(person, name):
    person.page.get_by_role("navigation", name="This tournament").get_by_role("link", name=name).click()


@pytest.mark.thorough
def test_a_swiss_of_nine_from_creation_to_final_standings(club, person, letters, tmp_path):
    boss, late = person(club, timezone_id="Europe/Paris"), person(club, **PHONE)
    boss.sign_up("organiser")
    late.sign_up("latecomer")
    with club.database() as database:
        database.execute("UPDATE accounts_user SET is_organiser = true WHERE username = 'organiser'")
    page, members = boss.page, {member.name: member for member in letters[:8]}
    page.get_by_role("link", name="Tournaments").click()
    page.get_by_label("The game of a new tournament").select_option("drop-four")
    boss.press("New tournament")
    page.get_by_label("Name", exact=True).fill("Winter <b>Swiss</b>")
    page.get_by_label("Rounds", exact=True).fill("3")
    page.get_by_label("Start", exact=True).fill("2099-07-01T20:00")
    boss.check_page()
    reloading(boss, "Make the tournament")
    home = page.url.removesuffix("desk/")
    route = home.removeprefix(club.url + "/")
    assert letters[0].get(route).json()["starts_at"] == "2099-07-01T18:00:00Z"

    (sheet := tmp_path / "players.csv").write_text("Name\n" + "\n".join(members))
    page.get_by_label("A CSV file or a workbook").set_input_files(sheet)
    reloading(boss, "Enter them")
    reloading(boss, "Preview it first")
    page.get_by_label("One player").select_option("A")
    page.get_by_label("The other").select_option("E")
    reloading(boss, "Swap them")
    boss.check_page()
    reloading(boss, "Publish round 1")

    def pairings(number):
        return [p for p in letters[0].get(f"{route}rounds/{number}/").json()["pairings"] if not p["result"]]

    def second_seats_resign(some):
        for pairing in some:
            members[pairing["players"][1]].act(pairing["matches"][0], "resign")

    late.page.goto(home)
    reloading(late, "Enter")
    tab(late, "Boards")
    expect(late.page.locator("#wall img")).to_have_count(4)
    absent, *others = pairings(1)
    second_seats_resign(others)
    expect(late.page.locator("#wall img")).to_have_count(1)
    # The arbiter does not wait out the time for a no-show.
    page.get_by_role("link", name="Decide E – A").click()
    result = page.get_by_role("form", name="The result")
    result.get_by_label("Kind").select_option("forfeit")
    result.get_by_label("A", exact=True).check()
    result.get_by_label("Reason").fill("E did not appear")
    boss.check_page()
    reloading(boss, "Save the result")

    for number in 2, 3:
        reloading(boss, f"Pair and publish round {number}")
        playing = pairings(number)
        if own := next((pairing for pairing in playing if "latecomer" in pairing["players"]), None):
            late.page.wait_for_url(f"**/matches/{own['matches'][0]}/")
            late.press("Resign")
            late.page.wait_for_timeout(500)
            late.press("Really resign?")
            late.page.get_by_role("link", name="Back to the tournament").wait_for()
        second_seats_resign(pairing for pairing in playing if pairing is not own)
    assert absent["players"] == ["E", "A"]
    assert "/matches/" in late.page.url
    late.page.get_by_role("link", name="Back to the tournament").click()
    late.sees("Finished", "#event")

    loser = others[0]["players"][1]
    points = (
        late.page.get_by_role("row")
        .filter(has=late.page.get_by_role("link", name=loser, exact=True))
        .locator("b")
    )
    before = float(points.inner_text())
    page.goto(f"{home}pairings/{others[0]['id']}/")
    result.get_by_label(loser, exact=True).check()
    result.get_by_label("Reason").fill("Resigned by mistake")
    reloading(boss, "Save the result")
    expect(points).to_have_text(f"{before + 1:g}")
    expect(late.page.locator("tbody tr")).to_have_count(9)
    expect(late.page.get_by_role("heading", level=1)).to_have_text("Winter <b>Swiss</b>")
    late.check_page()
    late.page.get_by_role("link", name="A", exact=True).click()
    late.sees(re.compile(r"Buchholz: \S+ \+ \S+ \+ \S+ = "), ".workings")
    for name in "Crosstable", "Pairings", "Decisions":
        tab(late, name)
        late.check_page()
    late.sees("Resigned by mistake", ".trail")

    tab(boss, "Settings")
    expect(page.get_by_label("Start", exact=True)).to_have_value("2099-07-01T20:00")
    page.get_by_label("Tie-break 1").select_option("")
    reloading(boss, "Save")
    eventually(lambda: letters[0].get(route).json()["tiebreaks"][0] == "buchholz")
    page.emulate_media(media="print")
    expect(page.get_by_role("navigation", name="This tournament")).to_be_hidden()


def test_the_bracket_leaderboard_and_profile_fit_a_phone(club, person, event):
    cup = event(6, format="knockout", rated=True)
    cup.first_seats_win(cup.pair(1))
    eventually(lambda: cup.organiser.get("players/C/").json()["ratings"])
    visitor = person(club, **PHONE)
    visitor.page.goto("/")
    visitor.press("Menu")
    visitor.page.get_by_role("link", name="Leaderboards").click()
    for page in (
        "/players/",
        "/games/drop-four/leaderboard/",
        "/players/C/",
        "/tournaments/",
        f"/{cup.route}bracket/",
    ):
        visitor.page.goto(page)
        visitor.check_page()
    expect(visitor.page.locator(".bracket h2")).to_have_text(["Quarter-finals", "Semi-finals", "Final"])
