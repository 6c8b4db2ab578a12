"""The API of the club's register of people. It is for organisers."""

from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from yonder.tournaments import queries, register
from yonder.tournaments.actions import register as writing
from yonder.tournaments.actions.base import check_arbiter
from yonder.tournaments.api.serializers import DetailsSerializer
from yonder.web import sizes
from yonder.web.api import SignedInViewSet, listing, page_of, route
from yonder.web.serializers import Serializer, TextField, rating_field


class RegisterChangeSerializer(DetailsSerializer):
    name = TextField(max_length=sizes.PERSON, required=False)
    rating = rating_field("With which they are entered next.")


class RegisterAdditionSerializer(RegisterChangeSerializer):
    name = TextField(max_length=sizes.PERSON)
    namesake = s.BooleanField(required=False, help_text="They are not the person who has that name.")


class RegisteredSerializer(RegisterChangeSerializer):
    id = s.IntegerField()
    url = s.CharField()
    is_member = s.BooleanField()
    invitation = s.CharField(
        required=False, allow_null=True, help_text="A path. Lists lack this and what follows."
    )
    tournaments = s.ListField(child=s.CharField(), required=False)


class RegisterSearchSerializer(Serializer):
    q = TextField(required=False, max_length=sizes.NAME, help_text="Parts of a name or a club, or a FIDE id.")


class WalkInSuggestionSerializer(Serializer):
    line = s.CharField(help_text="For `entries/`.")
    hint = s.CharField(help_text="What tells them from a namesake.")


class MergingSerializer(Serializer):
    into = s.IntegerField(min_value=1, max_value=2**53)


class RegisterViewSet(SignedInViewSet):
    def person(self, person_id: int, status: int = 200) -> Response:
        return Response(register.whole(register.person_of(person_id)), status)

    @route("GET", page_of(RegisteredSerializer), query=RegisterSearchSerializer)
    def list_register(self, request: Request) -> Response:
        """By name."""
        register.check_may_read(self.user)
        return listing(map(register.shown, register.search(self.query().get("q", ""))))

    @route("POST", RegisteredSerializer, 201, body=RegisterAdditionSerializer)
    def add_to_register(self, request: Request) -> Response:
        """Someone who has no account."""
        return self.person(writing.add(self.user, self.body()).pk, 201)

    @route("GET <int:person_id>/", RegisteredSerializer)
    def get_registered(self, request: Request, person_id: int) -> Response:
        """With their events."""
        register.check_may_read(self.user)
        return self.person(person_id)

    @route("PATCH <int:person_id>/", RegisteredSerializer, body=RegisterChangeSerializer)
    def correct_registered(self, request: Request, person_id: int) -> Response:
        """Their entries follow, but for the rating."""
        writing.correct(self.user, person_id, self.body())
        return self.person(person_id)

    @route("DELETE <int:person_id>/", OpenApiTypes.OBJECT)
    def remove_registered(self, request: Request, person_id: int) -> Response:
        """Their birth, sex and FIDE id also leave their entries. Tables keep their name."""
        writing.remove(self.user, person_id)
        return Response({})

    @route("POST <int:person_id>/invitation/", RegisteredSerializer)
    def invite_registered(self, request: Request, person_id: int) -> Response:
        """Makes a new link by which they can claim their history."""
        writing.invite(self.user, person_id)
        return self.person(person_id)

    @route("POST <int:person_id>/merge/", RegisteredSerializer, body=MergingSerializer)
    def merge_registered(self, request: Request, person_id: int) -> Response:
        """This duplicate's events become those of the other person. It cannot be undone."""
        writing.merge(self.user, person_id, into := self.body()["into"])
        return self.person(into)


class WalkInViewSet(SignedInViewSet):
    @route("GET", page_of(WalkInSuggestionSerializer), query=RegisterSearchSerializer)
    def suggest_walk_ins(self, request: Request, tournament_id: str) -> Response:
        """For arbiters over the board: the first 20 of the register who fit, and are not entered."""
        check_arbiter(self.user, tournament := queries.tournament_of(tournament_id))
        return listing(register.suggestions(tournament, self.query().get("q", "")))
