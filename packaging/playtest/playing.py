"""Playing one campaign from its first day to its last."""

from pathlib import Path

from playtest import dealing, fighting, hauling, homing, indoors, marching, town
from playtest.delve import Delve
from playtest.tally import Figures
from referee_screen.common.formatting import DAY, day_of
from referee_screen.engine.engine import Engine
from referee_screen.engine.new import new_records, unused_path
from referee_screen.model.activity import Scale
from referee_screen.model.party import Light, LightSource
from referee_screen.model.story.leads import Lead, LeadState
from referee_screen.model.story.news import News
from referee_screen.model.things.artifact import Artifact
from referee_screen.rules.core.references import party_place
from referee_screen.rules.supplies import light
from referee_screen.rules.time.activities import DropActivity, ResumeActivity
from referee_screen.rules.town.town import GoToTown
from referee_screen.storage.store import Store

MOST_STEPS_IN_NO_TIME = 500
MOST_DAYS_LATE = 10


def play(seed: int, days: int, keep: Path | None = None) -> Figures:
    """Plays a new campaign. With `keep`, it is left in that folder, even if the game has crashed."""
    name = f"Playtest {seed}"
    engine = Engine(Store.in_memory(new_records(name, list(town.PARTY), seed=seed, with_leads=True)))
    try:
        delve = Delve(engine, days)
        _play_out(delve)
        return _with_totals(delve)
    except Exception as error:
        error.add_note(f"It was seed {seed}, at minute {engine.campaign.clock.now}, after “{engine.undo_name}”.")
        raise
    finally:
        if keep:
            engine.save_as(unused_path(keep, name))
        engine.close()


def _play_out(delve: Delve) -> None:
    campaign, steps = delve.campaign, 0
    delve.do(GoToTown())
    for one in campaign.living:
        town.take_up_trade(delve, one.id, town.PARTY[one.name])
    while True:
        then = campaign.clock.now
        if campaign.party.in_town:
            town.visit(delve)
            if campaign.party.in_town and delve.is_over:
                return
        else:
            any(rule(delve) for rule in RULES_OF_THUMB)
        steps = steps + 1 if campaign.clock.now == then else 0
        if steps > MOST_STEPS_IN_NO_TIME or campaign.clock.now > delve.ends + MOST_DAYS_LATE * DAY:
            where = f"{party_place(campaign).id}, after “{delve.engine.undo_name}”"
            delve.figures.snags[f"Stuck on day {day_of(then)} in {where}, so the run ends there"] += 1
            return


def _mourn(delve: Delve) -> bool:
    if not delve.campaign.is_wiped_out:
        return False
    delve.figures.trips[-1].why_home = homing.WIPED_OUT
    delve.figures.wipes += 1
    return delve.do(GoToTown(anyway=True))


def _keep_a_light(delve: Delve) -> bool:
    campaign = delve.campaign
    if not light.is_dark(campaign) or any(one.scale is Scale.CAMP for one in campaign.agenda.activities):
        return False
    for one in campaign.all(Light):
        if one.source is LightSource.LANTERN and light.can_burn(campaign, one):
            return delve.do(light.SetLit(light=one.id, lit=True))
    return bool(campaign.party.torches) and delve.do(light.LightTorch(and_always=True))


def _carry_on(delve: Delve) -> bool:
    return delve.campaign.agenda.activity is not None and (delve.do(ResumeActivity()) or delve.do(DropActivity()))


# At each step below, the party does the first of these that applies.
RULES_OF_THUMB = (
    _mourn,
    fighting.meet,
    fighting.tend_the_fallen,
    _keep_a_light,
    fighting.take_spoils,
    dealing.answer_happenings,
    indoors.settle_traps,
    hauling.haul,
    _carry_on,
    indoors.loot,
    dealing.look_after_itself,
    dealing.try_what_is_here,
    dealing.call_on_people,
    indoors.explore,
    marching.march,
)


def _with_totals(delve: Delve) -> Figures:
    campaign, figures = delve.campaign, delve.figures
    figures.deaths = sum(one.dead for one in campaign.characters)
    figures.artifacts = sum(one.found for one in campaign.all(Artifact))
    figures.goals = sum(one.is_ending and one.minute <= delve.ends for one in campaign.all(News))
    figures.leads_done = sum(one.state is LeadState.DONE for one in campaign.all(Lead))
    return figures
