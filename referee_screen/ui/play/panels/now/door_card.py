"""The card in Now for a door that has stopped a walk."""

from functools import partial

from referee_screen.common.formatting import capitalised
from referee_screen.floors.plan import DoorState
from referee_screen.rules.choices import door_offers
from referee_screen.rules.indoors import doorways, keys, rooms
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.play.panels.cards.parts import CardButton, Line, Prompt, small_print


def door_card(controller: CampaignController, refusal: doorways.DoorInTheWay) -> Prompt | None:
    """What can be done about it, or the walk to it if it is in another room. None if there is nothing to offer."""
    campaign, structure = controller.campaign, controller.campaign.structure
    door = structure.door(refusal.door) if structure and structure.doors_in_play else None
    if structure is None or door is None:
        return None
    is_locked = structure.state_of(door) is DoorState.LOCKED and not keys.key_holder(campaign, structure, door)
    note = keys.key_whereabouts(structure, door) if is_locked else ""
    card = Prompt("door-open", str(refusal).removesuffix("."), note=note, mood="ask")
    if refusal.room != campaign.party.room:
        going = rooms.GoToRoom(room=refusal.room, who=controller.walkers)
        card.offer([CardButton("Go as far as that", partial(controller.do, going))])
    elif not doorways.has_armed_trap(structure, door):  # a trap has a card of its own
        for offer in door_offers.door_offers(campaign, door, controller.walkers):
            pressed, tip = partial(controller.do, offer.action), offer.tip or offer.verb
            button = CardButton(offer.verb, pressed, tip=tip, least_width=72)
            card.add(Line([button, small_print(capitalised(offer.about))], stretch=1))
    return card
