"""Setting by hand how long a light has left, in whatever the method of light counts."""

from typing import NamedTuple

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import capitalised, counted
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Light, LightSource
from referee_screen.model.ruleset import LightMethod
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.resource_modes import light_method
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.supplies.light import light_name, minutes_in, needs_a_flask

MOST_STEPS = 999


class Remaining(NamedTuple):
    """What a light has left: so many of a unit or, where the dice decide, one of a few stages."""

    amount: int
    most: int
    unit: str = ""
    stages: tuple[str, ...] = ()  # the names of the amounts from 1 up

    def words(self, amount: int) -> str:
        if not self.stages:
            return counted(amount, self.unit)
        return self.stages[amount - 1] if amount else "dry"


def remaining(campaign: Campaign, light: Light) -> Remaining | None:
    """What the light has left. None if it never runs out, or is a torch that the next burn step ends in any case."""
    method, rules, is_dry = light_method(campaign), campaign.rules, needs_a_flask(campaign, light)
    is_lantern = light.source is LightSource.LANTERN
    if method is LightMethod.CLOCK:
        turns = 0 if is_dry else -(-minutes_in(campaign, light) // rules.time.turn_minutes)
        return Remaining(turns, rules.light.flask_turns if is_lantern else rules.light.torch_turns, "turn")
    if method is LightMethod.LUMENS and is_lantern:
        return Remaining(campaign.party.lumens, 999_999_999, "lumen")
    if method is LightMethod.LUMENS:
        return Remaining(light.steps_left, MOST_STEPS, "burn step")
    if method is LightMethod.FORESHADOWED or (method is LightMethod.DIMS and is_lantern):
        stages = "dim" if method is LightMethod.DIMS else "guttering", "bright"
        return Remaining(0 if is_dry else 1 if light.failing else 2, len(stages), stages=stages)
    return None


class SetLightLeft(Action):
    """Sets what a light has left, in the terms of `remaining`. No flask or torch is spent."""

    light: int
    amount: int


@rule("set-light-left")
def set_light_left(draft: Draft, action: SetLightLeft, dice: Dice) -> None:
    light = draft.one(Light, action.light)
    name, left, amount = light_name(draft, light), remaining(draft, light), action.amount
    if left is None:
        raise Refusal(f"Under these rules {name} has no time left to set.")
    if amount == left.amount:
        return
    if amount < 1:
        raise Refusal("A light needs something left to burn. To put it out, douse it.")
    if amount > left.most:
        raise Refusal(f"A {light.source} has at most {left.words(left.most)}.")
    draft.name_act(f"change what is left of {name}")
    if left.stages:
        draft.edit(light, failing=amount < left.most, dry=False)
    elif light_method(draft) is LightMethod.CLOCK:
        draft.edit(light, burnt=(left.most - amount) * draft.rules.time.turn_minutes, dry=False)
    elif light.source is LightSource.LANTERN:
        draft.edit(draft.party, lumens=amount)  # every lantern burns from the one store of oil
    else:
        draft.edit(light, steps_left=amount)
    draft.log_bookkeeping(Topic.RULING, f"{capitalised(name)}: {left.words(left.amount)} → {left.words(amount)}")
