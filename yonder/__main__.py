import sys

from yonder.cli import main

sys.exit(main())
