"""The supervisor replaces what hangs, and nothing that is only busy, waiting or asleep with its machine."""

import subprocess
import sys
import time
from contextlib import contextmanager

import psutil

from tests.faults.cluster import PATIENCE, is_healthy, kill, stopped
from tests.support.club import alive, eventually
from yonder.local import hangs
from yonder.local.locks import exclusive

IMPATIENT = """
import yonder.cli, yonder.local.hangs as hangs
hangs.LONGEST_STOP = hangs.LONGEST_SERVER_STOP = 3
hangs.LONGEST_WAIT = hangs.LONGEST_FIRST_WAIT = 5
yonder.cli.main()
"""


def parts(club):
    """The supervisor's own children, by pid."""
    children = {child.pid for child in psutil.Process(club.process.pid).children()}
    return {
        pid: command for pid, command in club.family().items() if pid in children and "-m yonder" in command
    }


def bot_answers(player):
    match = player.create({"bot": 1})
    player.move(match, "d")
    return eventually(lambda: player.state(match)["to_move"] == [0], PATIENCE)


def test_each_process_that_is_stopped_is_replaced_and_no_other(new_club):
    [player] = new_club.start("serve", "--workers", "2").members("player")
    bot_answers(player)
    before = parts(new_club)
    spared = next(pid for pid, command in before.items() if " web " in command)
    bots = next(pid for pid, command in before.items() if "--queue=bots" in command)
    thinker = psutil.Process(bots).children()[0].pid
    # One of them could have been starting Redis, and so hold its gate.
    with stopped([thinker, *before.keys() - {spared, bots}]), exclusive(new_club.folder / "redis/gate.lock"):
        kill([int((new_club.folder / "redis/pid").read_text())])
        eventually(lambda: alive([thinker, *before]) == {spared}, 60)
    eventually(lambda: is_healthy(new_club), PATIENCE)
    assert bot_answers(player)
    eventually(lambda: sorted(parts(new_club).values()) == sorted(before.values()))


def test_nothing_is_replaced_for_waiting_or_after_the_machine_slept_and_stopped_servers_are_woken(new_club):
    new_club.program = sys.executable
    new_club.launch("-c", IMPATIENT, "serve", "--port", "0")
    eventually(lambda: "Its data" in new_club.output(), PATIENCE)
    before = parts(new_club)
    with stopped(list(new_club.family())):
        time.sleep(6)
    servers = [int((new_club.folder / name / "pid").read_text()) for name in ("postgres", "redis")]
    with stopped(servers):
        eventually(lambda: all(psutil.Process(pid).status() != "stopped" for pid in servers), PATIENCE)
    time.sleep(6)  # for longer than a process may be silent
    assert parts(new_club) == before
    assert "Replacing" not in new_club.output()


def test_postgres_starts_again_although_a_stuck_process_has_outlived_its_main_one(new_club):
    [player] = new_club.start().members("player")
    with new_club.database() as database, stopped([stuck := database.info.backend_pid]):
        kill([psutil.Process(stuck).ppid()])
        eventually(lambda: not alive([stuck]), 60)
    eventually(lambda: is_healthy(new_club), PATIENCE)
    assert bot_answers(player)


@contextmanager
def running(script):
    with subprocess.Popen([sys.executable, "-c", script]) as process:
        try:
            yield process.pid
        finally:
            process.kill()


def test_silence_is_a_hang_after_a_long_wait_or_much_work_but_not_for_being_slow(monkeypatch):
    def is_hung_after_an_hour(silence, pid):
        silence.look(pid, 3600)
        return silence.is_too_long

    with running("import time; time.sleep(600)") as waiting, running("while True: pass") as busy:
        idle, working = hangs.Silence(), hangs.Silence()
        eventually(lambda: is_hung_after_an_hour(idle, waiting))
        idle.end()
        assert not idle.is_too_long

        assert not any(is_hung_after_an_hour(working, busy) for _ in range(10))
        monkeypatch.setattr(hangs, "MOST_WORK", 0.3)
        eventually(lambda: is_hung_after_an_hour(working, busy))
