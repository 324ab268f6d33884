"""Reads what a trap does from the referee's own words, where they say plainly what the damage is and who escapes it."""

from referee_screen.common.lazy_pattern import lazy_pattern
from referee_screen.dice.in_words import DICE_OR_RANGE
from referee_screen.dice.notation import is_dice, spelled_out
from referee_screen.model.choices import Choice, DamageOutcome, Trial, Whom

_LONGEST = 400  # letters; a longer text has more to it than one roll
_DAMAGE = lazy_pattern(
    rf"(?i)(?<![\w-])({DICE_OR_RANGE})(?: points of| hp(?: of)?| hit points of)?(?: [a-z]+)? (?:damage|dmg)\b"
)
_SAVE = lazy_pattern(r"(?i)\bsav(?:e|es|ing)\b")
_HALVES = lazy_pattern(r"(?i)\b(?:for|takes?) half\b|\bhalves\b")
_AVOIDS = lazy_pattern(r"(?i)\bto (?:avoid|dodge|duck|jump|leap)\b|\b(?:negates|avoids)\b")
_OR_ELSE = lazy_pattern(r"(?i)\bsav(?:e|es|ing)\b[^.;]* or (?:(?:fall[^.;]*? (?:and|for) )?(?:takes? |suffers? )?)$")
_EVERYBODY = lazy_pattern(r"(?i)\b(?:every(?:one|body)|all (?:in|within|present)|the whole party)\b")
# Another roll, a repeated harm or a difficulty of its own: one button would get it wrong.
_MORE_TO_IT = lazy_pattern(
    r"(?i)\b(?:per|each|every|check|test|attacks?|hits?(?! points)|thac0|dc|if|unless|die|dies|plus|darts|arrows)\b"
    r"|%|(?<![\dd])[-+−]\d(?<!\d-\d)|\d[- ]in[- ]\d|\b\d+d\d+.*\b\d+d\d+"
)


def choice_from(words: str) -> Choice | None:
    """What springing the trap does, or None if that is for the referee to apply."""
    words = " ".join(words.replace("*", "").replace("vs.", "vs").split())
    found = list(_DAMAGE.finditer(words)) if len(words) <= _LONGEST else []
    if len(found) != 1 or not is_dice(found[0][1]) or _MORE_TO_IT.search(words.replace(found[0][1], "1d6")):
        return None
    dice = spelled_out(found[0][1])
    harm = (DamageOutcome(amount=dice),)
    choice = Choice(label="Spring", whom=Whom.ALL if _EVERYBODY.search(words) else Whom.SOME)
    saves = len(list(_SAVE.finditer(words)))
    if not saves:
        return choice.replace(outcomes=harm)
    if saves == 1 and _HALVES.search(words) and is_dice(half := f"({dice})/2"):
        return choice.replace(trial=Trial.SAVE, failure=harm, success=(DamageOutcome(amount=half),))
    if saves == 1 and (_AVOIDS.search(words) or _OR_ELSE.search(words[: found[0].start()])):
        return choice.replace(trial=Trial.SAVE, failure=harm)
    return None
