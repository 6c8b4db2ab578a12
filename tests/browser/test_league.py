import pytest
from playwright.sync_api import expect

from tests.browser.leagues import answering, logged_in, organiser_at_the_pages
from tests.browser.person import PHONE, reloading
from tests.support.leagues import LIVE, Division, Fixture, League, hence


def tab(person, name):
    person.page.get_by_role("navigation", name="This league").get_by_role("link", name=name).click()


def test_from_creating_a_league_to_the_second_seasons_first_move(club, person, letters, organisers):
    boss, player = person(club, timezone_id="Europe/Paris"), person(club, timezone_id="Asia/Tokyo", **PHONE)
    boss.sign_up("secretary")
    player.sign_up("climber")
    with club.database() as database:
        database.execute("UPDATE accounts_user SET is_organiser = true WHERE username = 'secretary'")
    page = boss.page
    page.get_by_role("link", name="Leagues").click()
    page.get_by_label("The game of a new league").select_option("drop-four")
    boss.press("New league")
    page.get_by_label("Name", exact=True).fill("Winter <b>League</b>")
    page.get_by_label("Most in a division").fill("2")
    page.get_by_label("How many go up and down").fill("2")
    page.get_by_label("First start").fill("2099-07-01T20:00")
    page.get_by_label("Arbiters").fill("director")
    boss.expected = "status of 400"
    reloading(boss, "Make the league")
    boss.sees("At most half of a division", ".field-promote")
    page.get_by_label("How many go up and down").fill("")
    boss.check_page(["light"])
    reloading(boss, "Make the league")
    home = page.url.removesuffix("desk/")
    for name in "ABC":
        page.get_by_label("A member's name").fill(name)
        reloading(boss, "Enter them")

    player.page.goto(home)
    expect(player.page.get_by_role("heading", level=1)).to_have_text("Winter <b>League</b>")
    player.sees("Jul 2, 2099, 3:00 AM", "#event")
    reloading(player, "Join season 1")
    boss.sees("climber", "#part")
    for move in "Move C up", "Move B down":
        reloading(boss, move)
    boss.check_page(["light"])
    assert "cannot be undone" in answering(boss, "Start season 1 now", agrees=True)

    player.sees("You are in division 2", "#event")
    league = League.at(home.removeprefix(f"{club.url}/"), organisers[0], letters)
    top, bottom = (Division(league, shown) for shown in league.get("seasons/1/")["divisions"])
    bottom.lose(bottom.between("B", "climber")["matches"][0], "B")
    expect(player.page.locator("tr.mine.promotion .form")).to_have_text("W")
    player.check_page()
    top.end_in_order("CA")
    player.sees("Its champion is C", "#part")

    tab(boss, "Desk")
    expect(page.get_by_role("row", name="climber")).to_contain_text("Promoted, from 2")
    answering(boss, "Start season 2 now", agrees=True)
    player.page.get_by_role("link", name="C – climber").click()
    letters[2].move(player.match, "d")
    player.sees("Your turn")
    player.play("c")
    player.sees_moves("d", "c")

    page.get_by_role("link", name="climber", exact=True).click()
    expect(page.locator(".path td a")).to_have_text(["2", "1▲"])
    for name in "Seasons", "Members", "Rules", "Settings":
        tab(boss, name)
        boss.check_page(["light"])
    expect(page.get_by_label("First start")).to_have_value("2099-07-01T20:00")


@pytest.mark.thorough
def test_two_players_in_different_zones_agree_on_a_time_and_sit_down(club, person, organisers):
    paris, tokyo = person(club, timezone_id="Europe/Paris"), person(club, timezone_id="Asia/Tokyo", **PHONE)
    paris.sign_up("parisian")
    tokyo.sign_up("edokko")
    League(organisers[0], [], players=["parisian", "edokko"], clock={"initial": 600}).start(1)
    for player in paris, tokyo:
        player.page.goto("/fixtures/")
        player.page.get_by_role("link", name="Offer a time").click()
    year = paris.page.evaluate("new Date().getFullYear() + (new Date().getMonth() > 4)")
    paris.page.get_by_label("A time that suits you").fill(f"{year}-06-01T13:00")
    reloading(paris, "Offer this time")
    tokyo.sees("Jun 1, 8:00 PM", ".offers")
    tokyo.check_page(["light"])
    reloading(tokyo, "Accept")
    paris.sees("Jun 1, 1:00 PM. The game opens here then.", "#part")

    reloading(paris, "Offer to play now")
    reloading(tokyo, "Offer to play now")
    reloading(paris, "Take your seat")
    paris.sees("you can claim a no-show", "#part")
    tokyo.press("Take your seat")
    for player in tokyo, paris:
        player.page.wait_for_url("**/matches/**")


@pytest.mark.thorough
def test_an_old_settings_page_changes_only_what_was_changed_on_it(club, person, letters):
    client, boss = organiser_at_the_pages(club, person, "settler")
    turns = [{"game": "tafl", "options": {"size": size}} for size in (7, 9)]
    league = League(client, letters[:2], rotation=turns, starts_at="2099-01-01T10:00:30Z", promote=None)
    boss.page.goto(f"/{league.route}settings/")
    newer = {"is_open": False, "arbiters": ["C"], "clock": LIVE, "division_size": 12}
    before = client.patch(league.route, **newer).json()
    boss.page.get_by_label("Name", exact=True).fill("Renamed")
    reloading(boss, "Save")
    assert league.get() == before | {"name": "Renamed"}


@pytest.mark.thorough
def test_the_desk_says_what_cannot_be_undone_before_it_does_it(club, person):
    client, boss = organiser_at_the_pages(club, person, "cautious", **PHONE)
    league = League(client, club.members("stays", "goes", "waits"), clock=LIVE, leaver_rule="annul")
    fixture = Fixture(club, league.start(1)[0], "stays", "goes")
    fixture.agree(hence(days=9), "stays", "goes")
    boss.page.goto(f"/{league.route}desk/")
    boss.sees("The last agreed fixture is on", "#part")
    boss.check_page(["light"])
    boss.page.get_by_label("A new deadline").fill(hence(days=3)[:16])
    for label in "Whom to withdraw", "Whom to disqualify":
        boss.page.get_by_label(label).select_option("goes")
    boss.page.get_by_label("The reason for disqualifying").fill("An engine")
    consequences = {
        "Move the deadline": "are called off",
        "Close the season now": "cannot be undone",
        "Disqualify": "They forfeit the fixtures",
        "Withdraw now": "are annulled. This cannot be undone.",
    }
    for button, consequence in consequences.items():
        assert consequence in answering(boss, button, agrees=False)
    assert (fixture.get()["result"], bool(fixture.get()["starts_at"])) == (None, True)
    answering(boss, "Withdraw now", agrees=True)
    assert fixture.get()["result"]["winners"] == ["stays"]


@pytest.mark.thorough
def test_a_player_sees_a_clash_before_accepting_it(club, person, organisers):
    league = League(organisers[0], club.members("booked", "first-asker", "second-asker"), clock=LIVE)
    (division,), at = league.start(1), hence(days=2)
    first, second = (Fixture(club, division, "booked", f"{nth}-asker") for nth in ("first", "second"))
    second.post("times", "second-asker", times=[at])
    player = logged_in(club, person(club, **PHONE), "booked")
    player.page.goto(f"/{division.route}fixtures/{second.id}/")
    first.agree(at, "booked", "first-asker")
    player.sees("booked has another fixture then", ".offers")
    player.check_page(["light"])
    reloading(player, "Accept despite the clash")
    assert second.get()["starts_at"] == at


def test_a_preset_fills_the_form_and_the_rule_book_is_written(club, person):
    _, head = organiser_at_the_pages(club, person, "league-head")
    page = head.page
    page.goto("/leagues/")
    page.get_by_label("The game of a new league").select_option("Chess")
    page.get_by_label("The kind of league").select_option("teams")
    head.press("New league")
    expect(page.get_by_label("Rounds", exact=True)).to_have_value("8")
    expect(page.get_by_label("All meet")).to_be_hidden()
    box, label, hint = (
        page.locator(f".field-plans {part}").bounding_box() for part in ("#id_plans", "label", ".hint")
    )
    assert box["x"] < label["x"] == hint["x"]
    page.get_by_label("Name", exact=True).fill("Weekly teams")
    page.get_by_label("The first season's number").fill("14")
    page.get_by_label("For a bye").fill("0.5")
    page.get_by_label("Clock", exact=True).select_option("Another clock")
    page.get_by_label("Time at the start").fill("50")
    page.get_by_label("Time added for each move").fill("10")
    head.press("Make the league")
    head.sees("50 min + 10 s · Rated · Registration for season 14", "#event .lede")
    page.get_by_role("link", name="Rules", exact=True).click()
    page.get_by_role("link", name="Write a rule book").click()
    page.get_by_role("textbox", name="The rule book").fill("## Turning up\n\nBe on **time**.")
    head.press("Save")
    expect(page.get_by_role("heading", name="Turning up")).to_be_visible()
    head.sees("A win gives 2, a draw 1 and a loss 0. A bye gives 0.5. Ties go by Board points", "#part")
    page.set_viewport_size({"width": 360, "height": 700})
    head.check_page(["light"])
    page.get_by_role("link", name="Settings").click()
    page.get_by_label("For a bye").fill("2")
    head.press("Save")
    page.wait_for_url("**/desk/")
    shown = head.context.request.get(f"/api/v1/leagues/{page.url.split('/')[4]}/").json()
    assert (shown["points"], shown["clock"]["initial"]) == ({"win": 2, "draw": 1, "loss": 0, "bye": 2}, 3000)
