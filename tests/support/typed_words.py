"""Follows each word that a test has typed, until it is in the campaign or has been given up on purpose."""

from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QWidget
from shiboken6 import isValid

from referee_screen.storage.folders import settings_folder
from referee_screen.storage.store import Store
from referee_screen.ui.fields.record_forms.record_form import RecordForm
from referee_screen.ui.fields.text_fields import TextField
from referee_screen.ui.widgets.popover import PopoverForm

# Fields for a question of the moment, whose text is no part of a campaign.
PASSING = ("Search", "Find a command", "Dice to roll", "Roll with other dice", "Modifier", "What your dice show")
PASSING_PAGES = ("OddsPage", "Welcome", "ExportDialog")
PROSE = ("Note", "Words", "Notes", "Your notes", "Contents", "Treasure", "Items")


def text_in(field):
    if isinstance(field, QComboBox):
        return field.currentText()
    return field.toPlainText() if isinstance(field, QPlainTextEdit) else field.text()


def _is_passing(field):
    if field.accessibleName().startswith(PASSING):
        return True
    while field := field.parentWidget():
        if type(field).__name__ in PASSING_PAGES:
            return True
    return False


@dataclass
class Word:
    field: QWidget
    name: str  # of the field, which may be deleted
    path: Path  # of the campaign
    is_prose: bool


class TypedWords:
    def __init__(self, referee):
        self.referee = referee
        self.followed: dict[str, Word] = {}
        self._written = self._refused = ""  # during this step
        self._heard = set()
        self._texts = {}

    def add(self, word, field):
        if not _is_passing(field):
            name = field.accessibleName()
            is_prose = name in PROSE and (name == "Note" or not isinstance(field, QLineEdit))
            self.followed[word] = Word(field, name, self.referee.engine.path, is_prose)

    def listen(self):
        """Starts a step. Call it before each, since pages and campaigns come and go."""
        self._written = self._refused = ""
        self._heard = {one for one in self._heard if isValid(one)}
        if not (workspaces := self.referee.workspaces):
            return
        if (controller := workspaces.controller) not in self._heard:
            controller.changed.connect(self._note_writes)
            controller.noticed.connect(lambda: controller.notice and self._note_refusal(controller.notice.text))
        forms = workspaces.findChildren(RecordForm)
        for form in set(forms) - self._heard:
            form.changed.connect(lambda form=form: form.faults and self._note_refusal(repr(form.faults)))
        self._heard |= {controller, *forms}

    def _note_writes(self, update):
        self._written += self._as_text(change.after for change in update.changes if change.after)

    def _note_refusal(self, reason):
        """A refusal answers for the words in the fields outside forms. Prose has no reason to be refused."""
        if "letters were ignored" not in reason:
            self._refused += reason

    def _drop(self, is_gone):
        self.followed = {word: typed for word, typed in self.followed.items() if not is_gone(word, typed)}

    def discard_in(self, field, *, by_escape=False):
        """The referee is about to rub out, type over or take back what is in this field. Escape must spare prose."""
        if field is not None and (isinstance(field, QLineEdit | QPlainTextEdit | QComboBox)):
            self._drop(lambda word, typed: word in text_in(field) and not (by_escape and typed.is_prose))

    @contextmanager
    def may_be_sent(self, form):
        """If this form closes meanwhile, it was submitted or cancelled."""
        if form is not None and not isinstance(form, PopoverForm):
            form = form.parentWidget() and form.parentWidget().window()  # from a drop-down list to its form
        is_form = isinstance(form, PopoverForm)
        fields = [*form.findChildren(QLineEdit), *form.findChildren(QPlainTextEdit)] if is_form else []
        held = " ".join(map(text_in, fields))
        yield
        if is_form and not (isValid(form) and form.isVisible()):
            self._drop(lambda word, typed: word in held and not typed.is_prose)
        elif is_form:  # a choice in it may have filled a field afresh
            now = " ".join(map(text_in, filter(isValid, fields)))
            self._drop(lambda word, typed: word in held and word not in now and not typed.is_prose)

    @contextmanager
    def may_be_deleted(self):
        """A click or a key may save a word and then delete or undo its record."""
        saved = [word for word in self.followed if self._is_in_campaign(word)]
        yield
        self._drop(lambda word, typed: (word in saved or word in self._written) and not self._is_being_typed(word))

    @contextmanager
    def all_come_back(self):
        """Every word that the campaign holds now must be in its file afterwards."""
        saved = {word: typed.path for word, typed in self.followed.items() if self._is_in_campaign(word)}
        yield
        assert [word for word, path in saved.items() if not self._is_in_file(word, path)] == []

    def _is_being_typed(self, word):
        field = self.followed[word].field
        return isValid(field) and field.window().focusWidget() is field and word in text_in(field)

    def _is_in_campaign(self, word):
        return bool(self.referee.workspaces) and self._holds(self.referee.engine.store, self.referee.campaign, word)

    def _is_in_file(self, word, path):
        if self.referee.workspaces and self.referee.engine.path == path:
            return self._is_in_campaign(word)
        with closing(Store.open(path, to_write=False)) as store:
            return self._holds(store, store.load(), word)

    def check(self):
        """Fails unless each word is in a field, an unfinished form or the campaign, or has just been refused."""
        settings = settings_folder() / "settings.json"
        unfinished = settings.read_text("utf-8") if settings.exists() else ""
        popup = self.referee.popup
        for word, typed in list(self.followed.items()):
            is_open = isValid(typed.field) and (typed.field.window() is popup or self._is_being_typed(word))
            if is_open and isinstance(typed.field, TextField) and typed.field.binding.is_refused():
                del self.followed[word]  # it stays in its field, beside the reason
                continue
            is_refused = self._refused and not typed.is_prose
            if is_open and word in self._refused:
                del self.followed[word]  # the refusal quotes it
                continue
            if word in unfinished or (is_open and word in text_in(typed.field)):
                continue
            if not (self._is_in_file(word, typed.path) or is_refused):
                assert isValid(typed.field) and word in text_in(typed.field), (
                    f"“{word}”, typed in “{typed.name}”, is lost"
                )
            else:
                del self.followed[word]

    def _holds(self, store, campaign, word):
        return bool(store.search_entries(word, most=1)) or any(word in self._text(one) for one in campaign.records())

    def _as_text(self, records):
        return " ".join(map(self._text, records))

    def _text(self, record):
        """Each record is kept beside its text, so that its id stays its own."""
        if id(record) not in self._texts:
            self._texts[id(record)] = record, record.model_dump_json().lower()
        return self._texts[id(record)][1]
