import pytest
from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.support.leagues import Division, League


def reloading(person, name):
    with person.page.expect_navigation():
        person.press(name)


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
    page.get_by_label("First start").fill("2099-07-01T20:00")
    page.get_by_label("Arbiters").fill("director")
    boss.expected = "status of 400"
    reloading(boss, "Make the league")
    boss.sees("At most half of a division", ".field-promote")
    page.get_by_label("How many go up and down").fill("1")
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
    reloading(boss, "Start season 1 now")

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
    reloading(boss, "Start season 2 now")
    player.page.get_by_role("link", name="C – climber").click()
    letters[2].move(player.match, "d")
    player.sees("Your turn")
    player.play("c")
    player.sees_moves("d", "c")

    page.get_by_role("link", name="climber", exact=True).click()
    expect(page.locator(".path td a")).to_have_text(["2▼", "1▲"])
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
    reloading(tokyo, "Accept")
    reloading(paris, "Take your seat")
    paris.sees("you can claim a no-show", "#part")
    tokyo.press("Take your seat")
    for player in tokyo, paris:
        player.page.wait_for_url("**/matches/**")
