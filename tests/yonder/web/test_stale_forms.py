"""The shared part of every settings form: a page that is old changes only what was changed on it."""

import json
import re
import subprocess
import sys

import pytest

SCRIPT = """
import json, sys
from datetime import UTC, datetime
from html.parser import HTMLParser

import django
from django.conf import settings

settings.configure(USE_TZ=True, TIME_ZONE="UTC", INSTALLED_APPS=[])
django.setup()
import django_stubs_ext
django_stubs_ext.monkeypatch()

from django import forms
from django.utils.datastructures import MultiValueDict

from yonder.web.forms import ChangesOnly


class Settings(ChangesOnly, forms.Form):
    title = forms.CharField(max_length=9)
    cap = forms.IntegerField(required=False)
    is_open = forms.BooleanField(required=False)
    kinds = forms.MultipleChoiceField(
        choices=dict(zip("abc", "abc")), required=False, widget=forms.CheckboxSelectMultiple
    )
    start = forms.DateTimeField(required=False, widget=forms.DateTimeInput(format="%Y-%m-%dT%H:%MZ"))
    joined = forms.SplitDateTimeField(required=False)
    password = forms.CharField(required=False, widget=forms.PasswordInput)


class Page(HTMLParser):
    def __init__(self, form):
        super().__init__()
        self.fields = MultiValueDict()
        self.feed(str(form))

    def handle_starttag(self, tag, attributes):
        field = dict(attributes)
        if tag == "input" and (field["type"] != "checkbox" or "checked" in field):
            default = "on" if field["type"] == "checkbox" else ""
            self.fields.appendlist(field["name"], field.get("value", default))


def send(shown, now, *edits):
    moment = datetime(2030, 1, 2, 3, 4, 5, tzinfo=UTC)
    usual = {"title": "Old", "start": moment, "joined": moment}
    form = Settings(initial=usual | shown)
    for edit in edits:
        fields = Page(form).fields
        for name, values in edit.items():
            fields.setlist(name, values)
        form = Settings(fields, initial=usual | now)
    assert form.is_valid(), form.errors
    return {"changed": form.changed_data} | form.cleaned_data


for line in sys.stdin:
    print(json.dumps(send(*json.loads(line)), default=str), flush=True)
"""


@pytest.fixture(scope="module")
def send():
    """Opens a page with some values, and posts it with edits when others hold."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", SCRIPT], **pipes) as process:

        def send(*arguments):
            print(json.dumps(arguments), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield send


def test_what_was_left_alone_keeps_its_present_value(send):
    saved = send({"is_open": True, "cap": 8}, {"is_open": False, "cap": None}, {"title": ["New"]})
    assert saved["changed"] == ["title"]
    assert (saved["title"], saved["is_open"], saved["cap"]) == ("New", False, None)
    assert re.match("2030-01-02 03:04:05", saved["joined"])


def test_a_box_can_be_unticked_and_a_field_emptied(send):
    stored = {"is_open": True, "cap": 8}
    saved = send(stored, stored, {"is_open": [], "cap": [""], "password": ["secret"]})
    assert saved["changed"] == ["cap", "is_open", "password"]
    assert (saved["is_open"], saved["cap"], saved["password"]) == (False, None, "secret")


def test_each_box_of_a_multiple_choice_changes_by_itself(send):
    assert send({"kinds": ["a", "b"]}, {"kinds": ["b", "c"]}, {"kinds": ["a"]})["kinds"] == ["c"]


def test_changes_outlast_an_error_in_another_field(send):
    mistaken = {"title": ["Far too long"], "kinds": ["a"], "cap": ["4"]}
    saved = send({}, {"is_open": True}, mistaken, {"title": ["New"]})
    assert saved["changed"] == ["title", "cap", "kinds"]
    assert (saved["kinds"], saved["cap"], saved["is_open"]) == (["a"], 4, True)
