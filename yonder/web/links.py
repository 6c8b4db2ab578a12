"""Links that a person passes on, which must work on other machines than their own."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest


def to_share(request: HttpRequest, path: str = "") -> str:
    """With no path, the club's address."""
    own = f"{request.scheme}://{request.get_host()}"
    if is_local(own):
        return (settings.CLUB_URL or settings.NETWORK_URL or own) + path
    return (settings.CLUB_URL or own) + path


def for_templates(request: HttpRequest) -> dict[str, object]:
    def club_address() -> str:
        try:
            return to_share(request)
        except DisallowedHost:  # this is the page that refuses it
            return ""

    return {"club_address": club_address}


def is_local(url: str) -> bool:
    try:
        host = urlsplit(url).hostname or ""
        return host == "localhost" or ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:  # it is a name
        return False
