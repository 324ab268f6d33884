"""The hook for items after every rule: the dead drop what they carried, and things leave a deleted place."""

from referee_screen.hexes.grid import CENTRE
from referee_screen.hexes.terms import Terrain
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.party import Character, Party
from referee_screen.model.reference import Reference, ReferenceKind, to_character, to_hex, to_room, to_town
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.things.item import Cache, Item
from referee_screen.model.world import Hex, Level, Structure
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.references import exists, name_of, party_place
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.items import caches, stowing
from referee_screen.rules.items.gear_lists import follow_edited_lists, put_item
from referee_screen.rules.party import load


def update_items(draft: Draft, action: Action, dice: Dice) -> None:
    if _may_have_lost_a_place(draft):
        _rescue_strays(draft)
    if not (draft.rules.load.in_use and draft.has_changed(Character, Party, Item, Ruleset)):
        return
    follow_edited_lists(draft)
    _drop_what_the_dead_carried(draft)
    stowing.roll_blank_strengths(draft, dice)
    here = party_place(draft)
    if draft.living:
        caches.update_cache(draft, here)
    for cache in draft.all(Cache):
        if cache.place != here and not cache.on_offer:
            draft.edit(cache, on_offer=True)


def _may_have_lost_a_place(draft: Draft) -> bool:
    """True if a character, room, hex or level may have been deleted. If not, no item need be looked at."""
    return (
        draft.has_changed(Level)
        or any(new is None for _, new in draft.changed(Character))
        or any(new is None or new.terrain is Terrain.ROCK for _, new in draft.changed(Hex))
        or any(old and (new is None or new.plan != old.plan) for old, new in draft.changed(Structure))
    )


def _rescue_strays(draft: Draft) -> None:
    """Moves the things whose bearer, room or hex has been deleted to the nearest place that is left."""
    strays: dict[Reference, list[Item]] = {}
    for item in draft.all(Item):
        if not exists(draft, item.place):
            strays.setdefault(item.place, []).append(item)
    for old, things in strays.items():
        new = _nearest_place(draft, old)
        for item in things:
            put_item(draft, item.replace(place=new))
        # What a lead or a goal had put there is for them to report.
        weight = Weight.PLAIN if caches.cache_at(draft, old) or not old.is_on_the_map else Weight.QUIET
        draft.log(Topic.TREASURE, f"Now in {name_of(draft, new)}: {stowing.things_words(draft, things)}", weight=weight)
    for cache in draft.all(Cache):
        if not exists(draft, cache.place):
            draft.remove(cache)
            caches.update_cache(draft, _nearest_place(draft, cache.place), hidden=cache.hidden)


def _nearest_place(draft: Draft, gone: Reference) -> Reference:
    if not gone.is_on_the_map:
        return party_place(draft)
    places = to_hex(*gone.hex_key), to_hex(gone.hex_key[0], CENTRE), to_hex(draft.levels[0].number, CENTRE)
    return next(place for place in places if exists(draft, place))


def _drop_what_the_dead_carried(draft: Draft) -> None:
    """Leaves the gear of those who have just died where they fell and, if nobody is left, all that was pooled."""
    if draft.rules.load.heirs_inherit_everything:
        return
    fallen = [one for one in draft.characters if one.dead and (was := draft.before(Character, one.id)) and not was.dead]
    for character in fallen:
        place = _where_they_fell(draft, character)
        pack, cache = stowing.items_at(draft, to_character(character.id)), caches.cache_at(draft, place)
        for item in pack:
            # Treasure that is waiting to be sold is the party's, whoever happened to carry it.
            is_loot = item.value and item.id not in draft.party.not_for_sale
            put_item(draft, item.replace(place=place, left_by=None if is_loot else character.id))
        if pack and draft.living and place.is_on_the_map:
            _report_the_pack(draft, character, place, pack)
        if character is fallen[-1] and not draft.living and place.kind is not ReferenceKind.TOWN:
            for supply in load.supplies_held(draft):
                stowing.put_down_supply(draft, place, supply, getattr(draft.party, supply))
            if things := stowing.items_at(draft, place):
                draft.log_public(
                    Topic.TREASURE,
                    "All that they carried lies where they fell",
                    f"{stowing.things_words(draft, things)}.",
                )
        caches.update_cache(draft, place, on_offer=True, hidden=True)
        if pack and (cache is None or cache.dropped_by) and (now := caches.cache_at(draft, place)):
            draft.edit(now, dropped_by=(*now.dropped_by, character.name))


def _report_the_pack(draft: Draft, dead: Character, place: Reference, pack: list[Item]) -> None:
    """The players are told as of anything else that is put down, so that the recap keeps count."""
    what, where = stowing.things_words(draft, pack, 99), name_of(draft, place, for_players=True)
    title, told = f"{dead.name}’s pack lies where they fell", f"Dropped in {where}: {what}."
    draft.log(Topic.TREASURE, title, f"{what}.", weight=Weight.QUIET, player_text=told)


def _where_they_fell(draft: Draft, character: Character) -> Reference:
    # The death of the last one indoors has already brought the party out.
    party = draft.before(Party) or draft.party
    if party.in_town or character.stays_in_town:
        return to_town()
    if (party.level, party.place) == draft.here.key and party.inside is not None and character.room:
        return to_room(party.level, party.place, party.inside, character.room)
    return party_place(draft) if party.inside is None else to_hex(*draft.here.key)
