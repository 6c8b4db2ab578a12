"""Finds Chromium for the tests. Run as a module, it installs one if need be."""

import shutil
import subprocess
import sys

from tests.browser import debian

SHELL = "chromium-headless-shell"  # has no browser around the page, and so takes far less time
NAMES = (SHELL, "chromium", "chromium-browser", "google-chrome")


def system_chromium():
    return next(filter(None, map(shutil.which, NAMES)), None)


def install():
    if not system_chromium():
        debian.install(SHELL, "fonts-liberation")
    playwrights_own = [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]
    if not system_chromium() and subprocess.run(playwrights_own).returncode:
        sys.exit("No browser could be installed. Install Chromium, and run the tests again.")


if __name__ == "__main__":
    install()
