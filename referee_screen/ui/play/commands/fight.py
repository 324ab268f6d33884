"""The commands of encounters and fights."""

from collections.abc import Iterator
from functools import partial

from referee_screen.common.formatting import capitalised
from referee_screen.model.encounters.encounter import Aspect
from referee_screen.model.ruleset import CombatDepth, Initiative
from referee_screen.rules.core.resource_modes import tracks_coin
from referee_screen.rules.encounters import encounter_edits, signs
from referee_screen.rules.fights import combat, initiative
from referee_screen.rules.indoors import split_party
from referee_screen.rules.travel import pursuit
from referee_screen.ui import forms
from referee_screen.ui.core.command import Command, Only
from referee_screen.ui.play.commands.group import CommandGroup

END = "Encounter/End the encounter"
METHOD = "Encounter/Initiative"
DEPTH = "Encounter/Attacks are resolved"
_ENDINGS: dict[combat.Ending, str] = {
    "is over": "It is over",
    "they surrender": "They surrender",
    "they flee": "They flee",
    "the party flees": "The party flees",
    "the party surrenders": "The party surrenders",
}


class FightCommands(CommandGroup):
    def _commands(self) -> Iterator[Command]:
        campaign, sends, menu = self._campaign, self._sends, "Encounter"

        met = Only("in an encounter", lambda: campaign.encounter is not None)
        fighting = Only("in a fight", lambda: campaign.encounter and campaign.encounter.round)

        def chases() -> bool:
            return campaign.rules.flight.in_use

        def shown() -> bool:
            return bool(campaign.encounter and campaign.encounter.is_all_shown)

        yield Command(
            "encounter",
            "Start an encounter…",
            menu,
            self._opens(lambda: forms.meeting.start_encounter),
            ("M",),
            "From the bestiary, or from any stat line.",
            lambda: "More join the fight…" if fighting() else "Start an encounter…",
        )
        yield Command("roll-encounter", "Roll a random encounter", menu, sends(signs.RollEncounter), ("Shift+M",))
        tip = "First a sign. After that an odd roll repeats it, and an even one brings what left it."
        yield Command("roll-signs", "Roll for signs of a creature", menu, sends(signs.RollSigns), tip=tip)
        yield Command(
            "shake-off",
            "Shake off what is stalking",
            menu,
            sends(signs.ShakeOff),
            enabled=Only("when the party has found a creature’s signs", lambda: campaign.hazard.stalker is not None),
        )
        yield Command(
            "next-round",
            "Fight, or begin a new round",
            menu,
            sends(lambda: initiative.NextGo(whole_round=True)),
            ("I",),
            "Rolls initiative.",
            enabled=met,
            starts_group=True,
        )
        yield Command(
            "next-go",
            "Pass to whoever is next",
            menu,
            sends(initiative.NextGo),
            tip="Enter does this in a fight.",
            enabled=fighting,
        )
        yield Command(
            "blow", "Attack or damage a fighter…", menu, self._opens(lambda: forms.meeting.strike), ("Y",), enabled=met
        )
        together = sends(lambda: self._controller.attention.all_attack(campaign))
        yield Command(
            "attack-together",
            "The whole side attacks",
            menu,
            together,
            tip="All the foes, or all the party, make the attacks that they have left in this go.",
            enabled=fighting,
            shown=lambda: campaign.rules.combat.depth is not CombatDepth.HIT_POINTS,
        )
        tip = "Damage, healing, a condition or a save for any of the foes and the party, as from a spell."
        several = self._opens(lambda: forms.fighting.for_fighters)
        yield Command(
            "several-fighters", "Damage, heal or roll for several fighters…", menu, several, tip=tip, enabled=met
        )
        tip = "Disarm, trip, shove or blind: an attack roll that gives a condition in place of damage."
        manoeuvre = self._opens(lambda: forms.fighting.manoeuvre)
        yield Command("manoeuvre", "A manoeuvre…", menu, manoeuvre, tip=tip, enabled=met, shown=chases)
        yield Command(
            "call-the-others",
            "Call the others",
            menu,
            sends(split_party.CallTheOthers),
            tip="Those of a split party who are in other rooms come running, to help or rescue a scout.",
            enabled=Only("in an encounter, with the party split", lambda: met() and split_party.other_rooms(campaign)),
        )
        yield Command("morale", "Check morale", menu, sends(combat.CheckMorale), ("Shift+Y",), enabled=met)
        yield Command(
            "reaction",
            "Roll their reaction again",
            menu,
            sends(lambda: encounter_edits.ChangeEncounterPart(aspect=Aspect.REACTION)),
            tip="It is rolled as each encounter begins, and stands on its card in Now.",
            enabled=Only("in an encounter", lambda: campaign.encounter and Aspect.REACTION in campaign.encounter.parts),
        )
        bribe, tip = self._opens(lambda: forms.meeting.bribe), "Give them coin from the purse, for a better reaction."
        yield Command("bribe", "Bribe them…", menu, bribe, tip=tip, enabled=met, shown=lambda: tracks_coin(campaign))
        show = sends(lambda: encounter_edits.ShowCreature(shown=not shown()))
        tip = "The players’ screen has their name and rough state only once they are shown."
        yield Command("show-creature", "Show them to the players", menu, show, ("V",), tip, enabled=met, checked=shown)
        for how, title in _ENDINGS.items():
            end = sends(partial(combat.EndEncounter, how=how))
            keys = ("Shift+I",) if how == "is over" else ()
            is_shown = (lambda: not chases()) if how == "the party flees" else None
            yield Command(f"end-{how.replace(' ', '-')}", title, END, end, keys, enabled=met, shown=is_shown)
        tip = "Run away, retreat or escape. It shows the odds before anything is rolled."
        flee = self._opens(lambda: forms.fighting.flee)
        yield Command("flee", "The party flees…", END, flee, ("Shift+Q",), tip, enabled=met, shown=chases)
        yield Command(
            "give-chase",
            "Give chase",
            END,
            sends(pursuit.GiveChase),
            tip="Pursue the foes who have just fled.",
            enabled=Only("when foes have just fled", lambda: pursuit.rout_to_chase(campaign) is not None),
            shown=chases,
        )
        for method in Initiative:
            yield Command(
                f"initiative-{method.name.lower()}",
                capitalised(method.words),
                METHOD,
                sends(partial(initiative.SetInitiative, method=method)),
                checked=partial(lambda one: campaign.rules.combat.initiative is one, method),
            )
        for depth in CombatDepth:
            yield self._option(DEPTH, capitalised(depth.words), "combat", "depth", depth)
