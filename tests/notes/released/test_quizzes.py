"""Release 0.1.0 stored only that a chapter is a quiz, and left the rest to the page."""

import json

import pytest

from tests.notes.released.pin_quizzes import BACKUP
from tests.support.club import Club
from tests.support.commands import succeeds

pytestmark = pytest.mark.thorough


def test_a_quiz_of_the_first_release_opens_and_can_be_solved(tmp_path):
    with Club(tmp_path) as club:
        succeeds(club.run("restore", BACKUP))
        club.start("web")
        for route in json.loads(BACKUP.with_suffix(".json").read_text()).values():
            reader = club.visitor()
            assert reader.http.get(f"/{route.replace('chapters/', '')}", follow_redirects=True).is_success
            assert reader.get(f"{route}quiz/").status_code == 200
            assert reader.get(f"{route}tree/").status_code == 403
            wrong = reader.post(f"{route}quiz/attempts/", moves=["a4"])
            assert (wrong.json()["status"], "The edge can wait" in wrong.text) == ("wrong", True)
            right = reader.post(f"{route}quiz/attempts/", moves=["e4", "e5", "Nf3"])
            assert (right.json()["status"], reader.get(f"{route}tree/").status_code) == ("solved", 200)
        assert "Traceback" not in club.output()
