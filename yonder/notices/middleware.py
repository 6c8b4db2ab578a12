from django.http import HttpRequest
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from yonder.notices import queries


class AdminZone(MiddlewareMixin):
    """The admin's times are written and read on the server. On all other pages, the browser does that."""

    def process_request(self, request: HttpRequest) -> None:
        if request.path.startswith("/admin/") and request.user.pk:
            timezone.activate(queries.zone_of(request.user.pk))
        else:
            timezone.deactivate()
