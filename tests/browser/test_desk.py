"""The organiser's pages: what they ask, what they show, and what an old one may do."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import reloading
from tests.support.client import PASSWORD
from tests.support.leagues import League

NARROW = {"viewport": {"width": 360, "height": 740}}


@pytest.fixture
def arrive(club, person):
    def as_member(name, client=None):
        """Without a `client` that is logged in already, the member's other logins end."""
        one = person(club, **NARROW)
        cookies = (client or club.logged_in(name)).http.cookies
        one.context.add_cookies([{"name": k, "value": v, "url": club.url} for k, v in cookies.items()])
        one.expected = "status of 4"
        return one

    return as_member


@pytest.fixture
def boss(arrive, organisers):
    return arrive(organisers[0].name)


def declined(person, name):
    """What a button asks before it acts."""
    asked = []
    person.page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    person.press(name)
    assert asked, f"{name} did not ask"
    return asked[0]


def confirmed(person, name):
    person.page.once("dialog", lambda dialog: dialog.accept())
    reloading(person, name)


def test_the_organiser_decides_who_a_row_is_and_corrects_and_removes_entries(boss, event, tmp_path):
    cup, page = event(0), boss.page
    page.goto(f"/{cup.route}desk/")
    (sheet := tmp_path / "players.csv").write_text("name\na\nB\nJo Ash\nJo Ash\nCy Cdear\nStray\n")
    page.get_by_label("A CSV file or a workbook").set_input_files(sheet)
    expect(page.get_by_label("Line 2", exact=True)).to_have_value("")
    expect(page.get_by_label("Line 3", exact=True)).to_have_value("members")
    assert cup.get().json()["players"] == []
    page.get_by_label("Line 5", exact=True).select_option("Another person")
    expect(page.get_by_text("As Jo Ash (2).")).to_be_visible()
    boss.check_page()
    with page.expect_navigation():
        page.get_by_role("button", name="Enter them").dblclick()

    page.get_by_role("link", name="Correct Cy Cdear").click()
    cup.enter_list(b"name,rating\nCy Cdear,1700\n")
    page.get_by_label("Name", exact=True).fill("Cy Cedar")
    boss.check_page()
    reloading(boss, "Save")
    assert cup.entry("Cy Cedar")["rating"] == 1700
    page.get_by_role("link", name="Correct Cy Cedar").click()
    page.get_by_label("Rating").fill("")
    reloading(boss, "Save")
    assert cup.entry("Cy Cedar")["rating"] is None
    page.get_by_role("link", name="Correct Stray").click()
    confirmed(boss, "Remove the entry")
    assert cup.get().json()["players"] == ["a", "B", "Jo Ash", "Jo Ash (2)", "Cy Cedar"]


def test_a_pasted_roster_is_corrected_in_its_preview_and_a_link_claims_a_place(
    club, boss, person, organisers
):
    league, page = League(organisers[0], []), boss.page
    page.goto(f"/{league.route}roster/")
    rows = ["Ann Ash\tann@example.org\t1850\tYes", "<b>Bo</b>\t\t1700\tNo", "Cy Cedar\tcy at home\t1600\tYes"]
    page.get_by_label("Cells from a spreadsheet").fill("\n".join(["Name\tEmail\tStrength\tPaid", *rows]))
    boss.press("Check the table")
    expect(page.get_by_text("Line 4 is refused.")).to_be_visible()
    page.get_by_label("Meaning of Strength").select_option("Rating")
    expect(page.get_by_text("Columns, with 1 left out")).to_be_visible()
    boss.check_page()
    page.get_by_label("Line 4", exact=True).select_option("Leave it out")
    reloading(boss, "Import the roster")
    boss.check_page()

    old = page.get_by_label("The link for Ann Ash").input_value()
    confirmed(boss, "New link for Ann Ash")
    expect(page.get_by_label("The link for Ann Ash")).not_to_have_value(old)

    ann = person(club, **NARROW)
    ann.page.goto(page.get_by_label("The link for Ann Ash").input_value())
    ann.check_page()
    ann.page.locator("[name=username]").fill("ann-ash")
    ann.page.locator("[name=password]").fill(PASSWORD)
    reloading(ann, "Sign up and take the place")
    expect(page.get_by_text("Plays as ann-ash")).to_be_visible()
    assert [(row["name"], row["rating"]) for row in league.get("roster/")["rows"]] == [
        ("Ann Ash", 1850),
        ("<b>Bo</b>", 1700),
    ]

    page.get_by_label("Cells from a spreadsheet").fill("\n".join(f"Player {n}" for n in range(201)))
    boss.press("Check the table")
    reloading(boss, "Import the roster")
    assert (league.get("roster/")["upload"]["status"], len(league.get()["players"])) == ("done", 203)


def test_a_player_is_promised_only_what_will_happen(arrive, event):
    cup, player = event(1, is_open=False, rounds=3), arrive("A")
    cup.enter_list(b"name\nBo Birch\n")
    cup.pair(1)
    player.page.goto(f"/{cup.route}")
    player.sees("You play A – Bo Birch over the board", ".own")
    assert "over the board" in player.context.request.get("/api/v1/notices/").text()
    cup.post("withdraw/", player="A")
    player.sees("Only the organiser enters players", ".own")
    expect(player.page.get_by_role("button", name="Come back")).to_have_count(0)


def test_the_result_form_opens_with_the_present_result_and_is_never_a_draw_by_default(boss, event):
    cup, page = event(2, format="knockout"), boss.page
    [pairing] = cup.pair(1)
    page.goto(address := f"/{cup.route}pairings/{pairing['id']}/")
    form = page.get_by_role("form", name="The result")
    form.get_by_label("Reason").fill("Seen")
    assert not form.evaluate("form => form.checkValidity()")
    form.get_by_label("Nobody").check()
    reloading(boss, "Save the result")
    boss.sees("Drawn, so it is played again", "#round")

    cup.rule(pairing, "B", kind="forfeit")
    page.goto(address)
    expect(form.get_by_label("Kind")).to_have_value("forfeit")
    expect(form.get_by_label("B", exact=True)).to_be_checked()
    cup.rule(pairing, "A")
    form.get_by_label("Reason").fill("From an old page")
    boss.press("Save the result")
    boss.sees("It is won by A", "form .problem")
    boss.check_page()


def test_ranks_at_a_larger_table_are_corrected_from_what_they_are(boss, event):
    cup, page = event(9, format="knockout", game="rummy", options={"players": 3}), boss.page
    for table in cup.pair(1):
        cup.rule(table, ranks=dict(zip(table["players"], (1, 2, 3), strict=True)))
    first, second, third = table["players"]
    page.goto(f"/{cup.route}pairings/{table['id']}/")
    expect(page.get_by_role("spinbutton", name=second, exact=True)).to_have_value("2")
    page.get_by_role("spinbutton", name=third, exact=True).fill("1")
    page.get_by_label("Reason").fill("A tie")
    reloading(boss, "Save the result")
    assert cup.round(1)[-1]["result"]["winners"] == [first, third]
    cup.pair(2)
    page.goto(f"/{cup.route}bracket/")
    boss.check_page()


def test_a_desk_says_first_what_cannot_be_undone(boss, organisers, letters):
    [division] = League(organisers[0], letters[:4], clock={"days": 3}, round_days=5).start(1)
    page = boss.page
    page.goto(f"/{division.route}desk/")
    assert "forfeited at once" in declined(boss, "Withdraw A")
    assert "cannot be unpaired" in declined(boss, "Start round 2 early")
    page.get_by_label("Whom to disqualify").select_option("B")
    page.get_by_label("The reason for disqualifying").fill("Seen")
    assert "forfeited at once" in declined(boss, "Disqualify")
    assert division.trail() == []
    confirmed(boss, "Disqualify")
    reloading(boss, "Reinstate B")
    assert division.entry("B")["status"] == "active"


def test_an_old_desk_does_not_unpair_a_round_that_was_a_preview(boss, event):
    cup, page = event(4), boss.page
    cup.pair(1, publish=False)
    page.route_web_socket("**/ws/tournaments/**", lambda socket: None)
    page.goto(f"/{cup.route}desk/")
    page.get_by_label("One player").select_option("A")  # a part that is in use is not brought up to date
    cup.pair(1)
    boss.press("Drop the preview")
    boss.sees("Nothing was done", "#round")
    assert cup.get().json()["round"] == 1


def test_an_old_settings_page_changes_only_what_was_changed_on_it(boss, event):
    cup, page = event(4, clock={"initial": 300}, arbiters=["E"], format="round_robin"), boss.page
    page.goto(f"/{cup.route}settings/")
    cup.change(is_open=False, name="Vase", arbiters=["F"], starts_at="2099-01-01T10:00:30Z")
    page.get_by_label("Clock").select_option("7d")
    page.get_by_label("Arbiters").fill("E, G")
    reloading(boss, "Save")
    saved = cup.get().json()
    assert (saved["name"], saved["is_open"], saved["arbiters"]) == ("Vase", False, ["F", "G"])
    assert (saved["no_show_minutes"], saved["starts_at"]) == (7 * 24 * 60, "2099-01-01T10:00:30Z")

    page.goto(f"/{cup.route}settings/")
    cup.pair(1)
    page.get_by_label("Rated", exact=True).check()
    reloading(boss, "Save")
    boss.sees("too late", ".field-rated")
    page.goto(f"/{cup.route}settings/")
    page.get_by_label("Their results are struck").check()
    reloading(boss, "Save")
    assert cup.get().json()["leaver_rule"] == "annul"


def test_an_admin_hands_a_tournament_over_on_its_settings_page(admin, arrive, event):
    cup, staff = event(2, format="knockout"), arrive(admin.name, admin)
    cup.first_seats_win(cup.pair(1))
    staff.page.goto(f"/{cup.route}settings/")
    staff.page.get_by_label("The new organiser").fill("rival")
    confirmed(staff, "Hand it over")
    expect(staff.page.get_by_role("heading", name="Organised by rival")).to_be_visible()
