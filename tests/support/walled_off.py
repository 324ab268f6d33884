"""A known way that a faction blocks while the party is in town."""

from referee_screen.hexes.grid import Place
from referee_screen.hexes.terms import Side, Terrain
from referee_screen.model.reference import to_side
from referee_screen.model.story.plots import Aim
from referee_screen.players.projection import player_view
from referee_screen.rules.factions import goal_edits
from referee_screen.rules.showing.player_screen import FrameMap
from referee_screen.rules.town import town
from referee_screen.rules.world import level_generation, map_edits
from referee_screen.rules.world.sides import SetSide
from tests.support.game import NE, SE, N
from tests.support.story import faction


def blocked_while_in_town(game):
    """Returns the players' view of their map just before, and the hex and side that were then blocked."""
    start, beyond = Place(0, -1), Place(0, -2)
    game.do(level_generation.RollAhead(level=1))
    game.do(
        map_edits.PaintTerrain(
            level=1, places=[start, beyond, Place(1, -2)], terrain=Terrain.CAVERN, join=False, anyway=True
        )
    )
    ways = (start, N), (start, NE), (beyond, SE)
    game.do(*(SetSide(level=1, place=place, direction=side, side=Side.OPEN) for place, side in ways))
    game.do(map_edits.EditHexes(level=1, places=[start, beyond], changes={"known": "explored", "prepared": None}))
    rates = faction(game, "Rates").id
    game.do(town.GoToTown(), FrameMap(framing={"level": 1, "x": 0, "y": -100, "width": 600, "height": 400}))
    game.do(goal_edits.SetGoal(faction=rates, aim=Aim.BLOCK, target=to_side(1, start, N)))
    before = player_view(game.campaign)
    game.do(goal_edits.StepGoal(faction=rates, by=5))
    return before, game.campaign.hex(1, start), N
