"""Starting and leaving an encounter: what is met, how many, doing what, distance, surprise and reaction."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import capitalised
from referee_screen.dice.notation import die_of, parse
from referee_screen.model.campaign import Campaign, Counters
from referee_screen.model.draft import Draft
from referee_screen.model.encounter import MAX_FOES, Aspect, Creature, Encounter, EncounterPart, Foe, Spoils
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.rolls import RollKind
from referee_screen.model.table import Row, Table
from referee_screen.model.world import Faction, Prepared
from referee_screen.rules.core.action import Action, replace_or_refuse, rule
from referee_screen.rules.core.interrupts import stop_time
from referee_screen.rules.core.resource_modes import tracks_coin
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party import on_watch
from referee_screen.rules.supplies import light
from referee_screen.rules.tables import bestiary
from referee_screen.rules.tables.table_rolls import filled_in, table_named, take_row

_KIND = RollKind.ENCOUNTERS
_LATER = (Aspect.DOING, Aspect.DISTANCE, Aspect.THEY_SURPRISE, Aspect.WE_SURPRISE, Aspect.REACTION)


def current_encounter(campaign: Campaign) -> Encounter:
    """The encounter under way. Refuses if there is none."""
    if campaign.encounter is None:
        raise Refusal("There is no encounter under way.")
    return campaign.encounter


def monster_row(table: Table, total: int) -> Row:
    """The row of the monster for this total. In a paired table an odd row is a sign, and the next is its monster."""
    return table.row_for(total + total % 2 if table.paired else total)


def unused_total(dice: Dice, table: Table, total: int) -> int:
    """This total, or a newly rolled one if its monster was once only and has already been met."""
    if not monster_row(table, total).used:
        return total
    left = [row.low for row in table.rows if not monster_row(table, row.low).used]
    return dice.pick("encounter-row-left", f"{table.name}, of the rows left", left, _KIND) if left else total


def take_monster(draft: Draft, dice: Dice, table: Table, total: int) -> bestiary.Met:
    """The monster for this total, with everything in its row rolled except how many there are."""
    row = monster_row(table, total)
    row = row if row.used else take_row(draft, dice, table, row.low, _KIND)
    met = bestiary.read_row(draft, row)
    if "[" in met.name:  # the row leaves even that to another table
        met = bestiary.read_row(draft, filled_in(draft, dice, row, _KIND))
    met = met._replace(is_a_creature=met.is_a_creature or bestiary.is_the_referees_row(draft, met.name))
    return met._replace(about=filled_in(draft, dice, Row(low=0, high=0, text=met.about), _KIND).text)


def meet_rolled(draft: Draft, dice: Dice, heading: str, table: Table, total: int, *, foretold: bool = False) -> None:
    total = unused_total(dice, table, total)
    met = take_monster(draft, dice, table, total)
    what = EncounterPart(
        words=met.name, why="what left the sign" if foretold else table.name, dice=table.dice, total=total
    )
    _meet(draft, dice, heading, met, what, table.id)


def meet_what_waits(draft: Draft, dice: Dice) -> None:
    """Starts the encounter that waits in this room or hex, unless the party has something else to deal with."""
    waiting = waiting_here(draft)
    if waiting and not (waiting.met or draft.encounter or draft.is_wiped_out):
        _meet_prepared(draft, dice, waiting)


def waiting_here(campaign: Campaign) -> Prepared | None:
    if structure := campaign.structure:
        room = structure.room(campaign.party.room)
        return room.occupants if room else None
    return None if campaign.party.in_town else campaign.here.prepared


def _stop_waiting(draft: Draft, waiting: Prepared) -> None:
    """Moves waiting creatures from their room or hex to the encounter, from where `leave` can put them back."""
    structure = draft.structure
    if structure and (room := structure.room(draft.party.room)):
        draft.edit(structure, rooms=structure.with_room(room.replace(occupants=None)))
    else:
        draft.edit(draft.here, prepared=None)
    if draft.encounter:
        draft.edit(draft.encounter, waited=waiting, room=draft.party.room if structure else 0)


class MeetWaiting(Action):
    """Meets again the creatures that wait here, after the party has left them in peace."""

    moves_play_on = True


@rule("meet-waiting")
def meet_waiting(draft: Draft, action: MeetWaiting, dice: Dice) -> None:
    if draft.encounter:
        raise Refusal(f"End the encounter with {draft.encounter.title} first.")
    if (waiting := waiting_here(draft)) is None:
        raise Refusal("Nothing is waiting here.")
    draft.name_act(f"meet {waiting.name}")
    _meet_prepared(draft, dice, waiting)


def leave(
    draft: Draft, encounter: Encounter, *, driven_off: bool = False, beaten: bool = False, met: bool = True
) -> None:
    """Removes the encounter.

    Keyed creatures go back to waiting if they drove the party off or, in a room, if it never came to blows.
    """
    draft.remove(encounter)
    left, structure = sum(foe.creature == 0 for foe in encounter.standing), draft.structure
    if not (encounter.waited and left) or beaten or not (driven_off or (encounter.room and not encounter.round)):
        return
    waiting = encounter.waited.replace(count=left, met=met)
    if structure and (room := structure.room(encounter.room)):
        draft.edit(structure, rooms=structure.with_room(room.replace(occupants=room.occupants or waiting)))
    elif not encounter.room:
        draft.edit(draft.here, prepared=draft.here.prepared or waiting)


def _meet_prepared(draft: Draft, dice: Dice, prepared: Prepared) -> None:
    met = bestiary.read_row(draft, Row(low=0, high=0, name=prepared.name, text=prepared.text))
    is_a_creature = met.is_a_creature or prepared.count > 1 or not prepared.text
    is_a_creature = is_a_creature or bestiary.is_the_referees_row(draft, met.name)
    met = met._replace(number=str(prepared.count), is_a_creature=is_a_creature)
    _meet(draft, dice, "", met, EncounterPart(words=met.name, why="waiting here"))
    _stop_waiting(draft, prepared)


def _meet(draft: Draft, dice: Dice, heading: str, met: bestiary.Met, what: EncounterPart, table: str = "") -> None:
    title, old = f"{f'{heading}: encounter' if heading else 'Encounter'}. {met.name}", draft.encounter
    dice.so_far = f"{title}."
    stop_time(draft)
    if not met.is_a_creature or (old and old.round):
        # A gas leak has no reaction, and in mid-fight it is for the referee to bring the newcomers in.
        count = dice.roll("number-met", "How many", met.number, _KIND) if met.is_a_creature else 1
        draft.log(Topic.ENCOUNTER, title, bestiary.with_count(met.about, count), weight=Weight.ALERT)
        return
    if old:
        leave(draft, old, driven_off=True, met=not heading)
    faction = draft.get(Faction, draft.here.faction)
    encounter = Encounter(
        about=met.about,
        table=table,
        creatures=(met.creature,),
        parts={Aspect.WHAT: what, Aspect.NUMBER: EncounterPart(words="", dice=met.number)},
        faction=faction.id if faction and (met.creature.thinking or (table and faction.encounters == table)) else None,
        noise=draft.hazard.noise_at == draft.clock.now,
    )
    for aspect in (Aspect.NUMBER, *_LATER):
        encounter = _with_part(draft, dice, encounter, aspect)
    draft.log(Topic.ENCOUNTER, title, summary(encounter), weight=Weight.ALERT)
    draft.put(encounter.replace(entry=draft.one(Counters).last_entry))
    if old and heading:  # the dice displaced the old encounter, so the referee needs reminding of it
        draft.log(Topic.ENCOUNTER, f"Still here: {old.title}", summary(old))


def summary(encounter: Encounter) -> str:
    words = {aspect: part.words for aspect, part in encounter.parts.items()}
    sighting = f"Just now {words.get(Aspect.DOING, '')}, {words.get(Aspect.DISTANCE, '')}."
    reaction = capitalised(words.get(Aspect.REACTION, ""))
    return f"{_sentence(about(encounter))} {sighting} {surprise_words(encounter)}. {reaction}.".strip()


def _uncapitalised(words: str) -> str:
    return words[:1].lower() + words[1:]


def _sentence(words: str) -> str:
    return f"{capitalised(words)}." if words[-1:].isalnum() or words.endswith(")") else words


def about(encounter: Encounter) -> str:
    return bestiary.with_count(encounter.about, sum(foe.creature == 0 for foe in encounter.foes))


def surprises(encounter: Encounter) -> tuple[bool, bool]:
    """Whether the foes surprise the party, and whether the party surprises them."""
    they, we = (encounter.parts.get(aspect) for aspect in (Aspect.THEY_SURPRISE, Aspect.WE_SURPRISE))
    return bool(they and they.holds), bool(we and we.holds)


def surprise_words(encounter: Encounter) -> str:
    words = {
        (True, True): "Both sides are surprised",
        (True, False): "The party is surprised",
        (False, True): "They are surprised",
    }
    return words.get(surprises(encounter), "No surprise")


def make_foes(draft: Draft, dice: Dice, encounter: Encounter, which: int, count: int) -> tuple[Foe, ...]:
    """All the encounter's foes, after adding or dropping some so that there are `count` of creature `which`."""
    creature, dice = encounter.creatures[which], dice.unattended()
    others = [foe for foe in encounter.foes if foe.creature != which]
    theirs = [foe for foe in encounter.foes if foe.creature == which][:count]
    last = min((foe.id for foe in encounter.foes), default=0)
    namesakes = sum(encounter.creature_of(foe).name == creature.name for foe in others)
    for number in range(len(theirs) + 1, min(count, MAX_FOES - len(others)) + 1):
        hp, last = (
            max(1, min(9_999, dice.roll("foe-hit-points", "Hit points", creature.hit_points, RollKind.DETAILS))),
            last - 1,
        )
        theirs.append(
            Foe(
                id=last,
                name=f"{creature.name} {namesakes + number}" if namesakes + count > 1 else creature.name,
                creature=which,
                hp=hp,
                max_hp=hp,
            )
        )
    return tuple(sorted((*theirs, *others), key=lambda foe: -foe.id))


def _with_part(draft: Draft, dice: Dice, encounter: Encounter, aspect: Aspect, typed: int | None = None) -> Encounter:
    """The encounter with one aspect rolled, or set from the total that the referee typed."""
    rules, creature = draft.rules.encounters, encounter.creatures[0]

    def roll(label: str, notation: str) -> EncounterPart:
        if notation.isdigit() or (typed is not None and aspect in (Aspect.NUMBER, Aspect.DISTANCE)):
            return EncounterPart(words="", dice=notation, total=int(notation) if typed is None else typed)
        return EncounterPart(
            words="", dice=notation, total=dice.roll(f"encounter-part/{aspect}", label, notation, _KIND, typed=typed)
        )

    if aspect is Aspect.NUMBER:
        part = roll("How many", encounter.parts[aspect].dice or "1")
        encounter = encounter.replace(foes=make_foes(draft, dice, encounter, 0, max(1, part.total or 1)))
        part = part.replace(words=str(sum(foe.creature == 0 for foe in encounter.foes)))
    elif aspect is Aspect.DOING and creature.doing:
        part = roll("Doing", die_of(len(creature.doing)))
        part = part.replace(words=creature.doing[(part.total or 1) - 1])
    elif aspect is Aspect.DOING:
        table = table_named(draft, rules.doing)
        part = roll("Doing", table.dice)
        row = filled_in(draft, dice, take_row(draft, dice, table, part.total or 0, _KIND), _KIND)
        part = part.replace(words=_uncapitalised(row.words.rstrip(".")))
    elif aspect is Aspect.DISTANCE:
        part = roll("Distance", rules.distance)
        part = part.replace(words=f"{part.total:,} ft away")
    elif aspect is Aspect.REACTION:
        part = _reaction(draft, encounter, roll("Reaction", rules.reaction_dice))
    elif typed is None and (settled := _surprise_without_a_roll(draft, encounter, aspect)):
        part = settled
    else:
        part = roll(f"Surprise, by {'them' if aspect is Aspect.THEY_SURPRISE else 'the party'}", rules.surprise_die)
        holds = (part.total or 0) >= rules.surprises_from
        part = part.replace(words="yes" if holds else "no", why=f"on {rules.surprises_from}+", holds=holds)
    return encounter.replace(parts={**encounter.parts, aspect: part})


def _surprise_without_a_roll(campaign: Campaign, encounter: Encounter, aspect: Aspect) -> EncounterPart | None:
    creature, die = encounter.creatures[0], campaign.rules.encounters.surprise_die
    elsewhere = {one.id for one in campaign.living} - {one.id for one in campaign.present}
    lit = [one for one in light.lit_lights(campaign) if one.bearer not in elsewhere]
    if aspect is Aspect.WE_SURPRISE:
        why = f"your {lit[0].source} is lit" if lit else "the party is noisy" if encounter.noise else ""
    else:
        why = "they show a light" if creature.shows_light else "they are noisy" if creature.noisy else ""
        if not why and campaign.people and all(one.id in elsewhere for one in on_watch.on_watch(campaign)):
            return EncounterPart(words="yes", why="nobody is on watch", dice=die, holds=True)
    return EncounterPart(words="no", why=why, dice=die) if why else None


def _reaction(campaign: Campaign, encounter: Encounter, rolled: EncounterPart) -> EncounterPart:
    rules, faction = campaign.rules.encounters, campaign.get(Faction, encounter.faction)
    shifts = {"circumstances": encounter.circumstance, **({faction.name: faction.attitude} if faction else {})}
    total = (rolled.total or 0) + sum(shifts.values())
    why = ", ".join(f"{shift:+} for {name}" for name, shift in shifts.items() if shift)
    if total <= rules.hostile_to:
        return rolled.replace(words="hostile", why=why)
    if total >= rules.friendly_from:
        return rolled.replace(words="friendly", why=why)
    return rolled.replace(words="unsure", why=why or "roll again when they learn more")


class StartEncounter(Action):
    """Starts an encounter of the referee's choice or, in mid-fight, brings in more foes.

    A creature that is not in the bestiary is made up from its stat line, or from nothing.
    """

    moves_play_on = True

    name: str
    number: str = ""
    stat_line: str = ""


def _by_hand(campaign: Campaign, name: str, number: str, stat_line: str) -> tuple[Creature, str]:
    if not name.strip():
        raise Refusal("Say what it is.")
    met = campaign.encounter.creatures if campaign.encounter else ()
    creature = bestiary.named_among((*met, *bestiary.creatures(campaign)), name)
    creature = creature or replace_or_refuse(Creature(name="?"), name=name)
    creature = bestiary.from_stat_line(creature, stat_line) if stat_line.strip() else creature
    parse(number.strip() or creature.number)
    return creature, number.strip() or creature.number


@rule("start-encounter")
def start_encounter(draft: Draft, action: StartEncounter, dice: Dice) -> None:
    creature, number = _by_hand(draft, action.name, action.number, action.stat_line)
    old = draft.encounter
    draft.name_act(f"meet {creature.called(2)}")
    if old is None or not old.round:
        met = bestiary.Met(
            creature.called(2 if number != "1" else 1), creature, number, creature.want, is_a_creature=True
        )
        _meet(draft, dice, "", met, EncounterPart(words=met.name, why="your choice"))
        if (waiting := waiting_here(draft)) and bestiary.named_among([creature], waiting.name):
            _stop_waiting(draft, waiting)
        return
    count = max(1, int(number) if number.isdigit() else dice.roll("number-met", "How many", number, _KIND))
    joined = old if creature in old.creatures else old.replace(creatures=(*old.creatures, creature))
    which = joined.creatures.index(creature)
    draft.put(
        joined.replace(
            foes=make_foes(draft, dice, joined, which, count + sum(foe.creature == which for foe in old.foes))
        )
    )
    draft.log(Topic.FIGHT, f"Joining the fight: {creature.called(count)} ({count})")


class ChangeEncounterPart(Action):
    """Rolls one part of the encounter again or, given a total or words, overrules it."""

    aspect: Aspect
    total: int | None = None
    words: str = ""


@rule("change-encounter-part")
def change_encounter_part(draft: Draft, action: ChangeEncounterPart, dice: Dice) -> None:
    encounter, aspect = current_encounter(draft), action.aspect
    draft.name_act(f"change the encounter: {aspect}")
    if aspect is Aspect.WHAT:
        table = draft.get(Table, encounter.table)
        if table is None or encounter.round:
            raise Refusal(
                "It has come to blows." if table else "This encounter was not rolled. Start another in its place."
            )
        draft.remove(encounter)
        meet_rolled(
            draft,
            dice,
            "",
            table,
            dice.roll(f"encounter/{table.id}", table.name, table.dice, _KIND, typed=action.total),
        )
        return
    if aspect is Aspect.NUMBER and action.total is not None and not 1 <= action.total <= MAX_FOES:
        raise Refusal(f"An encounter has from 1 to {MAX_FOES} creatures.")
    if action.words and aspect is not Aspect.NUMBER:
        part = encounter.parts[aspect].replace(
            words=action.words, why="your ruling", total=None, holds=action.words == "yes"
        )
        encounter = encounter.replace(parts={**encounter.parts, aspect: part})
    else:
        encounter = _with_part(draft, dice, encounter, aspect, action.total)
    draft.log_bookkeeping(Topic.ENCOUNTER, f"{capitalised(aspect)}: {draft.put(encounter).parts[aspect].words}")


class SetCircumstance(Action):
    """Sets the referee's modifier to the reaction roll."""

    shift: int


@rule("set-circumstance")
def set_circumstance(draft: Draft, action: SetCircumstance, dice: Dice) -> None:
    draft.name_act("shift the reaction")
    encounter = replace_or_refuse(current_encounter(draft), circumstance=action.shift)
    rolled = encounter.parts[Aspect.REACTION]
    part = rolled if rolled.total is None else _reaction(draft, encounter, rolled)
    draft.put(encounter.replace(parts={**encounter.parts, Aspect.REACTION: part}))


class ShowCreature(Action):
    """Shows the players what they have met, or hides it again."""

    shown: bool = True


@rule("show-creature")
def show_creature(draft: Draft, action: ShowCreature, dice: Dice) -> None:
    encounter = current_encounter(draft)
    draft.name_act(f"{'show' if action.shown else 'hide'} {encounter.title}")
    if action.shown and not encounter.shown:
        draft.log_public(Topic.ENCOUNTER, f"The party meets {encounter.title}", weight=Weight.QUIET)
    draft.edit(encounter, shown=action.shown)


def refuse_in_mid_fight(campaign: Campaign, action: Action) -> None:
    if (encounter := campaign.encounter) and encounter.round:
        action.refuse_unless_overridden(f"The fight with {encounter.title} is not over. End it, or flee.")


def end_encounter_if_leaving(draft: Draft, action: Action, dice: Dice) -> None:
    """For an action that ends the encounter, leaves behind what was met and what was slain."""
    if not action.ends_encounter:
        return
    if (spoils := draft.get(Spoils)) and not action.keeps_spoils(draft):
        draft.remove(spoils)
        if spoils.coin and tracks_coin(draft):
            draft.log(Topic.TREASURE, f"Left behind: {spoils.coin:,} sp, from {spoils.source}")
    if encounter := draft.encounter:
        refuse_in_mid_fight(draft, action)
        leave(draft, encounter, driven_off=bool(encounter.round))
