"""Words for the creatures that wait in a hex or a room, which agree with their number and give it only once."""

import re
from collections import Counter
from collections.abc import Iterable

from referee_screen.common.formatting import capitalised, listed
from referee_screen.dice.in_words import DICE_OR_RANGE
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.world import Prepared
from referee_screen.model.world.survivor import Survivor
from referee_screen.rules.tables import bestiary, stat_lines, unknown_names

_MOST_WOUNDS_LISTED = 8


def kind_of(campaign: Campaign, survivor: Survivor) -> Creature:
    unlisted = bestiary.made_up(survivor.creature, "1").replace(plural=survivor.plural)
    creature = campaign.get(Creature, survivor.creature) or unlisted
    is_as_listed = survivor.stat_line in ("", creature.stat_line)
    return creature if is_as_listed else stat_lines.from_stat_line(creature, survivor.stat_line, campaign.rules.game)


def kind_waiting(campaign: Campaign, waiting: Prepared) -> Creature:
    """The creature that a prepared encounter is named for."""
    known = bestiary.named_among((kind_of(campaign, one) for one in waiting.survivors), waiting.name)
    known = known or bestiary.creature_named(campaign, waiting.name)
    return known or bestiary.made_up(waiting.name, waiting.dice or str(waiting.count))


def survivors_words(survivors: Iterable[Survivor]) -> str:
    """Names them by kind: "2 Goblins and Ogre"."""
    kinds = Counter((one.creature, one.plural) for one in survivors)
    return listed(Creature(name=name, plural=plural).so_many(count) for (name, plural), count in kinds.items())


def waiting_title(campaign: Campaign, waiting: Prepared) -> str:
    """Who waits, and how many: "Basilisk", "6 Ghouls" or "1d6 Ghouls"."""
    creature = kind_waiting(campaign, waiting)
    others = [one for one in waiting.survivors if waiting.dice or one.creature != creature.name]
    title = creature.so_many(waiting.dice or waiting.count)
    return f"{title}, with {survivors_words(others)}" if others else title


def waiting_text(campaign: Campaign, waiting: Prepared) -> str:
    """What is said of those who wait, with their wounds, and without the name and number that the title gives."""
    creature = kind_waiting(campaign, waiting)
    # Only those that are in the text, since each new pattern is slow to compile.
    said = [one for one in (creature.called(2), waiting.name, creature.name) if one.lower() in waiting.text.lower()]
    names = "|".join(map(re.escape, said)) if said else "(?!)"
    number = rf"\[?(?:{DICE_OR_RANGE}|\d+)\]?"
    repeated = rf"(?:(?:{number}|One) of them|{number} (?:{names})|(?:{names}) \({number}\))(?:[,.:;]\s*|\s+|$)"
    text = re.sub(rf"^(?:{repeated}|{waiting.count} (?=[a-z]))", "", waiting.text.strip(), flags=re.I)
    text = capitalised(text) if text != waiting.text.strip() else text
    if unknown_names.is_unknown(campaign, waiting):
        text = f"{text}{'.' if text[-1:].isalnum() else ''} {unknown_names.NOT_LISTED}.".strip()
    marked = [one for one in waiting.survivors if one.hp < one.max_hp or one.conditions]
    states = [
        " ".join((one.name, f"({', '.join((f'{one.hp} of {one.max_hp} hp', *one.conditions))})")) for one in marked
    ]
    return f"{text} From the last fight: {listed(states, _MOST_WOUNDS_LISTED)}.".strip() if states else text


def waiting_words(campaign: Campaign, waiting: Prepared) -> str:
    return f"{waiting_title(campaign, waiting)}. {waiting_text(campaign, waiting)}".strip()
