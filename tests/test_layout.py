"""What the import contracts in pyproject.toml cannot say about the layout."""

import ast
from collections import Counter

import pytest
from django.apps import apps

from tests.support.shared import ROOT

APPS = [app.label for app in apps.get_app_configs() if app.name.startswith("yonder.")]
FOLDERS = {"api": {"urls", "views", "serializers"}, "pages": {"urls", "views"}}


def modules_in(folder):
    return {path.stem for path in folder.glob("*.py")} | {
        path.parent.name for path in folder.glob("*/__init__.py")
    }


@pytest.mark.parametrize("app", APPS)
def test_an_app_has_the_usual_files(app):
    own = modules_in(ROOT / "yonder" / app)
    assert {"models", "actions", "queries", "personal_data"} <= own
    assert not own & {"urls", "views", "forms", "serializers"}
    for folder in own & FOLDERS.keys():
        assert FOLDERS[folder] <= modules_in(ROOT / "yonder" / app / folder)


def test_a_name_belongs_to_one_class():
    """Django wants the name Command for its commands. Each game's folder has names of its own."""
    paths = (path for folder in ("games/core", "records", "yonder") for path in (ROOT / folder).rglob("*.py"))
    names = Counter(
        node.name
        for path in paths
        if not {"migrations", "management"} & set(path.parts)
        for node in ast.parse(path.read_text()).body
        if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []
