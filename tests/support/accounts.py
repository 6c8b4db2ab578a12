"""Members who use both the pages and the API, and what an admin does to them."""

import re
from html.parser import HTMLParser

from tests.support.client import Client
from tests.support.club import eventually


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


def reset_link(admin, name):
    users = f"/admin/accounts/user/?q={name}"
    told = admin.submit(users, action="make_reset_links", _selected_action=number_of(admin, name)).text
    return re.search(r"http://\S+/reset/[\w/-]+", told)[0]


def number_of(admin, name):
    return admin_page(admin, name).split("/")[-2]


def invitation(admin):
    return re.search(r'id="new-link"[^>]*>([^<]+)', admin.submit("/club/", invite="").text)[1]


def is_logged_in(client):
    return client.http.get("/accounts/").status_code == 200


class OpenForm(HTMLParser):
    """The form with a certain field, on a page that is opened now and sent later."""

    def __init__(self, client, page, field):
        super().__init__()
        self.client, self.page, self.forms, self.area = client, page, [{}], None
        self.feed(client.http.get(page).text)
        self.fields = next(form for form in self.forms if field in form)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.area = given["name"] if tag == "textarea" else None
        if tag == "form":
            self.forms.append({})
        elif tag in ("input", "textarea") and "name" in given and given.get("type") != "submit":
            is_box = given.get("type") in ("checkbox", "radio")
            if not is_box or "checked" in given:
                self.forms[-1][given["name"]] = given.get("value", "on" if is_box else "")

    def handle_data(self, data):
        if self.area:
            self.forms[-1][self.area], self.area = data.strip(), None

    def send(self, **changes):
        """None unticks a box."""
        fields = {name: value for name, value in (self.fields | changes).items() if value is not None}
        return self.client.http.post(self.page, data=fields, follow_redirects=True)


def say(client, match, text):
    said = client.post(f"matches/{match}/chat/", text=text)
    assert said.status_code == 201, said.text
    return said.json()["id"]


def heard(client, match):
    return [message["text"] for message in client.get(f"matches/{match}/chat/").json()["results"]]


def set_member(club, name, **columns):
    with club.database() as database:
        for column, value in columns.items():
            database.execute(f"UPDATE accounts_user SET {column} = %s WHERE username = %s", [value, name])


def tables_that_hold(club, text):
    """Every row of every table is searched, as a dump would write it."""
    with club.database() as database:
        tables = database.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall()
        search = 'SELECT FROM "{}" AS one WHERE one::text ILIKE %s LIMIT 1'
        return {name for (name,) in tables if database.execute(search.format(name), [f"%{text}%"]).rowcount}


def told(member, text):
    eventually(lambda: any(text in one["text"] for one in member.get("notices/").json()["results"]))
