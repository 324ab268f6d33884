"""Campaigns in random states of play, each beside a twin that differs only in its secrets."""

import random
from contextlib import closing, suppress
from dataclasses import replace

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.engine.engine import Engine
from referee_screen.hexes.grid import hexagon
from referee_screen.hexes.terms import Terrain
from referee_screen.model.reference import to_person
from referee_screen.model.ruleset import Initiative
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.news import News
from referee_screen.model.story.people import Conversation
from referee_screen.players.hex_map import can_point_at
from referee_screen.players.projection import player_view
from referee_screen.players.recap import last_time_in
from referee_screen.players.vault.players_edition import players_vault
from referee_screen.rules.dealings import promises, talk
from referee_screen.rules.encounters import encounter_edits, meetings
from referee_screen.rules.factions import news, turns
from referee_screen.rules.fights import combat, initiative
from referee_screen.rules.fights.area_effects import ApplyToFighters
from referee_screen.rules.indoors import rooms
from referee_screen.rules.showing import player_screen
from referee_screen.rules.structures import structure_edits
from referee_screen.rules.town import town
from referee_screen.rules.travel import departure
from referee_screen.rules.travel.waiting import Wait
from referee_screen.rules.world import map_edits
from referee_screen.storage.store import Store
from tests.support.perceived_twin import as_perceived
from tests.support.players_window import pixels
from tests.support.random_actions import showing_actions
from tests.support.random_play import first_choice, play_something, records_for
from tests.support.secret_twin import MARKER, with_other_secrets
from tests.support.story import quiet_city
from tests.support.vaults import assert_sound
from tests.support.walled_off import blocked_while_in_town


def in_a_maze(campaign):
    yield departure.PutParty(level=campaign.party.level, place=next(one for one in hexagon(1) if one != (0, 0)))
    here = {"level": campaign.party.level, "places": (campaign.party.place,)}
    yield map_edits.PaintTerrain(**here, terrain=Terrain.MAZE)
    yield map_edits.EditHexes(**here, changes={"known": "seen"})


def indoors(campaign):
    yield structure_edits.AddSite(level=campaign.party.level, place=campaign.party.place, kind="vault")
    yield rooms.EnterSite(site=campaign.here.sites[-1].number, anyway=True)


def at_blows(campaign):
    yield initiative.SetInitiative(method=Initiative.EACH_ONCE)
    yield meetings.StartEncounter(name="Ogre", number="4")
    yield from (initiative.NextGo(), initiative.NextGo(whole_round=True), initiative.NextGo())
    yield encounter_edits.ShowCreature(shown=False)


def face_to_face(campaign):
    yield from (*at_blows(campaign), encounter_edits.ShowCreature(shown=True))
    yield ApplyToFighters(who=(-1, -2), deed="condition", condition="asleep", rounds=3)


def after_a_talk(campaign):
    yield from (meetings.StartEncounter(name="Salvager"), talk.Talk(), turns.TakeFactionTurns(turns=6))
    yield from (
        talk.HearLead(lead=one.id)
        for one in campaign.all(Lead)
        if one.source == to_person(campaign.one(Conversation).person)
    )
    yield from (news.TellNews(news=[one.id]) for one in campaign.all(News)[-3:] if one.heard is None)
    yield promises.MakePromise(line="soup in 3 days")


def in_town(campaign):
    yield town.GoToTown(anyway=True)


# Where each evening ends, and how to tell that it got there.
ENDINGS = {
    in_a_maze: lambda campaign, view: campaign.here.is_unmapped_maze and view.scene.party,
    indoors: lambda campaign, view: view.floor,
    at_blows: lambda campaign, view: view.fight and not view.fight.foes and view.floor.arena,
    face_to_face: lambda campaign, view: view.fight.foes and any(one.conditions for one in view.floor.token_looks),
    in_town: lambda campaign, view: view.town,
    after_a_talk: lambda campaign, view: view.pins and any(one.told for one in campaign.all(News)),
}


def paged(entries):
    return lambda most, before=2**62: [one for one in entries if one.id < before][:most]


def views(engine, rng):
    campaign = engine.campaign
    twin = with_other_secrets(campaign, rng)
    assert MARKER in repr(twin.here)
    hexes = [(level.number, place) for level in twin.levels for place in hexagon(2)]
    assert [can_point_at(twin, *one) for one in hexes] == [can_point_at(campaign, *one) for one in hexes]
    pointing = rng.choice(hexes)
    pointed = [replace(player_view(one, pointing=pointing), clues=()) for one in (twin, campaign)]
    assert pointed[0] == pointed[1]
    entries = engine.entries()
    other_entries = [one.replace(title=MARKER, text=MARKER, read_aloud=MARKER) for one in entries]
    ours = player_view(campaign, pictures=str.encode, journal=engine.search_entries)
    theirs = player_view(as_perceived(campaign, twin), pictures=str.encode, journal=paged(other_entries))
    assert theirs == ours
    assert MARKER not in repr(theirs)
    vault = players_vault(twin, other_entries)
    assert list(vault.items()) == list(players_vault(campaign, entries).items())
    assert_sound(vault)
    recap = last_time_in(twin, other_entries)
    assert recap == last_time_in(campaign, entries)
    assert MARKER not in repr((vault, recap))
    return ours, theirs


@pytest.mark.parametrize(("seed", "ending"), list(enumerate(ENDINGS)))
def test_changing_only_secrets_leaves_the_players_window_the_same_to_the_pixel(qapp, seed, ending):
    rng = random.Random(seed)
    with closing(Engine(Store.in_memory(records_for(seed)), first_choice)) as engine:
        campaign = engine.campaign
        for step in range(90):
            with suppress(Refusal):
                engine.do(rng.choice(showing_actions(campaign, rng))) if step % 9 == 0 else play_something(engine, rng)
            if step % 8 == 0:
                pair = views(engine, rng)
        assert pixels(pair[0]) == pixels(pair[1])
        for action in (*plain_sailing(campaign), player_screen.PutHandoutAway()):
            with suppress(Refusal):
                engine.do(action)
        for action in ending(campaign):
            engine.do(action)
        ours, theirs = views(engine, rng)
        assert ENDINGS[ending](campaign, ours)
        assert pixels(ours) == pixels(theirs)


def test_fac4_a_way_blocked_while_the_party_is_in_town_leaves_their_screen_the_same_to_the_pixel(qapp, new_game):
    game = quiet_city(new_game).do(Wait(minutes=10))
    before, hex_, side = blocked_while_in_town(game)
    assert hex_.blockage(side) and hex_.place in before.scene.hexes and before.town is None
    assert pixels(player_view(game.campaign)) == pixels(before)


def plain_sailing(campaign):
    yield from (combat.EndEncounter(), combat.EndEncounter(), town.GoDown(anyway=True))
    yield from (departure.PutParty(level=campaign.party.level, place=(0, 0)), player_screen.FrameMap(framing="follow"))
    yield player_screen.ShowOnScreen(item="initiative", shown=True)
