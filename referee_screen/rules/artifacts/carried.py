"""An artifact that the party has found is carried as an item, so it fills slots and can be cached, stolen or lost."""

from referee_screen.common.formatting import counted
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character
from referee_screen.model.ruleset import Repair
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.things.item import Item
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.references import name_of, party_place
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.items import caches, stowing
from referee_screen.rules.items.gear_lists import put_item, remove_item

_ABOUT = "An artifact. Its card is in the Artifacts panel."


def _is_had(artifact: Artifact | None) -> bool:
    return artifact is not None and artifact.found and artifact.condition is not Repair.DESTROYED


def keep_items_in_step(draft: Draft, action: Action, dice: Dice) -> None:
    """Runs after every rule. An artifact's item comes when it is found, follows its name, and goes when it does."""
    for old, new in list(draft.changed(Artifact)):
        item = draft.get(Item, old.item) if old else None
        if not (new and _is_had(new)):
            if item:
                remove_item(draft, item)
                draft.log_bookkeeping(Topic.ARTIFACT, f"No longer among their things: {item.name}")
                _look_again(draft, item)
        elif old and item:
            follows = {"name": new.title} if new.title != old.title else {}
            put_item(draft, item.replace(**follows, slots=new.slots if new.slots != old.slots else item.slots))
            _look_again(draft, item)
        elif not _is_had(old):
            draft.edit(new, item=_take(draft, dice, new).id if draft.rules.load.in_use else None)


def _look_again(draft: Draft, item: Item) -> None:
    if item.place == party_place(draft):
        caches.update_cache(draft, item.place)


def _take(draft: Draft, dice: Dice, artifact: Artifact) -> Item:
    """Nobody would leave one for want of a free slot, so it is taken even if that slows the party."""
    here = party_place(draft)
    item = put_item(draft, Item(id=draft.new_id(), name=artifact.title, place=here, slots=artifact.slots, text=_ABOUT))
    stowing.pick_up(draft, [item], overload=True)
    if bearer := draft.get(Character, draft.one(Item, item.id).bearer):
        weight = f"It fills {counted(item.slots, 'slot')}." if item.slots else ""
        draft.log_bookkeeping(Topic.ARTIFACT, f"{bearer.name} takes it", weight)
        stowing.roll_blank_strengths(draft, dice)
    else:
        caches.update_cache(draft, here, on_offer=True, hidden=True)
    return item


def why_not_at_hand(campaign: Campaign, artifact: Artifact) -> str:
    """Where an artifact is, if the party cannot lay hands on it. One that was never made an item is always at hand."""
    if artifact.item is None or not campaign.rules.load.in_use:
        return ""
    if (item := campaign.get(Item, artifact.item)) is None:
        return f"{artifact.title} has been lost."
    if item.place == party_place(campaign) or item.bearer in {one.id for one in campaign.present}:
        return ""
    return f"{artifact.title} is not here, but {'with' if item.bearer else 'in'} {name_of(campaign, item.place)}."
