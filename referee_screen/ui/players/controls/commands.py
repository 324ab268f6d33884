"""The commands of the Players menu: the screen itself, handouts, and what the players are shown."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from referee_screen.common.formatting import capitalised
from referee_screen.model.player_screen import Framing, HeldView, LightShown, PlayerScreenState, ScreenItem
from referee_screen.rules.core import resource_modes
from referee_screen.ui.core.command import Command, Only, Scope
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.players.controls.menus import fill_monitor_menu, fill_picture_menu
from referee_screen.ui.players.players_screen import BLANK_COMMAND, BLANK_KEY, PLAIN_WINDOW, PlayersScreen

MENU, THEIR_MAP, THEY_SEE, THEIR_LIGHT = (
    "Players",
    "Players/Their map",
    "Players/They see",
    "Players/They see their light",
)
MONITOR = "Players/Their monitor"

_LIGHTS = {
    LightShown.EXACTLY: "Exactly: hours, oil and torches",
    LightShown.ROUGHLY: "Only as bright, guttering or dark",
    LightShown.NOT: "Not at all",
}


class PlayersCommands:
    def __init__(self, controller: CampaignController, players: PlayersScreen, referee: QWidget) -> None:
        self._controller, self._players, self._referee = controller, players, referee

    @property
    def _state(self) -> PlayerScreenState:
        return self._controller.campaign.one(PlayerScreenState)

    def commands(self) -> Iterator[Command]:
        yield from self._for_the_screen()
        yield from self._for_handouts()
        yield from self._for_choices()

    def _for_the_screen(self) -> Iterator[Command]:
        players = self._players
        tip = "The known map, the party and the time. It fills a second monitor if there is one."
        yield Command(
            "players", "Show the players’ screen", MENU, players.toggle, ("F2",), tip, checked=lambda: players.is_on
        )
        tip = "At once, whatever is going on. The same key brings it back."
        yield Command(
            BLANK_COMMAND,
            "Blank the players’ screen",
            MENU,
            players.toggle_blank,
            (BLANK_KEY,),
            tip,
            checked=lambda: players.is_blank,
        )
        tip = "A small live copy of their screen, with all of these choices."
        yield Command(
            "players-panel",
            "See what the players see",
            MENU,
            players.panel_wanted.emit,
            ("Shift+F2",),
            tip,
            scope=Scope.PLAY,
        )
        choose_monitor = partial(self._pop_up, partial(fill_monitor_menu, players))
        yield Command("players-monitor", "Choose the players’ monitor…", MONITOR, choose_monitor)
        yield Command(
            "players-window",
            "Put it in a plain window",
            MONITOR,
            partial(players.show_on, PLAIN_WINDOW),
            tip="For screen sharing.",
        )
        yield Command(
            "players-flat",
            "Lay the television flat…",
            MONITOR,
            self._ask_for_diagonal,
            tip="For miniatures: a plan fills the screen, and each square is one true inch.",
            checked=lambda: self._state.flat_inches is not None,
        )
        yield Command(
            "players-animated",
            "Animate their screen",
            MONITOR,
            self._toggle_movement,
            tip="The map glides and the light fades. Without this animation, everything changes at once.",
            checked=lambda: self._state.animated,
        )

    def _for_handouts(self) -> Iterator[Command]:
        controller, players = self._controller, self._players

        def handout(name: str, title: str, run: Callable[[], object], key: str, tip: str) -> Command:
            def show() -> None:
                run()
                if players.window is None or players.is_blank:
                    players.panel_wanted.emit()  # which says why nothing has appeared

            return Command(
                f"players-{name}", title, MENU, show, (key,), tip, starts_group=name == "point", scope=Scope.PLAY
            )

        tip = "One that they know, or one beyond an exit that they know. Again stops pointing."
        yield handout("point", "Point at the selected hex", players.point, "F4", tip)
        tip = "That of the hex or the room that the party is in. It goes when they leave."
        yield handout("line", "Show the line to read aloud", self._show_line, "Ctrl+Shift+L", tip)
        tip = "An inscription, a letter or a riddle."
        yield handout("passage", "Show a passage…", self._type_passage, "Ctrl+Shift+T", tip)
        tip = "It is kept in the campaign."
        yield handout("picture", "Show a picture from a file…", self._choose_picture, "Ctrl+Shift+P", tip)
        yield handout("paste", "Show the picture on the clipboard", self._paste_picture, "Ctrl+Shift+V", tip)
        yield Command(
            "players-again",
            "Show a picture again…",
            MENU,
            partial(self._pop_up, partial(fill_picture_menu, controller)),
            enabled=Only("once you have shown one", lambda: self._state.pictures),
            scope=Scope.PLAY,
        )
        tip = "The passage, the picture, the roll, the pointer, and a find, level or death."
        yield Command(
            "players-clear", "Put away what was shown", MENU, self._put_away, ("Ctrl+Shift+X",), tip, scope=Scope.PLAY
        )

    def _for_choices(self) -> Iterator[Command]:
        campaign = self._controller.campaign
        for framing, title, key in (
            (Framing.FOLLOW, "Follows the party", "Ctrl+Shift+F"),
            (Framing.FIT, "Fits all that they know", "Ctrl+Shift+A"),
        ):
            yield Command(
                f"players-{framing}",
                title,
                THEIR_MAP,
                partial(self._frame, framing),
                (key,),
                checked=partial(lambda framing: self._state.framing is framing, framing),
                scope=Scope.PLAY,
            )
        yield Command(
            "players-hold",
            "Holds where my map is now",
            THEIR_MAP,
            self._hold,
            ("Ctrl+Shift+H",),
            "It stays there, indoors and in town too, until you let it follow or fit.",
            checked=lambda: isinstance(self._state.framing, HeldView),
            scope=Scope.PLAY,
        )
        for one in ScreenItem:
            yield Command(
                f"players-{one.name.lower()}",
                capitalised(one),
                THEY_SEE,
                partial(self._toggle, one),
                checked=partial(lambda one: one not in self._state.left_off, one),
                shown=partial(resource_modes.needs_food, campaign) if one is ScreenItem.HUNGER else None,
            )
        for how, title in _LIGHTS.items():
            yield Command(
                f"players-light-{how.name.lower()}",
                title,
                THEIR_LIGHT,
                partial(self._show_light, how),
                checked=partial(lambda how: self._state.light is how, how),
                shown=partial(resource_modes.tracks_light, campaign),
            )

    # The forms and rules below are imported when first used, to keep start-up quick.

    def _toggle_movement(self) -> None:
        from referee_screen.rules.showing.player_screen import AnimateScreen

        self._controller.do(AnimateScreen(animated=not self._state.animated))

    def _show_line(self) -> None:
        from referee_screen.rules.showing.player_screen import ShowLine

        self._controller.do(ShowLine())

    def _show_light(self, how: LightShown) -> None:
        from referee_screen.rules.showing.player_screen import ShowLight

        self._controller.do(ShowLight(how=how))

    def _ask_for_diagonal(self) -> None:
        from referee_screen.ui.players.controls.flat_form import FlatScreenForm

        FlatScreenForm(self._controller, self._referee)

    def _type_passage(self) -> None:
        from referee_screen.ui.players.controls.handouts import PassageForm

        PassageForm(self._controller, self._referee)

    def _choose_picture(self) -> None:
        from referee_screen.ui.players.controls.handouts import choose_picture

        choose_picture(self._controller, self._referee)

    def _paste_picture(self) -> None:
        from referee_screen.ui.players.controls.handouts import paste_picture

        paste_picture(self._controller)

    def _frame(self, framing: Framing | HeldView) -> None:
        from referee_screen.rules.showing.player_screen import FrameMap

        self._players.point_at(None)
        self._controller.do(FrameMap(framing=framing))

    def _toggle(self, one: ScreenItem) -> None:
        from referee_screen.rules.showing.player_screen import ShowOnScreen

        self._controller.do(ShowOnScreen(item=one, shown=one in self._state.left_off))

    def _hold(self) -> None:
        if map_ := self._players.referee_map:
            wide, high = map_.width() / map_.scale, map_.height() / map_.scale
            self._frame(HeldView(level=map_.scene.level, x=map_.centre.x(), y=map_.centre.y(), width=wide, height=high))

    def _put_away(self) -> None:
        from referee_screen.rules.showing.player_screen import PutHandoutAway

        self._players.point_at(None)
        self._controller.do(PutHandoutAway())

    def _pop_up(self, fill: Callable[[QMenu], None]) -> None:
        menu = QMenu(self._referee)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill(menu)
        top = QPoint((self._referee.width() - menu.sizeHint().width()) // 2, self._referee.height() // 6)
        menu.popup(self._referee.mapToGlobal(top))
