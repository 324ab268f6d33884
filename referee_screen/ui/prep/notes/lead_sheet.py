"""A lead: what is said, what is really there, and where it points from and to."""

from enum import StrEnum
from functools import partial

from pydantic import JsonValue

from referee_screen.common.formatting import capitalised
from referee_screen.drawing.base.fonts import serif
from referee_screen.model.reference import ReferenceKind
from referee_screen.model.story.leads import Lead, LeadState, Truth
from referee_screen.model.story.plots import LeadSort
from referee_screen.rules.dealings.edits import EditLead, RemoveLead, RerollLead
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.links.linked_from import LinkedFrom
from referee_screen.ui.fields.binding import Binding
from referee_screen.ui.fields.link_fields import ReferenceField
from referee_screen.ui.fields.selection_fields import Options
from referee_screen.ui.prep.base.record_list_page import heading
from referee_screen.ui.prep.base.sheet import NotesSheet, captioned, side_by_side, tool
from referee_screen.ui.widgets.basics import STRETCH, column, framed, row

_TARGETS = (ReferenceKind.ROOM, ReferenceKind.STRUCTURE, ReferenceKind.HEX, ReferenceKind.PERSON)
_SOURCES = (*_TARGETS, ReferenceKind.TOWN)
_ONCE_HEARD = "as it stands when they hear it"


def _options(kind: type[StrEnum]) -> Options[JsonValue]:
    return [(capitalised(one.value), one.value) for one in kind]


class LeadSheet(NotesSheet[Lead]):
    reference_kind = ReferenceKind.LEAD

    def __init__(self, controller: CampaignController) -> None:
        super().__init__(controller, Lead)
        fields = self.fields
        self.title = self.paragraph("title", "The lead in a few words", "In a few words")
        for part in (self.title.text, self.title.page):
            part.setFont(serif(21))
        tip = "Another lead from the same source. What it had put on the map goes with it."
        top = row(
            self.title,
            tool("Roll again", "dices", lambda: self.do(RerollLead(lead=self.id)), tip),
            tool("Delete", "trash-2", lambda: self.do(RemoveLead(lead=self.id))),
        )
        top.setStretch(0, 1)
        said = self.paragraph("text", "What is said", "To read aloud. [[ makes a link.", aloud=True)
        for heard in (self.title, said):
            heard.mark_seen_by_players(_ONCE_HEARD)
        found = Binding("What is really there", lambda: fields.record.finding.text, partial(self._change, "found"))
        really = self.bound_paragraph(found, "For you, when the party arrives")
        thanks = self.paragraph("thanks", "Thanks", "To read aloud when it is paid", aloud=True)
        thanks.mark_seen_by_players("when it is paid")
        self._thanks = framed(captioned("Thanks", thanks))
        hint = "Type a person, a room, a hex’s number, or town"
        self.source = fields.add(ReferenceField(controller, fields.bind("source", "Source"), _SOURCES, hint))
        hint = "Type a room, a structure, a hex’s number or a person"
        self.target = fields.add(ReferenceField(controller, fields.bind("target", "Target"), _TARGETS, hint))
        sort, truth, state = (
            captioned(name, fields.choice(name.lower(), name, partial(_options, kind)))
            for name, kind in (("Sort", LeadSort), ("Truth", Truth), ("State", LeadState))
        )
        terms = row(fields.sum("pay", "Pay", "due on day"), fields.number("due", "Due on day"), STRETCH)
        facts = column(
            captioned("What is said", said),
            captioned("Really there", really),
            self._thanks,
            captioned("Source", self.source),
            captioned("Target", self.target),
            side_by_side(sort, truth),
            side_by_side(state, captioned("Pays", terms)),
            gap=5,
        )
        self.linked_from = LinkedFrom(controller, heading)
        self.setLayout(column(top, facts, self.linked_from, STRETCH, gap=10))
        fields.on_show(self._show)

    def name_it(self) -> None:
        self.title.edit()
        self.title.text.selectAll()

    def _show(self, lead: Lead) -> None:
        self._thanks.setVisible(bool(lead.thanks) or lead.sort is LeadSort.JOB)
        self.linked_from.show_for(self.reference)

    def save(self, attribute: str, value: JsonValue) -> None:
        if attribute == "due" and isinstance(value, str) and not value.strip():
            value = None
        self.controller.do(EditLead(lead=self.id, changes={attribute: value}, picked=self.picked))
