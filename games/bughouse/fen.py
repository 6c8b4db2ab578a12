"""The FENs of both boards, with a bar between them."""

from dataclasses import replace

from games.core.notation import Arrangement, Notation

BOARDS = "AB"


def halves(text: str) -> list[str]:
    if len(fens := text.split("|")) != len(BOARDS):
        raise ValueError("it must be a FEN for each board, with | between them")
    return [fen.strip() for fen in fens]


class TwoFens(Notation):
    """Places and details begin with their board's letter, as in "A:e4"."""

    def __init__(self, single: Notation) -> None:
        self.single = single
        self.details = [
            replace(one, name=f"{board}:{one.name}", label=f"Board {board}: {one.label}")
            for one in single.details
            for board in BOARDS
        ]

    def read(self, text: str) -> Arrangement:
        boards = dict(zip(BOARDS, map(self.single.read, halves(text)), strict=True))
        return Arrangement(
            [(f"{board}:{place}", piece) for board, one in boards.items() for place, piece in one.pieces],
            {
                f"{board}:{name}": value
                for board, one in boards.items()
                for name, value in one.details.items()
            },
        )

    def write(self, arrangement: Arrangement) -> str:
        return " | ".join(self.single.write(_half(arrangement, f"{board}:")) for board in BOARDS)


def _half(both: Arrangement, prefix: str) -> Arrangement:
    return Arrangement(
        [(place.removeprefix(prefix), piece) for place, piece in both.pieces if place.startswith(prefix)],
        {name.removeprefix(prefix): value for name, value in both.details.items() if name.startswith(prefix)},
    )
