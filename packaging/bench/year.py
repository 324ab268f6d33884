"""Gives the large campaign what a year of weekly play leaves behind: people, leads, news, items and pictures."""

import random
from itertools import chain

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from referee_screen.engine.engine import Engine
from referee_screen.hexes.grid import CENTRE
from referee_screen.hexes.terms import Terrain
from referee_screen.model.choices import ItemOutcome
from referee_screen.model.draft import Draft
from referee_screen.model.reference import to_character, to_person
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.people import Person
from referee_screen.model.things.item import Item
from referee_screen.model.world import Hex, Structure
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.items.carrying import AddItem, PutDown
from referee_screen.rules.people import leads, residents
from referee_screen.rules.showing.portraits import SetPicture
from referee_screen.rules.structures import structures
from referee_screen.rules.town.days import PassDays
from referee_screen.rules.town.town import GoDown, GoToTown

PEOPLE, STRUCTURES, LEADS_HEARD = 400, 150, 40
ITEMS_STORED, ITEMS_EACH = 300, 3
PICTURES, PICTURE_SIDE = 60, 512


class MeetTheNeighbours(Action):
    """Only the benchmark has this action, so it must come early enough to fall out of the history."""


@rule("meet-the-neighbours")
def meet_the_neighbours(draft: Draft, action: MeetTheNeighbours, dice: Dice) -> None:
    dice = dice.unattended()
    hexes = (one for one in draft.hexes(1) if one.terrain is not Terrain.ROCK)
    for hex_ in sorted(hexes, key=lambda one: one.place.distance(CENTRE)):
        if len(draft.keyed(Person)) >= PEOPLE:
            break
        for site in residents.populate_hex(draft, dice, draft.one(Hex, hex_.key)).sites[:1]:
            if len(draft.keyed(Structure)) < STRUCTURES:
                structures.structure_of(draft, dice, draft.one(Hex, hex_.key), site.number)
    for person in draft.all(Person):
        if not leads.reveal_name(draft, draft.one(Person, person.id)).has_leads:
            leads.give_leads(draft, dice, draft.one(Person, person.id), may_add_people=False)
    for lead in draft.all(Lead)[-LEADS_HEARD:]:
        leads.hear(draft, dice, lead)


def live_a_year(engine: Engine) -> None:
    campaign = engine.campaign
    engine.do(GoToTown())
    engine.do(PassDays(days=365))
    for number in range(ITEMS_STORED):
        engine.do(AddItem(item=ItemOutcome(name=f"Curio {number}", slots=0), to=campaign.living[0].id))
        engine.do(PutDown(items=(campaign.all(Item)[-1].id,)))
    for one in campaign.living:
        for number in range(ITEMS_EACH):
            engine.do(AddItem(item=ItemOutcome(name=f"Keepsake {number}", slots=0), to=one.id))
    engine.do(GoDown(anyway=True))
    engine.do(MeetTheNeighbours())
    subjects = chain(
        (to_character(one.id) for one in campaign.living), (to_person(one.id) for one in campaign.all(Person))
    )
    for number, subject in zip(range(PICTURES), subjects, strict=False):
        engine.do(SetPicture(subject=subject, picture=engine.add_picture(_photograph(number))))


def _photograph(seed: int) -> bytes:
    """Noise, which compresses no better than a photograph does."""
    pixels = random.Random(seed).randbytes(PICTURE_SIDE * PICTURE_SIDE * 3)
    buffer = QBuffer()
    QImage(pixels, PICTURE_SIDE, PICTURE_SIDE, QImage.Format.Format_RGB888).save(buffer, "JPEG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
