"""Creatures in the book: the line of numbers that follows one wherever it is met, and its entry in the bestiary."""

from dataclasses import replace

from referee_screen.common.formatting import capitalised
from referee_screen.export.passages import pointing, prose
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Bait, Creature, Stat
from referee_screen.model.reference import ReferenceKind
from referee_screen.model.table import Table
from referee_screen.players.book import Article, CrossReference, Passage, Voice, named_anchor, said
from referee_screen.rules.sheets import armour, creature_words, creatures
from referee_screen.rules.tables import bestiary

_SHORT = {
    "hit points": "hp",
    "hit dice": "hp",
    "target number": "TN",
    "avoidance": "AV",
    "damage": "Dmg",
    "armour": "Arm",
    "morale": "ML",
    "saves": "SV",
    "speed": "MV",
}
_MEANINGS = {
    "hp": "hit points",
    "AC": "armour class",
    "HD": "hit dice",
    "TN": "target number",
    "AV": "avoidance",
    "Dmg": "damage",
    "Arm": "armour, which is taken off each hit’s damage",
    "ML": "morale",
    "SV": "saving throw",
    "MV": "speed",
}
_NO_BREAK = "\u00a0"


def creature_anchor(name: str) -> str:
    return named_anchor(ReferenceKind.CREATURE, name)


class CreatureWords:
    """Finds creatures by name and words their numbers, each only once for a whole book."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._found: dict[str, Creature | None] = {}
        self._lines: dict[str, Passage] = {}

    def named(self, name: str) -> Creature | None:
        if name not in self._found:
            self._found[name] = bestiary.creature_named(self._campaign, name) if name else None
        return self._found[name]

    def link(self, name: str) -> CrossReference:
        creature = self.named(name)
        return CrossReference(name, creature_anchor(creature.name) if creature else "")

    def _numbers(self, creature: Creature) -> dict[str, str]:
        campaign = self._campaign
        numbers = creature_words.numbers(campaign, creature)
        found = {_SHORT.get(name, name): value for name, value in numbers.items() if value != "none"}
        if not armour.has_armour_class(campaign):
            first = {"hp": creatures.hit_points(campaign, creature) or creature_words.UNKNOWN}
            # Where the table rolls its own attacks the program shows none of these, but a stranger needs them.
            if not armour.has_fixed_armour(campaign) and Stat.HIT_POINTS not in creature.blank:
                first["TN"] = str(creatures.target_number(campaign, creature))
                first["AV"] = str(creatures.avoidance(campaign, creature))
            found = first | found
        if not campaign.rules.game.saves:
            found["SV"] = str(creature.save)
        found["MV"] = creature.movement or str(creature.speed)
        return found | ({"XP": found.pop("XP")} if "XP" in found else {})

    def numbers(self, name: str) -> Passage:
        """Such as "hp 2d8+2, TN 14, AV 0, Dmg 1d6, ML 7". It is blank for what is not in the bestiary."""
        if name not in self._lines:
            creature = self.named(name)
            numbers = self._numbers(creature) if creature else {}
            line = ", ".join(f"{heading}{_NO_BREAK}{value}" for heading, value in numbers.items())
            self._lines[name] = Passage(line, voice=Voice.NUMBERS)
        return self._lines[name]

    def abbreviations(self, these: list[Creature]) -> Passage:
        """Says what each heading in these creatures' numbers stands for."""
        used = {heading for one in these for heading in self._numbers(one)}
        meanings = "; ".join(f"{short} {words}" for short, words in _MEANINGS.items() if short in used)
        return Passage(f"{meanings}. A question mark is a number that nobody has given.", "The numbers")

    def brief(self, creature: Creature) -> Article:
        """What a fight needs, for a one-page sheet."""
        notes = prose(self._campaign, creature.notes, typed=True)
        passages = said(self.numbers(creature.name), Passage(creature.attacks, "Attacks"), notes)
        return Article(creature.name, passages, creature_anchor(creature.name))

    def article(self, creature: Creature) -> Article:
        campaign, brief = self._campaign, self.brief(creature)
        doing = "; ".join(f"{number} {one}" for number, one in enumerate(creature.doing, 1))
        passages = said(
            *brief.passages,
            Passage(creature.stat_line, "As written"),
            Passage(creature.want),
            Passage(creature.sign, "Sign", Voice.ALOUD),
            Passage(f"{doing}." if doing else "", f"Doing (d{len(creature.doing)})"),
            pointing(self._habits(creature)),
        )
        what = f"number appearing {creature_words.stated(creature, Stat.NUMBER)}"
        treasure = f", treasure {campaign.rules.money.words(creature.treasure)}" if creature.treasure else ""
        return replace(brief, passages=passages, what=what + treasure)

    def _habits(self, creature: Creature) -> list[str | CrossReference]:
        habits = [
            "shows a light" if creature.shows_light else "",
            "noisy" if creature.noisy else "",
            "" if creature.stops_for is Bait.NOTHING else f"in a chase, stops for {creature.stops_for}",
            "" if creature.edible else "inedible",
            "a thinking creature" if creature.thinking else "",
        ]
        words = capitalised("; ".join(filter(None, habits)))
        parts: list[str | CrossReference] = [f"{words}. "] if words else []
        if taint := self._campaign.get(Table, creature.taint):
            parts += ["If eaten: ", CrossReference(taint.name, named_anchor("table", taint.id)), "."]
        return parts
