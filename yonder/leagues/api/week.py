"""The routes of a league's week: announcements, absences, stand-ins, conduct, and what waits for whom."""

from django.utils import timezone
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from yonder.leagues import agenda, availability, conduct, inbox, queries
from yonder.leagues.actions import absences, posts, vacancies
from yonder.leagues.actions import conduct as sanctions
from yonder.leagues.models import SanctionKind
from yonder.play.queries.chat import read_by
from yonder.tournaments.actions.talk import take_down
from yonder.tournaments.posts import PostSerializer, shown
from yonder.web import sizes
from yonder.web.api import ApiViewSet, SignedInViewSet, listing, page_of, route
from yonder.web.serializers import (
    ReasonedSerializer,
    Serializer,
    TextField,
    name_field,
    number_field,
    numbers_field,
)


class AbsenteeSerializer(Serializer):
    player = name_field(
        required=False, help_text="For an organiser, or their captain. By default, the caller."
    )


class MissedRoundsSerializer(AbsenteeSerializer):
    season = number_field(1, 1_000_000, "By default, the first that has a round to miss.")
    rounds = s.ListField(child=s.IntegerField(min_value=1, max_value=sizes.ROUNDS), max_length=sizes.ROUNDS)
    open = numbers_field(read_only=True, help_text="The rounds that can still be missed.")


class VacancyAnswerSerializer(Serializer):
    accept = s.BooleanField()
    url = s.CharField(read_only=True, help_text="Of the page to go on to.")


class NewSanctionSerializer(ReasonedSerializer):
    player = name_field()
    kind = s.ChoiceField(SanctionKind.values)


class SanctionSerializer(Serializer):
    id = s.IntegerField()
    player = s.CharField()
    season = s.IntegerField()
    kind = s.ChoiceField(SanctionKind.values)
    cause = s.CharField()
    by_rule = s.BooleanField()
    at = s.DateTimeField()
    status = s.CharField(help_text="stands, overturned, or lapsed with its cause.")
    appeal = s.CharField()
    awaits_answer = s.BooleanField()
    answer = s.CharField()


class AppealSerializer(Serializer):
    text = TextField(max_length=sizes.REASON)


class AppealDecisionSerializer(ReasonedSerializer):
    stands = s.BooleanField(help_text="Whether the warning or card stays.")


class AgendaSerializer(Serializer):
    fixtures = s.ListField(
        child=s.DictField(),
        help_text='{"event", "pairing", "title", "game", "state", "path", "at", "due_at", "is_urgent"}',
    )
    requests = s.ListField(
        child=s.DictField(),
        help_text='To stand in: {"id", "league", "team", "round", "board", "opponent", "due_at"}',
    )


class InboxItemSerializer(Serializer):
    kind = s.CharField()
    event = s.CharField()
    text = s.CharField()
    quote = s.CharField()
    action = s.CharField()
    path = s.CharField(help_text="Of the page on which it is dealt with.")
    call = s.CharField(help_text="The request that deals with it, if one does.")
    body = s.DictField(help_text="The fields of that request that are known.")


class LeaguePostViewSet(ApiViewSet):
    @route("GET", page_of(PostSerializer))
    def list_league_posts(self, request: Request, league_id: str) -> Response:
        """Its latest announcements, the newest first."""
        return listing(map(shown, read_by(request.user.pk, queries.league_of(league_id).room)))

    @route("POST", PostSerializer, 201, body=PostSerializer)
    def post_to_league(self, request: Request, league_id: str) -> Response:
        """For organisers. Each entrant gets a notice that quotes its start."""
        return Response(shown(posts.post(self.user, league_id, self.body()["text"])), 201)

    @route("DELETE <int:post_id>/", None, 204)
    def delete_league_post(self, request: Request, league_id: str, post_id: int) -> Response:
        """For organisers."""
        take_down(self.user, queries.league_of(league_id), post_id)
        return Response(status=204)


class WeekViewSet(SignedInViewSet):
    def sanctions(self, status: int = 200) -> Response:
        reply = listing(
            conduct.shown(conduct.seen_by(self.user, queries.league_of(self.kwargs["league_id"])))
        )
        reply.status_code = status
        return reply

    @route("GET absences/", page_of(MissedRoundsSerializer), query=AbsenteeSerializer)
    def list_absences(self, request: Request, league_id: str) -> Response:
        """The rounds that you will miss, in the running season and the next."""
        league = queries.league_of(league_id)
        return listing(
            availability.shown(league, absences.subject(self.user, league, self.query().get("player")))
        )

    @route("POST absences/", page_of(MissedRoundsSerializer), body=MissedRoundsSerializer)
    def mark_absences(self, request: Request, league_id: str) -> Response:
        """Sets them for one season. In a Swiss you are not paired, and a team seeks a stand-in."""
        body = self.body()
        player = absences.mark(self.user, league_id, body.get("player"), body.get("season"), body["rounds"])
        return listing(availability.shown(queries.league_of(league_id), player))

    @route("POST vacancies/<int:vacancy_id>/", VacancyAnswerSerializer, body=VacancyAnswerSerializer)
    def answer_request(self, request: Request, league_id: str, vacancy_id: int) -> Response:
        """Accepts or declines a board that you were asked to take. Whoever is not the first gets a 409."""
        vacancy = vacancies.answer(self.user, league_id, vacancy_id, accepts := self.body()["accept"])
        fixture = f"/tournaments/{vacancy.team.tournament_id}/fixtures/{vacancy.pairing_id}/"
        return Response({"accept": accepts, "url": fixture if accepts else "/fixtures/"})

    @route("GET conduct/", page_of(SanctionSerializer))
    def list_sanctions(self, request: Request, league_id: str) -> Response:
        """Your own warnings and cards, or for an arbiter everyone's. The newest come first."""
        return self.sanctions()

    @route("POST conduct/", page_of(SanctionSerializer), 201, body=NewSanctionSerializer)
    def give_sanction(self, request: Request, league_id: str) -> Response:
        """For arbiters. It counts towards the league's thresholds in the latest season."""
        body = self.body()
        sanctions.give(self.user, league_id, body["player"], body["kind"], body["reason"])
        return self.sanctions(201)

    @route("POST conduct/<int:sanction_id>/appeal/", page_of(SanctionSerializer), body=AppealSerializer)
    def appeal(self, request: Request, league_id: str, sanction_id: int) -> Response:
        """Against one of your own."""
        sanctions.appeal(self.user, league_id, sanction_id, self.body()["text"])
        return self.sanctions()

    @route(
        "POST conduct/<int:sanction_id>/decision/", page_of(SanctionSerializer), body=AppealDecisionSerializer
    )
    def decide_appeal(self, request: Request, league_id: str, sanction_id: int) -> Response:
        """For arbiters: answers an appeal, or takes a warning or a card back without one."""
        body = self.body()
        sanctions.decide(self.user, league_id, sanction_id, body["stands"], body["reason"])
        return self.sanctions()


class OwnWeekViewSet(SignedInViewSet):
    @route("GET fixtures/", AgendaSerializer)
    def get_agenda(self, request: Request) -> Response:
        """Your open fixtures in all leagues, each with what it waits for and by when."""
        fixtures, asked = agenda.fixtures(self.user.pk, timezone.now()), agenda.requests(self.user.pk)
        return Response(
            {"fixtures": [one._asdict() for one in fixtures], "requests": [one._asdict() for one in asked]}
        )

    @route("GET inbox/", page_of(InboxItemSerializer))
    def list_inbox(self, request: Request) -> Response:
        """What needs you now, in all the events of which you are an organiser or an arbiter."""
        return listing(one._asdict() for one in inbox.items(self.user, timezone.now()))
