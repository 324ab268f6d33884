"""Putting an older act right from its journal entry: the menu, and the forms that amend its words or reverse it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QLabel, QMenu, QPlainTextEdit, QWidget

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import game_time, listed
from referee_screen.model.journal import Entry
from referee_screen.rules.corrections.amending import AmendEntry
from referee_screen.rules.corrections.opposite import ApplyOpposite, effects_of
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.fields.players_marks import seen_by_players
from referee_screen.ui.forms.shared_widgets import scrolled
from referee_screen.ui.widgets.basics import STRETCH, Button, bold, column, framed, item, label, row, say, shortened
from referee_screen.ui.widgets.popover import Popover, PopoverForm, text_field

WIDTH = 440


def fill_corrections(
    controller: CampaignController, entry: Entry, anchor: QWidget, menu: QMenu, amended: Callable[[], object]
) -> None:
    """Adds the two ways of putting an entry right. Their forms open at `anchor`."""
    item(menu, "Amend the words…", partial(amend_words, controller, anchor, entry, amended))
    item(menu, "Apply the opposite…", partial(OppositeForm, controller, anchor, entry))


def _paragraph(text: str, hint: str = "") -> QPlainTextEdit:
    field = QPlainTextEdit(text)
    field.setPlaceholderText(hint)
    field.setTabChangesFocus(True)
    field.setFixedSize(WIDTH, 84)
    return field


def amend_words(
    controller: CampaignController, anchor: QWidget, entry: Entry, amended: Callable[[], object] = lambda: None
) -> None:
    title, text = text_field(entry.title), _paragraph(entry.text)
    told = seen_by_players(_paragraph(entry.player_text, "Nothing: it is left out of their recap"), "in their recap")
    aloud = seen_by_players(_paragraph(entry.read_aloud), "in their gazetteer") if entry.read_aloud else None
    fields: list[tuple[str, QWidget]] = [("Title", title), ("Text", text), ("The players know", told)]
    if aloud:
        fields.insert(1, ("Read aloud", aloud))

    def typed(field: QPlainTextEdit | None) -> str | None:
        # Qt gives back a no-break space as a plain one, which is no amendment.
        return field.toPlainText() if field and field.document().isModified() else None

    def submit() -> None:
        controller.submit(
            AmendEntry(
                entry=entry.id, title=title.text(), text=typed(text), read_aloud=typed(aloud), player_text=typed(told)
            )
        )
        amended()

    # What is left unsent is kept under the form's title, so each entry has its own.
    PopoverForm(anchor, f"Amend entry {entry.id:,}, of {game_time(entry.minute)}", fields, "Amend", submit)


class OppositeForm(Popover):
    """Shows what the opposite of an entry would change and what it could not, over the button that applies it."""

    def __init__(self, controller: CampaignController, anchor: QWidget, entry: Entry) -> None:
        super().__init__(anchor)
        self._controller = controller
        self._error = self._line("", "danger")
        self._error.hide()
        heading = self._line(f"The opposite of “{shortened(entry.title, 80)}”")
        heading.setFont(bold(16))
        buttons, body = row(Button("Close", self.close, look="flat", tip="Esc"), STRETCH), column(gap=3)
        apply = None
        try:
            action = controller.engine.opposite_of(entry)
            effects = effects_of(controller.campaign, action)
        except Problem as problem:
            body.addWidget(self._line(str(problem)))
        else:
            for part in self._preview(action, *effects):
                body.addWidget(part)
            if effects.changed and entry.reversed_by:
                say(self._error, "The opposite of this has been applied already.")
                buttons.addWidget(Button("Apply it again anyway", partial(self._apply, action.replace(anyway=True))))
            elif effects.changed:
                apply = Button("Apply the opposite", partial(self._apply, action), look="primary")
                buttons.addWidget(apply)
        self.open(column(heading, scrolled(framed(body), 400), self._error, buttons))
        (apply or self).setFocus()

    def _preview(self, action: ApplyOpposite, changed: Sequence[str], not_changed: Sequence[str]) -> list[QWidget]:
        parts: list[QWidget] = []
        others = [one for one in map(self._controller.engine.entry, action.written_with) if one]
        if others:
            titles = listed(f"“{shortened(one.title, 60)}”" for one in others)
            parts.append(self._line(f"It goes together with {titles}.", "muted"))
        if changed:
            parts += self._line("This will change", "accent"), self._line("\n".join(changed))
        else:
            parts.append(self._line("There is nothing here to change back."))
        if not_changed:
            parts += self._line("This will not", "accent"), self._line("\n".join(not_changed), "muted")
        return parts

    @staticmethod
    def _line(text: str, tone: str = "") -> QLabel:
        line = label(text, tone=tone, wrap=True)
        line.setFixedWidth(WIDTH)
        return line

    def _apply(self, action: ApplyOpposite) -> None:
        try:
            self._controller.submit(action)
        except Problem as problem:
            say(self._error, str(problem))
        else:
            self.close()
