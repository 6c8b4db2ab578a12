"""Entering results in a Swiss of 41: from the key to the result on the screen, and to its being stored."""

import statistics
import tempfile

from playwright.sync_api import sync_playwright

from tests.browser.chromium import system_chromium
from tests.browser.leagues import organiser_at_the_pages
from tests.browser.person import Person
from tests.support.club import Club
from tests.support.events import Event

TIMES = """async () => {
  const painted = () => new Promise((wake) => requestAnimationFrame(() => setTimeout(wake)));
  const row = document.activeElement, start = performance.now();
  row.dispatchEvent(new KeyboardEvent("keydown", { key: "1", bubbles: true }));
  await painted();
  const shown = performance.now();
  while (row.querySelector("[inert]")) await new Promise((wake) => setTimeout(wake, 1));
  const stored = performance.now();
  await new Promise((wake) => setTimeout(wake, 700));
  const asked = performance.now();
  await fetch("/healthz");
  return [shown - start, stored - start, performance.now() - asked];
}"""


def main():
    with tempfile.TemporaryDirectory() as folder, Club(folder) as club, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=system_chromium())
        client, arbiter = organiser_at_the_pages(club.start(), lambda club: Person(browser, club), "boss")
        cup = Event(client, [], venue="over_the_board", rounds=5)
        cup.enter_list("\n".join(["name", *(f"Player {n}" for n in range(41))]).encode()).raise_for_status()
        for number in range(1, 5):
            cup.first_seats_win(cup.pair(number))
        cup.pair(5)
        arbiter.page.goto(f"/{cup.route}results/5/")
        columns = list(zip(*(arbiter.page.evaluate(TIMES) for _ in range(20)), strict=True))
    print("| step | median | slowest | times the health check |\n|---|---|---|---|")
    for name, times in zip(("shown", "stored", "the health check"), columns, strict=True):
        median = statistics.median(times)
        ratio = median / statistics.median(columns[2])
        print(f"| {name} | {median:.0f} ms | {max(times):.0f} ms | {ratio:.1f} |")


if __name__ == "__main__":
    main()
