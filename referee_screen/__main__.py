"""The entry point for `python -m referee_screen`."""

import sys

from referee_screen.cli.main import main

sys.exit(main())
