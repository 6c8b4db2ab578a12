"""OpenSpiel's tree search as an opponent that speaks Yonder's notation, on the default boards."""

import pyspiel

MOST_SIMULATIONS = 10**8  # time stops it first


def square(file, rank):
    return f"{chr(97 + file)}{rank}"


class Peer:
    """One running game."""

    name, parameters, actions_a_turn = "", {}, 1

    def __init__(self):
        self.game = pyspiel.load_game(self.name, self.parameters)
        self.state = self.game.new_initial_state()

    def play(self, move):
        for part in self.parts(move):
            self.state.apply_action(next(a for a in self.state.legal_actions() if self.spell(a) == part))

    def choose(self, seconds, seed):
        """The actions of a turn share its time."""
        bot = pyspiel.MCTSBot(
            self.game,
            pyspiel.RandomRolloutEvaluator(1, seed),
            uct_c=2,
            max_simulations=MOST_SIMULATIONS,
            max_memory_mb=1000,
            solve=True,
            seed=seed,
            verbose=False,
            max_wall_clock_time=seconds / self.actions_a_turn,
        )
        state, parts = self.state.clone(), []
        for _ in range(self.actions_a_turn):
            parts.append(self.spell(action := bot.step(state)))
            state.apply_action(action)
        return self.join(parts)

    def parts(self, move):
        return [move]

    def join(self, parts):
        return parts[0]


class DropFour(Peer):
    name = "connect_four"

    def spell(self, action):
        return "abcdefg"[action]


class DotsAndBoxes(Peer):
    name, parameters = "dots_and_boxes", {"num_rows": 5, "num_cols": 5}

    def spell(self, action):
        way, row, col = self.state.action_to_string(action)[3:-1].split(",")  # P1(h,0,2), rows from the top
        file, rank = int(col), self.parameters["num_rows"] + 1 - int(row)
        if way == "h":
            return f"{square(file, rank)}-{square(file + 1, rank)}"
        return f"{square(file, rank - 1)}-{square(file, rank)}"


class Labyrinth(Peer):
    name, parameters = "quoridor", {"board_size": 9, "wall_count": 10}

    def spell(self, action):
        text = self.state.action_to_string(action)  # ranks count from the top
        return f"{text[0]}{(9 if text[2:] else 10) - int(text[1])}{text[2:]}"


class Amazons(Peer):
    name, parameters, actions_a_turn = "amazons", {"board_size": 10}, 3

    def spell(self, action):
        return square(action % 10, 10 - action // 10)

    def parts(self, move):
        return move.replace("/", "-").split("-")

    def join(self, parts):
        return "{}-{}/{}".format(*parts)


PEERS = {"amazons": Amazons, "dots-and-boxes": DotsAndBoxes, "drop-four": DropFour, "labyrinth": Labyrinth}
