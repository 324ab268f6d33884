"""Every screen, as somebody without a mouse or with poor eyes meets it."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QTextEdit,
    QWidget,
)

from referee_screen.hexes.grid import CENTRE
from referee_screen.model.things.artifact import Artifact
from referee_screen.rules.artifacts import tinkering
from referee_screen.rules.encounters import meetings
from referee_screen.rules.fights import combat, initiative
from referee_screen.rules.indoors import rooms
from referee_screen.rules.party.characters import AddCharacters, Recruit
from referee_screen.rules.structures import structure_edits
from referee_screen.rules.town import town
from referee_screen.ui.prep import pages
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import ElidedLabel

CONTROLS = (QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit, QPlainTextEdit, QTextEdit)
FORMS = ("check", "several", "complication", "add-character", "butcher", "share", "encounter", "timer", "scout", "wait")
NAMES = ("Þórdís Ævarsdóttir", "Владимир", "李小龍", "Bartholomew Featherstonehaugh-Cholmondeley the Unready")


def luminance(colour):
    parts = (one / 12.92 if one <= 0.04045 else ((one + 0.055) / 1.055) ** 2.4 for one in QColor(colour).getRgbF()[:3])
    return sum(part * weight for part, weight in zip(parts, (0.2126, 0.7152, 0.0722), strict=True))


@pytest.mark.parametrize("colours", theme.THEMES.values(), ids=theme.THEMES)
def test_all_text_has_aa_contrast(colours):
    grounds = ("window", "panel", "raised", "field", "hover", "accent_wash", "danger_wash")
    pairs = [(ink, ground) for ink in ("text", "muted", "accent", "danger") for ground in grounds]
    for pair in (*pairs, ("on_accent", "accent"), ("on_accent", "accent_hover")):
        darker, lighter = sorted(luminance(getattr(colours, token)) for token in pair)
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair


def faults(top):
    for widget in top.findChildren(QWidget):
        if not widget.isVisible() or widget.window() is not top:
            continue
        text = widget.text() if isinstance(widget, QAbstractButton | QLabel) else ""
        is_part = isinstance(widget.parent(), CONTROLS) or isinstance(widget, QHeaderView)
        is_control = isinstance(widget, CONTROLS) and not is_part and widget.focusPolicy() != Qt.FocusPolicy.NoFocus
        if is_control and not (widget.accessibleName() or text.strip()):
            yield f"{type(widget).__name__} in {type(widget.parent()).__name__} has no name"
        if re.search(r"\b[a-z]+_[a-z]+\b|\bNone\b(?! is)", text) and not isinstance(widget, QAbstractButton):
            yield f"“{text}” holds an identifier"
        is_whole = isinstance(widget, QPushButton) or (isinstance(widget, QLabel) and not widget.wordWrap())
        needs = max(map(widget.fontMetrics().horizontalAdvance, text.replace("&&", "&").split("\n")))
        if is_whole and not isinstance(widget, ElidedLabel) and widget.width() < needs:
            yield f"“{text}” is clipped"


def screens(referee):
    campaign = referee.campaign
    referee.prepare(AddCharacters(recruits=tuple(Recruit(name=name) for name in NAMES)))
    yield "the table"
    for form in FORMS:
        referee.window.commands.run(form)
        yield form
        referee.popup.close()
    referee.click(list(referee.table.party.cards.values())[-1].name)
    for page in range(referee.popup.pages.count()):
        referee.popup.pages.setCurrentIndex(page)
        yield f"page {page} of a sheet"
    referee.popup.close()
    referee.die_off()
    for action in (
        meetings.StartEncounter(name=NAMES[-1], stat_line="HD 1"),
        initiative.NextGo(),
        combat.EndEncounter(),
        structure_edits.AddSite(level=1, place=CENTRE, kind="vault"),
        rooms.EnterSite(site=1),
        tinkering.FindArtifact(artifact=campaign.all(Artifact)[0].id),
        town.GoToTown(),
    ):
        referee.prepare(action)
        yield type(action).__name__
    for page in pages.ALL:
        referee.workspaces.show_page(page)
        yield page


def test_every_control_has_a_name_and_no_text_is_clipped_or_raw(playing):
    found = []
    for screen in screens(playing):
        playing.settle()
        found += [f"{screen}: {fault}" for fault in faults(playing.popup or playing.window)]
    assert found == []
