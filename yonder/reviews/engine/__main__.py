"""Answers each line of its input with a line of JSON. It ends when its input does."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson

from games import catalog, lines, words
from yonder.local import word_list
from yonder.reviews.engine import answers, judging
from yonder.reviews.engine.words import on_offer
from yonder.web import logs

NICENESS = 12  # on top of the jobs worker's, which makes it more than the bots'
BACKGROUND = 19  # the most that there is


def answer(
    game: str,
    options: dict[str, Any],
    is_lenient: bool,
    line: list[Any],
    version: int | None = None,
    **about: Any,
) -> Any:
    """With a seat and a move, a judgement; with a seat, its best move; with neither, the words on offer.

    With a seat and a mistake, the answers to an exercise on it.
    """
    lenient = catalog.load_lenient(game, options, version)
    think: Callable[..., Any] = judging.judge if "move" in about else judging.best_move if about else on_offer
    if "mistake" in about:
        think = answers.examine
    state = lines.follow(lenient, lenient.start(), line)
    return think(lenient if is_lenient else catalog.load(game, options, version), state, **about)


if __name__ == "__main__":
    os.nice(BACKGROUND if "--background" in sys.argv else NICENESS)
    logs.set_up_without_django()
    if path := os.environ.get("YONDER_WORDS"):
        words.use(word_list.read(Path(path).expanduser()))
    with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as replies:
        for question in sys.stdin.buffer:
            replies.write(orjson.dumps(answer(**orjson.loads(question))) + b"\n")
            replies.flush()
