"""`make screenshots`: remakes the pictures in docs/images, from a demo club of its own."""

import re
import sys
import tempfile
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import system_chromium
from tests.browser.person import PHONE, Person
from tests.support.club import Club, eventually
from tests.support.events import LIVE, Event
from tests.support.shared import ROOT

IMAGES = ROOT / "docs" / "images"
LAPTOP = {"viewport": {"width": 1120, "height": 720}}
TALL = {"viewport": {"width": 1120, "height": 860}}
ORGANISER, PLAYER, OPPONENT = "demo-organiser", "demo-1", "demo-2"
SWISS_FIELD = [f"demo-{number}" for number in range(1, 7)]
TAFL_OPENING = ["d1-d3", "e5-e2", "a4-c4", "g5-g3", "k4-i4", "f4-f3"]
LEGALS_MATE = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0"


class Studio:
    """The club, and its members at the API and in a browser."""

    def __init__(self, club, browser):
        self.club, self.browser, self.people = club, browser, []
        self.members = {member.name: member for member in club.members(ORGANISER, *SWISS_FIELD)}

    def person(self, name, device=LAPTOP):
        person = Person(self.browser, self.club, **device, locale="en-GB", timezone_id="UTC")
        self.members[name].post("notices/seen/", up_to=2**31).raise_for_status()  # empties the bell
        cookies = self.club.logged_in(name).http.cookies
        person.context.add_cookies(
            [{"name": key, "value": value, "url": self.club.url} for key, value in cookies.items()]
        )
        self.people.append(person)
        return person

    def demo(self, kind, name):
        """What `yonder demo` made under that name."""
        listed = self.members[ORGANISER].get(f"{kind}/").json()["results"]
        return next(one for one in listed if name in (one.get("name"), one.get("title")))

    def imported_game(self):
        """A short chess game with a blunder. Importing it again gives the same match."""
        pgn = f'[White "{PLAYER}"]\n[Black "{OPPONENT}"]\n\n{LEGALS_MATE}'
        return self.members[PLAYER].imported(pgn.encode(), visibility="public")["matches"][0]


def shoot(person, name, down_to=None):
    """Saves what the screen shows, or the page from its top down to the end of an element."""
    page, area = person.page, {}
    page.wait_for_load_state("networkidle")
    page.mouse.move(0, 0)
    if down_to:
        page.evaluate("scrollTo(0, 0)")
        box = down_to.bounding_box()
        size = {"width": page.viewport_size["width"], "height": box["y"] + box["height"] + 12}
        area = {"full_page": True, "clip": {"x": 0, "y": 0} | size}
    page.screenshot(path=IMAGES / f"{name}.png", animations="disabled", caret="initial", **area)
    print(f"docs/images/{name}.png")


def starting_a_match(studio):
    player = studio.person(PLAYER)
    player.page.goto("/games/tafl/")
    player.page.get_by_role("radio", name="A friend, by link").check()
    shoot(player, "new-match", down_to=player.page.get_by_role("button", name="Start the game"))


def playing(studio):
    seats = studio.members[PLAYER], studio.members[OPPONENT]
    match = seats[0].create(seats[1], game="tafl", options={"size": 11}, clock=LIVE)
    for number, move in enumerate(TAFL_OPENING):
        seats[number % 2].move(match, move).raise_for_status()
    player = studio.person(PLAYER)
    player.page.goto(f"/matches/{match}/")
    player.tap("h1")
    shoot(player, "match")
    seats[0].act(match, "resign").raise_for_status()


def playing_on_a_phone(studio):
    player = studio.person(PLAYER, PHONE | {"viewport": {"width": 375, "height": 740}})
    player.start("rummy", "A bot")
    player.ready()
    shoot(player, "match-on-a-phone")


def agreeing_on_a_time(studio):
    organiser = studio.members[ORGANISER]
    terms = {"name": "Demo Live League", "game": "chess", "clock": LIVE, "players": [PLAYER, OPPONENT]}
    league = organiser.post("leagues/", **terms).raise_for_status().json()
    organiser.post(f"leagues/{league['id']}/seasons/", number=1).raise_for_status()
    opponent, player = studio.person(OPPONENT), studio.person(PLAYER, PHONE)
    opponent.page.goto("/fixtures/")
    opponent.page.locator('a[href*="/fixtures/"]', has_text=terms["name"]).click()
    day = datetime.now(UTC) + timedelta(days=2)
    opponent.page.locator("[type=datetime-local]").fill(f"{day:%Y-%m-%d}T19:00")
    opponent.press("Offer this time")
    expect(opponent.page.get_by_role("button", name="Take it back")).to_be_visible()
    player.page.goto(opponent.page.url)
    shoot(player, "fixture", down_to=player.page.get_by_role("button", name=re.compile(r"Offer \d")).nth(2))


def annotating(studio):
    player = studio.person(PLAYER, TALL)
    player.page.goto(f"/matches/{studio.imported_game()}/replay/")
    player.page.locator("#notation .move", has_text="Nxe5").click()
    player.draw("c4", "f7")
    player.draw("c3", "d5")
    player.page.get_by_text("!!", exact=True).click()
    player.page.get_by_label("Your comment").fill("If Black takes the queen, White mates in two.")
    player.sees("White mates in two.", "#notation")
    player.sees("Saved", "#saved")
    shoot(player, "notes")


def reviewing(studio):
    member, match = studio.members[PLAYER], studio.imported_game()
    member.post(f"matches/{match}/review/").raise_for_status()
    eventually(lambda: member.get(f"matches/{match}/review/").json()["status"] == "done", seconds=180)
    player = studio.person(OPPONENT, TALL)
    player.page.goto(f"/matches/{match}/replay/")
    player.press("Review")
    player.page.locator("#chances circle.blunder").last.click()
    shoot(player, "review")


def studying(studio):
    organiser = studio.person(ORGANISER, TALL)
    organiser.page.goto(f"/studies/{studio.demo('studies', 'Demo Study')['id']}/")
    organiser.press("Chapters")
    organiser.page.locator("#notation .variation .move").first.click()
    shoot(organiser, "study")


def setting_up(studio):
    player = studio.person(PLAYER, TALL)
    player.page.goto("/games/tafl-brandubh/editor/?setup=/2t4/1t3t1/2T4/t3K2/7/3tT2/7/ vikings")
    player.press("viking")
    shoot(player, "editor")


def running_a_swiss(studio):
    field = [studio.members[name] for name in SWISS_FIELD]
    swiss = Event(studio.members[ORGANISER], field, name="Demo Cup", game="chess", rounds=3)
    organiser = studio.person(ORGANISER)
    page = organiser.page
    page.goto(f"/{swiss.route}desk/")
    organiser.press("Preview it first")
    shoot(organiser, "tournament-desk", down_to=page.get_by_label("Cells from a spreadsheet"))

    pairing = swiss.pair(1)[0]
    swiss.rule(pairing, pairing["players"][0], reason="Played over the board.").raise_for_status()
    organiser = studio.person(ORGANISER, PHONE)
    page = organiser.page
    page.goto(f"/{swiss.route}pairings/{pairing['id']}/")
    page.get_by_label(pairing["players"][1]).check()
    page.get_by_label("Reason").fill("It was the other way round.")
    shoot(organiser, "correct-a-result", down_to=page.locator("#result"))


def running_a_league(studio):
    address = studio.demo("leagues", "Demo League")["url"]
    player = studio.person(PLAYER)
    player.page.goto(address)
    shoot(player, "league", down_to=player.page.locator("table").first)
    organiser = studio.person(ORGANISER)
    organiser.page.goto(f"{address}desk/")
    shoot(organiser, "league-desk", down_to=organiser.page.locator("table").first)


def moving_in(studio):
    organiser = studio.person(ORGANISER)
    page = organiser.page
    page.goto(f"{studio.demo('leagues', 'Demo Championship')['url']}import/")
    rows = [
        "Season,Division,Round,White,Black,Result",
        "12,1,1,demo-1,Demo Two,1-0",
        "12,1,2,demo-3,demo-1,½-½",
    ]
    page.get_by_label("Cells from a spreadsheet").fill("\n".join(rows))
    organiser.press("Check the table")
    shoot(organiser, "league-history", down_to=page.get_by_label("Who demo-1 is"))
    page.goto(f"{studio.demo('leagues', 'Demo Team Swiss')['url']}pool/")
    shoot(organiser, "league-teams", down_to=page.locator("section.card").first)


def in_a_hall(studio):
    organiser = studio.person(ORGANISER)
    organiser.page.goto(f"{studio.demo('tournaments', 'Demo Club Evening #2')['url']}results/1/")
    shoot(organiser, "results", down_to=organiser.page.locator("#onwards"))


def a_leagues_week(studio):
    organiser = studio.person(ORGANISER)
    organiser.page.goto("/inbox/")
    shoot(organiser, "inbox", down_to=organiser.page.locator(".roster"))


def coaching(studio):
    coach, taught = studio.person(ORGANISER), studio.demo("classes", "Demo Class")
    coach.page.goto(f"/classes/{taught['id']}/lesson/")
    shoot(coach, "lesson", down_to=coach.page.locator(".lesson-boards"))
    coach.page.get_by_role("link", name="Homework", exact=True).click()
    coach.page.get_by_role("link", name="Demo Homework").click()
    shoot(coach, "homework", down_to=coach.page.locator(".legend"))


SCENES = [
    starting_a_match,
    playing,
    playing_on_a_phone,
    agreeing_on_a_time,
    annotating,
    reviewing,
    studying,
    setting_up,
    running_a_swiss,
    running_a_league,
    in_a_hall,
    moving_in,
    a_leagues_week,
    coaching,
]


def main():
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, Club(folder) as club, sync_playwright() as playwright:
        filled = club.run("demo", timeout=600)
        assert filled.returncode == 0, filled.stderr
        studio = Studio(club.start(), playwright.chromium.launch(executable_path=system_chromium()))
        for scene in (one for one in SCENES if one.__name__ in sys.argv[1:] or not sys.argv[1:]):
            scene(studio)
            while studio.people:
                person = studio.people.pop()
                person.context.close()
                assert not person.errors, person.errors


if __name__ == "__main__":
    main()
