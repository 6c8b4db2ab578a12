"""`yonder convert` beside python-chess's own reader."""

import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import chess
import chess.pgn

from tests.support.club import YONDER

SIZES, ROUNDS, KINDS = (1000, 10_000), 5, 200
PEER = "import sys, chess.pgn\nfile = open(sys.argv[1])\nwhile chess.pgn.read_game(file): pass"


def random_game(rng, is_annotated):
    game = node = chess.pgn.Game({"Event": "Benchmark", "White": "One", "Black": "Other", "Result": "*"})
    board = chess.Board()
    while board.ply() < 80 and not board.is_game_over():
        move, other = rng.choices(list(board.legal_moves), k=2)
        node = node.add_variation(move)
        if is_annotated:
            node.set_clock(600 - 5 * board.ply())
            if rng.random() < 0.1:
                node.parent.add_variation(other, comment="Worth a look.", nags=[5])
        board.push(move)
    return f"{game}\n\n"


def measure(folder, *command):
    """CPU seconds and peak megabytes of a whole process, its start included. It keeps its bytecode."""
    kept = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{folder}/bytecode"}
    began = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | kept) as process:
        peak = 0
        while process.poll() is None:
            peak = max(peak, high_water(process.pid))
            time.sleep(0.05)
    assert process.returncode == os.EX_OK
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - began, peak


def high_water(pid):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next((int(line.split()[1]) / 1024 for line in lines if line.startswith("VmHWM")), 0)


def converting(folder):
    print("| file | games | python-chess | to JSON | ratio | memory | to PGN, ratio |\n|" + "---|" * 7)
    (file := Path(folder) / "games.pgn").write_text("1. e4 *")
    commands = [(sys.executable, "-c", PEER, file)]
    commands += [(YONDER, "convert", file, "--to", form) for form in ("json", "pgn")]
    for command in commands:  # to compile them, as installing does
        measure(folder, *command)
    for name, is_annotated in ("moves only", False), ("clocks and notes", True):
        rng = random.Random(1)
        games = "".join(random_game(rng, is_annotated) for _ in range(KINDS))
        for size in SIZES:
            file.write_text(games * (size // KINDS))
            rounds = [
                [measure(folder, *command) for command in commands]
                for _ in range(ROUNDS if size < 5000 else 1)
            ]
            peer, ours, _ = (median(one[n][0] for one in rounds) for n in range(3))
            to_json, to_pgn = (median(one[n][0] / one[0][0] for one in rounds) for n in (1, 2))
            cells = f"{peer:.1f} s | {ours:.1f} s | {to_json:.2f} | {rounds[0][1][1]:.0f} MB | {to_pgn:.2f}"
            print(f"| {name} | {size:,} | {cells} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        converting(folder)
