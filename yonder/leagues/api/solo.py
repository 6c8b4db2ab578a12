"""The routes for signing up without a team, and for making teams of those who have."""

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from yonder.leagues import access, pool, queries
from yonder.leagues.actions import proposal, solo
from yonder.leagues.models import ApplicantRole
from yonder.web import sizes
from yonder.web.api import ApiViewSet, route
from yonder.web.serializers import Serializer, TextField, name_field, rating_field

DECISIONS = list(solo.TOLD)


def _wishes(help_text: str) -> s.ListField:
    return s.ListField(child=name_field(), required=False, max_length=sizes.WISHES, help_text=help_text)


def _applicants(fewest: int, most: int) -> s.ListField:
    ids = s.IntegerField(min_value=1, max_value=2**53 - 1)
    return s.ListField(child=ids, min_length=fewest, max_length=most, help_text="Their ids.")


class SoloSignUpSerializer(Serializer):
    stated_rating = rating_field(help_text="It counts unless the club or the roster has a surer one.")
    answers = s.DictField(
        child=TextField(max_length=sizes.ANSWER, allow_blank=True), required=False, help_text="By question."
    )
    role = s.ChoiceField(
        ApplicantRole.values,
        required=False,
        help_text="Where the league has both teams to fill and alternates.",
    )
    may_captain = s.BooleanField(required=False)
    with_players = _wishes("Members with whom you would like to be in a team.")
    not_with_players = _wishes("And those with whom you would rather not.")


class ApplicantSerializer(SoloSignUpSerializer):
    id = s.IntegerField()
    player = s.CharField()
    status = s.CharField(help_text="pending, approved, waiting, declined or placed.")
    waits_as = s.IntegerField(allow_null=True, help_text="The place on the waiting list.")
    rating = s.IntegerField(required=False, help_text="For organisers: the one that teams are balanced by.")
    rated_by = s.CharField(
        required=False, help_text="organiser, club, roster, stated, provisional or median."
    )


class ProposedTeamSerializer(Serializer):
    name = s.CharField()
    mean = s.FloatField()
    boards = s.ListField(child=s.DictField(allow_null=True), help_text='{"id", "player", "rating"}')
    unmet = s.ListField(child=s.CharField(), help_text="Its players' wishes that are not met.")


class ApplicantPoolSerializer(Serializer):
    questions = s.ListField(child=s.CharField())
    own = ApplicantSerializer(allow_null=True)
    applicants = ApplicantSerializer(many=True, required=False, help_text="For organisers, as is the rest.")
    teams = ProposedTeamSerializer(many=True, required=False)
    spread = s.FloatField(allow_null=True, required=False, help_text="From the lowest mean to the highest.")
    version = s.CharField(required=False)


class ApplicantDecisionSerializer(Serializer):
    applicants = _applicants(1, sizes.LEAGUE)
    status = s.ChoiceField(DECISIONS)


class ApplicantRatingSerializer(Serializer):
    rating = rating_field(help_text="Null takes your word back.")


class ProposalSerializer(Serializer):
    seen = TextField(max_length=20, required=False, help_text="The `version` that you saw. Another is a 409.")


class ProposalSwapSerializer(ProposalSerializer):
    applicants = _applicants(2, 2)


class ProposedNamesSerializer(ProposalSerializer):
    names = s.DictField(
        child=TextField(max_length=sizes.TEAM), required=False, help_text="New ones, by the old."
    )


class SoloViewSet(ApiViewSet):
    def whole(self) -> Response:
        league, user = queries.league_of(self.kwargs["league_id"]), self.request.user
        return Response(pool.shown(pool.ApplicantPool(league), user.pk, access.organises(user, league)))

    @route("GET", ApplicantPoolSerializer)
    def get_solo(self, request: Request, league_id: str) -> Response:
        """The league's questions and your own sign-up. Organisers get everyone's, and the proposed teams."""
        return self.whole()

    @route("POST", ApplicantPoolSerializer, body=SoloSignUpSerializer)
    def sign_up_solo(self, request: Request, league_id: str) -> Response:
        """Signs you up without a team, or changes what you have said."""
        solo.sign_up(self.user, league_id, self.body())
        return self.whole()

    @route("DELETE", ApplicantPoolSerializer)
    def withdraw_solo(self, request: Request, league_id: str) -> Response:
        """Takes your sign-up back. It does not take you out of a team."""
        solo.withdraw(self.user, league_id)
        return self.whole()

    @route("POST decisions/", ApplicantPoolSerializer, body=ApplicantDecisionSerializer)
    def decide_on_applicants(self, request: Request, league_id: str) -> Response:
        """Approves or declines sign-ups."""
        body = self.body()
        solo.decide(self.user, league_id, body["applicants"], body["status"])
        return self.whole()

    @route("POST <int:applicant_id>/rating/", ApplicantPoolSerializer, body=ApplicantRatingSerializer)
    def rate_applicant(self, request: Request, league_id: str, applicant_id: int) -> Response:
        """Sets the rating by which someone is put into a team."""
        solo.set_rating(self.user, league_id, applicant_id, self.body().get("rating"))
        return self.whole()

    @route("POST proposal/", ApplicantPoolSerializer, body=ProposalSerializer)
    def propose_teams(self, request: Request, league_id: str) -> Response:
        """Proposes balanced teams, in the place of any earlier proposal. Only organisers see them."""
        proposal.propose(self.user, league_id, self.body().get("seen"))
        return self.whole()

    @route("POST proposal/swap/", ApplicantPoolSerializer, body=ProposalSwapSerializer)
    def swap_in_proposal(self, request: Request, league_id: str) -> Response:
        """Two players change places. One of them may be on the waiting list."""
        body = self.body()
        proposal.swap(self.user, league_id, body["applicants"], body.get("seen"))
        return self.whole()

    @route("POST proposal/names/", ApplicantPoolSerializer, body=ProposedNamesSerializer)
    def name_proposed_teams(self, request: Request, league_id: str) -> Response:
        """Gives proposed teams other names."""
        proposal.rename(self.user, league_id, self.body().get("names", {}))
        return self.whole()

    @route("POST teams/", ApplicantPoolSerializer, body=ProposedNamesSerializer)
    def make_teams(self, request: Request, league_id: str) -> Response:
        """Enters the proposed teams for the next season, and tells their players."""
        body = self.body()
        proposal.confirm(self.user, league_id, body.get("seen"), body.get("names", {}))
        return self.whole()
