"""While the engine thinks, nobody waits for it."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from yonder.reviews.actions import advising, reviewing
from yonder.reviews.analyst import Analyst
from yonder.reviews.models import Advice, Review


class Interrupted(Analyst):
    """The real engine, before whose answer something else happens on another connection."""

    def __init__(self, meanwhile):
        super().__init__()
        self.meanwhile, self.results = meanwhile, []

    def ask(self, *question, **about):
        with ThreadPoolExecutor(1) as other:
            self.results.append(other.submit(self.meanwhile).result())
            other.submit(lambda: connection.close()).result()
        try:
            return super().ask(*question, **about)
        finally:
            self._dismiss()


def delete_without_waiting(model):
    with connection.cursor() as cursor:
        cursor.execute("SET lock_timeout = '100ms'")
        cursor.execute(f"DELETE FROM {model._meta.db_table}")
        return cursor.rowcount


@pytest.fixture
def waiting(club):
    [owner] = club.members("reviewed")
    [match] = owner.imported(b"1. a b 2. a b 3. a b 4. a", game="drop-four")["matches"]
    with club.database() as database:
        database.execute("DELETE FROM reviews_review; DELETE FROM reviews_advice")
        database.execute(
            "INSERT INTO reviews_review (match_id, status, total, findings, updated_at)"
            " VALUES (%s, 'running', 7, '[]', now())",
            [match],
        )
        database.execute(
            "INSERT INTO reviews_advice (id, match_id, line, seat, move, status, answer, asked_at)"
            " VALUES ('a', %s, '[]', 0, '', 'running', '{}', now())",
            [match],
        )
        yield
        database.execute("DELETE FROM reviews_review; DELETE FROM reviews_advice")


@pytest.mark.parametrize(("model", "work"), [(Review, reviewing.advance_one), (Advice, advising.answer_one)])
def test_what_the_engine_works_on_is_left_by_other_workers_but_can_be_deleted(waiting, model, work):
    analyst = Interrupted(lambda: (work(Analyst()), delete_without_waiting(model)))
    assert work(analyst)
    assert analyst.results == [(False, 1)]
    assert not model.objects.exists()
