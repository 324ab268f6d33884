"""The Things page, in the middle of the play screen: hand over, cache, drop, use or change what the party has."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QMenu

from referee_screen.common.formatting import amount, counted
from referee_screen.drawing.base.fonts import serif
from referee_screen.model.party import Character, Party
from referee_screen.model.reference import Reference, ReferenceKind, to_item
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.things.item import Cache, Item, Supply
from referee_screen.rules.choices.offers import offer_of
from referee_screen.rules.core.references import party_place
from referee_screen.rules.dealings import gifts, talk
from referee_screen.rules.items import carrying, stowing
from referee_screen.rules.party import load, speeds
from referee_screen.ui.core.controller import CampaignController, ChangeSet
from referee_screen.ui.forms.choosing import add_choices
from referee_screen.ui.play.things import forms, lines
from referee_screen.ui.play.things.tree import ThingsTree
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import Button, ElidedLabel, column, item, label, literal, row, set_look, shortened

_HINT = "Drag a thing to a bearer, or on to a button."
_STACK_HINT = "Double-click to list them one by one."


class ThingsPage(QFrame):
    def __init__(self, controller: CampaignController, close: Callable[[], object]) -> None:
        super().__init__()
        self._controller, self._campaign, self._close = controller, controller.campaign, close
        self._apart: set[int] = set()  # like items that are listed one by one, until the page is next opened
        self.setObjectName("panel")
        self.tree, self.summary, self.hint = ThingsTree(), ElidedLabel(), ElidedLabel(_HINT, tone="muted")
        self.use = Button("Use…").opens(self._fill_with_uses)
        self.take = Button("Take", self._take, tip="It goes to whoever has room")
        self.give = Button("Give to…").opens(self._fill_with_bearers)
        self.cache = Button(
            "", partial(self._put_down, hidden=True), tip="Hide it here, and pin the place on both maps"
        )
        self.drop = Button("Drop", partial(self._put_down, hidden=False), tip="Leave it in plain view, with no pin")
        self._more = Button(glyph="ellipsis", look="flat", tip="Change it, or remove it").opens(self._fill_with_rulings)
        add = Button("Add…", lambda: forms.add_item(controller, add), glyph="plus", look="flat")
        layout = column(
            row(label("Things", tone="accent", font=serif(30)), self.summary, add, Button("Done", close), gap=12),
            self.tree,
            row(self.hint, self.use, self.take, self.give, self.cache, self.drop, self._more, gap=6),
            gap=4,
        )
        layout.setContentsMargins(theme.MARGIN, 6, theme.MARGIN, theme.GAP)
        self.setLayout(layout)
        self.tree.itemSelectionChanged.connect(self._show_buttons)
        self.tree.itemDoubleClicked.connect(self._open)
        self.tree.dragged_over.connect(self._dragged_over)
        self.tree.dropped_at.connect(self._dropped_at)
        self.tree.customContextMenuRequested.connect(self._show_menu)
        controller.changed.connect(self._changed)

    def _changed(self, update: ChangeSet) -> None:
        if self.isVisible() and update.touches(Item, Cache, Character, Party, Ruleset):
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._apart.clear()
        self.refresh()

    def refresh(self) -> None:
        campaign, now = self._campaign, load.load_of(self._campaign)
        self.tree.show_groups(lines.groups(campaign, self._apart))
        worth = sum(one.value for one in stowing.carried_items(campaign))
        room = f"{counted(now.over, 'slot')} over" if now.over else f"{counted(now.free, 'slot')} free"
        said = [f"{room}, speed {amount(speeds.points_a_day(campaign))}."] if load.counts_load(campaign) else []
        self.summary.setText(" ".join([*said, f"{campaign.rules.money.words(worth)} to sell." if worth else ""]))
        set_look(self.summary, "tone", "danger" if said and now.over else "muted")
        self.cache.say("Store" if campaign.party.in_town else "Cache")
        self.drop.setHidden(campaign.party.in_town)
        self._show_buttons()

    def _items(self) -> list[Item]:
        ids = (number for line in self.tree.selected_lines() for number in line.items)
        return [one for number in ids if (one := self._campaign.get(Item, number))]

    def _is_a_stack(self) -> bool:
        return len(self.tree.selected_lines()) == 1 and len(self._items()) > 1

    def _supply(self) -> Supply | None:
        return next((cast(Supply, line.supply) for line in self.tree.selected_lines() if line.supply), None)

    def _show_buttons(self) -> None:
        items = self._items()
        is_one_line = len(items) == 1 or self._is_a_stack()  # of a stack, the first is used or changed
        self.hint.setText(_STACK_HINT if self._is_a_stack() else _HINT)
        self.use.setVisible(is_one_line and offer_of(self._campaign, to_item(items[0].id)) is not None)
        self.take.setVisible(bool(self._lying()))
        self.give.setEnabled(bool(items))
        self._more.setEnabled(is_one_line)
        for button in (self.cache, self.drop):
            button.setEnabled(bool(items or self._supply()))

    def _lying(self) -> tuple[int, ...]:
        """The ids of the selected things that nobody bears. With nothing selected, it is all that lie here."""
        here = stowing.items_at(self._campaign, party_place(self._campaign))
        return tuple(one.id for one in (self._items() if self.tree.selected_lines() else here) if one.bearer is None)

    def _take(self) -> None:
        self._controller.do(carrying.TakeThings(items=self._lying()))

    def _put_down(self, *, hidden: bool) -> None:
        if items := self._items():
            self._controller.do(carrying.PutDown(items=tuple(one.id for one in items), hidden=hidden))
        elif supply := self._supply():
            forms.leave_supply(self._controller, self.cache, supply, hidden=hidden)

    def _hand_to(self, who: int) -> None:
        if items := self._items():
            self._controller.do(carrying.HandOver(items=tuple(one.id for one in items), to=who))

    def _button_at(self, point: QPoint) -> Button | None:
        buttons = (one for one in (self.cache, self.drop) if one.isVisible())
        return next((one for one in buttons if one.rect().contains(one.mapFromGlobal(point))), None)

    def _place_at(self, point: QPoint) -> tuple[str, Reference] | None:
        group = self.tree.group_at(point)
        return (group.name, group.place) if group and group.place else None

    def _dragged_over(self, point: QPoint) -> None:
        over, place = self._button_at(point), self._place_at(point)
        for button in (self.cache, self.drop):
            set_look(button, "chosen", "yes" if button is over else "")
        is_a_bearer = place and place[1].kind is ReferenceKind.CHARACTER and self._items()
        self.hint.setText(f"To {place[0]}" if place and is_a_bearer else _HINT)

    def _dropped_at(self, point: QPoint) -> None:
        button, place = self._button_at(point), self._place_at(point)
        self._dragged_over(QPoint(-99_999, -99_999))
        if button:
            button.click()
        elif place and place[1].kind is ReferenceKind.CHARACTER:
            self._hand_to(place[1].number)
        elif place and all(one.place != place[1] for one in self._items()):
            self._put_down(hidden=True)

    def _open(self) -> None:
        """A double click changes an item, takes a stack apart, or shows a cache on the map."""
        if self._is_a_stack():
            self._take_apart()
        elif items := self._items():
            forms.edit_item(self._controller, self.window(), items[0])
        elif far_off := next((line.far_off for line in self.tree.selected_lines() if line.far_off), None):
            self._close()
            self._controller.select(*far_off.hex_key)

    def _take_apart(self) -> None:
        self._apart.update(one.id for one in self._items())
        self.tree.clearSelection()
        self.refresh()

    def _fill_with_uses(self, menu: QMenu) -> None:
        for one in self._items()[:1]:
            if offer := offer_of(self._campaign, to_item(one.id)):
                add_choices(self._controller, offer, self.give, menu)

    def _fill_with_bearers(self, menu: QMenu) -> None:
        if lying := tuple(one.id for one in self._items() if one.bearer is None):
            item(menu, "Whoever has room", partial(self._controller.do, carrying.TakeThings(items=lying)))
        elif person := talk.talking_to(self._campaign):
            give = gifts.GiveAway(items=tuple(one.id for one in self._items()), person=person.id)
            item(menu, f"{shortened(person.name, 30)}, to keep", partial(self._controller.do, give))
        for who, bearer in load.load_of(self._campaign).bearers.items():
            room = f"{max(0, bearer.limit - bearer.own)} free for items"
            item(menu, f"{shortened(bearer.character.name, 30)} ({room})", partial(self._hand_to, who))

    def _fill_with_rulings(self, menu: QMenu) -> None:
        if self._is_a_stack():
            item(menu, "List them one by one", self._take_apart)
            menu.addSection("One of them")
        for one in self._items()[:1]:
            item(menu, "Change…", partial(forms.edit_item, self._controller, self.window(), one))
            if self._campaign.rules.choices.in_use and not one.supply:
                item(
                    menu, "What can be done with it…", partial(forms.edit_choices, self._controller, self.window(), one)
                )
            item(menu, "Remove: it is used up or gone", partial(self._controller.do, carrying.RemoveItem(item=one.id)))

    def _show_menu(self, point: QPoint) -> None:
        if not (self._items() or self._supply()):
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._fill_with_uses(menu)
        menu.addSeparator()
        if self._items():
            self._fill_with_bearers(menu.addMenu(literal("Give to")))
        for button in (self.cache, self.drop):
            if button.isVisible():
                item(menu, button.text(), button.click)
        menu.addSeparator()
        self._fill_with_rulings(menu)
        menu.popup(self.tree.viewport().mapToGlobal(point))
