"""Bringing an older campaign up to date: newer rules and content, and buttons on what the party has yet to find."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import amount, counted, listed
from referee_screen.model.campaign import EDITION, Campaign, Counters
from referee_screen.model.choices import Choice
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.journal import Topic
from referee_screen.model.party import Careers
from referee_screen.model.record import FrozenMap
from referee_screen.model.reference import ReferenceKind, to_town
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.ruleset.ruleset import STORY_SECTIONS, SWITCHED_SECTIONS
from referee_screen.model.table import Table
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.things.item import COIN, Item
from referee_screen.model.world import Faction, Hex, Part, Structure
from referee_screen.rules.core.action import Action, replace_or_refuse, rule
from referee_screen.rules.core.links import in_a_sentence
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.dealings import consequences
from referee_screen.rules.items import gear_lists, stowing
from referee_screen.rules.party import load, speeds
from referee_screen.rules.referee import house_rules
from referee_screen.rules.structures import structures
from referee_screen.rules.supplies import meals
from referee_screen.rules.town import descent
from referee_screen.rules.world import hex_generation, stray_notes
from referee_screen.rules.world.own_work import OwnWork


def is_behind(campaign: Campaign) -> bool:
    """True if a section of the rules is off, or if the content is of an earlier edition. A blank campaign has none."""
    if campaign.setup.blank:
        return False
    return campaign.setup.edition < EDITION or not campaign.rules.has_every_section


class BringUpToDate(Action):
    """`content/up_to_date.py` makes this action, from what is shipped today."""

    rules: Ruleset
    tables: tuple[Table, ...] = ()
    creatures: tuple[Creature, ...] = ()
    factions: tuple[Faction, ...] = ()  # with the ids that they are to have. Those of new ones follow the last given.
    artifacts: tuple[Artifact, ...] = ()  # which are given the next ids
    career_gear: FrozenMap[str, tuple[str, ...]] = {}


@rule("bring-up-to-date")
def bring_up_to_date(draft: Draft, action: BringUpToDate, dice: Dice) -> None:
    if draft.setup.blank:
        raise Refusal("A blank campaign has none of the built-in content, so there is nothing to bring up to date.")
    # Own work that was stored without marks is told by the old tables, so it is marked before they go.
    work = OwnWork(draft)
    _mark_own_work(draft, work)
    gains_buttons = any(_gains_buttons(draft.get(Table, table.id), table) for table in action.tables)
    unseen = (
        [one for one in draft.keyed(Structure).values() if _is_only_rolled(draft, work, one)] if gains_buttons else []
    )
    said = _what_is_new(draft, action, gains_buttons=gains_buttons)
    gains_story = not all(getattr(draft.rules, name).in_use for name in STORY_SECTIONS)
    draft.edit(draft.setup, edition=EDITION)
    counters = draft.one(Counters)
    draft.edit(counters, last_id=max([counters.last_id, *(one.id for one in action.factions)]))
    house_rules.use_rules(draft, house_rules.UseRules(rules=action.rules, tables=action.tables), dice)
    for record in (*action.creatures, *action.factions):
        draft.put(record)
    for artifact in action.artifacts:
        draft.put(artifact.replace(id=draft.new_id()))
    careers = draft.one(Careers)
    draft.put(replace_or_refuse(careers, gear={**action.career_gear, **careers.gear}))
    if gains_buttons:
        _offer_choices_on_the_map(draft, work)
    for structure in unseen:
        hex_generation.remove_structure(draft, structure)
    for structure in draft.progress.through(sorted(unseen, key=lambda one: one.key)):
        noted = stray_notes.noted_rooms(draft, *structure.key)
        structures.make_structure(draft, dice, draft.one(Hex, structure.key[:2]), structure.site, barred=noted)
    if unseen:
        said.append(_what_was_keyed_afresh(draft, unseen))
    said += _weigh_the_party(draft, dice)
    if gains_story:
        consequences.prepare_surroundings(draft, dice.unattended())
    draft.name_act("bring up to date")
    draft.log(Topic.RULING, "The campaign is up to date", " ".join(said))


def _what_was_keyed_afresh(campaign: Campaign, keyed: list[Structure]) -> str:
    here = campaign.party.level
    hexes = {one.place.label if one.level == here else f"{one.place.label} of level {one.level}" for one in keyed}
    how_many = counted(len(keyed), "structure")
    return f"Keyed afresh: {how_many} that nobody had entered or written in, in {listed(sorted(hexes))}."


def _weigh_the_party(draft: Draft, dice: Dice) -> list[str]:
    """Counts the load of a party that packed when it did not count. Returns what to say of that, and of its speed."""
    said = []
    if load.counts_load(draft) and not load.counts_load(draft.base):
        gear_lists.follow_edited_lists(draft)
        if savings := _leave_savings_in_town(draft):
            said.append(f"Savings of {draft.rules.money.words(savings)}, too heavy to carry, are in the store in town.")
        stowing.roll_blank_strengths(draft, dice)
    was, now = speeds.points_a_day(draft.base), speeds.points_a_day(draft)
    if now < was:
        cause = "its load" if load.counts_load(draft) and load.load_of(draft).over else "wounds or exhaustion"
        said.append(f"The party is now slowed by {cause}, from {amount(was)} to {amount(now)}.")
    return said


def _leave_savings_in_town(draft: Draft) -> int:
    """Stores the coin that an overloaded party would have left behind, had it weighed anything. Returns the sum."""
    party = draft.party
    if party.in_town or not descent.leaves_coin(draft) or not load.load_of(draft).over:
        return 0
    savings = party.purse - party.haul - draft.rules.load.meals_taken_down * meals.meal_price(draft)
    if load.supply_slots(draft, COIN, savings) <= 0:
        return 0
    draft.edit(party, purse=party.purse - savings)
    stowing.add_to_heap(draft, to_town(), COIN, savings, 0)
    return savings


def _gains_buttons(old: Table | None, new: Table) -> bool:
    if new.id.startswith("encounters"):  # a hazard finds its buttons when it is met, so nothing need be keyed afresh
        return False
    if old is None or any(row.choices for row in old.rows):
        return False
    return any(row.choices for row in new.rows[: len(old.rows)])  # what is on the map came from none of the rest


def _what_is_new(campaign: Campaign, action: BringUpToDate, *, gains_buttons: bool) -> list[str]:
    rules, said = campaign.rules, []
    off = {name for name in SWITCHED_SECTIONS if not getattr(rules, name).in_use}
    if gains_buttons or off.difference(STORY_SECTIONS):
        said.append("Results have buttons, doors and traps are played, and treasure is carried home.")
    if off.intersection(STORY_SECTIONS):
        said.append("There are regions, people with leads, and factions that act.")
    if new := [one.name for one in action.factions if campaign.get(Faction, one.id) is None]:
        said.append(f"New in the city: {listed(map(in_a_sentence, new), len(new))}.")
    return said


def _mark_own_work(draft: Draft, work: OwnWork) -> None:
    for hex_ in list(draft.keyed(Hex).values()):
        if hex_.own is None and (hex_.art or any(site.name for site in hex_.sites) or work.parts(hex_)):
            sites = [site.replace(own=work.parts(site, hex_)) if site.name else site for site in hex_.sites]
            draft.edit(hex_, own=work.parts(hex_), sites=sites)
    for structure in list(draft.keyed(Structure).values()):
        rooms = [room.replace(own=work.parts(room)) if room.own is None else room for room in structure.rooms]
        draft.edit(structure, own=work.parts(structure), rooms=rooms)


def _is_only_rolled(draft: Draft, work: OwnWork, structure: Structure) -> bool:
    """True if the party has seen nothing of the structure, and the referee has put nothing in it."""
    is_seen = structure.visited is not None or structure.doors_seen or any(room.seen for room in structure.rooms)
    places = (item.place for item in draft.keyed(Item).values() if item.place.kind is ReferenceKind.ROOM)
    is_kept = structure.by_hand or draft.one(Hex, structure.key[:2]).locked or work.is_in_structure(structure)
    return not (is_seen or is_kept or any(place.structure_key == structure.key for place in places))


def _offer_choices_on_the_map(draft: Draft, work: OwnWork) -> None:
    """Gives the blockages, and the landmarks and districts not yet visited, the choices of their rows."""

    def by_name(*table_ids: str) -> dict[str, tuple[Choice, ...]]:
        return {row.name: row.choices for one in table_ids for row in draft.one(Table, one).rows}

    city = draft.rules.city
    places, obstacles = by_name(city.landmarks, city.districts), by_name(city.blockages)
    for hex_ in [one for one in draft.keyed(Hex).values() if one.blockages or one.art]:
        is_untouched = hex_.visited is None and not hex_.choices and Part.READ_ALOUD not in work.parts(hex_)
        draft.edit(
            hex_,
            choices=places.get(hex_.name, ()) if is_untouched else hex_.choices,
            blockages=[one.replace(choices=one.choices or obstacles.get(one.name, ())) for one in hex_.blockages],
        )
