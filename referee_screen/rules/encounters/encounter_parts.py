"""Rolling the parts of an encounter and putting them in words: how many, doing what, distance, surprise, reaction."""

import itertools

from referee_screen.common.formatting import capitalised, uncapitalised
from referee_screen.dice.notation import die_of
from referee_screen.floors.walking import feet_in_sight
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.encounters.encounter import HOSTILE, MAX_FOES, Aspect, Encounter, EncounterPart, Foe
from referee_screen.model.rolls import RollKind
from referee_screen.model.story.people import Person
from referee_screen.model.world import Faction
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party import on_watch
from referee_screen.rules.sheets import creatures
from referee_screen.rules.supplies import darkness, light
from referee_screen.rules.tables import bestiary
from referee_screen.rules.tables.table_rolls import filled_in, is_unwritten, table_named, take_row

_KIND = RollKind.ENCOUNTERS


def summary(encounter: Encounter) -> str:
    words = {aspect: part.words for aspect, part in encounter.parts.items()}
    doing, distance = words.get(Aspect.DOING), words.get(Aspect.DISTANCE, "")
    if (rolled := encounter.parts.get(Aspect.DISTANCE)) and rolled.why:  # or its dice would say otherwise
        distance += f" ({rolled.why})"
    sighting = f"Just now {doing}, {distance}." if doing else f"{capitalised(distance)}."
    reaction = capitalised(words.get(Aspect.REACTION, ""))
    return f"{_sentence(about(encounter))} {sighting} {surprise_words(encounter)}. {reaction}.".strip()


def _sentence(words: str) -> str:
    return f"{capitalised(words)}." if words[-1:].isalnum() or words.endswith(")") else words


def about(encounter: Encounter) -> str:
    return bestiary.with_count(encounter.about, encounter.count, encounter.creatures[0])


def surprises(encounter: Encounter) -> tuple[bool, bool]:
    """Whether the foes surprise the party, and whether the party surprises them."""
    they, we = (encounter.parts.get(aspect) for aspect in (Aspect.THEY_SURPRISE, Aspect.WE_SURPRISE))
    return bool(they and they.holds), bool(we and we.holds)


def surprise_words(encounter: Encounter) -> str:
    words = {
        (True, True): "Both sides are surprised",
        (True, False): "The party is surprised",
        (False, True): f"{encounter.title} is surprised" if len(encounter.foes) == 1 else "They are surprised",
    }
    return words.get(surprises(encounter), "No surprise")


def lacks_hit_points(campaign: Campaign, creature: Creature) -> bool:
    return creatures.hit_points(campaign, creature) is None


def with_hit_points(campaign: Campaign, dice: Dice, foe: Foe, creature: Creature) -> Foe:
    """The foe with its hit points rolled or, if its kind has none, marked as unknown."""
    notation = creatures.hit_points(campaign, creature)
    if notation is None:
        return foe.replace(hp_unknown=True)
    hp = max(1, min(9_999, dice.unattended().roll("foe-hit-points", "Hit points", notation, RollKind.DETAILS)))
    return foe.replace(hp=hp, max_hp=hp, hp_unknown=False)


def make_foes(draft: Draft, dice: Dice, encounter: Encounter, which: int, count: int) -> tuple[Foe, ...]:
    """All the encounter's foes, after adding or dropping some so that there are `count` of creature `which`."""
    creature = encounter.creatures[which]
    others = [foe for foe in encounter.foes if foe.creature != which]
    theirs = [foe for foe in encounter.foes if foe.creature == which][:count]
    last = min((foe.id for foe in encounter.foes), default=0)
    namesakes = sum(encounter.creature_of(foe).name == creature.name for foe in others)
    for number in range(len(theirs) + 1, min(count, MAX_FOES - len(others)) + 1):
        last -= 1
        taken = {foe.name for foe in theirs}  # a survivor keeps the number that it had
        free = next(one for one in itertools.count(namesakes + number) if f"{creature.name} {one}" not in taken)
        name = f"{creature.name} {free}" if namesakes + count > 1 else creature.name
        theirs.append(with_hit_points(draft, dice, Foe(id=last, name=name, creature=which, hp=1, max_hp=1), creature))
    return tuple(sorted((*theirs, *others), key=lambda foe: -foe.id))


def with_part(draft: Draft, dice: Dice, encounter: Encounter, aspect: Aspect, typed: int | None = None) -> Encounter:
    """The encounter with one aspect rolled, or set from the total that the referee typed."""
    rules, creature = draft.rules.encounters, encounter.creatures[0]

    def roll(label: str, notation: str, detail: str = "") -> EncounterPart:
        if notation.isdigit() or (typed is not None and aspect in (Aspect.NUMBER, Aspect.DISTANCE)):
            return EncounterPart(words="", dice=notation, total=int(notation) if typed is None else typed)
        total = dice.roll(f"encounter-part/{aspect}", label, notation, _KIND, typed=typed, detail=detail)
        return EncounterPart(words="", dice=notation, total=total)

    if aspect is Aspect.NUMBER:
        part = roll("How many", encounter.parts[aspect].dice or "1")
        encounter = encounter.replace(foes=make_foes(draft, dice, encounter, 0, max(1, part.total or 1)))
        part = part.replace(words=str(encounter.count))
    elif aspect is Aspect.DOING and creature.doing:
        part = roll("Doing", die_of(len(creature.doing)) if creature.doing[1:] else "1")
        part = part.replace(words=creature.doing[(part.total or 1) - 1])
    elif aspect is Aspect.DOING and is_unwritten(draft, rules.doing):
        part = EncounterPart(words="")
    elif aspect is Aspect.DOING:
        table = table_named(draft, rules.doing)
        part = roll("Doing", table.dice)
        row = filled_in(draft, dice, take_row(draft, dice, table, part.total or 0, _KIND), _KIND)
        part = part.replace(words=uncapitalised(row.words.rstrip(".")))
    elif aspect is Aspect.DISTANCE:
        part = roll("Distance", rules.distance)
        part = part.replace(words=f"{part.total:,} ft away")
        if typed is None and (longest := _room_length(draft)) and (part.total or 0) > longest:
            is_corridor = draft.structure and draft.structure.plan.is_corridor(draft.party.room)
            why = f"the length of the {'corridor' if is_corridor else 'room'}"
            part = part.replace(words=f"{longest:,} ft away", why=why)
    elif aspect is Aspect.REACTION:
        part = reaction(draft, encounter, roll("Reaction", rules.reaction_dice))
    elif typed is None and (settled := _surprise_without_a_roll(draft, encounter, aspect)):
        part = settled
    else:
        by = "them" if aspect is Aspect.THEY_SURPRISE else "the party"
        part = roll(f"Surprise, by {by}", rules.surprise_die, f"It is a surprise on {rules.surprise_words}.")
        total = part.total or 0
        holds = total <= rules.surprise_limit if rules.surprise_is_low else total >= rules.surprise_limit
        part = part.replace(words="yes" if holds else "no", why=f"it takes {rules.surprise_words}", holds=holds)
    return encounter.with_aspect(aspect, part)


def with_ruling(encounter: Encounter, aspect: Aspect, words: str, why: str) -> Encounter:
    """The encounter with one aspect settled in words, and not by its dice."""
    part = encounter.parts[aspect].replace(words=words, why=why, total=None, holds=words == "yes")
    return encounter.with_aspect(aspect, part)


def with_reaction_as_before(campaign: Campaign, encounter: Encounter, total: int) -> Encounter:
    """The encounter with the reaction roll of the last meeting, so that those who were friendly stay so."""
    part = reaction(
        campaign, encounter, EncounterPart(words="", dice=campaign.rules.encounters.reaction_dice, total=total)
    )
    part = part.replace(why=", ".join(filter(None, ("already settled", part.why))))
    return encounter.with_aspect(Aspect.REACTION, part)


def with_reaction_updated(campaign: Campaign, encounter: Encounter) -> Encounter:
    """The encounter after a change to what modifies its reaction roll. A reaction that was not rolled stands."""
    rolled = encounter.parts[Aspect.REACTION]
    part = rolled if rolled.total is None else reaction(campaign, encounter, rolled)
    return encounter.with_aspect(Aspect.REACTION, part)


def _room_length(campaign: Campaign) -> int | None:
    """The length in feet of the room that the party is in, under rules in which it limits an encounter's distance."""
    structure = campaign.structure if campaign.rules.doors.in_use else None
    return feet_in_sight(structure.plan, campaign.party.room) if structure else None


def _surprise_without_a_roll(campaign: Campaign, encounter: Encounter, aspect: Aspect) -> EncounterPart | None:
    creature, die = encounter.creatures[0], campaign.rules.encounters.surprise_die
    elsewhere = {one.id for one in campaign.living} - {one.id for one in campaign.present}
    lit = light.lights_here(campaign)
    if aspect is Aspect.WE_SURPRISE:
        why = f"your {lit[0].source} is lit" if lit else "the party is noisy" if encounter.noise else ""
        if campaign.structure and campaign.party.room in campaign.structure.alerted:
            why = "they heard the door being forced"
    else:
        why = "they show a light" if creature.shows_light else "they are noisy" if creature.noisy else ""
        if creature.name in campaign.hazard.sighted:
            why = "a scout has seen them"
        if not why and darkness.always_surprised(campaign):
            return EncounterPart(words="yes", why="the party is in the dark", dice=die, holds=True)
        if not why and campaign.people and all(one.id in elsewhere for one in on_watch.on_watch(campaign)):
            return EncounterPart(words="yes", why="nobody is on watch", dice=die, holds=True)
    return EncounterPart(words="no", why=why, dice=die) if why else None


def reaction(campaign: Campaign, encounter: Encounter, rolled: EncounterPart) -> EncounterPart:
    """What a reaction roll comes to, with the circumstances and the attitudes of their faction and leader added."""
    rules, faction = campaign.rules.encounters, campaign.get(Faction, encounter.faction)
    shifts = {"circumstances": encounter.circumstance, **({faction.name: faction.attitude} if faction else {})}
    if person := campaign.get(Person, encounter.leader.person if encounter.leader else None):
        shifts[person.name] = person.attitude
    if encounter.fought_before:
        shifts["the last fight"] = campaign.rules.factions.after_a_fight
    total = (rolled.total or 0) + sum(shifts.values())
    why = ", ".join(f"{shift:+} for {name}" for name, shift in shifts.items() if shift)
    if total <= rules.hostile_to:
        return rolled.replace(words=HOSTILE, why=why)
    if total >= rules.friendly_from:
        return rolled.replace(words="friendly", why=why)
    return rolled.replace(words="unsure", why=why or "roll again when they learn more")
