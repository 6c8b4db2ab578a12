import json
import os

import pytest

from tests.support.shared import ROOT

# For a longer search: TOURNAMENT_SEEDS=60 pytest tests/yonder/tournaments/test_machine.py
SEEDS, STEPS = int(os.environ.get("TOURNAMENT_SEEDS", "3")), 30


@pytest.mark.thorough
def test_whatever_people_do_in_a_tournament_its_table_bracket_and_files_agree(new_club):
    new_club.members("founder")
    new_club.environment["PYTHONPATH"] = str(ROOT)
    script = f"from tests.support.tournament_machine import main; main(range({SEEDS}), {STEPS})"
    ran = new_club.shell(script, timeout=200 * SEEDS)
    assert ran.returncode == 0, ran.stderr
    done = json.loads(ran.stdout)
    routes = ("join", "withdraw", "disqualify", "byes", "rounds", "result", "delete rounds")
    assert [route for route in routes if not done.get(route)] == []
