"""The section that the rules editor opens on: the choice of game, and the few things that most referees change."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from referee_screen.common.formatting import listed
from referee_screen.content import presets, ruleset_file
from referee_screen.content.shipped import GAMES, RULESETS
from referee_screen.drawing.base.fonts import sans
from referee_screen.model.rolls import USUAL_OWN_DICE, RollKind
from referee_screen.model.ruleset import Ruleset
from referee_screen.rules.referee.house_rules import UseRules
from referee_screen.rules.referee.renaming import score_successors
from referee_screen.rules.referee.rulings import ChooseOwnDice
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.page_helpers import do_or_raise
from referee_screen.ui.fields.binding import Binding
from referee_screen.ui.fields.record_forms.field_spec import Path
from referee_screen.ui.fields.record_forms.form_editors import DROPDOWN_WIDTH, TITLE_WIDTH
from referee_screen.ui.fields.selection_fields import ChoiceField, Options
from referee_screen.ui.widgets.basics import label, row

GAME, TIME, DICE = ("preset", "game"), ("preset", "time"), ("preset", "dice")

OPTIONS: dict[Path, str] = {
    GAME: "",
    TIME: "",
    ("hazard", "every_turns"): "Turns between encounter checks",
    ("combat", "depth"): "",
    ("game", "armour_class"): "",
    ("combat", "initiative"): "",
    ("town", "xp_for_a_coin"): "",
    ("resources", "light", "setting"): "Light is",
    ("resources", "food", "setting"): "Food is",
    ("resources", "load"): "",
    ("resources", "coin"): "",
    DICE: "",
}
"""Each with a title, if its own would not do out of its section."""

_OWN_GAME = "own"
_TIMES = {
    "megadungeon": "one die for all trouble",
    "event-die": "an event every turn",
    "classic": "1-in-6 monsters, torches timed",
}
_OWN_DICE = {
    (): "none: the program rolls everything",
    (RollKind.HAZARD,): "the hazard die",
    USUAL_OWN_DICE: "the hazard die, encounters, saves and fights",
}


def _games(controller: CampaignController) -> Options[str]:
    rules = controller.campaign.rules
    own = [] if presets.built_in_game(rules) else [(rules.game.name, _OWN_GAME)]
    return [*own, *((name, key) for key, name in GAMES.items())]


def _use(controller: CampaignController, rules: Ruleset, what: str, now: str) -> None:
    rules, tables = ruleset_file.fitted(rules, (), controller.campaign)
    do_or_raise(controller, UseRules(rules=rules, tables=tables, what=what, now=now))


def _choose_game(controller: CampaignController, game: str) -> str:
    old = controller.campaign.rules
    if game in (_OWN_GAME, presets.built_in_game(old)):
        return ""
    _use(controller, new := presets.with_game(old, game), "the game", GAMES[game])
    moved = listed(f"{gone} is now {come}" for gone, come in score_successors(old, new).items())
    return f"The game is now {GAMES[game]}. {f'On the sheets, {moved}. ' if moved else ''}Undo brings back the old one."


def _choose_time(controller: CampaignController, time: str) -> str:
    old = controller.campaign.rules
    if time != presets.preset_of(old).time:
        _use(controller, presets.with_time(old, time), "the way of keeping time", RULESETS[time])
    return ""


def _dice(controller: CampaignController) -> Options[tuple[RollKind, ...]]:
    offered = {controller.campaign.setup.own_dice: "those that you have ticked"} | _OWN_DICE
    return [(words, kinds) for kinds, words in offered.items()]


def _choose_dice(controller: CampaignController, kinds: tuple[RollKind, ...]) -> str:
    do_or_raise(controller, ChooseOwnDice(kinds=kinds))
    return ""


class PageSetting(NamedTuple):
    """A choice on the page that is no single option of the ruleset."""

    title: str
    tip: str
    options: Callable[[CampaignController], Options[Any]]
    chosen: Callable[[CampaignController], Any]
    choose: Callable[[CampaignController, Any], str]  # returns what to tell the referee


SETTINGS: dict[Path, PageSetting] = {
    GAME: PageSetting(
        "Which game?",
        "It sets classes, saves, coins and prices.",
        _games,
        lambda controller: presets.built_in_game(controller.campaign.rules) or _OWN_GAME,
        _choose_game,
    ),
    TIME: PageSetting(
        "Way of keeping time",
        "Each works with any game. Classic is the one that B/X has.",
        lambda controller: [(f"{name}: {_TIMES[key]}", key) for key, name in RULESETS.items()],
        lambda controller: presets.preset_of(controller.campaign.rules).time,
        _choose_time,
    ),
    DICE: PageSetting(
        "Rolls that you make with real dice",
        "You type in each result. The Dice menu has more.",
        _dice,
        lambda controller: controller.campaign.setup.own_dice,
        _choose_dice,
    ),
}


class SettingRow(QWidget):
    """One of the `SETTINGS`, laid out like an option."""

    def __init__(
        self, controller: CampaignController, setting: PageSetting, attempt: Callable[[Callable[[], str]], None]
    ) -> None:
        super().__init__()

        def choose(value: Any) -> None:
            attempt(partial(setting.choose, controller, value))
            self.refresh()  # back to the old value, if the new one was refused

        binding = Binding(setting.title, partial(setting.chosen, controller), choose, setting.tip)
        self.field = ChoiceField(binding, partial(setting.options, controller))
        self.field.setFixedWidth(DROPDOWN_WIDTH)
        self.title = label(setting.title, wrap=True)
        self.title.setFixedWidth(TITLE_WIDTH + 2)
        self.title.setContentsMargins(0, 5, 0, 0)
        self.title.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(line := row(self.title, self.field, gap=10))
        line.addWidget(label(setting.tip, tone="muted", font=sans(13), wrap=True), 1)

    def refresh(self) -> None:
        self.field.refresh()
