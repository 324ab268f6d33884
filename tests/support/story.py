"""Setting up people, leads and factions for a test, and checking that every lead is sound."""

from referee_screen.hexes.grid import CENTRE
from referee_screen.model.reference import ReferenceKind, to_town
from referee_screen.model.story.leads import Lead, Truth
from referee_screen.model.story.people import Person
from referee_screen.model.story.plots import Errand, LeadSort
from referee_screen.model.table import Row, Table
from referee_screen.model.things.item import Item
from referee_screen.model.world import Faction, Hex
from referee_screen.rules.core.references import exists, room_of
from referee_screen.rules.dealings.talk import HearLead, Talk
from referee_screen.rules.encounters import meetings
from referee_screen.rules.fights import combat
from referee_screen.rules.indoors import rooms
from referee_screen.rules.tables.library import PutTable
from referee_screen.rules.travel import departure
from referee_screen.rules.world import levels
from referee_screen.rules.world.territories import RemoveLand


def quiet_city(new_game, **options):
    """A campaign with every rule on, whose hazard die is off and whose party has heard nothing yet."""
    game = new_game(peopled=True, scripted=False, **options).die_off()
    game.rule("factions", first_turn_days=7)
    return game.track(food="ignored", light="ignored").rule("people", leads_from_town=0)


def faction(game, words):
    return next(one for one in game.campaign.all(Faction) if words in one.name)


def only_faction(game, words):
    """Removes all the factions but one."""
    return game.do(
        *(RemoveLand(land=one.id, anyway=True) for one in game.campaign.all(Faction) if words not in one.name)
    )


def only_row(game, table_id, text, **plot):
    """Makes a table of leads deal the same row every time."""
    table = game.campaign.one(Table, table_id)
    return game.do(
        PutTable(table=table.replace(dice="1", rows=[Row(low=1, high=1, name="Test", text=text, lead=plot)]))
    )


def hear_in_town(game):
    game.do(HearLead())
    return game.campaign.all(Lead)[-1]


def now(game, record):
    """The record as it now stands."""
    return game.campaign.get(type(record), record.key)


def end_encounters(game):
    while game.campaign.encounter:
        game.through(combat.EndEncounter(anyway=True))


def go_to(game, place):
    """Puts the party in a hex or a room."""
    level, at = place.hex_key
    game.do(departure.PutParty(level=level, place=at, anyway=True))
    if place.kind is ReferenceKind.ROOM:
        end_encounters(game)
        game.through(rooms.EnterSite(site=place.structure_key[2], anyway=True))
        if game.campaign.party.room != place.number:
            end_encounters(game)
        while game.campaign.party.room != place.number:
            game.through(rooms.GoToRoom(room=place.number, anyway=True))
            if game.campaign.party.room != place.number:
                end_encounters(game)
    return game


def talk_to(game, name, number="3"):
    """Meets so many creatures, and returns their leader."""
    game.do(meetings.StartEncounter(name=name, number=number), Talk())
    return game.campaign.one(Person, game.campaign.encounter.leader.person)


def slay(game, *foes):
    return game.do(*(combat.EditFoe(who=foe.id, changes={"hp": 0}) for foe in foes))


def assert_leads_are_sound(campaign):
    """Every live lead that was rolled has a target which exists, can be reached, and holds what was put there."""
    cut_off = {}
    for lead in campaign.all(Lead):
        if not lead.is_live or lead.own or lead.accomplished or lead.target == to_town():
            continue
        level, place = lead.target.hex_key
        assert exists(campaign, lead.target), lead
        if level not in cut_off:
            cut_off[level] = levels.cut_off(campaign, level)
        assert place not in cut_off[level] or place == CENTRE, lead
        if lead.person is not None:
            assert campaign.one(Person, lead.person).home == lead.target, lead
        elif lead.thing is not None and lead.errand is not Errand.DELIVER and not lead.reached:
            assert campaign.one(Item, lead.thing).place == lead.target, lead
        is_placed = lead.plot and lead.person is None and lead.sort is not LeadSort.CLUE
        if is_placed and lead.truth is Truth.TRUE and lead.thing is None:
            holder = room_of(campaign, lead.target) if lead.target.is_indoors else campaign.get(Hex, (level, place))
            assert holder.lead == lead.id, lead
