"""Turns a structure into the scene that its floor plan is drawn from."""

from referee_screen.floors.scene import FloorScene
from referee_screen.model.campaign import Campaign
from referee_screen.model.world import Hex, Structure


def tokens_in(campaign: Campaign, structure: Structure) -> dict[int, tuple[str, ...]]:
    """The names of the characters in each room, if the party is inside this structure."""
    living = campaign.living if structure == campaign.structure else []
    return {room: tuple(one.name for one in living if one.room == room) for room in {one.room for one in living}}


def referee_floor(campaign: Campaign, structure: Structure, picture: bytes | None = None) -> FloorScene:
    """A structure's floor plan as the referee sees it, secrets included."""
    site = campaign.one(Hex, (structure.level, structure.place)).site(structure.site)
    return FloorScene(
        title=site.name if site else "",
        plan=structure.plan,
        names={room.number: room.name for room in structure.rooms},
        seen=frozenset(room.number for room in structure.rooms if room.seen),
        tokens=tokens_in(campaign, structure),
        picture=picture,
        picture_squares=structure.picture_squares,
    )
