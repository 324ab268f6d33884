"""`referee-screen new`: creates a campaign file."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from referee_screen.content.shipped import DEFAULT, RULESETS
from referee_screen.engine.new import new_records
from referee_screen.storage.atomic_write import check_target
from referee_screen.storage.store import create_file


def describe(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("campaign", metavar="CAMPAIGN", type=Path, help="a .delve file")
    add("--seed", type=int, metavar="N", help="the same seed and acts give the same city")
    add("--radius", type=int, metavar="R", help="hexes from the borehole to the edge (default 5)")
    add("--ruleset", choices=RULESETS, default=DEFAULT)
    add("--levels", type=int, metavar="N", default=1)
    add("--roll-ahead", action="store_true", help="roll every hex now; the players still see none")
    add("--name", help="the campaign's name (default: the file's)")
    add("--character", metavar="NAME", action="append", default=[], help="may be given many times")
    add("--force", action="store_true", help="replace the file if it exists")


def run(options: Namespace) -> None:
    check_target(options.campaign, replace=options.force)
    records = new_records(
        options.campaign.stem[:120] if options.name is None else options.name,
        options.character,
        ruleset=options.ruleset,
        seed=options.seed,
        radius=options.radius,
        levels=options.levels,
        roll_ahead=options.roll_ahead,
    )
    create_file(options.campaign, records, replace=options.force)
