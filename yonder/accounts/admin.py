from typing import Any

from django.contrib import admin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from knox.models import AuthToken

from yonder.accounts.actions import password_reset_path
from yonder.accounts.models import User

admin.site.unregister([Group, AuthToken])

HELP = {
    "is_active": "Off while the member is suspended.",
    "is_organiser": "May run tournaments and leagues of their own.",
    "is_staff": "An admin, who may do everything.",
}


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    list_display = ["username", "is_guest", "is_organiser", "is_staff", "is_active", "date_joined"]
    list_filter = ["is_guest", "is_organiser", "is_staff", "is_active"]
    search_fields = ["username", "email"]
    fields = ["username", "email", "is_active", "is_organiser", "is_staff", "date_joined", "last_login"]
    actions = ["make_reset_links"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).filter(erased_at=None)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        of_a_bot = ["username", "is_organiser", "is_staff"] if obj and obj.is_bot else []
        return ["is_active", "date_joined", "last_login", *of_a_bot]  # a suspension sets the first

    def get_form(self, *arguments: Any, **options: Any) -> Any:
        return super().get_form(*arguments, **options, help_texts=HELP)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_superuser = obj.is_staff  # a club has one kind of admin
        if not change:
            obj.set_unusable_password()
        super().save_model(request, obj, form, change)

    @admin.action(description="Make a link to set a new password", permissions=["change"])
    def make_reset_links(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset.filter(is_guest=False, owner=None):
            link = request.build_absolute_uri(password_reset_path(user))
            self.message_user(
                request, f"Give {user.username} this link. It works once, for three days: {link}"
            )
