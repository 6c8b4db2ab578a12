"""What the tests of leagues do at the pages."""

from tests.browser.person import reloading


def answering(person, name, agrees):
    """Presses a button that asks first, and returns its question."""
    asked = []

    def answer(dialog):
        asked.append(dialog.message)
        dialog.accept() if agrees else dialog.dismiss()

    person.page.once("dialog", answer)
    reloading(person, name) if agrees else person.press(name)
    return "".join(asked)


def organiser_at_the_pages(club, person, name, **device):
    (client,), boss = club.members(name), person(club, **device)
    with club.database() as database:
        database.execute("UPDATE accounts_user SET is_organiser = true WHERE username = %s", [name])
    logged_in(club, boss, name)
    return client, boss


def logged_in(club, person, name):
    cookies = club.logged_in(name).http.cookies.items()
    person.context.add_cookies([{"name": key, "value": value, "url": club.url} for key, value in cookies])
    return person
