"""Fields that several forms share."""

from collections.abc import Iterable

from PySide6.QtGui import QFont
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QScrollArea, QWidget

from referee_screen.dice.notation import is_dice
from referee_screen.dice.units import is_needless, split_unit
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.encounter import Foe
from referee_screen.model.party import Character
from referee_screen.rules.core.action import Action
from referee_screen.rules.party.characters import EditCharacter
from referee_screen.rules.sheets.saves import has_difficulties
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.widgets.basics import literal, shortened
from referee_screen.ui.widgets.inline_edit import InlineEdit
from referee_screen.ui.widgets.parse_input import read_hit_points, read_whole
from referee_screen.ui.widgets.popover import choice_field, text_field

TALLEST = 320  # pixels, of a list in a form


def who_field(characters: Iterable[Character], *first: tuple[str, object]) -> QComboBox:
    return choice_field((*first, *((shortened(one.name, 30), one.id) for one in characters)))


def hit_points_edit(controller: CampaignController, who: int, font: QFont | None) -> InlineEdit:
    """A character's hit points on their card, where "-5" takes five away."""

    def set_to(text: str) -> Action:
        one = controller.campaign.one(Character, who)
        return EditCharacter(who=who, field="hp", value=read_hit_points(text, one.hp, one.full_hp))

    return InlineEdit("Hit points", controller.text_slot(set_to), font=font)


def max_hit_points_edit(controller: CampaignController, who: int, font: QFont | None) -> InlineEdit:
    def set_to(text: str) -> Action:
        one = controller.campaign.one(Character, who)
        return EditCharacter(who=who, field="max_hp", value=read_whole(text, one.max_hp))

    return InlineEdit("Maximum hit points", controller.text_slot(set_to), font=font)


def number_or_dice(text: str) -> int | str:
    dice, unit = split_unit(text)
    return dice if is_dice(dice) and is_needless(unit) else read_whole(text)


def tick(text: str, *, ticked: bool = False) -> QCheckBox:
    box = QCheckBox(literal(text))
    box.setChecked(ticked)
    return box


def scrolled(content: QWidget, most: int = TALLEST) -> QWidget:
    """Puts a long list in a scroll area, so that its form fits on a laptop."""
    size = content.sizeHint()
    if size.height() <= most:
        return content
    area = QScrollArea(widgetResizable=True)
    area.setWidget(content)
    area.setFixedSize(size.width() + 14, most)
    return area


class Several(QWidget):
    """Check boxes for choosing one, some or all of the characters."""

    def __init__(self, characters: list[Character], chosen: Iterable[int] | None = None) -> None:
        super().__init__()
        wanted = [one.id for one in characters] if chosen is None else list(chosen)
        self.boxes = {one.id: tick(shortened(one.name, 16), ticked=one.id in wanted) for one in characters}
        self.everyone = tick("Everyone", ticked=len(wanted) == len(characters))
        self.everyone.clicked.connect(self._tick_all)
        across = 2 if len(characters) <= 6 else 4
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 3, 0, 0)
        grid.addWidget(self.everyone, 0, 0)
        for index, box in enumerate(self.boxes.values()):
            box.clicked.connect(lambda: self.everyone.setChecked(len(self.chosen) == len(self.boxes)))
            grid.addWidget(box, 1 + index // across, index % across)
        self.setFocusProxy(self.everyone)

    def _tick_all(self, ticked: bool) -> None:
        for box in self.boxes.values():
            box.setChecked(ticked)

    @property
    def chosen(self) -> tuple[int, ...]:
        return tuple(who for who, box in self.boxes.items() if box.isChecked())


class DifficultyField:
    """The line of a form for a roll's difficulty. In a game that has none, there is no line."""

    def __init__(self, campaign: Campaign) -> None:
        usual = str(campaign.rules.game.difficulty)
        self.lines = [("Difficulty", text_field(hint=usual))] if has_difficulties(campaign) else []

    def value(self) -> int | None:
        return next((read_whole(field.text()) for _, field in self.lines if field.text().strip()), None)


def with_hit_points(fighter: Character | Foe, longest: int) -> str:
    is_unknown = isinstance(fighter, Foe) and fighter.hp_unknown
    return f"{shortened(fighter.name, longest)}: {'?' if is_unknown else fighter.hp} hp"
