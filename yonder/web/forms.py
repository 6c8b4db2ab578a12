"""Forms that change only what the person changed, so that an old page undoes nobody's newer work.

The page carries each value that it showed, in Django's hidden `initial-` inputs.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import Model
from django.forms.widgets import DateTimeBaseInput
from django.http import HttpRequest
from django.utils.safestring import SafeString

from records.match.refusal import Refusal
from yonder.web import limits, sizes

KEY_LENGTH = 32


class ChangeAwareField(forms.BoundField):
    """Compares three values: what the page showed, what was posted, and what holds now."""

    def __init__(self, form: forms.BaseForm, field: forms.Field, name: str) -> None:
        super().__init__(form, field, name)
        is_never_shown = isinstance(field.widget, forms.PasswordInput | forms.FileInput)
        field.show_hidden_initial = not field.disabled and not is_never_shown

    @property
    def posted(self) -> Any:
        return super().data

    @property
    def present(self) -> Any:
        """The form's initial value, as the page would post it."""
        value, widget = self.field.prepare_value(self.initial), self.field.widget
        if isinstance(widget, forms.MultiWidget):
            return widget.decompress(value)
        return widget.format_value(value) if isinstance(widget, DateTimeBaseInput) else value

    @property
    def shown(self) -> Any:
        """A program that posts no `initial-` values is taken to know the present ones."""
        if not any(name.startswith("initial-") for name in self.form.data):
            return self.present
        hidden = self.field.hidden_widget()
        return hidden.value_from_datadict(self.form.data, self.form.files, self.html_initial_name)

    def _has_changed(self) -> bool:
        if not self.field.show_hidden_initial:
            return self.field.has_changed(self.initial, self.posted)
        try:
            if isinstance(self.field, forms.MultiValueField):
                return self.field.has_changed(self.shown, self.posted)
            return self.field.has_changed(self.field.to_python(self.shown), self.posted)
        except forms.ValidationError:
            return True

    @property
    def data(self) -> Any:
        if not self.field.show_hidden_initial:
            return self.posted
        if not self._has_changed():
            return self.present
        if not getattr(self.field.widget, "allow_multiple_selected", False):
            return self.posted
        shown, posted, present = (
            [str(choice) for choice in choices or ()] for choices in (self.shown, self.posted, self.present)
        )
        kept = [choice for choice in present if choice in posted or choice not in shown]
        return kept + [choice for choice in posted if choice not in shown and choice not in kept]

    def value(self) -> Any:
        """A form that comes back with an error shows what was posted, beside what it first showed."""
        if not self.form.is_bound:
            return super().value()
        return self.field.prepare_value(self.field.bound_data(self.posted, self.initial))

    def as_hidden(self, attrs: Any = None, **kwargs: Any) -> SafeString:
        return self.hidden_initial if kwargs.get("only_initial") else super().as_hidden(attrs, **kwargs)

    @property
    def hidden_initial(self) -> SafeString:
        """For a template that draws the field's choices itself. `{{ field }}` includes it."""
        if not self.field.show_hidden_initial:
            return SafeString("")
        return self.field.hidden_widget().render(self.html_initial_name, self.shown, renderer=self.renderer)


class ChangesOnly(forms.BaseForm):
    """A field that the person left alone takes the form's present `initial`, and `changed_data` has the rest.

    Of a multiple choice, only the boxes that they ticked or unticked change.
    """

    bound_field_class = ChangeAwareField

    def save(self, commit: bool = True) -> Any:
        """For a ModelForm: writes the changed columns alone."""
        instance = super().save(commit=False)  # type: ignore[misc]
        if commit:
            save_changes(instance, self)
            self.save_m2m()  # type: ignore[attr-defined]
        return instance


def save_changes(instance: Model, form: forms.BaseForm) -> None:
    columns = {field.name for field in instance._meta.concrete_fields}
    instance.save(update_fields=None if instance._state.adding else columns & set(form.changed_data))


class ChangesOnlyAdmin(admin.ModelAdmin[Any]):
    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        if obj:
            form.bound_field_class = ChangeAwareField  # Django makes this class anew for each request
        return form

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        save_changes(obj, form)


def new_key() -> str:
    """A page puts one into its form, so that the form acts once if it is sent twice."""
    return secrets.token_hex(KEY_LENGTH // 2)


def key_field(max_length: int = sizes.KEY) -> forms.CharField:
    return forms.CharField(required=False, max_length=max_length, widget=forms.HiddenInput, initial=new_key)


@contextmanager
def showing_refusals(form: forms.BaseForm) -> Iterator[None]:
    """Puts a refusal beside its field, if the form has that, and otherwise above the form."""
    try:
        yield
    except Refusal as refusal:
        if refusal.field in form.fields:
            form.add_error(refusal.field, refusal.message)
        else:
            form.add_error(None, refusal.detail)


class OwnPasswordForm(forms.Form):
    """For what someone who finds a page left logged in must not be able to do."""

    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, user: AbstractBaseUser, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> None:
        limits.LOGINS.hit(self.user.pk)
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")
