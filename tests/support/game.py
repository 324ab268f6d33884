"""A campaign played through the real engine, with dice typed in as a referee types them."""

import sqlite3
from contextlib import closing
from functools import lru_cache
from unittest.mock import patch

from referee_screen.engine.engine import Engine
from referee_screen.engine.new import new_records
from referee_screen.hexes.grid import Direction
from referee_screen.model.activity import StandingOrders, WhenWeary
from referee_screen.model.campaign import Campaign
from referee_screen.model.change import Change
from referee_screen.model.party import Character
from referee_screen.model.rolls import Answer, RollKind
from referee_screen.model.ruleset import CombatDepth
from referee_screen.model.ruleset.ruleset import SWITCHED_SECTIONS, Ruleset
from referee_screen.rules.party.characters import EditCharacter
from referee_screen.rules.party.scores import SetScore
from referee_screen.rules.referee.house_rules import ChangeRule
from referee_screen.rules.referee.rulings import ChooseOwnDice
from referee_screen.rules.time.activities import ResumeActivity
from referee_screen.rules.travel.departure import Move
from referee_screen.storage.file.database import Database
from referee_screen.storage.file.schema import blank_database
from referee_screen.storage.store import Store

N, NE, SE, S, SW, NW = Direction
CAVERN, NEIGHBORHOOD, PASSAGES, MAZE, SPECIAL, UNIQUE = range(1, 7)
REST, PUSH_ON = 0, 1
HOUR, DAY = 60, 24 * 60

# What a roll shows when a test does not say. A sign costs nothing and stops nothing.
QUIET = {"Hazard die": 5, "Terrain": PASSAGES, "Going": 4, "Exits": 4, "Which": 1, "Secret": 20, "Blockage ": 20}
QUIET |= {"Event die": 6, "Wandering die": 6, "Exploration check": 10, "Across the way": 3, "Faction ": 2}


def without(rules, *sections):
    return rules.replace(**{name: getattr(rules, name).replace(in_use=False) for name in sections})


def plain_rules(rules):
    """The rules with every switched section off, as the first release played."""
    rules = without(rules, *SWITCHED_SECTIONS).replace(resources=rules.resources.replace(load="abstract"))
    is_our_game = rules.combat.depth is CombatDepth.TARGET_NUMBERS
    return rules.replace(combat=rules.combat.replace(depth=CombatDepth.HIT_POINTS)) if is_our_game else rules


def unpeopled_records(*arguments, **options):
    """The records of a new campaign without regions, people or factions that act, which roll hexes ahead."""
    records = new_records(*arguments, **options)
    return [one.without_story() if isinstance(one, Ruleset) else one for one in records]


def plain_records(*arguments, **options):
    """The records of a new campaign under `plain_rules`."""
    return [plain_rules(one) if isinstance(one, Ruleset) else one for one in new_records(*arguments, **options)]


def _game_records(names, *, full, peopled, **options):
    records = (new_records if peopled else unpeopled_records if full else plain_records)("Test", names, **options)
    return [StandingOrders(when_weary=WhenWeary.ASK) if isinstance(one, StandingOrders) else one for one in records]


@lru_cache(maxsize=24)
def _stored_once(names, **options):
    """The bytes of a new game's database, and the records that are read back from it."""
    connection = blank_database()
    with closing(Store(Database(connection))) as store:
        store.write([Change(None, record) for record in _game_records(names, **options)])
        return connection.serialize(), store.load().records()


def _copied_engine(names, answerer, **options):
    """An engine on a copy of that database. It starts with the records that were read from the original."""
    contents, records = _stored_once(tuple(names), **options)
    connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    connection.deserialize(contents)
    store = Store(Database(connection))
    with patch.object(store, "load", lambda lazily: Campaign(records)):
        return Engine(store, answerer)


class Game:
    """It plays by `plain_rules`, unless it is `full`. A `peopled` one has every rule of a new campaign.

    A `copied` one starts from a copy of the database that was made for an earlier game with the same options.
    """

    def __init__(self, names, *, scripted=True, seed=1, full=False, peopled=False, copied=False, **options):
        self.script, self.asked = {}, []
        options |= {"seed": seed, "full": full, "peopled": peopled}
        if copied and seed is not None and "pack" not in options:
            self.engine = _copied_engine(names, self._answer, **options)
        else:
            self.engine = Engine(Store.in_memory(_game_records(names, **options)), self._answer)
        self.campaign = self.engine.campaign
        self.start = self.campaign.clock.now
        if scripted:
            self.do(ChooseOwnDice(kinds=tuple(RollKind)))

    def _answer(self, question):
        label = question.slot.label
        self.asked.append(label)
        for words, values in self.script.items():
            if words in label and values:
                return Answer(slot=question.slot, value=values.pop(0))
        if question.options:
            return None
        return Answer(slot=question.slot, value=next((v for k, v in QUIET.items() if label.startswith(k)), None))

    def dice(self, label, *values):
        """The next rolls or choices whose label holds these words."""
        self.script.setdefault(label, []).extend(values)
        return self

    def hazards(self, *faces):
        return self.dice("Hazard die", *faces)

    def do(self, *actions):
        for action in actions:
            self.engine.do(action)
        return self

    def through(self, *actions):
        """Does each, resuming at every stop."""
        for action in actions:
            self.do(action)
            while self.campaign.agenda.activity:
                self.do(ResumeActivity())
        return self

    def go(self, *directions):
        return self.do(*(Move(direction=direction) for direction in directions))

    def rule(self, section, **options):
        return self.do(*(ChangeRule(section=section, option=key, value=value) for key, value in options.items()))

    def die_off(self):
        return self.rule("hazard", every_turns=0).rule("time", hour_scale="never")

    def track(self, **settings):
        """Light or food, by its setting."""
        resources = self.campaign.rules.resources
        return self.rule(
            "resources", **{name: dict(getattr(resources, name), setting=one) for name, one in settings.items()}
        )

    def scores(self, name, /, **scores):
        who = self.id(name)
        return self.do(*(SetScore(who=who, score=score, value=value) for score, value in scores.items()))

    def id(self, name):
        return self.who(name).id

    def who(self, name):
        return next(one for one in self.characters if one.name == name)

    def edit(self, name, /, **fields):
        who = self.who(name).id
        return self.do(*(EditCharacter(who=who, field=field, value=value) for field, value in fields.items()))

    def edit_all(self, **fields):
        for character in self.characters:
            self.edit(character.name, **fields)
        return self

    @property
    def characters(self):
        return self.campaign.all(Character)

    @property
    def exhaustion(self):
        return [character.exhaustion for character in self.characters]

    @property
    def elapsed(self):
        return self.campaign.clock.now - self.start

    @property
    def lumens(self):
        return self.campaign.party.lumens

    @property
    def journal(self):
        return self.engine.store.entries()[::-1]

    @property
    def last(self):
        return self.journal[-1]

    @property
    def titles(self):
        return [entry.title for entry in self.journal]

    @property
    def player_text(self):
        """All that the players' recap is made from."""
        return " ".join(entry.player_text for entry in self.journal)

    @property
    def hazard_rolls(self):
        """The minutes since the start at which the die was rolled."""
        rolled = [entry for entry in self.journal if any(roll.kind is RollKind.HAZARD for roll in entry.rolls)]
        return [entry.minute - self.start for entry in rolled]

    def roll(self, label):
        """The latest roll with these words in its label, and its entry."""
        return next((e, roll) for e in self.journal[::-1] for roll in e.rolls if label in roll.slot.label)


def state(engine):
    """Everything stored but history."""
    return {(record.kind, record.key): record for record in (*engine.campaign.records(), *engine.store.entries())}
