import pytest

from referee_screen.common.errors import Refusal
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.party import Role
from referee_screen.model.reference import ReferenceKind, to_hex
from referee_screen.model.things.item import Cache, Item
from referee_screen.model.world import Climate
from referee_screen.players.projection import player_view
from referee_screen.rules.core.references import party_place
from referee_screen.rules.indoors.looting import Loot
from referee_screen.rules.indoors.rooms import GoToRoom
from referee_screen.rules.items import caches, stowing
from referee_screen.rules.items.carrying import HandOver, PutDown, TakeThings, least_to_leave, pace_with
from referee_screen.rules.items.sharing import ShareTreasure
from referee_screen.rules.items.treasure import GainTreasure
from referee_screen.rules.party import speeds
from referee_screen.rules.party.characters import AddCharacters, Recruit, RemoveCharacter, Ride, SetDead
from referee_screen.rules.party.complications import FaceComplication, complication_named, kit_beforehand
from referee_screen.rules.party.encumbrance import AuditEncumbrance
from referee_screen.rules.party.load import load_of
from referee_screen.rules.referee.rulings import SetPointsLeft, SetSupply
from referee_screen.rules.structures.structure_edits import AddSite, RemoveSite
from referee_screen.rules.town.days import PassDays
from referee_screen.rules.town.town import GoDown, GoToTown
from referee_screen.rules.travel.departure import PutParty
from referee_screen.rules.travel.waiting import Wait
from referee_screen.rules.travel.way_home import way_home
from referee_screen.rules.world.map_edits import EditHexes
from tests.support.game import DAY, N
from tests.support.things import VAULT, add, into_a_vault, named, supplies

MULE = AddCharacters(recruits=(Recruit(name="Mule", role=Role.ANIMAL, ancestry="mule"),))


@pytest.fixture
def pair(new_game):
    """Two characters of Strength 10, with nothing to carry."""
    return (
        new_game("Brakka", "Ilse", full=True)
        .die_off()
        .scores("Brakka", Strength=10)
        .scores("Ilse", Strength=10)
        .do(*supplies())
    )


def speed(game):
    return speeds.points_a_day(game.campaign)


def on_offer(game):
    return [stowing.item_words(game.campaign, one) for one in caches.things_on_offer(game.campaign)]


def test_load1_each_slot_over_costs_speed_up_to_twice_the_limit(new_game):
    game = new_game("Brakka", full=True).scores("Brakka", Strength=10).do(*supplies())
    who = game.id("Brakka")
    assert speed(game.do(add("Anvil", 12, who))) == 25
    assert speed(game.do(add("Bell", 8, who))) == 5
    with pytest.raises(Refusal, match="can lift 20 slots, and that would make 21"):
        game.do(add("Straw", 1, who))


def test_load2_supplies_and_coin_are_pooled(pair):
    for name in ("Brakka", "Ilse"):
        pair.scores(name, Strength=9).do(add("Gear", 7, pair.id(name)))
    pair.do(*supplies(purse=1_400, lumens=12))
    assert (load_of(pair.campaign).free, speed(pair)) == (0, 30)
    pair.do(SetSupply(supply="lumens", value=13))
    assert sorted(speeds.speed_of(pair.campaign, one) for one in pair.characters) == [27.5, 30]


def test_load3_a_drum_fills_slots_and_is_not_yet_coin_or_xp(pair):
    pair.do(*into_a_vault(treasure="A drum of copper wire, 3 slots, worth 300 sp"), Loot(room=1))
    assert (load_of(pair.campaign).filled, pair.campaign.party.purse, pair.who("Brakka").xp) == (3, 0, 0)
    with pytest.raises(Refusal, match="shared out in town"):
        pair.do(ShareTreasure(coin=300, as_coin=False))


def test_load5_all_that_the_party_had_lies_where_it_died(pair):
    pair.do(*supplies(purse=10_600), add("Rope", 0), *into_a_vault())
    room = party_place(pair.campaign)
    pair.do(*(SetDead(who=one.id, dead=True) for one in pair.characters), GoToTown())
    assert (pair.campaign.party.purse < 10_600, [item.place for item in pair.campaign.all(Item)]) == (
        True,
        [room, room],
    )
    assert [(one.place, one.contents) for one in caches.pinned_caches(pair.campaign)] == [(room, "10,600 sp and Rope")]


def test_load6_kit_is_ticked_from_items_the_place_and_helpers(full_game):
    game, cold = full_game.die_off(), Climate(name="Cold", degree=2).stored_fields()
    game.do(add("Winter clothes", count="3", counts_as=["dry winter clothes"], for_one=True))
    game.do(EditHexes(level=1, places=(CENTRE,), changes={"climate": cold}), SetSupply(supply="lumens", value=30))
    game.through(Wait(minutes=DAY))
    assert [len(one.fatigue) for one in game.characters] == [0, 0, 0, 1]
    gate = complication_named(game.campaign, "Portcullis")
    game.do(FaceComplication(name=gate.name, kit=kit_beforehand(game.campaign, gate, game.characters)))
    assert [len(one.fatigue) for one in game.characters] == [0, 0, 0, 1]
    with pytest.raises(Refusal, match="ticks 3 helpers"):
        game.do(FaceComplication(name=gate.name, kit={game.id("Odo"): gate.kit}))
    game.do(add("Crowbar", counts_as=["a helper or a tool"])).edit("Odo", training=["training"])
    lock = complication_named(game.campaign, "Small trap or lock")
    assert [len(kit_beforehand(game.campaign, one, [game.who("Odo")])[game.id("Odo")]) for one in (gate, lock)] == [
        1,
        1,
    ]


def test_things_go_to_animals_first_and_a_rider_fills_ten(pair):
    pair.do(MULE, add("Drum", 3), add("Ring", 0), SetSupply(supply="purse", value=2_000))
    assert [one.filled for one in load_of(pair.campaign).bearers.values()] == [0, 0, 7]
    assert named(pair.campaign, "Ring").bearer == pair.id("Brakka")
    pair.do(Ride(who=pair.id("Ilse"), mount=pair.id("Mule")), add("Anvil", 9, pair.id("Mule")))
    assert (speeds.speed_of(pair.campaign, pair.who("Ilse")), load_of(pair.campaign).over) == (25, 2)


def test_small_things_are_handed_round_to_make_room_for_a_large_one(pair):
    pair.do(*(add("Ingot", 1, one.id, count="6") for one in pair.characters), add("Bell", 8))
    assert (named(pair.campaign, "Bell").bearer is None, load_of(pair.campaign).over) == (False, 0)


def test_what_does_not_fit_is_on_offer_and_can_be_taken_slowly(pair):
    pair.do(GainTreasure(coin=12_700))
    assert (pair.campaign.party.purse, pair.campaign.party.haul, on_offer(pair)) == (10_499, 10_499, ["2,201 sp"])
    assert pace_with(pair.campaign, caches.things_on_offer(pair.campaign)) == 22.5
    with pytest.raises(Refusal, match=r"speed would be 22\.5"):
        pair.do(TakeThings())
    pair.do(TakeThings(overload=True))
    assert (pair.campaign.party.haul, speed(pair), pair.campaign.all(Cache)) == (12_700, 22.5, [])


def test_the_cheapest_treasure_is_left_for_a_better(pair):
    pair.do(add("Lead", 9, value="90"), add("Tin", 9, value="400"), add("Idol", 5, value="2000"))
    leaving = least_to_leave(pair.campaign, caches.things_on_offer(pair.campaign))
    pair.do(TakeThings(leaving=[one.id for one in leaving]))
    assert (on_offer(pair), caches.pinned_caches(pair.campaign)[0].contents) == ([], "Lead")


def test_no_swap_is_advised_that_gains_no_more_than_taking_what_fits(pair):
    pair.do(add("Ingot", 9, value="500"), add("Ingot", 9, value="500"), add("Ingot", 9, value="500"))
    pair.do(add("Pepper", 1, value="100"))
    pair.do(PutDown(items=[one.id for one in pair.campaign.all(Item) if one.name == "Pepper"]))
    lying = stowing.items_at(pair.campaign, party_place(pair.campaign))
    assert ([one.name for one in lying], least_to_leave(pair.campaign, lying)) == (["Ingot", "Pepper"], [])


def test_whoever_is_down_is_carried_with_their_gear(pair):
    pair.do(add("Drum", 2, pair.id("Ilse"))).edit("Ilse", hp=0)
    assert (load_of(pair.campaign).bearers[pair.id("Brakka")].filled, speed(pair)) == (12, 25)


def test_a_blank_strength_is_rolled_only_when_the_load_would_pass_ten(new_game):
    game = new_game("Brakka", full=True).do(*supplies(), add("Anvil", 10))
    assert game.who("Brakka").scores == {}
    game.dice("Strength", 13).do(add("Drum", 3))
    assert (game.who("Brakka").scores, game.who("Brakka").items) == ({"Strength": 13}, ("Anvil", "Drum"))


def test_exhaustion_halves_speed_and_then_fills_the_others_slots(pair):
    assert speed(pair.edit("Ilse", exhaustion=2)) == 15
    pair.do(add("Rope", 2, pair.id("Ilse"))).edit("Ilse", exhaustion=5)
    assert (speed(pair), load_of(pair.campaign).filled) == (25, 12)
    assert speed(pair.rule("privation", half_speed_at=0, carried_at=0)) == 30


def test_abstract_load_waits_for_an_audit(pair):
    pair.rule("resources", load="abstract").do(add("Anvil", 30), GainTreasure(coin=90_000), AuditEncumbrance())
    assert (speed(pair), on_offer(pair), pair.last.text) == (30, [], "Brakka fills 30 slots of 10.")


def test_the_way_home_counts_the_camps_that_the_load_needs(pair):
    pair.do(*supplies(lumens=6)).go(N)
    pair.go(next(side for side in pair.campaign.here.exits if side != N.opposite))
    pair.do(PutParty(level=1, place=pair.campaign.party.place), SetPointsLeft(points=30))  # so no turning back
    assert way_home(pair.campaign).camps == 0
    pair.do(add("Anvil", 20, pair.id("Ilse")))
    assert (way_home(pair.campaign).route.price.points, way_home(pair.campaign).camps) == (7.5, 1)


def test_a_cache_is_pinned_for_both_and_offered_on_coming_back(pair):
    pair.do(GainTreasure(coin=900), add("Rope")).go(N)
    place = pair.campaign.here.place
    pair.do(PutDown(supply="purse", amount=600))
    assert (on_offer(pair), pair.campaign.party.haul, player_view(pair.campaign).scene.hexes[place].cached) == (
        [],
        300,
        True,
    )
    pair.go(N.opposite).do(PutDown(items=[named(pair.campaign, "Rope").id], hidden=False))
    assert not player_view(pair.campaign).scene.hexes[CENTRE].cached
    assert on_offer(pair.go(N)) == ["600 sp"]
    pair.do(TakeThings())
    assert (pair.campaign.party.haul, player_view(pair.campaign).scene.hexes[place].cached) == (900, False)


def test_a_cache_is_robbed_in_secret_and_its_things_are_in_a_real_lair(pair):
    pair.do(add("Idol", value="900")).go(N).do(AddSite(level=1, place=CENTRE, kind="lair"))
    place = pair.campaign.here.place
    pair.do(PutDown(items=[named(pair.campaign, "Idol").id])).go(N.opposite).do(GoToTown())
    pair.dice("Cache in", 2, 1).do(PassDays(days=13))
    assert named(pair.campaign, "Idol").place == to_hex(1, place)
    pair.do(PassDays(days=30))
    lair = named(pair.campaign, "Idol").place
    assert (lair.kind, pair.campaign.hex(*lair.hex_key).site(lair.id[3]).kind) == (ReferenceKind.ROOM, "lair")
    assert ("obbed" in pair.player_text, player_view(pair.campaign).scene.hexes[place].cached) == (False, True)
    pair.do(GoDown(), PutParty(level=1, place=place))
    assert ("The cache has been robbed. Gone: Idol." in pair.player_text, pair.campaign.all(Cache)) == (True, [])


@pytest.mark.parametrize(("everything", "lying"), [(False, ["Sword"]), (True, [])])
def test_what_the_dead_carried_lies_where_they_fell(pair, everything, lying):
    pair.rule("load", heirs_inherit_everything=everything).do(add("Sword", to=pair.id("Ilse")))
    assert on_offer(pair.do(SetDead(who=pair.id("Ilse"), dead=True))) == lying


def test_things_outlast_their_room_and_their_bearer(pair):
    pair.do(add("Drum"), add("Sword", to=pair.id("Ilse")), *into_a_vault())
    pair.do(PutDown(items=[named(pair.campaign, "Drum").id]), GoToRoom())
    with pytest.raises(Refusal, match="Drum is not here"):
        pair.do(HandOver(items=[named(pair.campaign, "Drum").id], to=pair.id("Ilse")))
    pair.do(RemoveSite(**VAULT, anyway=True), RemoveCharacter(who=pair.id("Ilse")))
    assert on_offer(pair) == ["Drum", "Sword"]


def test_a_list_of_gear_and_the_items_follow_each_other(game):
    game.edit("Odo", items=["Lock picks", "Tent, 3 slots", "Ruby (50 gp)"])
    assert game.campaign.all(Item) == []
    game.rule("load", in_use=True)
    assert [(one.slots, one.value, one.counts_as) for one in game.campaign.all(Item)] == [
        (0, 0, ("tools",)),
        (3, 0, ()),
        (1, 500, ()),
    ]
    game.edit("Odo", items=["Lock picks", "Tent, 3 slots", "Garnet"])
    assert named(game.campaign, "Garnet").value == 500
    game.do(HandOver(items=[named(game.campaign, "Garnet").id], to=game.id("Ilse"))).edit("Odo", items=[])
    assert ([one.name for one in game.campaign.all(Item)], game.who("Ilse").items) == (["Garnet"], ("Garnet",))
