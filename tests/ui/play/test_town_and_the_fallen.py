"""Town's steady rows, and what Now offers for a character who falls and for what they leave, in the real window."""

from referee_screen.common.formatting import time_of
from referee_screen.model.party import Role
from referee_screen.rules.indoors import rooms
from referee_screen.rules.items import carrying
from referee_screen.rules.party.characters import AddCharacters, EditCharacter, Recruit
from referee_screen.rules.town.town import GoDown, GoToTown
from referee_screen.rules.travel.waiting import Wait
from tests.support.things import add, into_a_vault


def test_no_row_of_town_moves_and_the_report_stands_once(playing_unpeopled):
    playing = playing_unpeopled
    playing.die_off()
    playing.prepare(add("Drum", value="8000"), Wait(minutes=13 * 60), GoToTown())
    page = playing.table.centre.views["town"]
    assert "Drum" in playing.reads(page.business["sell"])
    assert ("explored" in page.report.text(), "explored" in playing.now) == (True, False)
    assert not any(face.isVisible() for face in playing.table.hazard.faces)
    for deed in ("sell", "share", "level", "pool", "night"):
        row = page.business[deed]
        top = row.y()
        playing.click(row.button)
        assert (page.business[deed].y(), page.business[deed].button.isVisible()) == (top, False)
    assert time_of(playing.campaign.clock.now) == "08:00"
    assert playing.table.party.cards[playing.campaign.living[0].id].state.text() == "level 2, 2,000 / 4,000 XP"
    playing.click(page.wait)
    playing.type("3")
    assert "day 5, for 600 sp" in playing.reads(playing.popup)
    playing.press("Esc")


def test_one_who_is_down_dies_a_henchman_takes_over_and_enter_takes_the_pack(playing_unpeopled):
    playing, campaign = playing_unpeopled, playing_unpeopled.campaign
    brakka = campaign.living[0].id
    playing.die_off()
    playing.prepare(
        AddCharacters(recruits=[Recruit(name="Hob", role=Role.HENCHMAN)]),
        add("Drum", to=brakka, value="300"),
        *into_a_vault(),
        EditCharacter(who=brakka, field="hp", value=-1),
    )
    assert "Brakka is down, at -1 hp" in playing.now
    playing.push("Dies")
    playing.push("Hob takes over")
    assert campaign.living[-1].role is Role.PLAYER
    assert "Brakka’s pack" in playing.reads(playing.table.room)
    playing.prepare(rooms.GoToRoom(room=2), rooms.GoToRoom(room=1))
    playing.press("Return")
    (drum,) = campaign.borne_items
    assert f"Carried by {next(one.name for one in campaign.living if one.id == drum.bearer)}." in playing.now
    playing.prepare(carrying.PutDown(items=[drum.id]))
    playing.table.centre.toggle_things()
    playing.click(playing.table.centre.views["things"].take)
    assert len(campaign.borne_items) == 1


def test_coming_to_a_hex_says_what_is_cached_in_its_structures(playing_unpeopled):
    playing = playing_unpeopled
    playing.die_off()
    playing.prepare(add("Drum"), *into_a_vault())
    playing.prepare(carrying.PutDown(items=[playing.campaign.borne_items[0].id]), rooms.GoToRoom(room=0))
    assert "The party’s cache" not in playing.now
    playing.prepare(Wait(minutes=60), GoToTown(), GoDown())
    assert ("The party’s cache" in playing.now, "Drum, in " in playing.now) == (True, True)
    playing.push("Go in", playing.table.now)
    playing.press("Return")
    assert [item.name for item in playing.campaign.borne_items] == ["Drum"]
