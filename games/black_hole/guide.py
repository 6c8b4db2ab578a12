from itertools import product

from games.black_hole.orbits import HOLE, PAD, RECOVERED, SHIPS, orbit
from games.black_hole.rules import TURNS_A_SEAT, BlackHole, State, carry_out, read
from games.black_hole.scene import ship_id
from games.black_hole.sky import centre
from games.core.guide import Arrow, Deed, Guide, Played, Tip, ends_after, in_words, whose


def fate(ship: int, start: int, end: int, total: int) -> str:
    if end == PAD:
        return f"kept ship {ship} on its pad"
    if end == RECOVERED:
        return f"recovered ship {ship}"
    if end == HOLE:
        return f"lost ship {ship} to the hole"
    if start == PAD:
        return f"launched ship {ship} with {total}"
    verb = {-1: "dropped", 0: "flew", 1: "raised"}[orbit(end) - orbit(start)]
    where = f"{'along' if verb == 'flew' else 'to'} orbit {orbit(end)}"
    return f"{verb} ship {ship} {where} with {total or 'no dice'}"


class BlackHoleGuide(Guide[BlackHole]):
    def tell_move(self, played: Played) -> Deed:
        seat, order, before = played.before.turn, read(played.move), played.before.fleets
        flight, after = carry_out(before, seat, order)
        moved = [(owner, n) for owner, n in product((0, 1), SHIPS) if before[owner][n] != after[owner][n]]
        bumped = [ship for ship in moved if ship != (seat, order.ship)]
        text = fate(order.ship + 1, before[seat][order.ship], flight.end, sum(order.dice))
        if bumped:
            text += ", bumping " + in_words(
                f"{whose(owner)} ship {n + 1} "
                + ("into the hole" if after[owner][n] == HOLE else "up" if owner == seat else "down")
                for owner, n in bumped
            )
        ways = {(owner, n): [before[owner][n], after[owner][n]] for owner, n in moved}
        if (seat, order.ship) in ways:
            ways[seat, order.ship][1:1] = [cell for cell in flight.entered if cell != flight.end]
        arrows: list[Arrow] = [[centre(*ship, place) for place in way] for ship, way in ways.items()]
        return Deed(text, [ship_id(*ship) for ship in moved], arrows, [ship_id(*ship) for ship in bumped])

    def warning(self, state: State) -> str:
        return ends_after(2 * TURNS_A_SEAT - state.turns)

    def goal(self, seat: int) -> Tip:
        return Tip(
            "To win, fly your three ships counterclockwise round the hole, to the cells of your colour.",
            [ship_id(seat, ship) for ship in SHIPS],
        )

    def tips(self, seat: int) -> list[Tip]:
        return [
            Tip("Each ship gets one order a turn: tap it, tap any dice, and press Go. A launch takes 7."),
            Tip("The rings are orbits 1 to 7. A ship given less than its orbit drops towards the hole."),
            Tip("Fly through an opponent's ship to bump it down an orbit. Your own are bumped up."),
        ]
