"""`referee-screen check`: verifies that a campaign file is not corrupt."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from referee_screen.cli.long_jobs import announce_if_large, shown_progress
from referee_screen.common.errors import Problem
from referee_screen.common.formatting import counted, listed
from referee_screen.model.campaign import Counters
from referee_screen.storage import check as checking
from referee_screen.storage.file.schema import Damaged
from referee_screen.storage.store import Store
from referee_screen.storage.versions import compare


def describe(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("campaign", metavar="CAMPAIGN", type=Path, help="a .delve file")


def run(options: Namespace) -> None:
    announce_if_large(options.campaign)
    try:
        with shown_progress() as progress, closing(Store.open(options.campaign, to_write=False)) as store:
            campaign = checking.check(store, progress)
            hexes, comparison = sum(store.hex_counts().values()), compare(options.campaign, store.summary())
    except Damaged as damage:
        raise Problem(f"{damage} `referee-screen salvage` can copy what is sound.") from None
    parts = (
        counted(len(campaign.levels), "level"),
        counted(hexes, "hex", "hexes"),
        counted(campaign.one(Counters).last_entry, "journal entry", "journal entries"),
    )
    print(f"{options.campaign.name} is sound: {listed(parts)}.")
    choice = [f"{comparison.gist} Open it in the window to choose."] if comparison.others else []
    for warning in (*choice, *comparison.remarks):
        print(f"referee-screen: warning: {warning}", file=sys.stderr)
