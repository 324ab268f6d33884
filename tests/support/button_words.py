"""Finding what a row's words name and its buttons do not do."""

import re

from referee_screen.model.choices import ItemOutcome, Trial
from referee_screen.rules.tables.plot_names import findings_of

DICE = r"\b\d*d\d+(?:[x+-]\d+)*"
NUMBER = rf"(?:{DICE}\]?|\d[\d,]*|\b(?:an?|one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty))"
# These hold what happens later or lasts a while, in words of their own.
LASTING = {"effect", "timer", "condition", "item"}

# For each kind of thing that words can name: how it is recognised, and the outcomes and trials that can do it.
KINDS = {
    "coin": (r"\b(?:sp|gp)\b", {"coin", "worth"}),
    "a supply": (rf"\blumens?\b|{NUMBER} (?:torch(?:es)?|rations?)\b", {"supply"}),
    "hit points": (r"\bhp\b|\bhit points?\b", {"damage", "healing"}),
    "damage": (rf"\b(?:takes?|taking|deals?|against) {DICE}", {"damage", "complication"}),
    "XP": (r"\bXP\b", {"xp"}),
    "exhaustion": (r"\bexhaustion\b", {"exhaustion"}),
    "fatigue": (r"\bfatigue\b", {"fatigue"}),
    "time": (rf"{NUMBER} (?:turns?|hours?)\b", {"time", *LASTING}),
    "a check": (r"(?-i:\b[A-Z][a-z]+) checks?\b|\b(?:a|one) check\b", {Trial.CHECK, "complication"}),
    "a save": (r"\bsav(?:es?|ing)\b(?! (?:half )?(?:an|one|two) (?:hour|turn))", {Trial.SAVE, "complication"}),
    "a chance": (r"\b\d[ -]in[ -]\d+\b|\bon (?:a )?\d\+", {Trial.CHANCE}),
    "a hazard roll": (r"\bhazard (?:roll|die)\b", {"noise"}),
    "a meal": (r"\ba meal\b", {"meal", "supply"}),
    "a bonus or penalty": (r"(?<![\w\]])[+-]\d|\b(?:dis)?advantage\b", {"attitude", "rule", *LASTING}),
    "lights going out": (r"\b(?:flames?|lights?) (?:go |blow )?out\b", {"light"}),
}


def gains_in(row):
    """The outcomes that no choice holds: a treasure's parts, and a plot's things, gift and reward."""
    gains = [*row.treasure, *(one.thing for one in (*findings_of(row), row.goal) if one)]
    gains += [row.lead.gift, *row.lead.reward] if row.lead else []
    return [one for one in (*gains, *(row.secret.treasure if row.secret else ())) if one]


def choices_in(row):
    """The choices of the row and its plot, and those of the items that they give, however deep."""

    def with_nested(choices):
        for choice in choices:
            yield choice
            yield from of_items(choice.every_outcome)

    def of_items(outcomes):
        return with_nested(choice for one in outcomes if isinstance(one, ItemOutcome) for choice in one.choices)

    own = [choice for one in (row, *findings_of(row), row.secret) if one for choice in one.choices]
    return [*with_nested(own), *of_items(gains_in(row))]


def outcomes_in(row):
    return [*gains_in(row), *(one for choice in choices_in(row) for one in choice.every_outcome)]


def undone(row):
    """What the row's words name and its buttons do not do."""
    story = (*row.story.traces, row.story.ending) if row.story else ()
    words, outcomes = " ".join((row.tell, row.text, *story)), outcomes_in(row)
    done = {*(one.do for one in outcomes), *(choice.trial for choice in choices_in(row))}
    if row.treasure or any(one.value for one in outcomes if one.do == "item"):
        done.add("worth")
    # A debt that falls due, or a bonus that an item gives, is kept in the words of its timer or item.
    kept = " ".join(f"{one.name} {getattr(one, 'text', '')}" for one in outcomes if one.do in LASTING)
    missing = [
        kind
        for kind, (pattern, ways) in KINDS.items()
        if re.search(pattern, words, re.I) and not ways & done and not re.search(pattern, kept, re.I)
    ]
    fields = "amount", "turns", "lasts", "count", "value", "uses", "number", "harm"
    amounts = {getattr(one, field, "") for one in outcomes for field in fields}
    amounts |= set(re.findall(rf"{DICE}|\d+", kept.replace(",", "")))
    if row.treasure:  # it takes its worth from the sums in the text
        words = re.sub(rf"\[?{NUMBER} sp\b", "", words)
    for dice, unit in re.findall(rf"\[({DICE})\] ?(sp|hp|lumens|torches|rations|turns|hours)?", words):
        if unit or dice in amounts:
            missing.append(f"[{dice}] is rolled apart from its button")
    unrolled = re.sub(r"\[.*?]", "", words).replace(",", "")
    return missing + [
        one for one in re.findall(rf"{DICE}|\b\d+(?= (?:sp|hp|XP|lumens)\b)", unrolled) if one not in amounts
    ]
