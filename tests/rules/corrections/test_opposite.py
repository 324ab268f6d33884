"""Applying the opposite of an older act to the campaign as it stands."""

import random
import shutil
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.engine.engine import Engine
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.campaign import KINDS
from referee_screen.model.choices import AttitudeOutcome, Choice, DamageOutcome, ItemOutcome
from referee_screen.model.clock import Timer
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.encounter import Fate, Foe
from referee_screen.model.history import Step
from referee_screen.model.party import Fatigue, Light
from referee_screen.model.reference import to_item
from referee_screen.model.rolls import RollKind
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.people import Person
from referee_screen.model.things.item import COIN, SUPPLIES, Cache, Item
from referee_screen.model.world import Faction
from referee_screen.rules.choices.offers import TakeChoice
from referee_screen.rules.core.references import party_place
from referee_screen.rules.corrections.fields import FOE, REVERSIBLE
from referee_screen.rules.corrections.opposite import effects_of, opposite_of
from referee_screen.rules.dealings.edits import NewPerson
from referee_screen.rules.dealings.errands import FinishLead
from referee_screen.rules.dealings.promises import MakePromise
from referee_screen.rules.indoors.looting import Loot
from referee_screen.rules.indoors.rooms import GoToRoom
from referee_screen.rules.items import carrying
from referee_screen.rules.items.sharing import PoolCoin
from referee_screen.rules.items.stowing import items_at
from referee_screen.rules.items.treasure import GainTreasure
from referee_screen.rules.party.characters import SetDead
from referee_screen.rules.party.group_actions import ApplyToGroup, Deed
from referee_screen.rules.party.health import set_fatigue
from referee_screen.rules.referee.rulings import ChooseOwnDice, SetSupply
from referee_screen.rules.running import read_action
from referee_screen.rules.structures.structure_edits import AddSite
from referee_screen.rules.supplies.custom_resources import SpendStock
from referee_screen.rules.supplies.light import DropLight, LightTorch
from referee_screen.rules.supplies.timers import StartTimer
from referee_screen.rules.town.days import PassDays
from referee_screen.rules.town.inheritance import TakeHeir
from referee_screen.rules.town.town import GoToTown
from referee_screen.rules.travel.waiting import TakeTurns
from referee_screen.rules.world.map_edits import EditHexes
from referee_screen.rules.world.territories import NewLand
from referee_screen.storage import history
from tests.support import random_things
from tests.support.game import N, state
from tests.support.random_actions import Picker
from tests.support.things import into_a_vault


def deed(game, name, what, amount=1, words=""):
    return game.do(ApplyToGroup(who=(game.id(name),), deed=what, amount=amount, words=words)).last


def reverse(game, entry, **options):
    """Applies the opposite, checking that its entry says what the preview did, and returns that text."""
    action = game.engine.opposite_of(entry).replace(**options)
    assert read_action(action.to_json()) == action
    effects = effects_of(game.campaign, action)
    game.do(action)
    assert game.last.text.endswith(" ".join((*effects.changed, *effects.not_changed)))
    return game.last.text


def named(game, name):
    return [item for item in game.campaign.all(Item) if item.name == name]


def test_every_field_in_the_table_exists():
    for kind, fields in REVERSIBLE.items():
        assert fields.keys() <= (Foe if kind == FOE else KINDS[kind]).model_fields.keys()


def test_the_difference_is_applied_to_today_and_undoes(game):
    trap = deed(game.edit("Ilse", max_hp=10, hp=10), "Ilse", Deed.DAMAGE, 4)
    deed(game, "Ilse", Deed.DAMAGE, 2)
    before = state(game.engine)
    assert reverse(game, trap) == "From day 1, 08:00. Ilse, hit points: 4 → 8."
    assert (game.who("Ilse").hp, game.last.title, game.last.player_text) == (8, "Reversed: Damage for Ilse", "")
    assert game.engine.entry(trap.id).reversed_by == game.last.id
    game.engine.undo()
    assert state(game.engine) == before


def test_it_is_not_applied_twice_unless_the_referee_insists_or_has_reversed_it(game):
    deed(game, "Odo", Deed.XP, 500)
    gift = deed(game, "Odo", Deed.XP, 100)
    reverse(game, gift)
    opposite = game.last
    with pytest.raises(Refusal, match="applied already"):
        reverse(game, gift)
    reverse(game, opposite)
    assert (game.who("Odo").xp, game.engine.entry(gift.id).reversed_by) == (600, 0)
    reverse(game, gift)
    reverse(game, gift, anyway=True)
    assert game.who("Odo").xp == 400


def test_numbers_stay_within_their_limits_and_the_entry_says_so(game):
    game.edit("Ilse", max_hp=10, hp=1).edit("Odo", exhaustion=2)
    healing, rest = deed(game, "Ilse", Deed.HEALING, 6), deed(game, "Odo", Deed.EXHAUSTION, -2)
    wound = deed(game, "Ilse", Deed.DAMAGE, 5)
    assert "hit points: 2 → 0. Ilse, hit points: it goes no lower than 0." in reverse(game, healing)
    game.edit("Ilse", hp=9)
    assert "9 → 10. Ilse, hit points: it goes no higher than 10." in reverse(game, wound)
    fatal = game.campaign.rules.weariness.death_at
    reverse(game.edit("Odo", exhaustion=fatal - 2), rest)
    assert (game.who("Odo").exhaustion, game.who("Odo").dead) == (fatal - 1, False)

    found = game.do(SetSupply(supply="purse", value=0), GainTreasure(coin=300)).last
    game.do(SetSupply(supply="purse", value=120))
    assert "The purse: 180 sp since spent or moved cannot be taken back." in reverse(game, found)
    assert (game.campaign.party.purse, game.campaign.party.haul) == (0, 0)
    assert game.last.player_text == "Taken back: Treasure worth 300 sp."


def test_conditions_fatigue_scores_stocks_and_timers(game):
    game.rule("resources", others=[{"name": "Arrows", "setting": "counted", "starting": 20}]).scores("Odo", STR=12)
    entries = [
        deed(game, "Odo", Deed.CONDITION, words="poisoned"),
        deed(game, "Odo", Deed.FATIGUE, 2),
        game.scores("Odo", STR=9).last,
        game.do(SpendStock(name="Arrows")).last,
        game.do(StartTimer(name="Patrol", count=3)).last,
    ]
    deed(game, "Odo", Deed.CONDITION, words="blind")
    deed(game, "Odo", Deed.FATIGUE, 1)
    game.scores("Odo", STR=10).do(SpendStock(name="Arrows"))
    said = [reverse(game, entry).partition(". ")[2] for entry in entries]
    assert said == [
        *("Odo, conditions: poisoned and blind → blind.", "Odo, fatigue: 3 → 1.", "Odo, STR: 10 → 13."),
        *("Arrows: 18 → 19.", "Patrol: ended."),
    ]
    odo = game.who("Odo")
    assert (odo.conditions, odo.fatigue, odo.scores["STR"]) == (("blind",), (Fatigue(),), 13)
    assert (game.campaign.party.stocks["Arrows"], game.campaign.all(Timer)) == (19, [])


def test_one_step_of_a_long_act_is_reversed_and_the_time_stays(game):
    lumens = game.lumens
    game.hazards(3, 5, 3).through(TakeTurns(turns=6))
    first, second = (entry for entry in game.journal if "burnt" in entry.text)
    assert game.lumens == lumens - 2
    assert "the time that passed" in reverse(game, first)
    assert (game.lumens, game.elapsed, game.engine.entry(second.id).reversed_by) == (lumens - 1, 60, 0)


def test_an_overruled_roll_is_reversed_as_it_now_stands(game):
    game.edit("Ilse", max_hp=10, hp=10).dice("damage", 6)
    entry = deed(game, "Ilse", Deed.DAMAGE, "d6")
    game.engine.overrule(entry, entry.rolls[0], 2)
    entry = game.last
    deed(game, "Ilse", Deed.DAMAGE, 7)
    reverse(game, entry)
    assert game.who("Ilse").hp == 3


def test_a_choice_gives_back_its_use_its_wound_and_the_attitude(full_game):
    game = full_game.do(NewLand(sort="faction", name="Tinkers")).edit("Ilse", max_hp=9, hp=9)
    faction = game.campaign.all(Faction)[-1]
    game.do(EditHexes(level=1, places=(game.campaign.party.place,), changes={"faction": faction.id}))
    blow = Choice(label="Blow it", outcomes=[DamageOutcome(amount="3"), AttitudeOutcome(by=-1)])
    game.do(carrying.AddItem(item=ItemOutcome(name="Horn", uses="2", choices=[blow]), to=game.id("Ilse")))
    [horn] = named(game, "Horn")
    blown = [game.do(TakeChoice(source=to_item(horn.id), choice=0, who=(game.id("Ilse"),))).last for _ in range(2)]
    assert (named(game, "Horn"), game.campaign.one(Faction, faction.id).attitude) == ([], faction.attitude - 2)
    assert "Horn: restored, with Ilse." in reverse(game, blown[1])
    assert "Horn, uses: 1 → 2." in reverse(game, blown[0])
    assert (named(game, "Horn"), game.who("Ilse").hp, game.campaign.one(Faction, faction.id)) == ([horn], 9, faction)
    assert "Horn: it is back already." in reverse(game.edit("Ilse", hp=1), blown[1], anyway=True)
    assert (len(named(game, "Horn")), game.who("Ilse").items.count("Horn")) == (1, 1)


def test_an_item_is_followed_to_wherever_it_now_is(full_game):
    game = full_game
    gained = game.do(carrying.AddItem(item=ItemOutcome(name="Drum"), to=game.id("Ilse"))).last
    [drum] = named(game, "Drum")
    handed = game.do(carrying.HandOver(items=[drum.id], to=game.id("Odo"))).last
    cached = game.do(carrying.PutDown(items=[drum.id], hidden=True)).last
    with pytest.raises(Refusal, match="Drum: it has since been moved"):
        reverse(game, handed)
    assert "Drum: back with Odo." in reverse(game, cached)
    assert game.campaign.all(Cache) == []
    assert "Drum: no longer with Odo." in reverse(game, gained)
    assert (named(game, "Drum"), "Drum" in game.who("Odo").items) == ([], False)


def test_coin_that_was_only_moved_is_never_doubled(full_game):
    game = full_game.do(SetSupply(supply="purse", value=100))
    dropped = game.do(carrying.PutDown(supply=COIN, amount=60)).last
    game.do(carrying.TakeThings())
    with pytest.raises(Refusal, match="60 sp that cannot be given back"):
        reverse(game, dropped)
    game.do(carrying.PutDown(supply=COIN, amount=25))
    reverse(game, dropped)
    assert (game.campaign.party.purse, named(game, "coin")) == (100, [])
    pooled = game.edit("Odo", coin=50).do(PoolCoin(anyway=True)).last
    reverse(game.do(SetSupply(supply="purse", value=20)), pooled)
    assert (game.campaign.party.purse, game.who("Odo").coin) == (0, 20)


def test_a_robbery_is_reversed_without_the_players_learning_of_it(full_game):
    game = full_game.die_off().do(carrying.AddItem(item=ItemOutcome(name="Idol", value="900"))).go(N)
    game.do(AddSite(level=1, place=CENTRE, kind="lair"), carrying.PutDown(items=[named(game, "Idol")[0].id]))
    idol = named(game, "Idol")
    game.go(N.opposite).do(GoToTown()).dice("Cache in", 1).do(PassDays(days=8))
    reverse(game, next(entry for entry in game.journal if entry.title.startswith("Robbed")))
    assert (named(game, "Idol"), [(cache.contents, cache.robbed) for cache in game.campaign.all(Cache)]) == (
        idol,
        [("Idol", False)],
    )
    assert "obbed" not in game.player_text


def test_hit_points_that_fatigue_halved_come_back_once(game):
    whole = game.edit("Odo", max_hp=20, hp=9).who("Odo")
    chill = Draft(game.campaign)
    set_fatigue(chill, whole.id, (Fatigue(cause="cold", halves=True),))
    action = opposite_of(game.last.id, Step("", (), tuple(chill.changes())))
    assert effects_of(chill, action).changed == ["Odo, fatigue: 1 → none.", "Odo, hit points: 5 → 9."]


def test_an_opposite_that_has_to_ask_for_a_roll_goes_on_when_it_is_answered(new_game):
    game = new_game("Odo", full=True, scripted=False)
    game.do(carrying.AddItem(item=ItemOutcome(name="Anvil", slots=12), to=game.id("Odo")))
    lost = game.do(carrying.RemoveItem(item=named(game, "Anvil")[0].id)).last
    game.scores("Odo", **dict.fromkeys(game.who("Odo").scores)).do(ChooseOwnDice(kinds=tuple(RollKind)))
    engine = Engine(game.engine.store)
    engine.do(engine.opposite_of(lost))
    assert not engine.entry(lost.id).reversed_by
    engine.answer(14)
    assert (engine.campaign.living[0].items.count("Anvil"), engine.entry(lost.id).corrections) == (1, "reversed")
    engine.undo()
    assert engine.entry(lost.id) == lost


def test_a_torch_goes_back_in_the_pack_only_if_it_has_not_burnt_away(game):
    game.do(SetSupply(supply="torches", value=2))
    first = game.do(LightTorch()).last
    game.do(DropLight(light=game.campaign.all(Light)[-1].id))
    lights = game.campaign.all(Light)
    reverse(game, game.do(LightTorch()).last)
    with pytest.raises(Refusal, match="1 torch that cannot be given back"):
        reverse(game, first)
    assert (game.campaign.party.torches, game.campaign.all(Light)) == (1, lights)


def test_the_dead_rise_with_the_gear_that_they_dropped(full_game):
    game = full_game.edit("Odo", items=["Lute"])
    game.do(SetDead(who=game.id("Odo"), dead=True))
    death = next(entry for entry in game.journal if entry.title == "Odo dies")
    assert named(game, "Lute")[0].bearer is None
    assert "Odo: no longer dead. Lute: back with Odo." in reverse(game, death)
    assert (game.who("Odo").dead, game.who("Odo").items, named(game, "Lute")[0].left_by) == (False, ("Lute",), None)


def test_gear_that_is_only_a_list_is_reversed_under_either_rules_and_an_heirs_is_not_doubled(game):
    game.edit("Odo", items=["Rope"], coin=9)
    swapped = game.edit("Odo", items=["Lute"]).last
    game.rule("load", in_use=True)
    with pytest.raises(Refusal, match="nothing here to change back"):
        reverse(game, game.last)
    assert "Rope: restored, with Odo" in reverse(game, swapped)
    assert (game.who("Odo").items, len(named(game, "Rope")), named(game, "Lute")) == (("Rope",), 1, [])
    game.rule("load", in_use=False).do(SetDead(who=game.id("Odo"), dead=True))
    with pytest.raises(Refusal, match="who joined or left the party"):
        reverse(game, game.do(TakeHeir(of=game.id("Odo"), name="Oda", anyway=True)).last)


def belongings(campaign):
    """Each item with its place, and how much of each supply is carried or lies in each place."""
    things = Counter({supply: getattr(campaign.party, supply) for supply in SUPPLIES})
    for item in campaign.all(Item):
        things[item.supply or item.id, item.place] += item.amount or 1
    return things


@pytest.mark.parametrize("seed", range(2))
def test_an_opposite_puts_things_back_at_once_and_later_makes_nothing_of_a_move(new_game, seed):
    game, rng, moves = new_game(full=True, scripted=False), random.Random(seed), []
    campaign = game.campaign
    for _ in range(60):
        before, last = belongings(campaign), game.last
        action = rng.choice(random_things.things(Picker(campaign, rng)))
        with suppress(Refusal):
            game.do(action)
        if game.last == last or belongings(campaign) == before:
            continue
        if isinstance(action, carrying.PutDown | carrying.TakeThings | carrying.HandOver):
            moves.append(game.last)
        reverse(game, game.last)
        assert belongings(campaign) == before
        game.engine.undo()

    def totals():
        heaps = campaign.all(Item)
        supplies = [getattr(campaign.party, one) + sum(h.amount for h in heaps if h.supply == one) for one in SUPPLIES]
        return supplies, [item.id for item in heaps if not item.supply]

    assert len(moves) > 5
    before = totals()
    for entry in rng.choices(moves, k=25):
        with suppress(Refusal):
            reverse(game, entry, anyway=True)
        assert totals() == before


def test_an_act_that_history_has_dropped_is_said_to_be_gone(game, monkeypatch):
    monkeypatch.setattr(history, "MAX_ACTS", 2)
    old, *_ = (deed(game, "Odo", Deed.XP, 5) for _ in range(3))
    with pytest.raises(Refusal, match="no longer in the history"):
        game.engine.opposite_of(old)


def test_the_acts_of_format_1_are_reversed_and_undone(tmp_path):
    shutil.copyfile(Path(__file__).parents[2] / "storage/kept/format-1.delve", tmp_path / "kept.delve")
    with closing(Engine.open(tmp_path / "kept.delve")) as engine:
        before, done, entries = state(engine), engine.acts_done, engine.entries()
        blow = next(entry for entry in entries if entry.title == "Lost surveyor 7: 7 → 1 hp")
        engine.do(engine.opposite_of(blow))
        foe = next(foe for foe in engine.campaign.encounter.foes if foe.name == "Lost surveyor 7")
        assert (foe.hp, foe.fate) == (7, Fate.FIGHTING)
        for title, said in (
            ("Treasure worth 110 sp", "The purse: 300 → 190."),
            ("235 sp shared out", "Bram, XP: 117 → 0."),
            ("Brakka dies", "Brakka: no longer dead."),
            ("Bought: Cooking pot", "Cooking pot: no longer with Ilse."),
        ):
            engine.do(engine.opposite_of(next(entry for entry in entries if entry.title.startswith(title))))
            assert said in engine.entries(most=1)[0].text
        engine.go_to(done)
        assert state(engine) == before


def test_treasure_that_was_taken_from_a_room_goes_back_to_it(full_game):
    game = full_game.die_off().do(*into_a_vault(treasure="A silver axe worth 300 sp; 120 sp"))
    purse, room = game.campaign.party.purse, party_place(game.campaign)
    taking = game.do(Loot(room=1)).last
    reverse(game.do(GoToRoom(room=2)), taking)
    assert (game.campaign.party.purse, game.campaign.party.haul) == (purse, 0)
    assert sorted(one.worth for one in items_at(game.campaign, room)) == [120, 300]


def test_a_persons_attitude_is_changed_back_and_the_rest_is_named(peopled_game):
    campaign = peopled_game.do(NewPerson(name="Oda"), MakePromise(line="a valve for Oda")).campaign
    peopled_game.do(FinishLead(lead=campaign.all(Lead)[0].id, how="failed"))
    assert campaign.all(Person)[0].attitude == -1
    assert reverse(peopled_game, peopled_game.last).endswith(
        "Oda, attitude: -1 → 0. Left as it is: leads and promises; who people are, and what they remember."
    )
    assert campaign.all(Person)[0].attitude == 0
