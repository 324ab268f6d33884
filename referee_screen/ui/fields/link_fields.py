"""The bound fields that hold links: a paragraph of Markdown, and a line that names one thing."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from pydantic import JsonValue
from PySide6.QtWidgets import QWidget

from referee_screen.model.reference import Mention, Mentions, Reference, ReferenceKind, to_town
from referee_screen.rules.core.links import comparable, for_editing, link_name, thing_called, typeable
from referee_screen.rules.core.references import exists
from referee_screen.rules.text.glances import glance
from referee_screen.ui.core.autosave_text import Autosave
from referee_screen.ui.core.controller import CampaignController, Notice
from referee_screen.ui.core.links.link_completer import LinkCompleter
from referee_screen.ui.core.links.markdown_field import MarkdownField
from referee_screen.ui.fields.binding import Binding
from referee_screen.ui.fields.players_marks import seen_by_players
from referee_screen.ui.fields.record_fields import RecordFields
from referee_screen.ui.fields.text_fields import InlineField, ParagraphField
from referee_screen.ui.widgets.basics import Button, row, shortened


class LinkedParagraph(MarkdownField):
    """One of a record's texts. Its links are edited as `[[today's name]]`, and `binding` is given them as typed."""

    def __init__(
        self,
        controller: CampaignController,
        binding: Binding[str],
        mentions: Callable[[], Mentions],
        hint: str = "",
        *,
        aloud: bool = False,
    ) -> None:
        def as_typed() -> str:
            text, known = for_editing(controller.campaign, binding.get(), mentions())
            self.mentions = (
                (*self.mentions, *(one for one in known if one not in self.mentions)) if self.is_being_edited else known
            )
            return text

        self.field = ParagraphField(controller, replace(binding, get=as_typed), hint, aloud=aloud)
        super().__init__(controller, self.field, grows=True)

    def refresh(self) -> None:
        self.field.refresh()
        super().refresh()

    def mark_seen_by_players(self, when: str) -> None:
        """Gives it the eye, both while it is read and while it is edited."""
        seen_by_players(self.field, when)
        seen_by_players(self.page, when)


def markdown_paragraph(fields: RecordFields[Any], attribute: str, name: str, hint: str) -> LinkedParagraph:
    """A field for the referee's own words, in a record that keeps no mentions. Its links go by name alone."""
    return fields.add(LinkedParagraph(fields.controller, fields.bind(attribute, name), tuple, hint))


class ReferenceField(QWidget):
    """A line in which a thing is chosen by its name, beside a button that goes to it. `binding` holds it as JSON."""

    def __init__(
        self, controller: CampaignController, binding: Binding[Any], kinds: Collection[ReferenceKind], hint: str
    ) -> None:
        super().__init__()
        self._controller, self._binding, self._kinds, self._hint = controller, binding, kinds, hint
        self.field = InlineField(controller, Binding(binding.name, self._name, self._typed), hint, Autosave.OFF)
        self.completer = LinkCompleter(controller, self.field, only=kinds)
        self.completer.picked.connect(self._picked)
        self.go = Button(pressed=self._open, glyph="chevron-right", look="flat", tip=f"Go to: {binding.name}")
        self.setLayout(row(self.field, self.go, gap=2))

    @property
    def value(self) -> Reference | None:
        stored: JsonValue = self._binding.get()
        return Reference.model_validate(stored) if stored else None

    def refresh(self) -> None:
        self.field.refresh()
        to = self.value
        self.go.setEnabled(bool(to and exists(self._controller.campaign, to)))
        self.go.explain(glance(self._controller.campaign, to) if to else f"{self._binding.name}: none")

    def _name(self) -> str:
        return typeable(link_name(self._controller.campaign, to)) if (to := self.value) else ""

    def _open(self) -> None:
        if to := self.value:
            self._controller.open_link(to)

    def _picked(self, mention: Mention) -> None:
        self.field.mark_untouched()
        self._binding.set(mention.to.model_dump(mode="json"))
        self.window().setFocus()

    def _typed(self, name: str) -> None:
        # A bare number is of a hex on the level that is open.
        wanted = f"{name.strip()} on level {self._controller.level}" if name.strip().isdigit() else name
        to = to_town() if comparable(name) == "town" else thing_called(self._controller.campaign, wanted)
        if not name.strip():
            self._binding.set(None)
        elif to and to.kind in self._kinds:
            self._binding.set(to.model_dump(mode="json"))
        else:
            why = f"{self._binding.name}: nothing that would do is called “{shortened(name, 60)}”. {self._hint}."
            self._controller.notify(Notice(why))
