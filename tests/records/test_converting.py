"""Reading a game only to write it as PGN again gives the very bytes that a whole reading does."""

import io
from dataclasses import replace
from random import Random

import chess
import pytest

from games import IllegalMove, catalog
from games.chess.scoresheet import ChessSheet, plain_move
from records.formats import reading
from records.formats.pgn import tags, writing
from tests.support.files import played, read
from tests.support.shared import SHARED, sample

SAMPLES = sorted(path.name for path in SHARED.glob("samples/pgn/*pgn")) or ["none"]


def converted(content):
    records = [entry.read() for entry in reading.games_in(io.BytesIO(content), for_pgn=True)]
    assert all(record.spellings is not None for record in records)
    return [writing.write(record) for record in records]


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_is_converted_as_it_is_exported(name):
    content = sample(f"pgn/{name}")
    assert converted(content) == [writing.write(record) for record in read(content)]


@pytest.mark.parametrize("slug", tags.scoresheets())
def test_games_with_variations_are_converted_as_they_are_exported(slug):
    content = b"".join(writing.write(played(slug, seed)) for seed in range(3))
    assert converted(content) == [writing.write(record) for record in read(content)]


@pytest.mark.parametrize(
    ("loose", "exact"),
    [
        ("1. e4+ d5 2. Ngf3 dxe4 3. Bb5 Nxc6 4. Bc6# *", "1. e4 d5 2. Nf3 dxe4 3. Bb5+ Nc6 4. Bxc6+ *"),
        ("1. f3 e5 2. g4 Qh4 0-1", "1. f3 e5 2. g4 Qh4# 0-1"),
        ("1. e4 -- 2. e5 d5 3. exd6 (3. g1f3) *", "1. e4 -- 2. e5 d5 3. exd6 ( 3. Nf3 ) *"),
    ],
)
def test_moves_are_written_by_the_board_and_not_as_they_came(loose, exact):
    [written] = converted(loose.encode())
    assert written.decode().strip().endswith(exact)


@pytest.mark.parametrize(
    "fen",
    [
        chess.STARTING_FEN,
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/Pp2P3/2N2Q1p/1PPBBPPP/R3K2R b KQkq a3 0 1",
        "8/8/8/KPp4r/1R3p1k/8/4P1P1/8 w - c6 0 1",  # en passant would uncover a check
        "4k3/4r3/8/b7/8/2N5/4P3/4K1N1 w - - 0 1",  # pinned pieces
        "4k3/2pp4/3n4/1B6/8/8/8/4RK2 b - - 0 1",  # in check
    ],
)
def test_a_plain_move_is_read_and_written_as_python_chess_does(fen):
    game, board = catalog.load("chess", {"fen": fen}), chess.Board(fen)
    starts = ["", *"NBRQK", *(f"{file}x" for file in chess.FILE_NAMES)]
    read = {}
    for text in (start + square for start in starts for square in chess.SQUARE_NAMES):
        sheet = ChessSheet(game)
        try:
            actor, move = sheet.read(text, "")
        except IllegalMove:
            assert sheet.board == board
            continue
        assert board.parse_san(text).uci() == move
        read[move] = sheet.rewrite(actor, move).text
    legal = {move.uci(): board.san(move) for move in board.legal_moves}
    assert read.items() <= legal.items()
    assert {move for move, text in legal.items() if plain_move(text)} <= read.keys()


def test_no_move_of_a_game_may_leave_its_king_in_check():
    rng, refused = Random(1), 0
    for _ in range(5):
        sheet, board = ChessSheet(catalog.load("chess")), chess.Board()
        while board.ply() < 120 and not board.is_game_over():
            legal = {board.san(move).rstrip("+#"): move for move in board.legal_moves}
            ends = {(board.piece_type_at(move.from_square), move.to_square) for move in legal.values()}
            for move in board.pseudo_legal_moves:
                kind = board.piece_type_at(move.from_square)
                if kind != chess.PAWN and (kind, move.to_square) not in ends:
                    with pytest.raises(IllegalMove):
                        sheet.read(chess.piece_symbol(kind).upper() + chess.square_name(move.to_square), "")
                    refused += 1
            move = legal[text := rng.choice(sorted(legal))]
            assert sheet.rewrite(*sheet.read(text, "")).text == board.san_and_push(move)
    assert refused > 100


@pytest.mark.parametrize("slug", tags.scoresheets())
def test_games_of_bare_moves_are_converted_as_they_are_exported(slug):
    content = b"".join(writing.write(replace(played(slug, seed), notes=(), clocks={})) for seed in range(2))
    assert b"{" not in content
    assert converted(content) == [writing.write(record) for record in read(content)]
