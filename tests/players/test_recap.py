import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from referee_screen.hexes.grid import CENTRE, Place
from referee_screen.hexes.terms import Side
from referee_screen.model.journal import Entry, Session, Topic
from referee_screen.model.reference import to_hex, to_person
from referee_screen.model.story.leads import Lead, Told
from referee_screen.model.story.plots import LeadSort
from referee_screen.players.recap import last_time, last_time_in, players_recap
from referee_screen.players.recap_leads import KnownLead, LeadEnded, leads_ended, rumours_still_open, tasks_still_open
from referee_screen.rules.choices.offers import TakeChoice
from referee_screen.rules.core.links import in_a_sentence
from referee_screen.rules.dealings import edits, errands, promises, talk
from referee_screen.rules.factions import contracts, news
from referee_screen.rules.fights.initiative import NextGo
from referee_screen.rules.people.leads import unheard_from
from referee_screen.rules.referee.sessions import WriteEntry
from referee_screen.rules.town.days import PassDays
from referee_screen.rules.town.town import GoDown, GoToTown
from referee_screen.rules.world.sides import SetSide
from tests.support.game import N, S
from tests.support.story import end_encounters, faction, go_to, only_row, quiet_city, talk_to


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
    leads = (
        KnownLead(1, LeadSort.RUMOUR, Told(minute=5, title="A door in the lake")),
        KnownLead(2, LeadSort.JOB, Told(minute=9, title="Fetch a pump valve for Oda", by="Oda", due=12)),
        KnownLead(3, LeadSort.PROMISE, Told(minute=1, title="Oil for Oda", due=9), promised_to="Oda"),
    )
    assert last_time(evening[::-1], ["900 sp, in The Tub Huts (5248, room 2)"], leads) == [
        "You went down from town through Cinder Row and the Tub Huts, and into St. Orm’s Vault. "
        "You spoke with Oda Threevalves.",
        "In St. Orm’s Vault you fought pit ponies, and Ilse died. You also fought ghouls three times. "
        "You also ran from an ogre and got away. Odo died in St. Orm’s Vault. Old Wick is dead.",
        "You carried off three tin ingots and 1,000 sp. You also found a humming brass egg. "
        "You followed up the rumour of the lost valve. Nothing came of the rumour of oil for Wick. "
        "You heard this news: The Lamplighters have taken Soot Lane.",
        "We left off in St. Orm’s Vault. "
        "You have heard of a door in the lake. "
        "You have cached 900 sp in the Tub Huts (5248).",
    ]
    assert list(tasks_still_open(leads)) == [
        "You have promised Oda oil by day 9.",
        "Oda wants you to fetch a pump valve by day 12.",
    ]
    assert last_time([]) == []


@pytest.mark.parametrize(
    ("sort", "title", "while_open", "when_done"),
    [
        ("rumour", "Oda can forge any paper", "heard that Oda can forge any paper", "the rumour that Oda can forge"),
        ("rumour", "The abbot eats children.", "heard that the abbot eats children.", "rumour that the abbot eats"),
        ("rumour", "The lost wages cart", "heard of the lost wages cart", "the rumour of the lost wages cart"),
        ("rumour", "Free oil at the Mint", "heard of free oil at the Mint", "the rumour of free oil"),
        ("key", "Reset the toll", "You could still reset the toll.", "You went to reset the toll."),
        ("clue", "A street that is not dwarven", "to follow: a street that is not", "the clue of a street that"),
        ("job", "Put down Oda Vane’s pony", "Oda Vane wants you to put down their pony.", "a job for Oda Vane, which"),
        ("job", "Rats", "You have a job to do for Oda Vane: rats.", "You finished a job for Oda Vane: rats."),
        ("promise", "Bring oil, for Oda Vane", "Oda Vane that you will bring oil.", "that you would bring oil."),
        ("promise", "We will pay our debt", "that you will pay your debt.", "to Oda Vane that you would pay your"),
    ],
)
def test_a_title_is_fitted_into_its_sentence(sort, title, while_open, when_done):
    lead = KnownLead(1, LeadSort(sort), Told(minute=0, title=title, by="Oda Vane"))
    assert while_open in " ".join((*tasks_still_open([lead]), *rumours_still_open([lead])))
    assert when_done in " ".join(leads_ended([LeadEnded(lead, is_done=True)]))


def test_an_evening_of_talk_a_job_a_promise_and_town_is_told_in_order(new_game):
    city = quiet_city(new_game).rule("people", true_to=6, job_one_in=1, again_in_six=0)
    campaign, here = city.campaign, to_hex(1, Place(0, -1))
    only_row(city, "leads-jobs", "Go.", sort="job", title="Look at {giver}’s old home", pay="500", outdoors=True)
    giver = talk_to(go_to(city, here), "Rate collector")
    job = unheard_from(campaign, to_person(giver.id))[-1]
    end_encounters(city.do(talk.HearLead(lead=job.id)))
    pedlar = talk_to(city, "Householder")
    ladder = {
        "label": "Buy",
        "outcomes": [{"do": "coin", "amount": "4", "paid": True}, {"do": "item", "name": "Ladder"}],
    }
    city.do(edits.EditPerson(person=pedlar.id, changes={"choices": [ladder]}))
    city.do(TakeChoice(source=to_person(pedlar.id), choice=0), promises.MakePromise(line="a pump valve by day 9"))
    end_encounters(city)
    foe = talk_to(city, "Householder")
    end_encounters(city.do(NextGo()))
    for _ in range(3):
        talk_to(city, "Householder")
        end_encounters(city)
    end_encounters(go_to(city, job.target))
    city.do(errands.FinishLead(lead=job.id))
    level, place = here.hex_key
    city.do(SetSide(level=level, place=place, direction=N, side=Side.BLOCKED, anyway=True))
    purse, lamplighters = campaign.party.purse, faction(city, "Lamplighters").id
    city.do(contracts.HireFaction(faction=lamplighters, level=level, place=place, direction=N, anyway=True))
    price = purse - campaign.party.purse
    city.through(GoToTown(anyway=True), PassDays(days=22))
    city.do(news.TellNews(news=[one.id for one in news.untold(campaign)]))
    journey, fight, gains, town, now = last_time_in(campaign, city.journal)
    assert journey.endswith(f"You spoke with {giver.name}, {pedlar.name}, {foe.name} and three other people.")
    assert f"you fought householders led by {foe.name}" in fight
    assert gains.startswith(
        f"You bought a ladder. You finished a job for {giver.name}, which was to look at their old home, and were paid "
        f"500 sp. You paid the Lamplighters {price:,} sp to clear a blocked way to the north."
    )
    assert town.startswith(
        "You climbed back to town, and stayed 22 days. "
        f"You broke your promise to {pedlar.name} about the pump valve. You heard this news: "
    )
    assert now == "We left off in town."

    last = city.last.id
    secret = next(one for one in campaign.all(Lead) if one.is_of_the_secret)
    go_to(city.through(PassDays(days=7), GoDown(anyway=True)), secret.target)
    told = last_time_in(campaign, [one for one in city.journal if one.id >= last])
    assert told[0].startswith("You spent a week in town. You heard this news: ") and "went down from town" in told[1]
    assert f"You learnt the secret of the Closing Office. {secret.finding.text}" in told


def test_two_places_with_one_name_are_told_apart_by_their_numbers():
    names = "Web mills", "Cinder Row", "Web mills"
    evening = entries(*((Topic.TRAVEL, f"5049 {name}.") for name in names))
    evening = [one.replace(place=Place(0, -one.id)) for one in evening]
    assert last_time(evening) == [
        "You went through the web mills (5049), Cinder Row and the web mills (5047).",
        "We left off in the web mills (5047).",
    ]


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
