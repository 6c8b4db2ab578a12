from django.contrib import admin
from django.templatetags.static import static
from django.urls import include, path, re_path
from django.utils.functional import lazy
from django.views.generic import RedirectView

from yonder.accounts.queries import club_name
from yonder.live import health
from yonder.web import errors, reference
from yonder.web.apps import modules_of_apps

admin.site.site_header = admin.site.site_title = lazy(club_name, str)()

urlpatterns = [
    *(path("api/v1/", include(urls)) for urls in modules_of_apps("api.urls")),
    *(path("", include(urls)) for urls in modules_of_apps("pages.urls")),
    path("api/", reference.page, name="api-reference"),
    path("api/v1/schema/", reference.SchemaView.as_view(), name="schema"),
    path("healthz", health.healthz),
    path("metrics", health.metrics),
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
