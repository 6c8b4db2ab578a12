"""Prints the path of uv, fetching it into .tools if the machine has none. Runs on Python 3.8 and later."""

import os
import shutil
import subprocess
import sys
import urllib.request
from collections.abc import Iterator
from pathlib import Path

TOOLS = Path(".tools").absolute()
PIP_APPLICATION = "https://bootstrap.pypa.io/pip/pip.pyz"


def works(*command: object) -> bool:
    return subprocess.run([str(part) for part in command], capture_output=True).returncode == 0


def pips() -> "Iterator[list[str]]":
    """Ways to run pip, the least trouble first. Debian's Python comes without it."""
    if works(sys.executable, "-m", "pip", "--version"):
        yield [sys.executable, "-m", "pip"]
    if works(sys.executable, "-m", "venv", TOOLS / "venv"):
        yield [str(TOOLS / "venv/bin/python"), "-m", "pip"]
    if os.geteuid() == 0 and shutil.which("apt-get") and works("apt-get", "update"):
        works("apt-get", "install", "-y", "--no-install-recommends", "python3-pip-whl", "ca-certificates")
    for wheel in Path("/usr/share/python-wheels").glob("pip-*.whl"):
        yield [sys.executable, str(wheel / "pip")]
    yield [sys.executable, urllib.request.urlretrieve(PIP_APPLICATION, TOOLS / "pip.pyz")[0]]


def find() -> str:
    own = TOOLS / "uv/bin/uv"
    if found := shutil.which("uv") or shutil.which(str(own)):
        return found
    print("Fetching uv, which installs the rest…", file=sys.stderr)
    TOOLS.mkdir(exist_ok=True)
    try:
        if any(works(*pip, "install", "--upgrade", "--target", TOOLS / "uv", "uv") for pip in pips()):
            return str(own)
    except OSError as error:
        print(error, file=sys.stderr)
    sys.exit("Could not fetch uv. Check the network, or install pip or uv yourself, and run make again.")


if __name__ == "__main__":
    print(find())
