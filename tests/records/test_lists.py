import csv
import io
import json

import pytest

import games
from records.formats import json_record
from records.formats.choices import Assumed, FileChoices, checked_game, pairs_in
from records.formats.reading import games_in
from records.formats.record import Fault
from records.notes.tree import Tree
from tests.support.files import attempt, moves, pinned, read
from tests.support.shared import sample

PLAYED = "d2-e2 c4-c5 f4-f5 c5-a5 d6-a6"  # which captures a5


def listed(text, game="tafl-brandubh", assumed=None, **options):
    content = text.encode() if isinstance(text, str) else text
    entries = games_in(io.BytesIO(content), FileChoices("", "", *checked_game(game, options)), assumed)
    return [entry.read() for entry in entries]


def winners(record):
    return record.outcome and list(record.outcome.winners)


@pytest.mark.parametrize("rules", ["copenhagen", "brandubh"])
def test_each_line_of_a_table_of_real_games_is_a_game_with_its_winner(rules):
    content, expected = sample(f"tafl/{rules}.csv"), json.loads(sample("tafl/expected.json"))[f"{rules}.csv"]
    records = listed(content, "tafl", rules=rules)
    reasons = {str(number): r.outcome.reason for number, r in enumerate(records, start=1) if r.outcome}
    endings = {
        number: why for number, why in reasons.items() if why not in ("as recorded", "third repetition")
    }
    assert {"games": len(records), "endings": endings} == expected
    meant = {"Black": [0], "White": [1], "Draw": [], "Ongoing": None}
    assert list(map(winners, records)) == [
        meant[row[-1]] for row in csv.reader(content.decode().splitlines())
    ]


@pytest.mark.parametrize(
    "text",
    [
        PLAYED,
        "1. d2-e2 c4-c5\n2. f4-f5 c5-a5\n3. d6-a6xa5\n",
        "1.d2-e2 c4-c5 2.f4-f5 c5-a5 3.d6-a6xa5xa5+",
        "Black\tWhite\n1\td2-e2\tc4-c5\n\n2\tf4-f5\tc5-a5\n\n3\td6-a6x\n",
        "1) D2-E2\n2) C4-C5\n3) F4-F5\n4) C5-A5\n5) D6-A6XA5\n",
        "1. d2-e2\n1... c4-c5\n2. f4-f5\n2... c5-a5\n3. d6-a6xa5/a5",
        "d2-e2 c4-c5\n\nf4-f5 c5-a5\n\nd6-a6 xa5",
        "d2 – e2, c4 – c5, f4 – f5, c5 – a5, d6 – a6×a5",
        "d2e2,c4c5,f4f5,c5a5,d6a6",
        f'moves;a;b;Winner\n"{PLAYED}";1;0;"Ongoing"\n',
    ],
)
def test_a_list_however_it_is_laid_out(text):
    [record] = listed(text)
    assert (moves(record), record.status, record.notes) == (PLAYED, "unfinished", [])


@pytest.mark.parametrize(
    ("ending", "won", "said"),
    [
        (" timeout", [0], ["Timeout"]),
        ("\n4. resigned\n", [0], ["Resigned"]),
        ("\nBlack resigns.", [1], ["Black resigns"]),
        (" timeout,1,0,White", [1], ["Timeout"]),
        (",Draw", [], []),
        ("\n\nDefenders win", [1], []),
    ],
)
def test_an_ending_gives_the_result(ending, won, said):
    [record] = listed(PLAYED + ending)
    assert (winners(record), [note.text for note in record.notes]) == (won, said)
    assert winners(read(json_record.write(record))[0]) == won


def test_a_row_may_have_no_moves():
    assert [winners(record) for record in listed(",0,0,Black\ntimeout,0,0,White")] == [[0], [1]]


def test_the_rules_decide_and_another_result_is_kept_as_a_comment():
    [record] = listed("a b a b a b a Yellow", "drop-four")
    assert (winners(record), record.notes[0].text) == ([0], "The file gives this game as a win for Yellow.")


def test_where_one_game_ends_and_the_next_begins():
    text = f"{PLAYED}\n\n{PLAYED} resigned\nd2-e2! c4-c5\n1. d2-e2"
    records = listed(text)
    assert [len(moves(record).split()) for record in records] == [5, 5, 2, 1]
    assert records[2].notes[0].glyphs == ["!"]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (PLAYED + "xa5/b6", "Move 5. d6-a6xa5/b6: By these rules it does not capture b6"),
        ("1. d2-e2 c4-c5x", "Move 1. c4-c5x: By these rules it does not capture anything"),
        ("d2-e2 hello", "Move 2. hello"),
        (PLAYED + " 1-0", "does not say who won"),
        (PLAYED + ",1,0,Purple", "'Purple' must be"),
        ("resigned", "no moves"),
        ("a1-a1 " * 70_000, "at most 20,000"),
    ],
    ids=range(7),
)
def test_a_fault_names_its_cause(text, named):
    with pytest.raises(Fault) as raised:
        listed(text)
    assert named in raised.value.detail


@pytest.mark.parametrize("slug", games.slugs())
def test_the_moves_of_any_games_log_are_a_list(slug):
    [record] = read(pinned(slug))
    steps = [node.move for node in Tree(record.events).nodes() if node.is_main][1:]
    options = json.loads(pinned(slug))["options"]
    if record.game.simultaneous:
        with pytest.raises(Fault, match="Several seats"):
            listed("\n".join(steps), slug, **options)
    else:
        assert moves(listed("\n".join(steps), slug, **options)[0]).split() == steps


def test_chance_is_never_drawn_for_a_list():
    with pytest.raises(Fault, match="what chance gave"):
        listed("?", "vortex")


def test_numbered_chess_moves_are_pgn_of_the_named_game():
    [record] = listed("1. e4 d5 2. exd5 {Takes} Dxd5 3. P@e4 Resigns", "crazyhouse", check="yes")
    assert (record.game.options["check"], moves(record)[-4:], winners(record)) == (True, "P@e4", [0])


def test_a_file_that_says_its_game_keeps_it_and_that_is_reported():
    [record] = listed('[Event "?"]\n1. e4 *', assumed=(assumed := Assumed()))
    assert (record.game.slug, assumed.is_game_unused) == ("chess", True)


def test_a_list_without_its_game_points_to_the_flag():
    assert "--game" in attempt(PLAYED)[0].detail


@pytest.mark.parametrize(
    ("game", "options", "named"),
    [
        ("tufl", [], "no game called"),
        ("", ["size=9"], "Name the game"),
        ("tafl", ["size"], "NAME=VALUE"),
        ("tafl", ["size=8"], "one of 7, 9, 11"),
        ("tafl", ["rule=fetlar"], "no option 'rule'"),
    ],
)
def test_a_game_or_an_option_that_will_not_do(game, options, named):
    with pytest.raises(ValueError, match=named):
        checked_game(game, pairs_in(options))
