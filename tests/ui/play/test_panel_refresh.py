"""The panels do only the work that is needed, and still show what a fresh window would."""

import random

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QAbstractButton, QLabel, QLineEdit, QMenu, QMenuBar, QWidget

from referee_screen.hexes.grid import CENTRE
from referee_screen.rules.indoors import rooms
from referee_screen.rules.party.characters import AddCharacters, EditCharacter, Recruit, SetDead, SetMarchingOrder
from referee_screen.rules.structures.structure_edits import AddSite
from referee_screen.rules.supplies.timers import StartTimer
from referee_screen.rules.travel import costs
from referee_screen.rules.travel.departure import Move
from referee_screen.ui.core.command import Command, Commands
from referee_screen.ui.play.panels.hex import HexPanel


class Repaints(QObject):
    def __init__(self, *widgets):
        super().__init__()
        self.painted = set()
        for widget in widgets:
            widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.painted.add(watched)
        return False


def shown(referee):
    """The words, tips, tones, icons and widths of all that the panels and the toolbar show."""
    table, found = referee.table, []
    for panel in (table.clock, table.hazard, table.party, table.hex, referee.workspaces.bar):
        for one in panel.findChildren(QWidget):
            if one.isVisible() and isinstance(one, QLabel | QAbstractButton | QLineEdit):
                icon = one.icon().cacheKey() if isinstance(one, QAbstractButton) else 0
                width = 0 if isinstance(one, QLabel) else one.width()
                found.append((one.text(), one.toolTip(), one.property("tone") or "", one.isEnabled(), icon, width))
    return sorted(found)


def test_after_random_play_undo_prep_and_a_new_theme_they_show_what_a_fresh_window_does(playing_in_full):
    playing, luck = playing_in_full, random.Random(4)
    campaign, do = playing.campaign, playing.table.controller.do
    playing.die_off()
    for step in range(16):
        who = luck.choice(campaign.living).id
        acts = (
            Move(direction=luck.choice(list(costs.ways_out(campaign))), anyway=True),
            EditCharacter(who=who, field="hp", value=luck.randint(1, 4)),
            EditCharacter(who=who, field="exhaustion", value=luck.randint(0, 3)),
            StartTimer(name=f"Fuse {step}", count=40),
            AddCharacters(recruits=(Recruit(name=f"Porter {step}"),)),
            SetMarchingOrder(order=(who,)),
            SetDead(who=who, dead=True),
        )
        do(acts[step % len(acts)])
        if step % 5 == 4:
            playing.engine.undo()
        if step == 8:
            playing.window.commands.run("theme-light")
        if step == 12:
            playing.table.hide()  # as in Prep
    playing.table.show()
    playing.settle()
    played, size = shown(playing), playing.window.size().toTuple()
    assert any("Porter" in text for text, *_ in played)
    playing.quit()
    playing.start(size=size)
    playing.window.resize(*size)
    playing.settle()
    assert shown(playing) == played


def test_what_is_hidden_or_unchanged_is_left_alone(playing, monkeypatch):
    table, refreshed, refresh = playing.table, [], HexPanel.refresh
    playing.die_off()
    playing.prepare(AddSite(level=1, place=CENTRE, kind="vault"))
    monkeypatch.setattr(HexPanel, "refresh", lambda panel: refreshed.append(refresh(panel)))
    cards = dict(table.party.cards)
    watcher = Repaints(table.clock.time, table.clock, table.hazard.widget(), *cards.values())
    playing.prepare(rooms.EnterSite(site=1))
    playing.press("Space")
    assert (refreshed, watcher.painted) == ([], {table.clock.time})
    table.centre.glance()
    assert (len(refreshed), table.hex.sites[1].offer.about.endswith("entered")) == (1, True)

    last = playing.campaign.living[-1].id
    playing.prepare(SetMarchingOrder(order=(last,)))
    assert (table.party.cards, next(iter(table.party.cards))) == (cards, last)
    first, second, *_ = table.party.cards.values()
    playing.click(first.max_hp)
    playing.press("Tab")
    assert (second.hp.hasFocus(), first.x() < second.x()) == (True, True)


def test_a_menu_is_filled_when_it_opens_unless_the_system_draws_the_bar(qtbot, monkeypatch):
    def menu_of(*, native):
        window = QWidget()
        qtbot.addWidget(window)
        bar = QMenuBar(window)
        monkeypatch.setattr(bar, "isNativeMenuBar", lambda: native)
        camp = Command("camp", "Camp", "Time", print, wording=lambda: "Camp for 8 h", enabled=lambda: False)
        Commands(window, [camp]).build_menus(bar)
        return window, bar.findChild(QMenu)

    _window, menu = menu_of(native=False)
    assert menu.actions() == []
    menu.aboutToShow.emit()
    assert [(one.text(), one.isEnabled()) for one in menu.actions()] == [("Camp for 8 h", False)]
    _window, menu = menu_of(native=True)
    assert [one.text() for one in menu.actions()] == ["Camp"]
