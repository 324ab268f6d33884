"""Playing a bare picture with the brush, on both screens."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from referee_screen.hexes.grid import CENTRE
from referee_screen.rules.indoors.rooms import EnterSite
from referee_screen.rules.structures.structure_edits import AddSite, EditStructure, MakeStructure
from referee_screen.ui.play.centre.stack import CentreView
from tests.support.pictured import plain_picture

GREEN, LEFT = "#00c800", Qt.MouseButton.LeftButton


def test_a_picture_with_no_rooms_is_entered_revealed_and_left(playing, qtbot):
    playing.die_off()
    playing.prepare(AddSite(level=1, place=CENTRE, kind="vault"))
    at = {"level": 1, "place": CENTRE, "site": playing.campaign.here.sites[-1].number}
    digest = playing.engine.add_picture(plain_picture(600, 800))
    playing.prepare(MakeStructure(**at, blank=True), EditStructure(**at, changes={"picture": digest}))
    playing.press("F2", "Shift+V")
    assert playing.table.centre.brush.mode is None
    playing.prepare(EnterSite(site=at["site"], anyway=True))
    canvas, theirs = playing.table.centre.views[CentreView.FLOOR].view, playing.table.players.window

    def drag(start, end, key=None):
        layer, (first, last) = playing.named("Brush"), (canvas.transform().map(QPointF(*one)) for one in (start, end))
        QTest.mousePress(layer, LEFT, pos=first.toPoint())
        QTest.mouseMove(layer, last.toPoint())
        if key:
            playing.press(key)
        QTest.mouseRelease(layer, LEFT, pos=last.toPoint())

    def shows(view, *squares):
        qtbot.waitUntil(lambda: theirs.is_still)
        image = view.grab().toImage()
        return [image.pixelColor(view.transform().map(QPointF(*one)).toPoint()).name() == GREEN for one in squares]

    assert playing.buttons("Hide") == []
    playing.push("Reveal")
    playing.press("]")
    drag((20, 5), (25, 5))
    assert shows(theirs.floor, (22, 6.2), (22, 6.8)) == shows(canvas, (22, 6.2), (22, 6.8)) == [True, False]
    middle = theirs.floor.transform().inverted()[0].map(QPointF(theirs.floor.rect().center()))
    assert (middle - QPointF(22.5, 5)).manhattanLength() < 1.5

    drag((5, 15), (8, 15), "Esc")
    assert len(playing.campaign.structure.floor(0).brushed) == 1
    playing.press("Shift+H")
    drag((22, 3), (22, 8))
    assert shows(theirs.floor, (22, 5), (25, 5)) == [False, True]
    playing.press("Ctrl+Z", "Esc")
    assert shows(theirs.floor, (22, 5)) == [True]
    assert playing.buttons("Hide") == []
    playing.command("reveal all")
    assert shows(theirs.floor, (1, 19)) == [True]

    start = playing.campaign.clock.now
    playing.press("Space")
    assert playing.campaign.clock.now - start == playing.campaign.rules.time.turn_minutes
    playing.press("Shift+V", "U")
    assert (playing.campaign.structure, playing.table.centre.brush.mode) == (None, None)
    assert not playing.table.commands.action("brush-reveal").isVisible()
