"""Players by correspondence who plan their replies, and what must have become of each plan."""

import asyncio
from dataclasses import dataclass, replace
from itertools import zip_longest

import games
from games import lines
from tests.faults.player import OVER, Player, digest

SLOW = {"days": 3}
# In the second, a turn can have several moves.
GAMES = [{"game": "drop-four"}, {"game": "dots-and-boxes", "options": {"rows": 2, "cols": 3}}]
MOST_LINES = 6


@dataclass
class SentPlan:
    seq: int
    lines: list
    fate: str  # accepted, cleared, refused, or "unknown" if only a repeat was refused
    cleared_by: float = 0  # the event after which a cleared one is surely gone


class Planner(Player):
    """One move in three races with the opponent's plan. One plan in six is cleared again."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.plans, self.readings = [], []  # each reading with the number of plans before it
        self.route, self.moved = f"matches/{self.match}/plan/", asyncio.Event()

    async def run(self):
        planning = self.trial.spawn(self.keep_planning())
        await super().run()
        await planning

    def hear(self, frame, socket):
        super().hear(frame, socket)
        if "state" in frame:  # each must equal a replay, which knows no plan
            self.states[self.state["seq"]] = digest(self.state)
            self.moved.set()

    async def think(self):
        await super().think()
        if self.rng.random() < 2 / 3:  # or on a busy machine, every plan would come too late
            async with self.trial.planning[self.match, 1 - self.seat]:
                pass

    async def keep_planning(self):
        planned_at = None
        while not (self.state and self.state["status"] in OVER):
            await self.moved.wait()
            self.moved.clear()
            moves = [move for _, _, move in self.events if move]
            if self.state["status"] != "playing" or self.is_to_move() or planned_at == len(moves):
                continue
            planned_at, seq, chosen = len(moves), self.state["seq"], self.choose_lines(moves)
            async with self.trial.planning[self.match, self.seat]:
                await self.read_plan()
                if chosen and self.rng.random() < 0.7:
                    await self.send_plan(seq, chosen)

    async def send_plan(self, seq, chosen):
        api = self.trial.api
        answer = await api.insist(self.name, f"PUT {self.route}", {"lines": chosen, "seq": seq}, [409])
        fate = "accepted" if answer.status == 200 else "unknown" if answer.is_repeat else "refused"
        self.plans.append(plan := SentPlan(seq, chosen, fate))
        if fate == "accepted" and self.rng.random() < 1 / 6:
            await api.insist(self.name, f"DELETE {self.route}")
            plan.fate, plan.cleared_by = "cleared", (await self.read_plan())["seq"]

    async def read_plan(self):
        shown = await self.trial.api.read(self.name, self.route)
        self.readings.append((len(self.plans), shown))
        return shown

    def choose_lines(self, moves):
        """Each begins with another move, so no two can give different replies in one position."""
        game = games.load(self.state["game"], self.state["options"])
        state = game.start()
        for move in moves:
            _, state = lines.take(game, state, move)
        if game.to_move(state) != (1 - self.seat,):  # the state of the latest events has yet to come
            return []
        firsts = game.legal_moves(state, 1 - self.seat)
        firsts = self.rng.sample(firsts, min(MOST_LINES, len(firsts)))
        return list(filter(None, (self.line_from(game, state, first) for first in firsts)))

    def line_from(self, game, state, move):
        steps = []
        for _ in range(self.rng.choice([2, 4])):
            step, state = lines.take(game, state, move)
            steps.append(step)
            if game.outcome(state):
                break
            move = self.rng.choice(game.legal_moves(state, game.to_move(state)[0]))
        while steps and steps[-1].actor != self.seat:
            steps.pop()
        return [step.move for step in steps]


def may_be_left(plans, moves, seq):
    """Each set of lines that can be in force after event `seq`. There is one, unless an answer was lost."""
    possible = [[]]
    for plan in plans:
        played = [move.data["move"] for move in moves if plan.seq < move.seq <= seq]
        rest = [line[len(played) :] for line in plan.lines if line[: len(played)] == played]
        rest = list(filter(None, rest))
        if plan.fate == "accepted":
            possible = [rest]
        elif plan.fate == "cleared":
            possible = [[], rest] if seq <= plan.cleared_by else [[]]
        elif plan.fate == "unknown":
            possible.append(rest)
    return possible


def plans_are_kept(planner, log, moves):
    """A plan's reply is played once and at once. It lapses only if the match leaves its lines, or ends."""
    for move, following in zip_longest(moves, moves[1:]):
        if planner.seat not in log.at(move.seq).to_move:
            continue
        played = following.data["move"] if following and not following.key else None  # clients give a key
        plans = [plan for plan in planner.plans if plan.seq < move.seq]
        due = [left[0][0] if left else None for left in may_be_left(plans, moves, move.seq)]
        if played not in due or (played and following.at != move.at):
            yield f"after event {move.seq}, seat {planner.seat}'s plan played {played}, and not one of {due}."


def plans_are_private(planner, log, moves):
    """Both seats plan, and each reads just what is left of its own."""
    for sent, shown in planner.readings:
        seq, plans = shown["seq"], [replace(plan, cleared_by=0) for plan in planner.plans[:sent]]
        is_over = seq <= log.seq and log.at(seq).over  # a broken build may have lost that event
        own = [[]] if is_over else may_be_left(plans, moves, seq)
        if shown["lines"] not in own:
            yield f"at event {seq}, seat {planner.seat} was shown {shown['lines']}, and not one of {own}."
