from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from referee_screen.hexes.grid import CENTRE
from referee_screen.model.journal import Entry, Session, Topic
from referee_screen.model.story.leads import Told
from referee_screen.players.recap import last_time, last_time_in, players_recap
from referee_screen.rules.core.links import in_a_sentence
from referee_screen.rules.referee.sessions import WriteEntry
from referee_screen.rules.town.town import GoDown, GoToTown
from tests.support.game import N, S


def entries(*pairs):
    return [
        Entry(
            id=n + 1,
            minute=n * 10,
            level=1,
            place=CENTRE,
            topic=topic,
            title="SECRET",
            text="SECRET",
            player_text=player_text,
        )
        for n, (topic, player_text) in enumerate(pairs)
    ]


def test_last_time_tells_an_evening_in_sentences():
    evening = entries(
        (Topic.TOWN, "Expedition 2 begins."),
        *((Topic.TRAVEL, f"5049 {name}. Words.") for name in ("Cinder Row", "Difficult cavern", "The Tub Huts")),
        (Topic.PERSON, "The party talks to Oda Threevalves."),
        (Topic.FACTION, "News: the Lamplighters have taken Soot Lane (5148)."),
        (Topic.STRUCTURE, "The party enters St. Orm’s Vault. It is shut."),
        (Topic.DEATH, "Odo dies."),
        (Topic.STRUCTURE, "Pump room: It drips."),
        (Topic.DEATH, "Ilse dies."),
        (Topic.DEATH, ""),
        (Topic.FIGHT, "The fight with Pit ponies is over. 3 rounds, 2 dead."),
        *((Topic.FIGHT, f"The fight with {foe}: they flee. 1 round.") for foe in ("Ghouls", "Ghoul", "Ghouls")),
        (Topic.ENCOUNTER, "The party flees Ogre, and gets away."),
        (Topic.PERSON, "Old Wick is dead."),
        (Topic.TREASURE, "Treasure worth 1,500 sp. Taken: 1,200 sp, Tin ingot × 3 and Rope. No room for: Bath."),
        (Topic.TREASURE, "Dropped in town: 200 sp and Rope."),
        (Topic.ARTIFACT, "Found: A humming brass egg. It fills two hands."),
        (Topic.LEAD, "Done: The lost valve. Oda is glad."),
        (Topic.LEAD, "Failed: Oil for Wick."),
        (Topic.LIGHT, "The last light goes out."),
    )
    leads = Told(minute=5, title="A door in the lake"), Told(minute=9, title="A pump valve", by="Oda", due=12)
    assert last_time(
        evening[::-1], ["900 sp, in The Tub Huts (5248, room 2)"], leads, [Told(minute=1, title="Oil for Oda", due=9)]
    ) == [
        "You went down from town through Cinder Row and the Tub Huts, and into St. Orm’s Vault. "
        "You spoke with Oda Threevalves.",
        "In St. Orm’s Vault you fought pit ponies, and Ilse died. You also fought ghouls three times. "
        "You also ran from an ogre and got away. Odo died in St. Orm’s Vault. Old Wick is dead.",
        "You carried off three tin ingots and 1,000 sp. You also found a humming brass egg. "
        "You saw “The lost valve” through to the end. Nothing came of “Oil for Wick”. "
        "You heard this news: The Lamplighters have taken Soot Lane.",
        "We left off in St. Orm’s Vault. "
        "You have still to follow up “A door in the lake”. "
        "You have until day 12 for “A pump valve”. You have promised “Oil for Oda” by day 9. "
        "You have cached 900 sp in the Tub Huts (5248).",
    ]
    assert last_time([]) == []


def test_a_long_evening_stays_short_and_keeps_the_places_that_mattered():
    evening = entries(
        (Topic.STRUCTURE, "The party enters The Mint."),
        (Topic.DEATH, "Ilse dies."),
        (Topic.FIGHT, "A fight. 2 rounds."),
        *((Topic.STRUCTURE, f"The party enters Hut {n}.") for n in range(6)),
    )
    assert last_time(evening)[:2] == [
        "You explored the Mint, Hut 4, Hut 5 and four other buildings.",
        "In the Mint you got into a fight, and Ilse died.",
    ]


def test_last_time_follows_the_party_out_and_back_and_down_again(game):
    first = in_a_sentence(game.die_off().go(N).campaign.here.title)
    second = in_a_sentence(game.go(N).campaign.here.title)
    assert last_time(game.go(S).journal) == [f"You went through {first} and {second}.", f"We left off in {first}."]
    assert last_time_in(game.campaign, entries((Topic.NOTE, "A note")))[-1] == f"We left off in {first}."
    assert last_time(game.do(GoToTown(anyway=True)).journal)[-1].startswith("You climbed back to town")
    assert last_time_in(game.campaign, game.do(GoDown()).journal)[-1] == "We left off at the foot of the borehole."


def test_the_players_recap_has_only_what_they_were_told(game):
    game.do(WriteEntry(text="The abbot is the traitor"), WriteEntry(text="We owe the abbot", for_players=True)).go(N)
    recap = players_recap(Session(id=1, date="3 May", began=0), game.engine.store.entries())
    assert recap.startswith("# Game session 1, 3 May\n\n## Day 1\n\n- 08:00 ")
    assert recap.index("We owe the abbot") < recap.index(game.campaign.here.title)
    assert "traitor" not in recap and "Hazard" not in recap


@settings(max_examples=60)
@given(st.lists(st.sampled_from([*"\\`*_[]<>#|~&!()-+=:\n\t ", "a", "1.", "&amp;", "<b>", "http://x", "  \n"])))
def test_text_never_becomes_markup(parts):
    text = f"x{''.join(parts)}"
    recap = players_recap(Session(id=1, date=text[:40], began=0), entries((Topic.NOTE, text)))
    lines = [token for token in MarkdownIt().enable(["table", "strikethrough"]).parse(recap) if token.type == "inline"]
    assert [[child.type for child in line.children] for line in lines] == [["text"]] * 3
    assert lines[-1].children[0].content == f"00:00 {' '.join(text.split())}"
