import json
import os

import pytest

from tests.support.shared import ROOT

# For a longer search: LEAGUE_SEEDS=40 pytest tests/yonder/leagues/test_machine.py
SEEDS, STEPS = int(os.environ.get("LEAGUE_SEEDS", "4")), 40


@pytest.mark.thorough
def test_whatever_people_do_in_a_league_its_boards_tables_draft_and_files_agree(new_club):
    new_club.members("founder")
    new_club.environment["PYTHONPATH"] = str(ROOT)
    script = f"from tests.support.league_machine import main; main(range({SEEDS}), {STEPS})"
    ran = new_club.shell(script, timeout=300 * SEEDS)
    assert ran.returncode == 0, ran.stderr
    report = json.loads(ran.stdout)
    assert report["changed"] == []
    routes = ("join", "withdraw", "team", "substitute", "times", "no-show", "result", "overturn", "close")
    assert [route for route in routes if not report["done"].get(route)] == []
