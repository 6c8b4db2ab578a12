"""Makes the bots of this process think by its CPU time, so that a busy machine does not change a result."""

import threading
import time


class CpuTimer(threading.Timer):
    def __init__(self, interval, function, args=None):
        super().__init__(interval, function, args)
        self.end = time.process_time() + interval

    def run(self):
        while (left := self.end - time.process_time()) > 0:
            if self.finished.wait(left):
                return
        self.function(*self.args)


def install():
    time.monotonic, threading.Timer = time.process_time, CpuTimer
