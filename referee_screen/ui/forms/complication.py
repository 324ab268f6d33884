"""Pick a complication, tick who has which kit, see the odds, and resolve it."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLabel, QScrollArea, QWidget

from referee_screen.common.errors import Problem
from referee_screen.dice.percent import percent
from referee_screen.drawing.base.fonts import sans
from referee_screen.model.ruleset import Complication, Procedure
from referee_screen.rules.party import complications
from referee_screen.rules.time import climate
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.forms.shared_widgets import TALLEST, tick
from referee_screen.ui.widgets.basics import Button, column, label, row, shortened
from referee_screen.ui.widgets.popover import PopoverForm, choice_field, text_field

_ONE_AT_A_TIME = (Procedure.TRAP, Procedure.REACTION, Procedure.STRENGTH)


class ComplicationForm(PopoverForm):
    def __init__(self, controller: CampaignController, anchor: QWidget) -> None:
        self._controller, self._campaign = controller, controller.campaign
        kinds = controller.campaign.rules.complications.kinds
        self.kind = choice_field((kind.name, kind.name) for kind in kinds)
        self.degree = choice_field((f"degree {degree}", degree) for degree in range(4))
        self.harm = text_field()
        self.harm.setFixedWidth(90)
        self.harm.setAccessibleName("Damage")
        self.degree.setAccessibleName("Degree")
        self.kind.setAccessibleName("Complication")
        self._harm_label = label(tone="muted")
        self.facing: dict[int, QCheckBox] = {}
        self.kit: dict[tuple[int, str], QCheckBox] = {}
        self.odds: dict[int, QLabel] = {}
        self._at_hand: set[tuple[int, str]] = set()
        self._holder = QScrollArea(widgetResizable=True)
        self._holder.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._remember = Button(
            "Keep these ticks for later",
            self._remember_kit,
            tip="Nothing is rolled now. Where a place is cold or hot, each day goes by what was last ticked.",
        )
        body = QWidget()
        body.setLayout(
            column(row(self.kind, self.degree, self._harm_label, self.harm, self._remember, None), self._holder)
        )
        body.setFocusProxy(self.kind)
        weather = climate.climate_here(controller.campaign)
        usual = next((kind.name for kind in kinds if kind.procedure is Procedure.TRAP), "")
        self.kind.setCurrentIndex(max(0, self.kind.findData(weather.name if weather else usual)))
        self._lay_out()
        self.kind.currentIndexChanged.connect(self._lay_out)
        self.degree.currentIndexChanged.connect(self._show_odds)
        super().__init__(anchor, "A complication", [("", body)], "Resolve", self._resolve)

    @property
    def _kind(self) -> Complication:
        return complications.complication_named(self._campaign, self.kind.currentData())

    def _lay_out(self) -> None:
        kind, people, weather = self._kind, self._campaign.people, climate.climate_here(self._campaign)
        pieces, small = (*kind.kit, complications.INGENIOUS), sans(13)
        self.facing, self.kit, self.odds, self._at_hand = {}, {}, {}, set()
        sheet, grid = QWidget(), QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        sheet.setLayout(grid)
        self._holder.setWidget(sheet)  # while it is empty, since each new parent would style every box again
        sheet.hide()
        for across, text in enumerate(("Who faces it", *pieces, "The odds")):
            heading = label(text, tone="muted", font=small, wrap=True)
            heading.setFixedWidth(290 if across > len(pieces) else 84 if across else 130)
            middle = Qt.AlignmentFlag.AlignHCenter if 0 < across <= len(pieces) else Qt.AlignmentFlag.AlignLeft
            heading.setAlignment(middle | Qt.AlignmentFlag.AlignBottom)
            grid.addWidget(heading, 0, across)
        for across, piece in enumerate((None, *pieces) if len(people) > 1 else ()):
            everyone = tick("" if piece else "Everyone", ticked=not piece and kind.procedure not in _ONE_AT_A_TIME)
            everyone.setAccessibleName(f"Everyone has {piece}" if piece else "Everyone faces it")
            everyone.clicked.connect(partial(self._tick_column, piece, everyone))
            grid.addWidget(everyone, 1, across, Qt.AlignmentFlag.AlignHCenter if piece else Qt.AlignmentFlag.AlignLeft)
        for down, one in enumerate(people, 2):
            self.facing[one.id] = tick(
                shortened(one.name, 15), ticked=one is people[0] or kind.procedure not in _ONE_AT_A_TIME
            )
            grid.addWidget(self.facing[one.id], down, 0)
            for across, piece in enumerate(pieces, 1):
                box = self.kit[one.id, piece] = tick("")
                box.setAccessibleName(f"{one.name} has {piece}")
                grid.addWidget(box, down, across, Qt.AlignmentFlag.AlignHCenter)
            self.odds[one.id] = label(font=small, wrap=True)
            grid.addWidget(self.odds[one.id], down, len(pieces) + 1)
        self._tick_what_is_at_hand()
        for box in self.facing.values():
            box.toggled.connect(self._tick_what_is_at_hand)
        for box in (*self.facing.values(), *self.kit.values()):
            box.toggled.connect(self._show_odds)
        self.degree.setCurrentIndex(weather.degree if weather and weather.name == kind.name else kind.degree)
        climbs = kind.procedure is Procedure.CLIMB
        self._harm_label.setText("The whole fall" if climbs else "Damage")
        self.harm.setText(self._campaign.rules.complications.whole_fall if climbs else kind.harm)
        for widget in (self.harm, self._harm_label):
            widget.setHidden(kind.procedure in (Procedure.EXPOSURE, Procedure.REACTION))
        self._remember.setHidden(kind.procedure is not Procedure.EXPOSURE)
        self._show_odds()
        sheet.show()

    def _tick_column(self, piece: str | None, everyone: QCheckBox) -> None:
        for who, facing in self.facing.items():
            box = self.kit[who, piece] if piece else facing
            with QSignalBlocker(box):
                box.setChecked(everyone.isChecked())
        self._tick_what_is_at_hand()
        self._show_odds()

    def _tick_what_is_at_hand(self) -> None:
        """Ticks the kit that needs no asking. That changes with who faces it, and the referee's own ticks stay."""
        people = [one for one in self._campaign.people if one.id in self.facing]
        kit = {one.id: complications.kit_beforehand(self._campaign, self._kind, [one])[one.id] for one in people}
        kit |= complications.kit_beforehand(
            self._campaign, self._kind, [one for one in people if self.facing[one.id].isChecked()]
        )
        was, self._at_hand = self._at_hand, {(who, piece) for who, pieces in kit.items() for piece in pieces}
        for key in was ^ self._at_hand:
            with QSignalBlocker(self.kit[key]):
                self.kit[key].setChecked(key in self._at_hand)

    def _ticked(self) -> dict[int, tuple[str, ...]]:
        who = [one for one, box in self.facing.items() if box.isChecked()]
        return {
            one: tuple(piece for (owner, piece), box in self.kit.items() if owner == one and box.isChecked())
            for one in who
        }

    def _show_odds(self) -> None:
        kit = self._ticked()
        for who, words in self.odds.items():
            odds = (
                complications.odds(self._campaign, self._kind, self.degree.currentData(), kit, who)
                if who in kit
                else {}
            )
            words.setText(
                ", ".join(name if chance == 1 else f"{name} {percent(chance)}" for name, chance in odds.items())
            )
        if sheet := self._holder.widget():
            width = sheet.sizeHint().width()
            height = sheet.heightForWidth(width)
            self._holder.setFixedSize(width + (14 if height > TALLEST else 0), min(height, TALLEST))

    def _resolve(self) -> None:
        if not self._ticked():
            raise Problem("Tick whoever faces it.")
        name, harm = self._kind.name, self.harm.text().strip()
        action = complications.FaceComplication(
            name=name, degree=self.degree.currentData(), kit=self._ticked(), harm=harm
        )
        self._controller.submit(action)

    def _remember_kit(self) -> None:
        self.close()
        self._controller.do(complications.RememberKit(name=self._kind.name, kit=self._ticked()))
