from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from referee_screen.hexes.grid import CENTRE, Direction
from referee_screen.hexes.terms import Side
from referee_screen.model import choices as kinds
from referee_screen.model.choices import Choice
from referee_screen.model.rolls import RollKind
from referee_screen.model.table import Row, Table
from referee_screen.model.things.item import Item
from referee_screen.rules.items.caches import pinned_caches
from referee_screen.rules.party.scores import SetScore
from referee_screen.rules.tables.library import PutTable
from referee_screen.rules.world.sides import SetSide
from referee_screen.ui.play.centre.stack import CentreView
from tests.support.things import add, effect, into_a_vault, local_effects, named

LEFT = Qt.MouseButton.LeftButton


def middle_of(tree, words):
    row = tree.findItems(words, Qt.MatchFlag.MatchStartsWith | Qt.MatchFlag.MatchRecursive)[0]
    return QPoint(60, tree.visualItemRect(row).center().y())


def drag(playing, tree, words, to):
    start = middle_of(tree, words)
    end = (
        middle_of(tree, to)
        if isinstance(to, str)
        else tree.viewport().mapFromGlobal(to.mapToGlobal(to.rect().center()))
    )
    QTest.mousePress(tree.viewport(), LEFT, pos=start)
    QTest.mouseMove(tree.viewport(), end)
    QTest.mouseRelease(tree.viewport(), LEFT, pos=end)
    playing.settle()


def test_a_choice_is_a_button_with_its_cost_and_playing_on_declines_it(playing_in_full):
    playing = playing_in_full
    jump = effect(
        name="Runaway tub", label="Jump on", whom="one", trial="a check", failure=[kinds.DamageOutcome(amount="2")]
    )
    odo = playing.campaign.living[2]
    playing.prepare(local_effects(jump), SetScore(who=odo.id, score="Dexterity", value=16))
    playing.own_dice(RollKind.CHECKS)
    playing.press("6")
    assert (playing.now.count("Runaway tub"), "Dexterity check, or 2 damage." in playing.now) == (1, True)
    playing.push("Jump on")
    assert playing.popup.actions()[0].text() == "Odo (Dexterity 16)"
    playing.pick("Odo")
    playing.roll(17)
    assert (playing.campaign.living[2].hp, playing.buttons("Jump on")) == (odo.hp - 2, [])
    playing.press("Ctrl+Z")
    playing.press("Ctrl+Z")
    playing.press("6", "Space")
    assert playing.buttons("Jump on") == []

    dig = Row(low=1, high=1, name="Rubble", text="", choices=[Choice(label="Dig", outcomes=[kinds.WayOutcome()])])
    playing.prepare(PutTable(table=Table(id="blockages", name="Blockages", dice="1d1", rows=[dig])))
    playing.prepare(SetSide(level=1, place=CENTRE, direction=Direction.N, side=Side.BLOCKED))
    playing.click(playing.table.hex.ways[Direction.N].button)
    playing.pick("Dig")
    assert playing.campaign.here.sides[Direction.N] is Side.OPEN


def test_a_haul_too_heavy_is_taken_slowly_then_handed_over_and_cached_by_dragging(playing_in_full):
    playing, campaign = playing_in_full, playing_in_full.campaign
    playing.die_off()
    playing.prepare(*(SetScore(who=one.id, score="Strength", value=5) for one in campaign.living))
    playing.prepare(*into_a_vault(treasure="A bronze bell, 7 slots, worth 900 sp; a <b>ring</b> (0 slots)"))
    playing.click(playing.table.room.take)
    assert "Too much to carry\nA bronze bell.\n7 slots, worth 900 sp. The party has 12 free." in playing.now
    playing.push("Go slower: speed 25")
    assert ("Too much" in playing.now, playing.table.party.supplies.load.text().strip()) == (False, "2 over")

    playing.press("Shift+L")
    page = playing.table.centre.currentWidget()
    drag(playing, page.tree, "A <b>ring", "Maud")
    assert named(campaign, "A <b>ring</b>").bearer == campaign.living[3].id
    drag(playing, page.tree, "A bronze bell", page.cache)
    drag(playing, page.tree, "1,600 sp", page.cache)
    playing.type("600")
    playing.press("Return")
    assert (pinned_caches(campaign)[0].contents, playing.table.map.scene.hexes[CENTRE].cached) == (
        "A bronze bell and 600 sp",
        True,
    )
    assert page.summary.text().strip() == "13 slots free, speed 30."

    playing.prepare(add("Tonic", uses="1", choices=[Choice(label="Drink", outcomes=[kinds.XpOutcome()])]))
    playing.click(page.tree.viewport(), middle_of(page.tree, "Tonic"))
    playing.push("Use")
    playing.pick("Drink: 50 XP")
    assert (campaign.living[0].xp, "Tonic" in [one.name for one in campaign.all(Item)]) == (50, False)
    playing.press("U")
    assert playing.table.centre.shown is CentreView.MAP


def test_the_complication_form_ticks_helpers_as_they_join(playing_in_full):
    playing = playing_in_full
    playing.press("P")
    playing.choose("Complication", "Portcullis")
    form, (first, *others) = playing.popup, playing.campaign.living
    for number, one in enumerate(others):
        assert sum(box.isChecked() for (who, _), box in form.kit.items() if who == first.id) == number
        playing.tick(form.facing[one.id])
    assert form.odds[first.id].text() == "no roll"
