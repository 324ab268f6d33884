"""Light sources: lanterns, torches and their oil (lumens or flasks), how long they will last, and darkness."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import HOUR, capitalised, counted
from referee_screen.model.campaign import Campaign
from referee_screen.model.clock import Timer
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Entry, Topic, Weight
from referee_screen.model.party import Character, Light, LightSource
from referee_screen.model.ruleset import LightMethod
from referee_screen.rules.core.action import Action, replace_or_refuse, rule
from referee_screen.rules.core.expedition_totals import add_to_expedition
from referee_screen.rules.core.interrupts import stop_time
from referee_screen.rules.core.resource_modes import darkness_matters, light_method, tracks_light
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.supplies.custom_resources import give_boon


def lit_lights(campaign: Campaign) -> list[Light]:
    return [light for light in campaign.all(Light) if light.lit] if tracks_light(campaign) else []


def lights_here(campaign: Campaign) -> list[Light]:
    """The lit lights, except those whose bearer is in another room."""
    if campaign.party.inside is None:
        return lit_lights(campaign)
    elsewhere = {one.id for one in campaign.living} - {one.id for one in campaign.present}
    return [light for light in lit_lights(campaign) if light.bearer not in elsewhere]


def is_dark(campaign: Campaign) -> bool:
    """True if those whom the referee is attending to have no light, from a flame or from an effect."""
    if not darkness_matters(campaign) or campaign.party.in_town:
        return False
    if lights_here(campaign) if campaign.rules.doors.in_use else lit_lights(campaign):
        return False
    present = {None, *(one.id for one in campaign.present)}
    return not any(timer.gives_light and timer.on in present for timer in campaign.all(Timer))


def _burning(campaign: Campaign) -> list[Light]:
    """The lit lights, and those put out for a camp, which are lit again on leaving it."""
    doused = {light for activity in campaign.agenda.activities for light in activity.doused}
    return [light for light in campaign.all(Light) if light.lit or light.id in doused]


def lumens_a_step(campaign: Campaign) -> int:
    if light_method(campaign) is not LightMethod.LUMENS:
        return 0
    return sum(light.rate for light in _burning(campaign) if light.source is LightSource.LANTERN)


def minutes_in(campaign: Campaign, light: Light) -> int:
    """The minutes left in a torch or a lantern's flask, under rules in which light goes by the clock."""
    rules = campaign.rules
    turns = rules.light.flask_turns if light.source is LightSource.LANTERN else rules.light.torch_turns
    return max(1, turns * rules.time.turn_minutes - light.burnt)


def _lasts(campaign: Campaign, light: Light, method: LightMethod) -> int:
    """The minutes of travel that a light will last, on average where that is up to the dice."""
    if light.dry:
        return 0
    if method is LightMethod.CLOCK:
        return minutes_in(campaign, light)
    if method is LightMethod.FORESHADOWED:
        return (campaign.rules.light.ends_one_in + (0 if light.failing else 1)) * HOUR
    if light.source is LightSource.TORCH:
        return HOUR * (light.steps_left if method is LightMethod.LUMENS else 1)
    return HOUR if light.failing else 2 * HOUR


def minutes_of_light(campaign: Campaign, *, untended: bool = False) -> int | None:
    """The minutes until all light is gone, or None if it never runs out.

    Lanterns burn at the present rate, and then torches one at a time. With `untended`, only what is burning counts, and
    the torches that standing orders would light.
    """
    method, party, rules = light_method(campaign), campaign.party, campaign.rules.light
    if method is None:
        return None
    lights = _burning(campaign) if untended else campaign.all(Light)
    lanterns = [one for one in lights if one.source is LightSource.LANTERN]
    torches = [one for one in lights if one.source is LightSource.TORCH]
    tended = not untended or campaign.orders.fresh_torch
    oil = 0
    if lanterns and method is LightMethod.LUMENS:
        steps = party.lumens // (lumens_a_step(campaign) or min(one.rate for one in lanterns))
        oil = (steps + 1 if untended else steps) * HOUR  # it goes out at the first step that it cannot pay for
    elif lanterns:
        flasks = party.flasks // max(1, sum(one.lit for one in lanterns))
        full = lanterns[0].replace(dry=False, failing=False, burnt=0)
        oil = max(_lasts(campaign, one, method) for one in lanterns) + flasks * _lasts(campaign, full, method)
    fresh = Light(id=1, source=LightSource.TORCH, bearer=None, steps_left=rules.torch_steps)
    spares = party.torches // max(1, len(torches)) * _lasts(campaign, fresh, method) if tended else 0
    burning = max((_lasts(campaign, one, method) for one in torches), default=0)
    if untended:
        return max(oil, burning + spares) if torches else oil
    return max(oil, burning) + spares


def hours_of_light(campaign: Campaign) -> int | None:
    minutes = minutes_of_light(campaign)
    return None if minutes is None else minutes // HOUR


def state_of(campaign: Campaign, light: Light) -> str:
    method = light_method(campaign)
    if not light.lit:
        return "dry" if needs_a_flask(campaign, light) else "unlit"
    if method is LightMethod.CLOCK:
        return f"{counted(-(-minutes_in(campaign, light) // campaign.rules.time.turn_minutes), 'turn')} left"
    failing = {LightMethod.DIMS: "dim", LightMethod.FORESHADOWED: "guttering"}
    return failing[method] if light.failing and method in failing else "lit"


def burns_flasks(campaign: Campaign) -> bool:
    return light_method(campaign) not in (None, LightMethod.LUMENS)


def needs_a_flask(campaign: Campaign, light: Light) -> bool:
    return light.dry and burns_flasks(campaign)


def can_burn(campaign: Campaign, light: Light) -> bool:
    in_lumens = light.source is LightSource.LANTERN and light_method(campaign) is LightMethod.LUMENS
    return light.rate <= campaign.party.lumens if in_lumens else not needs_a_flask(campaign, light)


def light_name(campaign: Campaign, light: Light) -> str:
    bearer = campaign.get(Character, light.bearer)
    return f"{bearer.name}’s {light.source}" if bearer else f"the {light.source}"


def darkness_falls(draft: Draft) -> None:
    if is_dark(draft):
        draft.log_public_title(Topic.LIGHT, "The last light goes out", draft.rules.light.darkness, weight=Weight.ALERT)
        stop_time(draft)


def is_darkness_entry(entry: Entry) -> bool:
    return entry.topic is Topic.LIGHT and entry.weight is Weight.ALERT


def take_torch(draft: Draft, bearer: int | None) -> Light:
    if light_method(draft) and draft.party.torches:
        draft.edit(draft.party, torches=draft.party.torches - 1)
        add_to_expedition(draft, torches=1)
    steps = draft.rules.light.torch_steps
    return draft.put(Light(id=draft.new_id(), source=LightSource.TORCH, bearer=bearer, steps_left=steps))


def fill(draft: Draft, lantern: Light) -> None:
    if draft.party.flasks:
        draft.edit(draft.party, flasks=draft.party.flasks - 1)
        add_to_expedition(draft, flasks=1)
    draft.edit(lantern, lit=True, dry=False, failing=False, burnt=0)


def _free_hand(campaign: Campaign) -> int | None:
    """The id of the first person who carries no light, or else of the first person."""
    bearers = {light.bearer for light in campaign.all(Light)}
    here = [one for one in campaign.people if one in campaign.present] if campaign.rules.doors.in_use else []
    living = [character.id for character in here or campaign.people]
    return next((who for who in living if who not in bearers), next(iter(living), None))


def _own_light(campaign: Campaign, light: int) -> Light:
    _must_be_tracked(campaign)
    return campaign.one(Light, light)


def _must_be_tracked(campaign: Campaign) -> None:
    if not tracks_light(campaign):
        raise Refusal("These rules ignore light.")


class LightTorch(Action):
    bearer: int | None = None
    and_always: bool = False  # also gives the standing order


@rule("light-torch")
def light_torch(draft: Draft, action: LightTorch, dice: Dice) -> None:
    draft.name_act("light a torch")
    _must_be_tracked(draft)
    if light_method(draft) and not draft.party.torches:
        action.refuse_unless_overridden("The party has no torches left.")
    if action.and_always:
        draft.edit(draft.orders, fresh_torch=True)
    torch = take_torch(draft, action.bearer or _free_hand(draft))
    left = f"{counted(draft.party.torches, 'torch', 'torches')} left." if light_method(draft) else ""
    boon = give_boon(draft, draft.rules.resources.light, "Well lit")
    draft.log(Topic.LIGHT, f"{capitalised(light_name(draft, torch))} is lit", f"{left} {boon}".strip())


class RefillLantern(Action):
    light: int
    and_always: bool = False


@rule("refill-lantern")
def refill_lantern(draft: Draft, action: RefillLantern, dice: Dice) -> None:
    lantern = _own_light(draft, action.light)
    name = light_name(draft, lantern)
    draft.name_act(f"refill {name}")
    if lantern.source is not LightSource.LANTERN or not burns_flasks(draft):
        raise Refusal("Only a lantern takes a flask, and only under rules that count flasks.")
    if not draft.party.flasks:
        action.refuse_unless_overridden("The party has no flasks of oil left.")
    if action.and_always:
        draft.edit(draft.orders, fresh_torch=True)
    fill(draft, lantern)
    boon = give_boon(draft, draft.rules.resources.light, "Well lit")
    draft.log(
        Topic.LIGHT,
        f"{capitalised(name)} is bright again",
        f"{counted(draft.party.flasks, 'flask')} left. {boon}".strip(),
    )


def new_lantern(draft: Draft, bearer: int | None = None, *, lit: bool = True) -> Light:
    rate = draft.rules.light.lantern_rate
    lantern = Light(id=draft.new_id(), source=LightSource.LANTERN, bearer=bearer or _free_hand(draft), rate=rate)
    return draft.put(lantern.replace(lit=lit and can_burn(draft, lantern)))


class AddLantern(Action):
    lit: bool = True
    bearer: int | None = None


@rule("add-lantern")
def add_lantern(draft: Draft, action: AddLantern, dice: Dice) -> None:
    draft.name_act("add a lantern")
    _must_be_tracked(draft)
    lantern = new_lantern(draft, action.bearer, lit=action.lit)
    draft.log_bookkeeping(
        Topic.LIGHT, f"{capitalised(light_name(draft, lantern))} is {'lit' if lantern.lit else 'added, unlit'}"
    )


class SetLit(Action):
    light: int
    lit: bool


@rule("set-lit")
def set_lit(draft: Draft, action: SetLit, dice: Dice) -> None:
    light = _own_light(draft, action.light)
    if light.lit == action.lit:
        return
    name = light_name(draft, light)
    draft.name_act(f"{'light' if action.lit else 'douse'} {name}")
    if action.lit and not can_burn(draft, light):
        action.refuse_unless_overridden(f"There is not enough oil to light {name}.")
    draft.edit(light, lit=action.lit, dry=light.dry and not action.lit)
    dark = "The party is in the dark." if is_dark(draft) else ""
    draft.log_bookkeeping(Topic.LIGHT, f"{capitalised(name)} is {'lit' if action.lit else 'doused'}", dark)


class PassLight(Action):
    light: int
    bearer: int


@rule("pass-light")
def pass_light(draft: Draft, action: PassLight, dice: Dice) -> None:
    light, bearer = _own_light(draft, action.light), draft.one(Character, action.bearer)
    if bearer.is_gone:
        raise Refusal(f"{bearer.name} is {'dead' if bearer.dead else 'retired'}, and can carry nothing.")
    if light.bearer != bearer.id:
        draft.name_act(f"pass the {light.source} to {bearer.name}")
        draft.edit(light, bearer=bearer.id)
        draft.log_bookkeeping(Topic.LIGHT, f"{bearer.name} takes {light_name(draft, light)}")


class SetLanternRate(Action):
    light: int
    rate: int


@rule("set-lantern-rate")
def set_lantern_rate(draft: Draft, action: SetLanternRate, dice: Dice) -> None:
    light = _own_light(draft, action.light)
    if light.rate != action.rate:
        name = light_name(draft, light)
        draft.name_act(f"change {name}")
        draft.put(replace_or_refuse(light, rate=action.rate))
        draft.log_bookkeeping(Topic.LIGHT, f"{capitalised(name)} now burns {counted(action.rate, 'lumen')} a step")


class DropLight(Action):
    light: int


@rule("drop-light")
def drop_light(draft: Draft, action: DropLight, dice: Dice) -> None:
    light = _own_light(draft, action.light)
    name = light_name(draft, light)
    draft.name_act(f"lose {name}")
    draft.remove(light)
    draft.log_bookkeeping(Topic.LIGHT, f"{capitalised(name)} is gone")
