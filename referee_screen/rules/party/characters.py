"""The roster: adding, editing, retiring and removing characters; the marching order; and riding mounts."""

from collections.abc import Mapping
from itertools import count
from typing import Annotated

from pydantic import JsonValue

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import HOUR, counted, listed, or_blank
from referee_screen.model.campaign import Campaign
from referee_screen.model.clock import Timer
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import MAX_CHARACTERS, MAX_LEVEL, Character, Expedition, Role
from referee_screen.model.record import Frozen, FrozenMap, stored_as
from referee_screen.model.rolls import RollKind
from referee_screen.model.ruleset import Ability
from referee_screen.rules.core.action import Action, replace_or_refuse, rule
from referee_screen.rules.core.expedition_totals import expedition_under_way
from referee_screen.rules.core.resource_modes import tracks_coin
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party import scores
from referee_screen.rules.party.health import kill, retire, update_after_party_change
from referee_screen.rules.sheets import armour, classes, saves

_FIELD_WORDS = {"hp": "hit points", "max_hp": "maximum hit points", "good_at": "knack", "augur": "birth augur"}
_FIELD_WORDS |= {
    "character_class": "class",
    "xp": "XP",
    "trained": "training",
    "chef": "cooking",
    "culture": "tech level",
    "daily": "uses a day",
}
_NOT_BY_HAND: tuple[str, ...] = (
    "id",
    "scores",
    "dead",
    "retired",
    "fatigue",
    "mount",
    "order",
    "room",
    "heir",
    "hp_withheld",
)
_NOT_BY_HAND += ("stays_in_town", "study", "picture", "hp_awaits_class")


class Recruit(Frozen):
    """What is known of a character who is about to join. The rest is rolled or left blank."""

    name: str
    role: Role = Role.PLAYER
    ancestry: str = ""
    good_at: str = ""
    career: str = ""
    character_class: Annotated[str, stored_as("calling")] = ""
    level: int | None = None
    hp: int | None = None
    hp_left: int | None = None  # if they come hurt
    speed: int | None = None
    scores: FrozenMap[str, int] = {}
    items: tuple[str, ...] = ()
    coin: int = 0
    notes: str = ""
    xp: int = 0
    armour: str = ""
    shield: bool = False
    weapon: str = ""  # its dice
    armour_class: str = ""  # as it was typed, such as "5" or "5 [14]": the campaign's game says which way it runs
    attack_bonus: int | None = None
    thac0: int | None = None
    saves: FrozenMap[str, int] = {}  # by whatever they were called, such as "D" or "Fort"


def numbered_name(draft: Draft, word: str) -> str:
    """A name such as "Henchman 2" that no character has, for when there is no table of names."""
    taken = {one.name for one in draft.characters}
    return next(name for number in range(1, len(taken) + 2) if (name := f"{word} {number}") not in taken)


def enlist(draft: Draft, dice: Dice, recruit: Recruit) -> Character:
    """Adds a character to the party. A name that is already taken gets a number."""
    rules, name, others = draft.rules, recruit.name.strip(), draft.characters
    if not name:
        raise Refusal("A character needs a name.")
    if len(others) >= MAX_CHARACTERS:
        raise Refusal(f"A campaign holds at most {MAX_CHARACTERS} characters, the dead included.")
    taken = {one.name.casefold() for one in others}
    numbered = (name if number == 1 else f"{name[:115]} {number}" for number in count(1))
    name = next(one for one in numbered if one.casefold() not in taken)
    blank = Character(
        id=draft.new_id(),
        name="?",
        order=max((one.order + 1 for one in others), default=0),
        ancestry=rules.travel.usual_ancestry,
        hp=1,
        max_hp=1,
        save=rules.characters.save,
        room=0 if draft.party.inside is None else draft.party.room,
    )
    given = recruit.model_dump(exclude={"hp", "hp_left", "armour_class", "thac0", "saves"}, exclude_defaults=True)
    kind = rules.game.class_named(recruit.character_class)
    if kind and kind.name.lower() in rules.travel.speeds:  # an elf, in a game where that is a class
        given.setdefault("ancestry", kind.name.lower())
    named = draft.put(replace_or_refuse(blank, **given | {"name": name}))
    if rules.game.classes and named.level and not named.xp:
        named = draft.edit(named, xp=classes.least_xp(draft, named))
    hp = _starting_hit_points(draft, dice, named) if recruit.hp is None else recruit.hp
    named = _with_typed_numbers(draft, draft.one(Character, named.id), recruit)
    left = hp if recruit.hp_left is None else recruit.hp_left
    awaits_class = recruit.hp is None and kind is None and any(one.hit_die for one in rules.game.classes)
    character = draft.put(replace_or_refuse(named, hp=left, max_hp=max(1, hp), hp_awaits_class=awaits_class))
    update_after_party_change(draft)
    return character


def _with_typed_numbers(campaign: Campaign, character: Character, recruit: Recruit) -> Character:
    """Takes a recruit's armour class, attack and saves. One that the class gives anyway is left to rise with it."""
    game, named = campaign.rules.game, saves.by_the_games_names(campaign, recruit.saves)
    usual = {one.name: saves.save_number(campaign, character, one) for one in game.saves}
    own: dict[str, object] = {"saves": {name: number for name, number in named.items() if number != usual[name]}}
    bonus = recruit.attack_bonus if recruit.thac0 is None else game.turned(recruit.thac0)
    own["attack_bonus"] = (
        None if bonus == classes.attack_bonus(campaign, character.replace(attack_bonus=None)) else bonus
    )
    if recruit.armour_class:
        rising = armour.read_armour_class(game, recruit.armour_class)
        own["armour_class"] = None if rising == armour.armour_class(campaign, character) else rising
    # What this game's sheet has no place for is kept, in the notes.
    spare = [f"{name} save {number}" for name, number in recruit.saves.items() if not saves.matching_name(name, usual)]
    if recruit.armour_class and not armour.has_armour_class(campaign):
        spare.insert(0, f"AC {recruit.armour_class}")
    return replace_or_refuse(character, **own, notes="\n".join(filter(None, (character.notes, ", ".join(spare)))))


def _starting_hit_points(draft: Draft, dice: Dice, character: Character) -> int:
    """A hit die for each level of a class that the game lists. Anybody else has the usual dice, once."""
    label, usual = f"{character.name}’s hit points", draft.rules.characters.hit_point_dice
    kind = draft.rules.game.class_named(character.character_class)
    if not (kind and kind.hit_die and character.level):
        return min(9_999, max(1, dice.roll("recruit-hit-points", label, usual, RollKind.CHARACTERS)))
    levels = range(1, character.level + 1)
    return min(9_999, sum(hit_points_for_level(draft, dice, character, level, label, usual) for level in levels))


def _roll_the_class_hit_die(draft: Draft, dice: Dice, character: Character) -> None:
    """Gives a beginner who came as a bare name the hit points of the class that they now have. A wound stays."""
    kind = draft.rules.game.class_named(character.character_class)
    if not (character.hp_awaits_class and character.level == 1 and kind and kind.hit_die):
        return
    most, wound = _starting_hit_points(draft, dice, character), character.max_hp - character.hp
    hp = max(1, most - wound) if character.hp > 0 else character.hp
    draft.edit(draft.one(Character, character.id), hp=hp, max_hp=most, hp_awaits_class=False)
    draft.log(Topic.PARTY, f"{character.name} has {counted(most, 'hit point')}, rolled on {kind.hit_die} for the class")


def hit_points_for_level(draft: Draft, dice: Dice, character: Character, level: int, label: str, usual: str) -> int:
    """Rolls what one level adds. `usual` is the dice for a character whose class has no hit die."""
    kind = classes.class_of(draft, character.replace(level=min(level, MAX_LEVEL)))
    if kind and 0 < kind.last_hit_die < level:
        return kind.hit_points_after
    is_tough = draft.rules.game.constitution_adds_hit_points
    bonus = scores.bonus_of(draft, dice, character.id, Ability.PHYSICAL_FORCE_DEFENCE) if is_tough else 0
    notation = kind.hit_die if kind and kind.hit_die else usual
    return max(1, dice.roll(f"level-hit-points/{character.id}", label, notation, RollKind.CHARACTERS) + bonus)


def share_starting_kit(draft: Draft, character: Character, heads: int) -> int:
    """Adds a player's starting coin and rations, or takes them back if `heads` is -1, until the clock first moves.

    Returns how much the purse has changed by.
    """
    rules, party = draft.rules, draft.party
    if draft.clock.now == rules.time.starting_hour * HOUR and character.role is Role.PLAYER:
        # In another game, the coin on a sheet is the starting money that its book gives.
        coin = 0 if character.coin and rules.game.saves else rules.characters.starting_coin
        purse, rations = heads * coin, heads * rules.hunger.starting_rations
        draft.put(replace_or_refuse(party, purse=max(0, party.purse + purse), rations=max(0, party.rations + rations)))
    return draft.party.purse - party.purse


def _belongings_words(campaign: Campaign, character: Character, purse_change: int) -> str:
    """Sentences on the coin and gear that come or go with a character."""
    coin = [campaign.rules.money.words(character.coin)] if character.coin and tracks_coin(campaign) else []
    # The items of somebody who is removed stay behind, and have an entry of their own.
    gear = character.items if campaign.get(Character, character.id) or not campaign.rules.load.in_use else ()
    said = [f"With them: {listed((*coin, *gear), 999)}."] if coin or gear else []
    if purse_change and tracks_coin(campaign):
        said.append(
            f"The purse {'gains' if purse_change > 0 else 'loses'} {campaign.rules.money.words(abs(purse_change))}."
        )
    return " ".join(said)


class AddCharacters(Action):
    recruits: tuple[Recruit, ...]


@rule("add-characters")
def add_characters(draft: Draft, action: AddCharacters, dice: Dice) -> None:
    names = [recruit.name.strip() for recruit in action.recruits]
    if not names:
        raise Refusal("A character needs a name.")
    draft.name_act(f"add {names[0] if len(names) == 1 else counted(len(names), 'character')}")
    for recruit in action.recruits:
        character = enlist(draft, dice, recruit)
        brought = _belongings_words(draft, character, share_starting_kit(draft, character, 1))
        draft.log_bookkeeping(Topic.PARTY, f"{character.name} joins the party, with {character.hp} hp", brought)


class RemoveCharacter(Action):
    who: int


@rule("remove-character")
def remove_character(draft: Draft, action: RemoveCharacter, dice: Dice) -> None:
    character = draft.one(Character, action.who)
    draft.name_act(f"remove {character.name}")
    draft.remove(character)
    taken = _belongings_words(draft, character, share_starting_kit(draft, character, -1))
    for effect in draft.all(Timer):
        if effect.on == character.id:
            draft.remove(effect)
    update_after_party_change(draft)
    draft.log_bookkeeping(Topic.PARTY, f"{character.name} leaves the party", taken)


class EditCharacter(Action):
    who: int
    field: str
    value: JsonValue


@rule("edit-character")
def edit_character(draft: Draft, action: EditCharacter, dice: Dice) -> None:
    before, weariness = draft.one(Character, action.who), draft.rules.weariness
    if action.field in _NOT_BY_HAND or action.field not in Character.model_fields:
        raise Refusal(f"A character has no {action.field} to set.")
    after = replace_or_refuse(before, **{action.field: action.value})
    if action.field == "exhaustion" and after.exhaustion > weariness.most:
        raise Refusal(f"Exhaustion runs from 0 to {weariness.most}.")
    if after == before:
        return
    if action.field == "max_hp" and (before.hp == before.full_hp or before.hp > after.full_hp):
        after = after.replace(hp=after.full_hp)
    if action.field == "max_hp":
        after = after.replace(hp_awaits_class=False)
    what = f"{before.name}’s {_FIELD_WORDS.get(action.field, action.field.replace('_', ' '))}"
    draft.name_act(f"change {what}")
    draft.put(after)
    update_after_party_change(draft)
    old, new = (getattr(one, action.field) for one in (before, after))
    if isinstance(old, tuple):
        changes = (*(f"+ {one}" for one in new if one not in old), *(f"− {one}" for one in old if one not in new))
        draft.log_bookkeeping(Topic.PARTY, f"{what}: {', '.join(changes) or len(new)}")
    elif isinstance(old, Mapping):
        changed = (name for name in {**old, **new} if old.get(name) != new.get(name))
        said = (f"{name} {or_blank(old.get(name))} → {or_blank(new.get(name))}" for name in changed)
        draft.log_bookkeeping(Topic.PARTY, f"{what}: {', '.join(said)}")
    elif action.field == "armour_class":
        old, new = (armour.class_words(draft.rules.game, armour.armour_class(draft, one)) for one in (before, after))
        draft.log_bookkeeping(Topic.PARTY, f"{what}: {old} → {new}")
    elif action.field != "notes" and (action.field != "coin" or tracks_coin(draft)):
        draft.log_bookkeeping(Topic.PARTY, f"{what}: {or_blank(old)} → {or_blank(new)}")
    if action.field == "character_class":
        _roll_the_class_hit_die(draft, dice, draft.one(Character, after.id))
    if action.field == "exhaustion" and weariness.kills(after.exhaustion) and not after.dead:
        kill(draft, [after], " of exhaustion")


class SetDead(Action):
    """Kills a character or brings them back. Bringing them back also ends their retirement."""

    who: int
    dead: bool


@rule("set-dead")
def set_dead(draft: Draft, action: SetDead, dice: Dice) -> None:
    character, weariness = draft.one(Character, action.who), draft.rules.weariness
    if action.dead and not character.dead:
        draft.name_act(f"{character.name}’s death")
        kill(draft, [character])
    elif not action.dead and character.is_gone:
        draft.name_act(f"bring {character.name} back")
        exhaustion = weariness.most_survived if weariness.kills(character.exhaustion) else character.exhaustion
        room = 0 if draft.party.inside is None else draft.party.room
        draft.edit(character, dead=False, retired="", exhaustion=exhaustion, room=room)
        update_after_party_change(draft)
        if expedition := expedition_under_way(draft):
            draft.edit(expedition, dead=[name for name in expedition.dead if name != character.name])
        draft.log_public(
            Topic.PARTY, f"{character.name} {'lives after all' if character.dead else 'rejoins the party'}"
        )


class Retire(Action):
    who: int


@rule("retire")
def retire_character(draft: Draft, action: Retire, dice: Dice) -> None:
    character = living_character(draft, action.who)
    draft.name_act(f"retire {character.name}")
    retire(draft, character.id, "a survivor")


def living_character(campaign: Campaign, who: int) -> Character:
    """The character with this id. Refuses if they are dead or retired."""
    character = campaign.one(Character, who)
    if character.is_gone:
        raise Refusal(f"{character.name} {'is dead' if character.dead else 'has retired'}.")
    return character


def going(campaign: Campaign) -> list[Character]:
    """Those who are below or, in town, are ticked to go down."""
    return [one for one in campaign.living if not one.stays_in_town]


def sharers(campaign: Campaign) -> list[Character]:
    """The people among whom treasure is shared: in town, those who came back from the last expedition."""
    last = campaign.all(Expedition)[-1:] if campaign.rules.downtime.in_use and campaign.party.in_town else []
    return [one for one in campaign.people if last and one.id in last[0].came_back] or campaign.people


class SetMarchingOrder(Action):
    """Puts these characters first, in this order. The rest follow as they were."""

    order: tuple[int, ...]


@rule("set-marching-order")
def set_marching_order(draft: Draft, action: SetMarchingOrder, dice: Dice) -> None:
    draft.name_act("change the marching order")
    before = [one.id for one in draft.characters]
    for place, who in enumerate(dict.fromkeys((*action.order, *before))):
        draft.edit(draft.one(Character, who), order=place)
    if before != [one.id for one in draft.characters]:
        draft.log_bookkeeping(Topic.PARTY, f"Marching order: {listed((one.name for one in draft.living), 20)}")


class Ride(Action):
    who: int
    mount: int | None


@rule("ride")
def ride(draft: Draft, action: Ride, dice: Dice) -> None:
    rider = living_character(draft, action.who)
    if action.mount == rider.mount:
        return
    words = f"{rider.name} dismounts"
    if action.mount is not None:
        mount = living_character(draft, action.mount)
        if mount.role is not Role.ANIMAL or rider.role is Role.ANIMAL:
            raise Refusal("Only a person can ride, and only an animal can be ridden.")
        if other := next((one for one in draft.living if one.mount == mount.id), None):
            action.refuse_unless_overridden(f"{other.name} is already riding {mount.name}.")
        words = f"{rider.name} rides {mount.name}"
    draft.name_act(words)
    draft.edit(rider, mount=action.mount)
    draft.log_bookkeeping(Topic.PARTY, words)
