"""Those who meet in a duel, and one game between two sides."""

import time

import chess.engine

from games import CHANCE, REFEREE, bots, catalog, words
from games.bots import tactics
from games.bots.kernels import host
from games.chess import stockfish
from games.core.kernel import MOVE_MASK
from games.core.strategy import Kernelled

LONGEST_GAME = 3000  # moves, after which it counts as a draw
HOPELESS, HOPELESS_MOVES = 700, 3  # Stockfish's lead in hundredths of a pawn, for so many of its moves


class GivenUp(Exception):
    """The bot has lost to Stockfish, and the rest of the game would only take time."""


class Player:
    level = 1  # sets its pace in a race

    def __init__(self, seconds=0.0):
        self.seconds, self.times, self.heard = seconds, [], []

    def begin(self, game):
        self.heard = []

    def hear(self, move):
        self.heard.append(move)


class AtRandom(Player):
    def choose(self, game, state, seat, rng):
        return rng.choice(game.legal_moves(state, seat))


class Child(Player):
    """Has just learnt the rules: takes a win, a point or a piece that is on offer, or moves at random."""

    def choose(self, game, state, seat, rng):
        strategy, moves = catalog.kit(game.slug).strategy(game), game.legal_moves(state, seat)
        if win := tactics.winning_move(strategy, state, seat):
            return win
        if scores := game.scores(state):
            gains = [move for move in moves if game.scores(game.play(state, seat, move))[seat] > scores[seat]]
        else:
            gains = sorted(captures(*strategy.focus(state, seat)[:2]).intersection(moves))
        return rng.choice(gains or strategy.offhand(state, seat))


def captures(strategy, state):
    """A kernel's forcing moves, which leave out captures that plainly cost more than they win."""
    if not isinstance(strategy, Kernelled):
        return set()
    kernel, board, out = strategy.kernel, strategy.pack(state), host.row(strategy.kernel.MOST_MOVES)
    return {kernel.name(board, move & MOVE_MASK) for move in out[: kernel.moves(board, out, True)]}


class Bot(Player):
    def __init__(self, level, seconds):
        super().__init__(seconds)
        self.level = level

    def choose(self, game, state, seat, rng):
        return bots.choose(game, state, seat, self.level, self.seconds, rng)


class OpenSpiel(Player):
    def begin(self, game):
        from tests.benchmarks.peer.spiel import PEERS

        self.peer = PEERS[game.slug]()

    def hear(self, move):
        if not self.peer.state.is_terminal():
            self.peer.play(move)

    def choose(self, game, state, seat, rng):
        if self.peer.state.is_terminal():  # it calls a long game of Labyrinth off before we do
            return rng.choice(game.legal_moves(state, seat))
        return self.peer.choose(self.seconds, rng.randrange(2**31))


class Stockfish(Player):
    def __init__(self, program, elo, seconds):
        super().__init__(seconds)
        self.engine = stockfish.start(program)
        self.engine.configure({"UCI_LimitStrength": True, "UCI_Elo": elo})

    def begin(self, game):
        self.board, self.game, self.far_ahead = game.opening.copy(), object(), 0

    def hear(self, move):
        self.board.push_uci(move)

    def choose(self, game, state, seat, rng):
        limit = chess.engine.Limit(time=self.seconds)
        answer = self.engine.play(self.board, limit, game=self.game, info=chess.engine.INFO_SCORE)
        is_far_ahead = "score" in answer.info and answer.info["score"].relative >= chess.engine.Cp(HOPELESS)
        self.far_ahead = self.far_ahead + 1 if is_far_ahead else 0
        if self.far_ahead == HOPELESS_MOVES:
            raise GivenUp
        return answer.move.uci()


def ask(player, game, state, seat, rng):
    began = time.monotonic()
    move = player.choose(game, state, seat, rng)
    player.times.append(time.monotonic() - began)
    return move


def judged(game, state):
    while claims := game.pending(state):
        state = game.play(state, REFEREE, "valid" if all(map(words.is_word, claims[0].words)) else "invalid")
    return state


def take_turns(game, state, seated, rng, longest=LONGEST_GAME):
    """A draw that may be claimed ends the game. In Bughouse, either board is as likely to move next."""
    for _ in range(longest):
        movers = [a for a in game.to_move(state) if a == CHANCE or game.legal_moves(state, a)]
        if not movers or game.may_claim(state, actor := rng.choice(movers)):
            break
        move = game.roll(state, rng) if actor == CHANCE else ask(seated[actor], game, state, actor, rng)
        state = judged(game, game.play(state, actor, move))
        for player in set(seated):
            player.hear(move)
    return state


def race(game, state, seated, rng):
    """On a simulated clock: each bot looks at the table whenever its pause has passed."""
    strategy, now, timer, rings = catalog.kit(game.slug).strategy(game), 0, None, 0

    def pause(seat):
        return strategy.pause(seated[seat].level) * rng.uniform(0.6, 1.4)

    looks = {seat: pause(seat) for seat in range(game.seats)}
    while movers := game.to_move(state):
        if timer != (timer := game.timer(state)) and timer:
            rings = now + timer.seconds
        seat = min(looks, key=looks.get)
        if not timer and CHANCE in movers:
            state = game.play(state, CHANCE, game.roll(state, rng))
        elif timer and rings <= looks[seat]:
            now, state = rings, game.play(state, timer.actor, timer.move or game.roll(state, rng))
        else:
            now, looks[seat] = looks[seat], looks[seat] + pause(seat)
            if move := ask(seated[seat], game, state, seat, rng):
                state = judged(game, game.play(state, seat, move))
    return state


def score(game, player, rival, seat, rng, state=None, **limits):
    """1, ½ or 0 for the player, who has this seat's side."""
    seated = [player if other in game.team(seat) else rival for other in range(game.seats)]
    for one in player, rival:
        one.begin(game)
    play = race if game.is_race else take_turns
    try:
        outcome = game.outcome(play(game, state or game.start(), seated, rng, **limits))
    except GivenUp:
        return 0.0
    return float(seat in outcome.winners) if outcome and outcome.winners else 0.5
