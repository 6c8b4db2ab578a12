from games.core.guide import Deed, Guide, Played, Tip, ends_after
from games.labyrinth.maze import GRID, WALLS
from games.labyrinth.rules import MOST_TURNS, Labyrinth, State
from games.labyrinth.scene import WAYS


class LabyrinthGuide(Guide[Labyrinth]):
    def tell_move(self, played: Played) -> Deed:
        move = played.move
        if move in WALLS:
            return Deed(f"built a {WAYS[move[-1]].lower()} wall at {move[:-1]}", [move])
        start, end = played.after.last
        verb = "stepped" if GRID.by_name[end] in GRID.neighbours(GRID.by_name[start]) else "jumped"
        return Deed(f"{verb} from {start} to {end}", [start, end])

    def warning(self, state: State) -> str:
        return ends_after(MOST_TURNS * self.game.seats - state.turns)

    def goal(self, seat: int) -> Tip:
        line = [name for square, name in enumerate(GRID.names) if self.game.goals[seat] >> square & 1]
        return Tip("To win, be the first to bring your pawn to the far side.", line)

    def tips(self, seat: int) -> list[Tip]:
        return [
            Tip("Each turn, step to a green square, or build one of your walls."),
            Tip("A wall is two squares long. It may lengthen someone's way, but never shut them in."),
        ]
