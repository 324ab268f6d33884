"""Like items are one line in the list of things."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from referee_screen.model.things.item import Item
from tests.support.things import add


def test_a_stack_moves_as_one_until_it_is_taken_apart(playing_in_full):
    playing, campaign = playing_in_full, playing_in_full.campaign
    first = campaign.living[0].id
    playing.prepare(add("Ingot", 2, first, count="3", value="50"), add("Ingot", 2, first, value="60"))
    playing.press("Shift+L")
    page = playing.table.centre.currentWidget()
    tree = page.tree

    def rows():
        return tree.findItems("Ingot", Qt.MatchFlag.MatchStartsWith | Qt.MatchFlag.MatchRecursive)

    def click_the_first():
        point = QPoint(60, tree.visualItemRect(rows()[0]).center().y())
        playing.click(tree.viewport(), point)
        return point

    def borne():
        return sum(one.bearer == first for one in campaign.all(Item) if one.name == "Ingot")

    assert [[row.text(at) for at in range(3)] for row in rows()] == [
        ["Ingot × 3", "6", "150 sp"],
        ["Ingot", "2", "60 sp"],
    ]
    click_the_first()
    playing.click(page.cache)
    assert borne() == 1
    playing.press("Ctrl+Z")
    QTest.mouseDClick(tree.viewport(), Qt.MouseButton.LeftButton, pos=click_the_first())
    playing.settle()
    assert [row.text(0) for row in rows()] == ["Ingot"] * 4
    click_the_first()
    playing.click(page.cache)
    assert borne() == 3
