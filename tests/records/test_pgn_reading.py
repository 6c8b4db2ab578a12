import io
import json
import random
import re

import chess.pgn
import pytest

from records.formats import json_record
from records.formats.pgn import writing
from records.formats.record import Fault, Unreadable
from records.notes.note import DEEPEST
from tests.support.files import attempt, moves, pinned, read, shape, without_added_roster
from tests.support.shared import SHARED, reported, sample

SAMPLES = sorted(path.name for path in SHARED.glob("samples/pgn/*pgn")) or ["none"]
GOOD = '[Event "Zoë’s cup"]\n[Result "1-0"]\n\n1. e4 {Très bien,\nno?} e5 (1... c5 $1) 2. Nf3 1-0\n\n'
ITALIAN = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 "


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_gives_its_expected_figures_and_is_written_back_whole(name):
    expected = json.loads(sample("pgn/expected.json"))[name]
    records = read(sample(f"pgn/{name}"))
    written = b"".join(map(writing.write, records))
    assert {
        "games": len(records),
        "plies": [len(moves(record).split()) for record in records],
        "results": [record.tags["Result"] for record in records],
        "comments": written.count(b"{"),
        "variations": sum(bool(note.moves) for record in records for note in record.notes),
    } == expected
    as_json = b"".join(map(json_record.write, records))
    for again in written, as_json:  # reading the JSON verifies it by the rules themselves
        kept = (without_added_roster(*pair) for pair in zip(read(again), records, strict=True))
        assert b"".join(map(json_record.write, kept)) == as_json


@pytest.mark.parametrize("name", [name for name in SAMPLES if not name.endswith(".bpgn")])
def test_python_chess_reads_the_same_moves_from_what_is_written(name):
    for record in read(sample(f"pgn/{name}"))[:20]:
        game = chess.pgn.read_game(io.StringIO(writing.write(record).decode()))
        assert (game.errors, " ".join(move.uci() for move in game.mainline_moves())) == ([], moves(record))


@pytest.mark.parametrize(
    "saved",
    [
        *(
            (GOOD * 2).encode(encoding)
            for encoding in ("cp1252", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
        ),
        *((GOOD * 2).replace("\n", end).encode() for end in ("\r\n", "\r")),
        GOOD.encode("utf-8-sig") * 2,
        GOOD.encode() + GOOD.encode("cp1252") + b"\x1a",
        GOOD.strip() * 2,
        f"These begin 1. e4 e5 2. Nf3\n{GOOD}I think 2. Nf3 was best, but so is 1. d4 d5\n{GOOD}",
        f"My games {{all of them\n1. e4 is what I like\n[see below]\n\n{GOOD}Next:\n{GOOD}The end",
        f"% exported\n; by hand\n{{A preface}}\n{GOOD}{GOOD}",
    ],
    ids=range(13),
)
def test_a_file_reads_however_it_was_saved(saved):
    assert list(map(json_record.write, read(saved))) == [json_record.write(read(GOOD)[0])] * 2


@pytest.mark.parametrize("castling", ["4. 0-0", "4.O-O", "4. o-o!", "4 0–0", "4. OO", "4. e1g1", "4.0-0+"])
def test_castling_however_it_is_spelt(castling):
    assert moves(read(ITALIAN + castling)[0]).endswith("e1g1")


@pytest.mark.parametrize(
    ("text", "played"),
    [
        ("e4 e5 ♘f3", "e2e4 e7e5 g1f3"),
        ("1.e2-e4 1...d5 2.e4:d5 2. ... Qd8xd5 +/- ; a remark", "e2e4 d7d5 e4d5 d8d5"),
        ("1. e4 a6 2. e5 d5 3. exd6 e.p.", "e2e4 a7a6 e4e5 d7d5 e5d6"),
        ("1. e4 -- 2. d4 Z0 3. c4 0000 *", "e2e4 0000 d2d4 0000 c2c4 0000"),
        ('[FEN "7k/P7/8/8/8/8/8/K7 w KQkq - 0 0"] 1. a8Q+', "a7a8q"),
        ('[SetUp "1"][FEN "7k/8/8/8/8/8/r7/1K6 b - - 0 40"] 40... Rb2+ 41. Kxb2 Kg7', "a2b2 b1b2 h8g7"),
        ("1. e4 (1. d4 1-0) () e5", "e2e4 e7e5"),
        ("1. e4+- [#] D e5 [Better is 1...c5] 2. Nf3 1 - 0", "e2e4 e7e5 g1f3"),
        ("1 f3 e5 2 g4 Qh4#0-1", "f2f3 e7e5 g2g4 d8h4"),
        ("Game 2: 1) d4 d5 1/2", "d2d4 d7d5"),
        ("[pgn]1. d4 d5 0-1[/pgn]", "d2d4 d7d5"),
        ("e4\ne5\n\nNf3\n", "e2e4 e7e5 g1f3"),
    ],
)
def test_moves_as_people_write_them(text, played):
    [record] = read(text)
    assert moves(record) == played
    assert shape(read(json_record.write(record))[0]) == shape(read(writing.write(record))[0]) == shape(record)


@pytest.mark.parametrize(
    ("variant", "slug"),
    [
        *((name, "chess") for name in ("Standard", "normal", "From Position", "")),
        *(
            (name, "chess960")
            for name in ("chess 960", "Chess960", "Fischerandom", "fischer random", "wild/fr")
        ),
        ("CrazyHouse", "crazyhouse"),
    ],
)
def test_the_spellings_of_a_variant(variant, slug):
    assert read(f'[Variant "{variant}"]\n1. e4 *')[0].game.slug == slug


def test_a_shuffled_start_needs_no_variant_tag():
    [record] = read('[FEN "nnrbkrbq/pppppppp/8/8/8/8/PPPPPPPP/NNRBKRBQ w KQkq - 0 1"]\n1. g3')
    assert record.game.slug == "chess960"


@pytest.mark.parametrize(
    ("text", "status", "winners", "ending"),
    [
        ("1. e4", "unfinished", None, "*"),
        ("1. e4 0-1", "finished", (1,), "0-1"),
        ('[Result "1/2-1/2"] 1. e4', "finished", (), "1/2-1/2"),
        ('[Result "*"] 1. e4 ½-½', "finished", (), "1/2-1/2"),
        ('[Result "1-0"] 1. f3 e5 2. g4 Qh4# 1-0', "finished", (1,), "1-0"),
        ('[Result "1-0"] ' + "Nf3 Nf6 Ng1 Ng8 " * 4, "finished", (), "1-0"),
        ('[Result "1-0"] ' + "Nf3 Nf6 Ng1 Ng8 " * 4 + "e4", "finished", (0,), "1-0"),
    ],
)
def test_the_moves_give_the_outcome_if_they_can_and_the_files_result_is_kept(text, status, winners, ending):
    [record] = read(json_record.write(read(text)[0]))
    assert (record.status, record.outcome and record.outcome.winners) == (status, winners)
    assert writing.write(record).split()[-1].decode() == ending


def test_games_need_neither_tags_nor_moves():
    records = read('1. e4 1-0 1. d4 *\n\n1. a3 a6\n\n1. c4\n[White "a"]\n\n[White "b"]\n*')
    assert [(moves(r), r.players[0]) for r in records] == [
        ("e2e4", None),
        ("d2d4", None),
        ("a2a3 a7a6", None),
        ("c2c4", None),
        ("", "a"),
        ("", "b"),
    ]


@pytest.mark.parametrize(
    ("bad", "line", "named"),
    [
        ("1. e4 e5\n2. Ke3 Nc6 1-0", 10, "Move 2. Ke3"),
        ("1. e4 (1. d4 d5\n2. Nd7) e5", 10, "Nd7 in a variation"),
        ("1. d4 d5 2. Nf3 Nf6 3. Nd2", 9, "More than one piece"),
        ("1. e4 banana e5", 9, "banana"),
        ("1. e4 {never closed\ne5 1-0", 9, "comment that starts here"),
        ("1. e4 (1. d4\nd5 1-0", 9, "variation that starts here"),
        ("1. e4 ) e5", 9, "closes no variation"),
        ("1. e4 1-0 2. d4 d5", 9, "after the result"),
        ("1. e4 1-0\n2. d4 d5", 10, "after the result"),
        ("1. e4 e5 1-0\n\n2. Nf3 Nc6 1-0", 11, "after the result"),
        ("1. e4 * e5 2. Nf3", 9, "after the result"),
        ("1. e4 {oops e5 2. Nf3 {fine} Nc6 1-0", 9, "not closed"),
        ("1. f3 e5 2. g4 Qh4# 3. a3", 9, "a3"),
        ("1. e4 $999", 9, "$999"),
        ('[Variant "Atomic"]\n1. e4', 7, "Atomic"),
        ('[FEN "8/8/8 w"]\n1. e4', 7, "FEN"),
        ('[White "unclosed\n1. e4', 9, "tag"),
        ("1. e4 " + "(1. d4 " * (DEEPEST + 1) + ")" * (DEEPEST + 1), 9, "nested"),
        ("1. e4 {" + "x" * 20_001 + "}", 9, "20,000"),
    ],
    ids=range(19),
)
def test_a_bad_game_is_named_with_its_line_and_the_others_are_read(bad, line, named):
    before, fault, after = attempt(f'{GOOD}[Event "bad"]\n\n{bad}\n\n{GOOD}')
    assert (fault.line, named in fault.detail) == (line, True), fault.detail
    assert shape(before) == shape(after) == shape(read(GOOD)[0])


def test_the_deepest_variation_allowed_comes_back():
    text = "1. e4 (1. Nf3 " + "".join(f"{a} ({a} {b} " for a, b in [("Nf6", "Ng1"), ("Ng8", "Nf3")] * 50)
    [record] = read(text.rpartition("(")[0] + ")" * DEEPEST)
    assert shape(read(writing.write(read(json_record.write(record))[0]))[0]) == shape(record)


def test_a_damaged_record_does_not_hide_those_after_it():
    line = json_record.write(read(GOOD)[0]).decode()
    indented = json.dumps(json.loads(line), indent=2) + "\n"
    for text in (
        indented + indented.replace('"game":', '"game"') + indented,
        f"Saved:\n{line}{line[:90]}\n{line}",
    ):
        assert [isinstance(found, Fault) for found in attempt(text)] == [False, True, False]


def test_a_comment_may_quote_a_tag():
    [record] = read('1. e4 {As in\n\n[Event "x"]\nlast year} e5 *')
    assert (moves(record), record.notes[0].text) == ("e2e4 e7e5", 'As in\n\n[Event "x"]\nlast year')


def test_clocks_give_each_move_its_time_and_arrows_become_marks():
    [record] = read(
        '[TimeControl "60+1"] 1. e4 {[%clk 0:00:58]} e5 {[%clk 0:00:57.5]} '
        "2. d4 {Here [%cal Gd4e5,Re5d4][%csl Ya1] [%eval #3] [%clk 0:00:50]}"
    )
    assert [event.at - record.events[0].at for event in record.events[2:5]] == [2000, 4500, 13_500]
    [note] = record.notes
    assert (note.text, note.commands["eval"], record.clocks) == (
        "Here",
        "#3",
        {3: 58_000, 4: 57_500, 5: 50_000},
    )
    assert note.marks[1:] == [{"from": "e5", "to": "d4", "colour": "red"}, {"from": "a1", "colour": "yellow"}]


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"", "no games"),
        (b"Dear club,\nhello.", "no games"),
        (b"PK\3\4...", "ZIP"),
        (bytes(range(256)) * 9, "no games"),
    ],
    ids=["empty", "prose", "zip", "binary"],
)
def test_a_file_without_games_is_refused(content, named):
    with pytest.raises(Unreadable, match=named):
        attempt(content)


def damaged(content, rng):
    pieces = [
        *(bytes([c]) for c in b'(){}[]"\\;%$*\n\0\xff-.0189'),
        b"--",
        b"1-0",
        b"null",
        b"[]",
        b"-1",
        b"1e9",
        b"K@e4",
    ]
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(content) + 1)
        insert = rng.choice([b"", rng.choice(pieces), content[rng.randrange(len(content) + 1) :][:30]])
        content = content[:at] + insert + content[at + rng.choice([0, 1, 1, 12]) :]
    return content


def with_a_field_changed(content, rng):
    record = json.loads(content)
    holder = rng.choice([record, record["events"][0], *record["notes"], rng.choice(record["events"])])
    holder[rng.choice(list(holder))] = rng.choice(
        [None, -1, 0, 1, 2**70, 0.5, True, "", "\0\ud800", [], [[]], [7], {"a": {}}]
    )
    return json.dumps(record).encode()


SEEDS = {
    "chess": GOOD
    + '[TimeControl "60"][FEN "r3k3/P7/8/8/8/8/8/R3K2R w KQq - 0 9"] '
    + "9. 0-0 {[%clk 1:00] [%cal Ga1a2]} -- (9... Kd7)",
    "crazyhouse": '[Variant "Crazyhouse"][KingCapture "1"] 1. e4 d5 2. exd5 Qxd5 3. P@e4 Qxe4 4. a3 Qxe1 *',
    "bughouse": '[WhiteA "a"] 1A. e4 {9} 1a. d5 2A. exd5 (1B. d4) 1B. e4 1b. P@d4 {8.5} 0-1',
    "dice": '[Variant "Chess 2^4"] 1. b3 c3 2. bxa4 roll:5 (roll:1) *',
}


@pytest.mark.parametrize("seed", [*SEEDS, "json", "fields"])
def test_a_damaged_file_gives_only_clean_refusals_or_games_that_verify(seed):
    rng, original = random.Random(seed), SEEDS.get(seed, GOOD).encode()
    if seed not in SEEDS:
        original = json_record.write(read(GOOD)[0]) + pinned("chomp") * (seed == "json")
    assert read(original)
    fates = set()
    for _ in range(700):
        try:
            found = attempt((with_a_field_changed if seed == "fields" else damaged)(original, rng))
        except Unreadable:
            continue
        for record in found:
            fates.add(isinstance(record, Fault))
            if isinstance(record, Fault):
                assert not re.search(r"Error|Traceback", record.detail)
                continue
            assert shape(read(json_record.write(record))[0]) == shape(record)
            if seed in SEEDS:
                assert moves(read(writing.write(record))[0]) == moves(record)
    assert fates == {True, False}


def test_signs_that_are_stuck_to_a_move_become_its_glyphs():
    signs, novelty = read(reported("evaluation-signs.pgn"))
    assert [(note.seq, note.glyphs) for note in signs.notes] == [(5, ["+="]), (6, ["="]), (7, ["±"])]
    assert [(note.seq, note.glyphs) for note in novelty.notes] == [(6, ["N"])]


@pytest.mark.parametrize(
    ("written", "move", "signs"),
    [
        ("Ra8+=", "a1a8", ["="]),
        ("Ra8++=", "a1a8", ["+="]),
        ("Ra8+-", "a1a8", ["+-"]),
        ("Ra2N-/+", "a1a2", ["N", "∓"]),
        ("O-O-O=+", "e1c1", ["=+"]),
        ("Ra2+--", "a1a2", ["+-"]),
        ("Ra2=/∞", "a1a2", ["$44"]),
        ("Ra2‼+=↑ TN", "a1a2", ["!!", "+=", "$36", "N"]),
        ("Ra2⊙ Kg7 →", "a1a2 h8g7", ["$23", "$41"]),
        ("b8N", "b7b8n", []),
        ("b8=N=", "b7b8n", ["="]),
    ],
)
def test_a_sign_is_told_from_a_check_and_a_promotion(written, move, signs):
    [record] = read(f'[FEN "7k/1P6/8/8/8/8/8/R3K3 w Q - 0 1"]\n\n1. {written} *')
    assert (moves(record), [sign for note in record.notes for sign in note.glyphs]) == (move, signs)


def test_a_sign_that_is_printed_before_its_move_belongs_to_it():
    [record] = read("1. e4 e5 (⌓1... c5 ∆2. Nf3) 2. Nf3 +-- *")
    assert b"( 1... c5 $142 2. Nf3 $140 ) 2. Nf3 $18" in writing.write(record)


@pytest.mark.parametrize("gap", ["", " "])
@pytest.mark.parametrize(("sign", "glyph"), [("∞/=", "$44"), ("=/~", "$44"), ("+—", "+-"), ("==", "=")])
def test_signs_as_people_type_them(sign, glyph, gap):
    assert read(f"1. e4{gap}{sign} e5 *")[0].notes[0].glyphs == [glyph]


def test_a_sign_that_is_not_known_is_not_dropped():
    assert "e4+/+" in attempt("1. e4+/+ e5 *")[0].detail


def test_empty_pockets_may_be_a_dash():
    [record] = read(reported("crazyhouse-empty-pocket.pgn"))
    assert moves(record) == moves(read(json_record.write(record))[0]) == "e2e4 d7d5 e4d5 d8d5 P@e4"
    [record] = read(
        '[Variant "Crazyhouse"][FEN "k7/8/8/8/8/8/6p1/K7[-] b - - 0 1"] 1... g1(Q)+ (1... g1(N)) *'
    )
    assert (moves(record), record.notes[0].moves) == ("g2g1q", ["g2g1n"])
