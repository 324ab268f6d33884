"""Taking the treasure, the artifact and the keys that lie in a room."""

from referee_screen.common.errors import Refusal
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.world import Room
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.resource_modes import tracks_coin
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.indoors import keys
from referee_screen.rules.indoors.doorways import inside
from referee_screen.rules.items import treasure, typed_treasure
from referee_screen.rules.items.treasure_words import MOST_COIN, sums_in, without_sums


def treasure_words(campaign: Campaign, room: Room) -> str:
    return room.treasure if tracks_coin(campaign) else without_sums(campaign, room.treasure)


class Loot(Action):
    room: int


@rule("loot")
def loot(draft: Draft, action: Loot, dice: Dice) -> None:
    structure = inside(draft)
    room = structure.room(action.room)
    if room is None or not (room.treasure or room.artifact):
        raise Refusal("There is nothing there to take.")
    draft.name_act("take the treasure")
    draft.edit(
        structure,
        rooms=structure.with_room(room.replace(treasure="", treasure_parts=(), enchanted=None, artifact=None)),
    )
    if room.treasure and not room.treasure_parts:
        typed_treasure.take(draft, dice, room.treasure)
    elif room.treasure and draft.rules.load.in_use:
        treasure.take_treasure(draft, dice, room.treasure_parts)
    elif room.treasure:
        worth = sum(treasure.roll_amount(dice, "coin-found", "Coin", one) for one in sums_in(draft, room.treasure))
        treasure.gain(draft, dice, min(MOST_COIN, worth), treasure_words(draft, room))
    if room.enchanted:
        item = room.enchanted.item
        said = treasure.find(draft, dice, [item])
        draft.log(Topic.TREASURE, f"Enchanted: {item.name}", f"{item.text} {said}".strip(), player_text=said)
    if room.artifact is not None:
        treasure.find_artifact(draft, room.artifact)
    keys.take_loose_keys(draft, room.number)
