"""Members who use both the pages and the API, and what an admin does to them."""

import re

from tests.support.client import Client


def new_token(page):
    return re.search(r'id="new-token"[^>]*>(\w+)', page.text)[1]


def cookie(client, kind):
    """The name and value of the client's "sessionid" or "csrftoken", to which each club adds an ending."""
    [found] = [(name, value) for name, value in client.http.cookies.items() if name.startswith(kind)]
    return found


def session_header(client):
    return "=".join(cookie(client, "sessionid"))


def send_csrf(client):
    """Lets a client with a cookie write over the API, as a page's script does."""
    client.http.headers["X-CSRFToken"] = cookie(client, "csrftoken")[1]


def member(club, name):
    """Signed up in the usual way, with a cookie for the pages and a token for the API."""
    visitor = club.visitor()
    visitor.sign_up(name)
    client = Client(club.url, name, new_token(visitor.submit("/accounts/", new_token="")))
    client.http.cookies = visitor.http.cookies
    return client


def bot_of(owner, name):
    return Client(owner.url, f"{name}[bot]", new_token(owner.submit("/accounts/bots/", name=name)))


def admin_page(admin, name):
    found = admin.http.get("/club/members/", params={"q": name}).text
    return re.search(rf'href="(/club/members/\d+/)">{re.escape(name)}<', found)[1]


def say(client, match, text):
    said = client.post(f"matches/{match}/chat/", text=text)
    assert said.status_code == 201, said.text
    return said.json()["id"]


def heard(client, match):
    return [message["text"] for message in client.get(f"matches/{match}/chat/").json()["results"]]
