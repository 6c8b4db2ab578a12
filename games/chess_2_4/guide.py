from games.chess_2_4.pieces import GRID, NAMES, owner
from games.chess_2_4.rules import PROMOTIONS, UNDO, Chess24
from games.core.guide import Deed, Guide, Played, Tip, whose


class Chess24Guide(Guide[Chess24]):
    def tell_move(self, played: Played) -> Deed:
        before, after, opponent = played.before.cells, played.after.cells, 1 - played.before.turn
        origin, target = played.after.last
        start, end, kind = GRID.names[origin], GRID.names[target], NAMES[before[origin].upper()]
        taken = [n for n, piece in enumerate(before) if owner(piece) == opponent != owner(after[n])]
        text = f"{'undid a move, taking' if played.move == UNDO else 'moved'} a {kind} from {start} to {end}"
        text += "".join(f", capturing {whose(opponent)} {NAMES[before[n].upper()]}" for n in taken)
        return Deed(text, [start, end], hits=[GRID.names[n] for n in taken])

    def tell_chance(self, played: Played) -> Deed:
        face, square = played.after.die, GRID.names[played.before.last[-1]]
        return Deed(f"The die showed {face}, so the pawn became a {NAMES[PROMOTIONS[face - 1]]}.", [square])

    def goal(self, seat: int) -> Tip:
        return Tip("To win, capture the other Mayor, who wears the hat. He steps like a king.")

    def tips(self, seat: int) -> list[Tip]:
        return [
            Tip("Pawns move as in chess. On the far row, a die decides what they become."),
            Tip("Tap a piece to see where it can go. Instead of moving, you may undo your last move."),
        ]
