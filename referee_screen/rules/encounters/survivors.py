"""Foes that outlive an encounter: who is able to run, leaving them on the map, and meeting them again."""

from collections.abc import Sequence

from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.encounter import GRAPPLED, MAX_FOES, Encounter, Foe, Rout
from referee_screen.model.party import Character
from referee_screen.model.reference import Reference, ReferenceKind
from referee_screen.model.world import Prepared
from referee_screen.model.world.survivor import Survivor
from referee_screen.rules.core.references import party_place, put_room, rolled_hex, room_of
from referee_screen.rules.tables import bestiary, head_counts


def is_helpless(campaign: Campaign, one: Foe | Character) -> bool:
    rules = campaign.rules.flight
    helpless = {name.casefold() for name in rules.helpless}
    return rules.in_use and (campaign.is_down(one) or any(name.casefold() in helpless for name in one.conditions))


def able_to_run(campaign: Campaign, foes: Sequence[Foe]) -> list[Foe]:
    """Those of the foes who are neither helpless nor grappled. Without the rules of flight, that is all of them."""
    if not campaign.rules.flight.in_use:
        return list(foes)
    return [foe for foe in foes if not is_helpless(campaign, foe) and GRAPPLED not in foe.conditions]


def as_survivors(encounter: Encounter, foes: Sequence[Foe], *, with_treasure: bool = False) -> list[Survivor]:
    """These foes as they are kept on the map. Unless `with_treasure`, it stays with the rest of their kind."""
    ids = {foe.id for foe in foes}
    parted = {foe.creature for foe in encounter.foes if foe.id not in ids}
    fought = bool(encounter.round) or encounter.fought_before or any(foe.hp < foe.max_hp for foe in encounter.foes)
    return [
        Survivor(
            name=foe.name,
            creature=(creature := encounter.creature_of(foe)).name,
            plural=creature.plural,
            stat_line=creature.stat_line,
            hp=foe.hp,
            max_hp=foe.max_hp,
            hp_unknown=foe.hp_unknown,
            conditions=tuple(one for one in foe.conditions if one != GRAPPLED),
            has_treasure=bool(creature.treasure) and (with_treasure or foe.creature not in parted),
            person=foe.person,
            fought=fought,
        )
        # What is said of them is of the first kind, and they will be named for whoever comes first.
        for foe in sorted(foes, key=lambda one: one.creature != 0)
    ]


def waiting_at(campaign: Campaign, place: Reference) -> Prepared | None:
    if place.kind is ReferenceKind.ROOM:
        return room.occupants if (room := room_of(campaign, place)) else None
    return hex_.prepared if (hex_ := rolled_hex(campaign, place)) else None


def set_waiting(draft: Draft, place: Reference, waiting: Prepared | None) -> None:
    if place.kind is ReferenceKind.ROOM and (room := room_of(draft, place)):
        put_room(draft, place, room.replace(occupants=waiting))
    elif hex_ := rolled_hex(draft, place):
        draft.edit(hex_, prepared=waiting)


def as_prepared(campaign: Campaign, survivors: Sequence[Survivor], text: str = "") -> Prepared:
    """An encounter of just these survivors, named for the first of them."""
    creature = head_counts.kind_of(campaign, survivors[0])
    count = sum(one.creature == creature.name for one in survivors)
    text = bestiary.with_count(text, count, creature)
    return Prepared(name=creature.called(count)[:120], count=count, text=text, survivors=tuple(survivors))


def settle(draft: Draft, place: Reference, survivors: Sequence[Survivor], text: str = "", *, met: bool) -> None:
    """Leaves survivors in a room or a hex, beside whatever waits there already."""
    if not survivors:
        return
    if (waiting := waiting_at(draft, place)) is None:
        set_waiting(draft, place, as_prepared(draft, survivors, text).replace(met=met))
        return
    kin = _how_many_of_its_kind(draft, waiting, survivors)
    joined = waiting.replace(count=min(999, waiting.count + kin), survivors=(*waiting.survivors, *survivors)[:MAX_FOES])
    set_waiting(draft, place, joined)


def recall(draft: Draft, place: Reference, wanted: Sequence[Survivor]) -> list[Survivor]:
    """Takes these survivors off the map again, and returns those of them who were still there."""
    if (waiting := waiting_at(draft, place)) is None:
        return []
    staying, found = list(waiting.survivors), []
    for one in wanted:
        if one in staying:
            staying.remove(one)
            found.append(one)
    left = waiting.count - _how_many_of_its_kind(draft, waiting, found)
    if left > 0:
        set_waiting(draft, place, waiting.replace(count=left, survivors=staying))
    else:
        set_waiting(draft, place, as_prepared(draft, staying) if staying else None)
    return found


def _how_many_of_its_kind(campaign: Campaign, waiting: Prepared, survivors: Sequence[Survivor]) -> int:
    """How many of the survivors belong in the encounter's count. Beside dice, they are always extra."""
    name = head_counts.kind_waiting(campaign, waiting).name
    return 0 if waiting.dice else sum(one.creature == name for one in survivors)


def with_survivors(
    campaign: Campaign, encounter: Encounter, survivors: Sequence[Survivor], *, among_others: bool = False
) -> Encounter:
    """A new encounter with these survivors as its first foes. `among_others` says that more of its kind will follow."""
    creatures, foes = list(encounter.creatures), list[Foe]()
    for one in survivors:
        if one.creature not in (creature.name for creature in creatures):
            creatures.append(head_counts.kind_of(campaign, one))
        which = [creature.name for creature in creatures].index(one.creature)
        if not one.has_treasure and (which or not among_others):
            creatures[which] = creatures[which].replace(treasure="")
        # Those who ran from different fights may have had the same name.
        name = f"{one.name} ({len(foes) + 1})" if any(foe.name == one.name for foe in foes) else one.name
        same = {field: getattr(one, field) for field in ("hp", "max_hp", "hp_unknown", "conditions", "person")}
        foes.append(Foe(id=-len(foes) - 1, name=name, creature=which, **same))
    return encounter.replace(creatures=creatures, foes=foes)


def take_flight(draft: Draft, encounter: Encounter, foes: Sequence[Foe]) -> None:
    """Notes that these foes have run. `rules/travel/pursuit.py` then finds them a place to run to."""
    if foes and draft.rules.flight.in_use and not draft.party.in_town:
        about = encounter.about if any(foe.creature == 0 for foe in foes) else ""
        rout = draft.get(Rout) or Rout(origin=party_place(draft), about=about)
        draft.put(rout.replace(running=(*rout.running, *as_survivors(encounter, foes)), shown=encounter.is_all_shown))


def come_back(draft: Draft, foe: Foe) -> None:
    """Takes a foe out of its refuge, because the referee has ruled that it has not fled after all."""
    rout = draft.get(Rout)
    if rout and rout.refuge and (gone := next((one for one in rout.gone if one.name == foe.name), None)):
        recall(draft, rout.refuge, [gone])
        if not draft.edit(rout, gone=[one for one in rout.gone if one is not gone]).gone:
            draft.remove(rout)


def running_words(runners: Sequence[Survivor], way: str) -> str:
    return f"{head_counts.survivors_words(runners)} {'runs' if len(runners) == 1 else 'run'} {way}"
