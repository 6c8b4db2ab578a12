from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request
from rest_framework.response import Response

from yonder.accounts import models
from yonder.accounts.actions import blocks
from yonder.accounts.queries import blocks_of
from yonder.club import download
from yonder.club.actions import moderation
from yonder.club.api.serializers import AccountSerializer, BlockSerializer, ReportSerializer
from yonder.play.queries import tables
from yonder.web.api import ApiViewSet, SignedInViewSet, listing, page_of, route


def _shown(block: models.Block) -> dict[str, Any]:
    return {"player": block.blocked.username, "since": block.at}


class AccountViewSet(SignedInViewSet):
    @route("GET account/", AccountSerializer)
    def get_account(self, request: Request) -> Response:
        """Who you are."""
        return Response({"name": self.user.username, "owner": self.user.owner and self.user.owner.username})

    @route("GET account/export/", OpenApiTypes.BINARY)
    def export_account(self, request: Request) -> HttpResponseBase:
        """All your data, as a ZIP file of JSON."""
        return download.response(self.user)

    @route("GET blocks/", page_of(BlockSerializer))
    def list_blocks(self, request: Request) -> Response:
        """Those whom you block, the latest first."""
        return listing(map(_shown, blocks_of(self.user)))

    @route("POST blocks/", BlockSerializer, 201, 200, body=BlockSerializer)
    def block(self, request: Request) -> Response:
        """Blocks a member and their bots. Again, it is a 200."""
        block, is_new = moderation.block(self.user, self.body()["player"])
        return Response(_shown(block), 201 if is_new else 200)

    @route("DELETE blocks/<str:name>/", None, 204)
    def unblock(self, request: Request, name: str) -> Response:
        """Ends a block, if there is one."""
        blocks.unblock(self.user, name)
        return Response(status=204)


class ReportViewSet(ApiViewSet):
    @route("POST chat/<int:message_id>/report/", ReportSerializer, 201, 200, body=ReportSerializer)
    def report_chat(self, request: Request, match_id: str, message_id: int) -> Response:
        """Brings a message before the admins. Again, it is a 200."""
        remark = self.body().get("remark", "")
        is_new = moderation.report(self.user, tables.open_table(self.user.pk, match_id), message_id, remark)
        return Response({"remark": remark}, 201 if is_new else 200)


class MessageReportViewSet(ApiViewSet):
    @route("POST messages/<int:message_id>/report/", ReportSerializer, 201, 200, body=ReportSerializer)
    def report_message(self, request: Request, message_id: int) -> Response:
        """Likewise for an announcement, or a message in a pairing's thread."""
        remark = self.body().get("remark", "")
        return Response(
            {"remark": remark}, 201 if moderation.report_in_room(self.user, message_id, remark) else 200
        )
