"""One character in the party dock."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMenu

from referee_screen.drawing.fonts import sans, serif
from referee_screen.model.clock import Timer
from referee_screen.model.party import Character, Light, LightSource
from referee_screen.rules import characters, scores
from referee_screen.rules.exhaustion import reminders
from referee_screen.ui.desk import Desk
from referee_screen.ui.panels.character_sheet import CharacterSheet, number_field
from referee_screen.ui.panels.lights import fill_light_menu
from referee_screen.ui.widgets.basics import STRETCH, Button, Line, column, empty, item, label, row, set_look, tooltip
from referee_screen.ui.widgets.gauges import Pips

NARROWEST, WIDEST = 156, 236


class CharacterCard(QFrame):
    def __init__(self, desk: Desk, character: Character) -> None:
        super().__init__()
        self._desk, self._who = desk, character.id
        self._shown: object = None
        self.setObjectName("card")
        self.setFixedWidth(WIDEST)
        self._hp_word = label("hp ", tone="muted")
        self.name = Button(pressed=lambda: CharacterSheet(desk, self._who, self), look="row")
        self.name.setFont(serif(18))
        self.hp = number_field(desk, character.id, "hp", "Hit points")
        self.most_hp = number_field(desk, character.id, "most_hp", "Maximum hit points", font=sans(14))
        self.exhaustion = Pips()
        self.exhaustion.chosen.connect(self._exhaust)
        self.state = Line(tone="muted", font=sans(13))
        self._lights = row(gap=0)
        self.rolls = Button(glyph="dices", look="flat", tip="Roll a check or a save").opens(self._fill_rolls)
        top = row(self.name, STRETCH, self.hp, label("/", tone="muted"), self.most_hp, self._hp_word, gap=0)
        middle = row(self.exhaustion, STRETCH, self._lights, self.rolls, gap=0)
        lower = column(middle, self.state, gap=0)
        lower.setContentsMargins(5, 0, 0, 0)
        layout = column(top, lower, STRETCH, gap=0)
        layout.setContentsMargins(4, 2, 4, 4)
        self.setLayout(layout)

    def _exhaust(self, level: int) -> None:
        self._desk.do(characters.EditCharacter(who=self._who, field="exhaustion", value=level))

    def show_character(self, character: Character, width: int) -> None:
        campaign = self._desk.campaign
        lights = [light for light in campaign.all(Light) if light.bearer == character.id]
        effects = [timer.name for timer in campaign.all(Timer) if timer.on == character.id]
        weariness = campaign.rules.weariness
        if self._shown == (character, lights, effects, weariness, width):
            return
        self._shown = character, lights, effects, weariness, width
        self.setFixedWidth(width)
        roomy = width > NARROWEST + 50
        self._hp_word.setVisible(roomy)
        self.hp.show_value(str(character.hp), "danger" if character.hp * 2 <= character.most_hp else "")
        self.most_hp.show_value(str(character.most_hp), "muted")
        room = width - (52 if roomy else 30) - self.hp.sizeHint().width() - self.most_hp.sizeHint().width()
        self.name.say(self.name.fontMetrics().elidedText(character.name, Qt.TextElideMode.ElideRight, room))
        self.name.explain(f"{character.name}\nOpen the character sheet")
        set_look(self.name, "tone", "muted" if character.dead else "")
        worn = reminders(campaign, character)
        self.exhaustion.show_count(
            character.exhaustion,
            weariness.most,
            "danger" if character.exhaustion * 2 >= weariness.most else "accent",
        )
        self.exhaustion.setToolTip(
            tooltip(f"Exhaustion {character.exhaustion}. At {weariness.most} it is death. Click to set.")
        )
        self.exhaustion.setAccessibleName(f"Exhaustion {character.exhaustion}")
        states = ["dead"] if character.dead else [*effects, *reversed(worn)]
        self.state.setText(", ".join(states) or ", ".join(filter(None, (character.ancestry, character.good_at))))
        set_look(self.state, "tone", "danger" if character.dead else "accent" if states else "muted")
        self._show_lights(lights[: 3 if roomy else 1])

    def _show_lights(self, lights: list[Light]) -> None:
        empty(self._lights)
        for light in lights:
            button = Button(look="flat", tip=f"A {light.source}, {'lit' if light.lit else 'unlit'}")
            glyph = "moon" if not light.lit else "lantern" if light.source is LightSource.LANTERN else "flame"
            button.show_icon(glyph, "accent" if light.lit else "muted")
            self._lights.addWidget(button.opens(partial(fill_light_menu, self._desk, light.id)))

    def _fill_rolls(self, menu: QMenu) -> None:
        campaign, do, who = self._desk.campaign, self._desk.do, self._who
        character = campaign.one(Character, who)
        for score in campaign.rules.characters.scores:
            value = character.scores.get(score, "not yet rolled")
            item(menu, f"{score} check ({value})", partial(do, scores.Check(who=who, score=score)))
        menu.addSeparator()
        item(menu, f"Save ({character.save} or over)", partial(do, scores.Save(who=who)))
        item(menu, "Save: say it passed", partial(do, scores.Save(who=who, passed=True)))
        item(menu, "Save: say it failed", partial(do, scores.Save(who=who, passed=False)))
