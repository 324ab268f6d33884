"""One character in the party dock: a card or, in a crowd, a single line."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QFont
from PySide6.QtWidgets import QFrame

from referee_screen.common.formatting import capitalised
from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.model.party import LightSource
from referee_screen.rules.party import characters
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.forms.shared_widgets import hit_points_edit, max_hit_points_edit
from referee_screen.ui.play.panels.party.card_facts import CardFacts, LightFacts
from referee_screen.ui.play.panels.party.character_menu import fill_character_menu, open_sheet
from referee_screen.ui.play.panels.party.lights import fill_light_menu
from referee_screen.ui.widgets.basics import (
    STRETCH,
    Button,
    ElidedLabel,
    bold,
    column,
    empty,
    label,
    row,
    set_look,
    tooltip,
)
from referee_screen.ui.widgets.gauges import Pips

NARROWEST, WIDEST = 156, 236


class CharacterCard(QFrame):
    """What both sizes of card have: a name, hit points and a menu."""

    def __init__(self, controller: CampaignController, who: int, name: QFont, hp: QFont, max_hp: QFont) -> None:
        super().__init__()
        self._controller, self._who = controller, who
        self._shown: tuple[CardFacts, int] | None = None
        self.setObjectName("card")
        self.name = Button(pressed=lambda: open_sheet(controller, who, self), look="row")
        self.name.setFont(name)
        self.hp = hit_points_edit(controller, who, hp)
        self.max_hp = max_hit_points_edit(controller, who, max_hp)
        self._health = row(self.hp, label("/", tone="muted"), self.max_hp, gap=0)
        self.rolls = Button(glyph="dices", look="flat", tip="Checks, saves, marching order and more")
        self.rolls.opens(partial(fill_character_menu, controller, who, self))
        self.controls = self.name, self.hp, self.max_hp, self.rolls  # in the order in which Tab visits them

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.rolls.click()

    def show_facts(self, facts: CardFacts, width: int) -> None:
        if self._shown == (facts, width):
            return
        self._shown = facts, width
        self.setFixedWidth(width)
        self.setAccessibleDescription(facts.name)
        self.hp.show_value(str(facts.hp), "danger" if facts.hp * 2 <= facts.full_hp else "")
        self.max_hp.show_value(str(facts.full_hp), "danger" if facts.is_halved else "muted")
        room = width - self._show_the_rest(facts, width) - self.hp.sizeHint().width() - self.max_hp.sizeHint().width()
        self.name.say(self.name.fontMetrics().elidedText(facts.name, Qt.TextElideMode.ElideRight, room))
        self.name.explain(f"{facts.name}\n{facts.status or facts.description}\nOpen the character sheet")
        set_look(self.name, "tone", "muted" if facts.is_gone else "")

    def _show_the_rest(self, facts: CardFacts, width: int) -> int:
        """Shows what only this size of card has. Returns the pixels that it and the margins take from the name."""
        raise NotImplementedError


class SlimCard(CharacterCard):
    def __init__(self, controller: CampaignController, who: int) -> None:
        super().__init__(controller, who, serif(15), bold(14), sans(12))
        self._mark = label(font=bold(12))
        self.rolls.setFixedWidth(22)
        self.setLayout(row(self.name, self._mark, STRETCH, self._health, self.rolls, gap=0))

    def _show_the_rest(self, facts: CardFacts, width: int) -> int:
        if any(one.lit for one in facts.lights):
            self.rolls.show_icon("flame", "accent")
        else:
            self.rolls.show_icon("dices")
        mark = f"●{facts.exhaustion}" if facts.exhaustion else "!" if facts.status else ""
        self._mark.setText("†" if facts.is_dead else "down" if facts.is_down else mark)
        self._mark.setToolTip(tooltip(facts.status))
        set_look(self._mark, "tone", "danger" if facts.is_worn_out or facts.is_in_danger else "accent")
        return 44 + self._mark.fontMetrics().horizontalAdvance(self._mark.text() or "x")


class FullCard(CharacterCard):
    def __init__(self, controller: CampaignController, who: int) -> None:
        super().__init__(controller, who, serif(18), bold(16), sans(14))
        self._hp_word = label("hp ", tone="muted")
        self.exhaustion = Pips()
        self.exhaustion.chosen.connect(self._set_exhaustion)
        self._exhaustion_word = label(" exhaustion", tone="muted", font=sans(12))
        self.state = ElidedLabel(tone="muted", font=sans(13))
        self._lights = row(gap=0)
        self._light_buttons: dict[int, Button] = {}
        lower = column(
            row(self.exhaustion, self._exhaustion_word, STRETCH, self._lights, self.rolls, gap=0), self.state, gap=0
        )
        lower.setContentsMargins(5, 0, 0, 0)
        layout = column(row(self.name, STRETCH, self._health, self._hp_word, gap=0), lower, STRETCH, gap=0)
        layout.setContentsMargins(4, 2, 4, 4)
        self.setLayout(layout)

    def _set_exhaustion(self, level: int) -> None:
        self._controller.do(characters.EditCharacter(who=self._who, field="exhaustion", value=level))

    def _show_the_rest(self, facts: CardFacts, width: int) -> int:
        roomy, weariness = width > NARROWEST + 50, facts.weariness
        self._hp_word.setVisible(roomy)
        self._exhaustion_word.setVisible(roomy and len(facts.lights) < 2 and weariness.most <= 6)
        self.exhaustion.show_count(facts.exhaustion, weariness.most, "danger" if facts.is_worn_out else "accent")
        words = capitalised(weariness.words(facts.exhaustion))
        death = f" At {weariness.death_at} it is death." if weariness.death_at else ""
        self.exhaustion.setToolTip(tooltip(f"{words}.{death} Click to set."))
        self.exhaustion.setAccessibleName(words)
        self.state.setText(facts.status or facts.description)
        set_look(self.state, "tone", "danger" if facts.is_in_danger else "accent" if facts.status else "muted")
        self._show_lights(facts.lights[: 3 if roomy else 1])
        return 52 if roomy else 30

    def _show_lights(self, lights: list[LightFacts]) -> None:
        if list(self._light_buttons) != [one.id for one in lights]:
            empty(self._lights)
            self._light_buttons = {one.id: Button(look="flat") for one in lights}
            for light_id, button in self._light_buttons.items():
                button.setObjectName("lights")  # the command that does the same, so that the palette lists it once
                self._lights.addWidget(button.opens(partial(fill_light_menu, self._controller, light_id)))
        for one in lights:
            button = self._light_buttons[one.id]
            button.explain(f"A {one.source}: {one.state}")
            glyph = "moon" if not one.lit else "lantern" if one.source is LightSource.LANTERN else "flame"
            button.show_icon(glyph, "muted" if not one.lit else "danger" if one.failing else "accent")
