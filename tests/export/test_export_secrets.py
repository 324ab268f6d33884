"""Campaigns in random states of play, each with a twin that differs in every secret."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.export.exporter import suggested_name, write
from referee_screen.floors.plan import DoorKind
from referee_screen.hexes.grid import DIRECTIONS
from referee_screen.hexes.terms import Known, Side, Terrain
from referee_screen.model.campaign import Campaign, Setup
from referee_screen.model.table import Table
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import Faction, Hex, Level, Note, Prepared, Region, Site, Structure
from referee_screen.players.hex_map import known_levels, players_scene
from referee_screen.rules.indoors import rooms
from referee_screen.rules.structures import structure_edits, structures
from referee_screen.rules.time import activities
from referee_screen.rules.travel import departure
from tests.support.exports import bookmarks_of, exported, prepared_export, undated, words_of
from tests.support.secret_twin import secretly_named

MARK = "Zqx"
FACTION, REGION, ARTIFACT = 90_001, 90_002, 90_003


def played(new_game, seed):
    """A few hexes of the first level, and a structure left half explored."""
    rng, game = random.Random(seed), new_game("Ilse", scripted=False, seed=seed, radius=2, levels=2, roll_ahead=True)
    engine, campaign = game.die_off().engine, game.campaign

    def do(action):
        with suppress(Refusal):
            engine.do(action)
        while campaign.question or campaign.agenda.activity:
            engine.answer(0) if campaign.question else engine.do(activities.ResumeActivity())

    for kind in rng.sample(["hall", "tomb", "mine"], 2):
        do(structure_edits.AddSite(level=1, place=campaign.party.place, kind=kind))
    do(departure.ExploreHere(anyway=True))
    do(rooms.EnterSite(site=1, anyway=True))
    key = campaign.structure.key
    do(rooms.GoToRoom(door=rng.choice(campaign.structure.doors_seen), anyway=True))
    do(rooms.GoToRoom(anyway=True))
    for _ in range(rng.randint(2, 4)):
        do(departure.WaveAside())
        do(departure.Move(direction=rng.choice(campaign.here.exits or DIRECTIONS), anyway=True))
        if rng.random() < 0.3:
            do(departure.ExploreHere(anyway=True))
    do(structures.KeyStructures(level=1, places=(campaign.party.place,)))
    return campaign, key


def with_other_secrets(campaign, rng):
    """And the words that were planted, each of which begins with the mark."""
    planted = set()

    def word(field):
        planted.add(MARK + field)
        return MARK + field

    def hex_(one):
        is_known = one.known is not Known.ROLLED
        sites = [
            secretly_named(site, word("ownsite")).replace(
                read_aloud=site.read_aloud if site.entered else word("doorstep")
            )
            if site in one.known_sites and is_known
            else site.replace(name=word("unfound"), kind="vault")
            for site in one.sites
        ]
        one = one.replace(
            sites=[Site(number=99, kind="lair", side=rng.choice(DIRECTIONS), hidden=True, name=word("hidden")), *sites],
            sides=[rng.choice([Side.SECRET, Side.ONE_WAY_IN]) if side is Side.WALL else side for side in one.sides],
            blockages=[blockage.replace(text=word("cure")) for blockage in one.blockages],
            stairs=one.stairs if one.known is Known.EXPLORED else (one.level + 1,),
            prepared=Prepared(name=word("ambush"), text=word("tactics")),
            label=word("label"),
            faction=FACTION,
            region=REGION,
            locked=True,
        )
        terrain = rng.choice([Terrain.CAVERN, Terrain.SPECIAL])
        return (
            secretly_named(one, word("ownhex"))
            if is_known
            else one.replace(name=word("hex"), read_aloud=word("view"), terrain=terrain, label_shown=True)
        )

    def room(one):
        one = one.replace(contents=word("trap"), treasure=word("gold"), occupants=Prepared(name=word("lurker")))
        one = secretly_named(one, word("ownroom")) if one.seen else one.replace(name=word("room"))
        one = one.replace(artifact=ARTIFACT)
        return one if one.visited is not None else one.replace(read_aloud=word("inside"))

    def structure(one):
        doors = tuple(
            door if door.number in one.doors_seen else replace(door, way=DoorKind.SECRET) for door in one.plan.doors
        )
        one = one.replace(rooms=list(map(room, one.rooms)), plan=replace(one.plan, doors=doors))
        return one if one.visited is not None else one.replace(warning=word("warning"))

    def changed(record):
        match record:
            case Hex():
                yield hex_(record)
                yield Note(level=record.level, place=record.place, text=word("note"))
            case Structure():
                yield structure(record)
                for number in (0, 1):
                    where = {"level": record.level, "place": record.place, "site": record.site, "room": number}
                    yield Note(**where, text=word("roomnote" if number else "sitenote"))
            case Level() if record.number not in known_levels(campaign):
                yield record.replace(name=word("level"))
            case Level():
                yield secretly_named(record, word("ownlevel"))
            case Table():
                yield record.replace(rows=[record.rows[0].replace(text=word("row"))])
            case Setup():
                yield record.replace(seed=record.seed + 1)
            case _:
                yield record

    records = [new for record in campaign.records() for new in changed(record)]
    records += [
        Faction(id=FACTION, name=word("faction"), about=word("plot")),
        Region(id=REGION, name=word("region")),
        Artifact(id=ARTIFACT, name=word("artifact"), true=word("truth")),
    ]
    return Campaign(records), planted


@pytest.mark.parametrize("seed", range(3))
def test_the_players_exports_owe_nothing_to_any_secret(qapp, new_game, tmp_path, seed):
    campaign, key = played(new_game, seed)
    twin, planted = with_other_secrets(campaign, random.Random(seed))
    assert 0 < sum(room.seen for room in campaign.one(Structure, key).rooms) < len(campaign.one(Structure, key).rooms)
    style, plan = ("parchment", "dark", "ink")[seed], {"structure": key, "pixels": 20}
    orders = [
        ("map.png", {"level": None, "pixels": 140}),
        ("tabletop.png", {"level": None, "tabletop": True}),
        ("map.json", {"level": None}),
        ("map.svg", {"pixels": 140, "empty_grid": 2}),
        ("plan.png", plan),
        ("plan.svg", plan),
        ("plan.dd2vtt", plan),
        ("sheet.pdf", {"structure": key, "gazetteer": True}),
        ("book.pdf", {"level": None, "gazetteer": True}) if seed else ("map.pdf", {"level": None, "tiled": 20}),
    ]
    for name, options in orders:
        made = []
        for folder, one in ((tmp_path / "plain", campaign), (tmp_path / "twin", twin)):
            folder.mkdir(exist_ok=True)
            prepared = prepared_export(one, folder / name, for_players=True, style=style, **options)
            paths = write(prepared, folder / name, replace=False)
            made.append([(suggested_name(prepared), path.name, undated(path)) for path in paths])
        is_same = made[0] == made[1]
        assert is_same, name
        words = " ".join(map(words_of, paths))
        assert [word for word in planted if word in words] == [], name


def test_the_referees_exports_do_hold_the_planted_words(qapp, new_game, tmp_path):
    """So the words are really there, and the readers would find them."""
    campaign, key = played(new_game, 0)
    twin, planted = with_other_secrets(campaign, random.Random(0))
    unseen = next(hex_.place for hex_ in twin.hexes(1) if hex_.known is Known.ROLLED and hex_.sites)
    places = (key[1], unseen, campaign.party.place)
    book = words_of(*exported(twin, tmp_path / "a.pdf", gazetteer=True, plans=False, places=places))
    assert {word for word in planted if word not in book} <= {f"{MARK}level", f"{MARK}cure"}
    for name in ("a.svg", "a.json"):
        words = words_of(*exported(twin, tmp_path / name, level=2, places=key[1:2], pixels=100))
        assert all(MARK + field in words for field in ("level", "label", "faction"))


def test_the_players_gazetteer_has_what_they_were_told(qapp, new_game, tmp_path):
    campaign, key = played(new_game, 1)
    words = words_of(*exported(campaign, tmp_path / "a.pdf", gazetteer=True, for_players=True, plans=False))
    player_text = [room.read_aloud for room in campaign.one(Structure, key).rooms if room.visited is not None]
    player_text += [campaign.here.read_aloud, campaign.here.title, campaign.hex(*key[:2]).site(1).read_aloud]
    assert len(player_text) > 3
    assert [line for line in player_text if "".join(line.split()) not in "".join(words.split())] == []
    assert "Encounter" not in words
    here, titles = campaign.here, [title for title, _, _ in bookmarks_of(tmp_path / "a.pdf")]
    assert f"{here.place.label} {here.title}" in titles and titles[-1] == "Index"
    assert sum(title[:4].isdigit() and title[4] == " " for title in titles) == len(players_scene(campaign, 1).hexes)
