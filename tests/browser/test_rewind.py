"""An arbiter on a phone puts a finished game back, and an open page follows."""

import os

from tests.browser.person import reloading
from tests.support.events import LIVE


def test_a_slip_is_put_back_and_play_goes_on(club, person, event):
    cup = event(2, clock=LIVE)
    [pairing] = cup.pair(1)
    match, sides = pairing["matches"][0], [cup.players[name] for name in pairing["players"]]
    for number, move in enumerate("ababaga"):
        sides[number % 2].move(match, move)
    player, arbiter = (person(club, viewport={"width": 360, "height": 740}) for _ in range(2))
    player.take_login(club.logged_in(sides[1].name))
    player.page.goto(f"/matches/{match}/")
    player.sees_moves(*"ababaga")

    arbiter.take_login(club.logged_in(cup.organiser.name))
    arbiter.page.goto(f"/{cup.route}pairings/{pairing['id']}/")
    arbiter.page.get_by_label("To just after").select_option(index=1)
    arbiter.page.get_by_label("Why it goes back").fill("A mouse slip")
    arbiter.check_page(["light"])
    if folder := os.environ.get("SHOTS"):
        arbiter.page.screenshot(path=f"{folder}/rewind.png", full_page=True)
    arbiter.page.once("dialog", lambda dialog: dialog.accept())
    reloading(arbiter, "Put the game back")

    player.sees("The arbiter put the game back (“A mouse slip”).", "#prompt")
    player.sees_moves(*"ababa")
    if folder:
        player.page.screenshot(path=f"{folder}/rewound.png", full_page=True)
    sides[0].act(match, "resume")
    player.sees("asks to resume", "#offers")
    player.press("Resume")
    player.sees("Your turn")
