"""Finds, levels and deaths, as the players' screen is told of them."""

import re

from referee_screen.model.change import Change
from referee_screen.model.choices import ItemOutcome
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.things.item import Item
from referee_screen.model.world.structure import Enchanted
from referee_screen.players.projection import player_view
from referee_screen.players.view import Face, ShownMoment
from referee_screen.rules.artifacts.tinkering import FindArtifact
from referee_screen.rules.encounters import meetings
from referee_screen.rules.fights import initiative
from referee_screen.rules.indoors import looting, rooms
from referee_screen.rules.items import carrying, treasure
from referee_screen.rules.party.characters import EditCharacter, SetDead
from referee_screen.rules.referee import sessions
from referee_screen.rules.showing import player_screen
from referee_screen.rules.structures.structure_edits import AddSite
from referee_screen.rules.town import town
from referee_screen.rules.travel.waiting import Wait
from tests.support.game import N


def moment(game):
    return player_view(game.campaign).moment


def test_a_moment_comes_with_its_act_and_goes_with_undo_play_the_key_or_the_evening(game):
    find, shown = treasure.GainTreasure(coin=1200), ShownMoment("treasure", "Found", "1,200 sp")
    assert moment(game.do(Wait(minutes=10), find)) == shown
    game.engine.undo()
    assert moment(game) is None
    for ending in (Wait(minutes=10), player_screen.PutHandoutAway(), sessions.EndSession()):
        assert moment(game.do(find, sessions.WriteEntry(text="An edit leaves it"))) == shown
        assert moment(game.do(ending)) is None
    assert moment(game.do(find, player_screen.ShowOnScreen(item="finds, levels and deaths", shown=False))) is None


def test_a_level_and_deaths_have_their_faces_and_a_death_in_a_fight_lasts_the_round(game):
    brakka, ilse, odo, _ = (one.id for one in game.campaign.living)
    game.do(EditCharacter(who=brakka, field="character_class", value="fighter"))
    game.do(EditCharacter(who=brakka, field="level", value=2))
    assert moment(game) == ShownMoment("level", "A level gained", "Brakka", "Now a level 2 fighter", (Face("Brakka"),))
    game.do(meetings.StartEncounter(name="Salvager"), initiative.NextGo())
    assert moment(game) is None
    game.do(SetDead(who=ilse, dead=True), SetDead(who=odo, dead=True))
    assert (moment(game).kind, moment(game).title) == ("death", "Ilse and Odo")
    assert moment(game.do(SetDead(who=ilse, dead=False))).title == "Odo"
    pictured = type(game.campaign)(
        one.replace(picture="a" * 64) if getattr(one, "name", "") == "Odo" else one for one in game.campaign.records()
    )
    assert player_view(pictured, pictures={"a" * 64: b"Odo"}.get).moment.faces == (Face("Odo", b"Odo"),)
    assert moment(game.do(initiative.NextGo(whole_round=True))) is None


def test_a_find_names_only_plain_valuables_and_neither_does_town(full_game):
    game, here = full_game, {"level": 1, "place": (0, -1)}
    things = (
        ItemOutcome(name="Silver drum", value="400"),
        ItemOutcome(name="Cursed ruby", value="50", slots=0),
        ItemOutcome(name="Crown of Xyzzy", value="30", slots=0, text="It strangles."),
    )
    ring = Enchanted(words="A ring", item=ItemOutcome(name="Ring of Xyzzy", slots=0))
    game.go(N).do(AddSite(**here, kind="home"))
    site = game.campaign.here.sites[-1].number
    game.through(rooms.EnterSite(site=site, anyway=True))
    structure = game.campaign.structure
    room = structure.room(1).replace(treasure="A hoard", treasure_parts=things, enchanted=ring, artifact=None, keys=())
    game.campaign.apply([Change(structure, structure.replace(rooms=structure.with_room(room)))])
    game.do(looting.Loot(room=1))
    assert moment(game) == ShownMoment("treasure", "Found", "Silver drum and 3 other things", "Worth 480 sp in all")

    game.do(player_screen.PutHandoutAway(), carrying.AddItem(item=ItemOutcome(name="Tin cup", value="5")))
    game.do(carrying.PutDown(supply="purse", amount=10), carrying.TakeThings())
    assert moment(game) is None  # neither a ruling nor their own cache is a find

    device = next(one for one in game.campaign.all(Artifact) if not one.found)
    game.do(FindArtifact(artifact=device.id))
    assert moment(game) == ShownMoment("artifact", "Found", device.vague_name, device.vague)

    game.do(carrying.AddItem(item=ItemOutcome(name="Sword +1", slots=0)))
    game.do(carrying.PutDown(items=[game.campaign.all(Item)[-1].id]))
    assert [pin.words for pin in player_view(game.campaign).pins] == ["Some things"]

    shown = player_view(game.do(town.GoToTown(anyway=True)).campaign, journal=game.engine.search_entries).town
    assert shown.haul == (("Silver drum", "400 sp"), ("Tin cup", "5 sp"), ("2 curios", "80 sp"))
    assert shown.recap and shown.left_below and not re.search(r"ursed|Xyzzy|\+1", repr(shown))
