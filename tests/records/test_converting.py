"""Reading a game only to write it as PGN again gives the very bytes that a whole reading does."""

import io

import pytest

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
