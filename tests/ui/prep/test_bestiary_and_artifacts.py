from referee_screen.model.encounters.creature import Creature
from referee_screen.model.table import Row, Table
from referee_screen.model.things.artifact import Artifact
from referee_screen.rules.structures.structure_edits import AddSite, EditRoom
from referee_screen.rules.tables.library import AddTables
from referee_screen.ui.prep.artifacts_page import ArtifactsPage
from referee_screen.ui.prep.bestiary.page import BestiaryPage
from tests.support.forms import choose, control, go_to, lines, retype
from tests.support.game import N, state


def test_a_creature_is_added_from_a_stat_line_duplicated_and_removed(referee, open_page, game):
    page, before = open_page(BestiaryPage), state(game.engine)
    referee.push("New creature")
    referee.type("Gnoll <b>")
    line = "AC 5 [14], HD 2+1 (10hp), Att 1 x weapon, ML 8"
    retype(referee, "Stat line", line)
    gnoll = game.campaign.one(Creature, "Gnoll <b>")
    assert (gnoll.stat_line, gnoll.hit_points, gnoll.morale) == (line, "2d8+1", 8)
    assert page.picked.text() == "Picked out: hit points 2d8+1, armour class 5 [14] and morale 8."
    assert control(referee, "Morale").text() == "8"
    retype(referee, "Morale", "10")
    referee.push("Duplicate")
    assert game.campaign.one(Creature, "Gnoll <b> 2") == gnoll.replace(name="Gnoll <b> 2", morale=10)
    referee.push("Delete")
    assert "Gnoll <b> 2" not in lines(page.list)
    game.engine.undo()
    assert control(referee, "Name").text() == "Gnoll <b> 2"
    for _ in range(5):
        game.engine.undo()
    assert state(game.engine) == before
    assert "New creature" not in lines(page.list)


def test_typing_stays_with_the_creature_that_it_was_meant_for(referee, open_page, game):
    page = open_page(BestiaryPage)
    page.show_creature("tallow hogs")
    retype(referee, "Name", "Bailiff")
    assert "The bestiary already has a creature called Bailiff." in referee.reads(page)
    retype(referee, "Notes", "Squeals", then=None)
    go_to(referee, page.list, "Debtor")
    assert game.campaign.one(Creature, "Tallow hog").notes == "Squeals"
    assert control(referee, "Notes").toPlainText() == game.campaign.one(Creature, "Debtor").notes != "Squeals"
    assert "Not saved" not in referee.reads(page)
    go_to(referee, page.list, "Tallow hog")
    assert control(referee, "Name").text() == "Bailiff"
    retype(referee, "Damage", "lots")
    retype(referee, "Name", "Wax hog")
    assert page.key == "Wax hog" and control(referee, "Damage").text() == "lots"


def test_the_bestiary_is_searched_and_says_where_a_creature_is_met(referee, open_page, game):
    page = open_page(BestiaryPage)
    game.do(
        AddTables(tables=(Table(id="sty", name="Sty", dice="d2", rows=(Row(low=1, high=2, text="2d4 tallow hogs"),)),))
    )
    retype(referee, "Search the creatures", "GREASY bristles", then=None)
    assert lines(page.list) == ["Tallow hog"] and page.key == "Tallow hog"
    assert "“Encounters, upper city”" in page.met.text() and "“Sty”" in page.met.text()


def test_an_artifact_is_edited_given_and_copied_without_its_history(referee, open_page, game):
    page = open_page(ArtifactsPage)
    first, second = game.campaign.all(Artifact)[:2]
    page.show_artifact(first.id)
    assert page.where.text().startswith("Nowhere yet")
    choose(referee, "Shares the die of", second.name)
    assert control(referee, "Shares the die of").findText(first.name) < 0
    referee.push("Give to the party")
    assert game.campaign.one(Artifact, first.id) == first.replace(like=second.id, found=True)
    assert page.where.text() == "The party has it: in working order."
    referee.push("Duplicate")
    assert game.campaign.one(Artifact, page.key) == first.replace(id=page.key, name=f"{first.name} 2", like=second.id)
    for _ in game.campaign.all(Artifact):
        referee.push("Delete")
    assert "No artifacts yet" in referee.reads(page)
    referee.push("New artifact")
    assert control(referee, "True name").text() == "New artifact"


def test_an_artifact_says_which_room_it_lies_in(open_page, game):
    place, first = game.go(N).campaign.here.place, game.campaign.all(Artifact)[0].id
    number = game.do(AddSite(level=1, place=place, kind="tomb")).campaign.here.sites[-1].number
    game.do(EditRoom(level=1, place=place, site=number, room=1, changes={"name": "Crypt", "artifact": first}))
    page = open_page(ArtifactsPage)
    page.show_artifact(first)
    assert page.where.text() == f"In room 1 (Crypt) of {game.campaign.here.site(number).name}, in 5049 on level 1."
