"""The club as an app: its manifest, its service worker, pushes, being offline, and upgrades."""

import json
import re
import struct
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.browser.person import NETWORK_NOISE, PHONE
from tests.support.club import eventually
from tests.support.push import push_service

numbers = count()

# A real subscription would call the browser maker's service, and a headless browser has no icon to badge.
DEVICE = """
const given = %s;
const unsubscribe = async () => localStorage.removeItem("subscribed");
const made = { ...given, toJSON: () => given, unsubscribe };
PushManager.prototype.getSubscription = async () => (localStorage.subscribed ? made : null);
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.subscribed = applicationServerKey;
  return made;
};
navigator.setAppBadge = async (count) => { window.badge = count; };
Object.defineProperty(Notification, "permission", { get: () => localStorage.permission ?? "default" });
Notification.requestPermission = async () => (localStorage.permission ??= "granted");
"""
# Chromium's headless shell has no place to show a notification, and only a real tap may open a window.
SCREEN = """() => {
  self.shown = [];
  self.opened = [];
  registration.getNotifications = async () => [];
  registration.showNotification = async (title, options) => { shown.push({ title, ...options }); };
  navigator.setAppBadge = async (count) => { self.badge = count; };
  clients.openWindow = async (address) => { opened.push(address); };
  WindowClient.prototype.focus = async function () { opened.push(`focus ${this.url}`); };
}"""
TAP = """(shown) => {
  const notification = { ...shown, close() {} };
  dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil() {} }));
}"""
KEPT = """async () => {
  const kept = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
  return kept.flat().map((request) => new URL(request.url).pathname);
}"""


@pytest.fixture
def pair(club):
    return club.members(*(f"mobile{next(numbers)}" for _ in range(2)))


@pytest.fixture
def phone(club):
    with push_service() as new_phone:
        made = new_phone()
        yield made
        with club.database() as database:  # before the port is given up
            database.execute("DELETE FROM notices_device WHERE endpoint = %s", [made.origin + made.path])


def with_worker(person, club, name):
    reader = person(club, **PHONE, service_workers="allow")
    reader.take_login(club.logged_in(name))
    reader.page.goto("/notices/")
    eventually(lambda: reader.page.evaluate("navigator.serviceWorker.controller?.state") == "activated")
    return reader


def deliver(reader, data):
    session, registrations = reader.context.new_cdp_session(reader.page), []
    session.on(
        "ServiceWorker.workerRegistrationUpdated", lambda news: registrations.extend(news["registrations"])
    )
    session.send("ServiceWorker.enable")
    eventually(lambda: reader.page.evaluate("true") and registrations)
    [origin, number] = (registrations[0][key] for key in ("scopeURL", "registrationId"))
    session.send(
        "ServiceWorker.deliverPushMessage", {"origin": origin, "registrationId": number, "data": data}
    )


def test_the_manifest_has_the_clubs_name_and_icons_of_the_sizes_that_it_gives(club):
    http = club.visitor().http
    lobby = http.get("/").text
    manifest = http.get(re.search(r'rel="manifest" href="(.*?)"', lobby)[1]).json()
    assert f"· {manifest['name']}</title>" in lobby
    apple = {"src": re.search(r'rel="apple-touch-icon" href="(.*?)"', lobby)[1], "sizes": "180x180"}
    for icon in *manifest["icons"], apple:
        assert "{}x{}".format(*struct.unpack(">II", http.get(icon["src"]).content[16:24])) == icon["sizes"]
    assert {(icon["sizes"], icon["purpose"]) for icon in manifest["icons"]} == {
        ("192x192", "any"),
        ("512x512", "any"),
        ("512x512", "maskable"),
    }


def test_a_file_is_kept_only_under_the_address_of_its_own_build(club):
    http = club.visitor().http
    build = http.get("/static/build.txt").text
    assert f'src="/static/{build}/js/page.js"' in http.get("/").text
    for folder, caching in (f"{build}/", "immutable"), ("0123456789ab/", "no-store"), ("", "no-cache"):
        reply = http.get(f"/static/{folder}js/page.js")
        assert (reply.status_code, caching in reply.headers["Cache-Control"]) == (200, True)
    assert "immutable" not in http.get(f"/static/{build}/nothing.js").headers.get("Cache-Control", "")


def test_a_push_goes_from_a_move_to_a_tap_that_opens_the_match(club, person, pair, phone):
    one, other = pair
    reader = with_worker(person, club, other.name)
    page, worker = reader.page, reader.context.service_workers[0]
    reader.context.add_init_script(DEVICE % json.dumps(phone.subscription))
    page.goto("/notices/preferences/")
    page.get_by_label("Push: A challenge").uncheck()
    reader.press("Turn on push on this device")
    reader.sees("(this device)", "#devices")
    phone.club_key = page.evaluate("localStorage.subscribed")
    reader.press("Send a test")
    reader.sees("Last push", "#devices")
    reader.check_page()
    reader.press("Save")
    reader.sees("Your choices are saved.", "main")
    assert other.get("preferences/").json()["off_by_push"] == ["challenge"]

    match = one.create(other, clock={"days": 3})
    assert one.move(match, "a").is_success
    eventually(lambda: page.evaluate("window.badge") == 1)
    eventually(lambda: phone.kinds() == ["test", "turn"])
    worker.evaluate(SCREEN)
    deliver(reader, json.dumps(phone.pushes()[1]))
    [shown] = eventually(lambda: worker.evaluate("shown"))
    assert shown["body"] == f"It is your turn in Drop Four against {one.name}."
    assert eventually(lambda: worker.evaluate("self.badge")) == 1
    address = f"{club.url}/matches/{match}/"
    worker.evaluate(TAP, shown)
    eventually(lambda: worker.evaluate("opened") == [address])
    page.goto(address)
    worker.evaluate(TAP, shown)
    eventually(lambda: worker.evaluate("opened") == [address, f"focus {address}"])
    reader.play("b")
    eventually(lambda: page.evaluate("window.badge") == 0)
    deliver(reader, "not JSON")
    eventually(lambda: worker.evaluate("shown.at(-1).data.path") == "/notices/")

    reader.expected = "status of 401|" + NETWORK_NOISE
    page.goto("/accounts/")
    reader.press("Log out")
    expect(page.get_by_role("link", name="Log in")).to_be_visible()
    eventually(lambda: not page.evaluate("localStorage.subscribed"))
    assert other.get("devices/").json()["results"] == []


@pytest.mark.parametrize(
    ("browser_is", "told"),
    [
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", "only over HTTPS"),
        ("delete window.PushManager; navigator.standalone = false", "Add to Home Screen"),
        ("Object.defineProperty(Notification, 'permission', { value: 'denied' })", "blocks the club’s"),
    ],
)
def test_the_page_says_why_push_cannot_work(club, person, pair, browser_is, told):
    reader = person(club)
    reader.take_login(club.logged_in(pair[0].name))
    reader.context.add_init_script(browser_is)
    reader.page.goto("/notices/preferences/")
    expect(reader.page.locator("[data-when]:visible")).to_have_text([re.compile(told)])


def test_offline_it_says_so_keeps_nothing_private_and_comes_back(club, person, pair):
    reader = with_worker(person, club, pair[0].name)
    page, reader.expected = reader.page, NETWORK_NOISE
    reader.context.set_offline(True)
    reader.sees("You are offline.", "#app-status")
    reader.check_page()
    page.goto("/accounts/")
    reader.sees("You are offline", "h1")
    assert pair[0].name not in page.content()
    assert [path for path in page.evaluate(KEPT) if not path.startswith("/static/")] == ["/offline/"]
    reader.check_page()
    reader.context.set_offline(False)
    expect(page.get_by_role("link", name=pair[0].name, exact=True)).to_be_visible()
    assert page.url == f"{club.url}/accounts/"


def test_after_an_upgrade_an_open_page_loads_again_but_not_while_it_holds_typing(club, person):
    reader = person(club, **PHONE)
    page = reader.page
    page.goto("/accounts/login/")
    page.get_by_label("Name").fill("half a na")
    page.route("**/build.txt", lambda route: route.fulfill(body="0123456789ab"))
    page.evaluate("dispatchEvent(new Event('online'))")
    reader.sees("The club has been updated.", "#app-status")
    reader.check_page()
    expect(page.get_by_label("Name")).to_have_value("half a na")
    with page.expect_event("load"):
        page.get_by_label("Name").evaluate("field => field.form.reset()")
