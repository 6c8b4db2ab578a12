"""Holds the rule that only an app's own actions write its tables, in all that runs in process."""

import re
import sys

from django.apps import apps

WRITE = re.compile(r'\b(?:INSERT INTO|(?<!DO )UPDATE|DELETE FROM) "?([a-z]+)_')
OWN_APPS = {app.label for app in apps.get_app_configs() if app.name.startswith("yonder.")} | {"records"}
# These write for their caller.
HELPERS = re.compile(r"yonder\.(web|live)\.|yonder\.accounts\.entrants$|.*\.models$")
# An erasure applies what each app's personal_data.py lists, and a deletion takes along what refers to a row.
ANYWHERE = {"yonder.club.actions.mentions", "yonder.accounts.user_relations", "django.db.models.deletion"}


def _writer():
    frame = sys._getframe(2)
    while frame:
        module = frame.f_globals.get("__name__", "")
        if module in ANYWHERE or module.startswith("tests."):
            return None
        if module.startswith(("yonder.", "records.")) and not HELPERS.match(module):
            return module
        frame = frame.f_back
    return None


def check(execute, sql, *arguments):
    """For `connection.execute_wrapper`."""
    owners = OWN_APPS.intersection(WRITE.findall(sql))
    for app in owners if owners and (writer := _writer()) else ():
        own = ("records.",) if app == "records" else (f"yonder.{app}.actions", f"yonder.{app}.admin")
        assert writer.startswith(own), f"{writer} writes a table of {app}"
    return execute(sql, *arguments)
