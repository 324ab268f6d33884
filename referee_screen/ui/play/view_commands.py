"""The commands that work the Table itself: answering Now, looking round the map, and showing the docks."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF

from referee_screen.scenes.level import Overlay
from referee_screen.ui.core.command import TABLE, Command
from referee_screen.ui.core.settings import Settings
from referee_screen.ui.play.map.play_map import ZOOM_STEP

if TYPE_CHECKING:
    from referee_screen.ui.play.workspace import PlayWorkspace


def lands_shown(settings: Settings) -> Overlay:
    return Overlay.FACTIONS | Overlay.REGIONS if settings.lands else Overlay.NONE


class ViewCommands:
    def __init__(self, table: "PlayWorkspace", settings: Settings, docks: Iterable[str]) -> None:
        self._table, self._settings, self._titles = table, settings, tuple(docks)

    def commands(self) -> Iterator[Command]:
        return (replace(command, where=TABLE) for command in self._commands())

    def _commands(self) -> Iterator[Command]:
        controller, map_, now = self._table.controller, self._table.map, self._table.now
        yield Command(
            "first-choice",
            "Take the first choice in Now",
            "Time",
            now.press_first,
            ("Return", "Enter"),
            starts_group=True,
        )
        yield Command(
            "second-choice", "Take the second choice in Now", "Time", now.press_second, ("Shift+Return", "Shift+Enter")
        )
        for digit in range(10):
            menu = "Dice/My die shows" if 1 <= digit <= 6 else ""
            tip = "Answers the roll that Now is asking for. With none waiting, it is an extra hazard roll."
            yield Command(f"digit-{digit}", str(digit), menu, partial(now.press_digit, digit), (str(digit),), tip)

        yield Command(
            "zoom-in",
            "Zoom in",
            "Map",
            partial(map_.zoom, ZOOM_STEP),
            ("+", "=", "Ctrl++"),
            repeats=True,
            starts_group=True,
        )
        yield Command("zoom-out", "Zoom out", "Map", partial(map_.zoom, 1 / ZOOM_STEP), ("-", "Ctrl+-"), repeats=True)
        yield Command("fit", "Fit the map", "Map", map_.fit, ("F",))
        yield Command(
            "find-party", "Find the party", "Map", lambda: map_.show_hex(*controller.campaign.here.key), ("Home",)
        )
        for key, x, y in (("Left", -1, 0), ("Right", 1, 0), ("Up", 0, -1), ("Down", 0, 1)):
            yield Command(
                f"pan-{key.lower()}", key, "Map/Pan", partial(map_.pan, QPointF(x, y) * 80), (key,), repeats=True
            )
        yield Command("legend", "Legend", "Map", self._toggle_legend, ("G",), checked=lambda: self._settings.legend)
        yield Command(
            "lands",
            "Factions’ territory",
            "Map",
            self._toggle_lands,
            ("Shift+G",),
            checked=lambda: self._settings.lands,
        )
        yield Command(
            "glance",
            "Look at the map meanwhile",
            "Map",
            self._table.centre.glance,
            ("Shift+F",),
            "During a fight, indoors or in town. In a fight indoors, it is the floor plan.",
            enabled=lambda: self._table.centre.called_for != "map",
            checked=lambda: self._table.centre.glancing,
        )
        yield Command(
            "tray",
            "The dice tray",
            "Dice",
            lambda: self._table.docks["Dice"].bring_forward(),
            ("Shift+R",),
            "With history and favourites.",
        )
        for title in self._titles:
            name = f"dock-{title.split()[0].lower()}"
            yield Command(
                name, title, "View/Panels", partial(self._toggle_dock, title), checked=partial(self._is_open, title)
            )
        yield Command("reset-layout", "Reset the layout", "View", self._table.reset_layout)

    def _is_open(self, title: str) -> bool:
        return not self._table.docks[title].isHidden()

    def _toggle_dock(self, title: str) -> None:
        dock = self._table.docks[title]
        if dock.visibleRegion().isEmpty():
            dock.bring_forward()
        else:
            dock.close()

    def _toggle_legend(self) -> None:
        self._settings.legend = not self._settings.legend
        self._table.overlays.show_legend(self._settings.legend)

    def _toggle_lands(self) -> None:
        self._settings.lands = not self._settings.lands
        self._table.map.show_overlays(lands_shown(self._settings))
