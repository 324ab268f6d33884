"""Factions and regions (together, lands): adding, editing and removing them; and clearing a blockage."""

from typing import Literal

from pydantic import JsonValue

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import counted, listed
from referee_screen.hexes.grid import Direction, Place
from referee_screen.hexes.terms import Known, Side
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.record import FrozenMap
from referee_screen.model.world import HUES, Faction, Hex, Part, Region
from referee_screen.rules.core.action import Action, only_fields, replace_or_refuse, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.tables.outcome_names import Nameable, choices_naming, faction_named, follow_rename
from referee_screen.rules.world import levels, losses
from referee_screen.rules.world.own_work import OwnWork, with_typed_changes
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
    land = kind(id=draft.new_id(), name="?", hue=min(range(HUES), key=hues.count))
    draft.put(replace_or_refuse(land, name=action.name).with_name_hidden())


class EditLand(Action):
    land: int
    changes: FrozenMap[str, JsonValue]


@rule("edit-land")
def edit_land(draft: Draft, action: EditLand, dice: Dice) -> None:
    old = land_of(draft, action.land)
    draft.name_act(f"change {old.name}")
    changes = only_fields(action.changes, *(type(old).model_fields.keys() - {"id", "cover_name"}))
    land = with_typed_changes(old, changes)
    if isinstance(old, Faction) and land.name != old.name:
        follow_rename(draft, Nameable.FACTION, lambda name: faction_named(draft, name) is old, land.name)
    draft.put(land)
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
    work, held = OwnWork(draft), [hex_ for hex_ in draft.keyed(Hex).values() if getattr(hex_, land.kind) == land.id]
    if given := sum(isinstance(land, Region) or Part.FACTION in work.parts(hex_) for hex_ in held):
        lost = losses.Loss(f"the land that you gave to {land.name}", counted(given, "hex", "hexes"))
        losses.refuse_if_own(action, [lost])
    if isinstance(land, Faction) and draft.rules.choices.in_use:
        where = choices_naming(draft, Nameable.FACTION, lambda name: faction_named(draft, name) is land)
        if where:
            action.refuse_unless_overridden(f"{land.name} is named by {listed(where)}.")
    draft.remove(land)
    for hex_ in held:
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
    set_side(draft, hex_, side, Side.OPEN)
    title = told = f"The way {side.words} from {hex_.place.label} is cleared"
    if action.faction is not None:
        faction = draft.one(Faction, action.faction)
        title += f", with the help of {faction.name}"
        told += f", with the help of {faction.players_name or 'a faction'}"
    draft.log(Topic.MAP, title, player_text=f"{told}." if hex_.known is not Known.ROLLED else "")
