"""The Factions page, in the real window."""

from PySide6.QtCore import QPoint, Qt

from referee_screen.engine.new import new_records
from referee_screen.model.reference import to_faction
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.news import News
from referee_screen.model.world import Faction, Hex, Level, Structure
from referee_screen.rules.core.links import as_today, in_a_sentence, link_name
from referee_screen.rules.factions.goal_edits import EditGoal, StartFactions
from referee_screen.rules.factions.news import TellNews
from referee_screen.rules.factions.turns import TakeFactionTurns
from referee_screen.storage.store import create_file
from referee_screen.ui.prep import pages
from referee_screen.ui.prep.factions.timeline import PAGE
from tests.support.game import state


def test_a_faction_of_ones_own_is_made_given_a_goal_and_deleted(playing_in_full):
    referee, campaign = playing_in_full, playing_in_full.campaign
    referee.press("Ctrl+9")
    page = referee.workspaces.prep.widget_of(pages.FACTIONS)
    assert "Level 1, waiting" in referee.reads(page.board)
    referee.push("New faction")
    referee.type("The <b>Moles")
    referee.press("Return")
    moles = page.shown
    referee.push("Set them going")
    assert "Level 1, at work" in referee.reads(page.board)
    assert list(page.board.cards).index(moles) == 4
    referee.set(referee.field("Asset 2"), "a drill")
    referee.choose("Rival", "The Lamplighters")
    page.sheet.new_member.field.setFocus()
    referee.type("snuffer")
    referee.press("Return")
    referee.push("Set a goal")
    referee.field("Where").setText("nowhere")
    referee.push("Set it")
    assert "No hex is called “nowhere”." in referee.reads(referee.popup)
    referee.field("Where").clear()
    referee.set(referee.field("Your words"), "Dig in")
    referee.push("Step on")
    faction = campaign.one(Faction, moles)
    assert (faction.members, faction.goal.title, faction.goal.done) == (("Snuffer",), "Dig in", 1)
    assert referee.reads(page.board.cards[moles]).splitlines() == [
        *("The <b>Moles", "indifferent", "Dig in"),
        "Against the Lamplighters. They have 3 hexes and a drill.",
    ]
    referee.click(page.sheet.goal.pips, QPoint(2 * page.sheet.goal.pips.PITCH + 5, 9))
    assert campaign.one(Hex, faction.goal.target.hex_key).faction == moles
    referee.push("See it on the map")
    selected = referee.workspaces.prep.widget_of(pages.MAP).editor.places
    assert set(selected) == {one.place for one in campaign.hexes(1) if one.faction == moles}
    assert {faction.seat.hex_key[1], faction.goal.target.hex_key[1]} <= set(selected)
    referee.press("Alt+Left")
    referee.push("Delete")
    assert (campaign.get(Faction, moles), page.timeline.news.news) == (None, [])
    assert moles not in page.board.cards
    assert page.sheet.name.text() == campaign.one(Faction, page.shown).name


def test_a_new_seat_is_announced_and_a_card_grows_with_its_goal(playing_in_full):
    referee, campaign = playing_in_full, playing_in_full.campaign
    page, prep = referee.workspaces.show_page(pages.FACTIONS), referee.workspaces.prep
    referee.prepare(StartFactions(level=1))
    referee.push("New faction")
    referee.type("The Moles")
    referee.press("Return")
    assert prep.notice.text() == ""
    referee.push("Roll one")
    seat = in_a_sentence(link_name(campaign, campaign.one(Faction, page.shown).seat))
    assert prep.notice.isVisible() and prep.notice.text().startswith(f"The Moles now have their seat in {seat}")
    referee.prepare(EditGoal(faction=page.shown, changes={"title": "Dig on and on " * 9}))
    card = page.board.cards[page.shown]
    referee.qtbot.waitUntil(lambda: card.height() == card.heightForWidth(card.width()), timeout=2_000)
    assert not prep.notice.isVisible()


def test_a_month_is_previewed_and_then_joins_the_timeline(referee, tmp_path):
    create_file(tmp_path / "small.delve", new_records("Test", ["Brakka"], seed=1, radius=3))
    campaign = referee.start(tmp_path / "small.delve").campaign
    referee.prepare(TakeFactionTurns(turns=20))
    rates = next(one.id for one in campaign.all(Faction) if "Rates" in one.name)
    referee.table.controller.open_link(to_faction(rates))
    referee.push("Edit", referee.popup)
    page = referee.workspaces.prep.widget_of(pages.FACTIONS)
    referee.settle()
    assert (page.isVisible(), page.sheet.name.text()) == (True, "The Rates Office")
    before, last = state(referee.engine), campaign.all(News)[-1].id
    referee.push("Pass a month")
    foreseen = referee.reads(page.month)
    assert "It does not move the clock." in foreseen
    assert state(referee.engine) == before
    referee.push("Let it happen")
    for report in referee.engine.search_entries(most=4):
        assert as_today(campaign, report.text, report.mentions) in foreseen
    model, newest = page.timeline.news, campaign.all(News)[-1]
    assert (model.news[0], model.rowCount()) == (newest, PAGE)
    assert newest.id > last
    referee.prepare(TellNews(news=(newest.id,)))
    assert model.index(0).data(Qt.ItemDataRole.AccessibleTextRole).endswith("The players heard this on day 1")
    referee.tick(referee.buttons("This faction")[0])
    assert model.news == [one for one in reversed(campaign.all(News)) if one.faction == rates]
    referee.set(page.sheet.name, "The Tax Men")
    page.search.setText("tax men")
    assert any("Tax Men" in model.linked(one).words for one in model.news)
    assert not any("Rates Office" in model.linked(one).words for one in model.news)
    page.search.clear()
    points = (QPoint(x, y) for y in range(30, 400, 12) for x in range(34, 250, 20))
    referee.click(
        page.timeline.viewport(),
        next(one for one in points if (at := page.timeline.span_at(one)) and at.to.is_on_the_map),
    )
    assert referee.workspaces.prep.current is pages.MAP
    referee.command("Stock the level")
    assert len(campaign.hexes(1)) == campaign.one(Level, 1).extent.size
    assert len(campaign.keyed(Structure)) == sum(len(one.sites) for one in campaign.hexes(1))
    assert campaign.all(Lead)


def test_factions_that_do_not_act_have_only_a_name_words_attitude_and_land(playing):
    page = playing.workspaces.show_page(pages.FACTIONS)
    playing.settle()
    assert playing.reads(page.sheet).split() == ["Attitude", "Land", "No", "hexes"]
    assert not playing.buttons("Pass a month")
    playing.choose("Attitude", "+2")
    assert playing.campaign.one(Faction, page.shown).attitude == 2
    assert "reacts at +2" in playing.reads(page.board.cards[page.shown])
    playing.push("Open the rules")
    assert playing.workspaces.prep.current is pages.RULES
