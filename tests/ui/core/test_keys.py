"""Keys, and the manual."""

import re
from collections import Counter

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from referee_screen.common.resources import resource
from referee_screen.hexes.grid import CENTRE
from referee_screen.rules.indoors.rooms import EnterSite
from referee_screen.rules.structures.structure_edits import AddSite
from referee_screen.ui.core import manual
from referee_screen.ui.core.command import Scope
from referee_screen.ui.core.shortcuts import KeysDialog
from referee_screen.ui.play.panels.rolls import MANUAL_HEADINGS
from tests.support.cards import cards_in, tip_at


def shared_keys(commands):
    keys = Counter(key for one in commands.all.values() if commands.can_run(one) for key in one.keys)
    return [key for key, count in keys.items() if count > 1]


def test_no_key_ever_means_two_things_and_the_manual_lists_every_one(playing):
    commands = playing.window.commands
    playing.prepare(AddSite(level=1, place=CENTRE, kind="home"))
    assert shared_keys(commands) == []
    playing.prepare(EnterSite(site=1))
    assert shared_keys(commands) == []
    playing.press("Ctrl+1")
    assert shared_keys(commands) == []
    text = resource("docs", "keys.md").read_text("utf-8")
    # The map tools show their keys on their buttons, and have their own page.
    listed = [
        one for one in commands.all.values() if one.keys and one.scope is not Scope.MAP_EDITOR and "digit" not in one.id
    ]
    assert [one.id for one in listed if f"`{one.keys[0]}`" not in text] == []


def test_a_key_is_rebound_and_remembered(referee, path):
    referee.start(path).command("change the keys")
    dialog = referee.window.findChild(KeysDialog)
    dialog.search.setText("next turn")
    dialog.key.setKeySequence(QKeySequence("C"))
    dialog.key.editingFinished.emit()
    assert "“Camp” no longer has it" in dialog.report.text()
    referee.quit()
    referee.start().press("Space", "C")
    assert (referee.engine.undo_name, referee.table.clock.time.text()) == ("next turn", "08:10")


def test_a_result_links_to_its_rule(playing):
    playing.die_off()
    playing.press("W")
    card = cards_in(playing.table.now)[0]
    icon = card.cells[0].box.center()
    assert tip_at(card, icon) == "Read the rule: Travel"
    playing.click(card, icon)
    book = playing.window.findChild(manual.Manual)
    QApplication.processEvents()
    assert book.page.cursorForPosition(book.page.rect().topLeft()).block().text() == "Travel"


def test_every_link_in_the_manual_leads_somewhere():
    texts = {page: resource("docs", page).read_text("utf-8") for page in manual.pages()}
    anchors = {
        page: {manual.anchor_of(one) for one in re.findall(r"^#+ (.*)", text, re.M)} for page, text in texts.items()
    }
    assert {manual.anchor_of(heading) for heading in MANUAL_HEADINGS.values()} <= anchors["rules.md"]
    for page, text in texts.items():
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            assert resource("docs", target or page).exists(), f"{page} links to {target}"
            assert not anchor or anchor in anchors[target or page], f"{page} links to {target}#{anchor}"
