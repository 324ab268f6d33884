"""The plan on the players' screen: the party's tokens, lights and caches, and the foes that they have been shown."""

from dataclasses import replace

from referee_screen.floors.plan import Square
from referee_screen.floors.scene import FloorScene, MarkKind, RoomMark, TokenLook
from referee_screen.model.campaign import Campaign
from referee_screen.model.clock import Timer
from referee_screen.model.encounters.encounter import GRAPPLED, Encounter, Foe
from referee_screen.model.party import Character
from referee_screen.model.player_screen import PlayerScreenState, ScreenItem
from referee_screen.model.reference import ReferenceKind
from referee_screen.players.floor_plan import players_floor, players_room_numbers
from referee_screen.players.map_notes import caches_marked
from referee_screen.players.party_status import GUTTERING_REACH, LEAST_BRIGHT_REACH, is_guttering
from referee_screen.rules.encounters import survivors
from referee_screen.rules.fights import conditions, initiative
from referee_screen.rules.fights.attacks import MANOEUVRES
from referee_screen.rules.fights.combat import rough_state
from referee_screen.rules.fights.positions import ground_of, health_of, positions
from referee_screen.rules.supplies.light import lit_lights
from referee_screen.scenes.floor import Pictures
from referee_screen.scenes.tokens import is_out, look_of, on_the_field, patch_scene, with_fighters

_LIGHT_FEET = 42  # to where the last of a bright light fades
_HEALTH = {"unhurt": 1.0, "hurt": 2 / 3, "badly hurt": 1 / 3}
# Any other condition may be a secret, such as a charm or a disease.
_PLAIN_TO_SEE = frozenset(
    {*MANOEUVRES.values(), GRAPPLED, "asleep", "held", "stunned", "paralysed", "paralyzed", "webbed", "burning"}
)


def plan_in_play(campaign: Campaign, pictures: Pictures, lamplight: float | None) -> FloorScene | None:
    """The structure that the party is in or, during a fight in the open, a patch of the hex.

    With no `lamplight`, it is all lit.
    """
    structure, encounter, scene = campaign.structure, campaign.encounter, None
    if structure:
        scene, numbers = players_floor(campaign, structure, pictures), players_room_numbers(campaign, structure)
        here = (one for one in campaign.living if one.room in numbers)
        looks = (replace(look_of(campaign, one, pictures), room=numbers[one.room]) for one in here)
        cached = (one.place for one in caches_marked(campaign) if one.place.kind is ReferenceKind.ROOM)
        rooms = (one.number for one in cached if one.structure_key == structure.key)
        marks = {numbers[room]: (RoomMark(MarkKind.THINGS, "Cache"),) for room in rooms if room in numbers}
        scene = replace(scene, token_looks=tuple(looks), marks=marks)
    if encounter and (encounter.round or encounter.shown):
        scene = _with_fight(campaign, encounter, scene, pictures)
    return _with_lights(campaign, scene, lamplight) if scene and lamplight is not None else scene


def _with_fight(
    campaign: Campaign, encounter: Encounter, indoors: FloorScene | None, pictures: Pictures
) -> FloorScene | None:
    ground, squares = ground_of(campaign), positions(campaign, encounter)
    scene = patch_scene(ground, for_players=True) or indoors
    if scene is None or (ground.patch and not encounter.round):
        return indoors
    known = _known_squares(scene)
    fighters = [
        _fighter(campaign, encounter, one, squares[one.id], pictures)
        for one in on_the_field(campaign, encounter, squares)
        if one.id > 0 or (encounter.shows(one.id) and (squares[one.id] in known or not known))
    ]
    return with_fighters(scene, ground, fighters)


def _known_squares(scene: FloorScene) -> set[Square]:
    """A foe that is put anywhere else is out of their sight."""
    return {*scene.plan.owners(), *(square for door in scene.plan.doors for square in door.passage)}


def _fighter(
    campaign: Campaign, encounter: Encounter, one: Character | Foe, square: Square, pictures: Pictures
) -> TokenLook:
    left_off, go = campaign.one(PlayerScreenState).left_off, encounter.go
    seen = [name for name in one.conditions if name.casefold() in _PLAIN_TO_SEE]
    is_plainly_helpless = survivors.is_helpless(campaign, one.replace(conditions=seen))
    if isinstance(one, Foe):
        health = _HEALTH.get(rough_state(one))
    else:
        health = None if ScreenItem.PARTY in left_off else health_of(one)
        seen = [conditions.with_rounds(encounter, one.id, name) for name in seen]
    is_up = go is not None and one.id in initiative.actors(campaign, encounter, go) and one.id not in encounter.acted
    return replace(
        look_of(campaign, one, pictures),
        square=square,
        health=health,
        conditions=tuple(seen),
        is_up=is_up and not is_plainly_helpless and encounter.round > 0 and ScreenItem.INITIATIVE not in left_off,
        is_out=is_out(campaign, one),
    )


def _with_lights(campaign: Campaign, scene: FloorScene, lamplight: float) -> FloorScene:
    """A light that nobody bears goes with the first of those who are being played."""
    bright = max(lamplight, LEAST_BRIGHT_REACH)  # those in another room may have the only light
    lights = [(one.bearer, GUTTERING_REACH if is_guttering(campaign, one) else bright) for one in lit_lights(campaign)]
    lights += [(one.on, 1) for one in campaign.all(Timer) if one.gives_light]
    living, first = {one.id for one in campaign.living}, next((one.id for one in campaign.present), None)
    reach: dict[int | None, float] = {}
    for bearer, share in lights:
        who = bearer if bearer in living else first
        reach[who] = max(reach.get(who, 0), share * _LIGHT_FEET / scene.plan.feet)
    return replace(scene, token_looks=tuple(replace(one, light=reach.get(one.who, 0)) for one in scene.token_looks))
