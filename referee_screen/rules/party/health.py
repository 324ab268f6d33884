"""Health: damage and hit points, exhaustion, fatigue, conditions, death and retirement."""

from collections.abc import Iterable

from referee_screen.common.formatting import capitalised, listed
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.encounter import Foe
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.party import Character, Fatigue, Light
from referee_screen.rules.core.expedition_totals import add_to_expedition
from referee_screen.rules.core.interrupts import stop_time

_HALF_SPEED, _CANNOT_MOVE = "half speed", "cannot move"  # as the shipped reminders word them


def hp_after_damage(one: Character | Foe, damage: int) -> int:
    return max(-9_999, one.hp - damage)


def hp_after_healing(one: Character | Foe, amount: int) -> int:
    """Healing stops at full hit points, and takes nothing from one who has more."""
    return max(one.hp, min(one.full_hp, one.hp + amount))


def shift_exhaustion(draft: Draft, who: Iterable[Character], by: int) -> list[Character]:
    """Adds exhaustion or takes it away, and returns the characters as they then are. It kills nobody."""
    return [draft.edit(one, exhaustion=max(0, min(draft.rules.weariness.most, one.exhaustion + by))) for one in who]


def exhaust(draft: Draft, who: Iterable[Character], steps: int, topic: Topic, title: str) -> None:
    """Adds exhaustion, reports it under this title, and kills those for whom it is fatal."""
    rules, worn = draft.rules.weariness, shift_exhaustion(draft, who, steps)
    draft.log(topic, title, exhaustion_words(draft, worn))
    kill(draft, [one for one in worn if rules.kills(one.exhaustion)], " of exhaustion")


def exhaustion_words(campaign: Campaign, who: list[Character]) -> str:
    rules = campaign.rules.weariness
    levels = sorted({one.exhaustion for one in who}, reverse=True)
    groups = [(level, listed(one.name for one in who if one.exhaustion == level)) for level in levels]
    if rules.states:
        return " ".join(f"{capitalised(rules.words(level))}: {names}." for level, names in groups)
    return f"Exhaustion is now {'; '.join(f'{level} for {names}' for level, names in groups)}." if groups else ""


def hurt(draft: Draft, who: int, damage: int) -> str:
    """Deals damage, and returns a sentence that says so.

    What being down means depends on the game, so nobody dies of damage here.
    """
    character = draft.one(Character, who)
    character = draft.edit(character, hp=hp_after_damage(character, max(0, damage)))
    left = f"{character.hp} hp left" if character.hp > 0 else f"down, at {character.hp} hp"
    if character.hp <= 0 and (draft.rules.game.wounds_score or draft.rules.game.dead_at_0):
        left = "no hp left"  # `wounds.take_wounds` says the rest
    return f"{character.name} takes {max(0, damage)} damage: {left}."


def heal_by_resting(draft: Draft, who: Iterable[Character], hit_points: int) -> str:
    """Heals those of these who are hurt but not down, and returns a sentence on it if anybody is the better."""
    hurt_ones = [one for one in who if hit_points and one.hp < one.full_hp and not draft.is_down(one)]
    healed = [draft.edit(one, hp=hp_after_healing(one, hit_points)) for one in hurt_ones]
    return f"Hit points now: {listed(f'{one.name} {one.hp}' for one in healed)}." if healed else ""


def afflict(draft: Draft, who: int, condition: str) -> None:
    """Gives a character a condition, unless they already have it."""
    character = draft.one(Character, who)
    draft.edit(character, conditions=with_condition(character.conditions, condition))


def with_condition(conditions: tuple[str, ...], condition: str) -> tuple[str, ...]:
    condition = condition.strip()[:120].strip()
    return (*conditions, condition)[-99:] if condition and condition not in conditions else conditions


def without_condition(conditions: tuple[str, ...], condition: str) -> tuple[str, ...]:
    return tuple(one for one in conditions if one.casefold() != condition.strip().casefold())


def shift_fatigue(draft: Draft, who: int, by: int, cause: str = "", *, halves: bool = False) -> Character:
    """Adds so much fatigue or, with less than 0, takes away the oldest."""
    had = draft.one(Character, who).fatigue
    more = [Fatigue(cause=cause, halves=halves)] * min(by, 999)
    return set_fatigue(draft, who, had[-by:] if by < 0 else (*had, *more))


def set_fatigue(draft: Draft, who: int, fatigue: tuple[Fatigue, ...]) -> Character:
    """Sets a character's fatigue. Hit points are halved, once only, while any of it came with a failed save."""
    before = draft.one(Character, who)
    after = before.replace(fatigue=fatigue[:999])
    if after.is_halved and not before.is_halved:
        withheld = max(0, before.hp) // 2
        after = after.replace(hp=before.hp - withheld, hp_withheld=withheld)
    elif before.is_halved and not after.is_halved:
        back = before.hp_withheld if before.hp > 0 else 0
        after = after.replace(hp=max(before.hp, min(before.max_hp, before.hp + back)), hp_withheld=0)
    return draft.put(after)


def kill(draft: Draft, who: list[Character], cause: str = "") -> None:
    if not who:
        return
    lit = [one for one in draft.all(Light) if one.lit and one.bearer in {dead.id for dead in who}]
    for character in who:
        draft.edit(character, dead=True)
    update_after_party_change(draft)
    add_to_expedition(draft, dead=tuple(one.name for one in who))
    title = f"{listed(one.name for one in who)} {'dies' if len(who) == 1 else 'die'}{cause}"
    nobody = "Nobody is left alive." if all(one.is_gone for one in draft.characters) else "Nobody below is left alive."
    draft.log_public(
        Topic.DEATH, title, _who_has_the_light(draft, lit) if draft.living else nobody, weight=Weight.ALERT
    )
    stop_time(draft)


def _who_has_the_light(campaign: Campaign, lights: list[Light]) -> str:
    """A sentence on the lights that the dead were holding, under rules that follow what they carried."""
    bearer = campaign.get(Character, campaign.one(Light, lights[0].id).bearer) if lights else None
    if bearer is None or not campaign.rules.load.in_use:
        return ""
    return f"{bearer.name} takes up the {lights[0].source if len(lights) == 1 else 'lights'}."


def retire(draft: Draft, who: int, as_what: str) -> None:
    character = draft.edit(draft.one(Character, who), retired=as_what[:200])
    update_after_party_change(draft)
    draft.log_public(Topic.PARTY, f"{character.name} retires as {as_what}", weight=Weight.ALERT)


def update_after_party_change(draft: Draft) -> None:
    """Puts lights, mounts, tasks and the current room right after somebody joins, dies or leaves."""
    living = [character.id for character in draft.living]
    for light in draft.all(Light):
        if light.bearer not in living:
            draft.edit(light, bearer=next((one.id for one in draft.people or draft.living), None))
    for character in draft.characters:
        if character.mount is not None and (character.mount not in living or character.is_gone):
            draft.edit(character, mount=None)
    board = draft.tasks
    if board.tasks:
        tasks = (task.replace(who=[who for who in task.who if who in living]) for task in board.tasks)
        draft.edit(board, tasks=[task for task in tasks if task.who])
    rooms = [character.room for character in draft.living]
    if rooms and draft.party.inside is not None and draft.party.room not in rooms:
        draft.edit(draft.party, room=max(rooms), inside=draft.party.inside if max(rooms) else None)


def _applied_effects(campaign: Campaign, character: Character) -> list[str]:
    rules = campaign.rules.privation
    degrees = {_HALF_SPEED: rules.half_speed_at, _CANNOT_MOVE: rules.carried_at}
    return [words for words, degree in degrees.items() if rules.in_use and 0 < degree <= character.exhaustion]


def reminders(campaign: Campaign, character: Character) -> tuple[str, ...]:
    """All the effects of a character's exhaustion, in words, whether or not the program applies them."""
    listed_effects = [words for words in campaign.rules.weariness.reminders[: character.exhaustion] if words]
    return (*listed_effects, *(one for one in _applied_effects(campaign, character) if one not in listed_effects))


def not_applied(campaign: Campaign, character: Character) -> list[str]:
    """The effects of a character's exhaustion that are left to the referee."""
    return [words for words in reminders(campaign, character) if words not in _applied_effects(campaign, character)]
