"""Undo and redo: the changes that take a campaign to another point in its history."""

from collections.abc import Sequence

from referee_screen.common.errors import Problem
from referee_screen.common.progress import Progress
from referee_screen.engine.transaction import fault_after
from referee_screen.model.campaign import Campaign
from referee_screen.model.change import Change, net
from referee_screen.model.story.pages import Page
from referee_screen.model.world import Note
from referee_screen.storage.store import Store


def move_history(store: Store, campaign: Campaign, done: int, progress: Progress) -> Sequence[Change]:
    """Saves and returns the changes that leave so many acts done. The campaign in memory is left as it is."""
    acts = store.history.between(done)
    changes = net(change for step in store.steps(acts[0].id, acts[-1].id) for change in step.changes)
    if done < store.history.done:
        changes = [change.reversed for change in changes]
    changes = [change for change in changes if not _would_lose_typing(campaign, change)]
    if fault := fault_after(campaign, changes):
        raise Problem(f"The history of {store.name} is damaged there: {fault}. Nothing has been changed.")
    progress.check_and_commit()
    store.move_history(done, changes)
    # The copies that were read from history are freed here, and not on the thread that applies the changes.
    for at, (before, after) in enumerate(changes):
        if before and (ours := campaign.get(type(before), before.key)):
            changes[at] = Change(ours, after)
    return changes


def _would_lose_typing(campaign: Campaign, change: Change) -> bool:
    """True of a page or note that an act wrote, as adding a pack does, and that has been typed in since."""
    record = change.record
    return isinstance(record, Page | Note) and campaign.get(type(record), record.key) != change.before
