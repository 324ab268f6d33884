"""Builds the players' view, field by field, from what they are allowed to know."""

from collections.abc import Sequence

from referee_screen.hexes.scene import MapHex, Scene
from referee_screen.hexes.terms import Known, Side
from referee_screen.model.campaign import Campaign, Change
from referee_screen.model.city import Hex, Level
from referee_screen.model.clock import Timer
from referee_screen.model.scenes import map_hexes
from referee_screen.players.view import Countdown, PlayerView
from referee_screen.rules.timers import left_words, timer_name

# Any other side is, for all that the players can tell, a wall.
_PLAIN_TO_SEE = (Side.OPEN, Side.DOOR, Side.BLOCKED, Side.ONE_WAY_OUT)


def player_view(campaign: Campaign, last: PlayerView | None = None, changes: Sequence[Change] = ()) -> PlayerView:
    here = campaign.here
    return PlayerView(
        scene=players_scene(campaign, here.level, last.scene if last else None, changes),
        minute=campaign.clock.now,
        party=tuple(character.name for character in campaign.living),
        where=f"{here.place.label}  {here.title}",
        countdowns=tuple(
            Countdown(timer_name(campaign, timer), left_words(campaign, timer))
            for timer in campaign.all(Timer)
            if timer.public
        ),
    )


def players_scene(campaign: Campaign, level: int, last: Scene | None = None, changes: Sequence[Change] = ()) -> Scene:
    party = campaign.party
    return Scene(
        level=level,
        title=campaign.one(Level, level).name,
        hexes=map_hexes(campaign, level, _as_known, last, changes),
        party=party.place if party.level == level else None,
    )


def known_levels(campaign: Campaign) -> list[int]:
    return sorted({hex_.level for hex_ in campaign.keyed(Hex).values() if hex_.known is not Known.ROLLED})


def _as_known(hex_: Hex) -> MapHex | None:
    if hex_.known is Known.ROLLED:
        return None
    stairs = hex_.stairs if hex_.known is Known.EXPLORED else ()
    return MapHex(
        place=hex_.place,
        terrain=hex_.terrain,
        sides=tuple(side if side in _PLAIN_TO_SEE else Side.WALL for side in hex_.sides),
        known=hex_.known,
        going=hex_.going,
        name=hex_.name,
        art=hex_.art,
        stairs_up=hex_.level - 1 in stairs,
        stairs_down=hex_.level + 1 in stairs,
    )
