"""Adding, resizing, rolling, stocking and deleting a level, for buttons, menus and keys alike."""

from collections.abc import Callable
from functools import partial

from pydantic import ValidationError
from PySide6.QtWidgets import QFormLayout, QMenu, QWidget

from referee_screen.common.errors import Problem
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.world import LARGEST_RADIUS, MAX_HEXES, Extent
from referee_screen.rules.core.action import Action
from referee_screen.rules.dealings.stocking import StockLevel
from referee_screen.rules.structures.structures import KeyStructures, Restock
from referee_screen.rules.world.level_generation import Hand, RollAhead
from referee_screen.rules.world.levels import DeleteLevel, NewLevel, ResizeLevel
from referee_screen.scenes.level import Overlay
from referee_screen.ui.fields.number_box import NumberBox
from referee_screen.ui.fields.record_fields import LONGEST_NAME
from referee_screen.ui.fields.selection_fields import Dropdown, TickBox
from referee_screen.ui.prep.map.base.editor_state import MapEditorState
from referee_screen.ui.widgets.basics import item, label
from referee_screen.ui.widgets.popover import PopoverForm, text_field

STOCK_TIP = "Rolls now all that play would have made when needed: hexes, structures, people, leads and factions’ seats."


def size_words(extent: Extent) -> str:
    if extent.radius:
        return f"A hexagon of radius {extent.radius}"
    return f"A rectangle, {extent.columns:,} across and {extent.rows:,} down"


def _spin(value: int, least: int, most: int) -> NumberBox:
    return NumberBox(least, most, value)


class SizeForm(PopoverForm):
    def __init__(
        self,
        anchor: QWidget,
        title: str,
        verb: str,
        start: Extent,
        other: tuple[str, QWidget],
        submit: Callable[[Extent], object],
    ) -> None:
        self._shape = Dropdown("Shape", (("Hexagon", True), ("Rectangle", False)))
        self._shape.show_value(bool(start.radius))
        self._shape.activated.connect(lambda: self._show())
        self._radius = _spin(start.radius or min(LARGEST_RADIUS, start.reach), 1, LARGEST_RADIUS)
        self._columns = _spin(start.columns or 2 * start.radius + 1, 3, MAX_HEXES // 3)
        self._rows = _spin(start.rows or 2 * start.radius + 1, 3, MAX_HEXES // 3)
        self._count = label(tone="muted")
        sizes = ("Radius", self._radius), ("Columns", self._columns), ("Rows", self._rows)
        super().__init__(
            anchor,
            title,
            (("Shape", self._shape), *sizes, ("", self._count), other),
            verb,
            lambda: submit(self._extent()),
        )
        for _, spin in sizes:
            spin.valueChanged.connect(self._show)
        self._show()
        first = self._radius if start.radius else self._columns
        first.setFocus()
        first.selectAll()

    def _extent(self) -> Extent:
        try:
            if self._shape.value:
                return Extent(radius=self._radius.number())
            return Extent(columns=self._columns.number(), rows=self._rows.number())
        except ValidationError:
            raise Problem(f"A level holds at most {MAX_HEXES:,} hexes.") from None

    def _show(self) -> None:
        for form in self.findChildren(QFormLayout):
            for spin in (self._radius, self._columns, self._rows):
                form.setRowVisible(spin, (spin is self._radius) == self._shape.value)
        try:
            self._count.setText(f"{self._extent().size:,} hexes")
        except Problem:
            is_unread = any(spin.fault for spin in (self._radius, self._columns, self._rows))
            self._count.setText("" if is_unread else f"More than {MAX_HEXES:,} hexes")


class LevelActions:
    def __init__(self, editor: MapEditorState) -> None:
        self._editor = editor

    def _in_a_form(self, action: Action) -> None:
        """Does an action from a form, which stays open and shows any refusal."""
        self._editor.finishing.emit()
        self._editor.controller.submit(action)

    def go_to(self, number: int) -> None:
        party = self._editor.campaign.party
        self._editor.controller.select(number, party.place if party.level == number else CENTRE)

    def step(self, by: int) -> None:
        numbers = [level.number for level in self._editor.campaign.levels]
        self.go_to(numbers[(numbers.index(self._editor.controller.level) + by) % len(numbers)])

    def fill_levels(self, anchor: QWidget, menu: QMenu) -> None:
        campaign = self._editor.campaign
        for level in campaign.levels:
            words = f"{level.name} (the party is here)" if level.number == campaign.party.level else level.name
            item(menu, words, partial(self.go_to, level.number), checked=level.number == self._editor.controller.level)
        menu.addSeparator()
        item(menu, "New level…", partial(self.new, anchor))

    def fill_hands(self, menu: QMenu) -> None:
        item(menu, "Roll the rest of this level, walking it…", menu.close).setEnabled(False)
        for hand in Hand:
            tip = f"Always takes the {hand}-most new exit, and backs up at dead ends."
            item(menu, f"By the {hand} hand", partial(self.roll_ahead, hand), tip=tip)
        menu.addSeparator()
        item(menu, "Stock the level", self.stock, tip=STOCK_TIP)

    def new(self, anchor: QWidget) -> None:
        campaign, name = self._editor.campaign, text_field(hint="Secret until you show it")
        name.setMaxLength(LONGEST_NAME)

        def make(extent: Extent) -> None:
            before = {level.number for level in campaign.levels}
            self._in_a_form(NewLevel(extent=extent, name=name.text()))
            self.go_to(next(level.number for level in campaign.levels if level.number not in before))

        SizeForm(anchor, "A new level", "Make it", Extent(radius=campaign.rules.city.radius), ("Name", name), make)

    def resize(self, anchor: QWidget) -> None:
        level = self._editor.level
        ways = TickBox("Open some ways through the old edge", tip="Otherwise the new ground is sealed off.", on=True)

        def resize(extent: Extent) -> None:
            self._in_a_form(ResizeLevel(level=level.number, extent=extent, open_ways=ways.isChecked()))

        SizeForm(anchor, "Grow or shrink this level", "Resize it", level.extent, ("", ways), resize)

    def delete(self) -> None:
        self._editor.do(DeleteLevel(level=self._editor.controller.level), "Deleting the level…")

    def roll_ahead(self, hand: Hand) -> None:
        level = self._editor.level
        working = f"Rolling ahead through {level.extent.size:,} hexes…"
        if self._editor.do(RollAhead(level=level.number, hand=hand), working):
            self._editor.show_overlay(Overlay.PATH, True)

    def key_all(self) -> None:
        self._editor.do(KeyStructures(level=self._editor.controller.level), "Keying the structures…")

    def stock(self) -> None:
        self._editor.do(StockLevel(level=self._editor.controller.level), "Stocking the level…")

    def restock(self, anchor: QWidget) -> None:
        days = _spin(self._editor.campaign.rules.structures.restock_days, 0, 9_999)
        everywhere = TickBox("On every level")

        def restock() -> None:
            level = None if everywhere.isChecked() else self._editor.controller.level
            self._in_a_form(Restock(days=days.number(), level=level))

        PopoverForm(
            anchor, "Restock visited structures", (("Days left alone", days), ("", everywhere)), "Restock", restock
        )
        days.selectAll()
