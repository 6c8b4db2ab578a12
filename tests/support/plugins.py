"""Lays out the example of docs/add-a-game.md, so that putting its folder on PYTHONPATH installs it."""

import re
import tomllib

from tests.support.shared import ROOT

FILES = re.compile(r"^`(\S+)`\n\n(`{3,4})\w+\n(.*?)^\2$", re.MULTILINE | re.DOTALL)

# By name: the file, some of its text, what replaces that (None deletes the file), and part of the reason.
FAULTS = {
    "import_error": ("__init__.py", "GRID =", "import no_such_library\nGRID =", "ModuleNotFoundError"),
    "exits": ("__init__.py", "GRID =", "raise SystemExit('Not\\ntoday')\nGRID =", "SystemExit: Not today"),
    "syntax_error": ("__init__.py", "GRID =", "GRID = =", "SyntaxError"),
    "no_kit": ("__init__.py", "KIT =", "OTHER =", "has no KIT"),
    "no_rules_page": ("rules.md", "", None, "has no rules.md"),
    "bad_diagram": ("rules.md", "b2 a1", "b2 b2", "rules.md cannot be shown: IllegalMove"),
    "bad_slug": ("__init__.py", 'slug = "', 'slug = "A/', "must be lower-case"),
    "long_slug": ("__init__.py", 'slug = "', f'slug = "{"x" * 32}', "more than 40"),
    "taken_slug": ("__init__.py", "slug =", 'slug = "chess"  #', "is taken by Chess"),
    "no_summary": ("__init__.py", "summary =", "other =", "no attribute 'summary'"),
    "cannot_start": ("__init__.py", '"." * 9', "1 / 0", "cannot start at its default options: ZeroDivision"),
    "cannot_draw": ("__init__.py", 'view["rows"]', 'view["cells"]', "cannot be drawn at its default options"),
}


def example(name="noughts"):
    """Its files by path. The name is that of the package, the entry point and the slug."""
    page = (ROOT / "docs/add-a-game.md").read_text().replace("noughts", name)
    return {path: text for path, _, text in FILES.findall(page)}


def install(folder, name="noughts", fault=None, more=""):
    """With one of FAULTS, or `more` source at the end of its module. A folder can hold several names."""
    files = example(name)
    groups = tomllib.loads(files.pop("pyproject.toml"))["project"]["entry-points"]
    files[f"{name}/__init__.py"] += more
    if fault:
        file, old, new, _ = FAULTS[fault]
        text = files.pop(f"{name}/{file}")
        assert old in text
        if new is not None:
            files[f"{name}/{file}"] = text.replace(old, new)
    files[f"{name}-1.0.dist-info/METADATA"] = f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n"
    files[f"{name}-1.0.dist-info/entry_points.txt"] = "".join(
        f"[{group}]\n{key} = {value}\n" for group, entries in groups.items() for key, value in entries.items()
    )
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    return folder
