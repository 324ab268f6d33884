"""Puts the tokens of the party, and of the foes in a fight, on a floor plan that is for a screen."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from referee_screen.floors.plan import Square, extent
from referee_screen.floors.scene import Box, FloorScene, TokenLook
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.encounter import Encounter, Fate, Foe
from referee_screen.model.party import Character
from referee_screen.rules.fights import conditions
from referee_screen.rules.fights.positions import Battleground, ground_of, health_of, positions
from referee_screen.rules.showing.portraits import picture_of
from referee_screen.scenes.floor import Pictures, referee_floor

# In squares.
_MARGIN = 1.2
_LEAST_IN_VIEW = 9
_LARGEST_ROOM_IN_VIEW = 16


def look_of(campaign: Campaign, fighter: Character | Foe, pictures: Pictures) -> TokenLook:
    """A token with its name and picture, and nothing of how its fighter is faring."""
    digest = picture_of(campaign, fighter.id)
    return TokenLook(fighter.id, fighter.name, picture=pictures(digest) if digest else None)


def with_party_tokens(campaign: Campaign, scene: FloorScene, pictures: Pictures) -> FloorScene:
    """The referee's plan of the structure that the party is in."""
    looks = tuple(replace(look_of(campaign, one, pictures), room=one.room) for one in campaign.living)
    return replace(scene, token_looks=looks)


def on_the_field(campaign: Campaign, encounter: Encounter, placed: Collection[int]) -> list[Character | Foe]:
    """All who have a token in this fight, the dead among them."""
    dead = [one for one in campaign.characters if one.dead]
    foes = [foe for foe in encounter.foes if foe.fate is not Fate.FLED]
    everyone: list[Character | Foe] = [*campaign.present, *dead, *foes]
    return [one for one in everyone if one.id in placed]


def is_out(campaign: Campaign, fighter: Character | Foe) -> bool:
    if isinstance(fighter, Foe):
        return fighter.fate is not Fate.FIGHTING
    return fighter.dead or campaign.is_down(fighter)


def patch_scene(ground: Battleground, *, for_players: bool = False) -> FloorScene | None:
    """The scene of a fight's ground, if that is not a structure's plan."""
    if ground.patch is None:
        return None
    return FloorScene("", ground.patch, {}, frozenset(), {}, for_players=for_players)


def with_fighters(scene: FloorScene, ground: Battleground, fighters: Sequence[TokenLook]) -> FloorScene:
    """The scene with these tokens on their squares, framed on them. Those who are in other rooms stay there."""
    ids = {one.who for one in fighters}
    others = tuple(one for one in scene.token_looks if one.who not in ids)
    tokens = {room: names for room, names in scene.tokens.items() if any(one.room == room for one in others)}
    squares = [one.square for one in fighters if one.square]
    return replace(scene, tokens=tokens, token_looks=(*others, *fighters), arena=_arena(ground, squares))


def _arena(ground: Battleground, squares: list[Square]) -> Box:
    is_small = max(extent(ground.floor)[2:]) <= _LARGEST_ROOM_IN_VIEW
    left, top, wide, high = extent([*squares, *(ground.floor if is_small else ())] or [ground.way_in])
    across, down = (max(_MARGIN, (_LEAST_IN_VIEW - side) / 2) for side in (wide, high))
    return left - across, top - down, left + wide + across, top + high + down


def referee_fight(campaign: Campaign, encounter: Encounter, pictures: Pictures, up: int | None) -> FloorScene:
    """The ground of a fight as the referee sees it. `up` is the fighter whom they are attending to."""
    ground, squares, structure = ground_of(campaign), positions(campaign, encounter), campaign.structure
    scene = patch_scene(ground)
    if scene is None:
        assert structure is not None
        scene = with_party_tokens(campaign, referee_floor(campaign, structure, pictures), pictures)
    fighters = [
        replace(
            look_of(campaign, one, pictures),
            square=squares[one.id],
            health=health_of(one),
            conditions=tuple(conditions.with_rounds(encounter, one.id, name) for name in one.conditions),
            is_up=one.id == up,
            is_out=is_out(campaign, one),
        )
        for one in on_the_field(campaign, encounter, squares)
    ]
    return with_fighters(scene, ground, fighters)
