"""The panel beside a floor plan: its tools, and what the structure is and where it stands."""

from pydantic import JsonValue
from PySide6.QtWidgets import QWidget

from referee_screen.floors.plan import OUTSIDE, DoorKind
from referee_screen.hexes.grid import DIRECTIONS
from referee_screen.hexes.terms import Side
from referee_screen.model.reference import to_structure
from referee_screen.model.ruleset import Layout
from referee_screen.model.world import Hex, Site, Structure
from referee_screen.rules.structures.structure_edits import EditSite, EditStructure
from referee_screen.ui.core.links.linked_from import LinkedFrom
from referee_screen.ui.fields.binding import Binding
from referee_screen.ui.fields.link_fields import markdown_paragraph
from referee_screen.ui.fields.players_marks import seen_by_players
from referee_screen.ui.fields.record_fields import RecordFields
from referee_screen.ui.fields.selection_fields import ChoiceField, Options
from referee_screen.ui.prep.map.base.inspector import NARROW, Inspector, heading, named
from referee_screen.ui.prep.map.base.structure_state import StructureEditorState
from referee_screen.ui.prep.map.inspectors.floor import FloorFields
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import STRETCH, column, framed, label


def _position(site: Site) -> dict[str, JsonValue]:
    return {"side": None if site.side is None else int(site.side), "across": site.across}


def _positions(hex_: Hex | None, site: Site) -> Options[dict[str, JsonValue]]:
    yield "Central", {"side": None, "across": False}
    for side in DIRECTIONS:
        for across in (False, True) if (hex_ and hex_.sides[side] is not Side.WALL) or side == site.side else ():
            yield f"{'Across' if across else 'By'} the way {side.words}", {"side": int(side), "across": across}


class SiteInspector(Inspector):
    def __init__(self, inside: StructureEditorState, toolbox: QWidget) -> None:
        super().__init__(NARROW)
        self._inside, self._editor, self._toolbox = inside, inside.editor, toolbox
        controller = self._editor.controller
        site = self._site = RecordFields(controller, Site, lambda key, value: self._change_site({key: value}))
        own = self._structure = RecordFields(controller, Structure, self._change)
        kind = site.choice(
            "kind", "Kind", lambda: ((one.title, one.name) for one in controller.campaign.rules.structures.kinds)
        )
        position = Binding("Stands", lambda: _position(site.record), self._change_site)
        where = site.add(ChoiceField(position, lambda: _positions(inside.hex, site.record)))
        line = site.paragraph("read_aloud", "Line to read from outside", "A line to read from outside", aloud=True)
        hidden = site.tick("hidden", "Exploring does not show it")
        self._by_hand = own.tick("by_hand", "Never restock it")
        warning = own.paragraph("warning", "Warning over the entrance", "A warning over the entrance", aloud=True)
        story = markdown_paragraph(own, "story", "Its story", "What once happened here, for you alone")
        self._story = framed(column(heading("Its story"), story, gap=6))
        for field in (line, warning):
            seen_by_players(field)
        binding = own.tick(
            "binding", "Binding doors", "While held, a door works both ways and hides the new room’s others."
        )
        self._maze = framed(
            column(heading("One-way doors"), warning, own.tick("soundproof", "Soundproof doors"), binding, gap=6)
        )
        self.floor = FloorFields(inside)
        outside = column(heading("From outside"), named(kind, where), line, hidden, self._by_hand, gap=6)
        self._shut = label("It has no way in yet. With the Door tool, click an outer wall.", tone="accent", wrap=True)
        self.linked_from = LinkedFrom(controller)
        self.lay_out(
            column(toolbox, self._shut, self.floor, outside, self._story, self._maze, self.linked_from, STRETCH),
            theme.GAP,
        )

    def refresh(self) -> None:
        site, structure = self._inside.site, self._inside.structure
        if site is None:
            return
        rules = self._editor.campaign.rules.structures
        self._site.show(site)
        self.linked_from.show_for(to_structure(*self._inside.key))
        if structure:
            self._structure.show(structure)
        one_way = rules.kind(site.kind).layout is Layout.MAZE or any(
            door.way is DoorKind.ONE_WAY for door in self._inside.plan.doors
        )
        self._maze.setVisible(structure is not None and one_way)
        plan = self._inside.plan
        self._shut.setVisible(
            bool(self._inside.placed) and not any(OUTSIDE in (door.start, door.end) for door in plan.doors)
        )
        self.floor.refresh()
        for part in (self._toolbox, self._story, self._by_hand):
            part.setVisible(structure is not None)

    def _change_site(self, changes: dict[str, JsonValue]) -> None:
        self._editor.do(EditSite(**self._inside.at, changes=changes))
        self.refresh()

    def _change(self, key: str, value: JsonValue) -> None:
        self._editor.do(EditStructure(**self._inside.at, changes={key: value}))
        self.refresh()
