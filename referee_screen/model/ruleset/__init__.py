"""Every number, die and option of the game. The values are in resources/rulesets, and each campaign has a copy."""

from referee_screen.model.options import Ability
from referee_screen.model.ruleset.city import Day, Ground, Layout, Price, Sealed, Stocking, StructureKind
from referee_screen.model.ruleset.encounters import CombatDepth, Initiative, Insight, Repair, Skill, Sort
from referee_screen.model.ruleset.party import Complication, Extra, ExtraScore, Procedure
from referee_screen.model.ruleset.ruleset import Ruleset
from referee_screen.model.ruleset.supplies import HungerStage, LightMethod, Resource, Stock, Tracking, Ware
from referee_screen.model.ruleset.time import Effect, HazardFace, HourScale

__all__ = [
    "Ability",
    "CombatDepth",
    "Complication",
    "Day",
    "Effect",
    "Extra",
    "ExtraScore",
    "Ground",
    "HazardFace",
    "HourScale",
    "HungerStage",
    "Initiative",
    "Insight",
    "Layout",
    "LightMethod",
    "Price",
    "Procedure",
    "Repair",
    "Resource",
    "Ruleset",
    "Sealed",
    "Skill",
    "Sort",
    "Stock",
    "Stocking",
    "StructureKind",
    "Tracking",
    "Ware",
]
