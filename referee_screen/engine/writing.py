"""Saving the referee's notes and pages. They are outside history, so that undo never takes back typing."""

from collections.abc import Sequence

from referee_screen.common.progress import Progress
from referee_screen.model.campaign import Campaign
from referee_screen.model.change import Change
from referee_screen.model.draft import Draft
from referee_screen.model.story.pages import Page
from referee_screen.model.world import Note
from referee_screen.rules.core.links import mentions_typed
from referee_screen.storage.store import Store


def save_note(store: Store, campaign: Campaign, note: Note, progress: Progress) -> Sequence[Change]:
    mentions = mentions_typed(campaign, [note.text], note.mentions)
    change = Change(campaign.get(Note, note.key), note.replace(mentions=mentions) if note.text else None)
    return _save(store, [change], progress)


def save_pages(store: Store, campaign: Campaign, pages: Sequence[Page], progress: Progress) -> Sequence[Change]:
    # A draft would look through all of a large import for each link, where a campaign has an index.
    after = Campaign([*campaign.records(), *pages]) if len(pages) > 1 else Draft(campaign)
    after.apply(Change(after.get(Page, page.id), page) for page in pages)
    each = progress.through(pages)
    linked = (page.replace(mentions=mentions_typed(after, [page.text], page.mentions)) for page in each)
    return _save(store, [Change(campaign.get(Page, page.id), page) for page in linked], progress)


def _save(store: Store, changes: Sequence[Change], progress: Progress) -> Sequence[Change]:
    if changes := [change for change in changes if change.before != change.after]:
        progress.check_and_commit()
        store.write(changes)
    return changes
