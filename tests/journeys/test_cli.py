import json
import subprocess
import sys

from games import catalog
from tests.support.playing import Sitting
from tests.support.shared import ROOT

PINNED = (catalog.kit("tafl").folder / "pinned.json").read_text()


def test_verify_needs_no_database_and_says_when_it_checked_only_the_rules(new_club):
    result = new_club.run("verify", "-", input=PINNED + Sitting().export().decode())
    finished, running = result.stdout.splitlines()
    assert result.returncode == 0
    assert json.loads(PINNED)["head"] in finished
    assert "only its rules" in running
    assert not new_club.folder.exists()


def test_verify_names_a_bad_record_and_checks_the_rest(new_club, tmp_path):
    forged = json.loads(PINNED)
    del forged["events"][6]
    (file := tmp_path / "records.json").write_text(f"{json.dumps(forged)}\n{PINNED}")
    result = new_club.run("verify", file)
    assert result.returncode == 1
    assert result.stderr.startswith("record 1: event 7:")
    assert result.stdout.startswith("record 2: ok")


def test_verify_refuses_a_missing_or_empty_file(new_club, tmp_path):
    (tmp_path / "empty").touch()
    for name, reason in ("missing", "No such file"), ("empty", "no records"):
        result = new_club.run("verify", tmp_path / name)
        assert (result.returncode, result.stderr.count("\n")) == (1, 1)
        assert reason in result.stderr


def test_token_makes_all_the_accounts_or_none(club):
    result = club.run("token", "innocent", "not a name")
    assert (result.returncode, result.stdout) == (1, "")
    assert "'not a name' cannot be a name" in result.stderr
    assert club.run("token", "helper", "--staff").returncode == 0
    with club.database() as database:
        found = "SELECT username, is_staff FROM accounts_user WHERE username IN ('innocent', 'helper')"
        assert database.execute(found).fetchall() == [("helper", True)]


def test_manage_py_uses_the_same_database_and_no_migration_is_missing(club, north):
    def manage(*arguments):
        command = [sys.executable, ROOT / "manage.py", *arguments]
        return subprocess.run(command, env=club.environment, capture_output=True, text=True)

    assert "north" in manage("shell", "-c", "print(*User.objects.all())").stdout
    assert manage("makemigrations", "--check", "--dry-run").returncode == 0
