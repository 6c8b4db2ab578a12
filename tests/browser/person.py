import re
import time

from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import Error, expect

from tests.support.client import PASSWORD
from tests.support.club import eventually
from tests.support.playing import routes

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
NARROW_PHONE = PHONE | {"viewport": {"width": 360, "height": 740}}
# To preload, axe would add inline styles, which the content security policy refuses.
AXE = {"resultTypes": ["violations"], "preload": False}
ONLY_COLOURS = {"runOnly": ["color-contrast", "link-in-text-block"]}
WAYS = {"h": "rotate(0)", "v": "rotate(90)"}  # of a crossword's cursor
DOUBLE_TAP = 0.35  # seconds
NETWORK_NOISE = "WebSocket connection to|net::ERR_|status of 503"

# Playwright's own wait_for_function needs eval, which the content security policy forbids.
AWAIT = """async (given) => {
  const look = %s;
  for (let n = 0; n < 100 && !look(given); n++) await new Promise((wake) => setTimeout(wake, 10));
  return look(given);
}"""
HAS_REACHED = AWAIT % """(seq) => Number(document.getElementById("boards")?.dataset.seq ?? 0) >= seq"""
MIDDLE_OF = (
    AWAIT
    % """({ name, first }) => {
  const node = document.querySelector(`[data-target="${name}"]`);
  if (!node?.checkVisibility({ visibilityProperty: true })) return null;
  if (first && !document.querySelector(".board.playable")) return null;
  node.scrollIntoViewIfNeeded();
  const { x, y, width, height } = node.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""
)
SETTLE = """async () => {
  await Promise.allSettled(document.getAnimations().map((one) => one.finished));
  return Boolean(window.axe);
}"""
RUN_AXE = """async (options) => {
  const { violations } = await axe.run(options);
  return [violations, document.documentElement.scrollWidth];
}"""


class Person:
    last_tap = None  # of a move that `play` entered

    def __init__(self, browser, club, **device):
        device = {"service_workers": "block"} | device  # it would cost each test time, and hide its requests
        self.context = browser.new_context(base_url=club.url, **device)
        self.page, self.touches = self.context.new_page(), device.get("has_touch", False)
        self.errors, self.expected = [], None
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._console)

    def _console(self, message):
        if message.type == "error" and not (self.expected and re.search(self.expected, message.text)):
            self.errors.append(message.text)

    def press(self, name):
        self.page.wait_for_load_state("domcontentloaded")  # until then, a form's script has not run
        self.page.get_by_role("button", name=name, exact=True).click()

    def sign_up(self, name):
        self.page.goto("/accounts/signup/")
        self.page.get_by_label("Name").fill(name)
        self.page.get_by_label("Password").fill(PASSWORD)
        self.press("Sign up")
        expect(self.page.get_by_role("link", name=name, exact=True)).to_be_visible()

    def take_login(self, client):
        """Saves the pages and the hash of a password, where logging in is not what is tested."""
        cookies = client.http.cookies.items()
        self.context.add_cookies([{"name": k, "value": v, "url": client.url} for k, v in cookies])

    def start(self, slug, against, **fields):
        """Fills in the form for a new match."""
        self.page.goto(f"/games/{slug}/")
        self.page.get_by_role("radio", name=against).check()
        for name, value in fields.items():
            field = self.page.locator(f'[name="{name.replace("_", "-", 1)}"]')
            if field.first.get_attribute("type") == "radio":
                field.and_(self.page.locator(f'[value="{value}"]')).check()
            elif field.evaluate("node => node.tagName") == "SELECT":
                field.select_option(str(value))
            else:
                field.fill(str(value))
        self.press("Start the game")
        self.page.wait_for_url("**/matches/**")

    def follow(self, link):
        self.page.goto(link)
        self.page.get_by_role("button", name="Take the seat").click()
        self.page.wait_for_selector("#boards")

    @property
    def match(self):
        return self.page.url.split("/")[4]

    def state(self):
        return self.context.request.get(f"/api/v1/matches/{self.match}/").json()

    def target(self, name):
        return self.page.locator(f'[data-target="{name}"]').first

    def spot(self, name):
        return self.page.locator(f'[data-spot="{name}"]')

    def ready(self):
        self.page.wait_for_selector(".board.playable")

    def tap(self, *targets, **how):
        self.ready()
        self.tap_early(*targets, **how)

    def tap_early(self, *targets, **how):
        for name in targets:
            self.target(name).tap(**how) if self.touches else self.target(name).click(**how)

    def play(self, move, state=None):
        """Enters a move by the targets that the scene names for it, and waits until it is stored."""
        state = state or self.state()
        self.reaches(state["seq"])
        taps = next(taps for taps, spelt in routes(state["scene"]["steps"]) if spelt == move)
        if taps[0] == self.last_tap:
            time.sleep(DOUBLE_TAP)  # or the page would rightly take the two for one
        self.touch(*taps)
        self.last_tap = taps[-1]
        self.reaches(state["seq"] + 1)

    def touch(self, *targets):
        """As a locator's tap does, this lands on whatever is on top, but it takes far fewer messages."""
        tap = self.page.touchscreen.tap if self.touches else self.page.mouse.click
        for number, name in enumerate(targets):
            tap(*self._wait(MIDDLE_OF, {"name": name, "first": number == 0}))

    def write(self, move):
        """Enters a word at the keyboard: in the field, or from its first square."""
        self.ready()
        if laid := re.fullmatch(r"(\w+)([hv]):(\w+)", move):
            square, way, word = laid.groups()
            self.tap(square)
            if self.page.locator(".board .arrow").get_attribute("transform") != WAYS[way]:
                self.tap(square)
            self.page.keyboard.type(word)
        else:
            self.page.get_by_label("Your word").fill(move.partition("<")[0])
        self.page.keyboard.press("Enter")

    def reaches(self, seq):
        self._wait(HAS_REACHED, seq)

    def _wait(self, script, given):
        def look():
            try:
                return self.page.evaluate(script, given)
            except Error as error:
                if "navigation" not in error.message:
                    raise

        return eventually(look)

    def sees(self, text, where="#headline"):
        expect(self.page.locator(where)).to_contain_text(text)

    def sees_moves(self, *moves):
        expect(self.page.locator("#moves button")).to_have_text(list(moves))

    def is_at(self, node):
        expect(self.page.locator("#boards")).to_have_attribute("data-node", re.compile(f"^{node}$"))

    def draw(self, start, end):
        """An arrow, with the right button."""
        self.spot(start).hover()
        self.page.mouse.down(button="right")
        self.spot(end).hover()
        self.page.mouse.up(button="right")

    def check_page(self, schemes=("light", "dark")):
        """axe in light and dark, and nothing wider than the screen."""
        for number, scheme in enumerate(schemes):
            self.page.emulate_media(color_scheme=scheme)
            if not self.page.evaluate(SETTLE):
                self.page.evaluate(AXE_SCRIPT)
            # Only colours differ between the schemes.
            violations, width = self.page.evaluate(RUN_AXE, AXE | (ONLY_COLOURS if number else {}))
            report = AxeResults({"violations": violations}).generate_report
            assert not violations, f"{self.page.url}, {scheme}:\n{report()}"
            assert width <= self.page.viewport_size["width"]


def reloading(person, name):
    with person.page.expect_navigation():
        person.press(name)
