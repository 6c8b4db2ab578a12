import os
import shutil
import subprocess


def install(*packages):
    """Does nothing on a machine where this user cannot install Debian's packages."""
    if os.geteuid() == 0 and shutil.which("apt-get"):
        quietly = {"env": os.environ | {"DEBIAN_FRONTEND": "noninteractive"}, "stdout": subprocess.DEVNULL}
        print(f"Installing Debian's {packages[0]}…", flush=True)
        subprocess.run(["apt-get", "update"], **quietly)
        subprocess.run(["apt-get", "install", "-y", "--no-install-recommends", *packages], **quietly)
