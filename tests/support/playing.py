"""Steps of play that several tests of the window share."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from referee_screen.hexes.grid import DIRECTIONS, Place
from referee_screen.hexes.terms import Side
from referee_screen.rules.structures.structure_edits import RemoveSite
from referee_screen.rules.world.map_edits import EditHexes, PaintTerrain, SetSides
from tests.support.game import N, S


def fight(referee):
    return referee.table.centre.views["fight"]


def cards(referee):
    return list(referee.table.party.cards.values())


def strike(referee, fighter, damage):
    referee.click(fight(referee).rows[fighter], QPoint(20, 10))
    referee.type(str(damage))
    referee.press("Return")


def begin(referee, name, characters, rules=""):
    referee.start().push("Name, party")
    referee.type(name)
    referee.press("Return")
    QApplication.clipboard().setText(", ".join(characters))
    referee.press("Ctrl+V")
    if rules:
        referee.choose("Keeping time", rules)
    referee.push("Begin the delve")


def meet(referee, what, number="2", stat_line=""):
    referee.press("M")
    referee.type(what)
    referee.press("Tab")
    referee.type(number)
    referee.press("Tab")
    referee.type(stat_line)
    referee.press("Return")


ONE, TWO, THREE = (Place(0, -n) for n in (1, 2, 3))


def lay_out(referee, *terrains):
    """A corridor of hexes running north from the borehole, with no structures and no other ways."""
    referee.die_off()
    places = [ONE, TWO, THREE][: len(terrains)]
    for place, terrain in zip(places, terrains, strict=True):
        referee.prepare(PaintTerrain(level=1, places=(place,), terrain=terrain))
    for place in places:
        referee.prepare(
            SetSides(level=1, sides=tuple((place, side) for side in DIRECTIONS if side not in (N, S)), side=Side.WALL),
            SetSides(level=1, sides=((place, N), (place, S)), side=Side.OPEN),
            EditHexes(level=1, places=(place,), changes={"faction": None}),
            *(RemoveSite(level=1, place=place, site=site.number) for site in referee.campaign.hex(1, place).sites),
        )
