"""Putting older acts and lights right, in the real window."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QPlainTextEdit

from referee_screen.model.party import Light
from referee_screen.rules.party.characters import EditCharacter
from referee_screen.rules.party.group_actions import ApplyToGroup, Deed
from referee_screen.rules.referee.rulings import RollDice
from referee_screen.rules.referee.sessions import WriteEntry
from referee_screen.ui.play.docks import DockName
from referee_screen.ui.play.panels.journal import JournalPanel
from referee_screen.ui.prep import pages


def choose(referee, view, title, option):
    """Right-clicks the entry with this title, and chooses from its menu."""
    index = view.journal.index([entry.title for entry in view.journal.entries].index(title))
    view.scrollTo(index)
    view.customContextMenuRequested.emit(view.visualRect(index).topLeft() + QPoint(60, 3))
    referee.settle()
    referee.pick(option)


def test_the_opposite_is_shown_applied_and_not_applied_twice(playing):
    ilse = playing.campaign.living[1].id
    wounds = (ApplyToGroup(who=(ilse,), deed=Deed.DAMAGE, amount=4), EditCharacter(who=ilse, field="hp", value=1))
    playing.prepare(EditCharacter(who=ilse, field="max_hp", value=10), *wounds, WriteEntry(text="<b>Rain</b>"))
    playing.die_off()
    playing.press("Space")
    playing.table.docks[DockName.JOURNAL].bring_forward()
    view = playing.window.findChild(JournalPanel)
    choose(playing, view, "Damage for Ilse", "Apply the opposite")
    assert "Ilse, hit points: 1 → 5." in playing.reads(playing.popup)
    assert playing.campaign.living[1].hp == 1
    playing.press("Return")
    assert (playing.popup, playing.campaign.living[1].hp) == (None, 5)
    assert "Reversed: Damage for Ilse" in playing.now
    assert next(one for one in view.journal.entries if one.title == "Damage for Ilse").corrections == "reversed"

    choose(playing, view, "Damage for Ilse", "Apply the opposite")
    playing.press("Return")
    assert "applied already" in playing.reads(playing.popup)
    assert playing.campaign.living[1].hp == 5
    playing.push("Apply it again anyway")
    assert playing.campaign.living[1].hp == 9

    choose(playing, view, "<b>Rain</b>", "Apply the opposite")
    assert "nothing here to change back" in playing.reads(playing.popup)
    assert not playing.buttons("Apply")
    playing.press("Escape")
    assert playing.popup is None


def test_an_old_entry_is_amended_in_prep_and_stays_in_view(playing):
    playing.prepare(WriteEntry(text="Odo owes a favour"))
    page = playing.workspaces.show_page(pages.JOURNAL)
    with playing.engine.joining(playing.engine.latest_act):
        playing.prepare(*(RollDice(notation="d6") for _ in range(20)))
    view = page.entries
    choose(playing, view, "Odo owes a favour", "Amend the words")
    playing.type("Ilse owes a favour")
    told = playing.named("The players know", QPlainTextEdit)
    assert told.accessibleDescription().startswith("The players see this")
    told.setFocus()
    playing.type("A debt")
    playing.press("Ctrl+Return")
    [entry] = playing.engine.search_entries("Ilse favour")
    index = view.journal.index(view.journal.entries.index(entry))
    assert "(amended)" in index.data(Qt.ItemDataRole.AccessibleTextRole)
    assert view.viewport().rect().contains(view.visualRect(index).center())
    assert "A debt" in page.recap(for_players=True)
    playing.press("Ctrl+Z")
    assert "Odo owes a favour" in [entry.title for entry in view.journal.entries]


def test_a_light_is_set_where_it_is_shown(playing):
    playing.rule("light", method="by the clock")
    [lit] = playing.buttons("1 lit")
    playing.click(lit)
    playing.pick("Brakka’s lantern", "Set what is left")
    playing.type("900")
    playing.press("Return")
    assert "A lantern has at most" in playing.reads(playing.popup)
    playing.press("Ctrl+A")
    playing.type("3")
    playing.press("Return")
    assert lit.text().strip() == "1 lit, 3 turns left"
    playing.rule("light", method="dims, then dies")
    playing.click(lit)
    playing.pick("Brakka’s lantern", "Set what is left", "Dim")
    assert (lit.text().strip(), playing.campaign.all(Light)[0].failing) == ("1 lit, dim", True)
