from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from referee_screen.hexes.grid import CENTRE
from referee_screen.model.journal import Entry, Session, Topic
from referee_screen.players.recap import last_time, players_recap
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


def test_last_time_keeps_what_matters_in_order_and_ends_where_the_party_did():
    evening = entries(
        (Topic.DEATH, "Odo dies."),
        *((Topic.TRAVEL, f"50{n} Passages. A long description.") for n in range(10, 30)),
        *((Topic.FIGHT, f"The fight with Rats {n} is over. 2 rounds") for n in range(5)),
        (Topic.DEATH, ""),
        (Topic.TREASURE, "Treasure worth 1,200 sp."),
        (Topic.TRAVEL, "5248 St. Orrin’s Steps. They go down."),
        (Topic.ARTIFACT, "Found: A humming brass egg. It fills two hands."),
        (Topic.LIGHT, "The last light goes out."),
    )
    assert last_time(evening[::-1]) == [
        "Odo dies.",
        "The fight with Rats 3 is over.",
        "The fight with Rats 4 is over.",
        "Treasure worth 1,200 sp.",
        "Found: A humming brass egg.",
        "Where we left off: 5050, on level 1.",
    ]
    assert last_time([]) == []


def test_last_time_names_the_new_ground_and_knows_when_the_party_went_back(game):
    game.die_off().go(N)
    first = game.campaign.here
    game.go(N)
    second = game.campaign.here
    assert last_time(game.journal)[-1] == f"Where we left off: 5048 {second.title}."
    game.go(S)
    assert last_time(game.journal) == [
        f"New ground: The borehole and {second.title}.",
        f"Where we left off: 5049 {first.title}.",
    ]
    assert last_time(game.do(GoToTown(anyway=True)).journal)[-1] == "Where we left off: in town."


def test_last_time_knows_that_the_party_has_gone_down_again(game):
    game.die_off().do(GoToTown(), GoDown())
    assert last_time(game.journal)[-1].startswith("Where we left off: 5050")


def test_last_time_tells_town_from_below_whatever_the_entry_says():
    evening = entries((Topic.TOWN, "Wat joins the party. Good at running before a fight begins."))
    assert last_time(evening)[-1] == "Where we left off: in town."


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
