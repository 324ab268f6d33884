"""Six evenings of one campaign, a week apart, with nothing written down between them.

What the referee does is by clicks and keys. The engine is called only to set a scene, or to spare a long walk.
"""

import time

from referee_screen.engine import new
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.journal import Session
from referee_screen.model.story.leads import Lead, LeadState
from referee_screen.model.story.people import Person
from referee_screen.model.world import Faction
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.indoors.rooms import EnterSite, GoToRoom
from referee_screen.rules.items.caches import pinned_caches
from referee_screen.rules.structures.structure_edits import EditRoom, MakeStructure
from referee_screen.rules.travel.departure import PutParty
from tests.support.cards import cards_in
from tests.support.playing import begin, cards, strike

WEEK = 7 * 86_400

# The names are those of seed 1.
THE_JOB = "Hedwig Who Knocks wants you to silence the voice in Break Even Pit (5348)."
HAUL = "A silver cup worth 200 sp; a bronze bell, 7 slots, worth 8,000 sp"


def find(referee, kind, words):
    """The lead, person or faction with these words in its title or name, as it now stands."""
    return next(one for one in referee.campaign.all(kind) if words in (one.title if kind is Lead else one.name))


def listed(referee):
    return {line.end.title: line for line in referee.table.overlays.leads.list.lines}


def carried(referee):
    return [one.name for one in referee.campaign.borne_items if one.value]


def walk_to(referee, place):
    referee.prepare(PutParty(level=1, place=place, anyway=True))


def promise(referee, line, read_as):
    referee.push("Promise…", referee.table.now)
    referee.type(line)
    assert read_as in referee.reads(referee.popup)
    referee.press("Return")
    referee.push("Done", referee.table.now)


def follow_a_rumour(referee):
    referee.click(listed(referee)["A locksmiths’ school door in the Kettle Shop"])
    assert "Two hexes west of here. They know the way as far as 4950" in referee.reads(referee.popup)
    referee.push("Go towards it")
    assert referee.campaign.party.place.label == "4950"
    referee.press("Q")
    assert "A lead points here\nA locksmiths’ school door in the Kettle Shop (4850)" in referee.now
    referee.push("Enter", referee.table.now)
    referee.prepare(GoToRoom(room=3, anyway=True))
    assert "This is the place" in referee.now and "It is false." in referee.now
    referee.push("Take it all")
    assert find(referee, Lead, "locksmiths").state is LeadState.DONE
    walk_to(referee, referee.campaign.party.place)
    assert not any("locksmiths" in title for title in listed(referee))


def promise_oil_to_a_salvager(referee):
    referee.prepare(StartEncounter(name="Salvager", number="3"))
    referee.press("Shift+A")
    promise(referee, "a keg of oil tomorrow", read_as="To Gaspar the Heir Presumptive, by day 2.")
    referee.push("Move on", referee.table.now)
    assert listed(referee)["Promise: A keg of oil, for Gaspar the Heir Presumptive"].end.note == "4850, tomorrow"


def break_that_promise(referee):
    assert "Due tomorrow: A keg of oil" in referee.now
    assert find(referee, Faction, "Salvage").attitude == 1
    referee.push("Break or put off…")
    referee.pick("Break the promise")
    assert "Promise broken: A keg of oil" in referee.now
    assert find(referee, Lead, "keg of oil").state is LeadState.FAILED
    assert (find(referee, Person, "Gaspar").attitude, find(referee, Faction, "Salvage").attitude) == (-1, 0)


def side_with_the_salvagers_rivals(referee):
    referee.push("Factions", referee.table.overlays.leads)
    assert "The Lamplighters\nattitude 0\nRivals of the Salvage Families." in referee.reads(referee.popup)
    referee.click(referee.named("Side with the Lamplighters"))
    assert "The party sides with the Lamplighters against the Salvage Families" in referee.now
    assert [find(referee, Faction, name).attitude for name in ("Lamplighters", "Salvage")] == [1, -1]


def promise_a_cup_to_a_neighbour(referee):
    referee.push("Explore here")
    referee.click(referee.named("Talk: Kelda Stairfoot"))
    promise(referee, "the silver cup by day 9", read_as="To Kelda Stairfoot, by day 9.")


def find_a_haul_and_cache_the_bell(referee):
    referee.press("D")
    burrow = {"level": 1, "place": referee.campaign.party.place, "site": 1}
    only_the_haul = {"occupants": None, "trap": None, "choices": [], "treasure": HAUL}
    referee.prepare(MakeStructure(**burrow), EditRoom(**burrow, room=1, changes=only_the_haul))
    referee.prepare(EnterSite(site=1, anyway=True))
    referee.click(referee.table.room.take)
    assert "Treasure worth 8,200 sp" in referee.now
    referee.press("Shift+U", "Return", "U")
    assert [one.contents for one in pinned_caches(referee.campaign)] == ["A bronze bell"]
    assert (carried(referee), listed(referee)["Cached: A bronze bell"].end.note) == (["A silver cup"], "4950")


def hand_over_the_cup(referee):
    referee.press("Q")
    assert "Kelda Stairfoot is waiting" in referee.now
    referee.push("Hand over")
    assert "Promise kept" in referee.now and find(referee, Lead, "silver cup").state is LeadState.DONE
    assert (carried(referee), find(referee, Person, "Kelda").attitude) == ([], 1)


def come_back_for_the_bell(referee):
    referee.press("D")
    assert "The party’s cache\nA bronze bell, in The Greasy Burrow (4950, room 1)." in referee.now
    referee.push("Go in", referee.table.now)
    referee.push("Take it all")
    assert (carried(referee), pinned_caches(referee.campaign)) == (["A bronze bell"], [])


def lose_odo_and_take_an_heir(referee):
    odo = referee.campaign.living[2]
    referee.prepare(StartEncounter(name="Salvager", number="1"))
    assert "-1 for The Salvage Families" in referee.now  # they remember
    referee.push("Fight")
    strike(referee, odo.id, odo.hp)
    assert "Odo is down, at 0 hp" in referee.now
    referee.push("Dies")
    strike(referee, -1, 99)
    referee.press("Shift+I")
    referee.push("Bring one in now…")
    referee.type("Wen")
    referee.press("Return")
    assert "Wen joins the party as Odo’s heir" in referee.now
    assert [one.name for one in referee.campaign.living] == ["Brakka", "Ilse", "Maud", "Wen"]


def sell_the_bell_and_gain_a_level(referee):
    referee.press("U", "B", "Shift+B")
    town = referee.table.centre.views["town"]
    assert "8,000 sp brought up. The dead: Odo." in town.report.text()
    for deed in ("sell", "share", "level"):
        referee.click(town.business[deed].button)
    assert [(one.level, one.xp, one.coin) for one in referee.campaign.living] == [(2, 2_000, 2_000)] * 4
    assert [card.state.text() for card in cards(referee)] == ["level 2, 2,000 / 4,000 XP"] * 4


def find_the_secret(referee):
    referee.push("Go down again")
    assert "Expedition 2 begins" in referee.now and "Click an arrow" not in referee.now
    referee.press("E")
    referee.push("Look closer")
    assert "They have 1 of 3 clues to this level’s secret." in referee.now
    office = find(referee, Lead, "A poster").target
    walk_to(referee, office.hex_key[1])
    referee.push("Enter", referee.table.now)
    referee.prepare(GoToRoom(room=office.number, anyway=True))
    assert "The secret of the Closing Office" in referee.now and "went to lunch" in referee.now
    assert min(cards_in(referee.table.now), key=lambda card: card.y()).text().startswith("The secret of")
    assert find(referee, Lead, "A poster").state is LeadState.DONE


def go_down(referee):
    walk_to(referee, CENTRE)
    referee.press("Shift+S")
    assert referee.campaign.here.key == (2, CENTRE)
    assert "New ground: Level 2" in referee.now and "Clues to its secret: in " in referee.now


def test_a_season(referee, monkeypatch):
    def next_week(*, owed, told):
        """Closes the program, and starts it a week later. The recap opens with what is owed, and no other promise."""
        later = time.time() + WEEK
        referee.quit()
        monkeypatch.setattr(time, "time", lambda: later)
        title, *lines = referee.start().now.splitlines()
        assert (title, lines[: len(owed)]) == ("Last time", owed)
        assert not any("You have promised" in line for line in lines[len(owed) :])
        assert [words for words in told if words not in referee.now] == []
        referee.push("Begin game session")

    monkeypatch.setattr(new.secrets, "randbelow", lambda _: 1)
    begin(referee, "A Season", ["Brakka", "Ilse", "Odo", "Maud"])
    referee.die_off()
    follow_a_rumour(referee)
    promise_oil_to_a_salvager(referee)

    next_week(
        owed=["You have promised Gaspar the Heir Presumptive a keg of oil by day 2.", THE_JOB],
        told=["You followed up the rumour of a locksmiths’ school door in the Kettle Shop."],
    )
    break_that_promise(referee)
    side_with_the_salvagers_rivals(referee)
    promise_a_cup_to_a_neighbour(referee)

    next_week(
        owed=["You have promised Kelda Stairfoot the silver cup by day 9.", THE_JOB],
        told=["You broke your promise to Gaspar", "You sided with the Lamplighters against the Salvage Families."],
    )
    find_a_haul_and_cache_the_bell(referee)
    hand_over_the_cup(referee)

    next_week(
        owed=[THE_JOB],
        told=["You kept your promise to Kelda", "You have cached a bronze bell in the Greasy Burrow (4950)."],
    )
    come_back_for_the_bell(referee)
    lose_odo_and_take_an_heir(referee)

    next_week(owed=[THE_JOB], told=["You fought a salvager, and Odo died. Wen joined you."])
    sell_the_bell_and_gain_a_level(referee)

    next_week(owed=[THE_JOB], told=["Brakka, Ilse, Maud and Wen reached level 2.", "We left off in town."])
    find_the_secret(referee)
    go_down(referee)
    assert [one.ended is None for one in referee.campaign.all(Session)] == [False] * 5 + [True]
