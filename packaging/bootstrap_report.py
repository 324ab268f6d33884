"""How the bootstrap talks to its user."""

import sys


class SetupError(Exception):
    """Names the cause and the fix, and is shown without a traceback."""


def say(message: str) -> None:
    """Standard output belongs to the program: `run dump` writes JSON there."""
    print(f"bootstrap: {message}", file=sys.stderr, flush=True)
