"""Sets up Referee Screen in this checkout, then runs, tests or lints it. See `python3 packaging/bootstrap.py`."""

# Every Python must be able to parse this file, so that an old one gets as far as the message.
import os
import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(
            "Referee Screen needs Python 3.11 or newer, and this is "
            + sys.version.split()[0]
            + ": install a newer one and run this again with it."
        )
    # PYTHONSAFEPATH and -I leave the script's folder off the path.
    sys.path.insert(0, os.path.dirname(os.path.realpath(__file__)))  # noqa: PTH120
    from bootstrap_commands import main

    sys.exit(main(sys.argv[1:]))
