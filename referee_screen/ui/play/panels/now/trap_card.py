"""The card in Now for a trap in the party's room, or on one of its doors."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from referee_screen.common.formatting import capitalised
from referee_screen.drawing.base.fonts import sans
from referee_screen.model.party import Character, Role
from referee_screen.model.world.doors import Trap
from referee_screen.rules.choices import door_offers, traps
from referee_screen.rules.choices.door_offers import DoorOffer
from referee_screen.rules.travel import rooms
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.play.panels.cards import Prompt, Prose
from referee_screen.ui.widgets.basics import STRETCH, Button, column, empty, framed, label, row, shortened

_LONGEST_BESIDE = 16  # letters of a button that has its words beside it, and not beneath


def trap_cards(controller: CampaignController) -> Iterator[Prompt]:
    for door, trap in traps.traps_to_settle(controller.campaign).items():
        yield TrapCard(controller, door, trap)


class TrapCard(Prompt):
    """A trap's buttons, each with its cost. None answers to Enter, so that no habit decides what the players did."""

    def __init__(self, controller: CampaignController, number: int | None, trap: Trap) -> None:
        campaign, structure = controller.campaign, rooms.inside(controller.campaign)
        door = None if number is None else structure.door(number)
        where = f", on {rooms.door_words(structure, door, campaign.party.room)}" if door else ""
        super().__init__(
            "triangle-alert",
            f"{trap.title}{where}",
            Prose(controller, trap.text),
            mood="ask",
            aside=f"trap, {trap.state}",
        )
        self._controller, self._offers = controller, partial(door_offers.trap_offers, campaign, number, trap)
        self._lines, self._ticks = column(gap=4), list[tuple[Character, Button]]()
        self.add(self._lines)
        # Most of a trap's extra buttons deal with what it has done, so they are folded away until then.
        self._is_folded = trap.is_live and len(traps.choices_of(campaign, trap)) > 1
        people = [one for one in campaign.present if one.role is not Role.ANIMAL]
        if len(people) > 1 and any(offer.is_personal for offer in self._offers(())):
            for one in people:
                tip = "Tick whom you want in place of those proposed"
                tick = Button(shortened(one.name, 14), self._show_offers, look="chip", tip=tip)
                tick.setCheckable(True)
                self._ticks.append((one, tick))
            self.offer([label("Or by", tone="muted", font=sans(13)), *(tick for _, tick in self._ticks)], gap=4)
        self._show_offers()

    def _show_offers(self) -> None:
        empty(self._lines)
        for offer in self._offers([one for one, tick in self._ticks if tick.isChecked()]):
            if not (self._is_folded and isinstance(offer.action, traps.TakeTrapChoice)):
                self._lines.addWidget(self._line(offer))
        if self._is_folded:
            more = Button("More…", self._unfold, look="flat", tip="This trap’s other buttons")
            self._lines.addWidget(framed(row(more, STRETCH)))

    def _unfold(self) -> None:
        self._is_folded = False
        self._show_offers()

    def _line(self, offer: DoorOffer) -> QWidget:
        pressed = partial(self._controller.do, offer.action)
        button = Button(shortened(offer.verb, 34), pressed, tip=offer.tip or offer.verb)
        button.setMinimumWidth(72)
        about = label(capitalised(offer.about), tone="muted", font=sans(13), wrap=True)
        if len(offer.verb) > _LONGEST_BESIDE:
            return framed(column(row(button, STRETCH), about, gap=2))
        line = row(button, about)
        line.setStretch(1, 1)
        return framed(line)
