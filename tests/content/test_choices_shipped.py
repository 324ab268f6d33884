"""The shipped rows have buttons for every roll, cost and gain that their words name, and every button works."""

import re

import pytest

from referee_screen.content.shipped import shipped_tables
from referee_screen.engine.transaction import Transaction
from referee_screen.hexes.grid import CENTRE
from referee_screen.hexes.terms import Side
from referee_screen.model.choices import Afterwards, Choice, ItemOutcome, Trial
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.hazard import Happening
from referee_screen.model.journal import Entry
from referee_screen.model.reference import to_happening, to_side
from referee_screen.model.story.plots import LeadSort
from referee_screen.model.table import Row, Setting, Table
from referee_screen.model.things.item import COIN, SUPPLIES
from referee_screen.model.world import Blockage, Faction
from referee_screen.rules.choices.offers import TakeChoice
from referee_screen.rules.choices.wording import choice_words
from referee_screen.rules.indoors.rooms import EnterSite
from referee_screen.rules.party.scores import score_for
from referee_screen.rules.structures.structure_edits import AddSite
from referee_screen.rules.tables import bestiary
from referee_screen.rules.tables.table_rolls import suits
from referee_screen.rules.time.activities import ResumeActivity
from referee_screen.rules.travel.waiting import Wait
from referee_screen.rules.world.sides import set_side
from tests.support.button_words import choices_in, outcomes_in, undone
from tests.support.game import N

# How the ids of the tables begin. A line to read aloud cannot have buttons, so it must name nothing that needs one.
PLAYED = (
    "local-effects",
    "room-",
    "rooms-",
    "treasure",
    "blockages",
    "landmarks",
    "districts",
    "lines-",
    "enchanted",
    "structure-stories",
)


def has_buttons(row):
    return row.choices or row.treasure or row.lead or row.secret or row.goal


TABLES = [table for table in shipped_tables() if table.id.startswith(PLAYED)]
WITH_BUTTONS = [table for table in shipped_tables() if any(map(has_buttons, table.rows))]

HEARD = tuple(f"{sort.capitalize()}: " for sort in LeadSort)


def made_up(text, *outcomes, **choice):
    return Row(
        low=1, high=1, text=text, choices=[Choice(label="Do it", outcomes=outcomes, **choice)] if outcomes else ()
    )


@pytest.mark.parametrize(
    ("row", "missing"),
    [
        (made_up("A cat turns over, and checks its tail. The stakes are [2d4] buttons."), []),
        (made_up("All save or take 1d6."), ["damage", "a save", "1d6"]),
        (made_up("All save or take 1d6.", {"do": "damage"}), ["a save"]),
        (made_up("All save or take 2d6.", {"do": "damage"}, trial=Trial.SAVE), ["2d6"]),
        (made_up("All save or take 1d6.", {"do": "damage"}, trial=Trial.SAVE), []),
        (made_up("A ride saves an hour.", {"do": "time", "turns": "6", "saved": True}), []),
        (made_up("A turn gathers 1d4+1 lumens.", {"do": "supply", "amount": "1d4+1"}), ["time"]),
        (made_up("[1d4] lumens.", {"do": "supply", "amount": "1d4"}), ["[1d4] is rolled apart from its button"]),
        (made_up("The toll is 1,500 sp.", {"do": "coin", "amount": "500"}), ["1500"]),
        (made_up("Owe 1,500 sp.", {"do": "timer", "name": "1,500 sp falls due"}), []),
        (made_up("A Strength check, or one exhaustion.", {"do": "fatigue"}), ["exhaustion", "a check"]),
        (made_up("On a 1 in 6, a hazard roll and 50 XP."), ["XP", "a chance", "a hazard roll", "50"]),
        (made_up("A badge, worth +1 on reactions."), ["a bonus or penalty"]),
        (made_up("A ring: [2d6x50] sp."), ["coin", "[2d6x50] is rolled apart from its button"]),
        (made_up("A ring: [2d6x50] sp.").replace(treasure=[ItemOutcome(name="Ring")]), []),
    ],
    ids=lambda one: one.text if isinstance(one, Row) else "",
)
def test_words_without_their_buttons_are_noticed(row, missing):
    assert undone(row) == missing


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.id)
def test_every_roll_cost_and_gain_in_the_words_has_its_button(table):
    assert {row.words: missing for row in table.rows if (missing := undone(row))} == {}


def test_a_check_is_of_the_score_that_the_words_name(full_game):
    for row in (row for table in TABLES for row in table.rows):
        named = set(re.findall(r"(Strength|Dexterity|Constitution|Intelligence|Wisdom|Charisma) check", row.text))
        rolled = {score_for(full_game.campaign, one.ability) for one in choices_in(row) if one.trial is Trial.CHECK}
        assert named <= rolled or not rolled, row.words


def test_everything_that_an_outcome_names_is_there(full_game):
    campaign, rules = full_game.campaign, full_game.campaign.rules
    supplies = {*SUPPLIES, *(one.name for one in rules.resources.others)} - {COIN}
    kit = {"spike", "listening", *(piece for kind in rules.complications.kinds for piece in kind.kit)}

    def is_a_number(option):
        section, _, name = option.partition(".")
        return type(getattr(getattr(rules, section, None), name, None)) in (int, float)

    is_there = {
        "encounter": lambda one: not one.creature or bestiary.creature_named(campaign, one.creature),
        "attitude": lambda one: not one.faction or sum(one.faction in f.name for f in campaign.all(Faction)) == 1,
        "complication": lambda one: one.name in {kind.name for kind in rules.complications.kinds},
        "table": lambda one: campaign.get(Table, one.table),
        "lead": lambda one: any(one.row in ("", row.name) for row in campaign.one(Table, one.table).rows),
        "supply": lambda one: one.supply in supplies,
        "rule": lambda one: is_a_number(one.option),
        "item": lambda one: set(one.counts_as) <= kit,
    }
    outcomes = [one for table in WITH_BUTTONS for row in table.rows for one in outcomes_in(row)]
    assert [one for one in outcomes if one.do in is_there and not is_there[one.do](one)] == []


def test_every_table_of_local_effects_has_several_rows_for_each_setting_and_saves_time_only_in_the_open():
    for table in (table for table in TABLES if table.id.startswith("local-effects")):
        for setting in (Setting.OPEN, Setting.INDOORS):
            assert sum(suits(row, setting) for row in table.rows) >= 3, (table.id, setting)
        rides = [row for row in table.rows if any(one.do == "time" and one.saved for one in outcomes_in(row))]
        assert [row.name for row in rides if row.suits is not Setting.OPEN] == []


def changes_from(campaign, action):
    """What the engine makes of an action and the time that it takes. Nothing is saved."""
    transaction = Transaction(campaign, None)
    if transaction.step(action):
        transaction.run_agenda()
    return [change for step in transaction.steps for change in step.changes]


def test_every_way_through_a_blockage_has_a_price_opens_it_and_can_be_tried_again(new_game):
    game = new_game(full=True, scripted=False, radius=2).die_off()
    for row in game.campaign.one(Table, "blockages").rows:
        assert row.choices, row.name
        for number, choice in enumerate(row.choices):
            assert any(one.do != "way" for one in (*choice.outcomes, *choice.failure)), choice.label
            assert choice.afterwards is Afterwards.EVERYTHING, choice.label
            blocked, passed = Draft(game.campaign), [one.replace(trial=Trial.NONE) for one in row.choices]
            set_side(blocked, blocked.here, N, Side.BLOCKED, Blockage(side=N, name=row.name, text="", choices=passed))
            action = TakeChoice(source=to_side(*blocked.here.key, N), choice=number, anyway=True)
            blocked.apply(changes_from(blocked, action))
            if blocked.agenda.activity:  # the noise has brought something
                blocked.apply(changes_from(blocked, ResumeActivity()))
            assert (blocked.here.sides[N], blocked.here.blockage(N)) == (Side.OPEN, None), choice.label


def each_way(choice):
    """The choice, and then its success and its failure made certain, since one press would try only one of them."""
    yield choice
    if choice.trial is not Trial.NONE:
        for outcomes in filter(None, (choice.success, choice.failure)):
            yield choice.replace(trial=Trial.NONE, outcomes=(), success=outcomes, failure=())


def press(campaign, title, choice):
    """Presses a button, and returns the titles written in the journal."""
    offered = Draft(campaign)
    happening = offered.put(Happening(id=offered.new_id(), title=title, choices=(choice,)))
    changes = changes_from(offered, TakeChoice(source=to_happening(happening.id), choice=0, anyway=True))
    return [change.after.title for change in changes if isinstance(change.after, Entry)]


def test_every_button_can_be_pressed(new_game):
    outside, inside = (new_game(peopled=True, scripted=False, radius=3).die_off() for _ in range(2))
    outside.do(Wait(minutes=1))  # so that no press has the factions to seat
    inside.do(AddSite(level=1, place=CENTRE, kind="maze"), EnterSite(site=1, anyway=True))
    for table in WITH_BUTTONS:
        for row in table.rows:
            is_indoors = row.suits is Setting.INDOORS or table.id.startswith(("room", "treasure")) or row.secret
            is_indoors = is_indoors or (row.lead and not row.lead.outdoors)
            campaign = (inside if is_indoors else outside).campaign
            reward = [Choice(label="The reward", success=row.lead.reward)] if row.lead and row.lead.reward else []
            for choice in (*choices_in(row), *reward):
                assert len(choice.label) < 26, choice.label
                assert choice_words(campaign, choice) or choice.success_text, choice.label
                for way in each_way(choice):
                    titles = press(campaign, "Pressed", way)
                    assert any(title.startswith("Pressed: ") for title in titles), row.words
                    if way.trial is Trial.NONE and any(one.do == "lead" for one in (*way.outcomes, *way.success)):
                        assert any(title.startswith(HEARD) for title in titles), row.words
