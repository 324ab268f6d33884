"""Playing a trap in the party's room, or on one of its doors: avoiding, disarming and springing it."""

from referee_screen.common.errors import Refusal
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import Afterwards, Choice, Whom
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character, Role
from referee_screen.model.world.doors import Trap, TrapState
from referee_screen.rules.choices.offers import choices_left
from referee_screen.rules.choices.outcomes import carry_out
from referee_screen.rules.choices.trap_words import choice_from
from referee_screen.rules.choices.work import begin_choice
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.references import party_place
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.indoors import door_attempts, doorways
from referee_screen.rules.party import complications
from referee_screen.rules.sheets.saves import save_against


def traps_here(campaign: Campaign) -> dict[int | None, Trap]:
    """The trap of the party's room, under None, and those of its doors by number."""
    structure = campaign.structure
    return structure.traps_at(campaign.party.room) if structure and structure.doors_in_play else {}


def traps_to_settle(campaign: Campaign) -> dict[int | None, Trap]:
    """The traps here that have a card in Now: those that can go off, and those that have just left more to do."""

    def has_card(trap: Trap) -> bool:
        has_more = trap.is_live or len(choices_of(campaign, trap)) > 1
        return trap.state is TrapState.ARMED or (has_more and not trap.set_aside)

    return {door: trap for door, trap in traps_here(campaign).items() if has_card(trap)}


def choices_of(campaign: Campaign, trap: Trap) -> tuple[Choice, ...]:
    """The trap's choices or, if it has none, what its words plainly say. With neither, the referee applies them."""
    if not campaign.rules.choices.in_use:
        return ()
    choices = trap.choices or tuple(filter(None, [choice_from(trap.text)]))
    if choices and not choices[0].save and (save := save_against(campaign, f"{trap.name} {trap.text}")):
        return choices[0].replace(save=save.name), *choices[1:]  # a trap's own words say more than its button's
    return choices


def goes_off_again(trap: Trap) -> bool:
    """True if it has been sprung, and what it does can be done again."""
    return trap.state is TrapState.SPRUNG and any(one.afterwards is Afterwards.EVERYTHING for one in trap.choices[:1])


def _catches_all(campaign: Campaign, trap: Trap) -> bool:
    return any(one.whom is Whom.ALL for one in (trap.choices or choices_of(campaign, trap))[:1])


def likely_victims(campaign: Campaign, trap: Trap) -> list[Character]:
    """Whom it catches unless the referee says otherwise: everybody, or else whoever goes first."""
    people = [one for one in campaign.present if one.role is not Role.ANIMAL] or campaign.present
    if _catches_all(campaign, trap):
        return people
    return sorted(people, key=campaign.is_down)[:1]


class AtTrap(Action):
    """The base of the actions on a trap: that of a door or, with no door, that of the party's room."""

    moves_play_on = True
    declines_choices = False

    door: int | None = None

    def clears_now_panel(self, campaign: Campaign) -> bool:
        return False

    def trap(self, campaign: Campaign) -> Trap:
        trap = traps_here(campaign).get(self.door)
        if trap is None:
            raise Refusal("There is no such trap here.")
        return trap

    def put(self, draft: Draft, trap: Trap) -> None:
        draft.put(doorways.inside(draft).with_trap(draft.party.room, self.door, trap))


class AvoidTrap(AtTrap):
    """The party has read the tell, and keeps clear of the trap. One that is spent is only set aside."""


@rule("avoid-trap")
def avoid_trap(draft: Draft, action: AvoidTrap, dice: Dice) -> None:
    trap = action.trap(draft)
    draft.name_act("avoid the trap" if trap.is_live else "leave the trap")
    if not trap.is_live:
        action.put(draft, trap.replace(set_aside=True))
        return
    action.put(draft, trap.replace(state=TrapState.FOUND, set_aside=True))
    draft.log(Topic.STRUCTURE, f"{trap.title}: avoided", player_text="A trap is avoided.")


class SpringTrap(AtTrap):
    who: tuple[int, ...] = ()


@rule("spring-trap")
def spring_trap(draft: Draft, action: SpringTrap, dice: Dice) -> None:
    trap = action.trap(draft)
    if not (trap.is_live or goes_off_again(trap)):
        action.refuse_unless_overridden(f"That trap has been {trap.state}.")
    draft.name_act("spring the trap")
    _spring(draft, dice, action, trap, [*action.who] or [one.id for one in likely_victims(draft, trap)])


def _spring(draft: Draft, dice: Dice, action: AtTrap, trap: Trap, who: list[int]) -> None:
    action.put(draft, trap.replace(state=TrapState.SPRUNG, set_aside=False))
    if choices := choices_of(draft, trap):
        # A trap cannot be refused for want of coin or supplies, so it takes what there is.
        forced, sprung = action.replace(anyway=True), choices[0].replace(label="Sprung")
        carry_out(
            draft,
            dice,
            forced,
            sprung,
            who,
            title=trap.title,
            source=party_place(draft),
            topic=Topic.STRUCTURE,
            act_name=draft.act_name,
        )
    else:
        draft.log(Topic.STRUCTURE, f"{trap.title}: sprung", trap.text, player_text="A trap is sprung.", is_prose=True)


class DisarmTrap(AtTrap):
    """Spends a turn on the trap. With nobody named, the best suited does it."""

    declines_choices = True

    who: tuple[int, ...] = ()


@rule("disarm-trap")
def disarm_trap(draft: Draft, action: DisarmTrap, dice: Dice) -> None:
    trap, among = action.trap(draft), door_attempts.named_or_able(draft, action.who)
    if not trap.is_live:
        raise Refusal(f"That trap has been {trap.state}.")
    attempt = door_attempts.disarming_attempt(draft, among)
    if attempt is None:
        raise Refusal("These rules have no complication by which to disarm it.")
    who = attempt.who[0]
    draft.name_act("disarm the trap")
    door_attempts.spend_a_turn(draft, action, attempt.who)
    if attempt.skill:
        succeeded, words = door_attempts.roll_skill(dice, who, attempt.skill)
    elif not attempt.lacking:
        succeeded, words = True, f"Nothing is missing for {who.name}, so there is no roll."
    else:
        succeeded, words = complications.try_trap(draft, dice, attempt.kind, who, attempt.lacking)
    if succeeded:
        action.put(draft, trap.replace(state=TrapState.DISARMED, set_aside=False))
        draft.log(Topic.STRUCTURE, f"{trap.title}: disarmed", words, player_text=f"{who.name} disarms a trap.")
    else:
        # The trap has its own save and its own harm, in place of the complication's.
        draft.log_public_title(Topic.STRUCTURE, f"{who.name} fails to disarm the trap", words if attempt.skill else "")
        _spring(draft, dice, action, trap, [] if _catches_all(draft, trap) else [who.id])
    draft.name_act("disarm the trap")


class TakeTrapChoice(AtTrap):
    """Presses one of a trap's extra buttons, which are its choices after the first."""

    choice: int
    who: tuple[int, ...] = ()


@rule("take-trap-choice")
def take_trap_choice(draft: Draft, action: TakeTrapChoice, dice: Dice) -> None:
    trap = action.trap(draft)
    choices = choices_of(draft, trap)
    if not 0 < action.choice < len(choices):
        raise Refusal("That is no longer on offer.")
    choice = choices[action.choice]
    action.put(draft, trap.replace(choices=(choices[0], *choices_left(choices[1:], action.choice - 1))))
    begin_choice(
        draft, dice, action, choice, action.who, title=trap.title, source=party_place(draft), topic=Topic.STRUCTURE
    )
