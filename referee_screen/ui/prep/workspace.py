"""The Prep workspace: a rail of buttons, the page that is chosen, and a banner for refusals and news."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Protocol, cast, runtime_checkable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from referee_screen.rules.referee.side_effects import side_effects
from referee_screen.ui.core.command import Commands, Scope
from referee_screen.ui.core.controller import CampaignController, ChangeSet, Notice
from referee_screen.ui.core.settings import Settings, packed, unpacked
from referee_screen.ui.prep import pages
from referee_screen.ui.prep.base.lazy_stack import Building, LazyStack
from referee_screen.ui.prep.pages import PrepPage, W
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import STRETCH, Button, Glyph, column, framed, label, row, set_look
from referee_screen.ui.widgets.slices import NEXT_FRAME, Work, importing

_LAYOUT = "prep"  # under which the map editor's docks are saved


@runtime_checkable
class HoldsTyping(Protocol):
    """A page whose fields may hold typing that is not yet saved."""

    def finish_typing(self) -> None: ...


@runtime_checkable
class Fillable(Protocol):
    """A page that can be filled a slice at a time, before it is shown."""

    @property
    def is_stale(self) -> bool: ...

    def filling(self) -> Work: ...


class PrepWorkspace(QFrame):
    def __init__(self, controller: CampaignController, settings: Settings, commands: Commands) -> None:
        super().__init__()
        self._controller, self._settings, self._commands = controller, settings, commands
        self._made: dict[PrepPage[QWidget], QWidget] = {}
        self.current = pages.ALL[0]
        # Not given to the controller, since the pages take any notice there to mean that their edit was refused.
        self._news: Notice | None = None
        self._news_act = controller.engine.latest_act
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.rail = {page: commands.button(page.id, glyph=page.glyph, look="rail") for page in pages.ALL}
        self.notice = label(wrap=True)
        self._anyway = Button("Do it anyway", self._do_anyway)
        self._sign = Glyph("triangle-alert", "danger")
        line = row(
            self._sign,
            self.notice,
            self._anyway,
            Button("Dismiss", self._dismiss, look="flat"),
        )
        line.setStretch(1, 1)
        self._banner = framed(line, "banner", (theme.MARGIN, 4))
        self._stack = LazyStack()
        self.setFocusProxy(self._stack)
        body = column(self._stack, self._banner, gap=0)
        body.setStretch(0, 1)
        layout = row(framed(column(*self.rail.values(), STRETCH, gap=2), "bar", (6, 4)), body, gap=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        controller.noticed.connect(self._show_notice)
        controller.changed.connect(self._tell_side_effects)
        self._show_notice()

    def widget_of(self, page: PrepPage[W]) -> W:
        """Makes the page's widget if this is the first time that it is needed."""
        if page not in self._made:
            self._made[page] = page.load()(self._controller)
            self._stack.add(self._made[page])
            if page == pages.MAP:
                self._set_up_map_editor()
        return cast(W, self._made[page])

    def _set_up_map_editor(self) -> None:
        from referee_screen.ui.prep.map.commands import MapCommands

        editor = self.widget_of(pages.MAP)
        editor.restoreState(unpacked(self._settings.layouts.get(_LAYOUT, "")))
        editor.terrain_brush.structures.setChecked(self._settings.paint_structures)
        editor.terrain_brush.structures.toggled.connect(lambda on: setattr(self._settings, "paint_structures", on))
        self._commands.add(replace(command, scope=Scope.MAP_EDITOR) for command in MapCommands(editor).all())
        self._commands.refresh()

    def open_page(self, page: PrepPage[QWidget], *, to_select: bool) -> None:
        """Turns to a page. It follows within a few frames if it must be built or filled, or something selected."""
        is_arriving = page != self.current or not self.isVisible()
        self.current, widget = page, self._made.get(page)
        for other, button in self.rail.items():
            set_look(button, "chosen", "yes" if other == page else "")
        if widget is None or (to_select and is_arriving) or (isinstance(widget, Fillable) and widget.is_stale):
            self._stack.show_when_built(self._building(page))
        else:
            self._stack.show_now(widget)

    def _building(self, page: PrepPage[QWidget]) -> Building:
        if page not in self._made:
            yield from importing(page.load)
            yield NEXT_FRAME
        widget = self.widget_of(page)
        yield
        if isinstance(widget, Fillable):
            yield from widget.filling()
        return widget

    def when_open(self, then: Callable[[], object]) -> None:
        self._stack.when_shown(then)

    def finish_opening(self) -> None:
        self._stack.finish()

    @property
    def scope(self) -> Scope:
        return Scope.MAP_EDITOR if self.current == pages.MAP else Scope.PREP

    def _tell_side_effects(self, update: ChangeSet) -> None:
        """The news stays until the next act. At the Table, Now tells of the same things."""
        controller = self._controller
        text = side_effects(controller.campaign, update.changes) if self.isVisible() else ""
        if text or (self._news and self._news_act != controller.engine.latest_act):
            self._news, self._news_act = Notice(text, news="Besides") if text else None, controller.engine.latest_act
            self._show_notice()

    def _dismiss(self) -> None:
        self._news = None
        self._controller.notify(None)
        self._show_notice()

    def _show_notice(self) -> None:
        notice = self._controller.notice or self._news
        self.notice.setText(notice.text if notice else "")
        self._anyway.setVisible(bool(notice and notice.anyway))
        self._banner.setVisible(notice is not None)
        is_news = bool(notice and notice.news)
        self._sign.show_icon("file" if is_news else "triangle-alert", "accent" if is_news else "danger")
        self._banner.setObjectName("bar" if is_news else "banner")
        self._banner.style().polish(self._banner)

    def _do_anyway(self) -> None:
        action = self._controller.notice.anyway if self._controller.notice else None
        if action and pages.MAP in self._made:
            self.widget_of(pages.MAP).editor.do_anyway(action)
        elif action:
            self._controller.do(action)

    def to_export(self) -> dict[str, Any]:
        """Arguments for the export dialog: the hexes or the floor plan selected in the map editor."""
        return self.widget_of(pages.MAP).to_export() if self.current == pages.MAP else {}

    def restyle(self) -> None:
        if pages.MAP in self._made:
            self.widget_of(pages.MAP).restyle()

    def finish_typing(self) -> None:
        for widget in self._made.values():
            if isinstance(widget, HoldsTyping):
                widget.finish_typing()

    def save_view(self) -> None:
        """Puts the layout of the map editor's docks in the settings."""
        if pages.MAP in self._made:
            self._settings.layouts[_LAYOUT] = packed(self.widget_of(pages.MAP).saveState())
