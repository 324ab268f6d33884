"""The kit that characters have for a complication without being asked: from items, training, the place and helpers."""

from collections.abc import Iterable, Sequence

from referee_screen.model.campaign import Campaign
from referee_screen.model.party import Character
from referee_screen.model.ruleset import Complication
from referee_screen.model.things.item import Item


def items_that_count(campaign: Campaign, piece: str) -> list[Item]:
    """The items at hand that count as this piece of kit."""
    return [item for item in campaign.items_at_hand if _has(item.counts_as, piece)]


def _has(pieces: Iterable[str], piece: str) -> bool:
    return any(one.casefold() == piece.casefold() for one in pieces)


def helpers_at_hand(campaign: Campaign, kind: Complication, lifters: int) -> int:
    """How many of a complication's helpers there are, with so many pairs of hands at it. Tools count too."""
    pieces = [piece for piece in kind.kit if _has(campaign.rules.load.helper_kit, piece)]
    return max(0, lifters - 1) + sum(bool(items_that_count(campaign, piece)) for piece in pieces)


def kit_at_hand(campaign: Campaign, kind: Complication, who: Sequence[Character]) -> dict[int, tuple[str, ...]]:
    """The pieces of a complication's kit that each of those who face it has, by id."""
    rules = campaign.rules.load
    if not rules.in_use:
        return {one.id: () for one in who}
    helpers = [piece for piece in kind.kit if _has(rules.helper_kit, piece)][
        : helpers_at_hand(campaign, kind, len(who))
    ]
    for_all = [*helpers, *(() if campaign.party.in_town else rules.kit_below)]
    holders = {piece: _holders(campaign, piece, who) for piece in kind.kit if not _has(rules.helper_kit, piece)}
    return {
        one.id: tuple(
            piece for piece in kind.kit if _has((*for_all, *one.training), piece) or one.id in holders.get(piece, ())
        )
        for one in who
    }


def _holders(campaign: Campaign, piece: str, who: Sequence[Character]) -> list[int]:
    """The ids of those who have this kit. An item for one person serves its bearer, or else the first without."""
    items = items_that_count(campaign, piece)
    if any(not item.for_one for item in items):
        return [one.id for one in who]
    bearers = {item.bearer for item in items}
    return sorted((one.id for one in who), key=lambda one: one not in bearers)[: len(items)]
