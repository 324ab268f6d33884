"""Everything about one character. Each field is saved as it is left."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QFont
from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from referee_screen.drawing.fonts import sans, serif
from referee_screen.model.party import Character
from referee_screen.rules import characters, speeds
from referee_screen.rules.action import Action
from referee_screen.rules.scores import Check, SetScore, modifier
from referee_screen.ui.desk import Desk
from referee_screen.ui.typed import read_whole
from referee_screen.ui.widgets.basics import STRETCH, Button, column, label, row, say
from referee_screen.ui.widgets.popover import Popover, choice_field, form_layout
from referee_screen.ui.widgets.value import Value


def number_field(desk: Desk, who: int, field: str, name: str, *, font: QFont | None = None, snug: bool = True) -> Value:
    def set_to(text: str) -> Action:
        now = getattr(desk.campaign.one(Character, who), field)
        return characters.EditCharacter(who=who, field=field, value=read_whole(text, now))

    return Value(name, desk.typed(set_to), font=font, snug=snug)


class CharacterSheet(Popover):
    def __init__(self, desk: Desk, who: int, anchor: QWidget) -> None:
        super().__init__(anchor)
        self._desk, self._who = desk, who
        rules, plain = desk.campaign.rules, sans(14)
        self.texts = {
            "name": Value("Name", desk.typed(partial(self._edit, "name")), font=serif(20), snug=False),
            "good_at": Value("Good at", desk.typed(partial(self._edit, "good_at")), font=plain, snug=False),
            "augur": Value("Birth augur: a change to speed", desk.typed(self._with_augur), font=plain, snug=False),
            "save": number_field(desk, who, "save", "Save", font=plain, snug=False),
            "exhaustion": number_field(desk, who, "exhaustion", "Exhaustion", font=plain, snug=False),
        }
        self.speed = Value("Speed. Leave it blank to work it out", desk.typed(self._with_speed), font=plain, snug=False)
        armours = ((f"{name} ({change:+})" if change else name, name) for name, change in rules.travel.armour.items())
        self.choices = {
            "ancestry": choice_field((f"{name} ({speed})", name) for name, speed in rules.travel.speeds.items()),
            "armour": choice_field((("none", ""), *armours)),
        }
        for field, box in self.choices.items():
            box.activated.connect(partial(self._chosen, field, box))
        self.scores = {
            score: Value(score, desk.typed(partial(self._with_score, score)), snug=False)
            for score in rules.characters.scores
        }
        self._modifiers = {score: label(tone="muted") for score in self.scores}
        self._error = label(tone="danger", wrap=True)
        self._life = Button(pressed=self._toggle_death)
        remove = Button(
            "Remove from the party", partial(self._leave_with, characters.RemoveCharacter(who=who)), look="flat"
        )
        details = form_layout(
            (
                ("Good at", self.texts["good_at"]),
                ("Ancestry", self.choices["ancestry"]),
                ("Armour", self.choices["armour"]),
                ("Birth augur", self.texts["augur"]),
                ("Speed", self.speed),
                ("Save", self.texts["save"]),
                ("Exhaustion", self.texts["exhaustion"]),
            )
        )
        self.texts["good_at"].setMinimumWidth(170)
        desk.changed.connect(self._refresh)
        desk.noticed.connect(self._show_notice)
        self._error.hide()
        self._refresh()
        blank = label("A blank score is rolled when it is first needed.", tone="muted", font=sans(13))
        body = row(details, column(self._score_grid(), blank), gap=22)
        self.open(column(self.texts["name"], body, self._error, row(self._life, STRETCH, remove), gap=12))
        self.setFocus()

    def _score_grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(0, 1)
        for line, (score, field) in enumerate(self.scores.items()):
            field.setPlaceholderText("–")
            field.setFixedSize(46, 28)
            field.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self._modifiers[score].setMinimumWidth(24)
            check = Button("Check", partial(self._leave_with, Check(who=self._who, score=score)), look="chip")
            check.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Tab goes from score to score
            for place, widget in enumerate((label(score), field, self._modifiers[score], check)):
                grid.addWidget(widget, line, place)
        return grid

    @property
    def _character(self) -> Character:
        return self._desk.campaign.one(Character, self._who)

    def _edit(self, field: str, value: str | int | None) -> Action:
        return characters.EditCharacter(who=self._who, field=field, value=value)

    def _with_augur(self, text: str) -> Action:
        return self._edit("augur", read_whole(text.strip() or "0"))

    def _with_speed(self, text: str) -> Action:
        now = speeds.speed_of(self._desk.campaign, self._character)
        return self._edit("speed", read_whole(text, now) if text.strip() else None)

    def _with_score(self, score: str, text: str) -> Action:
        value = read_whole(text, self._character.scores.get(score)) if text.strip() else None
        return SetScore(who=self._who, score=score, value=value)

    def _chosen(self, field: str, box: QComboBox, index: int) -> None:
        self._desk.do(self._edit(field, box.itemData(index)))

    def _toggle_death(self) -> None:
        self._leave_with(characters.SetDead(who=self._who, dead=not self._character.dead))

    def _leave_with(self, action: Action) -> None:
        self.close()
        self._desk.do(action)

    def _refresh(self) -> None:
        campaign = self._desk.campaign
        character = campaign.get(Character, self._who)
        if character is None:
            return
        for field, value in self.texts.items():
            value.show_value(str(getattr(character, field)))
        self.speed.show_value(str(speeds.speed_of(campaign, character)))
        for field, box in self.choices.items():
            box.setCurrentIndex(box.findData(getattr(character, field)))
        for score, value in self.scores.items():
            number = character.scores.get(score)
            value.show_value("" if number is None else str(number))
            self._modifiers[score].setText("" if number is None else f"{modifier(campaign, number):+}")
        self._life.say("Bring back to life" if character.dead else "Mark as dead")

    def _show_notice(self) -> None:
        say(self._error, self._desk.notice.text if self._desk.notice else "")

    def closeEvent(self, event: QCloseEvent) -> None:
        for value in self.findChildren(Value):
            value.commit()
        super().closeEvent(event)
