"""`referee-screen restore`: creates a campaign file from the JSON that `dump` printed."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from referee_screen.cli.long_jobs import announce_if_large, shown_progress
from referee_screen.common.errors import Problem
from referee_screen.storage import dump as dumping
from referee_screen.storage.atomic_write import check_target
from referee_screen.storage.store import create_file


def describe(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("json", metavar="JSON", type=Path, help="what `dump` printed")
    add("campaign", metavar="CAMPAIGN", type=Path, help="a .delve file")
    add("--force", action="store_true", help="replace the file if it exists")


def run(options: Namespace) -> None:
    if options.campaign.exists() and options.json.exists() and options.campaign.samefile(options.json):
        raise Problem(f"{options.campaign} is the dump itself. Give the campaign another name.")
    check_target(options.campaign, replace=options.force)
    announce_if_large(options.json)
    with shown_progress():
        create_file(options.campaign, *dumping.read_dump(options.json), replace=options.force)
