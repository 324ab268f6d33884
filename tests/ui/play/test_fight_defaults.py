"""What Enter and the buttons do before, in and after a fight."""

from referee_screen.rules.encounters.encounter_edits import ChangeEncounterPart
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.fights.area_effects import ApplyToFighters
from referee_screen.rules.fights.combat import EditFoe, EndEncounter
from referee_screen.rules.fights.initiative import NextGo
from referee_screen.rules.supplies.hunger import SetHunger
from tests.support.playing import fight


def test_enter_fights_the_hostile_rows_stay_put_and_only_the_hungry_eat(playing_unpeopled):
    referee, campaign = playing_unpeopled, playing_unpeopled.campaign
    referee.die_off()
    referee.rule("encounters", surprises_from=7)
    referee.prepare(
        StartEncounter(name="Coin hound", number="2"), ChangeEncounterPart(aspect="reaction", words="hostile")
    )
    assert "Hit dice 2d8, damage 1d6, morale 8" in referee.now
    referee.press("Return")
    page = fight(referee)

    def places():
        return {who: row.mapTo(page, row.rect().center()) for who, row in page.rows.items()}

    before = places()
    referee.prepare(ApplyToFighters(who=(-1, campaign.living[0].id), deed="condition", condition="prone"))
    referee.click(page.card.strike_buttons[-1])  # the whole side
    assert ([one.isEnabled() for one in page.card.strike_buttons], places()) == ([False], before)

    referee.prepare(EditFoe(who=-1, changes={"fate": "dead"}), EndEncounter())
    referee.press("Return")
    assert ("A meal: Coin hound" in referee.now, campaign.hunger.minutes) == (True, 10)
    referee.prepare(SetHunger(stage=1))
    referee.press("Return")
    assert campaign.hunger.minutes == 0

    referee.prepare(SetHunger(stage=1), StartEncounter(name="Barm wasp", number="1"), NextGo())
    referee.prepare(EditFoe(who=-1, changes={"hp": 0}), EndEncounter())
    referee.press("Return")
    assert ("It carries an ill effect" in referee.now, campaign.hunger.minutes > 0) == (True, True)
