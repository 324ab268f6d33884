"""Lanterns, torches and the oil they burn."""

from referee_screen.errors import Refusal
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Entry, Topic, Weight
from referee_screen.model.party import Character, Light, LightSource
from referee_screen.rules.action import Action, revised, rule
from referee_screen.rules.agenda import stop_time
from referee_screen.rules.dice import Dice
from referee_screen.words import capitalised, counted


def lit_lights(campaign: Campaign) -> list[Light]:
    return [light for light in campaign.all(Light) if light.lit]


def lumens_a_step(campaign: Campaign) -> int:
    """Counting lanterns put out for a camp, which are lit again on leaving it."""
    doused = {light for span in campaign.agenda.spans for light in span.doused}
    burning = (light for light in campaign.all(Light) if light.lit or light.id in doused)
    return sum(light.rate for light in burning if light.source is LightSource.LANTERN)


def steps_until_dark(campaign: Campaign) -> int:
    """The burn step at which the last light now burning goes out, standing orders included. 0 in the dark."""
    rate, spares = lumens_a_step(campaign), campaign.party.torches * campaign.orders.fresh_torch
    torches = [light.steps_left for light in lit_lights(campaign) if light.source is LightSource.TORCH]
    by_torch = max(torches) + spares // len(torches) * campaign.rules.light.torch_steps if torches else 0
    return max(campaign.party.lumens // rate + 1 if rate else 0, by_torch)


def hours_of_light(campaign: Campaign) -> int:
    """At the present rate, then one torch at a time."""
    lanterns = [light.rate for light in campaign.all(Light) if light.source is LightSource.LANTERN]
    oil = campaign.party.lumens // (lumens_a_step(campaign) or min(lanterns)) if lanterns else 0
    burning = max((light.steps_left for light in campaign.all(Light) if light.source is LightSource.TORCH), default=0)
    return max(oil, burning) + campaign.party.torches * campaign.rules.light.torch_steps


def light_name(campaign: Campaign, light: Light) -> str:
    bearer = campaign.get(Character, light.bearer)
    return f"{bearer.name}’s {light.source}" if bearer else f"the {light.source}"


def burn_lights(draft: Draft) -> list[str]:
    """One burn step. Says in sentences what it cost."""
    said, oil = [], draft.party.lumens
    for light in lit_lights(draft):
        name = capitalised(light_name(draft, light))
        if light.source is LightSource.LANTERN and light.rate <= oil:
            oil -= light.rate
        elif light.source is LightSource.LANTERN:
            draft.edit(light, lit=False)
            said.append(f"{name} runs dry.")
        elif light.steps_left > 1:
            draft.edit(light, steps_left=light.steps_left - 1)
        else:
            draft.remove(light)
            if draft.orders.fresh_torch and draft.party.torches:
                _light_torch(draft, light.bearer)
                said.append(f"{name} dies and a fresh one is lit: {draft.party.torches} left.")
            else:
                said.append(f"{name} dies.")
    if burnt := draft.party.lumens - oil:
        draft.edit(draft.party, lumens=oil)
        said.insert(0, f"{counted(burnt, 'lumen')} burnt, {oil:,} left.")
    return said


def darkness_falls(draft: Draft) -> None:
    draft.log(Topic.LIGHT, "The last light goes out", draft.rules.light.darkness, weight=Weight.ALERT)
    stop_time(draft)


def tells_of_darkness(entry: Entry) -> bool:
    return entry.topic is Topic.LIGHT and entry.weight is Weight.ALERT


def _light_torch(draft: Draft, bearer: int | None) -> Light:
    draft.edit(draft.party, torches=max(0, draft.party.torches - 1))
    steps = draft.rules.light.torch_steps
    return draft.put(Light(id=draft.new_id(), source=LightSource.TORCH, bearer=bearer, steps_left=steps))


def _free_hand(campaign: Campaign) -> int | None:
    bearers = {light.bearer for light in campaign.all(Light)}
    living = [character.id for character in campaign.living]
    return next((who for who in living if who not in bearers), next(iter(living), None))


class LightTorch(Action):
    bearer: int | None = None
    and_always: bool = False  # also gives the standing order


@rule
def light_torch(draft: Draft, action: LightTorch, dice: Dice) -> None:
    draft.call("light a torch")
    if not draft.party.torches:
        action.object("The party has no torches left.")
    if action.and_always:
        draft.edit(draft.orders, fresh_torch=True)
    torch = _light_torch(draft, action.bearer or _free_hand(draft))
    left = counted(draft.party.torches, "torch", "torches")
    draft.log(Topic.LIGHT, f"{capitalised(light_name(draft, torch))} is lit", f"{left} left.")


class AddLantern(Action):
    bearer: int | None = None


@rule
def add_lantern(draft: Draft, action: AddLantern, dice: Dice) -> None:
    draft.call("add a lantern")
    rate = draft.rules.light.lantern_rate
    bearer = action.bearer or _free_hand(draft)
    lantern = Light(
        id=draft.new_id(), source=LightSource.LANTERN, bearer=bearer, rate=rate, lit=draft.party.lumens >= rate
    )
    draft.put(lantern)
    draft.jot(Topic.LIGHT, f"{capitalised(light_name(draft, lantern))} is {'lit' if lantern.lit else 'added, unlit'}")


class SetLit(Action):
    light: int
    lit: bool


@rule
def set_lit(draft: Draft, action: SetLit, dice: Dice) -> None:
    light = draft.one(Light, action.light)
    if light.lit == action.lit:
        return
    name = light_name(draft, light)
    draft.call(f"{'light' if action.lit else 'douse'} {name}")
    if action.lit and light.source is LightSource.LANTERN and draft.party.lumens < light.rate:
        action.object(f"There is not enough oil to light {name}.")
    draft.edit(light, lit=action.lit)
    dark = "" if lit_lights(draft) else "The party is in the dark."
    draft.jot(Topic.LIGHT, f"{capitalised(name)} is {'lit' if action.lit else 'doused'}", dark)


class PassLight(Action):
    light: int
    bearer: int


@rule
def pass_light(draft: Draft, action: PassLight, dice: Dice) -> None:
    light, bearer = draft.one(Light, action.light), draft.one(Character, action.bearer)
    if bearer.dead:
        raise Refusal(f"{bearer.name} is dead, and can carry nothing.")
    if light.bearer != bearer.id:
        draft.call(f"pass the {light.source} to {bearer.name}")
        draft.edit(light, bearer=bearer.id)
        draft.jot(Topic.LIGHT, f"{bearer.name} takes {light_name(draft, light)}")


class SetLanternRate(Action):
    light: int
    rate: int


@rule
def set_lantern_rate(draft: Draft, action: SetLanternRate, dice: Dice) -> None:
    light = draft.one(Light, action.light)
    if light.rate != action.rate:
        name = light_name(draft, light)
        draft.call(f"change {name}")
        draft.put(revised(light, rate=action.rate))
        draft.jot(Topic.LIGHT, f"{capitalised(name)} now burns {counted(action.rate, 'lumen')} a step")


class DropLight(Action):
    light: int


@rule
def drop_light(draft: Draft, action: DropLight, dice: Dice) -> None:
    light = draft.one(Light, action.light)
    name = light_name(draft, light)
    draft.call(f"lose {name}")
    draft.remove(light)
    draft.jot(Topic.LIGHT, f"{capitalised(name)} is gone")
