from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from yonder.study.actions import sharing
from yonder.study.models import Study
from yonder.web.forms import ChangesOnlyAdmin
from yonder.web.names import SearchesNames


@admin.register(Study)
class StudyAdmin(SearchesNames, ChangesOnlyAdmin):
    """For taking down what should not be public."""

    list_display = ("title", "owner", "visibility", "created_at")
    list_filter = ["visibility"]
    search_fields = ["title", "=owner__username"]
    fields = ["title", "visibility", "owner"]
    raw_id_fields = ["owner"]

    def save_model(self, request: HttpRequest, obj: Study, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        sharing.revalidate_followers(obj)
