"""Notices a death, a level gained or a find, and gives it a moment on the players' screen."""

import re

from referee_screen.common.formatting import counted, listed
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.encounter import Encounter
from referee_screen.model.journal import Entry, Session, Topic
from referee_screen.model.party import Character, Expedition, Party
from referee_screen.model.player_screen import MomentKind, PlayerScreenState, StoredMoment
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.story.leads import Lead
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.things.item import COIN, Item
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.resource_modes import tracks_coin
from referee_screen.rules.core.roller import Dice

_TELLS_OF_A_FIND = re.compile(r"^Treasure(?: worth |\.)|\b(?:Taken|No room for|In the store): ")
# An imported key names a thing for the referee, as in "a cursed ruby" or "sword +1".
TELL_TALE = re.compile(
    r"\b(?:(?:ac)?curs|magic|enchant|poison|haunt|trapped|fake|false|really|secret)|\B[-+−]\d|\(\D", re.I
)
_MOST_NAMED = 3


def notice_moments(draft: Draft, action: Action, dice: Dice) -> None:
    """Sets the moment after every rule. It lasts until play moves on, a round begins or the session ends."""
    screen = draft.one(PlayerScreenState)
    has_new_money = any(old and new and old.money != new.money for old, new in draft.changed(Ruleset))  # it names sums
    lasting = None if action.moves_play_on or has_new_money or _is_a_new_round_or_the_end(draft) else screen.moment
    if (moment := _death(draft, lasting) or _level(draft) or _find(draft) or lasting) != screen.moment:
        draft.edit(screen, moment=moment)


def _is_a_new_round_or_the_end(draft: Draft) -> bool:
    rounds = (new and new.round != (old.round if old else 0) for old, new in draft.changed(Encounter))
    return any(rounds) or any(new and new.ended is not None for _, new in draft.changed(Session))


def _death(draft: Draft, lasting: StoredMoment | None) -> StoredMoment | None:
    """The moment for a death in this rule, if any. Those who die one after another share it."""
    fallen = [new.id for old, new in draft.changed(Character) if old and new and new.dead and not old.dead]
    earlier = lasting.who if lasting and lasting.kind is MomentKind.DEATH else ()
    return StoredMoment(kind=MomentKind.DEATH, who=tuple(dict.fromkeys((*earlier, *fallen)))) if fallen else None


def _level(draft: Draft) -> StoredMoment | None:
    risen = [new.id for old, new in draft.changed(Character) if old and new and new.level > old.level]
    return StoredMoment(kind=MomentKind.LEVEL, who=tuple(risen)) if risen else None


def _find(draft: Draft) -> StoredMoment | None:
    """The moment for a find that this rule has told the players of, if any. A ruling that adds an item has none."""
    entries = [new for old, new in draft.changed(Entry) if new and not old and new.topic is not Topic.NOTE]
    told = " ".join(one.player_text for one in entries if _TELLS_OF_A_FIND.search(one.player_text))
    is_bought = draft.party.purse < draft.base.one(Party).purse
    treasure = _treasure(draft, told) if told and not is_bought else None
    for old, new in draft.changed(Artifact):
        is_told = new and any(one.player_text.startswith(f"Found: {new.title}") for one in entries)
        if new and is_told and not (old and old.found):
            besides = f"Also: {treasure.title}" if treasure else ""
            return StoredMoment(kind=MomentKind.ARTIFACT, title=new.title, detail=new.vague or besides)
    return treasure


def _treasure(draft: Draft, told: str) -> StoredMoment | None:
    things = [new for old, new in draft.changed(Item) if new and new.name in told and _is_found(draft, old, new)]
    gained = {new.id: len(new.items) - len(old.items) for old, new in draft.changed(Character) if old and new}
    count = len(things) if draft.rules.load.in_use else sum(gained.values())
    known = sorted((item for item in things if may_be_named(draft.base, item)), key=lambda item: -item.value)
    names = list(dict.fromkeys(item.name for item in known))[:_MOST_NAMED]
    alike = [sum(item.name == name for item in known) for name in names]
    parts = [name if many == 1 else f"{name} × {many}" for name, many in zip(names, alike, strict=True)]
    coin, money = _coin_found(draft), draft.rules.money
    if coin > 0:
        parts.append(money.words(coin))
    if (others := count - sum(alike)) > 0 and parts:
        parts.append("something else" if others == 1 else counted(others, "other thing"))
    elif others > 0:
        parts.append("Something worth a closer look" if others == 1 else f"{others:,} things worth a closer look")
    if not (parts or told.startswith("Treasure")):
        return None
    worth = sum(new.treasure - old.treasure for old, new in draft.changed(Expedition) if old and new)
    is_valued = worth > max(0, coin) and told.startswith("Treasure worth")
    return StoredMoment(
        kind=MomentKind.TREASURE if coin > 0 or worth > 0 else MomentKind.THING,
        who=tuple(one for one, more in gained.items() if more > 0),
        title=listed(parts) or "Treasure",
        detail=f"Worth {money.words(worth)}{' in all' if len(parts) > 1 else ''}" if is_valued else "",
    )


def _is_found(draft: Draft, old: Item | None, new: Item) -> bool:
    """True of a thing that is new, or that a lead promised and is now picked up. One out of a cache is not a find."""
    if new.supply or old is None:
        return not new.supply
    return old.bearer is None and new.bearer is not None and bool(draft.base.indexed(Lead, ("thing", new.id)))


def _coin_found(draft: Draft) -> int:
    """The new coin, whether it is in the purse or still lies here for want of room."""

    def in_heap(item: Item | None) -> int:
        return item.amount if item and item.supply == COIN else 0

    lying = sum(in_heap(new) - in_heap(old) for old, new in draft.changed(Item))
    return draft.party.purse - draft.base.one(Party).purse + lying if tracks_coin(draft) else 0


def discreetly(contents: str) -> str:
    """A list of things, or vaguer words if one of their names would give a secret away."""
    return "Some things" if TELL_TALE.search(contents) else contents


def may_be_named(campaign: Campaign, item: Item) -> bool:
    """True of a plain valuable, and of a thing that a lead named to the party.

    Ordinary gear goes unnamed too, or else a missing name would itself say that a thing is enchanted.
    """
    leads = campaign.indexed(Lead, ("thing", item.id))
    if any(one.told and item.name.casefold() in f"{one.told.title} {one.told.text}".casefold() for one in leads):
        return True
    has_powers = item.text or item.choices or item.to_hit or item.avoidance
    return bool(item.value) and not has_powers and not TELL_TALE.search(item.name)
