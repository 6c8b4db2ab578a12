"""The routes that only a league's fixtures have."""

from rest_framework.request import Request
from rest_framework.response import Response

from yonder.play.api.views import described
from yonder.tournaments import appointments, lineups, no_shows
from yonder.tournaments.api import fixture_shapes, shapes
from yonder.tournaments.api.views import AtBoard


class Times(AtBoard):
    @described("offer_times", shapes.Pairing, body=fixture_shapes.Times)
    def post(self, request: Request, pairing_id: int) -> Response:
        """Offers times for a live fixture. To accept one, offer it too."""
        appointments.offer(self.user, pairing_id, self.body(fixture_shapes.Times()))
        return self.pairing(200)


class Appointment(AtBoard):
    @described("set_time", shapes.Pairing, 201, body=fixture_shapes.Appointment)
    def post(self, request: Request, pairing_id: int) -> Response:
        """For arbiters: sets a live fixture's time."""
        appointments.impose(self.user, pairing_id, self.body(fixture_shapes.Appointment()))
        return self.pairing()


class NoShow(AtBoard):
    @described("claim_no_show", shapes.Pairing, 201)
    def post(self, request: Request, pairing_id: int) -> Response:
        """For a player who has joined the fixture's match, and has waited for the league's minutes."""
        no_shows.claim(self.user, pairing_id)
        return self.pairing()


class Overturn(AtBoard):
    @described("overturn_no_show", shapes.Pairing, 201, body=fixture_shapes.Overturning)
    def post(self, request: Request, pairing_id: int) -> Response:
        """For arbiters: the games that were lost by a no-show are played after all."""
        body = self.body(fixture_shapes.Overturning())
        no_shows.overturn(self.user, pairing_id, body["reason"], body.get("seen"))
        return self.pairing()


class Substitute(AtBoard):
    @described("substitute", shapes.Pairing, body=fixture_shapes.Substitution)
    def post(self, request: Request, pairing_id: int) -> Response:
        """For a captain: gives a board to another of the squad, until its player has moved."""
        body = self.body(fixture_shapes.Substitution())
        lineups.substitute(self.user, pairing_id, body["board"], body["player"], body.get("was_lineup"))
        return self.pairing(200)
