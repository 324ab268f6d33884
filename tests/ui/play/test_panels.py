import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QImage, QTextDocumentFragment
from PySide6.QtWidgets import QLabel

from referee_screen.common.errors import Problem
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.clock import Timer
from referee_screen.model.things.artifact import Artifact, Lesser
from referee_screen.model.world import Note
from referee_screen.rules.artifacts.studying import die_for
from referee_screen.rules.artifacts.tinkering import FindArtifact
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.fights.initiative import NextGo
from referee_screen.rules.party.characters import AddCharacters, Recruit
from referee_screen.rules.referee.rulings import RenameCampaign, RollDice
from referee_screen.rules.supplies.timers import StartTimer
from referee_screen.ui.widgets.parse_input import read_amount, read_time, read_whole


def first_card(referee):
    return next(iter(referee.table.party.cards.values()))


def test_numbers_are_edited_where_they_are_shown(playing):
    supplies, clock = playing.table.party.supplies, playing.table.clock
    for field, text in (
        (supplies.purse, "+1,000"),
        (supplies.torches, "2"),
        (supplies.hours, "10"),
        (clock.time, "14:20"),
        (clock.day, "3"),
    ):
        playing.set(field, text)
    campaign = playing.campaign
    assert (campaign.party.purse, campaign.party.torches, campaign.hunger.minutes) == (2600, 2, 62 * 60)
    assert (campaign.clock.now, supplies.purse.text()) == (2 * 1440 + 14 * 60 + 20, "2,600")
    playing.press("Ctrl+Z")
    assert clock.day.text() == "1"


@pytest.mark.parametrize(
    ("text", "cause"),
    [("lots", "“lots” is not a number"), ("-99", "from 0 to 999,999,999, not -75."), ("1.5", "not a whole number")],
)
def test_a_wrong_number_says_why_and_stays_until_escape(playing, text, cause):
    playing.set(playing.table.party.supplies.lumens, text)
    assert cause in playing.now
    assert (playing.table.party.supplies.lumens.text(), playing.campaign.party.lumens) == (text, 24)
    playing.press("Esc")
    assert playing.table.party.supplies.lumens.text() == "24"
    playing.press("Esc")
    assert cause not in playing.now


def test_a_number_is_kept_by_a_click_elsewhere_and_dropped_by_escape(playing):
    lumens = playing.table.party.supplies.lumens
    playing.click(lumens)
    playing.type("12")
    playing.press("Esc")
    assert lumens.text() == "24"
    playing.click(lumens)
    playing.type("12")
    playing.push("Next turn")
    playing.press("Ctrl+Z")
    assert (playing.campaign.party.lumens, playing.engine.undo_name) == (12, "change the lumens")


def test_what_is_typed():
    assert [read_whole(text, 10) for text in ("7", " +3", "−4", "=-2", "1,200")] == [7, 13, 6, -2, 1200]
    assert read_amount("2.5") == 2.5
    assert [read_time(text) for text in ("14:20", "9", "0930", "7.05")] == [860, 540, 570, 425]
    for read, text in ((read_whole, "2,5"), (read_amount, "nan"), (read_time, "25:00"), (read_whole, "")):
        with pytest.raises(Problem):
            read(text)


def test_exhaustion_is_clicked_and_brings_its_reminder(playing):
    card = first_card(playing)
    playing.click(card.exhaustion, QPoint(20, 9))
    assert (playing.campaign.living[0].exhaustion, card.state.text()) == (2, "half speed, checks at a disadvantage")
    playing.rule("weariness", reminders=["slow witted"])
    playing.click(card.exhaustion, QPoint(20, 9))
    assert (playing.campaign.living[0].exhaustion, card.state.text()) == (1, "slow witted")


def test_the_sheet_sets_speed_and_scores_and_rolls_a_check(playing):
    playing.click(first_card(playing).name)
    sheet = playing.popup
    playing.choose("Ancestry", "dwarf")
    playing.set(playing.field("Strength"), "20")
    assert (playing.table.party.supplies.points.text(), "+4" in playing.reads(sheet)) == ("20", True)
    playing.push("Check")
    assert (playing.popup, "Brakka passes the Strength check" in playing.now) == (None, True)


def test_characters_join_die_and_leave(playing):
    playing.press("Ctrl+Shift+N")
    playing.type("Wen")
    playing.press("Return")
    playing.click(first_card(playing).name)
    playing.push("Mark as dead")
    playing.click(first_card(playing).name)
    playing.push("Remove")
    cards = playing.table.party.cards.values()
    assert [card.name.text() for card in cards] == ["Odo", "Maud", "Wen", "Brakka"]
    assert list(cards)[-1].state.text() == "dead"


def test_a_meal_shows_its_price_and_can_be_had_anyway(playing):
    playing.click(playing.table.party.supplies.stage)
    playing.pick("Set to the start of Starving")
    playing.push("Eat")
    playing.pick("Pass up a chance to eat: 1 exhaustion each")
    playing.push("Eat")
    playing.pick("Buy a meal: 2,400 sp")
    assert "800 sp short" in playing.now
    playing.push("Do it anyway")
    assert (playing.table.party.supplies.stage.text().strip(), playing.campaign.living[0].exhaustion) == ("Hungry", 0)


def test_a_lantern_is_handed_on_and_doused(playing):
    lit = playing.table.party.supplies.lit
    playing.click(lit)
    playing.pick("Brakka’s lantern", "Carried by", "Odo")
    playing.click(lit)
    playing.pick("Odo’s lantern", "Douse")
    assert lit.text().strip() == "In the dark"


def test_a_timer_is_started_changed_and_rings(playing):
    playing.press("T", "Return")
    assert "A timer needs a name" in playing.reads(playing.popup)
    playing.type("Patrol")
    playing.press("Return")
    playing.set(playing.field("Time left"), "1")
    playing.press("Space")
    assert ("Time is up: Patrol" in playing.now, playing.campaign.all(Timer)) == (True, [])


def test_a_timer_is_counted_in_the_unit_that_follows_its_dice(playing):
    playing.press("T")
    playing.type("Tide")
    playing.press("Tab")
    playing.type("2-8 hours")
    playing.press("Return")
    (tide,) = playing.campaign.all(Timer)
    assert tide.unit == "hours"


def test_typing_a_note_plays_nothing_and_is_saved_without_leaving_it(playing, qtbot):
    playing.click(playing.table.hex.notes.text.viewport())
    playing.type("wax 1 c")
    qtbot.waitUntil(lambda: playing.engine.store.load().get(Note, (*playing.campaign.here.key, 0, 0)) is not None)
    assert playing.engine.undo_name == ""
    playing.press("Esc", "W")
    assert playing.table.hex.notes.text.toPlainText() == ""
    playing.press("Ctrl+Z")
    assert playing.table.hex.notes.text.toPlainText() == "wax 1 c"


def test_the_journal_is_paged_and_leads_to_its_hexes(playing):
    for _ in range(90):
        playing.engine.do(RollDice(notation="d6"))
    playing.press("W")
    view = playing.table.journal
    playing.table.docks["Journal"].raise_()
    playing.settle()
    rows = view.journal.rowCount()
    assert rows < 40 and view.visualRect(view.journal.index(rows - 1)).top() > view.viewport().height()
    playing.click(view.viewport(), view.visualRect(view.journal.index(1)).center())
    assert playing.table.hex.title.text().startswith("5050")
    for _ in range(4):
        view.scrollToBottom()
        playing.settle()
    in_now = playing.table.now.said_entries()
    assert view.journal.entries == [one for one in playing.engine.store.entries() if one.id not in in_now]


def test_the_referees_words_stay_text(playing):
    name = "<b>R&D</b>"
    for action in (
        AddCharacters(recruits=(Recruit(name=name),)),
        StartTimer(name=name, count=1),
        RenameCampaign(name=f"{name} [*]"),
    ):
        playing.engine.do(action)
    playing.press("Space")
    card = list(playing.table.party.cards.values())[-1]
    assert card.name.text() == "<b>R&&D</b>"
    assert QTextDocumentFragment.fromHtml(card.name.toolTip()).toPlainText().startswith(name)
    assert f"Time is up: {name}" in playing.now
    assert all(label.textFormat() == Qt.TextFormat.PlainText for label in playing.window.findChildren(QLabel))
    assert playing.window.windowHandle().title() == f"{name} [*] – Referee Screen"


def test_scores_are_typed_with_tab_and_checks_are_found_by_name(playing):
    playing.command("character sheet")
    playing.press("Return")
    playing.click(playing.field("Strength"))
    for score in ("16", "12", "9"):
        playing.type(score)
        playing.press("Tab")
    playing.popup.close()
    assert playing.campaign.living[0].scores == {"Strength": 16, "Dexterity": 12, "Constitution": 9}
    playing.settle()
    playing.command("check or a save")
    playing.press("Return")
    assert "needing 16 or under" in playing.now


@pytest.mark.parametrize("markdown", ["![map]({})", "![map](file://{})", "![map][it]\n\n[it]: {}", "\\\\![map]({})"])
def test_a_note_never_shows_a_picture_from_the_disk(playing, tmp_path, markdown):
    private, page = QImage(300, 300, QImage.Format.Format_RGB32), playing.table.hex.notes.page
    private.fill(QColor("magenta"))
    assert private.save(str(tmp_path / "private.png"))
    playing.engine.write_note(Note(level=1, place=CENTRE, text=markdown.format((tmp_path / "private.png").as_posix())))
    playing.settle()
    shown = page.grab().toImage()
    assert QColor("magenta") not in [shown.pixelColor(30, y) for y in range(shown.height())]
    assert ("<img" in page.toHtml(), "map" in page.toPlainText()) == (False, True)


def test_a_technology_die_is_set_by_hand(playing):
    campaign = playing.campaign
    artifact = next(one for one in campaign.all(Artifact) if one.lesser is Lesser.NO)
    playing.prepare(FindArtifact(artifact=artifact.id))
    playing.settle()
    for die in (24, 12):
        playing.push("More", playing.table.docks["Artifacts"])
        playing.pick("Set a technology die")
        playing.choose("Who", "Ilse")
        playing.choose("Technology die", f"d{die}")
        playing.push("Set")
        found = campaign.one(Artifact, artifact.id)
        assert [die_for(campaign, found, one.id) for one in campaign.people] == [10, die, 10, 10]


def test_a_foe_is_renamed_and_given_more_hit_points(playing):
    playing.prepare(StartEncounter(name="Ogre", stat_line="HD 1, ML 7"), NextGo(whole_round=True))
    line = playing.table.centre.views["fight"].rows[-1]
    playing.click(playing.named("Conditions, grappling and more", within=line))
    playing.pick("Conditions, name")
    playing.field("Name").setText("Old Grist")
    playing.field("Most hit points").setText("40")
    playing.push("Keep")
    assert [(foe.name, foe.max_hp) for foe in playing.campaign.encounter.foes] == [("Old Grist", 40)]
