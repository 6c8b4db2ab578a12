"""What a browser needs to install the club as an app. None of it depends on who asks."""

from functools import cache
from pathlib import Path
from typing import cast

import orjson
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse

from yonder.accounts.queries import club_name
from yonder.web import assets
from yonder.web.pages import page_view

PAGE_COLOUR = "#f5eee1"  # --page in tokens.css
ICONS = [("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable")]
OFFLINE_FILES = ["icon.svg", "css/tokens.css", "css/base.css", "css/forms.css", "js/offline.js"]


@page_view
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icons/{name}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
        for name, size, use in ICONS
    ]
    described = {
        "id": "/",
        "name": club_name(),
        "short_name": club_name(),
        "description": "Play board, card and word games with your club.",
        "start_url": reverse("lobby"),
        "scope": "/",
        "display": "standalone",
        "background_color": PAGE_COLOUR,
        "theme_color": PAGE_COLOUR,
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@cache
def _worker_code() -> str:
    return Path(cast(str, finders.find("js/service-worker.js"))).read_text()


@page_view
def service_worker(request: HttpRequest) -> HttpResponse:
    """It is served from the root, to control every page. A browser replaces it when a byte differs."""
    club = {
        "name": club_name(),
        "cache": f"{assets.build()} {club_name()}",
        "offlinePage": reverse("offline"),
        "offlineFiles": [static(name) for name in OFFLINE_FILES],
        "icon": static("icons/192.png"),
        "badge": static("icons/monochrome.png"),
    }
    code = f"self.club = {orjson.dumps(club).decode()};\n{_worker_code()}"
    return HttpResponse(code, "text/javascript; charset=utf-8")


@page_view
def offline(request: HttpRequest) -> HttpResponse:
    """The service worker keeps it, so it is made without the request and its user."""
    return HttpResponse(render_to_string("notices/offline.html", {"name": club_name()}))
