"""The inspector for the selected hex, or for what several have in common."""

from functools import partial

from pydantic import JsonValue
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from referee_screen.common.formatting import capitalised, counted, day_of
from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.hexes.grid import Place
from referee_screen.hexes.terms import Known
from referee_screen.model.reference import to_hex
from referee_screen.model.world import Faction, Hex, Note, Region, Site, Structure
from referee_screen.rules.structures.structure_edits import RemoveSite
from referee_screen.rules.structures.structures import KeyStructures
from referee_screen.rules.world import sites, stray_notes
from referee_screen.rules.world.map_edits import EditHexes, RerollHexes
from referee_screen.ui.core.links.linked_from import LinkedFrom
from referee_screen.ui.core.links.notes_editor import NotesEditor
from referee_screen.ui.fields.players_marks import ShowName, seen_by_players
from referee_screen.ui.fields.record_fields import RecordFields
from referee_screen.ui.prep.map.base import choices, samples
from referee_screen.ui.prep.map.base.editor_state import MapEditorState
from referee_screen.ui.prep.map.base.inspector import Inspector, choices_section, heading, named
from referee_screen.ui.prep.map.inspectors.stray_notes import StrayNotes
from referee_screen.ui.widgets.basics import STRETCH, Button, ElidedLabel, column, empty, framed, label, row, tooltip

_INHERITED = "As its region or level"
_KNOWN = {Known.ROLLED: "unseen", Known.SEEN: "seen", Known.EXPLORED: "explored"}


class HexThumbnail(QWidget):
    def __init__(self, sample: samples.Sample, side: int) -> None:
        super().__init__()
        self._sample = sample
        self.setFixedSize(side, side)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._sample(painter, QRectF(self.rect()))


class HexInspector(Inspector):
    def __init__(self, editor: MapEditorState) -> None:
        super().__init__()
        self._editor = editor
        self._level, self._places = editor.controller.level, editor.places
        self._sites_shown: object = None
        fields = self._fields = RecordFields(editor.controller, Hex, self._change)
        self._number, self._about = label(tone="accent", font=serif(21)), label(tone="muted", wrap=True)
        self._name = fields.line("name", "Name of the hex", title=True)
        self._show_name = ShowName(fields, lambda hex_: hex_.players_title, "hex")
        self._roll = Button("Roll it now", self._roll_again, glyph="dices")
        self._key_all = Button("Key their structures", self._key_structures, glyph="key-round")
        self._sites = column(gap=2)
        self._structures = framed(column(heading("Structures"), self._sites, gap=4))
        self._meeting = choices.Meeting(editor.controller, "Prepared encounter", partial(self._change, "prepared"))
        self.notes = NotesEditor(editor.controller)
        self.notes.setMinimumHeight(70)
        self.linked_from = LinkedFrom(editor.controller)
        self._aloud = fields.paragraph("read_aloud", "Line to read aloud", "A line to read aloud", aloud=True)
        seen_by_players(self._aloud)
        self._strays = StrayNotes(editor, self._stray_notes)
        self._waiting = framed(column(heading("Waiting here"), self._meeting, gap=4))
        self._choices = choices_section(
            fields,
            lambda: f"Choices in {self._places[0].label}",
            lambda changes: EditHexes(level=self._level, places=self._places, changes=changes),
        )
        ticks = row(
            fields.tick("label_shown", "Players see the label"), fields.tick("locked", "Locked"), STRETCH, gap=14
        )
        form = named(
            fields.choice("going", "Going", lambda: choices.GOINGS),
            fields.choice("faction", "Faction", lambda: choices.lands(editor.campaign.all(Faction))),
            fields.choice("region", "Region", lambda: choices.lands(editor.campaign.all(Region))),
            fields.choice("climate", "Climate", lambda: choices.climates(editor.campaign, _INHERITED)),
            fields.choice("local_effects", "Local effects", lambda: choices.effect_tables(editor.campaign, _INHERITED)),
            fields.line("label", "Label", "Written across the hex"),
        )
        self._ground = framed(column(heading("The ground"), form, ticks, gap=6))
        self._notes = framed(column(heading("Notes"), self.notes, self._strays, gap=4))
        top = column(row(self._number, self._name, gap=6), self._show_name, self._about, gap=2)
        buttons = row(self._roll, self._key_all, STRETCH)
        layout = column(
            top, self._aloud, buttons, self._structures, self._waiting, self._choices, self._notes, self._ground, gap=6
        )
        layout.addWidget(self.linked_from)
        layout.setStretchFactor(self._notes, 100)
        layout.addStretch(1)
        self.lay_out(layout)

    def finish_typing(self) -> None:
        super().finish_typing()
        self.notes.save()

    def refresh(self) -> None:
        editor = self._editor
        if (self._level, self._places) != (editor.controller.level, editor.places):
            self.finish_typing()
            self._level, self._places = editor.controller.level, editor.places
        places, hexes = self._places, [hex_ for place in self._places if (hex_ := editor.hex(place))]
        one = hexes[0] if hexes and len(places) == 1 else None
        self._number.setText(places[0].label if len(places) == 1 else f"{len(places):,} hexes")
        self._about.setText(self._description(hexes))
        self._name.hint = capitalised(one.ground) if one else "No name"
        for part in (self._name, self._show_name, self._aloud, self._waiting, self._ground):
            part.setVisible(bool(hexes))
        self._choices.setVisible(one is not None and editor.campaign.rules.choices.in_use)
        self._roll.setVisible(not one)
        self._roll.say("Roll it now" if len(places) == 1 else "Roll them again" if hexes else "Roll them now")
        self._key_all.setVisible(not one and any(hex_.sites for hex_ in hexes))
        self._notes.setVisible(len(places) == 1)
        self.notes.show_note(self._level, places[-1])
        self.linked_from.show_for(to_hex(self._level, places[0]) if len(places) == 1 else None)
        self._strays.refresh()
        self._show_sites(one)
        if hexes:
            self._fields.show(*hexes)
            self._meeting.show_prepared([hex_.prepared for hex_ in hexes])

    def _stray_notes(self) -> list[Note]:
        return stray_notes.strays_in(self._editor.campaign, self._level, self._places[-1])

    def _description(self, hexes: list[Hex]) -> str:
        if len(self._places) > 1:
            unrolled = len(self._places) - len(hexes)
            if not hexes:
                return "None is rolled yet. Enter uses the chosen tool on them all."
            but = f" but the {unrolled:,} not yet rolled" if unrolled else ""
            return f"A change here goes to them all{but}. So does the chosen tool, if you press Enter."
        if not hexes:
            return "Not rolled yet. Paint it, roll it now, or leave it until the party walks in."
        visited = "" if hexes[0].visited is None else f" Last entered on day {day_of(hexes[0].visited)}."
        return f"{capitalised(hexes[0].ground)}, {_KNOWN[hexes[0].known]}.{visited} {hexes[0].course_words}".strip()

    def _show_sites(self, hex_: Hex | None) -> None:
        campaign = self._editor.campaign
        self._structures.setVisible(bool(hex_ and hex_.sites))
        rows = [
            (hex_.key, site, campaign.get(Structure, (*hex_.key, site.number)))
            for site in (hex_.sites if hex_ else ())
            if hex_
        ]
        if rows != self._sites_shown:
            self._sites_shown = rows
            empty(self._sites)
            for (level, place), site, structure in rows:
                self._sites.addWidget(self._site_row(level, place, site, structure))

    def _site_row(self, level: int, place: Place, site: Site, structure: Structure | None) -> QWidget:
        editor, title = self._editor, sites.site_title(self._editor.campaign, site)
        words = sites.site_words(editor.campaign, site)
        position = "central" if site.side is None else site.side.words
        about = counted(len(structure.rooms_proper), "room") if structure else position
        name, where = ElidedLabel(f"{site.number}  {title}"), ElidedLabel(about, tone="muted", font=sans(12))
        name.setToolTip(tooltip(f"{title}\n{capitalised(words)}"))
        where.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        where.setFixedWidth(min(128, where.fontMetrics().horizontalAdvance(about) + 4))
        where.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        key = Button(
            "Key", lambda: editor.structure_wanted.emit(place, site.number), look="chip", tip="Its plan and its rooms"
        )
        key.setAccessibleName(f"Key {title}")
        removal = RemoveSite(level=level, place=place, site=site.number)
        remove = Button(pressed=lambda: editor.do(removal), glyph="x", look="flat", tip=f"Remove {title}")
        remove.setFixedSize(22, 22)
        return framed(row(HexThumbnail(samples.site(site.kind), 22), name, where, key, remove, gap=5))

    def _change(self, key: str, value: JsonValue) -> None:
        self._editor.do(EditHexes(level=self._level, places=self._places, changes={key: value}))
        self.refresh()  # a refused choice goes back to what it was

    def _roll_again(self) -> None:
        working = f"Rolling {counted(len(self._places), 'hex', 'hexes')}…"
        self._editor.do(RerollHexes(level=self._level, places=self._places), working)

    def _key_structures(self) -> None:
        self._editor.do(KeyStructures(level=self._level, places=self._places), "Keying the structures…")
