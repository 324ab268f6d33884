"""The commands that work the play screen itself: answering Now, looking round the map, and showing the docks."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QWidget

from referee_screen.scenes.level import Overlay
from referee_screen.ui.canvas.gestures import SCROLLING_PANS, ZOOM_STEP
from referee_screen.ui.core.command import Command, Only
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.settings import Settings
from referee_screen.ui.play.centre.stack import Centre, CentreView
from referee_screen.ui.play.commands.time import ANSWER
from referee_screen.ui.play.docks import DockName
from referee_screen.ui.play.map.play_map import PlayMap
from referee_screen.ui.play.panels.now.panel import NowPanel
from referee_screen.ui.widgets.docks import Dock


def lands_shown(settings: Settings) -> Overlay:
    return Overlay.FACTIONS | Overlay.PLAIN_REGIONS if settings.lands else Overlay.NONE


def answer_commands(now: NowPanel) -> Iterator[Command]:
    """The keys that answer whatever Now is asking."""
    yield Command(
        "first-choice", "Take the first choice", ANSWER, now.press_first, ("Return", "Enter"), starts_group=True
    )
    yield Command("second-choice", "Take the second choice", ANSWER, now.press_second, ("Shift+Return", "Shift+Enter"))
    for digit in range(10):
        menu = "Dice/My die shows" if 1 <= digit <= 6 else ""
        tip = "Answers the roll that Now is asking for. With none waiting, it is an extra hazard roll."
        yield Command(f"digit-{digit}", str(digit), menu, partial(now.press_digit, digit), (str(digit),), tip)


def map_commands(
    controller: CampaignController,
    settings: Settings,
    map_: PlayMap,
    centre: Centre,
    show_legend: Callable[[bool], None],
) -> Iterator[Command]:
    def toggle_legend() -> None:
        settings.legend = not settings.legend
        show_legend(settings.legend)

    def toggle_lands() -> None:
        settings.lands = not settings.lands
        map_.show_overlays(lands_shown(settings))

    def zoom(factor: float) -> None:
        (centre.plan or map_).zoom(factor)

    def pan(across: int, down: int) -> None:
        if not centre.take_arrow(across, down):
            (centre.plan or map_).pan(QPointF(across, down) * 80)

    def find_party() -> None:
        if centre.plan:
            centre.plan.find_party()
        else:
            map_.show_hex(*controller.campaign.here.key)

    zoom_in, zoom_out = partial(zoom, ZOOM_STEP), partial(zoom, 1 / ZOOM_STEP)
    yield Command("zoom-in", "Zoom in", "Map", zoom_in, ("+", "=", "Ctrl++"), repeats=True, starts_group=True)
    yield Command("zoom-out", "Zoom out", "Map", zoom_out, ("-", "Ctrl+-"), repeats=True)
    yield Command("fit", "Fit the map", "Map", lambda: (centre.plan or map_).fit(), ("F",))
    yield Command("find-party", "Find the party", "Map", find_party, ("Home",))
    for key, x, y in (("Left", -1, 0), ("Right", 1, 0), ("Up", 0, -1), ("Down", 0, 1)):
        yield Command(f"pan-{key.lower()}", key, "Map/Pan", partial(pan, x, y), (key,), repeats=True)
    yield Command("legend", "Legend", "Map", toggle_legend, ("G",), checked=lambda: settings.legend)
    yield Command("lands", "Factions’ territory", "Map", toggle_lands, ("Shift+G",), checked=lambda: settings.lands)
    yield Command(
        "glance",
        "Glance at the map",
        "Map",
        centre.glance,
        ("Shift+F",),
        "During a fight, indoors or in town. In a fight indoors, it is the floor plan.",
        enabled=Only("when the map is not on show", lambda: centre.called_for is not CentreView.MAP),
        checked=lambda: centre.glancing,
    )


def scrolling_command(settings: Settings, window: QWidget) -> Command:
    """The switch for a trackpad that cannot be told from a mouse's wheel. It holds for every map and plan."""

    def pans() -> bool:
        return settings.scrolling_pans

    def toggle() -> None:
        settings.scrolling_pans = not pans()
        window.setProperty(SCROLLING_PANS, pans())
        settings.save()

    window.setProperty(SCROLLING_PANS, pans())
    tip = "For a trackpad or touchpad whose two fingers zoom, as on Windows. A pinch or Ctrl+wheel still zooms."
    return Command("scrolling-pans", "Scrolling always pans", "View", toggle, tip=tip, checked=pans)


def dock_commands(docks: Mapping[DockName, Dock], reset_layout: Callable[[], None]) -> Iterator[Command]:
    def is_open(dock: Dock) -> bool:
        return not dock.isHidden()

    def toggle(dock: Dock) -> None:
        if dock.visibleRegion().isEmpty():
            dock.bring_forward()
        else:
            dock.close()

    tip = "With history and favourites."
    yield Command("tray", "The dice tray", "Dice", docks[DockName.DICE].bring_forward, ("Shift+R",), tip)
    for name, dock in docks.items():
        yield Command(
            f"dock-{name.name.lower()}", name, "View/Panels", partial(toggle, dock), checked=partial(is_open, dock)
        )
    yield Command("reset-layout", "Reset the layout", "View", reset_layout)


def things_commands(controller: CampaignController, centre: Centre) -> Iterator[Command]:
    yield Command(
        "things",
        "Things: what they carry",
        "Party",
        centre.toggle_things,
        ("Shift+L",),
        "The inventory and load of each bearer. Hand over, use, drop or cache an item.",
        shown=lambda: controller.campaign.rules.load.in_use,
    )
