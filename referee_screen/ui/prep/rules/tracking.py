"""The note that says how light or food is tracked, above the options that depend on it."""

from PySide6.QtWidgets import QFrame

from referee_screen.common.formatting import capitalised
from referee_screen.model.ruleset import Tracking
from referee_screen.ui.fields.record_forms.form_fields import dropdown_field, width_for
from referee_screen.ui.fields.record_forms.record_form import RecordForm
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import bold, column, label, row

RESOURCE_OF = {"light": "light", "hunger": "food"}  # by section

_MEANINGS = {
    Tracking.COUNTED: "Each torch, flask or ration is counted, and used up as time passes.",
    Tracking.ABSTRACT: "The hazard die uses it up. Food is not counted: the party just grows hungrier.",
    Tracking.VITAL: "Play stops at the last turn at which the party has enough to get home.",
    Tracking.BOON: "Going without costs nothing, and spending some gives a bonus.",
    Tracking.RESTOCKED: "It never runs out in the dungeon, and the party pays on leaving town.",
    Tracking.IGNORED: "It leaves the screen and the journal.",
}
GLOSSARY = "\n".join(f"{capitalised(one.words)}: {words[0].lower()}{words[1:]}" for one, words in _MEANINGS.items())
_LOOSELY = {"light": "Light runs out in the way chosen below.", "food": "Hunger goes by the stages below."}


class Tracked(QFrame):
    def __init__(self, form: RecordForm, resource: str) -> None:
        super().__init__()
        self._resource, path = resource, ("resources", resource, "setting")
        self._setting, self._meaning = dropdown_field(form, path), label(wrap=True)
        self._setting.setFixedWidth(width_for(form, path))
        self._setting.setAccessibleName(title := f"{capitalised(resource)} is")
        self.setObjectName("card")
        line = row(label(title, font=bold()), self._setting, gap=theme.MARGIN)
        line.addWidget(self._meaning, 1)
        self.setLayout(layout := column(line))
        layout.setContentsMargins(theme.MARGIN, theme.GAP, theme.MARGIN, theme.GAP)

    def refresh(self) -> None:
        self._setting.refresh()
        setting = Tracking(self._setting.binding.get())
        self._meaning.setText(_LOOSELY[self._resource] if setting is Tracking.ABSTRACT else _MEANINGS[setting])
