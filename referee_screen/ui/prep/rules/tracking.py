"""The note that says how light or food is tracked, above the options that depend on it."""

from PySide6.QtWidgets import QFrame

from referee_screen.common.formatting import capitalised
from referee_screen.model.ruleset import Tracking
from referee_screen.ui.fields.form_fields import dropdown_field
from referee_screen.ui.fields.record_form import RecordForm
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import bold, column, label, row

RESOURCE_OF = {"light": "light", "hunger": "food"}  # by section

_MEANINGS = {
    Tracking.COUNTED: "Each one is counted, and spent by the clock.",
    Tracking.ABSTRACT: "Light goes by its own section, hunger by stages, and the rest by the die.",
    Tracking.VITAL: "Counted, and play stops at the last turn at which the party can get home.",
    Tracking.BOON: "Lacking it costs nothing, and spending it gives an effect.",
    Tracking.RESTOCKED: "It never runs out below, for a fee on going down.",
    Tracking.IGNORED: "It leaves the screen and the journal.",
}
GLOSSARY = "\n".join(f"{capitalised(setting)}: {words[0].lower()}{words[1:]}" for setting, words in _MEANINGS.items())
_WHEN_ABSTRACT = {
    "light": ("Light runs out in the way chosen below.", "Choose abstract to use “How light runs out”."),
    "food": ("Hunger goes by the stages below.", "Choose abstract to use the stages of hunger."),
}


class Tracked(QFrame):
    def __init__(self, form: RecordForm, resource: str) -> None:
        super().__init__()
        self._resource = resource
        self._setting, self._meaning = dropdown_field(form, ("resources", resource, "setting")), label(wrap=True)
        self._setting.setFixedWidth(130)
        self._setting.setAccessibleName(title := f"{capitalised(resource)} is")
        self.setObjectName("card")
        line = row(label(title, font=bold()), self._setting, gap=theme.MARGIN)
        line.addWidget(self._meaning, 1)
        self.setLayout(layout := column(line))
        layout.setContentsMargins(theme.MARGIN, theme.GAP, theme.MARGIN, theme.GAP)

    def refresh(self) -> None:
        self._setting.refresh()
        setting, (used, unused) = Tracking(self._setting.binding.get()), _WHEN_ABSTRACT[self._resource]
        self._meaning.setText(used if setting is Tracking.ABSTRACT else f"{_MEANINGS[setting]} {unused}")
