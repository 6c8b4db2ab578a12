"""JSON in and out through orjson, which writes dataclasses and refuses broken Unicode and endless nesting."""

import codecs
from collections.abc import Iterable
from typing import IO, Any

import orjson
from rest_framework.negotiation import BaseContentNegotiation, DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from records.match.refusal import Refusal


def read_object(text: bytes | str) -> dict[str, Any]:
    try:
        value = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise Refusal("bad_request", "That is not valid JSON: {error}.", error=error) from None
    if not isinstance(value, dict):
        raise Refusal("bad_request", "Send a JSON object.")
    try:
        orjson.dumps(value)  # it reads deeper nests than Python can walk, but writes only shallow ones
    except orjson.JSONEncodeError:
        raise Refusal("bad_request", "That JSON is nested too deeply.") from None
    return value


class Parser(BaseParser):
    media_type = "application/json"

    def parse(self, stream: IO[Any], media_type: Any = None, parser_context: Any = None) -> dict[str, Any]:
        return read_object(stream.read().removeprefix(codecs.BOM_UTF8))


class Renderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(self, data: Any, accepted_media_type: Any = None, renderer_context: Any = None) -> bytes:
        if data is None:  # a 204, whose body a client would take for the start of the next reply
            return b""
        return orjson.dumps(data, option=orjson.OPT_UTC_Z)


class AlwaysJson(BaseContentNegotiation):
    """Whatever the headers say: `curl -d` calls its JSON a form."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class FormOrJson(AlwaysJson):
    def select_parser(self, request: Request, parsers: Any) -> Any:
        return DefaultContentNegotiation().select_parser(request, parsers) or parsers[-1]
