"""From a pupil's mistake to homework and to training."""

from contextlib import contextmanager

from playwright.sync_api import expect
from psycopg.types.json import Jsonb

import games
from games.lines import Step
from records.exercises.mistakes import exercise_on, position_of
from tests.browser.person import PHONE, reloading
from tests.support.classes import make_class
from tests.support.mistakes import MISSED_WIN, MISTAKE_AT, play


@contextmanager
def under_review(club, pupil, match):
    """Stands in for the engine, which gives way to other tests and so could take minutes."""
    seq = [event["seq"] for event in pupil.events(match) if event["kind"] == "move"][MISTAKE_AT]
    line = [Step(number % 2, move) for number, move in enumerate(MISSED_WIN.split()[:MISTAKE_AT])]
    examined = {"answers": ["a"], "chances": 1, "left": 0, "reply": "b"}
    exercise = exercise_on(games.load("drop-four"), line, 0, "g", examined)
    with club.database() as database:
        database.execute("SELECT pg_advisory_lock(hashtext('reviews.Review'), hashtext(%s))", [match])
        yield
        database.execute(
            "INSERT INTO exercises_mistake"
            " (match_id, seq, player_id, content, position, played, answers, loss, created_at)"
            " SELECT %s, %s, id, %s, %s, 'g', '{a}', 1, now() FROM accounts_user WHERE username = %s",
            [match, seq, Jsonb(exercise.as_json()), position_of(exercise), pupil.name],
        )
        database.execute(
            "INSERT INTO reviews_review (match_id, status, total, findings, updated_at)"
            " VALUES (%s, 'done', 1, %s, now())"
            " ON CONFLICT (match_id) DO UPDATE SET status = 'done', findings = excluded.findings",
            [match, Jsonb([{"seq": seq, "seat": 0, "move": "g", "flaw": "blunder", "loss": 1}])],
        )


def test_a_pupil_trains_on_a_mistake_that_their_coach_then_sets_as_homework(club, person):
    group = make_class(club, ["Ada", "Ben"])
    match = play(*group.pupils)
    coach, pupil = person(club), person(club, **PHONE)
    coach.take_login(club.logged_in(group.coach.name))
    coach.page.goto(f"/classes/{group.id}/")
    coach.page.get_by_role("link", name="Mistakes").click()
    coach.page.get_by_label("Whose games").select_option(label="Ada")
    with under_review(club, group.pupils[0], match):
        reloading(coach, "Find mistakes")
        expect(coach.page.get_by_role("progressbar")).to_be_visible()
    coach.sees("1 of 1 game, and found 1 new exercise.", "#searched")
    coach.sees("Played g. Better was a.", ".proposals")

    coach.expected = "status of 400"
    reloading(coach, "Set as homework")
    coach.sees("Tick at least one proposal.", ".problem")
    coach.page.get_by_role("checkbox", name="Ada").check()
    coach.check_page()

    pupil.take_login(group.pupils[0])
    pupil.page.goto("/train/")
    reloading(pupil, "Find my mistakes")
    expect(pupil.page.locator("#searched")).to_be_visible()
    pupil.check_page()
    pupil.page.goto("/")
    pupil.page.get_by_role("link", name="Train now").click()
    pupil.tap("g")
    pupil.sees("It allows b.", "#remark")
    pupil.sees("It comes back on", "#comes-back")
    pupil.press("Try again")
    pupil.tap("a")
    pupil.sees("Solved!")
    pupil.check_page()
    pupil.page.get_by_role("link", name="Finish").click()
    pupil.sees("Nothing is due now.", "main")

    reloading(coach, "Set as homework")
    coach.sees("The homework is set for 1 pupil.", ".banner")
    pupil.page.goto("/")
    pupil.sees("From your own games", "main")
