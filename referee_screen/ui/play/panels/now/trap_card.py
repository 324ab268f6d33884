"""The card in Now for a trap in the party's room, or on one of its doors."""

from collections.abc import Callable, Iterable
from functools import partial

from referee_screen.common.formatting import capitalised
from referee_screen.model.party import Character, Role
from referee_screen.model.world.doors import Trap
from referee_screen.rules.choices import door_offers, traps
from referee_screen.rules.choices.door_offers import DoorOffer
from referee_screen.rules.indoors import doorways
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.play.panels.cards.parts import (
    CardButton,
    Line,
    Part,
    Prompt,
    Stack,
    prose,
    small_print,
)
from referee_screen.ui.widgets.basics import shortened

_LONGEST_BESIDE = 16  # letters of a button that has its words beside it, and not beneath


class TrapCard(Prompt):
    """A trap's buttons, each with its cost. None answers to Enter, so that no habit decides what the players did."""

    def __init__(
        self, controller: CampaignController, number: int | None, trap: Trap, redraw: Callable[[], None]
    ) -> None:
        """`redraw` is called when a click has changed the card, and nothing in the campaign."""
        campaign, structure = controller.campaign, doorways.inside(controller.campaign)
        door = None if number is None else structure.door(number)
        where = f", on {doorways.door_words(structure, door, campaign.party.room)}" if door else ""
        super().__init__(
            "triangle-alert",
            f"{trap.title}{where}",
            prose(controller, trap.text),
            mood="ask",
            aside=f"trap, {trap.state}",
        )
        self._controller, self._offers = controller, partial(door_offers.trap_offers, campaign, number, trap)
        self._redraw, self._ticks = redraw, list[tuple[Character, CardButton]]()
        self._lines: list[Part] = []
        self.add(Stack(self._lines, gap=4))
        # Most of a trap's extra buttons deal with what it has done, so they are folded away until then.
        self._is_folded = trap.is_live and len(traps.choices_of(campaign, trap)) > 1
        offers = self._offers(())
        people = [one for one in campaign.present if one.role is not Role.ANIMAL]
        if len(people) > 1 and any(offer.is_personal for offer in offers):
            for one in people:
                tip = "Tick whom you want in place of those proposed"
                tick = CardButton(shortened(one.name, 14), look="chip", tip=tip, ticked=False)
                tick.pressed = partial(self._toggle, tick)
                self._ticks.append((one, tick))
            self.offer([small_print("Or by"), *(tick for _, tick in self._ticks)], gap=4)
        self._list(offers)

    def _list(self, offers: Iterable[DoorOffer]) -> None:
        self._lines.clear()
        for offer in offers:
            if not (self._is_folded and isinstance(offer.action, traps.TakeTrapChoice)):
                self._lines.append(self._line(offer))
        if self._is_folded:
            self._lines.append(CardButton("More…", self._unfold, look="flat", tip="This trap’s other buttons"))

    def _list_again(self) -> None:
        self._list(self._offers([one for one, tick in self._ticks if tick.ticked]))
        self._redraw()

    def _toggle(self, tick: CardButton) -> None:
        tick.ticked = not tick.ticked
        self._list_again()

    def _unfold(self) -> None:
        self._is_folded = False
        self._list_again()

    def _line(self, offer: DoorOffer) -> Part:
        pressed = partial(self._controller.do, offer.action)
        button = CardButton(shortened(offer.verb, 34), pressed, tip=offer.tip or offer.verb, least_width=72)
        about = small_print(capitalised(offer.about))
        return Stack([button, about], gap=2) if len(offer.verb) > _LONGEST_BESIDE else Line([button, about], stretch=1)
