from contextlib import closing

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.engine.engine import Engine
from referee_screen.hexes.grid import CENTRE
from referee_screen.hexes.terms import Known, Side
from referee_screen.model import choices as kinds
from referee_screen.model.activity import WhenWeary
from referee_screen.model.choices import Afterwards, Choice
from referee_screen.model.clock import Timer
from referee_screen.model.reference import to_item, to_side
from referee_screen.model.rolls import RollKind
from referee_screen.model.table import Row, Table
from referee_screen.model.things.item import Item
from referee_screen.model.world import Faction
from referee_screen.rules.choices.offers import TakeChoice, offers_here
from referee_screen.rules.choices.wording import choice_words, offer_words, outcome_words
from referee_screen.rules.encounters.hazard import RollHazard
from referee_screen.rules.indoors.rooms import GoToRoom
from referee_screen.rules.party.complications import FaceComplication
from referee_screen.rules.referee.rulings import GiveOrders
from referee_screen.rules.supplies.hunger import SetHunger
from referee_screen.rules.supplies.light import SetLit, is_dark, lit_lights
from referee_screen.rules.tables.library import PutTable
from referee_screen.rules.time.activities import DropActivity, ResumeActivity
from referee_screen.rules.travel.waiting import TakeTurns, Wait
from referee_screen.rules.world.sides import SetSide
from tests.support.game import N, S, state
from tests.support.things import add, effect, into_a_vault, local_effects, named, press


def happen(game, *outcomes, **choice):
    """Brings a local effect with one choice, and presses it."""
    game.do(local_effects(effect(*outcomes, **choice)), RollHazard(face=6))
    return game.do(press(game.campaign))


def test_out1_one_roll_of_damage_for_all_who_fail_and_one_undo(new_game):
    game = new_game("Brakka", "Ilse", "Odo", full=True).edit_all(max_hp=10, hp=10)
    game.do(local_effects(effect(trial="a save", failure=[kinds.DamageOutcome(amount="1d6")])), RollHazard(face=6))
    before = state(game.engine)
    assert [one.hp for one in game.characters] == [10, 10, 10]
    game.dice("save", 15, 14, 3).dice("Damage", 4).do(press(game.campaign))
    assert [one.hp for one in game.characters] == [10, 6, 6]
    assert game.last.text.startswith("Brakka passes the save. Ilse and Odo fail the save. Ilse takes 4 damage")
    game.engine.undo()
    assert state(game.engine) == before


def test_out2_a_turn_gathers_oil_once(full_game, tmp_path):
    game = full_game.dice("Lumens", 4)  # a 3 on the die, plus 1
    happen(game, kinds.TimeOutcome(), kinds.SupplyOutcome(amount="1d4+1"))
    assert (game.lumens, game.elapsed, offers_here(game.campaign)) == (28, 10, [])
    game.engine.store.copy_to(tmp_path / "a.delve")
    with closing(Engine.open(tmp_path / "a.delve")) as reopened:
        assert (reopened.campaign.party.lumens, offers_here(reopened.campaign)) == (28, [])


@pytest.mark.parametrize(("row", "left"), [(effect(kinds.NoiseOutcome()), 60), ({"name": "Drip"}, None)])
def test_out3_only_a_result_with_a_choice_stops_the_march(full_game, row, left):
    game = full_game.do(local_effects(row)).go(N)
    start = game.campaign.here.place
    game.hazards(6).go(game.campaign.here.exits[0])
    activity = game.campaign.agenda.activity
    assert (activity and activity.left, game.campaign.here.place == start) == (left, left is not None)
    if activity:
        game.do(ResumeActivity())
        assert (offers_here(game.campaign), game.campaign.here.place == start) == ([], False)


def test_a_choice_at_the_last_minute_of_a_march_is_offered_in_its_own_hex(full_game):
    game = full_game.do(local_effects(effect(kinds.NoiseOutcome()))).go(N)
    start = game.campaign.here.place
    game.hazards(3, 6).go(game.campaign.here.exits[0])
    assert (game.campaign.here.place, game.campaign.agenda.activity.left) == (start, 0)
    assert [one.is_passing for one in offers_here(game.campaign)][:1] == [True]
    assert game.do(ResumeActivity()).campaign.here.place != start


def test_a_choice_that_falls_on_everybody_says_so(full_game):
    gas = Choice(label="Breathe", trial=kinds.Trial.SAVE, failure=[kinds.DamageOutcome(amount="3d6")])
    assert offer_words(full_game.campaign, gas) == "Everybody · Save, or 3d6 damage."
    assert offer_words(full_game.campaign, gas.replace(whom=kinds.Whom.ONE)) == "Save, or 3d6 damage."


def test_with_the_section_off_a_row_is_only_words(game):
    game.do(local_effects(effect(kinds.NoiseOutcome()))).go(N)
    game.hazards(6).go(game.campaign.here.exits[0])
    assert (game.campaign.agenda.activity, offers_here(game.campaign)) == (None, [])


def test_what_a_room_offers_waits_for_the_party_and_is_found_once(full_game):
    oil = Choice(label="Take the flask", outcomes=[kinds.SupplyOutcome(amount="3")], afterwards=Afterwards.THE_OTHERS)
    choices = [oil, Choice(label="Pull the lever"), Choice(label="Push the lever")]
    game = full_game.die_off().do(*into_a_vault(choices=[one.stored_fields() for one in choices]))
    source = offers_here(game.campaign)[0].source
    game.do(GoToRoom(room=2))
    assert offers_here(game.campaign) == []
    with pytest.raises(Refusal, match="not there"):
        game.do(TakeChoice(source=source, choice=0))
    game.do(GoToRoom(room=1), TakeChoice(source=source, choice=1))
    assert offers_here(game.campaign)[0].choices == (oil,)
    game.do(press(game.campaign), GoToRoom(room=2), GoToRoom(room=1))
    assert (game.lumens, offers_here(game.campaign)) == (27, [])


def test_a_row_comes_only_where_it_suits(full_game):
    rows = {"name": "Ore tub", "suits": "in the open"}, {"name": "Dust", "suits": "indoors"}
    game = full_game.die_off().do(local_effects(*rows)).dice("Local effects", 2, 1).do(RollHazard(face=6))
    assert game.last.title == "Hazard 6: Ore tub"
    assert game.do(*into_a_vault(), RollHazard(face=6)).last.title == "Hazard 6: Dust"


def test_a_price_is_refused_when_short_but_a_penalty_takes_what_there_is(full_game):
    game, toll = full_game, kinds.CoinOutcome(amount="500", paid=True, a_head=True)
    with pytest.raises(Refusal, match="2,000 sp and the purse holds 1,600"):
        happen(game, toll)
    assert len(offers_here(game.campaign)) == 1
    happen(game.dice("Try it", 4), trial="a chance in 6", in_six=3, failure=[toll])
    assert (game.campaign.party.purse, game.last.text) == (0, "A 4, on a chance of 3 in 6. Paid: 1,600 sp.")


def test_one_character_is_the_best_suited_unless_named(full_game):
    game = full_game.scores("Odo", Dexterity=16).scores("Maud", Dexterity=5)
    jump = {
        "whom": "one",
        "trial": "a check",
        "success": [kinds.XpOutcome(amount="5")],
        "failure": [kinds.FatigueOutcome()],
    }
    happen(game.dice("Odo’s Dexterity check", 16), **jump)
    game.do(RollHazard(face=6)).dice("Maud’s Dexterity check", 6).do(press(game.campaign, who=[game.id("Maud")]))
    assert [(one.xp, len(one.fatigue)) for one in game.characters] == [(0, 0), (0, 0), (5, 0), (0, 1)]


def test_outcomes_on_characters(full_game):
    game = full_game.die_off().edit_all(max_hp=10, hp=4).edit("Ilse", exhaustion=5)
    happen(game, kinds.HealingOutcome(amount="20"), kinds.ConditionOutcome(name="sooty"), kinds.ExhaustionOutcome())
    assert [(one.hp, one.conditions, one.dead) for one in game.characters[:2]] == [
        (10, ("sooty",), False),
        (10, ("sooty",), True),
    ]
    happen(game, kinds.ConditionOutcome(name="Sooty", cured=True), kinds.ExhaustionOutcome(by=-3))
    assert (game.who("Odo").conditions, game.who("Odo").exhaustion) == ((), 0)
    happen(game.do(SetHunger(stage=1)), kinds.MealOutcome())
    assert game.campaign.hunger.minutes == 0


def test_flames_go_out_and_an_effect_gives_light_until_it_ends(full_game):
    game = happen(full_game.die_off(), kinds.LightOutcome())
    assert (is_dark(game.campaign), game.last.title) == (True, "The last light goes out")
    happen(game, kinds.LightOutcome(lit=True), kinds.BurnOutcome())
    assert (is_dark(game.campaign), game.lumens) == (False, 23)
    happen(game, kinds.EffectOutcome(name="Coin lamp", lasts="2", gives_light=True), kinds.TimerOutcome(lasts="9"))
    game.do(SetLit(light=lit_lights(game.campaign)[0].id, lit=False))
    assert (is_dark(game.campaign), len(game.campaign.all(Timer))) == (False, 2)
    assert is_dark(game.do(TakeTurns(turns=2)).campaign)


def test_outcomes_on_the_march_and_the_map(full_game):
    game = full_game.do(local_effects(effect(kinds.TimeOutcome(turns="3", saved=True)))).go(N)
    game.hazards(6).go(game.campaign.here.exits[0]).do(press(game.campaign))
    assert game.campaign.agenda.activity.left == 30
    happen(game, kinds.MoveOutcome())
    assert (game.campaign.here.place, game.campaign.agenda.activity) == (CENTRE, None)
    happen(game, kinds.RevealOutcome(hexes=3))
    assert sum(hex_.known is not Known.ROLLED for hex_ in game.campaign.hexes(1)) == 5


def test_outcomes_on_creatures_factions_rules_and_tables(full_game):
    game, faction = full_game, full_game.campaign.all(Faction)[0]
    happen(game, kinds.AttitudeOutcome(faction=faction.name, by=-2), kinds.RuleOutcome(by=3))
    assert game.campaign.one(Faction, faction.id).attitude == faction.attitude - 2
    assert game.campaign.rules.town.hit_points_a_day == 5
    with pytest.raises(Refusal, match="no number called"):
        happen(game, kinds.RuleOutcome(option="town.toll"))
    drum = Row(low=1, high=1, text="A drum: [1d1x300] sp.", treasure=[kinds.ItemOutcome(name="Drum", slots=3)])
    game.do(PutTable(table=Table(id="room-details", name="Small finds", dice="1d1", rows=[drum])))
    happen(game, kinds.TableOutcome()).do(press(game.campaign))
    assert (named(game.campaign, "Drum").value, named(game.campaign, "Drum").bearer is None) == (300, False)
    assert happen(game.hazards(3), kinds.NoiseOutcome()).last.title.startswith("Noise! Hazard 3")
    assert len(happen(game, kinds.EncounterOutcome(creature="Owl bear", number="2")).campaign.encounter.foes) == 2


def test_a_blockage_is_cleared_by_its_own_choice(full_game):
    dig = Choice(label="Dig", trial="a chance in 6", success=[kinds.WayOutcome()], afterwards=Afterwards.EVERYTHING)
    rubble = Table(
        id="blockages", name="Blockages", dice="1d1", rows=[Row(low=1, high=1, text="Rubble", choices=[dig])]
    )
    game = full_game.do(
        PutTable(table=rubble), *(SetSide(level=1, place=CENTRE, direction=one, side=Side.BLOCKED) for one in (N, S))
    )
    game.dice("Dig", 6, 1).do(*[TakeChoice(source=to_side(1, CENTRE, S), choice=0)] * 2)
    assert (game.campaign.here.sides[N], game.campaign.here.sides[S]) == (Side.BLOCKED, Side.OPEN)


def test_an_item_is_used_up_and_can_be_lost_or_left(full_game):
    dress = Choice(label="Dress a wound", whom="one", outcomes=[kinds.HealingOutcome(amount="1")])
    game = (
        full_game.edit_all(max_hp=8, hp=8).edit("Odo", hp=2).do(add("Bandages", uses="2", choices=[dress]), add("Rope"))
    )
    game.do(*[TakeChoice(source=to_item(named(game.campaign, "Bandages").id), choice=0)] * 2)
    assert (game.who("Odo").hp, [item.name for item in game.campaign.all(Item)]) == (4, ["Rope"])
    happen(game, kinds.LoseItemOutcome(name="rope", left_here=True))
    assert named(game.campaign, "Rope").place.hex_key == (1, CENTRE)
    with pytest.raises(Refusal, match="Nobody here has"):
        happen(game, kinds.LoseItemOutcome(name="rope"))


def test_hazard_faces_and_complications_offer_choices_too(full_game):
    game, pay = full_game, Choice(label="Bribe", outcomes=[kinds.CoinOutcome(amount="100", paid=True)]).stored_fields()
    game.rule("hazard", faces=[{"name": "toll", "choices": [pay]}, {"name": "nothing"}]).do(RollHazard(face=1))
    game.do(press(game.campaign)).rule("complications", kinds=[{"name": "Guard", "degree": 0, "choices": [pay]}])
    game.do(FaceComplication(name="Guard", kit={game.id("Odo"): ()}))
    assert game.do(press(game.campaign)).campaign.party.purse == 1_400


def test_the_standing_order_for_weariness_holds_indoors(full_game):
    game = full_game.do(GiveOrders(when_weary=WhenWeary.MARCH), *into_a_vault()).hazards(2).do(TakeTurns())
    assert (game.campaign.question, game.elapsed) == (None, 30)


def test_every_outcome_has_words_and_is_stored_by_its_name(game):
    every = [kind() for kind in kinds.OUTCOME_KINDS]
    assert len({outcome_words(game.campaign, one) for one in every}) == len(every)
    for one in every:
        choice = Choice(label="Try it", success=[one])
        assert Choice.model_validate_json(choice.stored_json(exclude_defaults=True)) == choice
    jump = Choice(label="Jump", outcomes=[kinds.TimeOutcome()], trial="a check", failure=[kinds.DamageOutcome()])
    assert choice_words(game.campaign, jump) == "1 turn. Dexterity check, or 1d6 damage."


def dig(turns):
    price = kinds.TimeOutcome(turns=str(turns)), kinds.SupplyOutcome(amount="1", paid=True)
    return Choice(label="Dig", outcomes=[*price, kinds.CoinOutcome(amount="70")])


@pytest.mark.parametrize(("then", "gained"), [(ResumeActivity(), 70), (DropActivity(), 0), (GoToRoom(room=2), 0)])
def test_work_is_paid_for_at_once_and_gains_only_when_it_is_done(full_game, then, gained):
    game = full_game.do(local_effects(effect(kinds.NoiseOutcome())))
    game.do(*into_a_vault(choices=[dig(3).stored_fields()]))
    purse, lumens = game.campaign.party.purse, game.lumens
    game.hazards(6).do(press(game.campaign))
    assert (game.campaign.agenda.activity.left, game.campaign.party.purse, game.lumens) == (20, purse, lumens - 1)
    game.die_off().do(then)
    room = game.campaign.structure.room(1)
    assert (game.campaign.party.purse - purse, game.campaign.agenda.activity) == (gained, None)
    assert (room.choices, room.choices_made) == (((), ("Dig",)) if gained else ((dig(3),), ()))


def test_hours_of_work_roll_the_die_once_an_hour(full_game):
    game = full_game.do(*into_a_vault(choices=[dig(24).stored_fields()]))
    start, began = len(game.journal), game.elapsed
    game.hazards(3, 3, 3, 3).do(press(game.campaign))
    rolls = [roll for entry in game.journal[start:] for roll in entry.rolls if roll.kind is RollKind.HAZARD]
    assert (game.elapsed - began, len(rolls)) == (240, 4)


def test_time_lost_by_being_moved_is_still_spent(full_game):
    game = full_game.die_off().go(N)
    start = game.elapsed
    game.dice("Swept", 6)
    swept = [kinds.TimeOutcome(turns="2"), kinds.MoveOutcome()]
    happen(game, label="Swept", trial="a chance in 6", failure=swept)
    assert (game.campaign.here.place, game.elapsed - start) == (CENTRE, 20)


@pytest.mark.parametrize(("waits", "minutes"), [(False, 90), (True, 120)])
def test_time_saved_between_marches_comes_off_the_next_if_they_go_straight_on(full_game, waits, minutes):
    game = happen(full_game.die_off().go(N), kinds.TimeOutcome(turns="3", saved=True))
    if waits:
        game.do(Wait(minutes=60))
    start = game.elapsed
    assert game.go(N).elapsed - start == minutes
