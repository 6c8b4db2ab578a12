from playwright.sync_api import expect

from tests.browser.person import NARROW_PHONE
from tests.support.club import eventually


def arrive(club, person, name, **device):
    (client,) = club.members(name)
    one = person(club, **device)
    one.take_login(club.logged_in(name))
    one.page.goto("/")
    return one, client


def seek(one, clock):
    one.page.get_by_label("Game to find").select_option("drop-four")
    one.press(clock)
    expect(one.page.locator("#seeking")).to_contain_text("Seeking Drop Four")


def test_a_seek_lasts_through_a_reload_and_a_bots_game_and_one_tap_takes_it(club, person):
    waiter, _ = arrive(club, person, "waits-a-while", **NARROW_PHONE)
    taker, _ = arrive(club, person, "takes-a-seek")
    seek(waiter, "15 min + 10 s")
    waiter.page.reload()
    waiter.check_page()
    waiter.press("Play a bot meanwhile")
    waiter.page.wait_for_url("**/matches/**")
    offer = taker.page.locator("#seeks li", has_text="waits-a-while")
    offer.get_by_role("button", name="Play").click()
    taker.page.wait_for_url("**/matches/**")
    expect(waiter.page).to_have_url(taker.page.url)
    expect(waiter.page.locator("#seeking")).to_have_count(0)


def test_a_live_seek_ends_with_its_tab_and_members_follow_and_challenge(club, person):
    leaver, _ = arrive(club, person, "leaves-soon")
    friend, client = arrive(club, person, "stays-on", **NARROW_PHONE)
    friend.page.goto("/people/")
    friend.press("Follow leaves-soon")
    expect(friend.page.get_by_role("region", name="You follow")).to_contain_text("Online")
    friend.check_page()
    friend.page.get_by_role("link", name="Challenge leaves-soon").click()
    friend.page.get_by_role("link", name="Chomp").click()
    expect(friend.page.get_by_label("Their name", exact=True)).to_have_value("leaves-soon")

    def is_offered():
        return "leaves-soon" in [one["player"] for one in client.get("seeks/").json()["results"]]

    seek(leaver, "5 min + 3 s")
    eventually(is_offered)
    leaver.page.close()
    eventually(lambda: not is_offered())
