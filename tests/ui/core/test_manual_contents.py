"""The list of pages at the side of the manual."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtTest import QTest

from referee_screen.common.resources import resource
from referee_screen.ui.core import manual


def test_every_page_is_listed_once():
    listed = [name for part in manual.PARTS.values() for name in part]
    assert sorted(listed) == sorted(path.stem for path in resource("docs").glob("*.md"))


def test_the_developers_pages_stand_apart_and_no_title_is_cut(playing):
    playing.press("F1")
    book = playing.window.findChild(manual.Manual)
    contents = book.contents
    titles = [contents.item(row).text() for row in range(contents.count())]
    assert contents.currentItem().text() == titles[1] == "A first evening"
    assert titles[-6:] == [
        *("For developers", "Architecture", "Glossary", "The file format", "Performance", "The playtest")
    ]
    assert contents.sizeHintForColumn(0) <= contents.viewport().width()
    assert not contents.horizontalScrollBar().isVisible()

    # The arrow keys pass over a heading.
    book.activateWindow()
    playing.qtbot.waitUntil(book.isActiveWindow)
    book.turn_to("command-line.md")
    QTest.keyClick(contents, Qt.Key.Key_Down)
    playing.qtbot.waitUntil(lambda: book.page.toPlainText().startswith("Architecture\n"))

    book.page.anchorClicked.emit(QUrl("#adding-to-it"))
    assert book.page.cursorForPosition(book.page.rect().topLeft()).block().text() == "Adding to it"
