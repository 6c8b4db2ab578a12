from games.core.guide import Deed, Guide, Played, Tip, ends_after, in_words, whose
from games.vortex.rules import NAMES, QUIET_TURNS, State, Vortex, read


class VortexGuide(Guide[Vortex]):
    def tell_move(self, played: Played) -> Deed:
        trip, before = read(played.move), played.before
        start, landings = NAMES[trip.start], [NAMES[cell] for cell in trip.landings]
        taken = {
            NAMES[cell]: f"{whose(seat)} {'leader' if cell == army[0] else 'pawn'}"
            for seat, army in enumerate(before.armies)
            for cell in trip.landings
            if seat != before.turn and cell in army
        }
        piece = "the leader" if trip.start == before.armies[before.turn][0] else "a pawn"
        text = f"moved {piece} for {trip.cost}"
        if len(landings) > 1:
            text += " through the vortex, winning back a pawn"
        if taken:
            text += f", taking {in_words(taken.values())}"
        fallen = [NAMES[cell] for seat in played.after.fallen for cell in before.armies[seat]]
        return Deed(text, [start, *landings], [(start, landings[0])], [*taken, *fallen])

    def warning(self, state: State) -> str:
        return ends_after(QUIET_TURNS - state.quiet, " without a capture")

    def goal(self, seat: int) -> Tip:
        armies = self.game.start().armies
        leaders = [NAMES[army[0]] for other, army in enumerate(armies) if army and other != seat]
        return Tip("To win, land on every other leader, and keep yours safe.", leaders)

    def tips(self, seat: int) -> list[Tip]:
        return [
            Tip("Each cell that you enter has a cost. Spend your whole roll, on one piece or on several."),
            Tip("Land on a pawn to take it. If you have lost one, dive into the middle to win it back."),
        ]
