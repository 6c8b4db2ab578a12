"""A supervised process shows that its main loop runs, by writing to a pipe."""

import os
from contextlib import suppress

PIPE = "YONDER_SIGNS"  # the descriptor's number
EVERY = 1  # seconds


def give() -> None:
    if descriptor := os.environ.get(PIPE):
        with suppress(BlockingIOError, BrokenPipeError):  # the supervisor is stopped, or gone
            os.write(int(descriptor), b".")
