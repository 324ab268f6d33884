import sys

from referee_screen.cli.main import main

sys.exit(main())
