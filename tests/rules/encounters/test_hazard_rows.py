"""A row of an encounter table that is a hazard, and not a creature, offers its choices."""

from referee_screen.model.encounters.hazard import Happening
from referee_screen.model.world import Faction
from referee_screen.rules.encounters.signs import RollEncounter
from referee_screen.rules.world.levels import EditLevel
from tests.support.things import into_a_vault, press


def cards(game):
    return [(one.title, [choice.label for choice in one.choices]) for one in game.campaign.all(Happening)]


def roll_water_hammer(game):
    game.do(EditLevel(level=1, changes={"encounters": "encounters-2"}))
    return game.dice("Encounters, middle city", 10).do(RollEncounter())


def test_a_rolled_hazard_offers_its_choices_and_starts_no_encounter(full_game):
    game = roll_water_hammer(full_game)
    assert cards(game) == [("Water hammer", ["Brace for it", "Turn the stopcock", "Run back"])]
    assert game.campaign.encounter is None


def test_a_hazard_that_waits_in_a_room_has_the_choices_of_its_encounter_row(full_game):
    def attitude():
        return next(one.attitude for one in full_game.campaign.all(Faction) if "Next of Kin" in one.name)

    before = attitude()
    full_game.do(*into_a_vault(occupants={"name": "Sap", "count": 1, "text": "They are blasting."}))
    assert cards(full_game) == [("Sap", ["Run back", "Lie flat", "Cut the fuse"])]
    full_game.do(press(full_game.campaign, 2))
    assert (cards(full_game), attitude()) == ([], before - 2)


def test_with_choices_switched_off_a_hazard_is_only_read_out(full_game):
    game = roll_water_hammer(full_game.rule("choices", in_use=False))
    assert (cards(game), game.last.title) == ([], "Encounter. Water hammer")
