"""Encounters, fights and artifacts, from the window."""

from PySide6.QtCore import QPoint

from referee_screen.hexes.grid import CENTRE
from referee_screen.model.encounters.encounter import Aspect, Fate
from referee_screen.model.rolls import RollKind
from referee_screen.model.ruleset import Initiative, Repair
from referee_screen.model.things.artifact import Artifact
from referee_screen.rules.artifacts.tinkering import PutArtifact
from referee_screen.rules.indoors.rooms import EnterSite
from referee_screen.rules.party.characters import EditCharacter
from referee_screen.rules.party.scores import SetScore
from referee_screen.rules.structures.structure_edits import AddSite, EditRoom
from tests.support.game import state
from tests.support.playing import fight, meet


def test_from_a_sign_through_a_fight_to_a_cooked_meal_and_all_the_way_back(referee, path):
    start = state(referee.start(path).engine)
    referee.click(next(iter(referee.table.party.cards.values())).name)
    referee.popup.pages.setCurrentIndex(2)
    referee.tick(referee.buttons("Monster chef")[0])
    referee.press("Esc")
    referee.own_dice(RollKind.ENCOUNTERS, RollKind.FIGHTS)
    referee.press("5")
    referee.roll(1)
    assert ("A lamp bracket" in referee.now, "Stalking them: Tallow hogs" in referee.reads(referee.table.hazard)) == (
        True,
        True,
    )
    referee.press("1")
    referee.roll(2, 1, 60, 1, 4)  # how many, doing, distance, surprise and reaction
    for words in ("Encounter: Tallow hogs", "60 ft away", "no: your lantern is lit", "hostile"):
        assert words in referee.now
    referee.push("Fight")
    referee.roll(5, 2)
    assert fight(referee).up.text() == "The party"
    referee.set(fight(referee).rows[-1].hp, "-99")
    referee.roll(2)  # morale holds
    referee.press("Return")
    assert fight(referee).up.text() == "Tallow hogs"
    referee.set(fight(referee).rows[referee.campaign.living[0].id].hp, "-1")
    before = state(referee.engine)

    referee.quit()
    referee.start()
    assert (state(referee.engine), fight(referee).up.text()) == (before, "Tallow hogs")
    referee.press("Return")
    referee.roll(6, 1)
    assert (referee.campaign.encounter.round, fight(referee).up.text()) == (2, "The party")
    best = max(foe.max_hp for foe in referee.campaign.encounter.foes)
    referee.set(fight(referee).rows[-2].hp, "-99")
    referee.press("Return")
    assert (referee.table.clock.time.text(), f"A meal: Tallow hog, {best} hp" in referee.now) == ("08:10", True)
    referee.own_dice()
    referee.push("Brakka cooks it")
    assert ([one.xp for one in referee.campaign.living], referee.campaign.hunger.minutes) == ([best] * 4, 0)
    while referee.engine.undo_name:
        referee.press("Ctrl+Z")
    assert (state(referee.engine), referee.table.centre.currentWidget()) == (start, referee.table.map)


def test_the_first_blow_is_two_clicks_from_the_die_and_a_round_is_one_key(playing):
    playing.command("attacks target number")
    playing.press("1")
    playing.push("Fight")
    playing.click(fight(playing).rows[-1].hit)
    assert fight(playing).blow.text().startswith(("Brakka hits", "Brakka misses"))
    playing.press("I")
    assert playing.campaign.encounter.round == 2


def test_each_part_of_the_card_is_rolled_again_or_overruled(playing):
    meet(playing, "Rust eel", "1d4", "AC 7, HD 2+1, ML 9")
    creature = playing.campaign.encounter.creatures[0]
    assert (creature.hit_points, creature.morale, creature.stat_line) == ("2d8+1", 9, "AC 7, HD 2+1, ML 9")
    for aspect, typed in (("How many", "9"), ("Distance", "5"), ("Doing", "asleep"), ("Reaction", "8")):
        playing.click(playing.named(aspect))
        playing.pick("Type my own")
        playing.type(typed)
        playing.press("Return")
    playing.click(playing.named("Reaction"))
    playing.pick("+1")
    playing.click(playing.named("They surprise"))
    playing.pick("Yes")
    parts = playing.campaign.encounter.parts
    wanted = {Aspect.NUMBER: "9", Aspect.DISTANCE: "5 ft away", Aspect.DOING: "asleep", Aspect.REACTION: "friendly"}
    assert {aspect: parts[aspect].words for aspect in wanted} == wanted
    playing.press("I")
    assert fight(playing).up.text() == "Rust eels first, by surprise"
    assert "Just now asleep, 5 ft away. The party is surprised. Friendly." in playing.now


def test_initiative_is_switched_in_mid_fight_and_the_keyboard_is_enough(playing):
    meet(playing, "Rust eel", "3", "HD 9, ML 12")
    playing.press("I", "I")
    for method in Initiative:
        playing.command(f"initiative: {method.words}")
        assert (playing.campaign.rules.combat.initiative, bool(fight(playing).up.text())) == (method, True)
    playing.press("Y")
    playing.type("4")
    playing.press("Return")
    foe = playing.campaign.encounter.foes[0]
    assert (foe.hp, foe.fate) == (foe.max_hp - 4, Fate.FIGHTING)
    playing.press("W")
    assert "is not over" in playing.now
    playing.command("party flees")
    assert (playing.campaign.encounter, "Audit" in playing.now) == (None, True)


def test_an_artifact_is_studied_with_the_odds_in_view_used_and_taught(playing):
    brakka, ilse, *_ = playing.campaign.living
    assert playing.table.docks["Artifacts"].isHidden()
    gun = Artifact(
        id=1, name="Rivet gun", vague_name="A brass snout", true="It fires rivets.", complexity=0, found=True
    )
    playing.prepare(
        PutArtifact(artifact=gun, is_new=True),
        *(SetScore(who=one.id, score=score, value=12) for one in (brakka, ilse) for score in ("Intelligence", "Luck")),
        EditCharacter(who=brakka.id, field="artifact_bonus", value=2),
    )
    playing.own_dice(RollKind.CHECKS)
    playing.push("Study")
    assert "Works once\n10%" in playing.reads(playing.popup)
    playing.popup.luck[0].setValue(1)
    playing.settle()
    assert "Works once\n20%" in playing.reads(playing.popup)
    playing.press("Return")
    playing.roll(9)
    panel = playing.table.docks["Artifacts"].widget()
    assert ("It fires rivets." in playing.reads(panel), playing.campaign.living[0].scores["Luck"]) == (True, 11)
    playing.push("Use")
    playing.pick("Brakka")
    assert "It now needs a new roll" in playing.now
    playing.push("More")
    playing.pick("Teach")
    playing.choose("Pupil", "Ilse")
    playing.press("Return")
    playing.roll(1, 3)
    assert playing.campaign.all(Artifact)[-1].condition is Repair.DESTROYED


def test_a_click_on_a_fighter_takes_damage_and_a_stray_digit_rolls_nothing(playing):
    meet(playing, "Rust eel", "1", "HD 9")
    playing.press("I", "5")
    assert (playing.engine.undo_name, "click a fighter first" in playing.now) == ("round 1", True)
    for typed, lost in (("5", 5), ("+2", 3), ("+9", 0)):
        playing.click(fight(playing).rows[-1], QPoint(20, 10))
        playing.type(typed)
        playing.press("Return")
        assert [foe.max_hp - foe.hp for foe in playing.campaign.encounter.foes] == [lost]


def test_damage_is_taken_when_it_reads_the_same_as_the_hit_points(playing):
    playing.prepare(EditCharacter(who=playing.campaign.living[0].id, field="hp", value=-1))
    playing.set(next(iter(playing.table.party.cards.values())).hp, "-1")
    assert playing.campaign.living[0].hp == -2


def test_an_attack_that_waits_for_a_roll_stays_with_its_attacker(playing):
    playing.command("attacks target number")
    playing.command("initiative: highest")
    meet(playing, "Rust eel", "1", "HD 9")
    playing.press("I", "I")
    playing.own_dice(RollKind.FIGHTS)
    playing.click(fight(playing).rows[-1].hit)
    asked = playing.campaign.question.slot.label
    playing.push("Next")
    assert playing.campaign.question.slot.label == asked


def test_the_study_form_says_when_no_roll_is_allowed_and_what_is_left_can_be_set(playing):
    gun = Artifact(id=1, name="Rivet gun", found=True)
    playing.prepare(
        PutArtifact(artifact=gun, is_new=True),
        SetScore(who=playing.campaign.living[0].id, score="Intelligence", value=8),
    )
    playing.push("Study")
    assert "Intelligence 8 reaches tech level 2, and this is 4." in playing.reads(playing.popup)
    playing.press("Esc")
    playing.push("More")
    playing.pick("Set what is left")
    playing.type("3")
    playing.choose("Counted in", "game sessions")
    playing.choose("Then", "empty")
    playing.press("Return")
    assert "Works for 3 more game sessions, then is empty." in playing.reads(playing.table.docks["Artifacts"].widget())


def test_the_floor_plan_is_a_key_away_in_a_fight_and_those_left_in_peace_can_be_met_again(playing):
    at, centre = {"level": 1, "place": CENTRE}, playing.table.centre
    playing.prepare(AddSite(**at, kind="tomb"))
    playing.prepare(EnterSite(site=1, anyway=True))
    hogs = {"occupants": {"name": "Tallow hogs", "count": 2, "met": True}}
    playing.prepare(EditRoom(**at, site=1, room=playing.campaign.party.room, changes=hogs))
    playing.push("Meet")
    playing.press("I", "Shift+F")
    assert (playing.campaign.encounter.title, centre.currentWidget()) == ("Tallow hogs", centre.views["floor"])
    playing.press("Shift+F")
    assert centre.currentWidget() is fight(playing)
