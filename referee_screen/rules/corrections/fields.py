"""The table of what the opposite of an act can change back, and the words for what it cannot."""

from typing import NamedTuple

from referee_screen.model.activity import Agenda, Tasks
from referee_screen.model.campaign import Counters
from referee_screen.model.clock import Clock, Timer
from referee_screen.model.encounters.encounter import Encounter, Foe, Rout, Spoils
from referee_screen.model.encounters.hazard import Happening, Hazard
from referee_screen.model.journal import Session
from referee_screen.model.party import Character, Expedition, Hunger, Light, Party, Upkeep
from referee_screen.model.player_screen import PlayerScreenState
from referee_screen.model.rolls import Question
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.news import News
from referee_screen.model.story.people import Conversation, Person
from referee_screen.model.table import Deck, Table
from referee_screen.model.things.item import COIN, Cache, Item
from referee_screen.model.world import City, Faction, Hex, Level, Region, Structure

FOE = "foe"
"""Stands for a kind of record in `REVERSIBLE`, since a foe is only a part of the encounter."""

Owner = Character | Party | Faction | Person | Light | Item | Expedition | Foe


class Reversible(NamedTuple):
    """A field that can be changed back."""

    words: str
    least: int = 0
    most: int = 999_999_999
    supply: str = ""  # what it is an amount of, if that can be moved from one holder to another


# A number is changed back by the difference, as is each number of a mapping. A list gets back what it lost and loses
# what it gained. Anything else is set back, unless it has changed again. Fields are changed in this order.
REVERSIBLE: dict[str, dict[str, Reversible]] = {
    Character.kind: {
        "max_hp": Reversible("maximum hit points", 1, 9_999),
        "fatigue": Reversible("fatigue", most=999),
        "hp": Reversible("hit points", most=9_999),
        "exhaustion": Reversible("exhaustion", most=20),
        "xp": Reversible("XP"),
        "level": Reversible("level", most=99),
        "coin": Reversible("own coin", supply=COIN),
        "scores": Reversible("", most=99),
        "wounds": Reversible("wounds"),
        "used_today": Reversible("", most=999),
        "conditions": Reversible("conditions", most=99),
        "training": Reversible("training", most=99),
        "loyalty": Reversible("loyalty", most=99),
        "wages_owed": Reversible("wages owed"),
        "weapon": Reversible("weapon die"),
        "armour": Reversible("armour"),
        "shield": Reversible("shield"),
        "dead": Reversible("dead"),
        "retired": Reversible("retired as"),
    },
    Party.kind: {
        "purse": Reversible("the purse", supply=COIN),
        "haul": Reversible("treasure not yet shared out"),
        "lumens": Reversible("lumens", supply="lumens"),
        "flasks": Reversible("flasks", supply="flasks"),
        "torches": Reversible("torches", supply="torches"),
        "rations": Reversible("rations", supply="rations"),
        "stocks": Reversible(""),
    },
    FOE: {
        "hp": Reversible("hit points", most=9_999),
        "conditions": Reversible("conditions", most=99),
        "fate": Reversible("fate"),
    },
    Faction.kind: {"attitude": Reversible("attitude", -6, 6)},
    Person.kind: {"attitude": Reversible("attitude", -6, 6)},
    Light.kind: {
        "lit": Reversible("lit"),
        "failing": Reversible("failing"),
        "dry": Reversible("dry"),
        "steps_left": Reversible("burn steps left", 1),
    },
    Item.kind: {
        "name": Reversible("name"),
        "uses": Reversible("uses", 1),
        "slots": Reversible("slots", most=999),
        "value": Reversible("value"),
    },
    Expedition.kind: {
        "treasure": Reversible("treasure found"),
        "lumens": Reversible("lumens burnt"),
        "flasks": Reversible("flasks used"),
        "torches": Reversible("torches used"),
    },
}

_TIME, _MAP, _WHERE = "the time that passed", "the map", "where the party went"
_FACTIONS = "what the factions have done and plan"

# What the referee is told stays as it is, by kind or by kind and field. "" is bookkeeping, which is not mentioned.
# Whatever is in neither table is called by its kind or field.
IRREVERSIBLE: dict[str | tuple[str, str], str] = {
    **{kind.kind: "" for kind in (Counters, Agenda, Hazard, Happening, Question, Session, Upkeep, Tasks, Cache)},
    **{kind.kind: "" for kind in (PlayerScreenState, Table, Expedition, Item, Deck, Conversation)},
    **{kind.kind: _MAP for kind in (Hex, Structure, Level, Region, Faction)},
    **{
        (Faction.kind, field): _FACTIONS
        for field in ("goal", "past_goals", "grievance", "assets", "rival", "seat", "leader")
    },
    (Faction.kind, "contracts"): "what factions have been hired to do",
    **{(City.kind, field): _FACTIONS for field in ("next_faction_turn", "faction_turns")},
    News.kind: "the news of the factions",
    Lead.kind: "leads and promises",
    Person.kind: "who people are, and what they remember",
    (Person.kind, "dead"): "who has died",
    (Person.kind, "known_dead"): "",
    Clock.kind: "",
    (Clock.kind, "now"): _TIME,
    Timer.kind: "how far timers have run",
    Light.kind: "who carries a light, and how it burns",
    (Light.kind, "burnt"): "how far lights have burnt",
    Hunger.kind: "hunger",
    Ruleset.kind: "the rules",
    Encounter.kind: "the course of the encounter",
    Rout.kind: "where the foes fled",
    (Character.kind, "study"): "a course of training",
    **{(Party.kind, field): "" for field in ("not_for_sale", "coin_to_take", "buys_provisions")},
    Spoils.kind: "the spoils on offer",
    **{(Party.kind, field): _WHERE for field in ("level", "place", "inside", "room", "in_town")},
    **{(Party.kind, field): "the day’s march" for field in ("points_spent", "minutes_marched", "halted")},
    **{(Party.kind, field): "" for field in ("entered_by", "entered_at", "exit_is_free", "barred_at", "at_wonder")},
    **{(Party.kind, field): "" for field in ("came_from_room", "corridor_feet")},
    (Character.kind, "room"): _WHERE,
    **{(Character.kind, field): "" for field in ("hp_withheld", "hp_awaits_class", "items", "kit", "scouted")},
}
