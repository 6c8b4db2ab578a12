from django.contrib import admin
from django.templatetags.static import static
from django.urls import include, path, re_path
from django.utils.functional import lazy
from django.views.generic import RedirectView

from yonder.accounts import club
from yonder.web import errors, reference

admin.site.site_header = admin.site.site_title = lazy(club.name, str)()

urlpatterns = [
    path("", include("yonder.play.urls")),
    path("", include("yonder.notices.urls")),
    path("", include("yonder.study.urls")),
    path("", include("yonder.ratings.urls")),
    path("", include("yonder.tournaments.urls")),
    path("", include("yonder.leagues.urls")),
    path("", include("yonder.club.urls")),
    path("accounts/", include("yonder.accounts.urls")),
    path("api/", reference.page, name="api-reference"),
    path("api/v1/schema/", reference.SchemaView.as_view(), name="schema"),
    path("api/v1/", include("yonder.play.api.urls")),
    path("api/v1/", include("yonder.study.api.urls")),
    path("api/v1/", include("yonder.reviews.api.urls")),
    path("api/v1/", include("yonder.tournaments.api.urls")),
    path("api/v1/", include("yonder.leagues.api.urls")),
    re_path("^api/v1/", errors.no_such_route),
    # One door for everyone, so that one rate limit guards it.
    path("admin/login/", RedirectView.as_view(pattern_name="login", query_string=True)),
    path("admin/password_change/", RedirectView.as_view(pattern_name="change-password")),
    path("admin/", admin.site.urls),
    path("favicon.ico", RedirectView.as_view(url=static("icon.svg"))),
]

handler400 = "yonder.web.errors.bad_request"
handler403 = "yonder.web.errors.forbidden"
handler404 = "yonder.web.errors.not_found"
handler500 = "yonder.web.errors.server_error"
