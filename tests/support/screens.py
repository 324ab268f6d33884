"""Every screen that has something to type in, and how to bring it up in the real window.

Each of the `AREAS` sets the scene as it goes, so one of its screens must be finished with before the next is asked for.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QAbstractButton, QWidget

from referee_screen.hexes.grid import Place
from referee_screen.hexes.terms import Terrain
from referee_screen.model.encounters.encounter import Aspect
from referee_screen.model.journal import Entry
from referee_screen.model.party import Light
from referee_screen.model.rolls import RollKind
from referee_screen.model.story.pages import Page
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.things.item import Item
from referee_screen.rules.artifacts.tinkering import FindArtifact
from referee_screen.rules.dealings.edits import NewLead, NewPerson
from referee_screen.rules.encounters import meetings, signs
from referee_screen.rules.factions.goal_edits import StartFactions
from referee_screen.rules.fights import combat, initiative
from referee_screen.rules.party.characters import SetDead
from referee_screen.rules.referee.rulings import RollDice
from referee_screen.rules.structures.structure_edits import EditRoom, EditStructure, MakeStructure
from referee_screen.rules.supplies.timers import StartTimer
from referee_screen.rules.tables import row_edits
from referee_screen.rules.tables.library import AddTables
from referee_screen.rules.town import town
from referee_screen.rules.town.henchmen import Hire
from referee_screen.rules.world.map_edits import EditHexes, PaintTerrain
from referee_screen.rules.world.territories import NewLand
from referee_screen.ui.exporting.dialog import ExportDialog
from referee_screen.ui.fields.record_forms.form_editors import Records
from referee_screen.ui.fields.table_rows.item_model import Column
from referee_screen.ui.forms import artifact, corrections, fighting, meeting, time
from referee_screen.ui.forms.character.pages import pages_for
from referee_screen.ui.forms.character.sheet import CharacterSheet
from referee_screen.ui.play.docks import DockName
from referee_screen.ui.play.panels.party.lights import set_time_left
from referee_screen.ui.play.things import forms as thing_forms
from referee_screen.ui.prep import pages
from referee_screen.ui.prep.map.inspectors.traps import TrapFields
from referee_screen.ui.prep.map.tools.placing import LabelTool
from referee_screen.ui.prep.odds.careers import CareerMap
from referee_screen.ui.prep.rules.outline import SECTIONS
from referee_screen.ui.prep.tables.row_choices import open_row_choices
from tests.support.builders import table
from tests.support.things import add

CAVERN = Place(0, -1)
FORM_COMMANDS = (
    *("rename", "players-passage", "wait", "timer", "effect", "write", "roll", "several", "complication", "task"),
    *("add-character", "funnel", "butcher", "treasure", "share", "encounter", "players-flat"),
    *("hurt", "xp", "marching-order"),
)


@dataclass(frozen=True)
class Screen:
    name: str
    show: Callable[[], QWidget]  # brings it up, or back, and returns the widget that holds its fields
    button: str = ""  # acts on what is typed, where Enter does not


def _popup(referee, name, opens):
    def show():
        opens()
        referee.settle()
        assert referee.popup, name
        return referee.popup

    return Screen(name, show)


def _commands(referee, *ids):
    return (_popup(referee, one, partial(referee.workspaces.commands.run, one)) for one in ids)


def _unfold(referee, page):
    """Gives each empty list a row, and opens the first card of each list, and of the lists in that."""
    done = set()
    while records := next((one for one in page.findChildren(Records) if one.isVisible() and one not in done), None):
        done.add(records)
        name = page.form.name_of(records.path)
        wanted = f"{name}, 1" if page.form.value(records.path) else f"{name}, add"
        for button in records.findChildren(QAbstractButton):
            if button.accessibleName() == wanted:
                button.click()
        referee.settle()


def rules(referee):
    page = referee.workspaces.show_page(pages.RULES)

    def show(section):
        page.sections.clearSelection()
        page.show_section(section)
        page.show_unused()
        referee.settle()
        _unfold(referee, page)
        return page

    referee.rule("game", classes=[{"name": "Fighter"}])
    for section in SECTIONS.values():
        yield Screen(f"Rules, {section.title}", partial(show, section.id))


def library(referee):
    def show(page):
        widget = referee.workspaces.show_page(page)
        widget.search.clear()
        widget.refresh()  # the journal would wait for a pause in the search
        return widget

    for page in (pages.BESTIARY, pages.ARTIFACTS, pages.JOURNAL):
        yield Screen(page.title, partial(show, page))
    weighted = row_edits.as_weights(table("Birds", "rook", "wren"))
    referee.prepare(AddTables(tables=(table("Omens", "bell", "frost"), weighted)))
    tables = referee.workspaces.show_page(pages.TABLES)

    def show_table(table_id):
        tables.show_table(table_id)
        return tables

    def show_cell(table_id, column):
        view = show_table(table_id).editor.view
        if not tables.editor.names.isChecked():
            tables.editor.names.click()
        view.setFocus()
        view.setCurrentIndex(view.rows.index(0, column))
        view.edit(view.currentIndex())
        return view

    yield Screen("Tables", partial(show_table, "omens"))
    for column in (Column.ROLL, Column.NAME, Column.RESULT):
        yield Screen("Tables, a cell", partial(show_cell, "omens", column))
    yield Screen("Tables, a weight", partial(show_cell, "birds", Column.ROLL))


def notes(referee):
    referee.rule("people", in_use=True)
    referee.prepare(NewPerson(name="Oda"), NewLead(title="A valve"))
    page = referee.workspaces.show_page(pages.NOTES)
    referee.engine.write_pages([Page(id=1, name="Debts")])

    def show(thing):
        referee.workspaces.show_page(pages.NOTES).show_thing(thing)
        return page.sheet

    for thing in {one.kind: one for one in page.index.things}.values():
        yield Screen(f"Notes, a {thing.kind}", partial(show, thing))


def factions(referee):
    referee.rule("factions", in_use=True)
    referee.prepare(StartFactions(level=1))
    page = referee.workspaces.show_page(pages.FACTIONS)
    yield Screen("Factions", lambda: referee.workspaces.show_page(pages.FACTIONS).sheet)
    yield _popup(referee, "Factions, a goal", partial(referee.push, "Set a goal", page))


def choices(referee):
    referee.rule("choices", in_use=True)
    outcomes = [{"do": kind} for kind in ("damage", "exhaustion", "effect", "item", "encounter", "reveal", "rule")]
    omens = row_edits.with_row(
        table("Omens", "bell"), 0, tell="Rust", choices=[{"label": "Ring", "outcomes": outcomes}]
    )
    referee.prepare(AddTables(tables=(omens,)))
    referee.workspaces.show_page(pages.TABLES)
    yield _popup(referee, "Choices", partial(open_row_choices, referee.table.controller, referee.window, "omens", 0))


def odds(referee):
    page = referee.workspaces.show_page(pages.ODDS)

    def show(name, then=lambda tab: None):
        page.bar.setCurrentIndex([page.bar.tabText(n) for n in range(page.bar.count())].index(name))
        tab = page.tabs[name]
        if runner := getattr(tab, "runner", None):
            runner.cancel()
            runner.report("")
        then(tab)
        return tab

    def edit_a_career(tab):
        tab.findChild(CareerMap).click_at(13, 8)

    yield Screen("Odds, Dice", partial(show, "Dice"))
    yield Screen("Odds, Careers", partial(show, "Careers", edit_a_career))
    for plan in (0, 1):
        choose = partial(lambda plan, tab: tab.kind.setCurrentIndex(plan), plan)
        yield Screen("Odds, Forecast", partial(show, "Forecast", choose), "Run the forecast")
    yield Screen("Odds, Generator", partial(show, "Generator"), "Roll the levels")


def _picture():
    image, buffer = QImage(40, 40, QImage.Format.Format_RGB32), QBuffer()
    image.fill(0)
    image.save(buffer, "PNG")
    return buffer.data().data()


def map_editor(referee):
    site, rats = {"level": 1, "place": CAVERN, "site": 1}, {"name": "Rats"}
    referee.prepare(
        PaintTerrain(level=1, places=(CAVERN,), terrain=Terrain.CAVERN),
        EditHexes(level=1, places=(CAVERN,), changes={"prepared": rats}),
        NewLand(sort="faction", name="Lamplighters"),
        MakeStructure(**site),
        EditStructure(**site, changes={"picture": referee.engine.add_picture(_picture())}),
        EditRoom(**site, room=1, changes={"occupants": rats}),
    )
    page = referee.workspaces.show_page(pages.MAP)
    page.show_hex(1, CAVERN)

    def show_dock(title):
        page.docks[title].bring_forward()
        return page.docks[title]

    def new_rectangle():
        page.work.new(page)
        referee.choose("Shape", "Rectangle")

    def show_key():
        page.show_structure(1, CAVERN, 1, 1)
        return page.keying

    for title in ("Hex", "Level", "Factions"):
        yield Screen(f"Map, {title}", partial(show_dock, title))
    label = next(tool for tool in page.toolbox.tools if isinstance(tool, LabelTool))
    yield _popup(referee, "Map, a label", partial(label.use_on, CAVERN, (0, 0)))
    yield _popup(referee, "Map, a new rectangle", new_rectangle)
    for form in (page.work.new, page.work.resize, page.work.restock):
        yield _popup(referee, f"Map, {form.__name__}", partial(form, page))
    yield Screen("Map, a structure", show_key)


def play(referee):
    controller, window = referee.table.controller, referee.window

    def form(opens, *about):
        return _popup(referee, opens.__name__, partial(opens, controller, window, *about))

    def show_sheet(number):
        sheet = CharacterSheet(controller, referee.campaign.living[0].id, window)
        sheet.pages.setCurrentIndex(number)

    def show_dock(name):
        referee.table.docks[name].bring_forward()
        return referee.table.docks[name]

    referee.rule("resources", others=[{"name": "Arrows", "setting": "counted"}])
    found, written = min(referee.campaign.keyed(Artifact)), []
    referee.engine.subscribe(lambda changes: written.extend(one.after for one in changes if type(one.after) is Entry))
    referee.prepare(StartTimer(name="Patrol", count=3), FindArtifact(artifact=found), RollDice(notation="2d6"))
    entry = written[-1]
    yield form(time.type_roll, entry, entry.rolls[0])
    yield form(corrections.amend_words, entry)
    yield form(set_time_left, min(referee.campaign.keyed(Light)))
    yield Screen("Table", lambda: referee.table)
    yield Screen("Dice tray", partial(show_dock, DockName.DICE))
    yield from _commands(referee, *FORM_COMMANDS)
    for number, title in enumerate(pages_for(referee.campaign, referee.campaign.living[0])):
        yield _popup(referee, f"Character sheet, {title}", partial(show_sheet, number))
    yield form(artifact.set_left, found)
    yield form(artifact.StudyForm, found)
    referee.prepare(SetDead(who=referee.campaign.living[-1].id, dead=True), town.GoToTown())
    yield from _commands(referee, "pass-days", "buy", "hire", "heir")


def downtime(referee):
    for section in ("load", "downtime"):
        referee.rule(section, in_use=True)
    referee.prepare(town.GoToTown(), Hire(name="Hob"))

    def show_terms():
        sheet = CharacterSheet(referee.table.controller, referee.campaign.living[-1].id, referee.window)
        sheet.pages.setCurrentIndex(list(pages_for(referee.campaign, referee.campaign.living[-1])).index("Talents"))

    yield Screen("Town", lambda: referee.table.centre)
    yield _popup(referee, "Character sheet, a henchman", show_terms)


def things(referee):
    for section in ("load", "doors", "choices"):
        referee.rule(section, in_use=True)
    site, controller = {"level": 1, "place": CAVERN, "site": 1}, referee.table.controller
    referee.prepare(
        add("Drum", 3, value="300"),
        PaintTerrain(level=1, places=(CAVERN,), terrain=Terrain.CAVERN),
        MakeStructure(**site),
        EditRoom(**site, room=1, changes={"trap": {"name": "Pit"}}),
    )

    def change_the_drum():
        thing_forms.edit_item(controller, referee.window, referee.campaign.all(Item)[0])

    def show_trap():
        page = referee.workspaces.show_page(pages.MAP)
        page.show_structure(1, CAVERN, 1, 1)
        return page.keying.findChild(TrapFields)

    yield _popup(referee, "A new item", partial(thing_forms.add_item, controller, referee.window))
    yield _popup(referee, "An item", change_the_drum)
    leave_coin = partial(thing_forms.leave_supply, controller, referee.window, "purse", hidden=True)
    yield _popup(referee, "A cache of coin", leave_coin)
    yield Screen("A trap", show_trap)


def fights(referee):
    controller, window = referee.table.controller, referee.window
    referee.prepare(signs.RollEncounter())
    for aspect in Aspect:
        if aspect in referee.campaign.encounter.parts:
            yield _popup(referee, f"Encounter, {aspect}", partial(meeting.overrule_part, controller, window, aspect))
    referee.prepare(
        combat.EndEncounter(),
        meetings.StartEncounter(name="Rats", number="2", stat_line="HD 1, ML 7"),
        initiative.NextGo(whole_round=True),
    )
    yield Screen("Fight", lambda: referee.table.centre)
    yield from _commands(referee, "blow", "encounter", "several-fighters", "bribe")
    referee.rule("flight", in_use=True)
    yield from _commands(referee, "manoeuvre")
    yield _popup(referee, "A foe", partial(meeting.edit_foe, controller, window, referee.campaign.encounter.foes[0]))
    yield _popup(referee, "A condition", partial(fighting.give_condition, controller, window, -1))
    referee.own_dice(*RollKind)

    def ask_for_a_roll():
        if not referee.campaign.question:
            referee.prepare(StartTimer(name="Patrol", count="3d20"))
        return referee.table.now

    yield Screen("Now", ask_for_a_roll)


def export(referee):
    referee.prepare(
        PaintTerrain(level=1, places=(CAVERN,), terrain=Terrain.CAVERN), MakeStructure(level=1, place=CAVERN, site=1)
    )

    def show(kind, **what):
        for old in referee.window.findChildren(ExportDialog):
            old.close()
        dialog = ExportDialog(referee.table.controller, referee.window, **what)
        dialog.show()
        referee.push(kind, dialog)
        dialog.choices.tiling.setCurrentIndex(1)
        referee.qtbot.waitUntil(lambda: dialog.is_settled, timeout=60_000)
        return dialog

    yield Screen("Export, a map", partial(show, "Picture"))
    yield Screen("Export, a plan", partial(show, "Picture", structure=(1, CAVERN, 1)))
    yield Screen("Export, pages", partial(show, "Pages to print"))


AREAS = (rules, library, notes, factions, choices, odds, map_editor, play, downtime, things, fights, export)
