import json
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"


def vectors(slug):
    if not SHARED.is_dir():
        pytest.skip("the rule vectors are in ../shared, which is absent")
    file = SHARED / "vectors" / f"{slug}.json"
    if not file.exists():
        pytest.skip(f"there are no vectors for {slug}")
    return json.loads(file.read_text())["games"]


def sample(name):
    if not SHARED.is_dir():
        pytest.skip("the sample files are in ../shared, which is absent")
    return (SHARED / "samples" / name).read_bytes()


def reported(name):
    """A file in the form of a real program's output, which a release has read wrongly."""
    return (ROOT / "tests" / "reported" / name).read_bytes()
