"""The log: JSON lines or plain text on standard error, with the secrets taken out."""

import logging
import os
import re
import sys
import threading
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

import orjson

HIDDEN = "[hidden]"
SHORTEST_SECRET = 12  # a password such as "yonder" would blank out half the log
# Each pattern's group is what stays.
SECRETS = re.compile(
    "|".join(
        [
            r"(://[^\s/:@]*:)[^\s/]+(?=@)",
            r"(/accounts/(?:invited|claim|handover|first-admin|reset|address)/|/calendar/|/notices/unsubscribe/)[^\s'\"]+",
            r"(\b(?:invite|(?:ssl_?)?password|sessionid\w*|csrftoken\w*|csrfmiddlewaretoken)(?:=|%3D))[^\s&;'\"]+",
            r"(\b(?:Token|Bearer) )[\w.~+/=-]{12,}",
            r"()(?<![0-9a-f])[0-9a-f]{64,}",  # seeds and API tokens
            r"()\bb'(?:[^'\\\n]|\\.){20,}'|()\bb\"(?:[^\"\\\n]|\\.){20,}\"",  # raw seeds, headers and bodies
            r"((?:DETAIL|CONTEXT|LINE \d+): +).+",  # where Postgres quotes values
        ]
    )
)


class Plain(logging.Formatter):
    def __init__(self, secrets: Iterable[str] = ()) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self.secrets = [secret for secret in secrets if len(secret) >= SHORTEST_SECRET]

    def format(self, record: logging.LogRecord) -> str:
        return self.scrubbed(super().format(record))

    def scrubbed(self, text: str) -> str:
        for secret in self.secrets:
            text = text.replace(secret, HIDDEN)
        return SECRETS.sub(lambda found: found[found.lastindex or 0] + HIDDEN, text)


class Json(Plain):
    def format(self, record: logging.LogRecord) -> str:
        texts = {"message": record.getMessage()}
        if request := getattr(record, "request", None):
            texts |= {"method": getattr(request, "method", ""), "path": getattr(request, "path", "")}
        if record.exc_info:
            texts["exception"] = self.formatException(record.exc_info)
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "pid": record.process,
            **{name: self.scrubbed(text).encode(errors="replace").decode() for name, text in texts.items()},
        }
        if status := getattr(record, "status_code", None):
            fields["status"] = status
        return orjson.dumps(fields).decode()


FORMATTERS = {"json": Json, "plain": Plain}


def chosen_format() -> str:
    return os.environ.get("YONDER_LOGS") or ("plain" if sys.stderr.isatty() else "json")


def capture_everything() -> None:
    """Python would print warnings and uncaught errors by itself, as they are."""

    def uncaught(*error: Any) -> None:
        if error[0] is not SystemExit:
            logging.getLogger("yonder").critical("Nothing caught this error.", exc_info=error)

    logging.captureWarnings(True)
    sys.excepthook = uncaught
    threading.excepthook = lambda about: uncaught(about.exc_type, about.exc_value, about.exc_traceback)


def set_up_without_django() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(FORMATTERS.get(chosen_format(), Plain)())
    logging.getLogger().addHandler(handler)
    capture_everything()
