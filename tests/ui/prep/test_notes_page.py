"""The Notes page, in the real window: writing with links, following them, and editing people and leads."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPlainTextEdit

from referee_screen.hexes.grid import CENTRE
from referee_screen.model.reference import ReferenceKind, to_hex, to_page, to_person
from referee_screen.model.story.leads import Lead, Truth
from referee_screen.model.story.pages import Page
from referee_screen.model.story.people import Person
from referee_screen.rules.dealings.edits import EditLead, EditPerson, NewLead, NewPerson, RemovePerson, RerollPerson
from referee_screen.ui.fields.record_forms.choices.editor import ChoicesEditor
from referee_screen.ui.prep import pages
from referee_screen.ui.widgets.basics import Glyph


def add(referee, what):
    notes = referee.workspaces.show_page(pages.NOTES)
    referee.settle()
    referee.click(next(one for one in referee.buttons(what, notes) if one.text().strip() == what))
    return notes


def take_the_offer(referee):
    QTest.keyClick(referee.popup, Qt.Key.Key_Return)
    referee.settle()


def test_a_page_links_to_a_person_and_follows_her_new_name(playing_in_full):
    referee, campaign = playing_in_full, playing_in_full.campaign
    referee.prepare(NewPerson(name="Granny <b>*Oda*"))
    oda = to_person(campaign.all(Person)[-1].id)
    notes = add(referee, "Page")
    referee.type("Debts")
    referee.press("Return")
    editor = notes.sheet.editor
    referee.click(editor.text.viewport())
    referee.type("**Ask** [[granny")
    take_the_offer(referee)
    referee.type(" of [[Zzz]]")
    referee.press("Esc")
    assert campaign.one(Page, 1).text == "**Ask** [[Granny <b>*Oda*]] of [[Zzz]]"
    assert editor.page.toPlainText() == "Ask Granny <b>*Oda* of Zzz"
    assert [span.kind for span in editor.spans] == ["link", "broken link"]

    link = editor.page.cursorRect(editor.page.document().find("Gra")).center()
    referee.click(editor.page.viewport(), link + QPoint(1, 0))
    assert (notes.shown, notes.sheet.linked_from.links) == (oda, [(to_page(1), "mentions it")])
    referee.set(notes.sheet.name, "Oda Vane")
    referee.press("Alt+Left")
    assert (notes.shown, editor.page.toPlainText()) == (to_page(1), "Ask Oda Vane of Zzz")
    assert editor.text.toPlainText() == "**Ask** [[Oda Vane]] of [[Zzz]]"

    add(referee, "Page")
    referee.type("Zzz")
    referee.press("Return")
    notes.show_thing(to_page(1))
    notes.show_thing(to_page(2))
    referee.set(notes.sheet.name, "Sleep")
    referee.push("Delete", notes)
    assert campaign.one(Page, 2).binned
    referee.push("Bring back", notes)
    notes.show_thing(to_page(1))
    assert editor.page.toPlainText() == "Ask Oda Vane of Sleep"
    referee.rule("people", in_use=False)
    assert notes.index.things == [to_page(1), to_page(2)]


def test_a_person_and_a_lead_are_made_changed_and_deleted(playing_in_full):
    referee, campaign = playing_in_full, playing_in_full.campaign
    notes = add(referee, "Person")
    referee.type("Oda Vane")
    referee.press("Return")
    oda = notes.shown
    referee.click(notes.sheet.home.field)
    referee.type("5050")
    take_the_offer(referee)
    person = campaign.one(Person, oda.number)
    assert (person.name, person.home) == ("Oda Vane", to_hex(1, CENTRE))

    add(referee, "Lead")
    referee.type("A valve for [[oda v")
    take_the_offer(referee)
    referee.press("Tab")
    referee.type("Go down.")
    referee.press("Tab")
    referee.type("Rust.")
    referee.set(notes.sheet.source.field, "Nobody at all")
    assert "nothing that would do is called “Nobody at all”" in notes.controller.notice.text
    referee.press("Esc")
    referee.choose("Truth", "False")
    referee.set(referee.field("Due on day"), "12")
    lead = campaign.one(Lead, notes.shown.number)
    assert (lead.title, lead.text, lead.finding.text) == ("A valve for [[Oda Vane]]", "Go down.", "Rust.")
    assert (lead.truth, lead.due, [one.to for one in lead.mentions]) == (Truth.FALSE, 12, [oda])

    referee.click(notes.search)
    referee.type("vane")
    assert [one.kind for one in notes.index.things] == [ReferenceKind.PERSON, ReferenceKind.LEAD]
    referee.push("Delete", notes)
    assert (campaign.get(Lead, lead.id), notes.shown) == (None, oda)


def test_a_persons_sheet_keeps_up_and_prep_tells_of_the_leads_that_go_with_them(playing_in_full):
    referee, campaign = playing_in_full, playing_in_full.campaign
    referee.prepare(*(NewPerson(name=f"Zed {number}") for number in range(25)))
    notes = add(referee, "Person")
    referee.type("Zzz")
    referee.press("Return")
    sheet, tree, who = notes.sheet, notes.index.tree, notes.shown
    assert tree.viewport().rect().contains(tree.visualItemRect(tree.selectedItems()[0]).center())
    assert any(one.isVisible() and "players see" in one.toolTip() for one in sheet.findChildren(Glyph))

    referee.prepare(EditPerson(person=who.number, changes={"wares": "", "choices": []}))
    referee.click(next(one for one in sheet.findChildren(QPlainTextEdit) if one.accessibleName() == "Sells").viewport())
    referee.type("Eels")
    referee.click(sheet.choices.button)
    editor = referee.window.findChild(ChoicesEditor)
    referee.type("Buy eels")
    referee.press("Tab")
    editor.close()
    person = campaign.one(Person, who.number)
    assert (person.wares, [one.label for one in person.choices]) == ("Eels", ["Buy eels"])

    for title, state in (("Ask [[Zzz]]", "heard"), ("A whisper", "unheard")):
        referee.prepare(NewLead(title=title))
        changes = {"target": who.model_dump(mode="json"), "source": who.model_dump(mode="json"), "state": state}
        referee.prepare(EditLead(lead=campaign.all(Lead)[-1].id, changes=changes))
    referee.prepare(RerollPerson(person=who.number, anyway=True))
    assert "Zzz" not in referee.reads(sheet.linked_from).partition("In the journal")[0]
    referee.prepare(RemovePerson(person=who.number))
    assert referee.workspaces.prep.notice.text() == (
        "The open lead “Ask Zzz” is withdrawn. The person whom it concerns is gone. 1 unheard lead is withdrawn."
    )

    referee.engine.write_pages([Page(id=1, name="Qq", text="[[Zed 1]][[Zed 2]] `[[code]]`")])
    notes.search.setText("qq")
    assert notes.sheet.editor.page.toPlainText() == "Zed 1\N{THIN SPACE}Zed 2 [[code]]"
    assert [span.kind for span in notes.sheet.editor.spans] == ["link", "link"]
    notes.search.setText("whisper")
    referee.push("Delete", notes)
    assert "Clear the search" in referee.reads(notes) and "Nothing is written" not in referee.reads(notes)
