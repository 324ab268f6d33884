"""The town page, in the real window."""

from referee_screen.model.party import Expedition
from referee_screen.rules.items import carrying, treasure
from referee_screen.rules.party.characters import AddCharacters, EditCharacter, Recruit
from referee_screen.rules.town.town import GoToTown
from referee_screen.rules.travel.waiting import Wait
from tests.support.things import add, named


def test_a_whole_visit_from_the_haul_to_the_next_descent(playing_unpeopled):
    playing, campaign = playing_unpeopled, playing_unpeopled.campaign
    brakka, ilse, odo, maud = (one.id for one in campaign.living)
    playing.die_off()
    playing.prepare(
        treasure.GainTreasure(coin=8900),
        carrying.PutDown(supply="purse", amount=900),
        *(add("Drum", 3, value="300"), add("Ring", 0, value="50"), Wait(minutes=6 * 60)),
        EditCharacter(who=odo, field="hp", value=4),
    )
    playing.push("Town")
    page = playing.table.centre.views["town"]
    assert "8,350 sp brought up. Left below: 900 sp" in page.report.text()
    assert page.area.verticalScrollBar().maximum() == 0

    playing.click(page.shelves["Treasure"])
    playing.click(page.wares[named(campaign, "Ring").id].button)
    playing.click(page.business["sell"].button)
    playing.click(page.business["share"].button)
    assert "Brakka, Ilse, Odo and Maud have the XP for level 2" in playing.now
    for deed in ("level", "recover", "pool", "supplies"):
        playing.click(page.business[deed].button)
    assert [(one.level, one.xp, one.hp == one.max_hp) for one in campaign.living] == [(2, 2075, True)] * 4
    assert (campaign.party.lumens, campaign.party.purse) == (24, 1600 + 8300 - 400 - 30)

    for shelf, ware in (("Arms", "Sword"), ("Training", "Mimicry"), ("Holdings", "Town house")):
        playing.click(page.shelves[shelf])
        playing.click(page.wares[ware].button)
    assert not page.wares["Town house"].button.isVisible()
    assert (campaign.living[0].weapon, campaign.living[0].study.name) == ("1d8", "Mimicry")

    card = page.descent
    playing.tick(card.goes[brakka])
    assert card.provisions.text() == "Pay 300 sp to start hunger afresh: it gains 6 h"
    assert card.coin.text() == "1,800"
    assert "stays in town" in playing.reads(playing.table.party)
    playing.set(card.coin, "4000")
    assert card.pace.text() == "13 of 30 slots, speed 30"
    assert not card.provisions.isChecked()
    playing.tick(card.provisions)
    assert campaign.party.buys_provisions is True
    playing.tick(card.provisions)
    playing.press("Shift+B")
    assert (campaign.party.purse, campaign.hunger.minutes, campaign.all(Expedition)[-1].id) == (4000, 360, 2)
    assert (list(playing.table.party.cards), "Brakka stays in town" in playing.now) == ([ilse, odo, maud], True)


def test_a_large_party_shops_first_and_is_ticked_in_a_menu(playing_in_full):
    playing = playing_in_full
    playing.prepare(AddCharacters(recruits=[Recruit(name=f"Peasant {number}") for number in range(8)]))
    playing.push("Town")
    page = playing.table.centre.views["town"]
    assert "Before the first expedition" in playing.reads(page)
    playing.click(page.descent.crowd)
    playing.pick("Peasant 3")
    assert page.descent.crowd.text() == "11 of 12 go"
    playing.push("Go down", page)
    assert ("Expedition 1 begins" in playing.now, len(playing.campaign.living)) == (True, 11)


def test_the_first_rules_show_none_of_it(playing):
    playing.prepare(GoToTown())
    page = playing.table.centre.views["town"]
    assert not any(widget.isVisible() for widget in (page.descent, page.room, *page.shelves.values()))
