"""What a step of history changed, as plain data from which its opposite can be applied on a later day."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import JsonValue

from referee_screen.model.campaign import Campaign
from referee_screen.model.change import Change
from referee_screen.model.clock import Timer
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.encounter import Encounter
from referee_screen.model.journal import Entry
from referee_screen.model.party import Character, Light
from referee_screen.model.record import Frozen, Record
from referee_screen.model.reference import Reference, to_room
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.things.item import Item
from referee_screen.model.world import Structure
from referee_screen.rules.corrections.fields import FOE, IRREVERSIBLE, REVERSIBLE, Owner, Reversible
from referee_screen.rules.party.health import set_fatigue


class FieldDifference(Frozen):
    """One field of `REVERSIBLE`, before and after."""

    kind: str
    id: int = 0  # of the record or the foe; 0 for the party
    encounter: int = 0  # for a foe, the entry that described the meeting, since each encounter numbers its own
    owner: str = ""  # its name at the time
    field: str
    key: str = ""  # which score or stock
    was: JsonValue
    became: JsonValue

    @property
    def spec(self) -> Reversible:
        return REVERSIBLE[self.kind][self.field]


class ItemDifference(Frozen):
    """An item that was gained, lost or moved. None is nowhere."""

    was: Item | None
    became: Item | None


class GearDifference(Frozen):
    """How many lines of one name a character's list of gear had, where no item stood behind them."""

    bearer: int
    name: str
    was: int
    became: int


class HeapDifference(Frozen):
    """How much more coin or supply lay in a place."""

    place: Reference
    supply: str
    amount: int
    haul: int = 0


class Differences(Frozen):
    """All that one step changed and that can be changed back, and words for the rest."""

    fields: tuple[FieldDifference, ...] = ()
    items: tuple[ItemDifference, ...] = ()
    gear: tuple[GearDifference, ...] = ()
    heaps: tuple[HeapDifference, ...] = ()
    begun: tuple[Timer | Light, ...] = ()
    ended: tuple[Timer | Light, ...] = ()
    irreversible: tuple[str, ...] = ()
    looted: Reference | None = None  # the room whose treasure was taken


class _Pair(NamedTuple):
    kind: str
    before: Owner
    after: Owner
    encounter: int = 0


def differences_in(changes: Sequence[Change]) -> Differences:
    changes = [change for change in changes if not isinstance(change.record, Entry)]
    irreversible = [words for change in changes for words in _irreversible(change)]
    fields = [one for pair in _pairs(changes) for one in _field_differences(pair)]
    things = [change for change in changes if isinstance(change.record, Item)]
    gear = list(_gear_differences(changes))
    if any(isinstance(change.record, Character) and None in change for change in changes):
        # Gear and coin come and go with their owner, so to give them back would make a second lot.
        irreversible.append("who joined or left the party, with their gear and coin")
        fields = [one for one in fields if (one.kind, one.field) != (Character.kind, "coin")]
        things, gear = [], []
    elif any(_switches_load(change) for change in changes):
        things, gear = [], []  # the same gear has only been written down in another way
    running = [change for change in changes if None in change]
    return Differences(
        fields=tuple(fields),
        items=tuple(_item_differences(things)),
        gear=tuple(gear),
        heaps=tuple(_heap_differences(things)),
        begun=tuple(after for _, after in running if isinstance(after, Timer | Light)),
        ended=tuple(before for before, _ in running if isinstance(before, Timer | Light)),
        irreversible=tuple(filter(None, dict.fromkeys(irreversible))),
        looted=next((room for change in changes for room in _rooms_looted(change)), None),
    )


def _rooms_looted(change: Change) -> Iterator[Reference]:
    before, after = change
    if isinstance(before, Structure) and isinstance(after, Structure):
        for room in after.rooms:
            if (old := before.room(room.number)) and old.treasure and not room.treasure:
                yield to_room(*after.key, room.number)


def without_halving(change: Change) -> Change:
    """The change, less any hit points that came or went with fatigue. Changing the fatigue back sees to those."""
    before, after = change
    if isinstance(before, Character) and isinstance(after, Character) and before.is_halved != after.is_halved:
        return Change(before.replace(hp=set_fatigue(Draft(Campaign([before])), before.id, after.fatigue).hp), after)
    return change


def _switches_load(change: Change) -> bool:
    before, after = change
    return isinstance(before, Ruleset) and isinstance(after, Ruleset) and before.load.in_use != after.load.in_use


def _pairs(changes: Iterable[Change]) -> Iterator[_Pair]:
    for before, after in changes:
        if isinstance(before, Encounter) and isinstance(after, Encounter) and before.entry == after.entry:
            yield from (_Pair(FOE, old, foe, after.entry) for foe in after.foes if (old := before.foe(foe.id)))
        elif isinstance(before, Owner) and isinstance(after, Owner):
            yield _Pair(after.kind, before, after)


def _field_differences(pair: _Pair) -> Iterator[FieldDifference]:
    specs = REVERSIBLE[pair.kind]
    old, new = (one.model_dump(mode="json", include=set(specs)) for one in (pair.before, pair.after))
    whose: dict[str, Any] = {"id": getattr(pair.after, "id", 0), "owner": getattr(pair.after, "name", "")}
    for field in specs:
        values = {"": (old[field], new[field])}
        if isinstance(getattr(pair.after, field), Mapping):
            values = {key: (old[field].get(key), new[field].get(key)) for key in {**old[field], **new[field]}}
        for key, (was, became) in values.items():
            if was != became:
                yield FieldDifference(
                    kind=pair.kind, field=field, key=key, was=was, became=became, encounter=pair.encounter, **whose
                )


def _item(record: Record | None) -> Item | None:
    return record if isinstance(record, Item) else None


def _item_differences(changes: Iterable[Change]) -> Iterator[ItemDifference]:
    for change in changes:
        was, became = map(_item, change)
        is_heap = any(one and one.supply for one in (was, became))
        if not is_heap and not (was and became and was.place == became.place):
            yield ItemDifference(was=was, became=became)


def _heap_differences(changes: Iterable[Change]) -> Iterator[HeapDifference]:
    """Heaps are split and joined, so they are followed by place, and not one by one."""
    amounts, hauls = Counter[tuple[Reference, str]](), Counter[tuple[Reference, str]]()
    for change in changes:
        for sign, heap in zip((-1, 1), map(_item, change), strict=True):
            if heap and heap.supply:
                amounts[heap.place, heap.supply] += sign * heap.amount
                hauls[heap.place, heap.supply] += sign * heap.haul
    for (place, supply), amount in amounts.items():
        if amount:
            yield HeapDifference(place=place, supply=supply, amount=amount, haul=hauls[place, supply])


def _gear_differences(changes: Sequence[Change]) -> Iterator[GearDifference]:
    followed = {(item.bearer, item.name) for change in changes for item in map(_item, change) if item}
    for before, after in changes:
        if isinstance(before, Character) and isinstance(after, Character):
            for name in dict.fromkeys((*before.items, *after.items)):
                was, became = before.items.count(name), after.items.count(name)
                if name and was != became and (after.id, name) not in followed:
                    yield GearDifference(bearer=after.id, name=name, was=was, became=became)


def _irreversible(change: Change) -> Iterator[str]:
    before, after = change
    kind = change.record.kind
    if before is None or after is None:
        if not isinstance(change.record, Timer | Light | Character):
            yield IRREVERSIBLE.get(kind, f"the {kind}")
        return
    for field, info in type(after).model_fields.items():
        if field not in REVERSIBLE.get(kind, ()) and getattr(before, field) != getattr(after, field):
            whose = getattr(after, "name", f"the {kind}")
            unlisted = f"{whose}’s {(info.title or field).lower().replace('_', ' ')}"
            yield IRREVERSIBLE.get((kind, field), IRREVERSIBLE.get(kind, unlisted if kind in REVERSIBLE else whose))
