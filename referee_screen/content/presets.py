"""Which built-in game and way of keeping time a ruleset follows, and changing one of them without the other."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple

from pydantic import ValidationError

from referee_screen.common.errors import Problem
from referee_screen.content.shipped import GAMES, OUR_GAME, RULESETS, game_options, shipped_ruleset, time_options
from referee_screen.model.options import Option
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.ruleset.game import GameRules
from referee_screen.model.validation import field_message

_GAME_NAME = ("game", "name")


class Preset(NamedTuple):
    """A key of `RULESETS`, which are the ways of keeping time, with a key of `GAMES`."""

    time: str
    game: str

    @property
    def rules(self) -> Ruleset:
        return shipped_ruleset(self.time, self.game)


def _options_in(file: Mapping[str, Any]) -> set[Option]:
    return {(section, option) for section, options in file.items() if isinstance(options, dict) for option in options}


def _value(rules: Ruleset, option: Option) -> Any:
    return getattr(getattr(rules, option[0]), option[1])


def differences(rules: Ruleset, other: Ruleset, among: Iterable[Option]) -> list[Option]:
    return [option for option in among if _value(rules, option) != _value(other, option)]


@cache
def _name_of(game: str) -> str:
    return str(game_options(game).get("game", {}).get("name", GameRules.model_fields["name"].default))


def built_in_game(rules: Ruleset) -> str | None:
    """The key of the game that the rules name, or None if the game has a name of the referee's own."""
    return next((game for game in GAMES if _name_of(game) == rules.game.name), None)


def preset_of(rules: Ruleset) -> Preset:
    """The preset that the rules name. Under a name of the referee's own, it is the one that they are most like."""

    def likest(presets: list[Preset], files: Iterable[Mapping[str, Any]]) -> Preset:
        telling = {option for file in files for option in _options_in(file)}
        return min(presets, key=lambda preset: len(differences(rules, preset.rules, telling)))

    time, game = next((key for key, name in RULESETS.items() if name == rules.name), None), built_in_game(rules)
    time = time or likest([Preset(key, game or OUR_GAME) for key in RULESETS], map(time_options, RULESETS)).time
    return Preset(time, game) if game else likest([Preset(time, key) for key in GAMES], map(game_options, GAMES))


def with_options(rules: Ruleset, source: Ruleset, options: Iterable[Option]) -> Ruleset:
    """The rules with these options taken from the source. Raises a Problem if they do not go with the rest."""
    data: dict[str, Any] = {name: value if isinstance(value, str) else dict(value) for name, value in rules}
    for section, option in options:
        data[section][option] = _value(source, (section, option))
    try:
        return Ruleset.model_validate(data)
    except ValidationError as error:
        raise Problem(f"That does not go with your other rules. {field_message(error, Ruleset)}") from None


def with_game(rules: Ruleset, game: str) -> Ruleset:
    """The rules for another game. Only the options that the old game or the new one sets are changed."""
    old = preset_of(rules)
    options = {_GAME_NAME, *_options_in(game_options(old.game)), *_options_in(game_options(game))}
    if built_in_game(rules) is None:  # a game of the referee's own has set all of its section
        options |= {("game", option) for option in GameRules.model_fields}
    if ("characters", "schemes") in options:  # the set in use has to be one of them
        options.add(("characters", "scheme"))
    return with_options(rules, Preset(old.time, game).rules, options)


def with_time(rules: Ruleset, time: str) -> Ruleset:
    """The rules with another way of keeping time. The game, other house rules and a name of the referee's all stay."""
    old = preset_of(rules)
    options = _options_in(time_options(old.time)) | _options_in(time_options(time))
    changed = with_options(rules, Preset(time, old.game).rules, options - _options_in(game_options(old.game)))
    return changed.replace(name=RULESETS[time]) if rules.name in RULESETS.values() else changed
