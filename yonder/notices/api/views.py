from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response

from yonder.accounts.phrases import in_words
from yonder.notices import queries, web_push
from yonder.notices.actions import devices, notices, preferences
from yonder.notices.api.serializers import (
    DeviceSerializer,
    NewDeviceSerializer,
    NoticeSerializer,
    PreferencesSerializer,
    PushKeySerializer,
    SeenSerializer,
    UnseenSerializer,
)
from yonder.notices.models import Device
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
        """Marks notices as seen, so that they are not mailed or pushed, and counts the rest."""
        notices.see(self.user.pk, **self.body())
        return Response(
            {"unseen": queries.count_unseen(self.user.pk), "turns": queries.count_turns(self.user.pk)}
        )

    @route("GET preferences/", PreferencesSerializer)
    def get_preferences(self, request: Request) -> Response:
        """Your time zone, and the kinds of notice that you have turned off."""
        return Response(PreferencesSerializer(queries.preferences_of(self.user.pk)).data)

    @route("PATCH preferences/", PreferencesSerializer, body=PreferencesSerializer)
    def change_preferences(self, request: Request) -> Response:
        """Changes the fields that you give."""
        preferences.change(self.user, self.body())
        return self.get_preferences(request)


class DeviceViewSet(SignedInViewSet):
    @route("GET push-key/", PushKeySerializer)
    def get_push_key(self, request: Request) -> Response:
        """The public key with which the club signs its pushes."""
        return Response({"key": web_push.public_key()})

    @route("GET devices/", page_of(DeviceSerializer))
    def list_devices(self, request: Request) -> Response:
        """The devices that get your pushes."""
        return listing(map(self._shown, queries.devices_of(self.user.pk)))

    @route("POST devices/", DeviceSerializer, 201, body=NewDeviceSerializer)
    def add_device(self, request: Request) -> Response:
        """Takes a Web Push subscription. It lasts as long as the login or the token that you call with."""
        given = self.body()
        subscription = web_push.PushSubscription(given["endpoint"], **given["keys"])
        return Response(self._shown(devices.add(self.user, subscription, given["name"], *self._login())), 201)

    @route("DELETE devices/<int:pk>/", None, 204)
    def remove_device(self, request: Request, pk: int) -> Response:
        """Stops the pushes to one of your devices."""
        devices.remove(self.user, pk)
        return Response(status=204)

    @route("POST devices/<int:pk>/test/", None, 204)
    def test_device(self, request: Request, pk: int) -> Response:
        """Has a test sent to it. Its `pushed_at` or `trouble` then tells what came of that."""
        devices.send_test(self.user, pk)
        return Response(status=204)

    def _login(self) -> tuple[str, str]:
        """The caller's session key and token digest, of which one is empty."""
        digest = str(self.request.auth or "")
        return ("", digest) if digest else (self.request.session.session_key or "", "")

    def _shown(self, device: Device) -> Any:
        is_this = (device.session_key, device.token_digest) == self._login()
        return DeviceSerializer(vars(device) | {"service": device.service, "is_this": is_this}).data
