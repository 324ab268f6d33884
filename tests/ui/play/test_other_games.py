"""The sheet, the party's cards and a fight, in a game that is not our own."""

import pytest

from referee_screen.engine.new import new_records
from referee_screen.model.encounters.creature import Creature
from referee_screen.rules.encounters.encounter_edits import ChangeEncounterPart
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.tables.bestiary import made_up
from referee_screen.rules.tables.bestiary_edits import PutCreature
from referee_screen.storage.store import create_file
from referee_screen.ui.forms.character.sheet import CharacterSheet
from referee_screen.ui.prep import pages
from tests.support.playing import fight


@pytest.fixture
def bx(referee, tmp_path):
    create_file(tmp_path / "bx.delve", new_records("Test", ["Odo"], game="bx", seed=1))
    return referee.start(tmp_path / "bx.delve")


def test_the_sheet_follows_the_class_until_a_number_is_typed_over(bx):
    bx.push("Odo")
    sheet = bx.popup
    assert isinstance(sheet, CharacterSheet)

    def field(name):
        return bx.named(name, within=sheet)

    bx.set(field("Class"), "Elf")
    bx.set(field("Level"), "4")
    assert (bx.campaign.living[0].character_class, bx.campaign.living[0].level) == ("Elf", 4)
    assert (field("Armour class").text(), field("THAC0, before Strength").text()) == ("9 [10]", "17 [+2]")
    bx.set(field("Armour class"), "4")
    assert (bx.campaign.living[0].armour_class, field("Armour class").text()) == (15, "4 [15]")
    bx.set(field("Armour class"), "plate")
    assert "not an armour class" in bx.reads(sheet)
    sheet.pages.setCurrentIndex(1)
    assert (field("Breath save").text(), field("Listen").text()) == ("13", "2 in 6")
    bx.set(field("Open locks"), "30%")
    bx.set(field("Another use a day"), "Ring of light 3")
    bx.push("Use", sheet)
    odo = bx.campaign.living[0]
    assert (odo.skills, odo.daily, odo.used_today) == (
        {"Open locks": 30},
        {"Ring of light": 3},
        {"1st-level spells": 1},
    )
    bx.press("Escape")
    assert "6 of 7 uses" in bx.reads(bx.window)


def test_an_unknown_creature_is_marked_and_is_given_its_numbers_from_its_card(bx):
    bx.prepare(StartEncounter(name="Owl bear"))
    assert "Owl bear is not in the bestiary." in bx.now
    bx.push("Fill in its numbers…")
    bx.type("AC 5, HD 5, damage 1d8, ML 9")
    bx.press("Return")
    assert bx.campaign.one(Creature, "Owl bear").armour_class == 14
    assert "not in the bestiary" not in bx.now
    bx.prepare(ChangeEncounterPart(aspect="they surprise", total=1))
    bx.push("Fight")
    card = fight(bx).card  # it has surprised them, so it is up
    assert "5 [14]\nAC\n5\nHD\n9\nmorale" in bx.reads(card)
    assert card.strike_buttons[0].text().endswith("THAC0 15 [+4] · 1d8")


def test_the_bestiary_shows_a_creature_in_the_games_terms_and_a_blank_as_a_blank(bx):
    bx.prepare(PutCreature(creature=made_up("Aardvark", "1").replace(stat_line="HD 2, damage 1d4")))
    page = bx.workspaces.show_page(pages.BESTIARY)
    page.show_creature("Aardvark")
    bx.settle()
    shown = [bx.field(name).text() for name in ("Armour class", "Hit dice", "Attack bonus", "XP", "Morale")]
    assert shown == ["", "2", "18 [+1]", "20", ""]
    for name, text in (("Armour class", "6"), ("Hit dice", "3+1*"), ("Morale", "7")):
        bx.set(bx.field(name), text)
    aardvark = bx.campaign.one(Creature, "Aardvark")
    assert (aardvark.armour_class, aardvark.hit_points, aardvark.blank) == (13, "3d8+1", ("number",))
    assert (bx.field("XP").text(), bx.field("Morale").text()) == ("75", "7")
