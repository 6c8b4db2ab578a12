from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from records.database import UNAVAILABLE
from records.match.refusal import Refusal
from yonder.live import runtime
from yonder.web.metrics import WholeClub

LONGEST_CHECK = 5  # seconds


def healthz(request: HttpRequest) -> JsonResponse:
    """Moves need the database and nothing else, so that is what is checked."""
    store = runtime.current().store
    if store.heartbeat.is_disk_full:
        raise Refusal("unavailable", UNAVAILABLE)
    try:
        runtime.run(store.check(), LONGEST_CHECK)
    except TimeoutError:
        raise Refusal("unavailable", UNAVAILABLE) from None
    return JsonResponse({"status": "ok"})


@never_cache
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    """Its token is good for nothing else, and is checked without the database, which may be what is down."""
    if not settings.METRICS_TOKEN:
        raise Refusal("not_found", "Set YONDER_METRICS_TOKEN to turn the metrics on.")
    if not constant_time_compare(
        request.headers.get("Authorization", ""), f"Bearer {settings.METRICS_TOKEN}"
    ):
        raise Refusal("forbidden", "Send the header `Authorization: Bearer`, with YONDER_METRICS_TOKEN.")
    return HttpResponse(generate_latest(WholeClub()), content_type=CONTENT_TYPE_PLAIN_0_0_4)
