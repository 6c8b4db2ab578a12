from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from yonder.accounts import models
from yonder.club import blocking, reporting
from yonder.club.data import download
from yonder.play.api.replies import page_of
from yonder.play.api.shapes import Shape
from yonder.play.api.views import Route, described
from yonder.web import sizes
from yonder.web.json import Text


class Account(Shape):
    name = serializers.CharField()
    owner = serializers.CharField(allow_null=True, help_text="Only a bot has one.")


class Block(Shape):
    player = Text(max_length=150)
    since = serializers.DateTimeField(read_only=True)


class Report(Shape):
    remark = Text(required=False, allow_blank=True, max_length=sizes.CHAT, help_text="For the admins.")


class OwnRoute(Route):
    permission_classes = [IsAuthenticated]


class OwnAccount(OwnRoute):
    @described("get_account", Account)
    def get(self, request: Request) -> Response:
        """Who you are."""
        return Response({"name": self.user.username, "owner": self.user.owner and self.user.owner.username})


class OwnData(OwnRoute):
    @described("export_account", OpenApiTypes.BINARY)
    def get(self, request: Request) -> HttpResponseBase:
        """All your data, as a ZIP file of JSON."""
        return download.response(self.user)


def _shown(block: models.Block) -> dict[str, Any]:
    return {"player": block.blocked.username, "since": block.at}


class Blocks(OwnRoute):
    @described("list_blocks", page_of(Block))
    def get(self, request: Request) -> Response:
        """Those whom you block, the latest first."""
        return Response({"results": [_shown(block) for block in blocking.listed(self.user)], "next": None})

    @described("block", Block, 201, 200, body=Block)
    def post(self, request: Request) -> Response:
        """Blocks a member and their bots. Again, it is a 200."""
        block, is_new = blocking.block(self.user, self.body(Block())["player"])
        return Response(_shown(block), 201 if is_new else 200)


class OneBlock(OwnRoute):
    @described("unblock", None, 204)
    def delete(self, request: Request, name: str) -> Response:
        """Ends a block, if there is one."""
        blocking.unblock(self.user, name)
        return Response(status=204)


class ChatReport(Route):
    @described("report_chat", Report, 201, 200, body=Report)
    def post(self, request: Request, match_id: str, message_id: int) -> Response:
        """Brings a message before the admins. Again, it is a 200."""
        remark = self.body(Report()).get("remark", "")
        is_new = reporting.report(self.user, self.table(), message_id, remark)
        return Response({"remark": remark}, 201 if is_new else 200)
