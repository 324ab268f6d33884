import re

import pytest

from referee_screen.common import plurals
from referee_screen.dice.rolling import extremes
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.encounters.encounter import HOW_MANY
from referee_screen.model.table import Row, Table
from referee_screen.model.world import Prepared
from referee_screen.rules.encounters.encounter_edits import ShowCreature
from referee_screen.rules.encounters.meetings import MeetWaiting, StartEncounter
from referee_screen.rules.fights.combat import CheckMorale, EndEncounter
from referee_screen.rules.tables import bestiary
from referee_screen.rules.tables.head_counts import waiting_title, waiting_words
from referee_screen.rules.world.map_edits import EditHexes

FORMS = (
    "Goblin/Goblins Harpy/Harpies Zombie/Zombies Lich/Liches Sphinx/Sphinxes Werewolf/Werewolves Elf/Elves Ox/Oxen "
    "Fox/Foxes Human/Humans Lizardman/Lizardmen Cyclops/Cyclopes Hydra/Hydras Man-at-arms/Men-at-arms Undead/Undead "
    "Abbess/Abbesses ORC/ORCS Horse/Horses Monkey/Monkeys"
)


def test_a_name_that_was_typed_in_one_form_is_given_the_other():
    for one, several in (pair.split("/") for pair in FORMS.split()):
        assert (plurals.plural(one), plurals.plural(several)) == (several, several)
        assert (plurals.singular(several), plurals.singular(one)) == (one, one)
    assert bestiary.made_up("Old Jenkins", "1").so_many(1) == "Old Jenkins"
    assert Creature(name="Alderman", plural="The Quorum").so_many(4) == "The Quorum (4)"


def test_every_shipped_creature_and_row_agrees_with_one_and_with_two(game):
    campaign, rows_seen = game.campaign, 0
    for creature in bestiary.creatures(campaign):
        assert creature.so_many(1) == creature.name != creature.plural
        assert creature.so_many(2) in (f"2 {creature.plural}", f"{creature.plural} (2)")
        assert not bestiary.with_count(creature.want, 1, creature).startswith("They")
        assert bestiary.with_count(creature.want, 2, creature).startswith(("They want ", "Each wants "))
    tables = [table for table in campaign.keyed(Table).values() if table.id.startswith("encounters")]
    for row in (row for table in tables for row in table.rows if bestiary.creature_named(campaign, row.name)):
        met, rows_seen = bestiary.read_row(campaign, row), rows_seen + 1
        assert HOW_MANY in met.about or extremes(met.number) == (1, 1), row.name
        for count, name in ((1, met.creature.name), (2, met.creature.plural)):
            text = bestiary.with_count(met.about, count, met.creature)
            said = waiting_words(campaign, Prepared(name=row.name, count=count, text=text))
            assert (met.called(count), said.startswith(f"{met.creature.so_many(count)}. ")) == (name, True)
            assert not re.match(r"\d|One of them", said.partition(". ")[2]), said
            if HOW_MANY in met.about:
                assert re.match(r"One of them\b|One of the (?!in |on |of )" if count == 1 else "2 ", text), text
    assert rows_seen >= len(bestiary.creatures(campaign))


@pytest.mark.parametrize(
    ("text", "count", "about", "key"),
    [
        ("1d4 Basilisks", 1, "1 Basilisk", "Basilisk."),
        ("1d4 basilisks, asleep", 1, "1 basilisk, asleep", "Basilisk. Asleep."),
        ("Basilisks (1d4)", 1, "Basilisk (1)", "Basilisk."),
        ("2d6 Ghouls", 6, "6 Ghouls", "6 Ghouls."),
    ],
)
def test_the_referees_own_rows_agree_and_give_their_number_once(game, text, count, about, key):
    met = bestiary.read_row(game.campaign, Row(low=1, high=1, text=text))
    assert bestiary.with_count(met.about, count, met.creature) == about
    assert waiting_words(game.campaign, Prepared(name=met.called(count), count=count, text=about)) == (
        f"{key} Not in the bestiary."
    )


@pytest.mark.parametrize(
    ("typed", "number", "name", "flees"),
    [("Goblin", "3", "Goblins", "flee"), ("Goblins", "3", "Goblins", "flee"), ("Goblins", "1d4", "Goblin", "flees")],
)
def test_a_fight_names_its_foes_by_their_number_to_the_referee_and_the_players(game, typed, number, name, flees):
    if not number.isdigit():
        game.dice("How many", 1)
    game.dice("Morale", 12).do(StartEncounter(name=typed, number=number, stat_line="HD 1, ML 7"), ShowCreature())
    assert f"Encounter. {name}" in game.titles
    assert game.campaign.encounter.foes[0].name in ("Goblin", "Goblin 1")
    assert game.do(CheckMorale()).last.text.startswith(f"{name} {flees}, on 12")
    assert f"The party meets {name}." in game.player_text


def test_a_keyed_count_of_dice_is_shown_as_dice_and_rolled_once_when_they_are_met(game):
    game.do(EditHexes(level=1, places=(CENTRE,), changes={"prepared": {"name": "ghouls", "dice": "1d6"}}))
    assert waiting_title(game.campaign, game.campaign.here.prepared) == "1d6 ghouls"
    game.dice("How many", 4).do(MeetWaiting())
    assert [foe.name for foe in game.campaign.encounter.foes] == [f"Ghoul {number}" for number in (1, 2, 3, 4)]
    game.do(EndEncounter(how="the party flees"))
    assert waiting_title(game.campaign, game.campaign.here.prepared) == "4 ghouls"
