"""Corridors, floors and a list of rooms, played by clicks in the real window."""

from referee_screen.rules.indoors.rooms import EnterSite
from referee_screen.rules.structures.structure_edits import EditRoom
from referee_screen.ui.play.centre.stack import CentreView
from tests.support.dungeons import crypt, listed_rooms, put_under_the_party
from tests.support.things import named


def enter(playing, plan):
    playing.die_off()
    put_under_the_party(playing.engine, plan)
    playing.prepare(EnterSite(site=1, anyway=True))
    return playing.table.centre.views[CentreView.FLOOR]


def click_line(playing, page, index):
    rooms = page.room_list
    playing.click(rooms.viewport(), rooms.visualItemRect(rooms.topLevelItem(index)).center())


def test_corridors_and_floors_are_walked_by_clicks(playing_in_full):
    playing = playing_in_full
    page, campaign = enter(playing, listed_rooms(2, beside=crypt())), playing.campaign

    def click(point):
        playing.click(page.view, point.toPoint())
        return campaign.party.room

    assert (page.room_list.isVisible(), page.unfold.text().strip()) == (False, "2 rooms off the plan")
    assert click(page.view.point_of_door(2)) == 13
    assert playing.table.room.title.text() == "The corridor by room 2"
    assert click(page.view.point_of(11)) == 11
    assert [click(page.view.point_of(1)) for _ in range(2)] == [11, 1]
    assert click(page.view.point_of_door(5)) == 2
    playing.click(page.floor_buttons[1])
    assert (page.view.scene.floor, campaign.party.room) == (1, 2)
    playing.press("W")
    assert (page.view.scene.floor, campaign.party.room) == (0, 13)
    playing.press("D", "Shift+S")
    assert (page.view.scene.floor, playing.table.room.title.text()) == (1, "4a  Hall 4")
    playing.click(page.unfold)
    assert [line.name for line in page.room_list.lines if page.room_list.isVisible()] == ["Hall 21", "Hall 22"]


def test_a_key_with_no_plan_is_a_list(playing_in_full):
    playing = playing_in_full
    page, campaign = enter(playing, listed_rooms(5)), playing.campaign
    assert (page.view.isVisible(), page.unfold.isVisible(), page.floor_buttons) == (False, False, {})
    click_line(playing, page, 3)
    assert (playing.table.room.title.text(), campaign.party.room) == ("4a  Hall 4", 1)
    click_line(playing, page, 3)
    assert [line.state for line in page.room_list.lines] == ["Visited", "", "", "The party", ""]
    playing.push("Leave")
    assert campaign.party.inside is None


def test_a_long_story_is_a_click_away_and_a_find_is_given_its_worth_in_now(playing_in_full):
    playing, story = playing_in_full, "By [Ann](http://example.com). " + "The _old_ well ran dry. " * 40 + "The end."
    playing.die_off()
    put_under_the_party(playing.engine, listed_rooms(2), story=story)
    playing.prepare(EnterSite(site=1, anyway=True))
    panel = playing.table.room
    assert "well ran dry" not in playing.reads(panel)
    playing.click(panel.unfold_story)
    assert "By Ann. The old well" in playing.reads(panel) and "The end." in playing.reads(panel)

    level, place, site = playing.campaign.structure.key
    playing.prepare(EditRoom(level=level, place=place, site=site, room=1, changes={"treasure": "Some gold"}))
    playing.click(panel.take)
    playing.click(playing.named("Worth: Some gold"))
    playing.type("12 gp")
    playing.press("Return")
    assert named(playing.campaign, "Some gold").value == 120
    assert "Type a sum" not in playing.reads(playing.table)
