"""The expedition that is under way, and the totals for its report."""

from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.party import Expedition


def expedition_under_way(campaign: Campaign) -> Expedition | None:
    return next((one for one in campaign.keyed(Expedition).values() if one.ended is None), None)


def add_to_expedition(draft: Draft, **more: int | tuple[str, ...]) -> None:
    """Adds to the totals of the expedition under way, for its report. Each keyword is a field of `Expedition`."""
    if expedition := expedition_under_way(draft):
        draft.edit(expedition, **{name: getattr(expedition, name) + value for name, value in more.items()})
