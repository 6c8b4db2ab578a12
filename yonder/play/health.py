from django.http import HttpRequest, JsonResponse

from yonder.play.live import runtime


def healthz(request: HttpRequest) -> JsonResponse:
    """Moves need the database and nothing else, so that is what is checked."""
    runtime.run(runtime.current().store.database.rows("SELECT at FROM records_heartbeat"))
    return JsonResponse({"status": "ok"})
