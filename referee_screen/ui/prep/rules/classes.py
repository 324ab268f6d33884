"""The editor for a game's classes: their names in a line, and below it the one that is open, with its level table."""

from collections.abc import Mapping
from functools import partial
from itertools import count
from typing import Any

from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QWidget

from referee_screen.model.ruleset.game import GameRules
from referee_screen.rules.sheets.armour import has_thac0
from referee_screen.ui.fields.record_forms.chips import HEIGHT, move, remove
from referee_screen.ui.fields.record_forms.field_spec import KEY, VALUE, Path, get, put
from referee_screen.ui.fields.record_forms.form_editors import TITLE_WIDTH, OptionRow
from referee_screen.ui.fields.record_forms.levels.grid import LevelGrid, LevelRow
from referee_screen.ui.fields.record_forms.record_form import RecordForm
from referee_screen.ui.fields.text_fields import LineField
from referee_screen.ui.widgets.basics import Button, column, discard, item, shortened
from referee_screen.ui.widgets.flow import Flow

_SAVES, _XP, _ATTACK = "saves", "xp", "attack"
_MARGIN = 12


class _OpenClass(QFrame):
    """One class. All its lists by level are rows of one grid."""

    def __init__(self, form: RecordForm, path: Path, menu: Button) -> None:
        super().__init__()
        self.setObjectName("card")
        self._form, self.path, self._fields = form, path, form.spec.at(path).fields
        # A class has a row for each of the game's saves, and chooses its skills and daily uses.
        self._options = [
            OptionRow(form, (*path, name), *([menu] if name == "name" else []), titles=TITLE_WIDTH - _MARGIN)
            for name, spec in self._fields.items()
            if not spec.is_by_level and name != _SAVES
        ]
        self._grid = LevelGrid(f"{form.name_of(path)}, by level", self._rows, self._save)
        self.setLayout(layout := column(self._options[0], self._grid, *self._options[1:], gap=4))
        layout.setContentsMargins(_MARGIN, 10, _MARGIN, 10)

    def _places(self) -> list[tuple[str, str | None]]:
        """For each row, the field that holds its numbers and, if that is a mapping, the name that they are under."""
        places: list[tuple[str, str | None]] = []
        for field, spec in self._fields.items():
            if spec.is_by_level:
                places.append((field, None))
            elif spec.holds_levels:
                names = [save["name"] for save in self._form.saved["game"][_SAVES]] if field == _SAVES else []
                names += [pair[KEY] for pair in get(self._form.saved, (*self.path, field))]
                places += [(field, name) for name in dict.fromkeys(names)]
        return places

    @property
    def _game(self) -> GameRules:
        return self._form.controller.campaign.rules.game

    def _is_thac0(self, field: str) -> bool:
        """An attack bonus is shown and typed as THAC0 if the game's books print that."""
        return field == _ATTACK and has_thac0(self._game)

    def _rows(self) -> list[LevelRow]:
        rows = []
        for field, name in self._places():
            spec, held = self._fields[field], get(self._form.saved, (*self.path, field))
            if self._is_thac0(field):
                rows.append(LevelRow("THAC0", list(map(self._game.turned, held)), thac0_from=self._game.turned(0)))
            elif name is None:
                rows.append(LevelRow(spec.title, held, spec.tip, goes_on=field != _XP))
            else:
                numbers: list[int] = next((pair[VALUE] for pair in held if pair[KEY] == name), [])
                rows.append(LevelRow(f"Save: {name}" if field == _SAVES else name, numbers, spec.title))
        return rows

    def _save(self, lists: Mapping[int, list[int]]) -> str:
        data, places = get(self._form.saved, self.path), self._places()
        for number, numbers in lists.items():
            field, name = places[number]
            if name is None:
                data = put(data, (field,), list(map(self._game.turned, numbers)) if self._is_thac0(field) else numbers)
            else:
                pairs = {pair[KEY]: pair[VALUE] for pair in data[field]} | {name: numbers}
                kept = [{KEY: key, VALUE: value} for key, value in pairs.items() if value or field != _SAVES]
                data = put(data, (field,), kept)
        return self._form.try_value(self.path, data)

    def refresh(self) -> None:
        for option in self._options:
            option.setHidden(self._form.is_switched_off(option.path))
            option.refresh()
        self._grid.refresh()


class ClassList(QWidget):
    def __init__(self, form: RecordForm, path: Path) -> None:
        super().__init__()
        self._form, self.path, self._index = form, path, 0
        self._tabs: list[Button] = []
        self._open: _OpenClass | None = None
        self._add = Button("Add a class", self._add_one, glyph="plus", look="flat")
        self._add.setAccessibleName(f"{form.name_of(path)}, add")
        self._add.setProperty("last", True)
        self._add.setFixedHeight(HEIGHT)
        self._flow, names = Flow(self._add, across=4, down=4), QWidget()
        names.setLayout(self._flow)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        names.setSizePolicy(policy)
        self._layout = column(names, gap=4)
        self.setLayout(self._layout)

    def refresh(self) -> None:
        classes = self._form.value(self.path)
        self._index = max(0, min(self._index, len(classes) - 1))
        self._make_tabs(len(classes))
        for number, (tab, one) in enumerate(zip(self._tabs, classes, strict=True)):
            tab.say(shortened(one["name"], 30))
            tab.setChecked(number == self._index)
        if self._open and (not classes or self._open.path[-1] != self._index):
            discard(self._open)
            self._open = None
        if classes and not self._open:
            menu = Button(glyph="ellipsis", look="flat", tip="Copy, move or remove this class").opens(self._fill)
            self._open = _OpenClass(self._form, (*self.path, self._index), menu)
            self._layout.addWidget(self._open)
        if self._open:
            self._open.refresh()

    def _make_tabs(self, wanted: int) -> None:
        if wanted == len(self._tabs):
            return
        while len(self._tabs) > wanted:
            discard(self._tabs.pop())
        self._flow.removeWidget(self._add)
        for number in range(len(self._tabs), wanted):
            self._tabs.append(tab := Button("", partial(self._turn_to, number)))
            tab.setCheckable(True)
            tab.setFixedHeight(HEIGHT)
            tab.setAccessibleName(self._form.name_of((*self.path, number)))
            self._flow.addWidget(tab)
        self._flow.addWidget(self._add)

    def _turn_to(self, number: int) -> None:
        self._form.finish_typing()
        self._index = number
        self._form.changed.emit()  # so that the page refreshes the new fields, and puts them in its tab order

    def _add_one(self) -> None:
        self._form.finish_typing()
        self._append(self._form.fresh(self.path)[0])

    def _add_a_copy(self) -> None:
        self._form.finish_typing()
        classes = get(self._form.saved, self.path)
        names = (f"{classes[self._index]['name'][:110]} {number}" for number in count(2))
        name = next(name for name in names if all(one["name"] != name for one in classes))
        self._append(classes[self._index] | {"name": name, "also_called": []})

    def _append(self, added: Any) -> None:
        if self._form.append(self.path, added):
            self._turn_to(len(self._tabs) - 1)
            if self._open and (name := self._open.findChild(LineField)):
                name.setFocus()
                name.selectAll()

    def _move(self, by: int) -> None:
        move(self._form, self.path, self._index, by)
        self._turn_to(self._index + by)

    def _fill(self, menu: QMenu) -> None:
        item(menu, "Make a copy", self._add_a_copy)
        if self._index:
            item(menu, "Move earlier", partial(self._move, -1))
        if self._index < len(self._tabs) - 1:
            item(menu, "Move later", partial(self._move, 1))
        item(menu, "Remove", partial(remove, self._form, self.path, self._index))
