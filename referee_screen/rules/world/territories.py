"""Factions and regions (together, lands): adding, editing and removing them."""

from typing import Literal

from pydantic import JsonValue

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import DAY, counted, listed
from referee_screen.hexes.terms import Stone, Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.encounter import Encounter
from referee_screen.model.journal import Topic
from referee_screen.model.record import FrozenMap
from referee_screen.model.reference import ReferenceKind, to_faction
from referee_screen.model.story.news import News
from referee_screen.model.story.people import Person
from referee_screen.model.world import HUES, City, Faction, Hex, Part, Region
from referee_screen.model.world.factions import Goal
from referee_screen.rules.core import links
from referee_screen.rules.core.action import Action, only_fields, replace_or_refuse, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.tables import bestiary
from referee_screen.rules.tables.outcome_names import Nameable, choices_naming, faction_named, follow_rename
from referee_screen.rules.tables.plot_names import follow_factions_rename
from referee_screen.rules.world import levels, losses
from referee_screen.rules.world.own_work import OwnWork, with_typed_changes

# The rules keep these. A goal is changed by the actions of `rules/factions/goal_edits.py`.
_NOT_TYPED = {"id", "cover_name", "mentions", "goal", "past_goals", "grievance", "contracts", "cell", "entered"}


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
    if isinstance(land, Region):
        land = land.replace(stone=min(Stone, key=[one.stone for one in draft.all(Region)].count))
    draft.put(replace_or_refuse(land, name=action.name).with_name_hidden())


class EditLand(Action):
    land: int
    changes: FrozenMap[str, JsonValue]


@rule("edit-land")
def edit_land(draft: Draft, action: EditLand, dice: Dice) -> None:
    old = land_of(draft, action.land)
    draft.name_act(f"change {old.name}")
    changes = only_fields(action.changes, *(type(old).model_fields.keys() - _NOT_TYPED))
    land = with_typed_changes(old, changes)
    if isinstance(old, Faction) and land.name != old.name:
        follow_rename(draft, Nameable.FACTION, lambda name: faction_named(draft, name) is old, land.name)
        follow_factions_rename(draft, lambda name: faction_named(draft, name) is old, land.name)
    draft.put(land)
    levels.check_climate_and_tables(draft, None, land.encounters)
    if isinstance(land, Region) and isinstance(old, Region):
        levels.check_climate_and_tables(
            draft, land.climate if land.climate != old.climate else None, land.local_effects
        )
    elif isinstance(land, Faction) and isinstance(old, Faction):
        _follow_edit(draft, action, old, land)


def _follow_edit(draft: Draft, action: EditLand, old: Faction, new: Faction) -> None:
    """Checks what has been changed in a faction, and brings the rest of the campaign into line with it."""
    if new.about != old.about:
        draft.edit(new, mentions=links.mentions_after_editing(draft, old.mentions, [new.about]))
    if new.rival == new.id:
        raise Refusal("Nobody is their own rival.")
    if new.rival not in (None, old.rival):
        draft.one(Faction, new.rival)
    if new.members != old.members:
        names = (name if name in old.members else _creatures_name(draft, name) for name in new.members)
        draft.edit(new, members=tuple(dict.fromkeys(names)))
    if new.leader not in (None, old.leader):
        _install_leader(draft, new)
    if new.seat and new.seat != old.seat:
        _move_seat(draft, new, old.level)
    elif old.seat and (new.seat is None or new.level != old.level):
        if new.seat:
            action.refuse_unless_overridden(f"That would take away their seat and their goal, on level {old.level}.")
        _drop_goal(draft, new)
        draft.edit(new, seat=None)
    if new.attitude != old.attitude:
        draft.log_bookkeeping(Topic.RULING, f"Attitude of {new.name}: {old.attitude:+} → {new.attitude:+}")


def _creatures_name(campaign: Campaign, typed: str) -> str:
    if creature := bestiary.creature_named(campaign, typed):
        return creature.name
    raise Refusal(f"The bestiary has no creature called “{typed}”.")


def _install_leader(draft: Draft, faction: Faction) -> None:
    leader = draft.one(Person, faction.leader)
    if leader.dead:
        raise Refusal(f"{leader.name} is dead.")
    if other := next((one for one in draft.all(Faction) if one.leader == leader.id and one.id != faction.id), None):
        raise Refusal(f"{leader.name} already leads {links.in_a_sentence(other.name)}.")
    draft.edit(leader, faction=faction.id)


def _move_seat(draft: Draft, faction: Faction, old_level: int | None) -> None:
    seat = faction.seat
    hex_ = draft.get(Hex, seat.hex_key) if seat and seat.kind is ReferenceKind.HEX else None
    if hex_ is None or hex_.terrain in (Terrain.ROCK, Terrain.BOREHOLE):
        raise Refusal("A seat is a hex that has been rolled, and is not solid rock or the borehole.")
    if other := next((one for one in draft.all(Faction) if one.seat == seat and one.id != faction.id), None):
        raise Refusal(f"{hex_.place.label} is the seat of {links.in_a_sentence(other.name)}.")
    draft.edit(hex_, faction=faction.id)
    draft.edit(faction, level=hex_.level)
    if hex_.level != old_level:
        _drop_goal(draft, faction)
    # A faction with a seat takes turns, and this may be the first to have one.
    if (city := draft.one(City)).next_faction_turn is None:
        draft.edit(city, next_faction_turn=draft.clock.now + draft.rules.factions.first_turn_days * DAY)


def _drop_goal(draft: Draft, faction: Faction) -> None:
    """Leaves a faction with no goal until its next turn, and sends home the gang that was at work on it."""
    hex_ = draft.get(Hex, faction.goal.target.hex_key) if faction.goal else None
    if hex_ and hex_.prepared and hex_.prepared.faction == faction.id:
        _dismiss_gang(draft, hex_)
    draft.edit(faction, goal=None)


def _dismiss_gang(draft: Draft, hex_: Hex) -> None:
    """Removes a faction's gang. One that the referee has locked or made their own stays, with no faction."""
    gang = hex_.prepared
    draft.edit(hex_, prepared=gang.replace(faction=None) if gang and (hex_.locked or not gang.by_rules) else None)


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
    if isinstance(land, Faction):
        _forget_faction(draft, land.id)


def _forget_faction(draft: Draft, gone: int) -> None:
    """Clears all that points at a faction that has been removed. `rules/people/mending.py` sees to leads."""
    for other in draft.all(Faction):
        if other.rival == gone:
            draft.edit(other, rival=None)
        if other.grievance and other.grievance.by == gone:
            draft.edit(other, grievance=None)
        if other.goal and _is_against(other.goal, gone):
            _drop_goal(draft, other)
    for person in draft.all(Person):
        if person.faction == gone:
            draft.edit(person, faction=None)
    for hex_ in list(draft.keyed(Hex).values()):
        if hex_.prepared and hex_.prepared.faction == gone:
            _dismiss_gang(draft, hex_)
    for news in draft.all(News):
        if news.faction == gone:
            draft.remove(news)
    if (encounter := draft.get(Encounter)) and encounter.faction == gone:
        draft.edit(encounter, faction=None, waited=encounter.waited and encounter.waited.replace(faction=None))


def _is_against(goal: Goal, faction: int) -> bool:
    """True if the goal strikes at the faction, or its rolled words name it. A link that the referee typed can break."""
    rolled = (one.to for one in goal.mentions if not links.TYPED_LINK.fullmatch(one.words))
    return goal.against == faction or to_faction(faction) in rolled
