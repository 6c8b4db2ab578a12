"""Tests one game. If its rules have no pinned record yet, writes one first."""

import argparse
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from games import MissingGame, catalog
from yonder.conformance import pin


def main() -> int | str:
    parser = argparse.ArgumentParser("python -m yonder.conformance", description=__doc__)
    parser.add_argument("slug", help="the game's slug")
    parser.add_argument("more", nargs=argparse.REMAINDER, help="arguments for pytest, such as -k bots")
    asked = parser.parse_args()
    if not (find_spec("pytest") and find_spec("hypothesis")):
        return "The tests need two more libraries: pip install pytest hypothesis"
    try:
        kit = catalog.kit(asked.slug)
    except MissingGame as error:
        broken = (f"The plug-in {name} is broken. {why}" for name, why in catalog.broken_plugins().items())
        return "\n".join([str(error), *broken])
    if not (path := pin.path_of(asked.slug, kit.rules.rules_version)).exists():
        path.write_bytes(pin.record(asked.slug))
        print(f"Wrote {path}. Commit it, and never change it.", file=sys.stderr)

    import pytest

    tests = Path(__file__).parent
    # No settings are read from the folders around, and nothing is written beside the tests.
    settings = ["-c", os.devnull, f"--rootdir={tests}", f"--confcutdir={tests}", "-p", "no:cacheprovider"]
    return pytest.main([str(tests), *settings, f"--game={asked.slug}", *asked.more])


if __name__ == "__main__":
    sys.exit(main())
