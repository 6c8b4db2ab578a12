"""What the views of every app's pages share."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

from django.contrib.auth.mixins import UserPassesTestMixin
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.utils.decorators import method_decorator
from django.views import generic
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_http_methods, require_safe

from games import Game, catalog
from games.core.kit import Listing
from yonder.web.middleware import POLICY

if TYPE_CHECKING:
    from yonder.accounts.models import User

SVG = "image/svg+xml"

View = TypeVar("View", bound=Callable[..., HttpResponseBase])

form_view = require_http_methods(["GET", "HEAD", "POST"])


def page_view(view: View) -> View:
    """For a page that only shows, and that a browser must ask for anew each time."""
    return require_safe(never_cache(view))


def is_member(request: HttpRequest) -> bool:
    return not getattr(request.user, "is_guest", True)


def user_of(request: HttpRequest) -> "User":
    """For a view that requires a login."""
    return cast("User", request.user)


@method_decorator(never_cache, name="dispatch")
class MembersOnly(UserPassesTestMixin, generic.View):
    def test_func(self) -> bool:
        return is_member(self.request)

    def handle_no_permission(self) -> HttpResponseRedirect:
        return redirect_to_login(self.request.get_full_path())

    @property
    def user(self) -> "User":
        return user_of(self.request)


def facts(rules: type[Game[Any]]) -> dict[str, str]:
    """For templates, which would call a class."""
    return {"slug": rules.slug, "name": rules.name, "summary": rules.summary}


def listing_of(slug: str) -> Listing:
    if not (listing := catalog.listings().get(slug)):
        raise Http404
    return listing


def embeddable(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a page that other sites may put in a frame. It must show what a visitor sees, and have no forms."""

    @wraps(view)
    @xframe_options_exempt
    def framed(request: HttpRequest, **address: Any) -> HttpResponse:
        response = view(request, **address)
        response["Content-Security-Policy"] = POLICY.replace("frame-ancestors 'none'", "frame-ancestors *")
        return response

    return framed
