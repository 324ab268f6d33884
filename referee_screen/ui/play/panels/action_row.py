"""One line of a panel: a name, a few words about it, and at most one thing to do."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QEnterEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from referee_screen.common.markdown import without_marks
from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.model.campaign import Campaign
from referee_screen.model.reference import Reference, ReferenceKind, to_person
from referee_screen.model.story.people import Person
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.references import party_place, site_of
from referee_screen.rules.dealings.talk import Talk
from referee_screen.rules.encounters import meetings
from referee_screen.rules.items import caches, carrying
from referee_screen.rules.tables import head_counts
from referee_screen.rules.text.glances import glance
from referee_screen.rules.world import sites
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.widgets.basics import (
    Button,
    ElidedLabel,
    column,
    label,
    laid_out_afterwards,
    row,
    say,
    set_look,
    shortened,
    tooltip,
)

_LONGEST_NAME, _LONGEST_HOME = 24, 14


class RowAction(NamedTuple):
    """What one row shows, and what its button does. With no `action` it has no button."""

    name: str
    about: str
    verb: str = ""
    action: Action | Callable[[], object] | None = None
    tip: str = ""
    warns: bool = False
    key: object = None  # for looking its row up in `ActionRows`
    link: Reference | None = None  # what a click on its name goes to
    aloud: str = ""  # a line under it, to read to the players
    detail: str = ""  # lines under it for the referee, which are never cut short


def waiting_creature_rows(campaign: Campaign) -> Iterator[RowAction]:
    """A row for meeting the creature that waits where the party is, if there is one."""
    if waiting := meetings.waiting_here(campaign):
        title, tip = head_counts.waiting_title(campaign, waiting), head_counts.waiting_text(campaign, waiting)
        yield RowAction(title, "waiting here", "Meet", meetings.MeetWaiting(), tip, key="waiting")


def cache_rows(campaign: Campaign, place: Reference) -> Iterator[RowAction]:
    """A row for what the party has left in a place, if anything."""
    if campaign.rules.load.in_use and (cache := caches.cache_at(campaign, place)):
        take = carrying.TakeThings() if place == party_place(campaign) else None
        yield RowAction(cache.title, cache.contents, "Take", take, key="cache")


def people_rows(campaign: Campaign, people: Iterable[Person], *, can_talk: bool) -> Iterator[RowAction]:
    """A row for each of these people, who live where the row is shown."""
    for person in people:
        site = site_of(campaign, person.home) if person.home else None
        home = sites.site_title(campaign, site) if site else ""
        about = (
            f"lives in {home if len(home) <= _LONGEST_HOME else f'structure {site.number}'}" if site else "lives here"
        )
        talking = Talk(person=person.id) if can_talk else None
        yield RowAction(person.name, about, "Talk", talking, home, key=("person", person.id), link=to_person(person.id))


class _Name(QLabel):
    """A row's name. If it is a link, it is underlined only under the mouse, since a panel has many."""

    def __init__(self, controller: CampaignController) -> None:
        super().__init__()
        self._controller = controller
        self.to: Reference | None = None
        self.setTextFormat(Qt.TextFormat.PlainText)

    def _light(self, is_lit: bool) -> None:
        font = self.font()
        font.setUnderline(is_lit)
        self.setFont(font)
        self.setCursor(Qt.CursorShape.PointingHandCursor if is_lit else Qt.CursorShape.ArrowCursor)

    def enterEvent(self, event: QEnterEvent) -> None:
        self.installEventFilter(self)  # for its tooltip. All the time, it would slow every layout and repaint.
        self._light(self.to is not None)

    def leaveEvent(self, event: QEvent) -> None:
        self.removeEventFilter(self)
        self._light(False)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and self.to and self.to.kind is not ReferenceKind.STRUCTURE:
            self.setToolTip(tooltip(glance(self._controller.campaign, self.to)))
        return False

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.to:
            self._controller.open_link(self.to)
        super().mouseReleaseEvent(event)


class ActionRow(QFrame):
    def __init__(self, controller: CampaignController) -> None:
        super().__init__()
        self._controller, self.offer = controller, RowAction("", "")
        self._name, self.about = _Name(controller), ElidedLabel(tone="muted", font=sans(13))
        self.button = Button(pressed=self._act, look="chip")
        self.button.setMinimumWidth(46)
        set_look(self.button, "tone", "text")  # in a chip's usual grey it would look disabled
        self.aloud = ElidedLabel(font=serif(15, italic=True))
        self.aloud.setContentsMargins(10, 0, 0, 2)
        self.aloud.hide()
        self.detail = label(tone="muted", font=sans(12), wrap=True)
        self.detail.setContentsMargins(10, 0, 0, 2)
        self.detail.hide()
        self.first_line = row(self._name, self.about, self.button, gap=6)
        self._column = column(self.first_line, self.aloud, self.detail, gap=0)
        self.setLayout(self._column)

    def _act(self) -> None:
        if isinstance(self.offer.action, Action):
            self._controller.do(self.offer.action)
        elif self.offer.action:
            self.offer.action()

    def show_offer(self, offer: RowAction, width: int) -> None:
        was, self.offer = self.offer, offer
        if offer == was and width == self._name.maximumWidth():
            return
        with laid_out_afterwards(self._column):
            self._name.setFixedWidth(width)
            self._name.setText(shortened(offer.name, _LONGEST_NAME))
            self._name.to = offer.link
            for target, text, old in ((self.aloud, offer.aloud, was.aloud), (self.detail, offer.detail, was.detail)):
                if text != old:
                    say(target, without_marks(text))
            if offer.about != was.about:
                self.about.setText(without_marks(offer.about))
            tip = tooltip(f"{offer.name}\n{without_marks(offer.tip or offer.about)}")
            for widget in (self._name, self.about):
                widget.setToolTip(tip)
            set_look(self.about, "tone", "danger" if offer.warns else "muted")
            self.setAccessibleDescription(offer.name)
            self.button.say(offer.verb)
            self.button.setAccessibleName(f"{offer.verb}: {offer.name}")
            self.button.setVisible(offer.action is not None)


class ActionRows(QWidget):
    """A list of rows. Their widgets are reused and not rebuilt, since most moves change all of them."""

    def __init__(self, controller: CampaignController) -> None:
        super().__init__()
        self._controller, self._column = controller, column(gap=2)
        self._lines: list[ActionRow] = []
        self._shown: list[RowAction] | None = None
        self.setLayout(self._column)

    def show_offers(self, offers: Iterable[RowAction]) -> None:
        shown = list(offers)
        if shown == self._shown:
            return
        self._shown = shown
        metrics = self.fontMetrics()
        width = max((metrics.horizontalAdvance(shortened(one.name, _LONGEST_NAME)) for one in shown), default=0) + 4
        with laid_out_afterwards(self._column):
            while len(self._lines) < len(shown):
                self._add_line()
            for index, line in enumerate(self._lines):
                if index < len(shown):
                    line.show_offer(shown[index], width)
                line.setVisible(index < len(shown))
        self.setVisible(bool(shown))

    def make_ahead(self, rows: int) -> Iterator[None]:
        """Makes hidden rows, one at a time, until there are so many."""
        while len(self._lines) < rows:
            self._add_line()
            self._lines[-1].hide()
            self._lines[-1].ensurePolished()
            yield

    def index_with_focus(self) -> int | None:
        return next((index for index, line in enumerate(self._lines) if line.button.hasFocus()), None)

    def _add_line(self) -> None:
        self._lines.append(ActionRow(self._controller))
        self._column.addWidget(self._lines[-1])

    def __getitem__(self, key: object) -> ActionRow:
        return next(line for line in self._lines if line.offer.key == key and not line.isHidden())
