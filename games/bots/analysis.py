"""The best move and the winning chances in any position, as one seat can know them."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from games import catalog
from games.bots import alphabeta, playouts, tactics, thinking
from games.bots.judgement import CERTAIN, OutOfTime, chances_of, shares_of
from games.bots.levels import LEVELS, STRONGEST
from games.core.game import CHANCE, Game
from games.core.strategy import Evaluation, Instinct, Strategy

SKILL = replace(LEVELS[STRONGEST], blur=0)
REDRAWS, ROLLS = 24, 12
SUREST_BOARD = 0.97  # a forced win on one board may come too late
SUREST_LEAD = 3  # good leads
OWN_ENGINE = "Yonder's strongest bot"


class Analysis(NamedTuple):
    move: str | None  # None unless the seat is to move, and has a move
    chances: float  # of a win for the seat's side, from 0 to 1; a draw is an equal share of one
    is_decided: bool = False  # whether the search saw to the end of the game

    @property
    def engine(self) -> str:
        return OWN_ENGINE


class OutsideAnalysis(Analysis):
    """The engine's name is no field, so that every analysis unpacks into three."""

    name: str

    @property
    def engine(self) -> str:
        return self.name


def analyse(
    game: Game[Any], state: Any, seat: int, seconds: float = 1.0, rng: Random | None = None
) -> Analysis:
    """Whoever is to move. Nothing that the seat cannot see changes the answer."""
    if seat not in range(game.seats):
        raise ValueError(f"This game's seats are 0 to {game.seats - 1}, not {seat!r}.")
    strategy, deadline = catalog.kit(game.slug).strategy(game), time.monotonic() + seconds * SKILL.patience
    movers = [mover for mover in game.to_move(state) if isinstance(mover, int)]
    if movers and (opinion := strategy.consult(state, seconds * SKILL.patience)):
        move, lead = (opinion.move, opinion.lead) if seat in movers else (None, -opinion.lead)
        analysis = OutsideAnalysis(move, chances_of(lead, strategy.good_outside_lead), abs(lead) > CERTAIN)
        analysis.name = opinion.engine
        return analysis
    return assess(strategy, state, seat, deadline, rng or Random())


def assess(strategy: Strategy[Any, Any], state: Any, seat: int, deadline: float, rng: Random) -> Analysis:
    """By the bots' own searches."""
    game = strategy.game
    if outcome := game.outcome(state):
        winners = outcome.winners or range(game.seats)
        return Analysis(None, (seat in winners) * len(game.team(seat)) / len(winners), True)
    state = game.redraw(state, seat, rng)
    if isinstance(strategy, Instinct):
        worlds = (game.redraw(state, seat, rng) for _ in range(REDRAWS))
        chances = fmean(_share(strategy, strategy.standings(world, seat), seat) for world in worlds)
        is_to_move = seat in game.to_move(state)
        return Analysis(
            strategy.choose(state, seat, STRONGEST, deadline, rng) if is_to_move else None, chances
        )
    if isinstance(strategy, Evaluation) and thinking.sides(game) > 2:
        return _among_many(strategy, state, seat, deadline, rng)
    if len(game.team(seat)) > 1 and strategy.focus(state, seat)[0] is not strategy:
        return _on_all_boards(strategy, state, seat, deadline, rng)
    return _searched(strategy, state, seat, deadline, rng)


def _part(deadline: float, parts: int) -> float:
    """The deadline for the first of so many equal parts of the time that is left."""
    now = time.monotonic()
    return now + (deadline - now) / parts


def _share(strategy: Strategy[Any, Any], values: Sequence[float], seat: int) -> float:
    """The chances of the seat's side, given every seat's value."""
    is_duel = thinking.sides(strategy.game) <= 2
    shares = shares_of(values, strategy.good_lead if is_duel else strategy.good_lead_among_many)
    return sum(shares[mate] for mate in strategy.game.team(seat))


def _among_many(
    strategy: Evaluation[Any, Any], state: Any, seat: int, deadline: float, rng: Random
) -> Analysis:
    """Each seat's search fears all the others, so its value tells something only beside theirs."""
    game = strategy.game
    values = _awaited_values(strategy, state, range(game.seats), _part(deadline, 2))
    if game.scores(state):  # a first place by points may be shared, however sure it is
        best_unsure = max((value for value in values if value < CERTAIN), default=0)
        sure = best_unsure + SUREST_LEAD * strategy.good_lead_among_many
        values = [min(value, sure) for value in values]
    move = _own_turn(strategy, state, seat, deadline, rng).move if game.legal_moves(state, seat) else None
    return Analysis(move, _share(strategy, values, seat), max(values) > CERTAIN)


def _on_all_boards(
    strategy: Strategy[Any, Any], state: Any, seat: int, deadline: float, rng: Random
) -> Analysis:
    """Where each of a team thinks about a board of their own, the odds on the boards multiply."""
    team, odds, found = strategy.game.team(seat), 1.0, {}
    for done, mate in enumerate(team):
        found[mate] = _searched(strategy, state, mate, _part(deadline, len(team) - done), rng)
        chances = min(max(found[mate].chances, 1 - SUREST_BOARD), SUREST_BOARD)
        odds *= chances / (1 - chances)
    own = found[seat]
    return own if own.is_decided and own.move else Analysis(own.move, odds / (1 + odds))


def _searched(strategy: Strategy[Any, Any], state: Any, seat: int, deadline: float, rng: Random) -> Analysis:
    game = strategy.game
    if game.legal_moves(state, seat):
        return _own_turn(strategy, state, seat, deadline, rng)

    strategy, state, seat = strategy.focus(state, seat)
    game, movers = strategy.game, strategy.game.to_move(state)
    if game.seats == 2 and not game.has_secrets and game.legal_moves(state, 1 - seat):
        theirs = _own_turn(strategy, state, 1 - seat, deadline, rng)
        return Analysis(None, 1 - theirs.chances, theirs.is_decided)
    if isinstance(strategy, Evaluation):
        [value] = _awaited_values(strategy, state, [seat], deadline)
        return Analysis(None, chances_of(value, strategy.good_lead))
    if movers == (CHANCE,) and not game.has_secrets:
        return Analysis(None, _after_rolls(strategy, state, seat, deadline, rng))
    return Analysis(None, playouts.judge(strategy, state, seat, SKILL.playouts, deadline, rng).chances)


def _own_turn(strategy: Strategy[Any, Any], state: Any, seat: int, deadline: float, rng: Random) -> Analysis:
    is_open = not strategy.game.has_secrets
    if is_open and (win := tactics.winning_move(strategy, state, seat)):
        return Analysis(win, 1, is_decided=True)
    focused, simpler, side = strategy.focus(state, seat)
    ranking, chances, is_decided, _ = thinking.judge(focused, simpler, side, SKILL, deadline, rng)
    move = tactics.first_safe(strategy, state, seat, ranking) if is_open else ranking[0]
    return Analysis(move, chances, is_decided and focused is strategy)


def _awaited_values(
    strategy: Evaluation[Any, Any], state: Any, seats: Sequence[int], deadline: float
) -> list[float]:
    """Whoever is to move, by searches that are all equally deep."""
    searches = [alphabeta.Search(strategy, state, seat, True, deadline) for seat in seats]
    values = [strategy.evaluate(state, seat) for seat in seats]
    with suppress(OutOfTime):
        for depth in range(1, max(SKILL.depths)):
            horizons = [search.horizons for search in searches]
            found = [search.value(state, depth, -inf, inf, 0) for search in searches]
            if len(seats) > 1:  # to lose against all the others together is only to stand worst
                worst = min(value for value in values + found if value > -CERTAIN)
                found = [max(value, worst) for value in found]
            values = found
            if max(values) > CERTAIN or horizons == [search.horizons for search in searches]:
                break
    return values


def _after_rolls(strategy: Strategy[Any, Any], state: Any, seat: int, deadline: float, rng: Random) -> float:
    game, chances = strategy.game, []
    for left in range(ROLLS, 0, -1):
        rolled = game.advance(state, CHANCE, game.roll(state, rng))
        chances.append(assess(strategy, rolled, seat, _part(deadline, left), rng).chances)
        if time.monotonic() > deadline:
            break
    return fmean(chances)
