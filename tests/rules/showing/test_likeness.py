"""Whose picture a fighter has, and that a picture lasts."""

from referee_screen.content.packs.making import described, pack_of, pictures_of, write_pack
from referee_screen.content.packs.opening import open_pack
from referee_screen.content.up_to_date import bringing_up_to_date
from referee_screen.engine.packs import import_pack
from referee_screen.importers.creatures.exported import as_csv
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.packs.added import PackPart
from referee_screen.model.reference import to_character, to_creature, to_person
from referee_screen.model.story.people import Person
from referee_screen.players.projection import player_view
from referee_screen.rules.dealings.talk import Talk
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.showing.portraits import SetPicture, picture_of
from referee_screen.rules.tables.bestiary_edits import PutCreature
from referee_screen.rules.tables.creature_imports import AddCreatures
from tests.support.packs import named, png


def test_pictures_follow_their_owners_through_edits_and_packs(new_game, tmp_path):
    game = new_game("A", peopled=True)
    kind, leader, hero = (game.engine.add_picture(png(wide)) for wide in (1, 2, 3))
    game.do(StartEncounter(name="Bailiff", number="2"), Talk())
    person = game.campaign.encounter.leader.person
    unpictured = player_view(game.campaign, pictures=game.engine.picture)
    game.do(SetPicture(subject=to_creature("Bailiff"), picture=kind))
    assert [picture_of(game.campaign, who) for who in (-1, -2, -9)] == [kind, kind, ""]
    game.do(SetPicture(subject=to_person(person), picture=leader))
    assert player_view(game.campaign, pictures=game.engine.picture) == unpictured
    game.do(SetPicture(subject=to_character(game.id("A")), picture=hero))
    assert [picture_of(game.campaign, who) for who in (-1, -2, game.id("A"))] == [leader, kind, hero]
    assert picture_of(game.do(SetPicture(subject=to_creature("Bailiff"))).campaign, -2) == ""
    game.engine.undo()

    game.do(AddCreatures(creatures=(Creature(name="Bailiff", morale=3),)), bringing_up_to_date(game.campaign))
    game.do(PutCreature(creature=game.campaign.one(Creature, "Bailiff").replace(name="Dun"), was="Bailiff"))
    dun = game.campaign.one(Creature, "Dun")
    assert (dun.morale, dun.picture, picture_of(game.campaign, -2)) == (3, kind, kind)
    assert kind not in as_csv([dun])

    other, path = new_game("B"), tmp_path / "mine.zip"
    pack = described(pack_of(game.campaign), name="Mine").only([PackPart.CREATURES, PackPart.PEOPLE])
    write_pack(path, pack, pictures_of(pack, game.engine.picture))
    import_pack(other.engine, open_pack(path))
    assert other.engine.picture(other.campaign.one(Creature, "Dun").picture) == png(1)
    assert other.engine.picture(named(other.campaign, Person, game.campaign.one(Person, person).name).picture) == png(2)
    assert other.engine.picture(hero) is None
