"""Installing and upgrading, as the docs say."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.support.shared import ROOT
from yonder.version import SOURCE

UV = Path(sys.executable).with_name("uv")
DEPENDENCIES = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]


def output_of(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """A copy without git's history."""
    for name in SOURCE:
        shutil.copytree(ROOT / name, tmp_path / "source" / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in "pyproject.toml", "README.md", "LICENSE":
        shutil.copy(ROOT / name, tmp_path / "source")
    return tmp_path / "source"


def commit(source):
    git = ["git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "A change"]:
        output_of(*git, *step)
    return output_of(*git, "rev-parse", "--short", "HEAD").strip()


@pytest.mark.thorough
def test_the_documented_upgrade_installs_the_next_commit(source, tmp_path):
    output_of(UV, "venv", "--seed", "--python", sys.executable, home := tmp_path / "opt")
    installing, upgrading = re.findall(
        r"^/opt/yonder/bin/pip .*", (ROOT / "docs/deploying.md").read_text(), re.M
    )

    def follow(line):
        """`--version` needs none of the libraries."""
        line = line.replace("/opt/yonder", str(home)).replace("URL", source.as_uri())
        output_of(*shlex.split(line), "--no-deps")
        return output_of(home / "bin/yonder", "--version")

    first = commit(source)
    assert first in follow(installing)
    (source / "yonder/added.py").touch()
    second = commit(source)
    assert second in follow(upgrading)
    assert list(home.glob("lib/*/site-packages/yonder/added.py"))


def test_a_copy_without_history_builds_and_its_version_follows_its_source(source, tmp_path):
    def of_copy():
        return output_of(sys.executable, "-m", "yonder", "--version", cwd=source).split()[1]

    before = of_copy()
    (source / "templates/added.html").touch()
    output_of(UV, "build", "--wheel", "--out-dir", tmp_path, source)
    [wheel] = tmp_path.glob("*.whl")
    assert before != of_copy() == wheel.name.split("-")[1]


def test_the_rating_library_is_pinned():
    assert f"openskill=={version('openskill')}" in DEPENDENCIES


@pytest.mark.thorough
@pytest.mark.parametrize("python", ["3.11", "3.14"])
@pytest.mark.parametrize(
    "platform", ["x86_64-manylinux_2_28", "aarch64-manylinux_2_28", "aarch64-apple-darwin"]
)
def test_every_library_has_a_wheel_for_the_platforms_that_the_readme_names(platform, python):
    assert "Python 3.11 to 3.14" in (ROOT / "README.md").read_text()
    target = ["--python-platform", platform, "--python-version", python, "--only-binary", ":all:"]
    target += ["--no-binary", "http-ece"]  # it is one module of Python, published only as source
    command = [UV, "pip", "compile", "-", "--constraint", ROOT / "requirements.lock", *target]
    output_of(*command, input="\n".join(DEPENDENCIES), env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"})
