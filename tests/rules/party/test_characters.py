import pytest

from referee_screen.common.errors import Refusal
from referee_screen.rules.party import careers, characters, scores
from referee_screen.rules.party.group_actions import ApplyToGroup, Deed
from referee_screen.rules.supplies import light
from referee_screen.rules.travel.waiting import TakeTurns


def test_a_new_party_has_a_lit_lantern_oil_torches_and_coin(game):
    party = game.campaign.party
    assert (party.lumens, party.torches, party.purse, len(light.lit_lights(game.campaign))) == (24, 6, 1600, 1)
    assert all(2 <= one.hp == one.max_hp <= 16 and not one.scores for one in game.characters)


def test_only_those_who_set_out_bring_coin(game):
    assert game.do(characters.AddCharacters(recruits=(characters.Recruit(name="Wen"),))).campaign.party.purse == 2000
    wen = characters.RemoveCharacter(who=game.who("Wen").id)
    assert (
        game.do(wen, characters.AddCharacters(recruits=(characters.Recruit(name="Wen"),))).campaign.party.purse == 2000
    )
    assert (
        game.do(TakeTurns(), characters.AddCharacters(recruits=(characters.Recruit(name="Pell"),))).campaign.party.purse
        == 2000
    )


def test_char1_a_blank_score_is_rolled_when_needed_and_kept(game):
    check = scores.RollCheck(who=game.who("Ilse").id, score="Strength")
    game.dice("Strength check", 11, 12).dice("Strength", 11)
    assert game.do(check).last.title == "Ilse passes the Strength check"
    assert game.do(check).last.title == "Ilse fails the Strength check"
    assert game.who("Ilse").scores == {"Strength": 11}
    assert game.asked == ["Ilse’s Strength", "Ilse’s Strength check", "Ilse’s Strength check"]


@pytest.mark.parametrize(("save", "roll", "word"), [(15, 15, "passes"), (15, 14, "fails"), (9, 9, "passes")])
def test_a_save_is_at_or_over(game, save, roll, word):
    game.edit("Odo", save=save).dice("save", roll).do(scores.RollSave(who=game.who("Odo").id))
    assert game.last.title == f"Odo {word} the save"


def test_the_referee_may_just_say_how_a_save_went(game):
    game.do(scores.RollSave(who=game.who("Odo").id, passed=False))
    assert (game.last.title, game.last.rolls) == ("Odo fails the save", ())


def test_modifiers(game):
    expected = [-3, -3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6]
    assert [scores.modifier(game.campaign, score) for score in range(2, 25)] == expected


def test_exhaustion_six_is_death_from_any_cause_and_can_be_overruled(game):
    assert game.edit("Maud", exhaustion=6).who("Maud").dead
    game.do(characters.SetDead(who=game.who("Maud").id, dead=False))
    assert (game.who("Maud").dead, game.who("Maud").exhaustion) == (False, 5)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("name", " "),
        ("name", "x" * 121),
        ("max_hp", 0),
        ("exhaustion", 7),
        ("exhaustion", -1),
        ("augur", 16),
        ("id", 9),
        ("hp", "lots"),
    ],
)
def test_a_wrong_value_is_refused(game, field, value):
    before = game.characters
    with pytest.raises(Refusal):
        game.edit("Maud", **{field: value})
    assert game.characters == before


def test_a_record_cannot_be_changed_in_place(game):
    with pytest.raises(TypeError):
        game.who("Maud").scores["Luck"] = 18


def test_there_are_at_most_200_characters(new_game):
    game = new_game(*(f"Peasant {number}" for number in range(200)))
    with pytest.raises(Refusal, match="at most 200"):
        game.do(characters.AddCharacters(recruits=(characters.Recruit(name="One more"),)))


def with_every_extra(game):
    extras = game.campaign.rules.characters.extras
    return game.rule("characters", extras=[one.replace(in_use=True).model_dump(mode="json") for one in extras])


@pytest.mark.parametrize(
    ("start", "by", "retired"), [(6, 1, "an agent of chaos"), (1, -1, "an agent of law"), (5, 1, "")]
)
def test_char3_alignment_past_either_end_retires_the_character(game, start, by, retired):
    with_every_extra(game).dice("Alignment", start).do(scores.ShiftScore(who=game.id("Odo"), score="Alignment", by=by))
    assert (game.who("Odo").retired, len(game.campaign.living)) == (retired, 3 if retired else 4)


def test_attunement_begins_by_ancestry_and_luck_cannot_be_overspent(game):
    odo = with_every_extra(game).edit("Odo", ancestry="elf").scores("Odo", Luck=2).id("Odo")
    assert game.do(scores.ShiftScore(who=odo, score="Attunement", by=1)).who("Odo").scores["Attunement"] == 5
    with pytest.raises(Refusal, match="only 2 Luck"):
        game.do(scores.ShiftScore(who=odo, score="Luck", by=-3))


def test_a_career_goes_by_the_highest_and_lowest_of_three_scores(game):
    game.scores("Odo", Strength=8, Dexterity=13, Constitution=10)
    game.do(careers.SetCareer(highest=13, lowest=8, name="Rat-catcher"), careers.RollCareer(who=game.id("Odo")))
    assert game.who("Odo").career == "Rat-catcher"


def test_one_act_applies_to_some_and_undoes_as_one(game):
    some = (game.id("Ilse"), game.id("Odo"))
    game.edit_all(max_hp=9, hp=9).dice("damage", 2, 5).do(ApplyToGroup(who=some, deed=Deed.DAMAGE, amount="1d6"))
    assert [one.hp for one in game.characters] == [9, 7, 4, 9]
    assert [one.hp for one in game.do(ApplyToGroup(who=some, deed=Deed.HEALING, amount=3)).characters] == [9, 9, 7, 9]
    game.engine.undo()
    assert [one.hp for one in game.characters] == [9, 7, 4, 9]


def test_a_second_of_the_same_name_is_numbered(new_game):
    assert [one.name for one in new_game("Hob", "Hob", "hob").characters] == ["Hob", "Hob 2", "hob 3"]
