#!/usr/bin/env python
"""Django's usual entry, on the club's database. The same as `yonder manage`."""

import sys

from yonder.cli import main

if __name__ == "__main__":
    sys.exit(main(["manage", *sys.argv[1:]]))
