"""All that a character's card shows, as plain data, so that a card is touched only when that has changed."""

from collections.abc import Iterable
from typing import NamedTuple

from referee_screen.common.formatting import counted
from referee_screen.model.campaign import Campaign
from referee_screen.model.clock import Timer
from referee_screen.model.party import Character, Light, LightSource, Role
from referee_screen.model.ruleset.time import WearinessRules
from referee_screen.rules.core import resource_modes
from referee_screen.rules.indoors import tasks
from referee_screen.rules.party import load
from referee_screen.rules.party.health import reminders
from referee_screen.rules.sheets import armour, classes
from referee_screen.rules.supplies import light
from referee_screen.rules.town import advancement, henchmen


class LightFacts(NamedTuple):
    id: int
    source: LightSource
    lit: bool
    failing: bool
    state: str


class CardFacts(NamedTuple):
    name: str
    hp: int
    full_hp: int
    is_halved: bool
    is_down: bool
    is_dead: bool
    is_gone: bool
    exhaustion: int
    weariness: WearinessRules
    status: str  # whatever is affecting the character
    description: str  # only if there is no status
    lights: list[LightFacts]

    @property
    def is_worn_out(self) -> bool:
        return self.exhaustion * 2 >= (self.weariness.most if self.weariness.death_at else self.weariness.most + 1)

    @property
    def is_in_danger(self) -> bool:
        return self.is_dead or self.hp <= 0


def card_facts(campaign: Campaign, characters: Iterable[Character]) -> dict[int, CardFacts]:
    """What each of these characters' cards shows, by their ids."""
    timers, hired = campaign.all(Timer), [one.id for one in henchmen.henchmen(campaign)]
    lights: dict[int | None, list[LightFacts]] = {}
    for one in campaign.all(Light) if resource_modes.tracks_light(campaign) else ():
        shown = LightFacts(one.id, one.source, one.lit, one.failing, light.state_of(campaign, one))
        lights.setdefault(one.bearer, []).append(shown)
    facts, weariness = {}, campaign.rules.weariness
    for character in characters:
        status = ", ".join(_status_words(campaign, character, timers))
        facts[character.id] = CardFacts(
            name=character.name,
            hp=character.hp,
            full_hp=character.full_hp,
            is_halved=character.is_halved,
            is_down=campaign.is_down(character),
            is_dead=character.dead,
            is_gone=character.is_gone,
            exhaustion=character.exhaustion,
            weariness=weariness,
            status=status,
            description="" if status else _description(campaign, character, hired),
            lights=lights.get(character.id, []),
        )
    return facts


def _status_words(campaign: Campaign, character: Character, timers: list[Timer]) -> list[str]:
    """Whatever is affecting the character at present: wounds, a task, conditions, effects and load."""
    if character.is_gone:
        return ["dead" if character.dead else "retired"]
    rules, slots = campaign.rules, load.slots_of(campaign, character)
    states = ["stays in town"] if character.stays_in_town else []
    if campaign.is_down(character):
        states.append("down")
    if character.id in campaign.tasks.sitting_out:
        states.append("sitting out")
    if task := tasks.task_of(campaign, character.id):
        states.append(task.name.lower())
    if character.exhaustion and rules.weariness.states:
        states.append(rules.weariness.words(character.exhaustion))
    states += character.conditions
    states += [timer.name for timer in timers if timer.on == character.id]
    if character.fatigue:
        states.append(f"{len(character.fatigue)} fatigue{', half hp' if character.is_halved else ''}")
    if rules.resources.load == "counted" and slots is not None and load.slots_filled(campaign, character) > slots:
        states.append(f"over the limit, {load.slots_filled(campaign, character)}/{slots}")
    if load.is_carried(campaign, character):
        states.append("carried")
    states += reversed(reminders(campaign, character))
    return [state for state in states if state]


def _description(campaign: Campaign, character: Character, hired: list[int]) -> str:
    """The line that a card shows when the character has no status to report."""
    slots, mount = load.slots_of(campaign, character), campaign.get(Character, character.mount)
    parts = [armour.defence_words(campaign, character)]
    if campaign.rules.resources.load == "counted" and not campaign.rules.load.in_use:  # or Things has them
        parts.append(f"slots {load.slots_filled(campaign, character)}/{'?' if slots is None else slots}")
    if character.role is Role.HENCHMAN:
        parts.append(character.role.value)
    if character.id in hired:
        parts.append(f"loyalty {henchmen.loyalty_of(campaign, character)}")
    parts.append(_kind_and_level(campaign, character))
    if uses := classes.uses_a_day(campaign, character):
        parts.append(f"{sum(classes.uses_left(campaign, character).values())} of {counted(sum(uses.values()), 'use')}")
    # Only the end of the line may be cut off, and half a number would be of no use.
    parts += _progress(campaign, character), f"on {mount.name}" if mount else character.good_at
    return ", ".join(filter(None, parts))


def _kind_and_level(campaign: Campaign, character: Character) -> str:
    """Such as "fighter 2", "dwarf, level 1" or "mule". The usual ancestry goes without saying."""
    ancestry = "" if character.ancestry == campaign.rules.travel.usual_ancestry else character.ancestry
    if not classes.has_levels(campaign, character):
        return character.character_class or character.career or character.ancestry
    if character.character_class:
        return f"{character.character_class} {character.level}"
    return ", ".join(filter(None, (character.career or ancestry, f"level {character.level}")))


def _progress(campaign: Campaign, character: Character) -> str:
    if not classes.has_levels(campaign, character):
        return ""
    if advancement.level_earned(campaign, character) > character.level:
        return "due a level"
    needs = classes.xp_for_level(campaign, character, character.level + 1) if campaign.rules.downtime.in_use else None
    return f"{character.xp:,} / {needs:,} XP" if needs else f"{character.xp:,} XP"
