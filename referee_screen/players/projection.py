"""Fog of war: builds the players' view from the campaign, leaving out whatever is secret or hidden.

It copies only what the players may know, field by field, so a new field stays secret until it is added here.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from referee_screen.floors.plan import OUTSIDE
from referee_screen.floors.scene import FloorScene
from referee_screen.hexes.grid import Place
from referee_screen.hexes.scene import Scene
from referee_screen.model.campaign import Campaign
from referee_screen.model.change import Change
from referee_screen.model.clock import Timer
from referee_screen.model.player_screen import Framing, HeldView, LightShown, PlayerScreenState, ScreenItem
from referee_screen.model.world import Hex, Level, Structure
from referee_screen.players import party_status
from referee_screen.players.hex_map import can_point_at, players_scene
from referee_screen.players.map_notes import clues_perceived, pins_on
from referee_screen.players.moments import moment_shown
from referee_screen.players.town import Journal, town_known
from referee_screen.players.view import Countdown, Heading, KnownRoom, Member, PlayerView
from referee_screen.rules.showing.player_screen import passage_shown
from referee_screen.rules.supplies.timers import left_words, timer_name


def player_view(
    campaign: Campaign,
    last: PlayerView | None = None,
    changes: Sequence[Change] = (),
    *,
    pointing: tuple[int, Place] | None = None,
    pictures: Callable[[str], bytes | None] = lambda digest: None,
    journal: Journal | None = None,
) -> PlayerView:
    """Everything that the players' screen shows.

    `last` and the `changes` since then save rebuilding the map and its pins. `pointing` is the level and hex that the
    referee is pointing at. `pictures` finds a picture by its hash. `journal` is read for the recap that town shows.
    """
    showing, party = campaign.one(PlayerScreenState), campaign.party
    shown = set(ScreenItem) - set(showing.left_off)
    pointing = pointing if pointing and can_point_at(campaign, *pointing) else None
    hold = showing.framing if isinstance(showing.framing, HeldView) else None
    level = pointing[0] if pointing else hold.level if hold else party.level
    known = (
        players_scene(campaign, level, last.scene if last else None, changes) if campaign.get(Level, level) else None
    )
    # A held level may since have been hidden or deleted.
    scene = known if known and (known.hexes or level == party.level) else players_scene(campaign, party.level)
    held = (hold.x, hold.y, hold.width, hold.height) if hold and hold.level == scene.level else None
    structure = None if held or pointing else campaign.structure
    sees_light, exactly = showing.light is not LightShown.NOT, showing.light is LightShown.EXACTLY
    lamplight = party_status.lamplight(campaign, exactly=exactly) if sees_light else None
    floor = None
    if (campaign.structure or campaign.encounter) and not (held or pointing):
        from referee_screen.players.tokens import plan_in_play

        floor = plan_in_play(campaign, pictures, lamplight)
    has_no_plan = floor is not None and not (floor.plan.chambers or floor.picture) and party.room != OUTSIDE
    in_town = party.in_town and not (held or pointing)
    town = last.town if last else None
    dice, _, total = showing.open_roll.rpartition(": ")
    return PlayerView(
        heading=Heading("In town") if in_town else _heading(campaign, scene, floor if structure else None, pointing),
        scene=scene if sees_light else replace(scene, dark=False),
        framing=held or ("fit" if showing.framing is Framing.FIT else "follow"),
        pointed_at=pointing[1] if pointing else None,
        pins=pins_on(campaign, scene.level, last, changes),
        clues=clues_perceived(campaign, scene) if ScreenItem.CLUES in shown else (),
        lamplight=lamplight,
        floor=None if has_no_plan else floor,
        rooms=_rooms_known(campaign, structure) if structure and has_no_plan else None,
        town=town_known(campaign, journal, town, changes, purse=ScreenItem.PARTY in shown) if in_town else None,
        minute=campaign.clock.now if ScreenItem.TIME in shown else None,
        light=party_status.light_known(campaign, exactly=exactly) if sees_light else None,
        hunger=party_status.hunger_known(campaign) if ScreenItem.HUNGER in shown else None,
        party=tuple(
            Member(one.name, one.hp, one.full_hp, one.exhaustion)
            for one in campaign.living
            if ScreenItem.PARTY in shown
        ),
        countdowns=tuple(
            Countdown(timer_name(campaign, timer), left_words(campaign, timer))
            for timer in campaign.all(Timer)
            if timer.public and ScreenItem.TIMERS in shown
        ),
        fight=party_status.fight_known(campaign) if ScreenItem.INITIATIVE in shown else None,
        roll=(dice, total) if total and ScreenItem.ROLLS in shown else None,
        moment=moment_shown(campaign, pictures) if ScreenItem.MOMENTS in shown else None,
        animated=showing.animated,
        flat_inches=showing.flat_inches,
        passage=passage_shown(campaign),
        picture=pictures(showing.picture) if showing.picture else None,
    )


def _rooms_known(campaign: Campaign, structure: Structure) -> tuple[KnownRoom, ...]:
    """The rooms that the players have seen, in the order last entered. The key's order would give others away."""
    here = {one.room for one in campaign.living}
    seen = (room for room in structure.rooms_proper if room.seen)
    rooms = sorted(seen, key=lambda room: (room.number in here, room.visited or 0, room.players_name))
    return tuple(KnownRoom(room.players_name or "A room", room.number in here) for room in rooms)


def _heading(campaign: Campaign, scene: Scene, floor: FloorScene | None, pointing: tuple[int, Place] | None) -> Heading:
    place = pointing[1] if pointing else scene.party
    if place is None:
        return Heading(scene.title)
    if floor:
        here = campaign.structure.room(campaign.party.room) if campaign.structure else None
        room = here.players_name if here and here.seen else ""
        if not room and campaign.structure and campaign.structure.plan.is_corridor(campaign.party.room):
            room = "A corridor"
        within = (floor.title if room else "", scene.title)
        return Heading(room or floor.title or "Inside", place.label, "  ·  ".join(filter(None, within)))
    title = campaign.one(Hex, (scene.level, place)).players_title if place in scene.hexes else "Unexplored"
    return Heading(title, place.label, scene.title)
