from datetime import timedelta

from django.db.models import Q
from rest_framework.request import Request
from rest_framework.response import Response

from records.match.refusal import Refusal
from records.match_settings import MatchSettings
from yonder.accounts.actions.checks import check_member
from yonder.live import matches
from yonder.live.runtime import run
from yonder.lobby.actions import people as people_actions
from yonder.lobby.actions import seeks as seek_actions
from yonder.lobby.api.serializers import (
    FellowMemberSerializer,
    NewSeekSerializer,
    OwnPresenceSerializer,
    SeekSerializer,
)
from yonder.lobby.models import Seek
from yonder.lobby.queries import people, seeks
from yonder.play.actions import moves
from yonder.web.api import SignedInViewSet, listing, page_of, route
from yonder.web.errors import found


class SeekViewSet(SignedInViewSet):
    @property
    def stay(self) -> timedelta:
        return seek_actions.PROGRAM_STAY if self.request.auth else seek_actions.PAGE_STAY

    def own(self, seek: Seek, status: int = 200) -> Response:
        """A program has no page to say that it is at the table, so it is ready once it knows of its race."""
        if seek.match_id and seek.is_live and self.request.auth:
            run(moves.be_ready(self.user.pk, matches.stored(seek.match_id)))
        return Response(seeks.shown(seek), status)

    @route("GET seeks/", page_of(SeekSerializer))
    def list_seeks(self, request: Request) -> Response:
        """The waiting seeks that you could take, and your own."""
        offered, own = seeks.offered_to(self.user).values("pk"), seeks.open_of(self.user).values("pk")
        return self.page(
            Seek.objects.filter(Q(pk__in=offered) | Q(pk__in=own)).select_related("user"), seeks.shown
        )

    @route("POST seeks/", SeekSerializer, 201, 200, body=NewSeekSerializer)
    def post_seek(self, request: Request) -> Response:
        """Pairs you with whoever fits, now or later. While you wait on the same terms, it is a 200."""
        body = self.body()
        settings = MatchSettings.checked(
            body["game"], body.get("options"), body.get("clock"), body.get("rated", False)
        )
        wish = seek_actions.SeekWish(
            settings, body.get("rating_min"), body.get("rating_max"), body.get("key", "")
        )
        seek, is_new = seek_actions.post(self.user, wish, self.stay)
        return self.own(seek, 201 if is_new else 200)

    @route("GET seeks/<int:seek_id>/", SeekSerializer)
    def get_seek(self, request: Request, seek_id: int) -> Response:
        """A seek of yours. Asking keeps a live one waiting for 30 seconds more."""
        return self.own(seek_actions.keep(self.user, seek_id, self.stay))

    @route("DELETE seeks/<int:seek_id>/", None, 204)
    def cancel_seek(self, request: Request, seek_id: int) -> Response:
        """Cancels a seek of yours. If it has been paired, it is a 409."""
        if match_id := seek_actions.cancel(self.user, seek_id).match_id:
            raise Refusal("stale", "That seek is paired already, in the match {match}.", match=match_id)
        return Response(status=204)

    @route("POST seeks/<int:seek_id>/away/", None, 204)
    def leave_seek(self, request: Request, seek_id: int) -> Response:
        """Stops a live seek of yours from pairing. It ends, unless you ask about it within 30 seconds."""
        seek_actions.step_away(self.user, seek_id)
        return Response(status=204)

    @route("POST seeks/<int:seek_id>/take/", SeekSerializer)
    def take_seek(self, request: Request, seek_id: int) -> Response:
        """Takes another's seek. The reply is your own, which at a larger table may wait for more players."""
        return self.own(seek_actions.take(self.user, seek_id, self.stay))


class PeopleViewSet(SignedInViewSet):
    @route("GET online/", page_of(FellowMemberSerializer))
    def list_online(self, request: Request) -> Response:
        """The other members who are online. Those whom you follow come first."""
        check_member(self.user, "Sign up to see who is online.")
        return listing(map(people.shown, people.online_for(self.user)))

    @route("GET follows/", page_of(FellowMemberSerializer))
    def list_follows(self, request: Request) -> Response:
        """Those whom you follow. Those who are online come first."""
        return listing(map(people.shown, people.followed_by(self.user)))

    @route("POST follows/", FellowMemberSerializer, 201, 200, body=FellowMemberSerializer)
    def follow(self, request: Request) -> Response:
        """Follows a member, who is not told. Again, it is a 200."""
        follow, is_new = people_actions.follow(self.user, self.body()["player"])
        member = found(people.seen_by(self.user).filter(pk=follow.followed_id), "That member has left.")
        return Response(people.shown(member), 201 if is_new else 200)

    @route("DELETE follows/<str:name>/", None, 204)
    def unfollow(self, request: Request, name: str) -> Response:
        """Stops following a member, if you do."""
        people_actions.unfollow(self.user, name)
        return Response(status=204)

    @route("GET presence/", OwnPresenceSerializer)
    def get_presence(self, request: Request) -> Response:
        """Whether others can see that you are online."""
        return Response({"shown": not self.user.is_guest and people.is_shown_online(self.user)})

    @route("PATCH presence/", OwnPresenceSerializer, body=OwnPresenceSerializer)
    def set_presence(self, request: Request) -> Response:
        """Shows or hides that you are online."""
        people_actions.show_online(self.user, self.body()["shown"])
        return self.get_presence(request)
