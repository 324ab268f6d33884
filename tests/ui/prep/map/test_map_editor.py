import threading

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenuBar

from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Direction, Place
from referee_screen.hexes.layout import towards
from referee_screen.hexes.terms import Going, Known, Side, Terrain
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.world import Extent, Faction, Level, Note, Prepared, Region, Structure
from referee_screen.rules.world import hex_generation, level_generation
from referee_screen.rules.world.map_edits import PaintTerrain, SetSides
from referee_screen.scenes.level import referee_scene
from referee_screen.ui.core.controller import Notice
from referee_screen.ui.core.waiting import worker
from referee_screen.ui.prep.map.commands import MapCommands
from referee_screen.ui.prep.map.tools.stroke import Stroke
from referee_screen.ui.widgets import theme
from tests.support import map_editor
from tests.support.map_editor import LEFT, SHIFT

mapper = map_editor.mapper
N, NE, SE, S, SW, NW = Direction
A, B, C = Place(0, -1), Place(0, -2), Place(1, -3)


@pytest.fixture
def painted(mapper):
    mapper.controller.do(PaintTerrain(level=1, places=(A, B, C), terrain=Terrain.CAVERN))
    return mapper


def test_one_quick_drag_paints_every_hex_on_its_way_and_is_one_step_to_undo(mapper):
    row = [Place(2, r) for r in range(-3, 2)]
    mapper.press("T", "4")
    mapper.choose("Going", "Difficult", mapper.page.toolbox)
    mapper.stroke(row[0], row[-1])
    assert {(mapper.hex(place).terrain, mapper.hex(place).going) for place in row} == {(Terrain.MAZE, Going.DIFFICULT)}
    assert all(mapper.hex(place).sides[S].is_opening for place in row[:-1])
    assert mapper.acts == 1
    mapper.engine.undo()
    assert list(mapper.page.map.scene.hexes) == [CENTRE]


def test_a_stroke_along_a_row_is_an_unbroken_chain_that_takes_no_hex_it_only_clips():
    stroke = Stroke((0, 0))
    stroke.go_to((346, 0))
    assert [place.q for place in stroke.places] == [0, 1, 2, 3, 4]
    assert len(stroke.crossed) == 4


def test_a_stroke_is_previewed_and_escape_gives_it_up(mapper):
    mapper.press("T")
    mapper.qtbot.waitUntil(lambda: mapper.page.map.is_still)
    before = mapper.page.map.grab().toImage().pixel(mapper.at(B))
    mapper.stroke(A, B, let_go=False)
    assert mapper.page.map.grab().toImage().pixel(mapper.at(B)) != before
    mapper.press("Esc")
    QTest.mouseRelease(mapper.page.map, LEFT, pos=mapper.at(B))
    assert mapper.acts == 0


def test_a_landmark_is_painted_by_name_and_is_then_no_longer_offered(mapper):
    name = hex_generation.choices_for(mapper.campaign, Terrain.UNIQUE)[3].name
    mapper.press("T")
    mapper.push("Landmark")
    mapper.choose("Which one", name)
    mapper.stroke(B)
    assert mapper.hex(B).name == name
    assert mapper.named("Which one").findText(name) == -1


def test_a_one_way_door_points_the_way_of_the_click_or_the_drag(painted):
    painted.press("S", "6")
    painted.drag(painted.page.map, painted.at(A, towards(N, 40)))
    assert (painted.hex(A).sides[N], painted.hex(B).sides[S]) == (Side.ONE_WAY_OUT, Side.ONE_WAY_IN)
    painted.stroke(C, B, A)
    assert (painted.hex(C).sides[SW], painted.hex(B).sides[S]) == (Side.ONE_WAY_OUT, Side.ONE_WAY_OUT)
    painted.push("Wall")
    painted.drag(painted.page.map, painted.at(A, (-25, -50)), painted.at(A, (25, -50)))
    assert painted.hex(A).sides[N] is Side.WALL
    assert painted.acts == 4


def test_a_structure_stands_where_the_hex_was_clicked(painted):
    painted.press("B")
    painted.push("Tomb")
    for offset in ((3, 4), (2, -38), (16, -38)):
        painted.drag(painted.page.map, painted.at(A, offset))
    placed = [(site.kind, site.side, site.across) for site in painted.hex(A).sites[-3:]]
    assert placed == [("tomb", None, False), ("tomb", N, True), ("tomb", N, False)]
    last = painted.hex(A).sites[-1]
    painted.click(painted.named(f"Remove {last.name}"))
    assert last not in painted.hex(A).sites


def test_stairs_labels_revealing_and_the_party(painted):
    painted.press("U")
    painted.stroke(A)
    assert painted.hex(A).stairs == (2,)
    painted.stroke(A)
    assert painted.hex(A).stairs == ()
    painted.press("N")
    painted.stroke(B)
    painted.type("Here be <b>rats")
    painted.press("Return")
    assert (painted.hex(B).label, painted.hex(B).label_shown) == ("Here be <b>rats", False)
    painted.press("H", "3")
    painted.stroke(A, B)
    assert [painted.hex(place).known for place in (A, B, C)] == [Known.EXPLORED, Known.EXPLORED, Known.ROLLED]
    painted.press("P")
    painted.stroke(C)
    assert painted.campaign.party.place == painted.page.map.scene.party == C


def test_locked_hexes_outlast_rolling_again_and_erasing(painted):
    painted.press("L")
    painted.stroke(B)
    locked, before = painted.hex(B), painted.hex(A)
    assert painted.page.map.scene.hexes[B].locked
    painted.press("R", "Ctrl+A", "Return")
    assert len(painted.campaign.hexes(1)) == 37
    assert painted.hex(A) != before
    painted.press("Esc", "E")
    painted.stroke(A, B, C)
    assert [painted.hex(place) for place in (A, B, C)] == [None, locked, None]
    painted.stroke(B)
    assert painted.notice == "Locked hexes stay as they are."


def test_selecting_by_click_box_shift_and_keys(painted):
    editor = painted.page.editor
    painted.stroke(A)
    painted.stroke(C, held=SHIFT)
    assert (editor.places, painted.controller.selection) == ((A, C), (1, C))
    assert painted.page.to_export() == {"places": (A, C)}
    painted.stroke(A, held=SHIFT)
    assert editor.places == (C,)
    painted.drag(painted.page.map, painted.at(B, (-20, -20)), painted.at(CENTRE, (20, 20)))
    assert set(editor.places) == {B, A, CENTRE}
    painted.choose("Going", "Easy")
    assert [painted.hex(place).going for place in (A, B, C)] == [Going.EASY, Going.EASY, Going.NORMAL]
    painted.controller.select(1, B)
    painted.page.map.setFocus()
    painted.press("Shift+Down", "S", "3", "Return")
    assert editor.places == (B, A)
    assert painted.hex(B).sides[S] is Side.SECRET


def test_panning_and_zooming_change_nothing(mapper):
    map_, start, by = mapper.page.map, mapper.at(A), QPoint(30, -20)
    mapper.press("T")
    for button in (Qt.MouseButton.MiddleButton, Qt.MouseButton.RightButton):
        mapper.drag(map_, start, start + by, button=button)
    QTest.keyPress(map_, Qt.Key.Key_Space)
    mapper.drag(map_, start, start + by)
    QTest.keyRelease(map_, Qt.Key.Key_Space)
    size = map_.hex_px
    mapper.wheel(map_, start + by * 3, 2)
    assert (mapper.at(A) - start - by * 3).manhattanLength() <= 4
    assert map_.hex_px > size
    still = mapper.at(A)
    mapper.page.resize(1230, 640)
    mapper.settle()
    assert (mapper.at(A) - still).manhattanLength() <= 1
    assert mapper.acts == 0


def test_what_is_typed_goes_to_the_hex_it_was_typed_for(painted):
    painted.stroke(A)
    painted.write("Line to read aloud", "It drips.")
    painted.controller.select(1, B)
    painted.write("Name of the hex", "Vestibule")
    painted.page.show_hex(1, C)
    painted.write("Label", "Trapped", painted.page.hex)
    painted.page.hide()
    assert (painted.hex(A).read_aloud, painted.hex(B).name, painted.hex(C).label) == (
        "It drips.",
        "Vestibule",
        "Trapped",
    )
    assert "It drips." not in (painted.hex(B).read_aloud, painted.hex(C).read_aloud)


def test_looking_at_hexes_levels_and_lands_changes_nothing(painted):
    assert painted.named("Line to read aloud").toPlainText() == painted.hex(CENTRE).read_aloud
    painted.stroke(A)
    painted.press("Ctrl+A", "K", "M")
    painted.push(painted.campaign.all(Faction)[1].name, painted.tab("Factions"))
    painted.page.finish_typing()
    assert painted.acts == 1


def test_a_hex_takes_a_prepared_encounter_a_climate_and_notes(painted):
    creature = min(one.name for one in painted.campaign.keyed(Creature).values())
    painted.stroke(A)
    painted.click(painted.named("Choose from the bestiary"))
    painted.pick(creature)
    painted.write("How many", "lots")
    painted.press("Return")
    assert painted.notice == "How many should be dice or a number. Cannot roll “lots”: “lots” is not understood."
    painted.write("How many", "4")
    painted.write("What they are doing", "Asleep.")
    painted.choose("Climate", "Cold, degree 2", painted.page.hex)
    assert painted.hex(A).prepared == Prepared(name=creature, count=4, text="Asleep.")
    assert painted.hex(A).climate.degree == 2
    painted.click(painted.named("Nobody is here"))
    assert painted.hex(A).prepared is None
    painted.click(painted.page.hex.notes.text.viewport())
    painted.type("Owes the party")
    painted.stroke(B)
    assert painted.campaign.one(Note, (1, A, 0, 0)).text == "Owes the party"


def test_a_level_is_made_renamed_grown_and_deleted(mapper):
    mapper.click(mapper.page.floats.level)
    mapper.pick("New level")
    mapper.choose("Shape", "Rectangle")
    mapper.write("Columns", "9000")
    mapper.press("Return")
    assert "at most 40,000 hexes" in mapper.reads(mapper.popup)
    mapper.write("Columns", "5")
    mapper.write("Rows", "3")
    mapper.press("Return")
    assert (mapper.controller.level, len(mapper.page.map.scene.extent)) == (2, 15)
    sheet = mapper.tab("Level")
    mapper.write("Name of the level", "The Sump")
    mapper.push("Resize", sheet)
    mapper.write("Rows", "7")
    mapper.press("Return")
    level = mapper.campaign.one(Level, 2)
    assert (level.name, level.extent) == ("The Sump", Extent(columns=5, rows=7))
    mapper.click(mapper.named("Delete this level. Undo brings it back."))
    assert [level.number for level in mapper.campaign.levels] == [mapper.page.map.scene.level] == [1]


@pytest.mark.parametrize(("stopped", "rolled"), [(False, 37), (True, 1)])
def test_long_work_leaves_the_window_alive_shows_its_progress_and_can_be_stopped(mapper, monkeypatch, stopped, rolled):
    seen, looked, roll_hex = [], threading.Event(), level_generation.roll_hex

    def held_up(draft, *args, **options):
        assert draft.progress.done < 0.5 or looked.wait(20)
        return roll_hex(draft, *args, **options)

    def look():
        box = QApplication.activeModalWidget()
        if box and box.bar.value() > 50 and not seen:
            seen.append((mapper.reads(box), box.bar.value()))
            if stopped:
                QTest.keyClick(box, Qt.Key.Key_Escape)
            looked.set()

    monkeypatch.setattr(level_generation, "roll_hex", held_up)
    monkeypatch.setattr(worker, "AT_ONCE", 0)
    monkeypatch.setattr(worker, "BOX_AFTER", 0)
    timer = QTimer(mapper.page, interval=10, timeout=look)
    timer.start()
    mapper.push("Roll ahead")
    mapper.pick("By the right hand")
    timer.stop()
    assert seen == [("Rolling ahead through 37 hexes…", 51)]
    assert (len(mapper.campaign.hexes(1)), mapper.acts, QApplication.activeModalWidget()) == (rolled, not stopped, None)
    assert mapper.controller.notice == (Notice("You stopped it. Nothing has been changed.") if stopped else None)


def test_rolling_ahead_shows_its_path(mapper):
    mapper.push("Roll ahead")
    mapper.pick("By the right hand")
    hexes = mapper.page.map.scene.hexes
    assert len(hexes) == 37
    assert any(hex_.rolled_from in DIRECTIONS for hex_ in hexes.values())
    assert not mapper.buttons("Roll ahead")
    mapper.push("Path")
    assert all(hex_.rolled_from is None for hex_ in mapper.page.map.scene.hexes.values())


def test_every_structure_is_keyed_and_those_left_alone_are_restocked(painted):
    sheet = painted.tab("Level")
    painted.push("Key them all", sheet)
    assert len(painted.campaign.keyed(Structure)) == sum(len(painted.hex(place).sites) for place in (A, B, C))
    painted.push("Restock", sheet)
    painted.type("12")
    painted.press("Return")
    assert "No visited structure has been left alone for 12 days." in painted.reads(painted.popup)
    painted.press("Esc")


def test_a_region_is_added_named_coloured_painted_and_removed(painted):
    sheet = painted.tab("Factions")
    painted.push("Region", sheet)
    painted.type("The Chill")
    painted.choose("Stone", "Plain rock", sheet)
    painted.push("Teal", sheet)
    painted.push("Paint its land", sheet)
    painted.stroke(A, B)
    (region,) = painted.campaign.all(Region)
    assert (region.name, region.hue) == ("The Chill", 5)
    assert [painted.hex(place).region for place in (A, B, C)] == [region.id, region.id, None]
    assert painted.page.map.scene.hexes[A].land.name == "The Chill"
    painted.click(painted.named("Remove it. Undo brings it back."))
    assert painted.notice == "That would delete the land that you gave to The Chill (2 hexes)."
    painted.page.editor.do_anyway(painted.controller.notice.anyway)
    assert painted.hex(A).region is None


def test_a_hidden_page_does_nothing_and_catches_up_when_it_is_shown(mapper):
    page, scene = mapper.page, mapper.page.map.scene
    page.hide()
    mapper.controller.do(PaintTerrain(level=1, places=(A,), terrain=Terrain.MAZE))
    mapper.controller.select(1, A)
    assert page.map.scene is scene
    page.show()
    assert page.map.scene == referee_scene(mapper.campaign, 1, overlays=page.editor.overlays)
    assert "Maze, unseen." in mapper.reads(page.hex)


def test_the_commands_have_their_own_names_and_keys_and_the_map_follows_the_theme(mapper, qapp):
    commands = MapCommands(mapper.page).all()
    keys = [key for command in commands for key in command.keys]
    assert len(set(keys)) == len(keys)
    assert len({command.id for command in commands}) == len(commands)
    mapper.commands.build_menus(QMenuBar(mapper.page))
    assert len(mapper.commands.menu("Map/Tools").actions()) > 12
    theme.apply_theme(qapp, theme.LIGHT)
    mapper.page.restyle()
    assert mapper.page.map.map_style.name == "parchment"


def test_hexes_left_with_no_way_in_are_pointed_out(painted):
    def warning():
        return [
            button.text().strip() for button in painted.buttons("", painted.page.level) if "way in" in button.text()
        ]

    painted.controller.do(level_generation.RollAhead(level=1))
    painted.page.docks["Level"].bring_forward()
    assert warning() == []
    place = next(one.place for one in painted.campaign.hexes(1) if one.drawn and not one.stairs)
    sides = tuple((place, side) for side in DIRECTIONS)
    painted.controller.do(SetSides(level=1, sides=sides, side=Side.ONE_WAY_OUT))
    painted.push(warning()[0])
    assert place in painted.page.editor.places
    painted.controller.do(SetSides(level=1, sides=sides, side=Side.SECRET))
    assert warning() == []
