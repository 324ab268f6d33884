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
    with shown_progress():
        store, missing, mended, _ = salvage(damaged, stand_in_records)
        with closing(store):
            store.copy_to(campaign, replace=options.force)
    outcome = (
        f"has all of {damaged.name} except this:" if missing else f"has all of {damaged.name}. Nothing is missing."
    )
    print(f"{campaign.name} {outcome}", *missing, *mended, sep="\n")
