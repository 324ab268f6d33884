"""The board: every faction at a glance, as a card, under the heading of its level."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from referee_screen.common.formatting import capitalised, counted, listed
from referee_screen.drawing.art.brushwork import pen
from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.model.campaign import Campaign
from referee_screen.model.world import Faction, Hex, Level
from referee_screen.rules.core.links import as_today, in_a_sentence
from referee_screen.rules.factions.goal_edits import StartFactions
from referee_screen.rules.factions.seats import seat_of
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.prep.map.base import samples
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import (
    STRETCH,
    Button,
    ElidedLabel,
    column,
    discard,
    framed,
    label,
    row,
    say,
    set_look,
    shortened,
    small_heading,
)
from referee_screen.ui.widgets.gauges import Pips

_EMBLEM, _INSET = 26, 8  # pixels


def land_held(campaign: Campaign) -> Counter[int | None]:
    """How many hexes each faction holds."""
    return Counter(hex_.faction for hex_ in campaign.keyed(Hex).values())


class Standing(NamedTuple):
    """What a faction's card says."""

    name: str
    hue: int
    attitude: int
    doing: str
    steps: tuple[int, int] | None  # done, and in all
    strength: str


def _standing(campaign: Campaign, faction: Faction, hexes: int) -> Standing:
    land = counted(hexes, "hex", "hexes") if hexes else ""
    if not campaign.rules.factions.in_use:
        about = shortened("".join(as_today(campaign, faction.about, faction.mentions).partition(". ")[:2]).strip(), 130)
        return Standing(faction.name, faction.hue, faction.attitude, "", None, "\n".join(filter(None, (about, land))))
    goal, rival = faction.goal, campaign.get(Faction, faction.rival)
    if goal:
        doing = as_today(campaign, goal.title, goal.mentions)
    elif seat_of(campaign, faction):
        doing = "They have no goal until their next turn."
    else:  # those of a level that is not there yet are kept brief
        is_near = faction.level is None or campaign.get(Level, faction.level)
        doing = f"They want {faction.wants.rstrip('.')}." if faction.wants and is_near else ""
    holdings = listed([one for one in (land, *faction.assets) if one])
    strength = (f"Against {in_a_sentence(rival.name)}." if rival else "", f"They have {holdings}." if holdings else "")
    steps = (goal.done, goal.steps) if goal else None
    return Standing(
        faction.name,
        faction.hue,
        faction.attitude,
        capitalised(shortened(doing, 160)),
        steps,
        " ".join(strength).strip(),
    )


class FactionCard(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.standing: Standing | None = None
        self._name, self._attitude = ElidedLabel(font=serif(18)), label(font=sans(13))
        self._doing, self._strength = label(wrap=True), label(tone="muted", font=sans(13), wrap=True)
        self._pips = Pips()
        self._pips.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        doing = row()
        doing.addWidget(self._doing, 1)
        doing.addWidget(self._pips, 0, Qt.AlignmentFlag.AlignTop)
        layout = column(row(self._name, self._attitude), doing, self._strength, gap=1)
        layout.setContentsMargins(_EMBLEM + 2 * _INSET, 5, _INSET + 2, 7)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)  # a button's height is fixed
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def nextCheckState(self) -> None:
        """Does nothing: the board decides which card is chosen."""

    def show_standing(self, standing: Standing) -> None:
        if standing == self.standing:
            return
        self.standing, by = standing, standing.attitude
        self._name.setText(standing.name)
        self._attitude.setText(f"reacts at {by:+}".replace("-", "−") if by else "indifferent")
        set_look(self._attitude, "tone", "danger" if by < 0 else "accent" if by else "muted")
        say(self._doing, standing.doing)
        say(self._strength, standing.strength)
        self._pips.setVisible(standing.steps is not None)
        progress = ""
        if standing.steps:
            self._pips.show_count(*standing.steps, "accent")
            progress = "{} of {} steps done.".format(*standing.steps)
        self.setAccessibleName(standing.name)
        self.setAccessibleDescription(" ".join((standing.doing, progress, standing.strength)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        chosen = self.isChecked()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(theme.colour("text" if self.hasFocus() else "accent" if chosen else "raised"), 1))
            painter.setBrush(theme.colour("accent_wash" if chosen else "hover" if self.underMouse() else "raised"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
            if self.standing:
                samples.land(self.standing.hue)(painter, QRectF(_INSET, 6, _EMBLEM, _EMBLEM))


class Group(NamedTuple):
    """The factions under one heading."""

    heading: str
    factions: tuple[int, ...]
    can_start_on: int | None = None  # the level on which they could be set going now


def _groups(campaign: Campaign) -> Iterator[Group]:
    """Those at work come first, by level, and then those that are waiting."""
    factions = campaign.all(Faction)
    if not campaign.rules.factions.in_use:
        yield Group("", tuple(one.id for one in factions))
        return
    keys = {one.id: (seat_of(campaign, one) is None, one.level or campaign.party.level) for one in factions}
    for is_waiting, number in sorted(set(keys.values())):
        ids = tuple(one for one, key in keys.items() if key == (is_waiting, number))
        state = "waiting" if is_waiting else "at work"
        yield Group(f"Level {number}, {state}", ids, number if is_waiting and campaign.get(Level, number) else None)


class FactionBoard(QWidget):
    chosen = Signal(int)

    def __init__(self, controller: CampaignController) -> None:
        super().__init__()
        self._controller = controller
        self._groups: list[Group] = []
        self._headings: list[QWidget] = []
        self.cards: dict[int, FactionCard] = {}  # in the order in which they are shown
        self._column = column(gap=4)
        self.setLayout(self._column)

    def refresh(self) -> None:
        campaign = self._controller.campaign
        if (groups := list(_groups(campaign))) != self._groups:
            self._groups = groups
            self._arrange()
        held = land_held(campaign)
        for number, card in self.cards.items():
            card.show_standing(_standing(campaign, campaign.one(Faction, number), held[number]))

    def mark(self, chosen: int | None) -> None:
        for number, card in self.cards.items():
            card.setChecked(number == chosen)

    def _arrange(self) -> None:
        """Lays the board out again. A faction keeps its card, which may have the keyboard."""
        # Not `takeAt`, whose item lives on and keeps the card's new item from hearing that its height has changed.
        for widget in (*self._headings, *self.cards.values()):
            self._column.removeWidget(widget)
        old_cards, old_headings, self.cards, self._headings = self.cards, self._headings, {}, []
        for group in self._groups:
            if group.heading:
                self._headings.append(self._heading(group))
                self._column.addWidget(self._headings[-1])
            for number in group.factions:
                self.cards[number] = old_cards.pop(number) if number in old_cards else self._card(number)
                self._column.addWidget(self.cards[number])
        for widget in (*old_headings, *old_cards.values()):
            discard(widget)

    def _card(self, number: int) -> FactionCard:
        card = FactionCard()
        card.clicked.connect(lambda: self.chosen.emit(number))
        return card

    def _heading(self, group: Group) -> QWidget:
        line = row(small_heading(group.heading), STRETCH)
        if group.can_start_on:
            tip = "Gives each a seat, a leader and a goal now. They then take turns, wherever the party is."
            start = partial(self._controller.do, StartFactions(level=group.can_start_on))
            line.addWidget(Button("Set them going", start, glyph="play", look="flat", tip=tip))
        return framed(line)
