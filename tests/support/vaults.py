"""A small story built by hand, and a reader of vaults that resolves links as Obsidian does."""

import re
from pathlib import PurePosixPath

from markdown_it import MarkdownIt

from referee_screen.hexes.grid import CENTRE, Place
from referee_screen.model.campaign import Campaign, Counters
from referee_screen.model.reference import Mention, to_faction, to_hex, to_person, to_room, to_structure, to_town
from referee_screen.model.story.leads import Lead, Told
from referee_screen.model.story.news import News
from referee_screen.model.story.people import Person
from referee_screen.model.world import Faction
from referee_screen.model.world.factions import Goal
from referee_screen.rules.structures.structure_edits import AddSite, EditRoom, EditSite
from tests.support.game import N

NORTH, FAR = Place(0, -1), Place(2, 0)
ODA, GUILD, VALVE, CURSE, NEWS = range(8001, 8006)
FOLDERS = {"Hexes", "Structures", "People", "Factions", "Leads", "Creatures", "Pages"}
_LINK = re.compile(r"(?<!\\)\[\[(.*?)\]\]")


def with_a_story(game):
    """The party is in 5049, by a tomb where Oda lives. It has heard one of two leads, and some news."""
    at = {"level": 1, "place": NORTH}
    site = game.die_off().go(N).do(AddSite(**at, kind="tomb")).campaign.here.sites[-1].number
    game.do(EditSite(**at, site=site, changes={"name": "Orm’s Vault"}))
    game.do(EditRoom(**at, site=site, room=1, changes={"name": "Pump room", "contents": "A **cracked** valve"}))
    room, far = to_room(1, NORTH, site, 1), to_hex(1, FAR)
    names = [Mention(words="Oda", to=to_person(ODA)), Mention(words="the Guild", to=to_faction(GUILD))]
    said = {"title": "A valve for Oda", "text": "Oda lost it to the Guild.", "mentions": names}
    goal = Goal(aim="take a hex", title="Take the pumps", target=to_hex(1, NORTH), steps=3, done=1)
    story = (
        Person(id=ODA, name="Oda", look="Oily.", secret="A spy.", faction=GUILD, home=to_structure(1, NORTH, site)),
        Faction(id=GUILD, name="The Guild", seat=to_hex(1, NORTH), leader=ODA, goal=goal),
        game.campaign.here.replace(faction=GUILD),
        Lead(id=VALVE, **said, truth="false", state="heard", source=to_person(ODA), found_in=to_hex(1, NORTH)).replace(
            target=far, told=Told(minute=500, by="Oda", pin=far, due=12, **said)
        ),
        Lead(id=CURSE, title="The curse", source=to_town(), found_in=to_hex(1, CENTRE), target=room),
        News(id=NEWS, minute=0, faction=GUILD, text="The Guild is hiring.", mentions=names[1:]).replace(
            heard=1500, told="The Guild is hiring."
        ),
    )
    story = story[0].replace(known_as="Oda", look_heard="Oily."), *story[1:]
    return edited(game.campaign, *story, game.campaign.one(Counters).replace(last_id=NEWS))


def edited(campaign, *records):
    return Campaign([*campaign.records(), *records])


def links_in(text):
    """The note and the heading of each link."""
    targets = (found.replace("\\|", "|").partition("|")[0] for found in _LINK.findall(text))
    return [target.partition("#")[::2] for target in targets]


def assert_sound(notes):
    """Every name will do on Windows and in Obsidian, and every link leads to one note and its heading."""
    paths = [PurePosixPath(path) for path in notes]
    by_name = {path.stem.casefold(): notes[str(path)] for path in paths}
    assert len(by_name) == len(paths)
    for path in paths:
        assert (str(path.parent) in FOLDERS, path.suffix) == (True, ".md")
        assert not re.search(r'[<>:"\\|?*#^\[\]\x00-\x1f]|%%|^[. ]|[. ]$|^(?i:con|nul|com1)(\.|$)', path.stem), path
        assert len(path.name.encode()) < 255
        for name, heading in links_in(notes[str(path)]):
            assert name.casefold() in by_name, (path, name)
            assert not heading or f"\n## {heading}\n" in by_name[name.casefold()]


def as_html(markdown):
    return MarkdownIt().enable(["table", "strikethrough"]).render(markdown)
