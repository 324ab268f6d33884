"""Factions and regions (together, lands): adding, editing and removing them; and clearing a blockage."""

from typing import Literal

from pydantic import JsonValue

from referee_screen.common.errors import Refusal
from referee_screen.hexes.grid import Direction, Place
from referee_screen.hexes.terms import Known, Side
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.record import FrozenMap
from referee_screen.model.world import HUES, Faction, Hex, Region
from referee_screen.rules.core.action import Action, only_fields, replace_or_refuse, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.world import levels
from referee_screen.rules.world.sides import set_side


def land_of(campaign: Campaign, land: int) -> Faction | Region:
    found = campaign.get(Faction, land) or campaign.get(Region, land)
    if found is None:
        raise Refusal("That faction or region is not in the campaign.")
    return found


class NewLand(Action):
    sort: Literal["faction", "region"]
    name: str


@rule("new-land")
def new_land(draft: Draft, action: NewLand, dice: Dice) -> None:
    draft.name_act(f"add a {action.sort}")
    kind: type[Faction | Region] = Faction if action.sort == "faction" else Region
    hues = [land.hue for land in (*draft.all(Faction), *draft.all(Region))]
    draft.put(
        replace_or_refuse(kind(id=draft.new_id(), name="?", hue=min(range(HUES), key=hues.count)), name=action.name)
    )


class EditLand(Action):
    land: int
    changes: FrozenMap[str, JsonValue]


@rule("edit-land")
def edit_land(draft: Draft, action: EditLand, dice: Dice) -> None:
    old = land_of(draft, action.land)
    draft.name_act(f"change {old.name}")
    land = draft.put(replace_or_refuse(old, **only_fields(action.changes, *(type(old).model_fields.keys() - {"id"}))))
    levels.check_climate_and_tables(draft, None, land.encounters)
    if isinstance(land, Region) and isinstance(old, Region):
        levels.check_climate_and_tables(
            draft, land.climate if land.climate != old.climate else None, land.local_effects
        )
    elif isinstance(land, Faction) and isinstance(old, Faction) and land.attitude != old.attitude:
        draft.log_bookkeeping(Topic.RULING, f"Attitude of {land.name}: {old.attitude:+} → {land.attitude:+}")


class RemoveLand(Action):
    land: int


@rule("remove-land")
def remove_land(draft: Draft, action: RemoveLand, dice: Dice) -> None:
    land = land_of(draft, action.land)
    draft.name_act(f"remove {land.name}")
    draft.remove(land)
    for hex_ in list(draft.keyed(Hex).values()):
        if getattr(hex_, land.kind) == land.id:
            draft.edit(hex_, **{land.kind: None})


class ClearBlockage(Action):
    """Opens a blocked side, as after a quest or with a faction's help."""

    level: int
    place: Place
    direction: Direction
    faction: int | None = None


@rule("clear-blockage")
def clear_blockage(draft: Draft, action: ClearBlockage, dice: Dice) -> None:
    hex_, side = draft.one(Hex, (action.level, action.place)), action.direction
    draft.name_act("clear a blockage")
    if hex_.sides[side] is not Side.BLOCKED:
        raise Refusal(f"The way {side.words} is not blocked.")
    helped = "" if action.faction is None else f", with the help of {draft.one(Faction, action.faction).name}"
    set_side(draft, hex_, side, Side.OPEN)
    title = f"The way {side.words} from {hex_.place.label} is cleared{helped}"
    draft.log(Topic.MAP, title, player_text=f"{title}." if hex_.known is not Known.ROLLED else "")
