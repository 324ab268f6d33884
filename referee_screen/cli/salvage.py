"""`referee-screen salvage`: makes a new campaign of all that can be read of a damaged one."""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from referee_screen.cli.long_jobs import announce_if_large, shown_progress
from referee_screen.common.errors import Problem
from referee_screen.engine.new import stand_in_records
from referee_screen.storage.atomic_write import check_target
from referee_screen.storage.salvage.rebuilding import salvage


def describe(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("damaged", metavar="DAMAGED", type=Path, help="a .delve file, which is only read")
    add("campaign", metavar="CAMPAIGN", type=Path, help="the new .delve file")
    add("--force", action="store_true", help="replace the new file if it exists")


def run(options: Namespace) -> None:
    damaged, campaign = options.damaged, options.campaign
    if campaign.exists() and damaged.exists() and campaign.samefile(damaged):
        raise Problem(f"{campaign} is the damaged file itself. Give the copy another name.")
    check_target(campaign, replace=options.force)
    announce_if_large(damaged)
    with shown_progress(), closing(salvage(damaged, stand_in_records)) as copy:
        copy.save(campaign, replace=options.force)
    ending = " except this:" if copy.missing else ". Nothing is missing."
    print(f"{campaign.name} has all of {damaged.name}{ending}", *copy.missing, *copy.mended, sep="\n")
