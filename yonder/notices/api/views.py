from rest_framework.request import Request
from rest_framework.response import Response

from yonder.accounts.phrases import in_words
from yonder.notices import queries
from yonder.notices.actions import notices, preferences
from yonder.notices.api.serializers import (
    NoticeSerializer,
    PreferencesSerializer,
    SeenSerializer,
    UnseenSerializer,
)
from yonder.web.api import SignedInViewSet, listing, page_of, route
from yonder.web.paging import newest


class NoticeViewSet(SignedInViewSet):
    @route("GET notices/", page_of(NoticeSerializer))
    def list_notices(self, request: Request) -> Response:
        """Your notices, newest first."""
        page, more = newest(queries.shown_to(self.user.pk), request._request)
        return listing(NoticeSerializer(in_words(page), many=True).data, more)

    @route("POST notices/seen/", UnseenSerializer, body=SeenSerializer)
    def see_notices(self, request: Request) -> Response:
        """Marks notices as seen, so that they are not mailed, and counts the rest."""
        notices.see(self.user.pk, **self.body())
        return Response({"unseen": queries.count_unseen(self.user.pk)})

    @route("GET preferences/", PreferencesSerializer)
    def get_preferences(self, request: Request) -> Response:
        """Your time zone, and the kinds of notice that you have turned off."""
        return Response(PreferencesSerializer(queries.preferences_of(self.user.pk)).data)

    @route("PATCH preferences/", PreferencesSerializer, body=PreferencesSerializer)
    def change_preferences(self, request: Request) -> Response:
        """Changes the fields that you give."""
        preferences.change(self.user, self.body())
        return self.get_preferences(request)
