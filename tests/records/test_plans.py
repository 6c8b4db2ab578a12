"""Conditional moves, as `decide` plays them."""

from dataclasses import replace

import pytest

import games
from records.match import plans
from records.match.commands import Command
from records.match.decide import Moment, create, decide
from records.match.plans import Plan
from records.match.refusal import Refusal
from records.verify import verify_events
from tests.games.test_chinese_checkers import position

SEED = bytes(32)
DAYS = {"days": 3}


class Played:
    def __init__(self, slug="chess", options=None, clock=DAYS, **terms):
        game, self.plans = games.load(slug, options), []
        self.steps = create(game, Moment(0, SEED), [None] * game.seats, clock, **terms)
        for seat in range(game.seats):
            self.do("join", seat)

    @property
    def match(self):
        return self.steps[-1]

    def do(self, action, seat, **fields):
        moment = Moment(self.match.event.at + 1000, SEED, plans=self.plans)
        self.steps += decide(self.match, Command(action, seat, **fields), moment)

    def play(self, *moves):
        for move in moves:
            self.do("move", self.match.to_move[0], move=move)

    def plan(self, *lines, seat=1):
        checked = plans.checked(self.match, seat, [line.split() for line in lines])
        self.plans = [Plan(seat, self.match.seq, checked)]

    @property
    def moves(self):
        made = [position.move.data["move"] for position in self.match.position.backwards() if position.move]
        return " ".join(reversed(made))

    @property
    def left(self):
        return [" ".join(line) for line in self.plans[0].left(self.match)]


def test_replies_follow_the_branch_that_the_opponent_takes_and_the_record_verifies():
    game = Played("drop-four")
    game.plan("a b c d", "a b e f g a", "c c")
    game.play("a")
    assert (game.moves, game.left) == ("a b", ["c d", "e f g a"])
    game.play("e", "g")
    assert (game.moves, game.left, game.match.to_move) == ("a b e f g a", [], (0,))
    assert verify_events([step.event.as_json() for step in game.steps], SEED).seq == game.match.seq


def test_any_other_move_ends_the_plan_for_good():
    game = Played("drop-four")
    game.plan("a b", "c d a b")
    game.play("g", "g", "a")
    assert (game.moves, game.left) == ("g g a", [])


def test_a_takeback_ends_the_plan_even_if_the_position_comes_again():
    game = Played("drop-four")
    game.plan("a b c d")
    game.play("a")
    game.do("offer_takeback", 0)
    assert game.left == ["c d"]
    game.do("accept", 1, offer=game.match.seq)
    game.play("a")
    assert (game.moves, game.left) == ("a", [])


def test_an_offer_and_a_pause_leave_the_plan_alone():
    game = Played("drop-four")
    game.plan("a b")
    game.do("offer_pause", 0)
    game.do("accept", 1, offer=game.match.seq)
    game.do("resume", 0)
    game.play("a")
    assert game.moves == "a b"


def test_a_planned_move_can_win_and_costs_no_time():
    game = Played(clock={"initial": 561600, "increment": 0})
    game.plan("f3 e5 g4 Qh4")
    game.play("f3", "g4")
    assert (game.match.outcome.winners, game.match.remaining[1]) == ((1,), 561600_000)


def test_lines_are_spelt_as_the_log_spells_them_and_the_start_of_another_is_dropped():
    game = Played()
    game.plan("e2e4 e7e5", "e4 e5 Nf3 Nc6", "e4 e5 g1f3 Nc6")
    game.play("e4")
    assert len(game.left) == 1
    game.play("Nf3")
    assert len(game.moves.split()) == 4


def test_a_turn_of_several_moves_is_played_to_its_end():
    game = Played("dots-and-boxes")
    rules, line, state = game.match.game, [], game.match.state
    while len(line) < 2 or [actor for actor, _ in line[-2:]] != [1, 1]:
        [actor] = rules.to_move(state)
        line.append((actor, move := min(rules.legal_moves(state, actor))))
        state = rules.play(state, actor, move)
    game.plan(" ".join(move for _, move in line))
    game.play(*(move for actor, move in line if actor == 0))
    assert game.moves.split() == [move for _, move in line]


def hemmed_in(*marbles, turns=0):
    """With so few marbles, a seat can be left without a move."""
    game = Played("chinese-checkers")
    placed = replace(game.match.position, state=position(*marbles, turns=turns), movers=(turns,))
    game.steps[-1] = game.match._replace(position=placed)
    return game


@pytest.mark.parametrize("line", ["d4-c3 pass c3-d4 a1-c3", "d4-c3 c3-d4 a1-c3"])
def test_a_plan_goes_on_through_its_makers_forced_pass(line):
    game = hemmed_in("a1", "b1 b2 c1 d4", turns=1)
    game.plan(line, seat=0)
    game.play("d4-c3")
    assert (game.left, game.match.event.data) == (["c3-d4 a1-c3"], {"move": "pass", "forced": True})
    game.play("c3-d4")
    assert game.moves == "d4-c3 pass c3-d4 a1-c3"


def test_a_plan_goes_on_through_the_opponents_forced_passes():
    game = hemmed_in("b1", "b2 c1 c2 c3 k5")
    game.plan("b1-a1 c2-b1 k5-k6 pass c3-d4")
    game.play("b1-a1")
    assert (game.moves, game.match.to_move) == ("b1-a1 c2-b1 pass k5-k6 pass c3-d4", (0,))


def test_a_plan_is_not_applied_to_a_position_from_before_it_was_made():
    """A process can read a plan a moment before it has folded the moves that led to it."""
    game = Played()
    game.play("e4")
    behind = game.match
    game.play("e5")
    game.plan("Nf3 Nc6")
    assert decide(behind, None, Moment(behind.event.at, SEED, plans=game.plans)) == []


def test_a_vacation_leaves_the_plan_in_force_and_a_rewind_ends_it():
    game = Played("drop-four", grace=0)
    game.plan("a b c d e f")
    game.do("vacation", None, ruling={"seat": 1, "until": "1970-01-09T00:00:00.000Z"})
    game.play("a")
    seq = game.match.seq
    game.play("c")
    assert game.moves == "a b c d"
    game.do("rewind", None, ruling={"to": seq, "reason": "A slip"})
    game.play("c")
    assert (game.moves, game.left) == ("a b c", [])


@pytest.mark.parametrize(
    ("lines", "code", "words"),
    [
        (["e4 e5", "e4 c5"], "bad_request", "Lines 1 and 2 give two replies"),
        (["e4 e5", "d4"], "bad_request", "Line 2 must end with a move of yours"),
        ([""], "bad_request", "Line 1 must end"),
        (["e4 e5", "d4 Ke7"], "illegal", "Line 2, Ke7"),
        (["f3 e5 g4 Qh4 a3 a6"], "illegal", "The game is over"),
    ],
)
def test_a_bad_plan_is_refused_with_its_line(lines, code, words):
    with pytest.raises(Refusal, match=words) as refused:
        Played().plan(*lines)
    assert refused.value.code == code


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"clock": {"initial": 300, "increment": 0}}, "live clock"),
        ({"slug": "rummy"}, "no secrets or dice"),
        ({"slug": "vortex"}, "no secrets or dice"),
        ({"slug": "chinese-checkers", "options": {"players": 3}}, "games of two"),
        ({"plans": False}, "event does not allow"),
    ],
)
def test_some_matches_have_no_plans(terms, words):
    game = Played(**terms)
    with pytest.raises(Refusal, match=words):
        game.plan()
    assert verify_events([step.event.as_json() for step in game.steps], SEED).seq == game.match.seq


def test_no_plan_is_made_on_ones_own_turn():
    with pytest.raises(Refusal, match="It is your turn"):
        Played().plan("e4 e5 Nf3", seat=0)
