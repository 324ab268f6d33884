"""Exhaustion, and the death at the end of it."""

from collections.abc import Iterable

from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.party import Character, Light
from referee_screen.rules.agenda import stop_time
from referee_screen.words import listed


def exhaust(draft: Draft, who: Iterable[Character], steps: int, topic: Topic, title: str) -> None:
    """Adds exhaustion and reports it under that title."""
    death_at = draft.rules.weariness.death_at
    worn = [draft.edit(one, exhaustion=min(death_at, one.exhaustion + steps)) for one in who]
    draft.log(topic, title, exhaustion_words(worn))
    die(draft, [one for one in worn if one.exhaustion >= death_at], " of exhaustion")


def exhaustion_words(who: list[Character]) -> str:
    levels = sorted({one.exhaustion for one in who}, reverse=True)
    parts = [f"{level} for {listed(one.name for one in who if one.exhaustion == level)}" for level in levels]
    return f"Exhaustion is now {'; '.join(parts)}." if parts else ""


def die(draft: Draft, who: list[Character], cause: str = "") -> None:
    if not who:
        return
    for character in who:
        draft.edit(character, dead=True)
    hand_lights_on(draft)
    title = f"{listed(one.name for one in who)} {'dies' if len(who) == 1 else 'die'}{cause}"
    draft.log(Topic.DEATH, title, "" if draft.living else "Nobody is left alive.", weight=Weight.ALERT)
    stop_time(draft)


def hand_lights_on(draft: Draft) -> None:
    """Somebody always picks up the lantern."""
    living = [character.id for character in draft.living]
    for light in draft.all(Light):
        if light.bearer not in living:
            draft.edit(light, bearer=next(iter(living), None))


def reminders(campaign: Campaign, character: Character) -> tuple[str, ...]:
    """What this much exhaustion does. It depends on the game being played, so the program does not apply it."""
    return tuple(filter(None, campaign.rules.weariness.reminders[: character.exhaustion]))
