"""`referee-screen check`: verifies that a campaign file is not corrupt."""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from referee_screen.common.formatting import counted, listed
from referee_screen.model.campaign import Counters
from referee_screen.model.world import Hex
from referee_screen.storage import check as checking
from referee_screen.storage.store import Store


def describe(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("campaign", metavar="CAMPAIGN", type=Path, help="a .delve file")


def run(options: Namespace) -> None:
    with closing(Store.open(options.campaign, to_write=False)) as store:
        campaign = checking.check(store)
    parts = (
        counted(len(campaign.levels), "level"),
        counted(len(campaign.keyed(Hex)), "hex", "hexes"),
        counted(campaign.one(Counters).last_entry, "journal entry", "journal entries"),
    )
    print(f"{options.campaign.name} is sound: {listed(parts)}.")
