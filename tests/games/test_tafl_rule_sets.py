"""Copenhagen, Fetlar, Brandubh, Tablut, and the rules of an OpenTafl string."""

import csv
import json
import re
from math import inf
from random import Random

import pytest

import games
from games import IllegalMove, bots, catalog, pictures
from games.bots.kernels import host
from games.tafl.rule_sets import ATTACKERS, BY_NAME, VIKINGS
from games.tafl.strategy import TaflStrategy
from tests.support.playing import play
from tests.support.shared import sample
from yonder.conformance.kernels import check_position, check_random_play

BRANDUBH = "start:/3t3/3t3/3T3/ttTKTtt/3T3/3t3/3t3/"
BACK_AND_FORTH = "d2-e2 d3-c3 e2-d2 c3-d3 " * 2


def load(rules):
    return games.load("tafl", {"rules": rules} if rules in BY_NAME else {"otn": f"dim:7 {rules} {BRANDUBH}"})


def after(rules, moves, turn=ATTACKERS, **pieces):
    """The captures of the last move, and why the game ended. Pieces are given as a="c3 d4"."""
    game = load(rules)
    cells = ["."] * game.field.size**2
    for piece, names in pieces.items():
        for name in names.split():
            cells[game.field.grid.by_name[name]] = piece
    state = game.set_up("".join(cells), turn)
    for move in moves.split():
        played = game.play(state, state.turn, move)
        if (strategy := TaflStrategy(game)).focus(state, 0)[0] is strategy:
            check_position(strategy, state, state.turn, move)
        state = played
    return " ".join(game.view(state, None)["captured"]), state.outcome and state.outcome.reason


@pytest.mark.parametrize("rules", ["copenhagen", "brandubh"])
def test_real_games_give_every_capture_and_ending(rules):
    game, endings = catalog.load_lenient("tafl", {"rules": rules}), {}
    strategy, lines = TaflStrategy(game), list(csv.reader(sample(f"tafl/{rules}.csv").decode().splitlines()))
    for number, (moves, *_) in enumerate(lines, start=1):
        state = game.start()
        for written in moves.removesuffix("timeout").split():
            move, *captured = written.split("x")
            before, state = state, game.play(state, state.turn, move)
            assert set(game.view(state, None)["captured"]) == set(captured), (number, written)
        if state.outcome and state.outcome.reason != "third repetition":
            endings[str(number)] = state.outcome.reason
            check_position(strategy, before, before.turn, move)
    assert {"games": len(lines), "endings": endings} == json.loads(sample("tafl/expected.json"))[
        f"{rules}.csv"
    ]


@pytest.mark.parametrize(
    "name",
    [
        "ard-ri-puzzle",
        "brandub-annotated",
        "copenhagen-annotated",
        "custom-board-variations",
        "fetlar-puzzle-variations",
    ],
)
def test_an_opentafl_records_rules_give_the_captures_of_its_main_line(name):
    text = sample(f"tafl/{name}.otg").decode()
    game = catalog.load_lenient("tafl", {"otn": re.search(r"\[rules:(.*?)\]", text)[1]})
    turns = " ".join(re.findall(r"^\d+\. (.*)", re.sub(r"\[[^]]*\]", "", text), re.MULTILINE))
    state, moves = game.start(), re.findall(r"([a-k]\d+-[a-k]\d+)(\S*)", turns)
    for move, captures in moves:
        state = game.play(state, state.turn, move)
        assert set(game.view(state, None)["captured"]) == set(re.findall(r"(?<!K)[a-k]\d+", captures))
    assert len(moves) == json.loads(sample("tafl/expected.json"))[f"{name}.otg"]["plies"]


def test_only_the_king_stops_on_the_throne_and_all_may_pass_it():
    assert after("brandubh", "d1-d6", a="d1", k="b3") == ("", None)
    assert after("brandubh", "b4-d4", VIKINGS, a="d1", k="b4") == ("", None)
    with pytest.raises(IllegalMove, match="Only the king may stop on the throne"):
        after("brandubh", "d1-d4", a="d1", k="b3")


def test_the_empty_throne_flanks_for_either_side_and_the_king_on_it_only_for_his_own():
    assert after("brandubh", "b1-b4", a="b1", v="c4", k="f6") == ("c4", None)
    assert after("brandubh", "b1-b4", VIKINGS, v="b1", a="c4 g2", k="f6") == ("c4", None)
    assert after("brandubh", "b1-b4", a="b1", v="c4", k="d4") == ("", None)


@pytest.mark.parametrize(
    ("rules", "move", "attackers", "king", "falls"),
    [
        ("brandubh", "d1-d2", "b2 d1", "c2", True),
        ("brandubh", "c4-c1", "c4", "b1", True),
        ("brandubh", "e1-e3", "c3 e1", "d3", False),
        ("brandubh", "e1-e3", "c3 d2 e1", "d3", True),
        ("tablut", "d1-d3", "b3 d1", "c3", True),
        ("tablut", "f1-f5", "d5 e6 f1", "e5", False),
        ("fetlar", "d1-d3", "b3 d1", "c3", False),
        ("fetlar", "g1-g5", "e5 f4 g1", "f5", True),
        ("copenhagen", "f4-f1", "d1 e2 f4", "e1", False),
        ("ks:m", "e3-e1", "c1 d2 e3", "d1", True),
        ("ks:w", "d1-d2", "d1", "d3", True),
        ("ks:w cenhe:", "d1-d2", "d1", "d3", False),
    ],
)
def test_when_the_king_falls(rules, move, attackers, king, falls):
    assert after(rules, move, a=attackers, k=king, v="g6") == ("", "king captured" if falls else None)


def test_in_tablut_the_king_wins_at_any_edge_and_a_corner_is_ordinary():
    assert after("tablut", "c3-c1", VIKINGS, k="c3", a="h8") == ("", "king escaped")
    assert after("tablut", "c5-c1", a="c5", v="b1", k="g7") == ("", None)
    assert after("tablut", "a5-a1", a="a5", k="g7") == ("", None)


def test_a_shieldwall_takes_a_row_of_any_length_but_for_the_king():
    wall = {"a": "b2 c2 d2 e2 f5", "v": "b1 c1 e1 j9", "k": "d1"}
    assert after("copenhagen", "f5-f1", **wall) == ("b1 c1 e1", None)
    assert after("fetlar", "f5-f1", **wall) == ("", None)


def test_kinds_of_shieldwall():
    against_a_corner = {"a": "b2 c2 d3", "v": "b1 c1", "k": "f6"}
    assert after("sw:s", "d3-d1", **against_a_corner) == ("b1 c1", None)
    assert after("sw:w", "d3-d1", **against_a_corner) == ("", None)
    closed_in_front = {"a": "b2 c3 d1", "v": "b1 c1", "k": "f6"}
    assert after("sw:s swf:n", "c3-c2", **closed_in_front) == ("b1 c1", None)
    assert after("sw:s", "c3-c2", **closed_in_front) == ("", None)


@pytest.mark.parametrize(
    ("arms", "strikes", "flanks"), [("y", "c2", "c2"), ("h", "c2", ""), ("a", "", "c2"), ("n", "", "")]
)
def test_the_kings_arms(arms, strikes, flanks):
    assert after(f"ka:{arms}", "d3-d2", VIKINGS, k="d3", v="b2", a="c2 f6")[0] == strikes
    assert after(f"ka:{arms}", "d3-d2", VIKINGS, v="d3", k="b2", a="c2 f6")[0] == flanks


def test_the_linnaean_capture():
    besieged = {"k": "d4", "v": "d3 g6", "a": "c4 e4 d5 b2"}
    assert (after("linc:y", "b2-d2", **besieged)[0], after("linc:n", "b2-d2", **besieged)[0]) == ("d3", "")


def test_an_encirclement_leaves_no_viking_outside():
    ring = {"a": "b4 c5 d6 e5 f4 d2 c3 g3", "k": "d4"}
    assert after("brandubh", "g3-e3", **ring, v="c4") == ("", "encircled")
    assert after("brandubh", "g3-e3", **ring, v="c4 b6") == ("", None)
    assert after("surf:n", "g3-e3", **ring, v="c4") == ("", None)


def test_an_exit_fort_needs_a_wall_that_cannot_be_captured_and_room_to_move():
    assert after("copenhagen", "f5-f2", VIKINGS, k="e1", v="d1 e2 f5 g1", a="j9") == ("", "exit fort")
    assert after("fetlar", "f5-f2", VIKINGS, k="e1", v="d1 e2 f5 g1", a="j9") == ("", None)
    assert after("copenhagen", "e5-e3", VIKINGS, k="e1", v="d1 d2 e5 f2 f1", a="j9") == ("", None)
    assert after("copenhagen", "e5-e2", VIKINGS, k="e1", v="d1 e5 f1", a="j9") == ("", None)


def test_the_board_tells_a_formation():
    game = load("copenhagen")
    cells = "...vk.v...." + "....v......" + "." * 11 + ".....v....." + "." * 76 + "a"
    state = game.play(game.set_up(cells[:-2] + "a.", VIKINGS), VIKINGS, "f4-f2")
    scene = pictures.scene(game, game.view(state, None))
    assert [tray.note for tray in scene.trays] == ["", "Exit fort!"]
    assert sorted(scene.remarks) == ["d1", "e2", "f2", "g1"]


@pytest.mark.parametrize(
    ("rules", "winners"),
    [("brandubh", (0,)), ("tfr:d", ()), ("tfr:w", (1,)), ("tfr:l", (0,)), ("tfr:i", None)],
)
def test_a_third_repetition(rules, winners):
    outcome = play(load(rules), BACK_AND_FORTH).outcome
    assert (outcome and outcome.winners) == winners


def test_in_brandubh_the_vikings_lose_even_by_a_repetition_that_the_attackers_make():
    assert play(
        load("brandubh"), "d2-f2 d3-c3 " + "f2-e2 c3-b3 e2-f2 b3-c3 f2-e2 c3-b3 e2-f2 b3-c3"
    ).outcome.winners == (0,)
    assert play(load("brandubh"), "d2-f2 " + "d3-c3 f2-e2 c3-d3 e2-f2 " * 2).outcome.winners == (0,)


def test_only_an_import_plays_on_past_a_repetition():
    lenient = catalog.load_lenient("tafl", {"rules": "brandubh"})
    assert play(lenient, BACK_AND_FORTH + "d2-f2").outcome is None
    with pytest.raises(IllegalMove, match="over"):
        load("brandubh").play(play(lenient, BACK_AND_FORTH), 0, "d2-f2")


@pytest.mark.parametrize(
    ("otn", "named"),
    [
        (f"dim:7 ber:c {BRANDUBH}", "berserk"),
        (f"dim:7 kj:r {BRANDUBH}", "jumps"),
        (f"dim:7 afor:a2,b1, {BRANDUBH}", "fortresses"),
        (f"dim:7 spd:-1,-1,-1,-1,-1,-1,-1,1 {BRANDUBH}", "speed limits"),
        (f"dim:7 {BRANDUBH.replace('ttTK', 'tcTK')}", "commanders"),
        (f"dim:7 {BRANDUBH.replace('ttTK', 'ttNK')}", "knights"),
        (f"dim:7 moon:y {BRANDUBH}", "moon"),
        (f"dim:7 ks:x {BRANDUBH}", "ks:"),
        (f"dim:7 cor:z9 {BRANDUBH}", "z9"),
        (f"dim:9 {BRANDUBH}", "7 ranks"),
        (f"dim:7 {BRANDUBH.replace('K', 'T')}", "one king"),
        (f"dim:7 cor:d4 {BRANDUBH}", "escaped already"),
        ("dim:7", "starting position"),
        ("", "dim:"),
    ],
)
def test_a_rules_string_that_cannot_be_played_is_refused_by_name(otn, named):
    with pytest.raises(ValueError, match=named):
        games.load("tafl", {"otn": otn})


def test_settings_for_pieces_that_are_not_on_the_board_are_harmless():
    assert (
        load("name:Mine nj:n cj:c aforh:t dfor: ber:n spd:-1,1,1,-1,-1,1,1,-1").rule_set == load("").rule_set
    )


def test_each_rule_set_keeps_only_the_options_that_apply_to_it():
    assert games.load("tafl", {"rules": "brandubh", "size": 7}).options == {"rules": "brandubh"}
    assert load("").options.keys() == {"otn"}
    for wrong in {"rules": "copenhagen", "size": 9}, {"rules": "tablut", "otn": f"dim:7 {BRANDUBH}"}:
        with pytest.raises(ValueError, match="Bad option"):
            games.load("tafl", wrong)


@pytest.mark.parametrize("seed", range(12))
def test_the_kernel_reads_any_mixture_of_rules(seed):
    choices = "esc:c|e atkf:y|n ka:y|h|a|n ks:s|w|c|m sw:n|w|s efe:y|n surf:y|n tfr:d|i"
    choices += " cor:default||b2,g7 cen:default||c3,d4"
    choices += " cenp:|K|tTK cens:|K|tTK cenh:|t|tTK cenhe:|t|tTK corh:|T|tTK cors:K|tTK corp:|tTK"
    rng = Random(seed)
    settings = (
        f"{key}:{rng.choice(values.split('|'))}"
        for key, values in (one.split(":") for one in choices.split())
    )
    check_random_play(TaflStrategy(load(" ".join(settings))))


def test_bots_play_rules_that_the_kernel_cannot_hold():
    game = games.load("tafl", {"otn": f"dim:13 start:/{'13/' * 5}2t10/6K6/{'13/' * 6}"})
    assert bots.choose(game, game.start(), 0, 5, 0.1) in game.legal_moves(game.start(), 0)


def wins_in_two(game, state, move):
    seat, after = state.turn, game.play(state, state.turn, move)

    def is_won(one):
        return one.outcome is not None and seat in one.outcome.winners

    def can_finish(one):
        return is_won(one) or any(is_won(game.play(one, seat, last)) for last in game.legal_moves(one, seat))

    replies = game.legal_moves(after, 1 - seat)
    return is_won(after) or (
        bool(replies) and all(can_finish(game.play(after, 1 - seat, r)) for r in replies)
    )


@pytest.mark.parametrize(
    ("position", "is_win"),
    [
        ("/1TK1T2/2T4/6T/T6/7/7/1t5/ vikings", True),  # a fort, by either of two vikings
        ("/1TK1T2/2T4/7/7/7/7/1t5/ vikings", False),
        ("/7/2tt2t/1t1K2t/1tT1t2/2tt3/7/7/ attackers", True),  # an encirclement
        ("/7/7/1t1K2t/1tT1t2/2tt3/7/7/ attackers", False),
    ],
)
def test_a_proof_finds_just_the_forced_wins_that_the_rules_give(position, is_win):
    otn = "dim:7 efe:y cor: cen: start:/2ttt2/3t3/2TT3/ttTKTtt/3TT2/3t3/2ttt2/"
    game = games.load("tafl", {"otn": otn, "setup": position})
    state = game.start()
    proved = host.Search(TaflStrategy(game), state, state.turn, True, inf).forced_win(2, inf)
    wins = [move for move in game.legal_moves(state, state.turn) if wins_in_two(game, state, move)]
    assert (bool(proved), bool(wins)) == (is_win, is_win)
    assert proved in (wins or [None])
