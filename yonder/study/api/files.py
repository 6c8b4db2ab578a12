"""Routes for imports and exports."""

from collections.abc import Mapping
from typing import Any, cast

from django.core.exceptions import RequestDataTooBig
from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from records.match.refusal import Refusal
from records.models import ARCHIVED
from yonder.accounts.models import User
from yonder.play import lists, search
from yonder.play.api.shapes import FILTERS, Filters
from yonder.play.api.views import Route, described
from yonder.study import exports, imports
from yonder.study.api import study_shapes as shapes
from yonder.study.api.replay import AtDesk
from yonder.study.api.studies import InStudy
from yonder.study.models import Import
from yonder.web import limits
from yonder.web.json import AlwaysJson, Parser, checked


class Exporting(Route):
    def wanted(self) -> tuple[str, bool]:
        query = self.query(shapes.EXPORT)
        return "json" if query.get("as", "json") == "json" else "pgn", query.get("notes", True)

    def count_a_long_one(self) -> None:
        limits.EXPORTS.hit(limits.caller(self.request))


class ExportMatch(Exporting, AtDesk):
    @described("export_match", OpenApiTypes.BINARY, query=shapes.Export)
    def get(self, request: Request, match_id: str) -> HttpResponseBase:
        """The match's record. With hidden information, only once the match is over."""
        limits.count_replay(request)
        return exports.of_match(self.desk(), *self.wanted(), limits.caller(request))


class ExportStudy(Exporting, InStudy):
    @described("export_study", OpenApiTypes.BINARY, query=shapes.Export)
    def get(self, request: Request, study_id: str) -> HttpResponseBase:
        """Every chapter that you may see, in one file that imports as a study again."""
        self.count_a_long_one()
        return exports.of_study(self.visit(), *self.wanted())


class ExportPlayer(Exporting):
    @described("export_player", OpenApiTypes.BINARY, query=shapes.Export)
    def get(self, request: Request, name: str) -> HttpResponseBase:
        """A stream of the player's matches that you could list. As PGN, only the chess family."""
        if not (player := User.objects.member_named(name)):
            raise Refusal("not_found", f"Nobody here is called {name!r}.")
        self.count_a_long_one()
        matches = lists.listed_for(request.user.pk).filter(lists.has_seat(user=player))
        return exports.of_many(request.user.pk, matches, f"{player.username}-games", *self.wanted())


class ExportSearch(Exporting):
    @extend_schema(parameters=[Filters])
    @described("export_archive", OpenApiTypes.BINARY, query=shapes.Export)
    def get(self, request: Request) -> HttpResponseBase:
        """A stream of all that the archive lists for these filters. As PGN, only the chess family."""
        matches = search.find(request.user.pk, **self.query(FILTERS)).filter(ARCHIVED)
        self.count_a_long_one()
        return exports.of_many(request.user.pk, matches, "games", *self.wanted())


class FormOrJson(AlwaysJson):
    def select_parser(self, request: Request, parsers: Any) -> Any:
        return DefaultContentNegotiation().select_parser(request, parsers) or parsers[-1]


class Imports(Route):
    parser_classes = [MultiPartParser, Parser]
    content_negotiation_class = FormOrJson

    @described("import_file", shapes.Import, 202, body=shapes.NewImport)
    def post(self, request: Request) -> Response:
        """Starts to import PGN, BPGN or JSON records: a multipart `file`, or `text`."""
        try:
            body = checked(shapes.NEW_IMPORT, dict(cast(Mapping[str, Any], request.data).items()))
        except RequestDataTooBig:
            raise Refusal("too_large", "Send that much as a `file`.") from None
        if ("file" in body) == ("text" in body):
            raise Refusal("bad_request", "Send either a multipart `file` or `text`.")
        content = body["file"].read() if "file" in body else body["text"].encode()
        job = imports.begin(self.user, content, body.get("visibility", ""), body.get("study") or None)
        return Response(_shown(job), 202)


def _shown(job: Import) -> dict[str, Any]:
    columns = ("id", "status", "progress", *imports.COUNTS, "studies", "errors")
    matches = list(job.results.order_by("id").values_list("match_id", flat=True))
    return {name: getattr(job, name) for name in columns} | {"matches": matches}


class OneImport(Route):
    permission_classes = [IsAuthenticated]

    @described("get_import", shapes.Import)
    def get(self, request: Request, import_id: str) -> Response:
        """How far an import of yours has come."""
        if not (job := Import.objects.defer("content").filter(id=import_id, owner=self.user).first()):
            raise Refusal("not_found", "There is no such import.")
        return Response(_shown(job))


class ImportedMatch(AtDesk):
    @described("change_imported_match", shapes.ImportChange, body=shapes.ImportChange)
    def patch(self, request: Request, match_id: str) -> Response:
        """Sets who sees a match that you imported, also in studies."""
        desk, body = self.desk(), self.body(shapes.IMPORT_CHANGE)
        imports.change(desk, body)
        return Response({"visibility": desk.table.visibility} | body)

    @described("delete_imported_match", None, 204)
    def delete(self, request: Request, match_id: str) -> Response:
        """Deletes a match that you imported, with its notes. Chapters made of it stay, with theirs."""
        imports.delete(self.desk())
        return Response(status=204)
