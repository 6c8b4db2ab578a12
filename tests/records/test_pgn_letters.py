import io

import pytest

from games.core import letters
from records.formats.choices import Assumed, FileChoices
from records.formats.pgn import writing
from records.formats.reading import games_in
from tests.support.files import attempt, moves, read
from tests.support.shared import reported

EVERY_PIECE = "1. e4 e5 2. {4}f3 {4}c6 3. {3}b5 {1}e7 4. {2}g1 {0}d8 *"
PLAYED = "e2e4 e7e5 g1f3 b8c6 f1b5 d8e7 h1g1 e8d8"
KING_OR_ROOK = '[FEN "7k/8/8/8/8/8/R7/4K3 w - - 0 1"]\n\n1. Rd2 *\n\n'
FRENCH = '[Event "Paris"]\n\n' + EVERY_PIECE.format(*"RDTFC") + "\n\n"
ENGLISH = '[Event "London"]\n\n' + EVERY_PIECE.format(*"KQRBN") + "\n\n"


def reading(text, chosen=""):
    assumed = Assumed()
    entries = games_in(io.BytesIO(text.encode()), FileChoices(letters=chosen), assumed)
    return [moves(entry.read()) for entry in entries], assumed


def test_german_letters_need_no_flag_and_are_written_in_english():
    [record] = read(reported("german-letters.pgn"))
    assert b"5. O-O Be7 6. Re1 b5 1-0" in writing.write(record)


@pytest.mark.parametrize("language", letters.LANGUAGES)
def test_a_game_with_every_piece_tells_its_language(language):
    pieces = ["Кр", *language[2:]] if len(language) > 5 else language
    played, assumed = reading(EVERY_PIECE.format(*pieces))
    assert (played, assumed.letters, assumed.are_letters_guessed) == ([PLAYED], [language], False)


@pytest.mark.parametrize(
    "text",
    [
        EVERY_PIECE.format(*"♔♕♖♗♘"),
        "1. е4 е5 2. Kf3 Кс6 3. Cb5 Фе7 4. Лg1 Kрd8",
        "e4 e5 Sg1-f3! Sc6N Lb5+= De7 (Sf6 Sxe5) Tg1 Kd8",
    ],
)
def test_letters_as_people_mix_them(text):
    assert moves(read(text)[0]) == PLAYED


@pytest.mark.parametrize("written", ["b8=D", "b8D+", "b8(D)+", "b7-b8=(D)", "b8/Ф", "b8 (Q)", "b8(♕)!"])
def test_a_promotion_however_it_is_spelt(written):
    assert moves(read(f'[FEN "7k/1P6/8/8/8/8/8/K7 w - - 0 1"]\n1. {written} ♚h7 *')[0]) == "b7b8q h8h7"


def test_drops_have_letters_too():
    [record] = read('[Variant "Crazyhouse"]\n1. Sf3 e5 2. Sxe5 De7 3. P@a3 Dxe5 4. h3 S@h4 *')
    assert moves(record).split()[4::3] == ["P@a3", "N@h4"]


def test_the_other_games_of_a_file_tell_whether_r_is_the_king():
    assert reading(KING_OR_ROOK + FRENCH + KING_OR_ROOK)[0] == ["e1d2", PLAYED, "e1d2"]
    played, assumed = reading(KING_OR_ROOK + ENGLISH)
    assert (played, assumed.are_letters_guessed) == (["a2d2", PLAYED], False)


def test_with_nothing_to_tell_by_english_comes_first_and_the_doubt_is_reported():
    played, assumed = reading(KING_OR_ROOK)
    assert (played, assumed.are_letters_guessed) == (["a2d2"], True)
    played, assumed = reading(KING_OR_ROOK, "RDTFC")
    assert (played, assumed.are_letters_guessed) == (["e1d2"], False)


def test_joined_files_may_differ():
    played, assumed = reading(ENGLISH + FRENCH + ENGLISH)
    assert (played, assumed.letters) == ([PLAYED] * 3, ["KQRBN", "RDTFC"])


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("1. e4 e5 2. Pf3 Pc6 *", "KQRBN (English) and with KDTLP (Dutch)"),
        ("1. e4 e5 2. Se2 *", "KDVSJ (Czech or Slovak)"),
        ("1. e4 e5 2. Re2 *", "legal with the piece letters RDTFC"),
        ("1. e4 e5 2. Sf3 Sc6 3. Lb6 *", "Move 3. Lb6"),
        ("1. e4 e5 2. Xf3 *", "No language"),
    ],
)
def test_letters_that_are_ambiguous_or_fail_point_to_the_flag(text, named):
    [fault] = attempt(text)
    assert named in fault.detail
    assert "--letters" in fault.detail


def test_a_mistake_in_an_english_game_is_only_a_mistake():
    assert "letters" not in attempt("1. e4 e5 2. Nf3 Qh3 *")[0].detail


def test_any_five_letters_can_be_named():
    assert reading(EVERY_PIECE.format(*"RMBGK"), letters.checked("r m b g k"))[0] == [PLAYED]


@pytest.mark.parametrize("given", ["KDTL", "KDTLL", "KDTLSB", "12345", "KD-TLS"])
def test_letters_that_will_not_do(given):
    with pytest.raises(ValueError, match="five different letters"):
        letters.checked(given)
