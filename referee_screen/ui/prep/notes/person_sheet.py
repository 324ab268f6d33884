"""A person: who they are, where they live, what they know and would ask, and what the journal says of them."""

from collections.abc import Sequence

from pydantic import JsonValue
from PySide6.QtWidgets import QWidget

from referee_screen.model.choices import Choice
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.reference import ReferenceKind
from referee_screen.model.story.people import Person
from referee_screen.model.world import Faction
from referee_screen.rules.dealings.edits import EditPerson, RemovePerson, RerollPerson
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.links.linked_from import LinkedFrom
from referee_screen.ui.core.links.prose import ProseLabel
from referee_screen.ui.core.page_helpers import do_or_raise
from referee_screen.ui.fields.link_fields import ReferenceField
from referee_screen.ui.fields.players_marks import ShowName
from referee_screen.ui.fields.record_forms.choices.editor import ChoicesEditor, ChoicesField
from referee_screen.ui.fields.selection_fields import Options
from referee_screen.ui.forms.portrait import Portrait
from referee_screen.ui.prep.base.record_list_page import heading
from referee_screen.ui.prep.base.sheet import NotesSheet, captioned, side_by_side, tool
from referee_screen.ui.widgets.basics import STRETCH, column, framed, row

_HOMES = (ReferenceKind.STRUCTURE, ReferenceKind.HEX, ReferenceKind.ROOM, ReferenceKind.TOWN)


class PersonSheet(NotesSheet[Person]):
    reference_kind = ReferenceKind.PERSON

    def __init__(self, controller: CampaignController) -> None:
        super().__init__(controller, Person)
        fields = self.fields
        self.name = self.name_field("Name of the person")
        tip = "A new name, look, want and secret. Their home, faction and leads stay."
        top = row(
            self.name,
            tool("Roll again", "dices", lambda: self.do(RerollPerson(person=self.id)), tip),
            tool("Delete", "trash-2", lambda: self.do(RemovePerson(person=self.id))),
        )
        show_name = ShowName(fields, lambda person: person.players_name, "person")
        self._met = ProseLabel(controller, names_only=True, tone="muted")
        self._met.setContentsMargins(0, 5, 0, 0)
        kind, faction = (
            fields.choice("creature", "Kind", self._kinds),
            fields.choice("faction", "Faction", self._factions),
        )
        self.home = fields.add(
            ReferenceField(controller, fields.bind("home", "Home"), _HOMES, "Type a structure, a hex’s number, or town")
        )
        standing = row(fields.number("attitude", "Attitude"), fields.tick("dead", "Dead"), STRETCH, gap=20)
        look = self.paragraph("look", "Look", "What the party sees, to read aloud", aloud=True)
        look.mark_seen_by_players("when they meet")
        self.choices = fields.add(
            ChoicesField(controller, "Choices", lambda: fields.record.choices, self._edit_choices)
        )
        wares = self.paragraph("wares", "Sells", "What they sell, in words")
        facts = column(
            side_by_side(captioned("Kind", kind), captioned("Faction", faction)),
            side_by_side(captioned("Home", self.home), captioned("Attitude", standing)),
            captioned("Look", look),
            captioned("Wants", self.paragraph("want", "Wants", "What they are after")),
            captioned("Secret", self.paragraph("secret", "Secret", "What they would rather nobody knew")),
            captioned("Sells", wares),
            captioned("On offer", self.choices),
            captioned("Notes", self.paragraph("notes", "Notes", "Your notes, in Markdown. [[ makes a link.")),
            gap=5,
        )
        self._meetings = framed(captioned("Last met", self._met))
        facts.addWidget(self._meetings)
        self.linked_from = LinkedFrom(controller, heading, leads_apart=True)
        self.portrait = Portrait(controller)  # kept apart from the tick below the name, which does not show it
        self.setLayout(
            column(row(column(top, show_name, gap=2), self.portrait, gap=10), facts, self.linked_from, STRETCH, gap=10)
        )
        fields.on_show(self._show)

    def name_it(self) -> None:
        self.name.setFocus()
        self.name.selectAll()

    def _kinds(self) -> Options[JsonValue]:
        yield "None", ""
        yield from ((name, name) for name in sorted(map(str, self.controller.campaign.keyed(Creature))))

    def _factions(self) -> Options[JsonValue]:
        yield "None", None
        yield from ((faction.name, faction.id) for faction in self.controller.campaign.all(Faction))

    def _edit_choices(self, anchor: QWidget) -> None:
        self.finish_typing()
        controller, person = self.controller, self.fields.record

        def get() -> Sequence[Choice]:
            return controller.campaign.one(Person, person.id).choices

        def save(choices: Sequence[Choice]) -> None:
            stored: JsonValue = [one.model_dump(mode="json") for one in choices]
            do_or_raise(controller, EditPerson(person=person.id, changes={"choices": stored}))

        ChoicesEditor(controller, anchor.window(), get, save, title=f"{person.name}: what is on offer")

    def _show(self, person: Person) -> None:
        self.portrait.show_for(self.reference)
        self._met.setText(person.last_meeting)
        self._meetings.setVisible(bool(person.last_meeting))
        self.linked_from.show_for(self.reference)

    def save(self, attribute: str, value: JsonValue) -> None:
        self.controller.do(EditPerson(person=self.id, changes={attribute: value}, picked=self.picked))
