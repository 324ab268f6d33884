"""The inspector for a level: its name, size, tables and climate, and stocking its structures."""

from collections.abc import Iterator

from pydantic import JsonValue

from referee_screen.common.formatting import counted
from referee_screen.hexes.grid import Place
from referee_screen.model.world import Hex, Level, Structure
from referee_screen.rules.world import stray_notes
from referee_screen.rules.world.levels import EditLevel, cut_off, find_cut_off
from referee_screen.ui.fields.players_marks import ShowName
from referee_screen.ui.fields.record_fields import RecordFields
from referee_screen.ui.prep.map.base import choices
from referee_screen.ui.prep.map.base.editor_state import MapEditorState
from referee_screen.ui.prep.map.base.inspector import Inspector, heading, named
from referee_screen.ui.prep.map.base.level_actions import STOCK_TIP, LevelActions, size_words
from referee_screen.ui.prep.map.inspectors.stray_notes import StrayNotes
from referee_screen.ui.widgets.basics import STRETCH, Button, column, label, row
from referee_screen.ui.widgets.slices import Slices

COUNTED_AT_ONCE = 1_000  # hexes


class LevelInspector(Inspector):
    def __init__(self, editor: MapEditorState, work: LevelActions) -> None:
        super().__init__()
        self._editor, self._level = editor, editor.controller.level
        self._searched: object = None
        self._counting = Slices(self)
        fields = self._fields = RecordFields(editor.controller, Level, self._change)
        self._about, self._stocked = label(tone="muted", wrap=True), label(tone="muted", wrap=True)
        tables = named(
            fields.choice(
                "encounters",
                "Encounters",
                lambda: choices.or_none_yet(editor.campaign, choices.encounter_tables, editor.level.encounters),
            ),
            fields.choice(
                "local_effects",
                "Local effects",
                lambda: choices.or_none_yet(editor.campaign, choices.effect_tables, editor.level.local_effects),
            ),
            fields.choice("climate", "Climate", lambda: choices.climates(editor.campaign, "Mild", can_be_mild=False)),
        )
        resize: Button = Button("Resize…", lambda: work.resize(resize), glyph="scaling")
        new: Button = Button("New level…", lambda: work.new(new), glyph="plus")
        delete = Button(
            pressed=work.delete, glyph="trash-2", look="flat", tip="Delete this level. Undo brings it back."
        )
        self._key_all = Button(
            "Key them all", work.key_all, glyph="key-round", tip="Rolls a plan and a key for each that has none"
        )
        tip = "New occupants and contents for rooms that the party has left alone"
        restock: Button = Button("Restock…", lambda: work.restock(restock), glyph="refresh-cw", tip=tip)
        stock = Button("Stock the level", work.stock, glyph="users", tip=STOCK_TIP)
        keying = column(row(self._key_all, restock, STRETCH), row(stock, STRETCH), gap=6)
        tip = "No side, secret door or stair leads there. Click to select them."
        self._cut_off = Button(pressed=self._select_cut_off, look="row", tip=tip)
        self._cut_off.show_icon("triangle-alert", "danger")
        self._cut_off.hide()
        name = fields.line("name", "Name of the level", title=True)
        show_name = ShowName(fields, lambda level: level.players_title, "level")
        self._strays = StrayNotes(editor, lambda: stray_notes.strays_off_the_map(editor.campaign))
        self.lay_out(
            column(
                column(row(name, delete), show_name, self._about, gap=2),
                self._cut_off,
                row(resize, new, STRETCH),
                column(heading("Structures"), self._stocked, keying, gap=4),
                column(heading("Tables and climate"), tables, gap=6),
                self._strays,
                STRETCH,
            )
        )

    def refresh(self) -> None:
        if self._level != self._editor.controller.level:
            self.finish_typing()
            self._level = self._editor.controller.level
        level = self._editor.level
        self._fields.show(level)
        self._strays.refresh()
        if level.extent.size > COUNTED_AT_ONCE:
            self._counting.run(self._count(level))
        else:
            self._counting.run(iter(()))  # which drops any count of another level
            for _ in self._count(level):
                pass

    def _count(self, level: Level) -> Iterator[None]:
        """Shows how many hexes are rolled, keyed and cut off. It pauses often, since a large level takes a while."""
        campaign, hexes, sites = self._editor.campaign, list[Hex](), 0
        for place in level.places():
            if hex_ := campaign.hex(level.number, place):
                hexes.append(hex_)
                sites += len(hex_.sites)
            yield
        keyed = sum(one.level == level.number for one in campaign.keyed(Structure).values())
        whole = level.extent.size
        rolled = "all" if len(hexes) == whole else f"{len(hexes):,}"
        self._about.setText(f"{size_words(level.extent)}: {whole:,} hexes, {rolled} rolled.")
        rest = " Any left are rolled when the party goes in." if keyed < sites else ""
        self._stocked.setText(
            f"{counted(sites, 'structure')}, {keyed:,} keyed.{rest}" if sites else "There are none yet."
        )
        self._key_all.setEnabled(keyed < sites)
        # The level may have been deleted meanwhile, from another page.
        if (level, hexes) != self._searched and campaign.get(Level, level.number):
            lost: list[Place] = []
            yield from find_cut_off(campaign, level.number, lost)
            self._searched = level, hexes
            self._cut_off.say(f"{counted(len(lost), 'hex', 'hexes')} with no way in")
            self._cut_off.setVisible(bool(lost))

    def _select_cut_off(self) -> None:
        self._editor.select(cut_off(self._editor.campaign, self._level))

    def _change(self, key: str, value: JsonValue) -> None:
        self._editor.do(EditLevel(level=self._level, changes={key: value}))
        self.refresh()
