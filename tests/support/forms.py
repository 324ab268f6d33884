"""Finds a form's controls by the names that a screen reader would say."""

from PySide6.QtWidgets import QWidget


def control(referee, name):
    found = [one for one in referee.window.findChildren(QWidget) if one.accessibleName() == name and one.isVisible()]
    assert found, name
    return found[-1]


def retype(referee, name, text, then="Tab"):
    field = control(referee, name)
    field.setFocus()
    field.selectAll()
    referee.press("Delete")
    referee.type(text)
    if then:
        referee.press(then)
    return field


def choose(referee, name, words):
    box = control(referee, name)
    box.setFocus()
    box.showPopup()
    assert box.findText(words) >= 0
    box.view().setCurrentIndex(box.model().index(box.findText(words), 0))
    referee.press("Return")
    assert box.currentText() == words


def press(referee, name, *picks):
    referee.click(control(referee, name))
    referee.pick(*picks)


def lines(tree):
    return [tree.topLevelItem(n).text(0) for n in range(tree.topLevelItemCount())]


def go_to(referee, tree, text):
    line = tree.topLevelItem(lines(tree).index(text))
    tree.scrollToItem(line)
    referee.click(tree.viewport(), tree.visualItemRect(line).center())
