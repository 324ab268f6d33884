"""Flight, chases, manoeuvres, meals and effects on several fighters, from the window."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QListWidget

from referee_screen.model.rolls import RollKind
from referee_screen.rules.encounters.encounter_edits import ChangeEncounterPart
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.fights.initiative import NextGo
from referee_screen.rules.supplies.hunger import SetHunger
from tests.support.playing import fight
from tests.support.referee import LEFT


def drag_over(referee, names, first, last):
    start, end = (names.visualItemRect(names.item(line)).center() for line in (first, last))
    view, plain = names.viewport(), Qt.KeyboardModifier.NoModifier
    QTest.mousePress(view, LEFT, pos=start)
    move = QMouseEvent(QEvent.Type.MouseMove, end, view.mapToGlobal(end), Qt.MouseButton.NoButton, LEFT, plain)
    QApplication.sendEvent(view, move)
    QTest.mouseRelease(view, LEFT, pos=end)
    referee.settle()


def asleep(referee):
    return ["asleep" in foe.conditions for foe in referee.campaign.encounter.foes]


def test_four_goblins_of_six_are_put_to_sleep_in_three_actions_under_any_rules(playing):
    playing.prepare(StartEncounter(name="Goblin", number="6", stat_line="HD 1, ML 7"), NextGo())
    playing.push("Several")  # one
    drag_over(playing, playing.named("All the foes", QListWidget), 4, 5)  # two
    playing.push("asleep")  # three
    assert (asleep(playing), playing.popup) == ([True] * 4 + [False] * 2, None)
    assert playing.buttons("Flee") == playing.buttons("Give chase") == []
    playing.press("Ctrl+Z")
    assert asleep(playing) == [False] * 6

    before = [one.hp for one in playing.campaign.living]
    playing.push("Several")
    playing.tick(playing.buttons("All the foes")[0])
    playing.tick(playing.buttons("All the party")[0])
    playing.set(playing.field("How much, or which"), "1")
    assert [one.hp + 1 for one in playing.campaign.living] == before


def test_a_meal_a_flight_a_manoeuvre_and_a_chase_are_played_from_the_card_and_the_fight(playing_in_full):
    referee = playing_in_full
    referee.die_off()
    referee.prepare(
        StartEncounter(name="Claim jumpers", number="2"), ChangeEncounterPart(aspect="reaction", words="unsure")
    )
    assert referee.buttons("Buy a meal") == []
    referee.prepare(SetHunger(stage=0, hours_left=24))
    referee.push("Buy a meal")
    assert "The party buys a meal" in referee.now
    referee.prepare(ChangeEncounterPart(aspect="reaction", words="hostile"), SetHunger(stage=0, hours_left=24))
    assert referee.buttons("Buy a meal") == []

    purse = referee.campaign.party.purse
    referee.own_dice(RollKind.FIGHTS)
    referee.push("Flee")
    assert "4+ on d6 (50%)" in referee.reads(referee.popup)
    referee.choose("Drop", "50 sp")
    assert "2+ on d6 (83.3%)" in referee.reads(referee.popup)
    referee.push("Run")
    referee.roll(1)
    assert (fight(referee).up.text(), referee.campaign.party.purse) == ("First blow: Claim jumpers", purse - 50)

    referee.click(referee.named("Conditions, grappling and more", within=fight(referee).rows[-1]))
    referee.pick("A manoeuvre", "Trip")
    referee.roll(20)
    assert referee.campaign.encounter.foe(-1).conditions == ("prone",)
    referee.command("check morale")
    referee.roll(12)
    assert "2 Claim jumpers run " in referee.reads(fight(referee))
    referee.press("Shift+I")
    referee.push("Give chase", referee.table.now)
    referee.roll(1)
    assert fight(referee).up.text() == "First blow: The party"
