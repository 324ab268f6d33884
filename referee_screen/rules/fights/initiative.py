"""Initiative: the turn order of a fight, round after round. A "go" is one place in that order."""

from collections.abc import Sequence

from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.encounter import CombatSide, Encounter, Foe, Go
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character
from referee_screen.model.rolls import RollKind
from referee_screen.model.ruleset import Ability, Initiative
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import encounter_parts, meetings, survivors, unknown_foes
from referee_screen.rules.fights import strikes
from referee_screen.rules.party import scores
from referee_screen.rules.referee import house_rules
from referee_screen.rules.supplies import light

_ONCE = (Initiative.SIDES_ONCE, Initiative.EACH_ONCE)
_SURPRISE = "Surprise"
_FIRST_BLOW = "First blow"
_AMBUSH = Go(side=CombatSide.FOES, phase=_SURPRISE)
_ONE_SIDED = (_SURPRISE, _FIRST_BLOW)  # rounds in which only one side acts
_QUICKNESS = Ability.PHYSICAL_GRACE_ATTACK


def fighters(campaign: Campaign) -> list[Character]:
    """The characters who are present and on their feet."""
    return [one for one in campaign.present if not campaign.is_down(one)]


def actors(campaign: Campaign, encounter: Encounter, go: Go) -> list[int]:
    """The ids of the characters and foes who may act in this go."""
    party = [one.id for one in fighters(campaign)] if go.side is not CombatSide.FOES else []
    foes = [foe.id for foe in encounter.standing] if go.side is not CombatSide.PARTY else []
    return [who for who in (*party, *foes) if go.who in (None, who)]


def next_to_strike(campaign: Campaign, encounter: Encounter, *, at_foe: bool) -> int | None:
    """Who attacks next: the first whose go it is and who has not yet struck, or else anybody on that side."""
    side = actors(campaign, encounter, Go(side=CombatSide.PARTY if at_foe else CombatSide.FOES))
    up = actors(campaign, encounter, encounter.go) if encounter.go else []
    everyone: list[Foe | Character] = [*encounter.standing, *fighters(campaign)]
    helpless = {one.id for one in everyone if one.conditions and survivors.is_helpless(campaign, one)}
    begun = {
        one.who for one in strikes.made_so_far(encounter)
    }  # they have more attacks to make, unless they have acted

    def rank(who: int) -> tuple[bool, ...]:
        return who in helpless, who not in up, who in encounter.acted, who not in begun

    return min(side, key=rank, default=None)


def who_is_up(campaign: Campaign, encounter: Encounter) -> int | None:
    """The one fighter to attend to in this go: the first who is able to act, and has not."""
    up = actors(campaign, encounter, encounter.go) if encounter.go else []
    sides = dict.fromkeys(who > 0 for who in up)
    strikers = (next_to_strike(campaign, encounter, at_foe=is_party) for is_party in sides)
    return min(filter(None, strikers), key=lambda who: who in encounter.acted, default=None)


def yet_to_attack(campaign: Campaign, encounter: Encounter, side: CombatSide) -> list[int]:
    """Those of one side whose go it is, who are able to act and who have attacks left."""
    up = actors(campaign, encounter, encounter.go) if encounter.go else []
    everyone: Sequence[Foe | Character] = encounter.standing if side is CombatSide.FOES else fighters(campaign)
    waiting = (one for one in everyone if one.id in up and one.id not in encounter.acted)
    return [one.id for one in waiting if not (one.conditions and survivors.is_helpless(campaign, one))]


def striker_at(campaign: Campaign, encounter: Encounter, target: int) -> int | None:
    """Who would attack this target, or None before the fight begins.

    An `Attack` that names its attacker stays theirs if the go passes on while it waits for a roll.
    """
    return next_to_strike(campaign, encounter, at_foe=target < 0) if encounter.round else None


def name_of(campaign: Campaign, encounter: Encounter, who: int) -> str:
    one = encounter.foe(who) or campaign.get(Character, who)
    return one.name if one else "Somebody"


def go_words(campaign: Campaign, encounter: Encounter, go: Go, *, for_players: bool = False) -> str:
    hidden = for_players and not encounter.shown
    if go.who is not None:
        is_secret = for_players and go.who < 0 and not encounter.shows(go.who)
        return "The enemy" if is_secret else name_of(campaign, encounter, go.who)
    foes = "The enemy" if hidden else (encounter.as_shown if for_players else encounter).title
    who = {
        CombatSide.PARTY: "The party",
        CombatSide.FOES: foes,
        CombatSide.BOTH: "" if go.phase else "Both sides at once",
    }[go.side]
    if go.phase == _SURPRISE:  # a bare "Surprise" does not say which side has it
        return f"{who} first, by surprise"
    return ": ".join(filter(None, (go.phase, who)))


def _roll_order(draft: Draft, dice: Dice, encounter: Encounter) -> list[Go]:
    rules = draft.rules.combat
    if rules.initiative is Initiative.NONE:
        return [Go(side=CombatSide.BOTH)]
    if rules.initiative is Initiative.PHASES:
        return [Go(side=CombatSide.BOTH, phase=phase) for phase in rules.phases]
    if rules.initiative in (Initiative.SIDES, Initiative.SIDES_ONCE):
        ours = dice.roll("initiative/party", "Initiative for the party", rules.initiative_die, RollKind.FIGHTS)
        theirs = dice.roll("initiative/foes", "Initiative for the foes", rules.initiative_die, RollKind.FIGHTS)
        if ours == theirs:
            return [Go(side=CombatSide.BOTH, roll=f"{ours} each")]
        sides = [Go(side=CombatSide.PARTY, roll=str(ours)), Go(side=CombatSide.FOES, roll=str(theirs))]
        return sides if ours > theirs else sides[::-1]
    return _one_by_one(draft, dice, encounter, ())


def _one_by_one(draft: Draft, dice: Dice, encounter: Encounter, placed: Sequence[Go]) -> list[Go]:
    """The order under individual initiative. Those who are already `placed` keep their rolls."""
    rules, score, old = draft.rules.combat, scores.score_for(draft, _QUICKNESS), {go.who for go in placed}
    quickness = {one.id: scores.score_of(draft, dice, one.id, score) for one in fighters(draft) if one.id not in old}
    quickness |= {foe.id: encounter.creature_of(foe).dexterity for foe in encounter.standing if foe.id not in old}
    totals = dict(quickness)
    for who in quickness if rules.initiative is not Initiative.DEXTERITY else ():
        bonus = scores.modifier(draft, quickness[who]) + (draft.one(Character, who).weapon_speed if who > 0 else 0)
        label = f"Initiative for {name_of(draft, encounter, who)}"
        totals[who] = (
            dice.roll(f"initiative/{who}", label, rules.initiative_die, RollKind.FIGHTS, detail=f"At {bonus:+}.")
            + bonus
        )
    ranked = sorted(totals, key=lambda who: (-totals[who], -quickness[who]))
    new = [Go(side=CombatSide.PARTY if who > 0 else CombatSide.FOES, who=who, roll=str(totals[who])) for who in ranked]
    return sorted((*placed, *new), key=lambda go: -int(go.roll))


def _come_into_sight(draft: Draft, encounter: Encounter) -> Encounter:
    """Shows the players whom they are fighting. It happens once a fight, so foes that are then hidden stay so."""
    if encounter.shown or not draft.rules.flight.in_use or light.is_dark(draft):
        return encounter
    with draft.holding_rolls():
        return meetings.set_shown(draft, encounter, shown=True)


def _new_round(draft: Draft, dice: Dice, number: int) -> None:
    unknown_foes.settle_hit_points(draft, dice)
    encounter = meetings.current_encounter(draft)
    they, we = encounter_parts.surprises(encounter)
    order, method = list(encounter.order), draft.rules.combat.initiative
    if (encounter.round == 0 and (we or not they)) or order == [_AMBUSH]:
        encounter = _come_into_sight(draft, encounter)
    if encounter.round == 0 and they != we:
        order = [Go(side=CombatSide.FOES if they else CombatSide.PARTY, phase=_SURPRISE)]
    elif not order or order[0].phase in _ONE_SIDED or method not in _ONCE or method is not encounter.method:
        order = _roll_order(draft, dice, encounter)
    elif order[0].who is not None:
        order = _one_by_one(draft, dice, encounter, order)
    order = order or [Go(side=CombatSide.BOTH)]
    first = next((index for index, go in enumerate(order) if actors(draft, encounter, go)), 0)
    encounter = draft.edit(encounter, round=number, order=order, method=method, up=first, acted=(), last_blow="")
    title = f"Round {number}. {go_words(draft, encounter, order[first])}"
    draft.log_bookkeeping(Topic.FIGHT, f"{title} first" if len(order) > 1 else title)


def come_to_blows(draft: Draft, dice: Dice) -> Encounter:
    """Begins round 1 if the fight has not begun, and returns the encounter."""
    if not meetings.current_encounter(draft).round:
        _new_round(draft, dice, 1)
    return meetings.current_encounter(draft)


def strike_first(draft: Draft, dice: Dice, side: CombatSide, news: str) -> None:
    """Begins a round in which only this side acts, because it has won a chase."""
    unknown_foes.settle_hit_points(draft, dice)
    encounter, go = meetings.current_encounter(draft), Go(side=side, phase=_FIRST_BLOW)
    if not encounter.round or encounter.go == _AMBUSH:
        encounter = _come_into_sight(draft, encounter)
    runners = {foe.id for foe in survivors.able_to_run(draft, encounter.standing)}
    stayed = [one for one in encounter.positions if one.who not in runners]  # the rest are placed afresh
    encounter = draft.edit(
        encounter, round=encounter.round + 1, order=[go], up=0, acted=(), last_blow=news, positions=stayed
    )
    draft.log_bookkeeping(Topic.FIGHT, f"Round {encounter.round}. {go_words(draft, encounter, go)}")


def ends_a_chase(encounter: Encounter) -> bool:
    """True in the round in which one side has caught the other."""
    return encounter.go is not None and encounter.go.phase == _FIRST_BLOW


class NextGo(Action):
    """Begins the fight, passes to whoever is next, or begins the next round."""

    whole_round: bool = False


@rule("next-go")
def next_go(draft: Draft, action: NextGo, dice: Dice) -> None:
    encounter = meetings.current_encounter(draft)
    later = range(encounter.up + 1, 0 if action.whole_round else len(encounter.order))
    up = next((index for index in later if actors(draft, encounter, encounter.order[index])), None)
    if up is None:
        draft.name_act(f"round {encounter.round + 1}")
        _new_round(draft, dice, encounter.round + 1)
    else:
        draft.name_act("pass to the next")
        draft.edit(encounter, up=up, acted=())


class SetInitiative(Action):
    """Changes the method of initiative. In mid-fight, the round begins again by the new method."""

    method: Initiative


@rule("set-initiative")
def set_initiative(draft: Draft, action: SetInitiative, dice: Dice) -> None:
    house_rules.change_rule(
        draft, house_rules.ChangeRule(section="combat", option="initiative", value=action.method.value), dice
    )
    draft.name_act("change the initiative")
    encounter = draft.encounter
    if encounter and encounter.round and not (encounter.go and encounter.go.phase in _ONE_SIDED):
        draft.edit(encounter, order=())
        _new_round(draft, dice, encounter.round)
