"""The stat block on a creature's page: the numbers that the campaign's game uses, in its terms."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from referee_screen.drawing.base.fonts import sans
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Creature, Stat
from referee_screen.rules.core.action import Action
from referee_screen.rules.sheets import armour, creature_edits, creature_words
from referee_screen.rules.tables.bestiary_edits import PutCreature
from referee_screen.ui.core.autosave_text import Autosave
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.fields.binding import Binding
from referee_screen.ui.fields.text_fields import InlineField
from referee_screen.ui.widgets.basics import bold, column, framed, label, set_look

STORED = ("number", "hit_points", "morale", "target_number", "avoidance", "armour", "damage", "strength", "dexterity")
"""The numbers that the page's form edits as they are stored."""

_IN_WORDS = ("armour_class", "hit_dice", "attack_bonus", "xp")
_MAY_BE_BLANK = tuple(stat.value for stat in Stat if stat is not Stat.ARMOUR_CLASS)


def _in_use(campaign: Campaign) -> set[str]:
    always = {"number", "hit_points", "morale", "damage"}
    if armour.has_armour_class(campaign):
        return always | {*_IN_WORDS} - (set() if campaign.rules.game.creature_xp else {"xp"})
    return {*STORED} - ({"target_number", "avoidance"} if armour.has_fixed_armour(campaign) else set())


class CreatureNumbers:
    """Tiles for the numbers that are worked out or not known, to stand among the form's own."""

    def __init__(self, controller: CampaignController, creature: Callable[[], Creature | None]) -> None:
        self._controller, self._creature = controller, creature
        self.tiles: dict[str, QWidget] = {}
        self._parts = {name: self._tile(name) for name in (*_IN_WORDS, *_MAY_BE_BLANK)}

    def _tile(self, name: str) -> tuple[Callable[[str], None], InlineField]:
        title = str(Creature.model_fields[name].title)
        binding = Binding(title, partial(self._text, name), self._controller.text_slot(partial(self._edit, name)))
        field = InlineField(self._controller, binding, creature_words.UNKNOWN, Autosave.OFF, title=bold(19))
        caption = label(title, tone="muted", font=sans(12))
        caption.setIndent(3)
        field.setFixedWidth(max(caption.sizeHint().width(), 84))
        if name in _MAY_BE_BLANK:
            set_look(caption, "tone", "accent")
        self.tiles[name] = framed(column(caption, field, gap=1))
        return caption.setText, field

    def _text(self, name: str) -> str:
        creature = self._creature()
        return creature_edits.text_of(self._controller.campaign, creature, name) if creature else ""

    def _edit(self, name: str, text: str) -> Action:
        creature = self._creature() or Creature(name="?")
        changed = creature_edits.with_text(self._controller.campaign, creature, name, text.strip())
        return PutCreature(creature=changed, was=creature.name)

    def show(self, creature: Creature, forms_tiles: dict[str, QWidget]) -> None:
        """Shows each number that is in use once: in the form's tile if it is stored and known, and otherwise here."""
        campaign = self._controller.campaign
        in_use = _in_use(campaign)
        for name, (_, field) in self._parts.items():
            self.tiles[name].setVisible(name in in_use and (name in _IN_WORDS or name in creature.blank))
            field.refresh()
        self._parts["attack_bonus"][0](armour.attack_title(campaign.rules.game))
        for name in STORED:
            forms_tiles[name].setVisible(name in in_use and name not in creature.blank)
