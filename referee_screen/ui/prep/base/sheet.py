"""What the sheets of a page, a person, a lead and a faction share."""

from collections.abc import Callable
from typing import ClassVar, Generic, TypeVar

from pydantic import JsonValue
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

from referee_screen.drawing.base.fonts import serif
from referee_screen.model.reference import Mention, Reference, ReferenceKind
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.pages import Page
from referee_screen.model.story.people import Person
from referee_screen.model.world import Faction, Note
from referee_screen.rules.core.action import Action
from referee_screen.rules.text.backlinks import backlinks
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.fields.binding import Binding
from referee_screen.ui.fields.link_fields import LinkedParagraph
from referee_screen.ui.fields.record_fields import RecordFields
from referee_screen.ui.fields.record_forms.form_focus import drop_typing, order_tabs
from referee_screen.ui.fields.text_fields import InlineField, text_fields_in
from referee_screen.ui.prep.base.page import TITLE
from referee_screen.ui.widgets.basics import Button, column, label, row

R = TypeVar("R", Page, Person, Lead, Faction)
CAPTION_WIDTH = 104


def captioned(words: str, part: QWidget | QLayout) -> QBoxLayout:
    """A row with a caption in the margin."""
    caption = label(words, tone="muted", wrap=True)
    caption.setFixedWidth(CAPTION_WIDTH)
    caption.setContentsMargins(0, 5, 0, 0)
    caption.setAlignment(Qt.AlignmentFlag.AlignTop)
    line = row(caption)
    line.addLayout(column(part), 1)
    return line


def side_by_side(*rows: QLayout) -> QBoxLayout:
    line = row(gap=24)
    for one in rows:
        line.addLayout(one, 1)
    return line


def tool(text: str, glyph: str, pressed: Callable[[], object], tip: str = "") -> Button:
    return Button(text, pressed, glyph=glyph, look="flat", tip=tip)


class NotesSheet(QWidget, Generic[R]):
    """The fields of one record. A subclass lays them out, and says how a change is saved."""

    reference_kind: ClassVar[ReferenceKind]

    def __init__(self, controller: CampaignController, kind: type[R]) -> None:
        super().__init__()
        self.controller = controller
        self._kind: type[R] = kind
        self.id = 0
        self.picked: tuple[Mention, ...] = ()  # the links that have been chosen from the list, for this record
        self._links_are_settled = False
        self.fields: RecordFields[R] = RecordFields(controller, kind, self._change)

    @property
    def reference(self) -> Reference:
        return Reference(kind=self.reference_kind, id=(self.id,))

    def save(self, attribute: str, value: JsonValue) -> None:
        raise NotImplementedError

    def name_it(self) -> None:
        """Gives the keyboard to the name, ready to be typed over."""
        raise NotImplementedError

    def do(self, action: Action) -> None:
        self.finish_typing()
        self.controller.do(action)

    def show_record(self, number: int) -> None:
        if number != self.id:
            drop_typing(self)  # undo has taken the record away, and its words must not go to the next
            self.id, self.picked, self._links_are_settled = number, (), False
            order_tabs(self)
        if record := self.controller.campaign.get(self._kind, number):
            self.fields.show(record)

    def finish_typing(self) -> None:
        for field in text_fields_in(self):
            if field.typed_text() is not None:
                field.commit()

    def name_field(self, name: str) -> InlineField:
        field = self.fields.line("name", name, title=True)
        field.setFont(serif(TITLE))
        return field

    def paragraph(self, attribute: str, name: str, hint: str, *, aloud: bool = False) -> LinkedParagraph:
        return self.bound_paragraph(self.fields.bind(attribute, name), hint, aloud=aloud)

    def bound_paragraph(self, binding: Binding[str], hint: str, *, aloud: bool = False) -> LinkedParagraph:
        field = LinkedParagraph(self.controller, binding, lambda: self.fields.record.mentions, hint, aloud=aloud)
        field.completer.picked.connect(self._pick)
        return self.fields.add(field)

    def _pick(self, mention: Mention) -> None:
        self.picked = (*self.picked, mention)

    def _change(self, attribute: str, value: JsonValue) -> None:
        if attribute in ("name", "title") and not self._links_are_settled:
            self._links_are_settled = True
            _save_writing_that_links_to(self.controller, self.reference)
        self.save(attribute, value)
        self.show_record(self.id)  # a refused choice goes back to what it was


def _save_writing_that_links_to(controller: CampaignController, thing: Reference) -> None:
    """A link that was typed before its thing existed knows it only by name until it is saved again."""
    engine, campaign = controller.engine, controller.campaign
    sources = [link.source for link in backlinks(campaign, thing)]
    engine.write_pages([campaign.one(Page, one.number) for one in sources if one.kind is ReferenceKind.PAGE])
    for place in (one for one in sources if one.is_on_the_map):
        key = (*place.structure_key, place.number) if place.is_indoors else (*place.hex_key, 0, 0)
        if note := campaign.get(Note, key):
            engine.write_note(note)
