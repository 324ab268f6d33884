"""Types what will not do into every field of the window.

It tries a seeded sample of the fields and values. `BAD_INPUT=all` tries them all, and another word picks a new sample.
"""

import logging
import os
import random
import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QPlainTextEdit, QSpinBox, QWidget
from shiboken6 import isValid

from referee_screen.ui.core.panel import Panel
from referee_screen.ui.fields.record_forms.record_form import RecordForm
from referee_screen.ui.prep.base.page import PageWidget
from referee_screen.ui.prep.map.base.inspector import Inspector
from referee_screen.ui.widgets.popover import PopoverForm
from tests.support.forms import type_over
from tests.support.screens import AREAS

SEED = os.environ.get("BAD_INPUT", "")
TRIES_A_SCREEN = 1
BAD = ("two", "", "-1", "1e99", "nan", "1234567890" * 4, "1d", "²", "x" * 5_000, "999,999,999", "1.000")
PROGRAMMERS_WORDS = re.compile(
    r"valid (integer|number|string)|[Uu]nable to parse|(Input|String) should|Value error|[Tt]uple|\bNone\b|literal\["
    r"|than or equal to|finite number|should have at (least|most) \d+ (character|item)|went wrong inside"
    r"|\b[a-z]+[._][a-z]{2,}|\b[a-z]+\.\d"
)


def name_of(field):
    holder = field.parentWidget()
    return holder.accessibleName() if isinstance(holder, QSpinBox | QComboBox) else field.accessibleName()


def text_of(field):
    return field.text() if isinstance(field, QLineEdit) else field.toPlainText()


def fields_in(widget):
    """The fields by name. The rows of a list are all alike, so the first stands for the rest."""
    found = {}
    for field in (*widget.findChildren(QLineEdit), *widget.findChildren(QPlainTextEdit)):
        if field.isVisible() and field.isEnabled() and not field.isReadOnly():
            found.setdefault(re.sub(r"\d+", "1", name_of(field)), field)
    return found


class Sweep:
    def __init__(self, referee, caplog):
        self.referee, self.caplog, self.controller = referee, caplog, referee.table.controller

    def show(self, screen):
        self._close_popups()
        widget = screen.show()
        self.referee.settle()
        return widget

    def faults(self, screen, widget, name, text):
        """Types the text into one field of the screen on show, and returns all that is wrong with what follows."""
        field, start = fields_in(widget)[name], self.referee.engine.acts_done
        was = field.parentWidget().value() if isinstance(field.parentWidget(), QSpinBox) else text_of(field)
        self.caplog.clear()
        with self.referee.qtbot.captureExceptions() as raised:
            faults = list(self._enter(screen, widget, name, text))
            self._refresh_and_search()
            self._take_back(field, was, start)
        faults += [f"raised {error!r:.200}" for _, error, _ in raised]
        logged = (one for one in self.caplog.records if one.levelno >= logging.ERROR)
        return faults + [f"logged {one.exc_info and one.exc_info[1]!r:.200}" for one in logged]

    def _lines(self):
        """Each line on show, and whether it is a refusal."""
        labels = (one for one in self.referee.window.findChildren(QLabel) if one.isVisible())
        lines = {line: one.property("tone") == "danger" for one in labels for line in one.text().splitlines()}
        return lines | ({self.controller.notice.text: True} if self.controller.notice else {})

    def _enter(self, screen, widget, name, text):
        referee, fields = self.referee, fields_in(widget)
        if isinstance(widget, PopoverForm):  # so that no other field is refused first
            for blank in (one for one in fields.values() if not text_of(one)):
                type_over(blank, "2")
        before, start = self._lines(), referee.engine.latest_act
        target = type_over(fields[name], text)
        typed = text_of(fields[name])
        if isinstance(target, QSpinBox) and text not in typed:
            yield f"read it as {typed!r}"
        QTest.keyClick(target, Qt.Key.Key_Return)
        referee.settle()
        if screen.button:
            referee.push(screen.button, widget)
        new = {line: is_refusal for line, is_refusal in self._lines().items() if line not in before}
        yield from (f"said {line[:200]!r}" for line in new if PROGRAMMERS_WORDS.search(line))
        refusals = [line for line in new if new[line]]
        if referee.engine.latest_act != start:
            if self.controller.notice or any("Not saved" in line for line in refusals):
                yield "refused it, but changed the campaign"
        elif refusals:
            if max(map(len, refusals)) > 500:
                yield "refused it at too great a length"
            kept = fields_in(widget).get(name) if isValid(widget) else None
            # A number that is only out of range is shown again without its commas.
            if text and (kept is None or text_of(kept) not in (typed, typed.replace(",", ""))):
                yield "refused it, and threw it away"

    def _refresh_and_search(self):
        workspaces = self.referee.workspaces
        workspace = workspaces.prep if workspaces.in_prep else workspaces.play
        for part in workspace.findChildren(QWidget):
            if isinstance(part, PageWidget | Panel | Inspector) and part.isVisible() and hasattr(part, "refresh"):
                part.refresh()
        for page in (one for one in workspace.findChildren(PageWidget) if one.isVisible()):
            QTest.keyClick(type_over(page.search, "zzz"), Qt.Key.Key_Return)
            page.search.clear()
        self.referee.settle()

    def _take_back(self, field, was, start):
        if isValid(field) and isinstance(box := field.parentWidget(), QSpinBox):
            box.setValue(was)
        elif isValid(field):
            field.setText(was) if isinstance(field, QLineEdit) else field.setPlainText(was)
        self._close_popups()
        for form in self.referee.window.findChildren(RecordForm):
            for path in list(form.unsaved):
                form.forget(path)
        self.referee.workspaces.finish_typing()
        while self.referee.engine.acts_done > start:
            self.referee.engine.undo()
        self.controller.notify(None)

    def _close_popups(self):
        while popup := self.referee.popup:
            QTest.keyClick(popup, Qt.Key.Key_Escape)
            popup.close()
        self.referee.settle()


@pytest.mark.parametrize("area", AREAS)
def test_every_field_takes_bad_input_calmly(playing, caplog, area):
    sweep, faults, fields, tried = Sweep(playing, caplog), [], 0, 0
    for screen in area(playing):
        widget = sweep.show(screen)
        names = list(fields_in(widget))
        assert names, screen.name
        tries = [(name, text) for name in names for text in BAD]
        if SEED != "all":
            tries = random.Random(SEED + screen.name).sample(tries, TRIES_A_SCREEN)
        for number, (name, text) in enumerate(tries):
            if found := sweep.faults(screen, sweep.show(screen) if number else widget, name, text):
                faults.append(f"{screen.name} › {name} ← {text[:20]!r}: {'; '.join(dict.fromkeys(found))}")
        fields, tried = fields + len(names), tried + len(tries)
    print(f"{area.__name__}: {fields} fields, {tried} tries, {len(faults)} faults")
    assert not faults, "\n".join(faults)
