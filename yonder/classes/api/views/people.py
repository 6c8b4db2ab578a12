from rest_framework.request import Request
from rest_framework.response import Response

from yonder.accounts.models import SchoolClass
from yonder.classes.actions import classes, coaches, handover, leaving, pupils
from yonder.classes.actions.checks import check_coach
from yonder.classes.api.serializers import people as serializers
from yonder.classes.cards import Card
from yonder.classes.queries import people
from yonder.web import links
from yonder.web.api import SignedInViewSet, listing, page_of, route

CLASS = "classes/<slug:class_id>/"
MEMBER = f"{CLASS}members/<str:name>/"


def with_cards(school_class: SchoolClass, cards: list[Card], status: int) -> Response:
    shown = {"id": school_class.pk, "pupils": [card._asdict() for card in cards]}
    return Response(shown, status, headers={"Cache-Control": "no-store"})


class ClassViewSet(SignedInViewSet):
    @property
    def school_class(self) -> SchoolClass:
        return people.class_for(self.user, self.kwargs["class_id"])

    def shown(self) -> Response:
        return Response(people.shown_class(self.user, self.school_class))

    @route("GET classes/", page_of(serializers.ClassSummarySerializer))
    def list_classes(self, request: Request) -> Response:
        """The classes that you coach or are in."""
        return listing(map(people.shown_place, people.places_of(self.user)))

    @route("POST classes/", serializers.LoginCardsSerializer, 201, body=serializers.NewClassSerializer)
    def create_class(self, request: Request) -> Response:
        """Makes a class that you coach, and for each pupil an account that you manage."""
        body = self.body()
        made = pupils.create_class(self.user, body["name"], body.get("pupils", []), body.get("key", ""))
        return with_cards(*made, 201)

    @route("POST classes/join/", serializers.SchoolClassSerializer, body=serializers.ClassJoiningSerializer)
    def join_class(self, request: Request) -> Response:
        """Joins the class that has this code. Its coaches get no power over your account."""
        return Response(people.shown_class(self.user, classes.join(self.user, **self.body())))

    @route(f"GET {CLASS}", serializers.SchoolClassSerializer)
    def get_class(self, request: Request, class_id: str) -> Response:
        """A class and its people. To anyone outside it, it is a 404."""
        return self.shown()

    @route(f"PATCH {CLASS}", serializers.SchoolClassSerializer, body=serializers.ClassNameSerializer)
    def rename_class(self, request: Request, class_id: str) -> Response:
        """For coaches."""
        check_coach(self.user, self.school_class)
        if name := self.body().get("name"):
            classes.rename(self.user, self.school_class, name)
        return self.shown()

    @route(f"DELETE {CLASS}", None, 204)
    def delete_class(self, request: Request, class_id: str) -> Response:
        """Also erases its managed accounts, so you must manage them all."""
        leaving.delete(self.user, self.school_class)
        return Response(status=204)

    @route(
        f"POST {CLASS}pupils/", serializers.LoginCardsSerializer, 201, body=serializers.NewPupilsSerializer
    )
    def add_pupils(self, request: Request, class_id: str) -> Response:
        """For coaches. A name that the class has already is refused."""
        school_class, body = self.school_class, self.body()
        cards = pupils.add(self.user, school_class, body["pupils"], body.get("key", ""))
        return with_cards(school_class, cards, 201)

    @route(f"POST {CLASS}cards/", serializers.LoginCardsSerializer, body=serializers.NewCardsSerializer)
    def make_login_cards(self, request: Request, class_id: str) -> Response:
        """Gives accounts that you manage new passwords, and ends their logins."""
        school_class, body = self.school_class, self.body()
        cards = pupils.new_cards(self.user, school_class, body.get("pupil"), body.get("key", ""))
        return with_cards(school_class, cards, 200)

    @route(f"PATCH {MEMBER}", serializers.SchoolClassSerializer, body=serializers.RealNameSerializer)
    def correct_real_name(self, request: Request, class_id: str, name: str) -> Response:
        """For coaches. The login stays."""
        check_coach(self.user, self.school_class)
        if real_name := self.body().get("real_name"):
            pupils.correct_name(self.user, self.school_class, name, real_name)
        return self.shown()

    @route(f"DELETE {MEMBER}", None, 204)
    def remove_from_class(self, request: Request, class_id: str, name: str) -> Response:
        """With your own name, leaves the class. A managed pupil's account is erased."""
        leaving.remove(self.user, self.school_class, name)
        return Response(status=204)

    @route(f"POST {MEMBER}handover/", serializers.HandoverLinkSerializer)
    def offer_handover(self, request: Request, class_id: str, name: str) -> Response:
        """A link by which a pupil whom you manage takes the account over, once and within three days."""
        return Response({"link": links.to_share(request, handover.offer(self.user, self.school_class, name))})

    @route(f"POST {CLASS}code/", serializers.SchoolClassSerializer)
    def renew_class_code(self, request: Request, class_id: str) -> Response:
        """For coaches. Lets members join by a new code, in the place of any earlier one."""
        classes.renew_code(self.user, self.school_class)
        return self.shown()

    @route(f"DELETE {CLASS}code/", None, 204)
    def drop_class_code(self, request: Request, class_id: str) -> Response:
        """For coaches. Nobody can join any more."""
        classes.drop_code(self.user, self.school_class)
        return Response(status=204)

    @route(
        f"POST {CLASS}invitations/", serializers.SchoolClassSerializer, body=serializers.NewCoachSerializer
    )
    def invite_coach(self, request: Request, class_id: str) -> Response:
        """For coaches. Invites a member to be another."""
        coaches.invite(self.user, self.school_class, self.body()["player"])
        return self.shown()

    @route(f"DELETE {CLASS}invitations/<str:name>/", None, 204)
    def withdraw_coach_invitation(self, request: Request, class_id: str, name: str) -> Response:
        """For coaches."""
        coaches.withdraw(self.user, self.school_class, name)
        return Response(status=204)

    @route("GET class-invitations/", page_of(serializers.CoachInvitationSerializer))
    def list_coach_invitations(self, request: Request) -> Response:
        """The classes that you are invited to coach."""
        return listing(people.shown_invitations(self.user))

    @route("POST class-invitations/<slug:class_id>/", None, 204, body=serializers.CoachAnswerSerializer)
    def answer_coach_invitation(self, request: Request, class_id: str) -> Response:
        """Accepts or declines."""
        coaches.answer(self.user, class_id, self.body()["accept"])
        return Response(status=204)
