"""Starts `yonder web` as a copy of a process that has loaded it, as `yonder serve` does.

A long run starts it a thousand times, and loading takes most of each start.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from importlib import import_module

import psutil


class Launcher:
    def __init__(self, web):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": web.log}
        command = [sys.executable, "-P", __file__, "web", "--port", str(web.port)]
        self.process = subprocess.Popen(command, env=web.environment, cwd="/", text=True, **pipes)

    def launch(self):
        print(file=self.process.stdin, flush=True)
        return Launched(int(self.process.stdout.readline()))

    def close(self):
        self.process.stdin.close()
        self.process.stdout.close()
        self.process.wait()


class Launched(psutil.Process):
    """With as much of `Popen` as a club needs."""

    def poll(self):
        with suppress(psutil.NoSuchProcess):
            if self.is_running() and self.status() != psutil.STATUS_ZOMBIE:
                return None
        return 0


def launch_for_each_line():
    from django.db.migrations.loader import MigrationLoader

    from yonder.cli import main
    from yonder.local import club, running

    club.set_up_django()
    MigrationLoader(None)
    for name in "uvicorn", "websockets.server", *running.SHARED:
        import_module(name)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that Linux reaps them
    while sys.stdin.readline():
        if not (pid := os.fork()):
            os.setsid()
            os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            sys.exit(main())
        print(pid, flush=True)


if __name__ == "__main__":
    launch_for_each_line()
