"""The options of the map editor's drop-down lists, and the fields of a prepared encounter."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from pydantic import JsonValue
from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtWidgets import QCompleter, QMenu, QWidget

from referee_screen.common.formatting import capitalised
from referee_screen.hexes.terms import Going
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.table import Table
from referee_screen.model.world import Land, Prepared
from referee_screen.rules.world import levels
from referee_screen.ui.core.autosave_text import Autosave
from referee_screen.ui.core.controller import CampaignController, Notice
from referee_screen.ui.core.page_helpers import tables_in_order
from referee_screen.ui.fields.binding import Binding
from referee_screen.ui.fields.link_fields import markdown_paragraph
from referee_screen.ui.fields.players_marks import ONCE_SHOWN, seen_by_players
from referee_screen.ui.fields.record_fields import LONGEST_NAME, RecordFields
from referee_screen.ui.fields.selection_fields import Options
from referee_screen.ui.fields.text_fields import InlineField
from referee_screen.ui.widgets.basics import Button, column, item, row
from referee_screen.ui.widgets.parse_input import UnclearNumber, number_in

GOINGS: Options[Going] = tuple((capitalised(going.value), going) for going in Going)
ATTITUDES = [(f"{by:+} to reactions".replace("-", "−") if by else "Indifferent", by) for by in range(6, -7, -1)]


def _tables(campaign: Campaign, likely: Callable[[Table], bool], none: str) -> Options[str]:
    tables = tables_in_order(campaign, likely)
    return [*([(none, "")] if none else []), *((table.name, table.id) for table in tables)]


def or_none_yet(campaign: Campaign, tables: Callable[[Campaign], Options[str]], table_id: str) -> Options[str]:
    """The tables, with words for the table that a level of a blank campaign names but does not have."""
    return [*([] if campaign.get(Table, table_id) else [("No table yet", table_id)]), *tables(campaign)]


def encounter_tables(campaign: Campaign, none: str = "") -> Options[str]:
    return _tables(campaign, lambda table: table.paired, none)


def effect_tables(campaign: Campaign, none: str = "") -> Options[str]:
    city = campaign.rules.city
    districts = campaign.get(Table, city.districts)
    likely = {depth.local_effects for depth in city.depths}
    likely.update(district.local_effects for district in (districts.rows if districts else ()))
    return _tables(campaign, lambda table: table.id in likely, none)


def climates(campaign: Campaign, none: str, *, can_be_mild: bool = True) -> Options[JsonValue]:
    names = levels.climates(campaign)
    yield none, None
    for name in names[:1] if can_be_mild else ():
        yield "Mild", {"name": name, "degree": 0}
    for name in names:
        for degree in (1, 2, 3):
            yield f"{capitalised(name)}, degree {degree}", {"name": name, "degree": degree}


def lands(held: Iterable[Land]) -> Options[int | None]:
    return [("None", None), *((land.name, land.id) for land in held)]


class Meeting(QWidget):
    """An encounter that waits in a hex or a room. Its number and words are folded away until it has a name."""

    def __init__(self, controller: CampaignController, name: str, changed: Callable[[JsonValue], object]) -> None:
        super().__init__()
        self._controller, self._changed = controller, changed
        self._shown: Prepared | None = None
        self._is_various = False
        self._fields = RecordFields(controller, Prepared, self._change)
        # The name is shown even when there is no record, since typing one makes it.
        binding = Binding(
            name,
            lambda: self._shown.name if self._shown else "",
            partial(self._change, "name"),
            is_various=lambda: self._is_various,
        )
        self._name = seen_by_players(InlineField(controller, binding, "A creature, or any name"), ONCE_SHOWN)
        self._name.setMaxLength(LONGEST_NAME)
        self._count = self._count_field()
        self._text = markdown_paragraph(
            self._fields, "text", "What they are doing", "What they are doing, and what they want"
        )
        self._names = QStringListModel(self)
        completer = QCompleter(self._names, self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self._name.setCompleter(completer)
        completer.activated.connect(self._choose)
        bestiary = Button(glyph="paw-print", look="flat", tip="Choose from the bestiary").opens(self._fill)
        self._clear = Button(pressed=lambda: self._choose(""), glyph="x", look="flat", tip="Nobody is here")
        self.setLayout(column(row(self._count, self._name, bestiary, self._clear, gap=4), self._text, gap=4))

    def _count_field(self) -> InlineField:
        def count() -> str:
            return self._fields.record.dice or str(self._fields.record.count)

        binding = Binding("How many", count, self._set_count, "A number, or dice such as 1d6 to roll when they are met")
        field = InlineField(self._controller, binding, autosave=Autosave.OFF)
        field.setFixedWidth(62)
        field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        return self._fields.add(field)

    def _set_count(self, text: str) -> None:
        """Whatever is not a number is sent as dice, and the rule says why it will not do."""
        try:
            number = number_in(text, whole=True)
        except UnclearNumber as problem:
            self._controller.notify(Notice(str(problem)))
            return
        if number is None and text.strip():
            self._send({"dice": text.strip()})
        else:
            self._send({"count": text if number is None else number, "dice": ""})

    def show_prepared(self, prepared: Sequence[Prepared | None]) -> None:
        self._is_various = any(one != prepared[0] for one in prepared)
        self._shown = None if self._is_various else prepared[0]
        self._name.refresh()
        if self._shown:
            self._fields.show(self._shown)
        for field in (self._count, self._text):
            field.setVisible(self._shown is not None)
        self._clear.setVisible(any(prepared))
        if (
            names := sorted(one.name for one in self._controller.campaign.keyed(Creature).values())
        ) != self._names.stringList():
            self._names.setStringList(names)

    def _fill(self, menu: QMenu) -> None:
        menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        for name in self._names.stringList():
            item(menu, name, partial(self._choose, name))

    def _choose(self, name: str) -> None:
        self._name.setModified(False)
        self._text.field.commit()
        self._change("name", name)

    def _change(self, key: str, value: JsonValue) -> None:
        self._send({key: value})

    def _send(self, changes: dict[str, JsonValue]) -> None:
        prepared = {**(self._shown.model_dump(mode="json") if self._shown else {}), **changes}
        self._changed(prepared if str(prepared.get("name", "")).strip() else None)
