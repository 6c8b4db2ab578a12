from typing import Any

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from yonder.notices import preferences, telling
from yonder.notices.models import KIND_NAMES
from yonder.play.api.replies import page_of
from yonder.play.api.shapes import Shape
from yonder.play.api.views import OwnRoute, described
from yonder.web.json import Text, checked
from yonder.web.paging import newest
from yonder.web.zones import zone_field


def kinds_field() -> s.ListField:
    return s.ListField(child=s.ChoiceField(KIND_NAMES), required=False, max_length=len(KIND_NAMES))


class Notice(Shape):
    id = s.IntegerField()
    kind = s.ChoiceField(KIND_NAMES)
    text = s.CharField()
    about = s.DateTimeField(allow_null=True, help_text="A moment to show after the text.")
    path = s.CharField()
    created_at = s.DateTimeField()
    is_seen = s.BooleanField()


class Seen(Shape):
    path = Text(required=False, max_length=500, help_text="Marks the notices that lead to this page.")
    up_to = s.IntegerField(
        required=False, min_value=0, max_value=2**63 - 1, help_text="Marks this one and all before."
    )


class Unseen(Shape):
    unseen = s.IntegerField()


class Preferences(Shape):
    zone = zone_field("For times in mail. If it is empty, `browser_zone` counts.")
    browser_zone = zone_field("The pages keep this up to date.")
    off_in_page = kinds_field()
    off_by_mail = kinds_field()


NOTICE, SEEN, PREFERENCES = Notice(), Seen(), Preferences()


def fields_of(row: object, shape: Shape) -> dict[str, Any]:
    return {name: getattr(row, name) for name in shape.get_fields()}


class Notices(OwnRoute):
    @described("list_notices", page_of(Notice))
    def get(self, request: Request) -> Response:
        """Your notices, newest first."""
        page, more = newest(telling.shown_to(self.user.pk), request)
        return Response({"results": [fields_of(notice, NOTICE) for notice in page], "next": more})


class Seeing(OwnRoute):
    @described("see_notices", Unseen, body=Seen)
    def post(self, request: Request) -> Response:
        """Marks notices as seen, so that they are not mailed, and counts the rest."""
        telling.see(self.user.pk, **checked(SEEN, dict(request.data)))
        return Response({"unseen": telling.count_unseen(self.user.pk)})


class Choosing(OwnRoute):
    @described("get_preferences", Preferences)
    def get(self, request: Request) -> Response:
        """Your time zone, and the kinds of notice that you have turned off."""
        return Response(fields_of(preferences.of(self.user.pk), PREFERENCES))

    @described("change_preferences", Preferences, body=Preferences)
    def patch(self, request: Request) -> Response:
        """Changes the fields that you give."""
        preferences.change(self.user, checked(PREFERENCES, dict(request.data)))
        return self.get(request)
