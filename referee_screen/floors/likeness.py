"""Telling whether two floor plans are the same one."""

from itertools import product

from referee_screen.floors.plan import FloorPlan, Square, extent


def footprint(plan: FloorPlan) -> tuple[Square, ...]:
    """The floor of a plan's rooms, which is the same however it is turned, mirrored, furnished or given doors."""
    floor = list(plan.owners())
    views = []
    for turned, across, down in product((False, True), (1, -1), (1, -1)) if floor else ():
        squares = [(y * across, x * down) if turned else (x * across, y * down) for x, y in floor]
        left, top, _, _ = extent(squares)
        views.append(tuple(sorted((x - left, y - top) for x, y in squares)))
    return min(views, default=())


def are_alike(one: FloorPlan, other: FloorPlan) -> bool:
    # The sizes of the rooms settle nearly every case, at little cost.
    sizes = [sorted(len(chamber.squares) for chamber in plan.chambers) for plan in (one, other)]
    return sizes[0] == sizes[1] and footprint(one) == footprint(other)
