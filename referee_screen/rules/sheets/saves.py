"""Saving throws: which of the game's saves a danger calls for, and what a character needs for it."""

import re
from collections.abc import Callable, Iterable, Mapping

from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import Choice, ConditionOutcome
from referee_screen.model.party import Character
from referee_screen.model.ruleset.game import CheckStyle, NamedSave, SaveStyle, at_level
from referee_screen.rules.sheets.classes import class_of
from referee_screen.rules.sheets.targets import Target, against_difficulty, known_modifier

AVERAGE_SCORE = 10


def matching_name(typed: str, names: Iterable[str]) -> str | None:
    """The name that a sheet or stat block means by "Fort", "D" or "Poison", if only one fits."""
    wanted, names = typed.strip().casefold(), list(names)
    tests: tuple[Callable[[str], object], ...] = (
        lambda name: name == wanted,
        lambda name: name.startswith(wanted) or wanted.startswith(name),
        lambda name: {one[:4] for one in _long_words(name)} & {one[:4] for one in _long_words(wanted)},
    )
    for fits in tests if wanted else ():
        if len(found := [name for name in names if fits(name.casefold())]) == 1:
            return found[0]
    return None


def _long_words(text: str) -> list[str]:
    return [word for word in re.findall(r"\w{3,}", text) if word not in ("and", "save", "saves")]


def by_the_games_names(campaign: Campaign, typed: Mapping[str, int]) -> dict[str, int]:
    """Those of these saves that the game has, under its own names for them."""
    names = [one.name for one in campaign.rules.game.saves]
    return {name: number for words, number in typed.items() if (name := matching_name(words, names))}


def save_against(campaign: Campaign, danger: str = "") -> NamedSave | None:
    """The save with this name, or the one that these words call for. None if the game has only one save."""
    saves, words = campaign.rules.game.saves, danger.casefold()
    if named := next((one for one in saves if one.name.casefold() == words), None):
        return named
    # “Pit: save vs. paralysis” has said which, whatever a pit would suggest.
    for said in re.finditer(r"\bsav\w+(?: throw)? (?:vs?\.?|versus|against) (\w{4,})|(\w{4,}) sav(?:e|ing)\b", words):
        if name := matching_name(said[1] or said[2], (one.name for one in saves)):
            return next(one for one in saves if one.name == name)

    def mentions(save: NamedSave) -> int:
        return sum(bool(re.search(rf"(?<!\w){re.escape(word.casefold())}", words)) for word in save.against)

    return max(saves, key=mentions, default=None)


def save_for_choice(campaign: Campaign, choice: Choice) -> NamedSave | None:
    conditions = (one.name for one in choice.failure if isinstance(one, ConditionOutcome))
    return save_against(campaign, choice.save or " ".join((choice.label, choice.failure_text, *conditions)))


def target_for_choice(campaign: Campaign, character: Character, choice: Choice) -> Target:
    return save_target(campaign, character, save_for_choice(campaign, choice))


def are_only_checks(campaign: Campaign) -> bool:
    """True if each save is just a check of a score, so that a sheet need not list both."""
    game = campaign.rules.game
    has_numbers = game.save_style is SaveStyle.NUMBER or any(kind.saves for kind in game.classes)
    return bool(game.saves) and not has_numbers and all(one.score for one in game.saves)


def save_number(campaign: Campaign, character: Character, save: NamedSave) -> int:
    """What the sheet shows: the number to reach, the whole bonus, or the score to stay under."""
    style, kind = campaign.rules.game.save_style, class_of(campaign, character)
    if save.name in character.saves:
        return character.saves[save.name]
    if style is SaveStyle.UNDER and save.score:
        return character.scores.get(save.score, AVERAGE_SCORE)
    listed = kind.saves.get(save.name, ()) if kind else ()
    if style is SaveStyle.DIFFICULTY:
        return at_level(listed, character.level) + known_modifier(campaign, character, save.score)
    return at_level(listed, character.level) if listed else character.save


def save_target(
    campaign: Campaign, character: Character, save: NamedSave | None, difficulty: int | None = None
) -> Target:
    die, game = campaign.rules.characters.save_die, campaign.rules.game
    if save is None:
        return Target(die, character.save)
    number = save_number(campaign, character, save)
    if game.save_style is SaveStyle.DIFFICULTY:
        return against_difficulty(die, game.difficulty if difficulty is None else difficulty, number)
    if game.save_style is SaveStyle.UNDER:
        return Target(die, number, under=True)
    bonus = known_modifier(campaign, character, save.score)
    return Target(die, number - bonus, why=f"{number}, at {bonus:+} for {save.score}" if bonus else "")


def save_title(save: NamedSave | None) -> str:
    """Such as "Reflex save", to follow "the" or somebody's name."""
    return f"{save.name} save" if save else "save"


def check_word(campaign: Campaign) -> str:
    """What the game calls a roll against a score."""
    return "save" if campaign.rules.game.save_style is SaveStyle.UNDER and are_only_checks(campaign) else "check"


def listed_saves(campaign: Campaign) -> tuple[NamedSave, ...]:
    """The named saves that a sheet has besides its scores."""
    return () if are_only_checks(campaign) else campaign.rules.game.saves


def number_words(campaign: Campaign, number: int) -> str:
    return f"{number:+}" if campaign.rules.game.save_style is SaveStyle.DIFFICULTY else str(number)


def has_difficulties(campaign: Campaign) -> bool:
    game = campaign.rules.game
    return game.checks is CheckStyle.DIFFICULTY or game.save_style is SaveStyle.DIFFICULTY
