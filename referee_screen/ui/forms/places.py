"""Forms for choosing a place by the keyboard: a side, a structure, a door, a room, and the shop."""

from PySide6.QtWidgets import QWidget

from referee_screen.common.formatting import amount, capitalised
from referee_screen.hexes.grid import DIRECTIONS, Direction
from referee_screen.model.world import Room
from referee_screen.rules.choices.door_offers import unplanned_door_offers
from referee_screen.rules.core.payments import priced
from referee_screen.rules.indoors import doorways, rooms, tasks, walks
from referee_screen.rules.town import shop
from referee_screen.rules.travel import costs, scouts
from referee_screen.rules.world import sites
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.forms.shared_widgets import Several, scrolled, who_field
from referee_screen.ui.widgets.basics import shortened
from referee_screen.ui.widgets.parse_input import read_whole
from referee_screen.ui.widgets.popover import PopoverForm, choice_field, text_field


def scout(controller: CampaignController, anchor: QWidget) -> None:
    campaign = controller.campaign
    people = sorted(campaign.people, key=lambda one: -scouts.spare_points(campaign, one))
    who = choice_field(
        (f"{shortened(one.name, 24)}: {amount(scouts.spare_points(campaign, one))} points to spare", one.id)
        for one in people
    )
    ways = (
        (f"{capitalised(side.words)} to {campaign.here.place.beyond(side).label}", int(side))
        for side in costs.ways_out(campaign)
    )
    where = choice_field((*ways, ("This hex", None)))

    def submit() -> None:
        controller.submit(scouts.Scout(who=who.currentData() or 0, direction=where.currentData()))

    PopoverForm(anchor, "Send a scout", (("Where", where), ("Who", who)), "Go", submit)


def search(controller: CampaignController, anchor: QWidget) -> None:
    campaign = controller.campaign
    walls = sorted(DIRECTIONS, key=lambda side: campaign.here.sides[side].is_opening)
    side = choice_field((capitalised(one.words), int(one)) for one in walls)
    who = Several(campaign.people, [one.id for one in campaign.people[: campaign.rules.tasks.most_characters]])

    def submit() -> None:
        controller.submit(tasks.WorkOnTask(task=tasks.search_of(Direction(side.currentData())).replace(who=who.chosen)))

    PopoverForm(anchor, "Search for a turn", (("Side", side), ("Who", scrolled(who))), "Search", submit)


def enter(controller: CampaignController, anchor: QWidget) -> None:
    campaign, at_hand = controller.campaign, rooms.sites_at_hand(controller.campaign)
    ranked = sorted(campaign.here.sites, key=lambda site: (site not in at_hand, site.entered))
    which = choice_field(
        (f"{sites.site_title(campaign, site)} ({sites.site_words(campaign, site)})", site.number) for site in ranked
    )
    way = choice_field((("The main way in", False), ("A second way in, if it has one", True)))
    who = Several(campaign.living)

    def submit() -> None:
        controller.submit(rooms.EnterSite(site=which.currentData(), who=who.chosen, by_side_door=way.currentData()))

    PopoverForm(anchor, "Enter a structure", (("Which", which), ("Who", scrolled(who)), ("By", way)), "Go in", submit)


def door(controller: CampaignController, anchor: QWidget) -> None:
    campaign = controller.campaign
    structure, room = doorways.inside(campaign), campaign.party.room
    in_reach = walks.rooms_off_the_plan(structure, room, controller.room)
    if in_reach and (structure.is_off_the_plan(controller.room) or not doorways.doors_from(structure, room)):
        _room_with_no_plan(controller, anchor, in_reach)
        return
    which = choice_field(
        (
            f"{doorways.door_words(structure, one, room)}, {doorways.where_it_leads(structure, one, room)}",
            one.number,
        )
        for one in doorways.doors_from(structure, room)
    )
    who = Several(doorways.groups(campaign).get(room, []), controller.walkers or None)

    def submit() -> None:
        controller.submit(rooms.GoToRoom(door=which.currentData() or 0, who=who.chosen))

    PopoverForm(anchor, "Go through a door", (("Which", which), ("Who", scrolled(who))), "Go", submit)


def _room_with_no_plan(controller: CampaignController, anchor: QWidget, in_reach: list[Room]) -> None:
    """It proposes the first of them. Typing a room's number chooses that one."""
    campaign = controller.campaign
    numbers = {one.number for one in in_reach}
    in_order = (one for one in doorways.inside(campaign).rooms_proper if one.number in numbers)
    which = choice_field((shortened(f"{one.label} {one.name}", 40), one.number) for one in in_order)
    which.setCurrentIndex(which.findData(in_reach[0].number))
    offers = unplanned_door_offers(campaign, which.currentData())
    what = choice_field((("Go there", ""), *((f"{one.verb}: {one.about}", one.verb) for one in offers)))
    who = Several(doorways.groups(campaign).get(campaign.party.room, []), controller.walkers or None)

    def submit() -> None:
        room = which.currentData()
        by = [one for one in campaign.present if one.id in who.chosen] if len(who.chosen) < len(who.boxes) else []
        offer = next((one for one in unplanned_door_offers(campaign, room, by) if one.verb == what.currentData()), None)
        controller.submit(offer.action if offer else rooms.GoToRoom(room=room, who=who.chosen))

    PopoverForm(anchor, "Another room", (("Room", which), ("They", what), ("Who", scrolled(who))), "Do it", submit)


def buy(controller: CampaignController, anchor: QWidget) -> None:
    ware = choice_field(
        (priced(controller.campaign, one.name, one.price), one.name) for one in shop.wares(controller.campaign)
    )
    count, who = text_field("1"), who_field(controller.campaign.living, ("whoever has room", None))

    def submit() -> None:
        controller.submit(
            shop.Buy(ware=ware.currentData() or "", count=read_whole(count.text()), who=who.currentData())
        )

    PopoverForm(anchor, "The shop", (("What", ware), ("How many", count), ("Gear goes to", who)), "Buy", submit)
