"""Changing back what a step changed, as far as today's state allows."""

from collections import Counter
from typing import Any

from referee_screen.hexes.terms import Known
from referee_screen.model.campaign import KINDS
from referee_screen.model.clock import Timer
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.encounter import Fate, Foe
from referee_screen.model.party import Character, Expedition, Fatigue, Light, LightSource, Party
from referee_screen.model.reference import Reference, ReferenceKind
from referee_screen.model.things.item import COIN, SUPPLIES, Item
from referee_screen.rules.core.action import replace_or_refuse
from referee_screen.rules.core.references import exists, party_place, rolled_hex, room_of
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.corrections.differences import Differences, FieldDifference, GearDifference, HeapDifference
from referee_screen.rules.corrections.fields import FOE, Owner
from referee_screen.rules.corrections.wording import field_name, place_words, running_name, starting_amount
from referee_screen.rules.items import caches, stowing
from referee_screen.rules.items.gear_lists import add_lines, put_item, remove_item, remove_line
from referee_screen.rules.party import characters, health


def reverse(draft: Draft, dice: Dice, differences: Differences) -> list[str]:
    """Applies the opposite of the differences, and returns a sentence for each part that it could not apply."""
    reversal = _Reversal(draft, dice)
    if differences.looted and draft.rules.load.in_use and exists(draft, differences.looted):
        reversal.put_back(differences, differences.looted)
    else:
        reversal.run(differences)
    return list(dict.fromkeys(reversal.not_done))


def _is_a_gain(one: FieldDifference) -> bool:
    return isinstance(one.was, int) and isinstance(one.became, int) and one.became > one.was


class _Reversal:
    def __init__(self, draft: Draft, dice: Dice) -> None:
        self._draft, self._dice = draft, dice
        self.not_done: list[str] = []
        self._missing = Counter[str]()  # of each supply, what should have been taken back and was not there
        self._places: list[Reference] = []  # where things have been put or taken

    def run(self, differences: Differences) -> None:
        # Coin and supplies are taken back before any are given back, so that what was moved is never doubled.
        supplies = [one for one in differences.fields if one.spec.supply]
        for begun in differences.begun:
            self._end(begun)
        for field in filter(_is_a_gain, supplies):
            self._change_back(field)
        for heap in sorted(differences.heaps, key=lambda heap: heap.amount < 0):
            self._change_heap(heap)
        for field in differences.fields:
            if field.kind != Expedition.kind and not (field.spec.supply and _is_a_gain(field)):
                self._change_back(field)
        for item in differences.items:
            self._move_back(item.was, item.became)
        for line in differences.gear:
            self._change_gear(line)
        for ended in differences.ended:
            self._restore(ended)
        for total in differences.fields:
            # A supply that could not be given back has still been used.
            if total.kind == Expedition.kind and (total.field not in SUPPLIES or self._has_changed(total.field)):
                self._change_back(total)
        self._tidy_up()

    def put_back(self, differences: Differences, room: Reference) -> None:
        """Returns what was taken from a room to its floor. Merely to take it away again would destroy it."""
        draft, held = self._draft, self._draft.party
        for item in differences.items:
            if item.became and not item.was:
                self._move_back(item.became.replace(place=room), item.became)
        for field in differences.fields:
            if field.kind == Party.kind and _is_a_gain(field):
                self._change_back(field)
        for supply in SUPPLIES:
            if amount := getattr(held, supply) - getattr(draft.party, supply):
                stowing.add_to_heap(draft, room, supply, amount, haul=amount if supply == COIN else 0)
        self._places.append(room)
        self._tidy_up()

    def _has_changed(self, supply: str) -> bool:
        return bool(getattr(self._draft.party, supply) != getattr(self._draft.before(Party), supply))

    # Fields

    def _owner(self, one: FieldDifference) -> Owner | None:
        if one.kind == FOE:
            encounter = self._draft.encounter
            foe = encounter.foe(one.id) if encounter and encounter.entry == one.encounter else None
            return foe if foe and foe.name == one.owner else None
        record = self._draft.get(KINDS[one.kind], one.id or "")
        return record if isinstance(record, Owner) else None

    def _change_back(self, one: FieldDifference) -> None:
        owner, name = self._owner(one), field_name(self._draft, one)
        if owner is None:
            self.not_done.append(f"{name}: no longer there to change.")
            if isinstance(one.was, int) and isinstance(one.became, int):
                self._missing[one.spec.supply] += max(0, one.became - one.was)
            return
        now, was, became = owner.model_dump(mode="json", include={one.field})[one.field], one.was, one.became
        if one.key:
            absent = starting_amount(self._draft, one)
            now, was, became = (absent if value is None else value for value in (now.get(one.key), was, became))
        if type(now) is int and type(was) is int and type(became) is int:
            number = self._number(one, owner, now, was, became)
            self._set(owner, one.field, {**getattr(owner, one.field), one.key: number} if one.key else number)
        elif one.key:
            self.not_done.append(f"{name}: it was or is blank, so it stays as it is.")
        elif isinstance(was, list) and isinstance(became, list):
            self._set(owner, one.field, _list_changed_back(now, was, became)[: one.spec.most])
        elif now == became:
            self._set(owner, one.field, was)
        elif now != was:
            self.not_done.append(f"{name}: it has changed again since.")

    def _number(self, one: FieldDifference, owner: Owner, now: int, was: int, became: int) -> int:
        """Today's number with the difference taken off, kept within its limits."""
        least, most, supply = one.spec.least, self._most(one, owner), one.spec.supply
        if one.key:
            least = min(least, was)  # a score that is a modifier may have been below 0
        wanted = now + was - became
        number = max(min(least, now), min(max(most, now), wanted))
        name = field_name(self._draft, one)
        if supply and number > now:
            return now + self._left_to_give(supply, number - now)
        if supply and number > wanted:
            self._missing[supply] += number - wanted
            short = stowing.supply_words(self._draft, supply, number - wanted)
            self.not_done.append(f"{name}: {short} since spent or moved cannot be taken back.")
        elif number != wanted and one.field != "haul":  # the shortfall of the purse has been reported
            self.not_done.append(f"{name}: it goes no {'lower' if number > wanted else 'higher'} than {number:,}.")
        return number

    def _most(self, one: FieldDifference, owner: Owner) -> int:
        if one.field == "hp" and isinstance(owner, Character | Foe):
            return owner.full_hp
        if one.field == "exhaustion":  # changing it back must not kill
            return self._draft.rules.weariness.most_survived
        return one.spec.most

    def _left_to_give(self, supply: str, amount: int) -> int:
        """So much of a supply, less what could not be taken back from where it had gone."""
        withheld = min(amount, self._missing[supply])
        if withheld:
            self._missing[supply] -= withheld
            self.not_done.append(
                f"That leaves {stowing.supply_words(self._draft, supply, withheld)} that cannot be given back."
            )
        return amount - withheld

    def _set(self, owner: Owner, field: str, value: Any) -> None:
        draft = self._draft
        if isinstance(owner, Foe):
            self._set_foe(replace_or_refuse(owner, **{field: value}))
        elif isinstance(owner, Item):
            put_item(draft, replace_or_refuse(owner, **{field: value}))
        elif isinstance(owner, Character) and field == "fatigue":
            health.set_fatigue(draft, owner.id, tuple(map(Fatigue.model_validate, value)))
        elif isinstance(owner, Character) and field in ("dead", "retired") and not value:
            characters.set_dead(draft, characters.SetDead(who=owner.id, dead=False), self._dice)
        elif isinstance(owner, Character) and field == "dead":
            health.kill(draft, [owner])
        elif isinstance(owner, Character) and field == "retired":
            health.retire(draft, owner.id, value)
        else:
            draft.put(replace_or_refuse(owner, **{field: value}))

    def _set_foe(self, foe: Foe) -> None:
        if encounter := self._draft.encounter:
            if foe.hp <= 0 and foe.fate is Fate.FIGHTING:
                foe = foe.replace(fate=Fate.DEAD)
            elif foe.hp > 0 and foe.fate is Fate.DEAD and (old := encounter.foe(foe.id)) and old.hp <= 0:
                foe = foe.replace(fate=Fate.FIGHTING)
            self._draft.put(encounter.with_foe(foe))

    # Things

    def _change_heap(self, heap: HeapDifference) -> None:
        draft, supply = self._draft, heap.supply
        if heap.amount < 0:
            if amount := self._left_to_give(supply, -heap.amount):
                stowing.add_to_heap(draft, self._somewhere(heap.place), supply, amount, min(amount, max(0, -heap.haul)))
            return
        wanted, haul = heap.amount, max(0, heap.haul)
        for there in (one for one in stowing.items_at(draft, heap.place) if one.supply == supply):
            taken = min(wanted, there.amount)
            left = there.amount - taken
            if left:
                put_item(draft, there.replace(amount=left, haul=min(left, max(0, there.haul - haul))))
            else:
                remove_item(draft, there)
            wanted, haul = wanted - taken, max(0, haul - there.haul)
            self._places.append(heap.place)
        if wanted:
            self._missing[supply] += wanted
            self.not_done.append(
                f"No longer lying {place_words(draft, heap.place)}: {stowing.supply_words(draft, supply, wanted)}."
            )

    def _move_back(self, was: Item | None, became: Item | None) -> None:
        draft, item = self._draft, was or became
        now = draft.get(Item, item.id) if item else None
        if was and not became:
            if now:
                self.not_done.append(f"{was.name}: it is back already.")
            else:
                put_item(draft, was.replace(place=self._somewhere(was.place)))
        elif became and not (now and self._is_listed(now)):
            self.not_done.append(f"{became.name}: it has since gone.")
        elif now and not was:
            self._places.append(now.place)
            remove_item(draft, now)
        elif now and was and became:
            # Things are handed round the party without anybody's asking, so that is not counted as a move.
            if now.place == became.place or (now.bearer is not None and became.bearer is not None):
                self._places.append(now.place)
                put_item(draft, now.replace(place=self._somewhere(was.place), left_by=was.left_by))
            elif now.place != was.place:
                self.not_done.append(f"{now.name}: it has since been moved, and stays {place_words(draft, now.place)}.")

    def _is_listed(self, item: Item) -> bool:
        """False for an item that was struck off its bearer's list while the rules kept no items."""
        bearer = self._draft.get(Character, item.bearer)
        return bearer is None or item.name in bearer.items

    def _somewhere(self, place: Reference) -> Reference:
        """The place or, if it is gone or is somebody who has since died or retired, where the party is."""
        draft = self._draft
        gone = {one.id for one in draft.characters if one.is_gone}
        if not exists(draft, place) or (place.kind is ReferenceKind.CHARACTER and place.number in gone):
            place = party_place(draft)
        self._places.append(place)
        return place

    def _change_gear(self, line: GearDifference) -> None:
        draft = self._draft
        if (bearer := draft.get(Character, line.bearer)) is None:
            self.not_done.append(f"{line.name}: its bearer has left the party.")
            return
        has = bearer.items.count(line.name)
        # A list cannot say which line is which, so it never ends up with more of a name than it had.
        wanted = min(has + line.was - line.became, max(has, line.was))
        if wanted < 0:
            self.not_done.append(f"{line.name}: {bearer.name} no longer has it.")
        elif wanted == has:
            self.not_done.append(f"{line.name}: {bearer.name} has it again already.")
        add_lines(draft, bearer, [line.name] * (wanted - has))
        for _ in range(has - max(0, wanted)):
            self._strike_off(draft.one(Character, bearer.id), line.name)

    def _strike_off(self, bearer: Character, name: str) -> None:
        if item := next((one for one in self._draft.all(Item) if (one.bearer, one.name) == (bearer.id, name)), None):
            remove_item(self._draft, item)
        else:
            remove_line(self._draft, bearer, name)

    # Timers and lights

    def _end(self, one: Timer | Light) -> None:
        if self._draft.get(type(one), one.id):
            self._draft.remove(one)
            return
        self.not_done.append(
            f"{running_name(self._draft, one)}: it has {'ended' if isinstance(one, Timer) else 'gone'} already."
        )
        if isinstance(one, Light) and one.source is LightSource.TORCH:
            self._missing["torches"] += 1

    def _restore(self, one: Timer | Light) -> None:
        draft = self._draft
        if isinstance(one, Timer) and one.on is not None and draft.get(Character, one.on) is None:
            self.not_done.append(f"{one.name}: the character whom it was on has left the party.")
        elif draft.get(type(one), one.id) is None:
            draft.put(one)
            health.update_after_party_change(draft)  # a light's bearer may have died since

    def _tidy_up(self) -> None:
        draft, party, before = self._draft, self._draft.party, self._draft.before(Party)
        if before and (party.purse, party.haul) != (before.purse, before.haul):
            draft.edit(party, haul=min(party.haul, party.purse))
        for place in dict.fromkeys(self._places):
            cache = caches.cache_at(draft, place)
            if cache and cache.robbed and stowing.things_words(draft, stowing.items_at(draft, place)) == cache.contents:
                cache = draft.edit(cache, robbed=False)
            # The party must not learn from this that a cache has been robbed, nor where the robbers' hoard is.
            if (cache and not cache.robbed) or (cache is None and self._has_been_visited(place)):
                caches.update_cache(draft, place)

    def _has_been_visited(self, place: Reference) -> bool:
        if place.kind is ReferenceKind.ROOM:
            room = room_of(self._draft, place)
            return room is not None and room.visited is not None
        hex_ = rolled_hex(self._draft, place)
        return hex_ is not None and hex_.known is not Known.ROLLED


def _list_changed_back(now: list[Any], was: list[Any], became: list[Any]) -> list[Any]:
    gained, lost, kept = list(became), [], list(now)
    for one in was:
        if one in gained:
            gained.remove(one)
        else:
            lost.append(one)
    for one in gained:
        if one in kept:
            kept.remove(one)
    # A name, such as a condition's, is had once or not at all. What comes back is older than the rest.
    return [*(one for one in lost if not (isinstance(one, str) and one in kept)), *kept]
