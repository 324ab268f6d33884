"""Reads the command line. Each subcommand is a module of its name, imported only when it is run."""

import argparse
import builtins
import io
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from referee_screen import __version__
from referee_screen.cli.subcommands import SUMMARIES, Subcommand, load
from referee_screen.common import platforms
from referee_screen.common.errors import Problem

PROGRAM = "referee-screen"
_PYTHONS_OWN_IMPORT = builtins.__import__


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Problem(f"{message} (see {self.prog} --help)")


def _window_parser() -> _Parser:
    listing = "\n".join(f"  {name:<11}{what}" for name, what in SUMMARIES.items())
    parser = _Parser(
        prog=PROGRAM,
        allow_abbrev=False,
        description="Opens the window: on that campaign, else the last one, else a welcome page.",
        epilog=f"commands, each with its own --help:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    which = parser.add_mutually_exclusive_group()
    which.add_argument("campaign", metavar="CAMPAIGN", nargs="?", type=Path, help="a .delve file")
    which.add_argument("--demo", action="store_true", help="open the demo campaign")
    parser.add_argument("--version", action="version", version=f"Referee Screen {__version__}")
    return parser


@contextmanager
def _unwinding_on_sigterm() -> Iterator[None]:
    """Makes SIGTERM unwind the stack as Ctrl+C does, so that no half-written file is left."""
    before = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _import_qt() -> None:
    """PySide hooks every later import, to read the module's source. That serves only `from __feature__ import`."""
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = _PYTHONS_OWN_IMPORT


def _run(arguments: list[str]) -> int:
    if arguments and arguments[0] in SUMMARIES:
        name = Subcommand(arguments[0])
        command = load(name)
        # Without abbreviations, a new option can never change what an old command line means.
        parser = _Parser(prog=f"{PROGRAM} {name}", description=SUMMARIES[name], allow_abbrev=False)
        command.describe(parser)
        with _unwinding_on_sigterm():
            command.run(parser.parse_args(arguments[1:]))
        if sys.stdout:
            sys.stdout.flush()
        return 0
    parser = _window_parser()
    options, extra = parser.parse_known_args(arguments)
    # With no console to say it on, the window says that the file is missing.
    if options.campaign is not None and not options.campaign.exists() and sys.stderr:
        listing = f"The commands are {', '.join(Subcommand)}, and come first."
        raise Problem(f"There is no file or command called {options.campaign}. {listing}")
    if extra:
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    if not platforms.HERE.has_display(os.environ):
        raise Problem(f"There is no display to open a window on. {PROGRAM} --help lists what works without one.")
    _import_qt()
    from referee_screen.ui.shell.app import run_window

    return run_window(options.campaign, demo=options.demo)


def _set_up_output() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = platforms.HERE.output_encoding(os.environ, is_terminal=stream.isatty())
            # A name that the console cannot show is no reason to fail.
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def main(arguments: Sequence[str] | None = None) -> int:
    # Otherwise pydantic reads the metadata of every installed package, looking for plug-ins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    _set_up_output()
    try:
        return _run(list(sys.argv[1:] if arguments is None else arguments))
    except (Problem, OSError) as problem:
        if isinstance(problem, OSError) and platforms.HERE.is_closed_pipe(problem):
            # Python would complain again when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        print(f"{PROGRAM}: {' '.join(str(problem).split())}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
