"""The card in Now for a waiting question: a roll of real dice, a choice, or a list to tick."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QMenu, QWidget

from referee_screen.dice.notation import as_shown
from referee_screen.dice.rolling import extremes
from referee_screen.model.activity import WhenWeary
from referee_screen.model.rolls import Question
from referee_screen.rules.referee import rulings
from referee_screen.rules.time import weariness
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.forms.shared_widgets import tick
from referee_screen.ui.play.panels.cards.parts import (
    CardButton,
    Cell,
    Prompt,
)
from referee_screen.ui.play.panels.now.entry_cards import under_way
from referee_screen.ui.play.panels.now.total_field import RollField
from referee_screen.ui.widgets.basics import framed, item, tooltip
from referee_screen.ui.widgets.parse_input import read_total


class QuestionCard(Prompt):
    def __init__(self, controller: CampaignController, question: Question, panel: QWidget) -> None:
        is_a_roll = not (question.several or question.options)
        title = f"Roll {as_shown(question.slot.dice)}: {question.slot.label}" if is_a_roll else question.slot.label
        note = under_way(controller.campaign.agenda.activity)
        super().__init__("dices", title, question.detail, mood="ask", note=note)
        self._controller, self.question = controller, question
        self.total: RollField | None = None
        self.checkboxes: list[QCheckBox] = []
        if question.several:
            self._offer_checklist(panel)
        elif question.options:
            self._offer_choices()
        else:
            self._offer_roll()

    def _answer(self, value: int | None) -> None:
        self._controller.attempt(lambda: self._controller.engine.answer(value))

    def _offer_checklist(self, panel: QWidget) -> None:
        room = (panel.width() - 56) // 2 - 26
        grid = QGridLayout()
        grid.setVerticalSpacing(1)
        grid.setHorizontalSpacing(4)
        for index, option in enumerate(self.question.options):
            text = f"{index + 1} {option}" if index < 9 else option
            box = tick(panel.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room))
            box.setToolTip(tooltip(text))
            box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.checkboxes.append(box)
            grid.addWidget(box, *divmod(index, 2))
        self.add(framed(grid))

        def answer() -> None:
            self._answer(sum(1 << index for index, box in enumerate(self.checkboxes) if box.isChecked()))

        everyone = partial(self._answer, self.question.choices[-1])
        self.offer(
            [
                self.choice("As ticked", answer, first=True),
                self.choice("All rest", everyone, first=False),
                self._standing_order_button(),
            ]
        )

    def _standing_order_button(self) -> CardButton:
        def orders(_: QWidget, menu: QMenu) -> None:
            for order, text in ((WhenWeary.REST, "Always rest a turn"), (WhenWeary.PUSH_ON, "Always push on")):
                item(menu, text, partial(self._controller.do, rulings.GiveOrders(when_weary=order)))

        return CardButton("Always…", menu=orders, look="flat", tip="Give a standing order")

    def _offer_choices(self) -> None:
        buttons = [
            self.choice(text, partial(self._answer, index), first=index == 0)
            if index < 2
            else CardButton(text, partial(self._answer, index))
            for index, text in enumerate(self.question.options)
        ]
        if weariness.is_weary(self._controller.campaign):
            buttons.append(self._standing_order_button())
        self.offer(buttons)

    def _offer_roll(self) -> None:
        low, high = extremes(self.question.slot.dice)
        controls: list[Cell]
        if low >= 0 and high <= 9:
            faces = range(low, high + 1)
            controls = [CardButton(str(one), partial(self._answer, one), look="face", least_width=28) for one in faces]
        else:
            self.total = RollField(f"{low}–{high}", self._typed_total)
            controls = [self.total]
        self.first = CardButton(
            "Roll for me",
            partial(self._answer, None),
            command="first-choice",
            glyph="corner-down-left",
            tip="Let the program roll this one",
        )
        self.offer([*controls, self.first], gap=4)

    def _typed_total(self, text: str) -> None:
        self._controller.attempt(lambda: self._controller.engine.answer(read_total(text, self.question.slot.dice)))
