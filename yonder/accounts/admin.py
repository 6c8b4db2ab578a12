from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from knox.models import AuthToken

from yonder.accounts.actions import addresses, admins, players
from yonder.accounts.models import User
from yonder.accounts.queries import password_reset_path
from yonder.web import links, names
from yonder.web.forms import ChangesOnlyAdmin

admin.site.unregister([Group, AuthToken])

HELP = {
    "email": "It can reset the password. Change your own in your account, which asks for the password.",
    "is_active": "Off while the member is suspended.",
    "is_organiser": "May run tournaments and leagues of their own.",
    "is_staff": "An admin, who may do everything.",
}


class UserForm(forms.ModelForm[User]):
    def clean_is_staff(self) -> bool:
        """Django's admin checks and saves a form in one transaction, which `is_the_last` needs."""
        is_staff: bool = self.cleaned_data["is_staff"]
        is_leaving = self.instance.pk and "is_staff" in self.changed_data and not is_staff
        if is_leaving and admins.is_the_last(self.instance):
            raise forms.ValidationError(
                "This is the club’s only admin who can log in. Make someone else an admin first."
            )
        return is_staff


@admin.register(User)
class UserAdmin(names.SearchesNames, ChangesOnlyAdmin):
    form = UserForm
    list_display = ["username", "is_guest", "is_organiser", "is_staff", "is_active", "date_joined"]
    list_filter = ["is_guest", "is_organiser", "is_staff", "is_active"]
    search_fields = ["username", "email"]
    fields = ["username", "email", "is_active", "is_organiser", "is_staff", "date_joined", "last_login"]
    actions = ["make_reset_links"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).filter(erased_at=None)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        fixed = ["is_active", "date_joined", "last_login"]  # a suspension sets the first
        if obj and obj.is_bot:
            fixed += ["username", "is_organiser", "is_staff"]
        if obj and obj.is_managed:
            fixed += ["email", "is_organiser", "is_staff"]
        if obj == request.user:
            fixed.append("email")
        return fixed

    def get_form(self, *arguments: Any, **options: Any) -> Any:
        return super().get_form(*arguments, **options, help_texts=HELP)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_superuser = obj.is_staff  # a club has one kind of admin
        if not change:
            obj.set_unusable_password()
        elif "email" in form.changed_data:
            addresses.change(obj, obj.email)
        super().save_model(request, obj, form, change)
        if change and "username" in form.changed_data:
            players.note_rename(obj, form.initial["username"])
        if "is_staff" in form.changed_data:
            obj.save(update_fields=["is_superuser"])

    @admin.action(description="Make a link to set a new password", permissions=["change"])
    def make_reset_links(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset.filter(is_guest=False, owner=None):
            link = links.to_share(request, password_reset_path(user))
            self.message_user(
                request, f"Give {user.username} this link. It works once, for three days: {link}"
            )
