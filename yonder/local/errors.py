import sys

ESCAPE = "Percent-encode any special characters of the password."


class CommandError(Exception):
    """Something that the person at the terminal can put right. It is printed without a traceback."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
