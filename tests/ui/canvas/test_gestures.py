"""The wheel and the trackpad, on the map and on a floor plan."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication

from referee_screen.common.platform_input import is_two_fingers
from referee_screen.hexes.grid import CENTRE
from referee_screen.rules.indoors.rooms import EnterSite
from referee_screen.rules.structures.structure_edits import AddSite
from referee_screen.ui.core.settings import Settings

AT = QPointF(200, 150)
NONE, CTRL = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier
WHEEL, FINGERS = Qt.ScrollPhase.NoScrollPhase, Qt.ScrollPhase.ScrollUpdate


def scroll(angle, pixels=(0, 0), phase=WHEEL, held=NONE):
    return QWheelEvent(AT, AT, QPoint(*pixels), QPoint(*angle), Qt.MouseButton.NoButton, held, phase, False)


def effect(view, event):
    """How much it zoomed, and how far it moved what was under the pointer."""
    before = view.transform()
    QApplication.sendEvent(view, event)
    moved = view.transform().map(before.inverted()[0].map(AT)) - AT
    return view.transform().m11() / before.m11(), moved.x(), moved.y()


def zoomed(factor):
    return pytest.approx(factor), pytest.approx(0, abs=1), pytest.approx(0, abs=1)


def panned(x, y):
    return pytest.approx(1), pytest.approx(x, abs=1), pytest.approx(y, abs=1)


def check_gestures(view):
    device, kind = QPointingDevice.primaryPointingDevice(), Qt.NativeGestureType.ZoomNativeGesture
    assert effect(view, scroll((0, 120), (0, 20))) == zoomed(1.25)  # a Mac gives pixels even for a wheel
    assert effect(view, scroll((0, 15))) == zoomed(1.25 ** (1 / 8))  # a high-resolution wheel
    assert effect(view, scroll((24, -40), (12, -20), FINGERS)) == panned(12, -20)
    assert effect(view, scroll((0, -120), (0, -60), FINGERS, CTRL)) == zoomed(0.8)
    assert effect(view, QNativeGestureEvent(kind, device, 2, AT, AT, AT, 0.1, QPointF())) == zoomed(1.1)
    assert effect(view, scroll((-30, 0))) == panned(-20, 0)


def test_two_fingers_pan_and_a_pinch_or_a_wheel_zooms(playing):
    check_gestures(playing.table.map)
    playing.press("Ctrl+1")
    check_gestures(playing.named("Map being edited"))
    playing.press("F5")
    playing.prepare(AddSite(level=1, place=CENTRE, kind="home"), EnterSite(site=1))
    plan = playing.table.centre.plan
    check_gestures(plan)
    playing.window.commands.run("scrolling-pans")
    assert effect(plan, scroll((0, 30))) == panned(0, 20)
    assert effect(plan, scroll((0, -120), held=CTRL)) == zoomed(0.8)
    assert Settings.load().scrolling_pans


@pytest.mark.parametrize(
    ("plugin", "has_phase", "touchpad_name", "expected"),
    [
        ("cocoa", True, "trackpad or magic mouse", True),
        ("cocoa", False, "trackpad or magic mouse", False),
        ("wayland", True, "touchpad", True),
        ("wayland", False, "touchpad", False),
        ("xcb", False, "ELAN0001:00 Touchpad", True),
        ("xcb", False, "xwayland-pointer-gestures:15", False),
        ("xcb", False, None, False),
        ("windows", False, None, False),
    ],
)
def test_only_what_is_surely_a_trackpad_pans(plugin, has_phase, touchpad_name, expected):
    assert is_two_fingers(plugin, has_phase=has_phase, touchpad_name=touchpad_name) is expected
