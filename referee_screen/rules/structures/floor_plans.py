"""Choosing the floor plan of a structure, so that it is like none nearby."""

from collections.abc import Iterator

from referee_screen.dice.rolling import Faces
from referee_screen.floors.plan import FloorPlan
from referee_screen.hexes.grid import Place, hexagon
from referee_screen.model.campaign import Campaign
from referee_screen.model.rolls import RollKind
from referee_screen.model.ruleset import Layout
from referee_screen.model.world import Hex, Site, StockPlan, Structure
from referee_screen.rules.core.roller import Dice

_NEARBY = tuple(hexagon(2))  # so that no two neighbours of one hex share a plan either


def plan_for(campaign: Campaign, dice: Dice, hex_: Hex, site: Site) -> FloorPlan:
    from referee_screen.floors.generators.generate import make_plan, varied_plans
    from referee_screen.floors.likeness import are_alike

    rules, through = campaign.rules.structures, site.across or site.secret_exit
    layout, plans = rules.kind(site.kind).layout, sorted(campaign.keyed(StockPlan).values(), key=lambda one: one.id)
    stock = [one.drawing for one in plans if site.kind in one.kinds]
    rooms = max(1, dice.roll("mine-rooms", "Rooms", rules.mine_rooms, RollKind.DETAILS)) if layout is Layout.MINE else 0
    faces = _faces(dice)
    is_varied = campaign.rules.regions.in_use and campaign.rules.regions.varied_plans
    if not is_varied and (plans or not campaign.setup.blank):
        stock = stock or [one.drawing for one in plans]
        layout = Layout.CAVE if layout is Layout.STOCK and not stock else layout
        return make_plan(layout, site.kind, faces, rooms=rooms, stock=stock, through=through)
    nearby = list(_plans_near(campaign, hex_, site))
    for plan in varied_plans(layout, site.kind, faces, rooms=rooms, stock=stock, through=through):
        if not any(are_alike(plan, other) for other in nearby):
            break
    return plan


def _faces(dice: Dice) -> Faces:
    return lambda sides: dice.pick("floor-plan", "Plan", range(1, sides + 1), RollKind.DETAILS)


def _plans_near(campaign: Campaign, hex_: Hex, site: Site) -> Iterator[FloorPlan]:
    """The plans that have been rolled or drawn so far within two hexes, but for the site's own."""
    for step in _NEARBY:
        near = campaign.hex(hex_.level, Place(hex_.place[0] + step[0], hex_.place[1] + step[1]))
        for key in [(*near.key, one.number) for one in near.sites] if near else ():
            if key != (*hex_.key, site.number) and (structure := campaign.get(Structure, key)):
                yield structure.plan
