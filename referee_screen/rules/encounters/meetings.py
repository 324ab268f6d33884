"""Starting and leaving an encounter."""

from referee_screen.common.errors import Refusal
from referee_screen.dice.notation import parse, with_bonus
from referee_screen.model.campaign import Campaign, Counters
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.encounters.encounter import Aspect, Encounter, EncounterPart, Foe, Rout, Spoils
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.reference import to_hex, to_room
from referee_screen.model.rolls import RollKind
from referee_screen.model.table import Row, Table
from referee_screen.model.things.item import COIN
from referee_screen.model.world import Faction, Prepared
from referee_screen.model.world.survivor import Survivor
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.expedition_totals import add_to_expedition
from referee_screen.rules.core.happenings import offer_choices
from referee_screen.rules.core.interrupts import stop_time
from referee_screen.rules.core.references import party_place
from referee_screen.rules.core.resource_modes import tracks_coin
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import encounter_parts, survivors, unknown_foes
from referee_screen.rules.items import caches, stowing
from referee_screen.rules.tables import bestiary, head_counts, stat_lines
from referee_screen.rules.tables.table_rolls import filled_in, take_row

FORETOLD = "what left the sign"
_KIND = RollKind.ENCOUNTERS
_LATER = (Aspect.DOING, Aspect.DISTANCE, Aspect.THEY_SURPRISE, Aspect.WE_SURPRISE, Aspect.REACTION)


def current_encounter(campaign: Campaign) -> Encounter:
    """The encounter under way. Refuses if there is none."""
    if campaign.encounter is None:
        raise Refusal("There is no encounter under way.")
    return campaign.encounter


def foe_in(encounter: Encounter, who: int) -> Foe:
    foe = encounter.foe(who)
    if foe is None:
        raise Refusal("That creature is not in this encounter.")
    return foe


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
    what = EncounterPart(words=met.name, why=FORETOLD if foretold else table.name, dice=table.dice, total=total)
    _meet(draft, dice, heading, met, what, table.id)


def meet_what_waits(draft: Draft, dice: Dice) -> None:
    """Starts the encounter that waits in this room or hex, unless the party has something else to deal with."""
    waiting, rout = waiting_here(draft), draft.get(Rout)
    if rout and rout.running:
        return  # `pursuit.find_refuge` comes back to this, once those who fled have a place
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
    draft.name_act(f"meet {head_counts.waiting_title(draft, waiting)}")
    _meet_prepared(draft, dice, waiting)


def leave(
    draft: Draft, encounter: Encounter, *, driven_off: bool = False, beaten: bool = False, met: bool = True
) -> None:
    """Removes the encounter.

    Keyed creatures go back to waiting if they drove the party off or, in a room, if it never came to blows.
    """
    draft.remove(encounter)
    left, structure = sum(foe.creature == 0 for foe in encounter.standing), draft.structure
    stays_put = encounter.room or (encounter.waited and encounter.waited.by_rules)
    if not (encounter.waited and left) or beaten or not (driven_off or (stays_put and not encounter.round)):
        return
    if encounter.room and not (structure and structure.room(encounter.room)):
        return
    place = to_room(*structure.key, encounter.room) if structure and encounter.room else to_hex(*draft.here.key)
    if encounter.waited.survivors or (encounter.round and draft.rules.flight.in_use):
        kept = survivors.as_survivors(encounter, encounter.standing, with_treasure=True)
        survivors.settle(draft, place, kept, encounter.about, met=met)
    elif survivors.waiting_at(draft, place) is None:
        survivors.set_waiting(draft, place, encounter.waited.replace(count=left, dice="", met=met))
    if draft.rules.people.in_use and not encounter.round and (waiting := survivors.waiting_at(draft, place)):
        survivors.set_waiting(draft, place, waiting.replace(reaction=encounter.parts[Aspect.REACTION].total))


def _meet_prepared(draft: Draft, dice: Dice, prepared: Prepared) -> None:
    met = bestiary.read_row(draft, Row(low=0, high=0, name=prepared.name, text=prepared.text))
    kind = head_counts.kind_waiting(draft, prepared)
    kin = sum(one.creature == kind.name for one in prepared.survivors)
    number = prepared.dice or str(prepared.count)
    if kin:
        met = met._replace(creature=kind)
    elif not bestiary.creature_named(draft, met.name):  # only the number here can tell that its name is a plural
        named = bestiary.made_up(met.name, met.number if number == "1" else number)
        met = met._replace(creature=met.creature.replace(name=named.name, plural=named.plural))
    is_a_creature = met.is_a_creature or number != "1" or kin > 0 or not prepared.text
    is_a_creature = is_a_creature or bestiary.is_the_referees_row(draft, met.name)
    met = met._replace(number=with_bonus(number, kin) if prepared.dice and kin else number, is_a_creature=is_a_creature)
    if not is_a_creature:
        met = met._replace(choices=bestiary.choices_of_hazard(draft, met.name))
    among_others = bool(prepared.dice) or prepared.count > kin
    what = EncounterPart(words=met.name, why="waiting here")
    if prepared.doing:
        met = met._replace(creature=met.creature.replace(doing=(prepared.doing,)))
    _meet(
        draft,
        dice,
        "",
        met,
        what,
        wounded=prepared.survivors,
        among_others=among_others,
        gang_of=prepared.faction,
        reacted=prepared.reaction,
    )
    _stop_waiting(draft, prepared)
    if prepared.survivors and not is_a_creature:  # they had run into a place where only a hazard waited
        _meet_prepared(draft, dice, survivors.as_prepared(draft, prepared.survivors))


def _faction_of(campaign: Campaign, creature: Creature, table: str) -> int | None:
    """The faction that lists these creatures as members or, failing that, the one on whose land they belong."""
    holder, remembers = campaign.get(Faction, campaign.here.faction), campaign.rules.factions.in_use
    if remembers and (theirs := [one for one in campaign.all(Faction) if creature.name in one.members]):
        return (holder if holder in theirs else theirs[0]).id
    if holder is None or (remembers and holder.members):
        return None
    return holder.id if creature.thinking or (table and holder.encounters == table) else None


def _meet(
    draft: Draft,
    dice: Dice,
    heading: str,
    met: bestiary.Met,
    what: EncounterPart,
    table: str = "",
    *,
    wounded: tuple[Survivor, ...] = (),
    among_others: bool = False,
    gang_of: int | None = None,
    reacted: int | None = None,
) -> None:
    lead, old = f"{heading}: encounter" if heading else "Encounter", draft.encounter
    dice.so_far = f"{lead}. {met.name}."
    stop_time(draft)
    if not met.is_a_creature or (old and old.round):
        # A gas leak has no reaction, and in mid-fight it is for the referee to bring the newcomers in.
        count = dice.roll("number-met", "How many", met.number, _KIND) if met.is_a_creature else 1
        text = bestiary.with_count(met.about, count, met.creature)
        draft.log(Topic.ENCOUNTER, f"{lead}. {met.called(count)}", text, weight=Weight.ALERT)
        if not met.is_a_creature:
            offer_choices(draft, met.name, text, met.choices)
        return
    if rout := draft.get(Rout):
        draft.remove(rout)
        if rout.gone:  # their card goes, so this is all that tells the referee where they are
            text = "The party meets something else before it can give chase."
            draft.log(Topic.ENCOUNTER, survivors.running_words(rout.gone, rout.way), text)
    if old:
        leave(draft, old, driven_off=True, met=not heading)
    encounter = Encounter(
        about=met.about,
        table=table,
        creatures=(met.creature,),
        parts={Aspect.WHAT: what, Aspect.NUMBER: EncounterPart(words="", dice=met.number)},
        faction=gang_of or _faction_of(draft, met.creature, table),
        fought_before=any(one.fought for one in wounded) and draft.rules.factions.in_use,
        noise=draft.hazard.noise_at == draft.clock.now,
    )
    encounter = survivors.with_survivors(draft, encounter, wounded, among_others=among_others)
    for aspect in (Aspect.NUMBER, *_LATER):
        if aspect is Aspect.REACTION and reacted is not None:
            encounter = encounter_parts.with_reaction_as_before(draft, encounter, reacted)
        else:
            encounter = encounter_parts.with_part(draft, dice, encounter, aspect)
    title = f"{lead}. {met.called(encounter.count)}"
    draft.log(Topic.ENCOUNTER, title, encounter_parts.summary(encounter), weight=Weight.ALERT)
    draft.put(encounter.replace(entry=draft.one(Counters).last_entry))
    if old and heading:  # the dice displaced the old encounter, so the referee needs reminding of it
        draft.log(Topic.ENCOUNTER, f"Still here: {old.title}", encounter_parts.summary(old))


def meet_one(draft: Draft, dice: Dice, creature: Creature, faction: int | None) -> None:
    """Starts an encounter with one creature whom the party has sought out."""
    met = bestiary.Met(creature.name, creature, "1", "", is_a_creature=True)
    _meet(draft, dice.unattended(), "", met, EncounterPart(words=met.name, why="at home"), gang_of=faction)


class StartEncounter(Action):
    """Starts an encounter of the referee's choice or, in mid-fight, brings in more foes.

    A creature that is not in the bestiary has only the numbers of its stat line.
    """

    moves_play_on = True

    name: str
    number: str = ""
    stat_line: str = ""
    keep: bool = False  # a new creature that is given a stat line joins the bestiary


def _by_hand(campaign: Campaign, name: str, number: str, stat_line: str) -> tuple[Creature, str]:
    if not name.strip():
        raise Refusal("Say what it is.")
    met = campaign.encounter.creatures if campaign.encounter else ()
    if not (number.strip() or bestiary.named_among((*met, *bestiary.creatures(campaign)), name)):
        number, name = bestiary.split_number(name)
    creature = bestiary.named_among((*met, *bestiary.creatures(campaign)), name)
    creature = creature or bestiary.made_up(name, number.strip() or "1")
    creature = stat_lines.from_stat_line(creature, stat_line, campaign.rules.game) if stat_line.strip() else creature
    parse(number.strip() or creature.number)
    return creature, number.strip() or creature.number


@rule("start-encounter")
def start_encounter(draft: Draft, action: StartEncounter, dice: Dice) -> None:
    creature, number = _by_hand(draft, action.name, action.number, action.stat_line)
    if action.keep and action.stat_line.strip() and not bestiary.creature_named(draft, creature.name):
        draft.put(creature)
    old = draft.encounter
    name = creature.called(1 if number == "1" else 2)
    draft.name_act(f"meet {name}")
    if old is None or not old.round:
        met = bestiary.Met(name, creature, number, creature.want, is_a_creature=True)
        _meet(draft, dice, "", met, EncounterPart(words=met.name, why="your choice"))
        if (waiting := waiting_here(draft)) and bestiary.named_among([creature], waiting.name):
            _stop_waiting(draft, waiting)
        return
    count = max(1, int(number) if number.isdigit() else dice.roll("number-met", "How many", number, _KIND))
    joined = old if creature in old.creatures else old.replace(creatures=(*old.creatures, creature))
    which = joined.creatures.index(creature)
    already = sum(foe.creature == which for foe in old.foes)
    foes = encounter_parts.make_foes(draft, dice, joined, which, count + already)
    draft.put(joined.replace(foes=[one if old.foe(one.id) else one.replace(unshown=old.shown) for one in foes]))
    unknown_foes.settle_hit_points(draft, dice)
    draft.log(Topic.FIGHT, f"Joining the fight: {creature.so_many(count)}")


def set_shown(draft: Draft, encounter: Encounter, *, shown: bool) -> Encounter:
    if shown and not encounter.shown:
        draft.log_public(Topic.ENCOUNTER, f"The party meets {encounter.title}", weight=Weight.QUIET)
    return draft.edit(encounter, shown=shown, foes=[foe.replace(unshown=False) for foe in encounter.foes])


def refuse_in_mid_fight(campaign: Campaign, action: Action) -> None:
    if (encounter := campaign.encounter) and encounter.round:
        action.refuse_unless_overridden(f"The fight with {encounter.title} is not over. End it, or flee.")


def leave_what_a_fight_left(draft: Draft) -> None:
    """Gives up the slain, and the chase. Under the rules of load, their coin goes on lying here."""
    if rout := draft.get(Rout):
        draft.remove(rout)
    if (spoils := draft.get(Spoils)) is None:
        return
    draft.remove(spoils)
    if not (spoils.coin and tracks_coin(draft)):
        return
    text = ""
    if draft.rules.load.in_use:
        stowing.add_to_heap(draft, party_place(draft), COIN, spoils.coin, haul=spoils.coin)
        caches.update_cache(draft, party_place(draft), on_offer=True, hidden=False)
        add_to_expedition(draft, treasure=spoils.coin)
        text = "It lies where the fight was."
    draft.log(Topic.TREASURE, f"Left behind: {draft.rules.money.words(spoils.coin)}, from {spoils.source}", text)


def end_encounter_if_leaving(draft: Draft, action: Action, dice: Dice) -> None:
    """For an action that ends the encounter, leaves behind what was met and what was slain."""
    if not action.ends_encounter:
        return
    if not action.keeps_spoils(draft):
        leave_what_a_fight_left(draft)
    elif rout := draft.get(Rout):
        draft.remove(rout)
    if encounter := draft.encounter:
        refuse_in_mid_fight(draft, action)
        leave(draft, encounter, driven_off=bool(encounter.round))
