import random
from contextlib import suppress

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import day_of, time_of
from referee_screen.hexes.grid import DIRECTIONS, Place
from referee_screen.hexes.terms import Side, Terrain
from referee_screen.model.choices import Choice, DepartureOutcome
from referee_screen.model.reference import ReferenceKind, to_hex, to_person, to_side, to_structure, to_town
from referee_screen.model.story.leads import Lead, LeadState, Truth
from referee_screen.model.story.people import Person
from referee_screen.model.story.plots import Errand, Finding, LeadSort
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.things.item import Item
from referee_screen.model.world import Hex, Level, Note, Structure
from referee_screen.players.projection import player_view
from referee_screen.players.recap import last_time_in
from referee_screen.players.vault.players_edition import players_vault
from referee_screen.rules.artifacts.tinkering import FindArtifact
from referee_screen.rules.choices.offers import TakeChoice
from referee_screen.rules.core import links
from referee_screen.rules.core.references import exists, room_of, site_of
from referee_screen.rules.dealings import deadlines, edits, errands, loose_ends, promises, talk
from referee_screen.rules.factions.turns import TakeFactionTurns
from referee_screen.rules.fights.combat import EndEncounter
from referee_screen.rules.indoors import rooms
from referee_screen.rules.items import caches, carrying
from referee_screen.rules.people import leads
from referee_screen.rules.structures import structure_edits
from referee_screen.rules.time.activities import ResumeActivity
from referee_screen.rules.town import days, town
from referee_screen.rules.travel import departure
from referee_screen.rules.travel.waiting import Wait
from referee_screen.rules.world import map_edits, sides
from tests.support.game import DAY, N
from tests.support.story import (
    assert_leads_are_sound,
    end_encounters,
    faction,
    go_to,
    hear_in_town,
    now,
    only_row,
    quiet_city,
    slay,
    talk_to,
)

VALVE = {"name": "Pump valve", "slots": 2}
SAID = "There is a {thing} in {place}, {way}."
NEXT_DOOR = to_hex(1, Place(0, -1))


@pytest.fixture
def city(new_game):
    return quiet_city(new_game).rule("people", true_to=6)


def play_or_edit(game, rng):
    campaign = game.campaign
    targets = [one.target for one in campaign.all(Lead) if one.is_live and one.target and one.target.is_on_the_map]
    place = rng.choice([*targets, to_hex(*rng.choice(campaign.hexes(1)).key)])
    at, near = place.hex_key[1], place.hex_key[1].beyond(rng.choice(DIRECTIONS))
    site = {"level": 1, "place": at, "site": place.structure_key[2] if place.is_indoors else 1, "anyway": True}
    hexes = {"level": 1, "places": [rng.choice((at, near))], "anyway": True}
    return rng.choice(
        (
            talk.HearLead(),
            talk.HearLead(),
            departure.Move(direction=rng.choice(campaign.here.exits or DIRECTIONS), anyway=True),
            departure.PutParty(level=1, place=near, anyway=True),
            TakeFactionTurns(turns=2),
            map_edits.RerollHexes(**hexes),
            map_edits.EraseHexes(**hexes),
            map_edits.PaintTerrain(**hexes, terrain=rng.choice((Terrain.ROCK, Terrain.CAVERN))),
            map_edits.SetSides(level=1, sides=[(at, side) for side in rng.sample(DIRECTIONS, 5)], side=Side.WALL),
            structure_edits.MakeStructure(**site, blank=rng.random() < 0.3),
            structure_edits.RemoveSite(**site),
            edits.RerollLead(lead=rng.choice(campaign.all(Lead)).id, anyway=True),
        )
    )


def test_lead1_through_play_and_editing_every_lead_points_at_something_real(new_game):
    for seed in range(50):
        game, rng = new_game(peopled=True, scripted=False, seed=seed, radius=3, with_leads=True), random.Random(seed)
        assert len(leads.open_leads(game.campaign)) == 3
        for _ in range(8):
            with suppress(Refusal):
                game.do(play_or_edit(game, rng))
            assert_leads_are_sound(game.campaign)


def test_lead2_a_promise_is_in_now_the_day_before_stops_time_and_unkept_lowers_the_attitude(city):
    person = talk_to(go_to(city, NEXT_DOOR), "Salvager")
    end_encounters(city)
    city.do(promises.MakePromise(line=f"a pump valve for {person.name.split()[0].lower()} by day 12"))
    promise, clan = city.campaign.all(Lead)[-1], faction(city, "Salvage")
    assert (promise.person, promise.due, promise.told.pin) == (person.id, 12, NEXT_DOOR)
    city.do(town.GoToTown(anyway=True), days.PassDays(days=9))
    assert deadlines.coming_due(city.campaign) == []
    city.do(days.PassDays(days=1))
    assert (day_of(city.campaign.clock.now), deadlines.coming_due(city.campaign)) == (11, [now(city, promise)])
    city.do(days.PassDays(days=5))
    assert (day_of(city.campaign.clock.now), time_of(city.campaign.clock.now)) == (12, "08:00")
    assert now(city, promise).is_open and now(city, person).attitude == 0
    city.do(ResumeActivity())
    assert day_of(city.campaign.clock.now) == 16
    assert (now(city, promise).state, now(city, person).attitude) == (LeadState.FAILED, -1)
    assert now(city, clan).attitude == clan.attitude - 1


@pytest.mark.parametrize(
    ("line", "words", "day"),
    [
        ("Soup, by day 1,200.", "Soup", 1_200),
        ("bring back the ladder in a week", "bring back the ladder", 8),
        ("within 3 days pay the toll", "pay the toll", 4),
        ("oil tomorrow", "oil", 2),
        ("12 days’ bread", "12 days’ bread", None),
    ],
)
def test_a_promise_is_read_from_one_line(city, line, words, day):
    assert promises.read_promise(city.campaign, line) == (words, None, day)


def test_lead3_a_true_and_a_false_rumour_look_the_same_to_the_players(new_game):
    def seen(true_to):
        game = quiet_city(new_game).rule("people", true_to=true_to, false_from=1)
        lie = {"text": "Only a spider.", "foe": "Mill spider"}
        rumour = hear_in_town(only_row(game, "leads-rumours", SAID, truth={"thing": VALVE}, lie=lie))
        campaign, entries = game.campaign, game.engine.entries()
        return rumour.truth, (player_view(campaign), players_vault(campaign, entries), last_time_in(campaign, entries))

    (true, ours), (false, theirs) = seen(6), seen(0)
    assert (true, false) == (Truth.TRUE, Truth.FALSE)
    assert ours == theirs and len(ours[0].pins) == 1 and "pump valve" in repr(ours[1])


def test_lead4_renaming_changes_every_link_and_deleting_leaves_the_words_as_a_broken_one(city):
    person = talk_to(go_to(city, NEXT_DOOR), "Salvager")
    end_encounters(city)
    rumour = hear_in_town(only_row(city, "leads-rumours", SAID, truth={"thing": VALVE}))
    campaign, room, site = city.campaign, rumour.target, {"level": 1, "place": rumour.target.hex_key[1]}
    site["site"], old_room = room.structure_key[2], links.link_name(campaign, room)
    city.engine.write_note(
        Note(level=1, place=(0, 0), text=f"[[{person.name}]] hid it in [[{old_room}]], past [[5049]].")
    )
    city.edit("Odo", notes=f"Owes [[{person.name}|somebody]] for [[5049]].")
    city.do(structure_edits.EditRoom(**site, room=room.number, changes={"contents": f"[[{person.name}]] sleeps here."}))
    talked = next(entry for entry in city.journal if entry.title.startswith("The party talks"))

    def note():
        one = campaign.one(Note, (1, (0, 0), 0, 0))
        return links.pieces(campaign, one.text, one.mentions)

    city.do(edits.EditPerson(person=person.id, changes={"name": "Oda"}))
    city.do(structure_edits.EditRoom(**site, room=room.number, changes={"name": "Scullery"}))
    city.do(structure_edits.EditSite(**site, changes={"name": "Mab’s"}))
    city.do(map_edits.EditHexes(level=1, places=[(0, -1)], changes={"name": "Tub Huts"}))
    number = site["place"].label
    assert (
        "".join(one.words for one in note())
        == f"Oda hid it in Scullery in Mab’s ({number}, room {room.number}), past Tub Huts (5049)."
    )
    assert links.as_today(campaign, talked.title, talked.mentions) == "The party talks to Oda"
    assert f"in Mab’s ({number})," in links.as_today(campaign, rumour.text, rumour.mentions)
    assert (city.who("Odo").notes, room_of(campaign, room).contents) == (
        "Owes [[Oda|somebody]] for [[5049]].",
        "[[Oda]] sleeps here.",
    )
    assert "Mab’s" not in now(city, rumour).told.text

    city.do(edits.RemovePerson(person=person.id), structure_edits.RemoveSite(**site, anyway=True))
    assert [(one.words, one.is_broken) for one in note() if one.to] == [
        (person.name, True),
        (old_room, True),
        ("Tub Huts (5049)", False),
    ]


def test_a_rumour_is_followed_from_town_to_the_room_that_holds_its_thing(city):
    rumour = hear_in_town(
        only_row(city, "leads-rumours", SAID, title="A {thing}", truth={"thing": VALVE, "text": "Under a sack."})
    )
    assert rumour.told.text.startswith("There is a pump valve in ") and rumour.text.endswith(" of the borehole (5050).")
    assert [(one.mark, one.title) for one in loose_ends.loose_ends(city.campaign)] == [("1", "A pump valve")]
    go_to(city, to_hex(*rumour.target.hex_key))
    assert "A lead points here: A pump valve" in city.titles
    assert site_of(city.campaign, rumour.target) in rooms.sites_at_hand(city.campaign)
    go_to(city, rumour.target).do(carrying.TakeThings())
    assert room_of(city.campaign, rumour.target).contents == "Under a sack."
    assert now(city, rumour).state is LeadState.DONE and city.campaign.one(Item, rumour.thing).bearer
    assert player_view(city.campaign).pins == ()


def test_walking_into_the_room_of_a_lead_leaves_nothing_to_resume(city):
    rumour = hear_in_town(
        only_row(city.rule("structures", stocking=["empty"]), "leads-rumours", SAID, truth={"thing": VALVE})
    )
    level, place, site = rumour.target.structure_key
    end_encounters(go_to(city, to_hex(level, place)))
    city.through(rooms.EnterSite(site=site, anyway=True))
    while city.campaign.party.room != rumour.target.number:
        city.do(rooms.GoToRoom(room=rumour.target.number, anyway=True))
    assert city.campaign.agenda.activity is None and now(city, rumour).reached


def a_job(city, **plot):
    only_row(city.rule("people", job_one_in=1), "leads-jobs", "Go to {place}, {way}.", sort="job", pay="500", **plot)
    giver = talk_to(go_to(city, NEXT_DOOR), "Rate collector")
    job = leads.unheard_from(city.campaign, to_person(giver.id))[-1]
    end_encounters(city.do(talk.HearLead(lead=job.id)))
    return giver, now(city, job)


def test_a_job_done_is_paid_by_its_giver_and_moves_both_factions(city):
    giver, job = a_job(city, errand="fetch the thing", truth={"thing": VALVE}, against_rival=True)
    rates = faction(city, "Rates")
    rival = city.campaign.one(type(rates), rates.rival)
    go_to(city, job.target).do(carrying.TakeThings())
    assert now(city, job).told.pin == NEXT_DOOR and errands.to_hand_in(city.campaign) == []
    assert [one.id for one in errands.to_hand_in(go_to(city, NEXT_DOOR).campaign)] == [job.id]
    purse = city.campaign.party.purse
    city.do(errands.FinishLead(lead=job.id))
    assert (city.campaign.party.purse - purse, city.campaign.get(Item, job.thing)) == (500, None)
    assert (now(city, giver).attitude, now(city, rates).attitude, now(city, rates).goal.done) == (1, 1, 1)
    assert now(city, rival).attitude == rival.attitude - 1


def test_a_foe_must_be_beaten_and_not_only_met(city):
    _, job = a_job(city, errand="be rid of the foe", outdoors=True, truth={"foe": "Mill spider", "number": "2"})
    end_encounters(go_to(city, job.target))
    assert not now(city, job).accomplished
    go_to(go_to(city, NEXT_DOOR), job.target)
    end_encounters(slay(city, *city.campaign.encounter.foes))
    assert errands.is_ready(city.campaign, now(city, job))


def test_a_gift_is_carried_to_the_person_who_pays_for_it(city):
    _, job = a_job(city, errand="deliver the gift", gift={"name": "Cake"}, person="Householder")
    assert city.campaign.one(Item, job.thing).bearer and errands.to_hand_in(city.campaign) == []
    end_encounters(go_to(city, to_hex(*job.target.hex_key)))
    assert errands.payer_of(city.campaign, errands.to_hand_in(city.campaign)[0]).home == job.target
    city.do(errands.FinishLead(lead=job.id))
    assert not any("Cake" in one.items for one in city.characters)


def test_a_lead_moves_when_its_structure_is_rolled_again_and_is_withdrawn_when_its_hex_is_erased(city):
    rumour = hear_in_town(
        only_row(city, "leads-rumours", SAID, title="A valve", truth={"thing": VALVE, "text": "Here."})
    )
    level, place, site = rumour.target.structure_key
    city.do(structure_edits.MakeStructure(level=level, place=place, site=site))
    target = now(city, rumour).target
    assert target.hex_key == (level, place) and room_of(city.campaign, target).contents == "Here."
    assert city.campaign.one(Item, rumour.thing).place == target
    city.do(map_edits.EraseHexes(level=level, places=[place], anyway=True))
    assert (city.titles[-1], city.campaign.get(Item, rumour.thing)) == ("Withdrawn: A valve", None)


def test_rolling_a_hex_again_keeps_the_structure_of_an_own_lead_and_breaks_links_to_the_others(city):
    here = {"level": 1, "place": (0, -1)}
    go_to(go_to(city, NEXT_DOOR), to_hex(1, Place(0, 0)))
    repaint = [
        map_edits.PaintTerrain(level=1, places=[(0, -1)], terrain=one) for one in (Terrain.PASSAGES, Terrain.CAVERN)
    ]
    city.rule("structures", by_terrain={"cavern": {"dice": "2", "central_one_in": 1, "kinds": ["cave"]}})
    city.do(*repaint)
    kept, other = (to_structure(1, Place(0, -1), site.number) for site in city.campaign.hex(**here).sites)
    city.do(edits.NewLead(title="Eels"))
    city.do(edits.EditLead(lead=city.campaign.all(Lead)[-1].id, changes={"target": kept.stored_fields()}))
    name = links.link_name(city.campaign, kept)
    city.do(*repaint)
    assert links.link_name(city.campaign, kept) == name and not exists(city.campaign, other)
    assert len(city.campaign.hex(**here).sites) == 3


def test_a_thing_in_the_open_is_walked_past_until_its_lead_is_heard_and_is_not_then_a_cache(city):
    only_row(city, "leads-rumours", SAID, outdoors=True, truth={"thing": VALVE, "text": "Under a stone."})
    person = talk_to(go_to(city, NEXT_DOOR), "Salvager")
    rumour = leads.unheard_from(city.campaign, to_person(person.id))[0]
    end_encounters(go_to(city, rumour.target))
    assert caches.things_on_offer(city.campaign) == [] and now(city, rumour).state is LeadState.UNHEARD
    go_to(go_to(city, NEXT_DOOR).do(talk.HearLead(lead=rumour.id)), rumour.target)
    assert [one.name for one in caches.things_on_offer(city.campaign)] == ["Pump valve"]
    assert caches.pinned_caches(city.campaign) == []


def test_rolling_a_lead_again_takes_its_thing_away_and_puts_another_somewhere(city):
    old = hear_in_town(only_row(city, "leads-rumours", SAID, truth={"thing": VALVE, "text": "Here."}))
    new = now(city.do(edits.RerollLead(lead=old.id, anyway=True)), old)
    assert new.is_open and new.target != old.target and room_of(city.campaign, old.target).contents == ""
    assert [one.place for one in city.campaign.all(Item) if one.name == "Pump valve"] == [new.target]


def test_a_party_leaves_town_with_three_leads_of_which_one_is_a_job(new_game):
    game = new_game(peopled=True, scripted=False).die_off().do(Wait(minutes=1))
    assert [one.sort is LeadSort.JOB for one in sorted(leads.open_leads(game.campaign), key=lambda one: one.id)] == [
        False,
        True,
        False,
    ]
    game.do(*(errands.FinishLead(lead=one.id, how="dropped") for one in leads.open_leads(game.campaign)[1:]))
    game.do(town.GoToTown(anyway=True), town.GoDown(anyway=True))
    assert len(leads.open_leads(game.campaign)) == 3


def test_three_clues_in_different_hexes_lead_to_the_levels_secret(city):
    campaign = go_to(city, NEXT_DOOR).campaign
    clues = [one for one in campaign.all(Lead) if one.is_of_the_secret]
    (target,) = {one.target for one in clues}
    assert len({target.hex_key, *(one.source.hex_key for one in clues)}) == 4
    end_encounters(go_to(city, to_hex(*target.hex_key)))
    assert site_of(campaign, target) not in rooms.sites_at_hand(campaign)
    end_encounters(go_to(city, clues[1].source))
    assert [one.id for one in talk.within_hearing(campaign)] == [clues[1].id]
    go_to(city.do(talk.HearLead(lead=clues[1].id)), to_hex(*target.hex_key))
    assert site_of(campaign, target) in rooms.sites_at_hand(campaign) and clues[1].finding.text not in city.player_text
    go_to(city, target)
    assert city.player_text.count(clues[1].finding.text) == 1 and room_of(campaign, target).treasure_parts
    assert [now(city, one).state for one in clues] == [LeadState.WITHDRAWN, LeadState.DONE, LeadState.WITHDRAWN]


def test_a_blockage_has_a_located_way_to_clear_it(city):
    go_to(city, NEXT_DOOR)
    city.do(sides.SetSide(level=1, place=(0, -1), direction=N, side=Side.BLOCKED), Wait(minutes=10))
    lead = leads.way_to_clear(city.campaign, to_side(1, Place(0, -1), N))
    end_encounters(go_to(city.do(talk.HearLead(lead=lead.id)), lead.target))
    assert city.campaign.hex(1, Place(0, -1)).sides[N] is Side.BLOCKED
    city.through(TakeChoice(source=lead.target, choice=0, anyway=True))
    assert city.campaign.hex(1, Place(0, -1)).sides[N] is Side.OPEN and now(city, lead).state is LeadState.DONE


def test_an_artifact_comes_with_a_lead_to_its_manual(city):
    artifact = go_to(city, NEXT_DOOR).campaign.all(Artifact)[0]
    (lead,) = leads.open_leads(city.do(FindArtifact(artifact=artifact.id)).campaign)
    assert artifact.name not in city.player_text
    end_encounters(go_to(city, lead.target))
    assert now(city.do(carrying.TakeThings(anyway=True)), artifact).understood


def test_the_tracks_of_those_who_robbed_a_cache_lead_to_its_things(city):
    end_encounters(go_to(city.rule("load", cache_one_in=1), NEXT_DOOR))
    city.do(carrying.PutDown(supply="purse", amount=300))
    go_to(city, to_hex(1, Place(0, 0))).through(Wait(minutes=8 * DAY))
    (tracks,) = leads.open_leads(go_to(city, NEXT_DOOR).campaign)
    assert city.campaign.one(Item, tracks.thing).place == tracks.target and "tracks lead to" in tracks.told.text


@pytest.mark.parametrize("seed", [1, 2])
def test_a_stocked_level_has_people_and_leads_all_over_it_and_no_broken_link(new_game, seed):
    campaign = new_game(peopled=True, scripted=False, stock=True, seed=seed).campaign
    crossing = [one for one in campaign.all(Lead) if one.is_live and one.found_in.hex_key != one.target.hex_key]
    touched = {place.hex_key for one in crossing for place in (one.found_in, one.target)}
    assert len([one for one in campaign.all(Person) if one.home != to_town()]) >= 30 and len(crossing) >= 60
    assert len(touched) >= 0.6 * campaign.one(Level, 1).extent.size
    assert all(
        campaign.get(Structure, (*one.key, site.number)) for one in campaign.keyed(Hex).values() for site in one.sites
    )
    assert_leads_are_sound(campaign)
    for lead in campaign.all(Lead):
        assert all(exists(campaign, one.to) for one in lead.mentions)
        named = {
            to.hex_key
            for to in links.linked_to(campaign, lead.text, lead.mentions)
            if to.kind is not ReferenceKind.PERSON and to.is_on_the_map
        }
        assert lead.target.hex_key in named, lead


@pytest.mark.parametrize("is_meeting_them", [True, False])
def test_a_foe_that_is_bought_off_leaves_and_the_job_is_done(city, is_meeting_them):
    buy_off = Choice(label="Buy them off", outcomes=[DepartureOutcome()])
    truth = Finding(text="Two roughs.", foe="Claim jumper", number="2", choices=[buy_off])
    only_row(city, "leads-rumours", "Roughs at {place}, {way}.", errand=Errand.CLEAR, outdoors=True, truth=truth)
    lead = hear_in_town(city.rule("people", true_to=6, false_from=7))
    go_to(city, lead.target)
    if not is_meeting_them:
        city.do(EndEncounter())
    assert now(city, lead).state is not LeadState.DONE
    city.do(TakeChoice(source=lead.target, choice=0))
    assert (city.campaign.encounter, city.campaign.here.prepared, now(city, lead).state) == (None, None, LeadState.DONE)
