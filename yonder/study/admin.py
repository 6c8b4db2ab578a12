from django.contrib import admin

from yonder.study.models import Study


@admin.register(Study)
class StudyAdmin(admin.ModelAdmin[Study]):
    """For taking down what should not be public."""

    list_display = ("title", "owner", "visibility", "created_at")
    list_filter = ["visibility"]
    search_fields = ["title", "=owner__username"]
    fields = ["title", "visibility", "owner"]
    raw_id_fields = ["owner"]
