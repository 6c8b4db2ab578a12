"""Routes for imports and exports."""

import io
from dataclasses import asdict
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from records.formats import forms, preview
from records.formats.choices import Assumed, FileChoices
from records.match.refusal import Refusal
from records.models import ARCHIVED
from yonder.accounts.queries import member_named
from yonder.play.queries import lists, search
from yonder.play.queries.search import FiltersSerializer
from yonder.study import exports, visitors
from yonder.study.actions import imports
from yonder.study.api.serializers.imports import (
    ImportChangeSerializer,
    ImportPreviewSerializer,
    ImportSerializer,
    NewImportSerializer,
    PreviewRequestSerializer,
)
from yonder.study.api.serializers.viewing import ExportSerializer
from yonder.study.api.views.replay import CHAPTER, ReadingBase
from yonder.study.models import Import
from yonder.study.queries import readings
from yonder.web import limits
from yonder.web.api import ErrorSerializer, SignedInViewSet, route
from yonder.web.errors import found
from yonder.web.json import FormOrJson, Parser


def _shown(job: Import) -> dict[str, Any]:
    columns = ("id", "status", "progress", *imports.COUNTS, "studies", "errors")
    matches = list(job.results.order_by("id").values_list("match_id", flat=True))
    return {name: getattr(job, name) for name in columns} | {
        "matches": matches,
        "assumed": asdict(Assumed(**job.assumed)),
    }


class ExportViewSet(ReadingBase):
    def wanted(self) -> tuple[str, bool]:
        query = self.query()
        return forms.by_any_name()[query.get("as", forms.JSON)].name, query.get("notes", True)

    def count_a_long_one(self) -> None:
        limits.EXPORTS.hit(limits.caller(self.request))

    @route("GET matches/<slug:match_id>/export/", OpenApiTypes.BINARY, query=ExportSerializer)
    def export_match(self, request: Request, **address: object) -> HttpResponseBase:
        """The match's record. With hidden information, only once the match is over."""
        limits.count_replay(request)
        return exports.of_match(self.reading(), *self.wanted(), limits.caller(request))

    @route(f"GET {CHAPTER}export/", OpenApiTypes.BINARY, query=ExportSerializer)
    def export_chapter(self, request: Request, study_id: str, chapter_id: int) -> HttpResponseBase:
        """One chapter, with or without a match."""
        return self.export_match(request)

    @route("GET studies/<slug:study_id>/export/", OpenApiTypes.BINARY, query=ExportSerializer)
    def export_study(self, request: Request, study_id: str) -> HttpResponseBase:
        """Every chapter that is open to you, in one file that imports as a study again."""
        self.count_a_long_one()
        visit = readings.visit_study(request.user.pk, study_id, visitors.finished_quizzes(request))
        return exports.of_study(visit, *self.wanted())

    @route("GET players/<str:name>/export/", OpenApiTypes.BINARY, query=ExportSerializer)
    def export_player(self, request: Request, name: str) -> HttpResponseBase:
        """A stream of the player's matches that you could list. Only of games that have the format."""
        player = member_named(name, "not_found", request.user.pk)
        self.count_a_long_one()
        matches = lists.listed_for(request.user.pk).filter(lists.has_seat(user=player))
        return exports.of_many(request.user.pk, matches, f"{player.username}-games", *self.wanted())

    @extend_schema(parameters=[FiltersSerializer])
    @route("GET archive/export/", OpenApiTypes.BINARY, query=ExportSerializer)
    def export_archive(self, request: Request) -> HttpResponseBase:
        """A stream of all that the archive lists for these filters. Only of games that have the format."""
        matches = search.find(request.user.pk, **self.query(FiltersSerializer)).filter(ARCHIVED)
        self.count_a_long_one()
        return exports.of_many(request.user.pk, matches, "games", *self.wanted())


class ImportViewSet(SignedInViewSet):
    parser_classes = [MultiPartParser, Parser]
    content_negotiation_class = FormOrJson

    @extend_schema(
        responses={
            200: ImportPreviewSerializer,
            202: ImportSerializer,
            "4XX": ErrorSerializer,
        }
    )
    @route(
        "POST",
        ImportSerializer,
        202,
        body=NewImportSerializer,
        query=PreviewRequestSerializer,
    )
    def import_file(self, request: Request) -> Response:
        """Starts to import games, as `yonder convert` reads them: a multipart `file`, or `text`."""
        try:
            body = self.body()
        except RequestDataTooBig:
            raise Refusal("too_large", "Send that much as a `file`.") from None
        if ("file" in body) == ("text" in body):
            raise Refusal("bad_request", "Send either a multipart `file` or `text`.")
        file = body["file"] if "file" in body else io.BytesIO(body["text"].encode())
        # Text has been decoded already.
        encoding = body.get("encoding", "") if "file" in body else ""
        choices = FileChoices(encoding, body.get("letters", ""), body["game"], body["options"])
        if body.get("preview") or self.query().get("preview"):
            return Response(imports.preview_of(self.user, file.read(preview.SIZE + 1), choices))
        job = imports.begin(
            self.user, file.read(), body.get("visibility", ""), body.get("study") or None, choices
        )
        return Response(_shown(job), 202)

    @route("GET <slug:import_id>/", ImportSerializer)
    def get_import(self, request: Request, import_id: str) -> Response:
        """How far an import of yours has come."""
        job = found(
            Import.objects.defer("content").filter(id=import_id, owner=self.user), "There is no such import."
        )
        return Response(_shown(job))


class ImportedMatchViewSet(ReadingBase):
    @route(
        "PATCH import/",
        ImportChangeSerializer,
        body=ImportChangeSerializer,
    )
    def change_imported_match(self, request: Request, match_id: str) -> Response:
        """Sets who sees a match that you imported, also in studies."""
        reading, body = self.reading(), self.body()
        imports.change(reading, body)
        return Response({"visibility": reading.table.visibility} | body)

    @route("DELETE import/", None, 204)
    def delete_imported_match(self, request: Request, match_id: str) -> Response:
        """Deletes a match that you imported, with its notes. Chapters made of it stay, with theirs."""
        imports.delete(self.reading())
        return Response(status=204)
