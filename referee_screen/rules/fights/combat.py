"""Combat: changing a foe by hand, and the end of a fight with its spoils and XP."""

from typing import Literal

from pydantic import JsonValue

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import counted, listed
from referee_screen.model.activity import Activity, ActivityKind, Scale
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.encounter import Carcass, Encounter, Fate, Foe, Spoils
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.record import FrozenMap
from referee_screen.model.rolls import RollKind
from referee_screen.rules.core.action import Action, only_fields, replace_or_refuse, rule
from referee_screen.rules.core.resource_modes import tracks_coin, tracks_load
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import meetings, survivors
from referee_screen.rules.fights import escapes, initiative, morale
from referee_screen.rules.party import encumbrance, experience, on_watch
from referee_screen.rules.sheets import creatures
from referee_screen.rules.supplies import meals
from referee_screen.rules.time import activities


def rough_state(foe: Foe) -> str:
    """How hurt a foe is, as far as the players can tell by looking."""
    if foe.fate is not Fate.FIGHTING:
        return foe.fate.value
    return "unhurt" if foe.hp >= foe.max_hp else "hurt" if foe.hp * 2 > foe.max_hp else "badly hurt"


class EditFoe(Action):
    who: int
    changes: FrozenMap[str, JsonValue]


@rule("edit-foe")
def edit_foe(draft: Draft, action: EditFoe, dice: Dice) -> None:
    before = meetings.foe_in(meetings.current_encounter(draft), action.who)
    after = replace_or_refuse(before, **only_fields(action.changes, "hp", "max_hp", "name", "conditions", "fate"))
    draft.name_act(f"change {before.name}")
    if before.hp_unknown and (after.hp, after.max_hp) != (before.hp, before.max_hp):
        most = max(1, after.hp if after.hp != before.hp else after.max_hp)
        after = after.replace(hp=most if after.hp == before.hp else after.hp, max_hp=most, hp_unknown=False)
    elif after.hp < before.hp:
        initiative.come_to_blows(draft, dice)
    if after.hp != before.hp:
        draft.log_bookkeeping(Topic.FIGHT, f"{before.name}: {before.hp} → {after.hp} hp")
    morale.change_foes(draft, dice, [after])


class CheckMorale(Action):
    pass


@rule("check-morale")
def check_morale(draft: Draft, action: CheckMorale, dice: Dice) -> None:
    draft.name_act("check morale")
    if not survivors.able_to_run(draft, draft.edit(meetings.current_encounter(draft), last_blow="").standing):
        raise Refusal("Nobody is left to lose heart.")
    morale.roll_morale(draft, dice)


Ending = Literal["is over", "they surrender", "they flee", "the party flees", "the party surrenders"]
"""How an encounter ends. History stores these values, and the journal prints them."""

_PARTY_BEATEN: tuple[Ending, ...] = ("the party flees", "the party surrenders")
_FOES_BEATEN: dict[Ending, Fate] = {"they surrender": Fate.SURRENDERED, "they flee": Fate.FLED}


class EndEncounter(Action):
    moves_play_on = True
    declines_choices = False

    how: Ending = "is over"


@rule("end-encounter")
def end_encounter(draft: Draft, action: EndEncounter, dice: Dice) -> None:
    encounter, how = meetings.current_encounter(draft), action.how
    draft.name_act("end the fight" if encounter.round else "end the encounter")
    if how == "the party flees" and draft.rules.flight.in_use and escapes.pursuers(draft, encounter):
        action.refuse_unless_overridden("They would give chase. Flee, and roll for it.")
    close_encounter(draft, dice, how)
    if how == "the party flees" and tracks_load(draft):
        encumbrance.audit_encumbrance(draft, encumbrance.AuditEncumbrance(), dice)
        draft.name_act("flee")
    activities.finish_walking(draft)
    if encounter.round and (minutes := draft.rules.combat.turns * draft.rules.time.turn_minutes):
        on_watch.call_off_tasks(draft, draft.present)
        turn = Activity(kind=ActivityKind.TURN, name="fight", scale=Scale.TURNS, minutes=minutes)
        activities.begin(draft, turn, sparing=(ActivityKind.DAY_OF_REST, ActivityKind.HALT))
    elif not draft.agenda.is_running:
        meetings.meet_what_waits(draft, dice)


def close_encounter(draft: Draft, dice: Dice, how: Ending) -> None:
    """Removes the encounter, writes how it ended, and offers its spoils. It takes no time."""
    encounter = meetings.current_encounter(draft)
    meetings.leave(draft, encounter, driven_off=how in _PARTY_BEATEN, beaten=how in _FOES_BEATEN)
    fate, affected = _FOES_BEATEN.get(how, Fate.FIGHTING), encounter.standing
    if fate is Fate.FLED:
        affected = survivors.able_to_run(draft, affected)
        survivors.take_flight(draft, encounter, affected)
    foes = [foe.replace(fate=fate) if foe in affected else foe for foe in encounter.foes]
    _log_ending(draft, encounter, foes, how)
    if how not in _PARTY_BEATEN:
        _offer_spoils(draft, dice, encounter, foes)
    if encounter.round:
        _give_xp(draft, encounter, foes)


def _give_xp(draft: Draft, encounter: Encounter, foes: list[Foe]) -> None:
    """Gives the XP for the beaten foes. Those who fled are not counted, since they can be met again."""
    beaten = _beaten(draft, encounter, foes)
    worth = {foe.id: creatures.xp_for(draft, encounter.creature_of(foe)) for foe in beaten}
    unknown = [foe for foe in beaten if worth[foe.id] is None and draft.rules.game.creature_xp]
    note = f"The worth of {listed(encounter.names_of(unknown))} is not known." if unknown else ""
    experience.earn_for_a_fight(draft, sum(xp or 0 for xp in worth.values()), note)


def _log_ending(draft: Draft, encounter: Encounter, foes: list[Foe], how: Ending) -> None:
    def totals(*fates: Fate) -> str:
        rounds = [counted(encounter.round, "round")] if encounter.round else []
        counts = {fate: sum(foe.fate is fate for foe in foes) for fate in fates}
        said = [*rounds, *(f"{count} {fate}" for fate, count in counts.items() if count)]
        return f"{', '.join(said)}." if said else ""

    alone = {"they surrender": "it surrenders", "they flee": "it flees"} if len(foes) == 1 else {}
    ending = "" if how == "is over" else f": {how}"
    title = f"The {'fight' if encounter.round else 'encounter'} with {encounter.title}"
    title += f": {alone.get(how, how)}" if ending else " is over"
    text = totals(Fate.DEAD, Fate.FLED, Fate.SURRENDERED)
    if encounter.is_all_shown and (text or ending):
        player_text = f"{title}. {text}".strip()
    elif encounter.shown and encounter.round:
        player_text = f"The fight with {encounter.as_shown.title}{ending or ' is over'}."
    elif encounter.round:
        # To count those who fled would tell the players how many there were.
        player_text = f"A fight{ending}. {totals(Fate.DEAD, Fate.SURRENDERED)}"
    else:
        player_text = ""
    topic = Topic.FIGHT if encounter.round else Topic.ENCOUNTER
    draft.log(topic, title, text, player_text=player_text, weight=Weight.PLAIN if text else Weight.QUIET)


def _beaten(campaign: Campaign, encounter: Encounter, foes: list[Foe]) -> list[Foe]:
    helpless = [foe for foe in foes if encounter.round and survivors.is_helpless(campaign, foe)]
    return [foe for foe in foes if foe.fate in (Fate.DEAD, Fate.SURRENDERED) or foe in helpless]


def _offer_spoils(draft: Draft, dice: Dice, encounter: Encounter, foes: list[Foe]) -> None:
    """Puts on offer the largest edible carcass, and the treasure of those who were beaten."""
    beaten = _beaten(draft, encounter, foes)
    edible = [foe for foe in beaten if foe.fate is Fate.DEAD and encounter.creature_of(foe).edible]
    best = max(edible, key=lambda foe: foe.max_hp) if edible and meals.meals_matter(draft) else None
    carcass = best and Carcass(creature=encounter.creature_of(best), hp=best.max_hp, shown=encounter.shows(best.id))
    hoards = [encounter.creatures[which].treasure for which in sorted({foe.creature for foe in beaten})]
    coin = sum(
        max(0, dice.roll("spoils", "Treasure", one, RollKind.DETAILS)) for one in hoards if one and tracks_coin(draft)
    )
    if carcass or coin:
        old = draft.get(Spoils) or Spoils()  # of a fight just before, in the same place
        coin = min(old.coin + coin, 999_999_999)
        draft.put(Spoils(carcass=carcass or old.carcass, coin=coin, source=encounter.title))
        if draft.unreported:
            draft.log_bookkeeping(
                Topic.TREASURE,
                f"{draft.rules.money.words(coin)} is there for the taking" if coin else "They have no treasure",
            )
