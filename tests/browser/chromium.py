"""Finds a browser for the tests. Run as a module, it installs one if need be."""

import os
import shutil
import subprocess
import sys

SHELL = "chromium-headless-shell"  # has no browser around the page, and so takes far less time
NAMES = (SHELL, "chromium", "chromium-browser", "google-chrome")


def system_chromium():
    return next(filter(None, map(shutil.which, NAMES)), None)


def install():
    if not system_chromium() and os.geteuid() == 0 and shutil.which("apt-get"):
        quietly = {"env": os.environ | {"DEBIAN_FRONTEND": "noninteractive"}, "stdout": subprocess.DEVNULL}
        print("Installing Debian's Chromium…", flush=True)
        subprocess.run(["apt-get", "update"], **quietly)
        subprocess.run(
            ["apt-get", "install", "-y", "--no-install-recommends", SHELL, "fonts-liberation"], **quietly
        )
    playwrights_own = [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]
    if not system_chromium() and subprocess.run(playwrights_own).returncode:
        sys.exit("No browser could be installed. Install Chromium, and run the tests again.")


if __name__ == "__main__":
    install()
