"""The demo: a day and a half of the real rules, played by a cautious script."""

from contextlib import closing
from pathlib import Path

from referee_screen.engine.engine import Engine
from referee_screen.engine.new import make_folder, new_records
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Direction, Place
from referee_screen.hexes.terms import Known
from referee_screen.model.campaign import Campaign
from referee_screen.model.clock import Unit
from referee_screen.model.rolls import Answer
from referee_screen.rules import camp, characters, fares, rulings, spans, timers, travel
from referee_screen.rules.action import Action
from referee_screen.storage.folders import data_folder
from referee_screen.storage.store import Store
from referee_screen.words import HOUR

SEED = 106
PARTY = {
    "Brakka": {"ancestry": "dwarf", "good_at": "reading stonework"},
    "Ilse": {"good_at": "dead languages"},
    "Odo": {"ancestry": "halfling", "armour": "leather", "good_at": "locks and lies"},
    "Maud": {"armour": "chain", "good_at": "holding a door"},
}
LASTS = 36 * HOUR


def demo_path() -> Path:
    """Made the first time it is asked for. After that it is the referee's, like any other campaign."""
    path = data_folder() / "Demo.delve"
    if not path.exists():
        make_folder(path.parent)
        with closing(play_demo()) as engine:
            engine.store.copy_to(path)
    return path


def play_demo(seed: int = SEED) -> Engine:
    store = Store.in_memory(new_records("The Unclosed City (demo)", list(PARTY), seed=seed))
    engine = Engine(store, lambda question: Answer(slot=question.slot, value=0))  # always rests when weary
    campaign = engine.campaign
    for character in campaign.living:
        for field, value in PARTY[character.name].items():
            engine.do(characters.EditCharacter(who=character.id, field=field, value=value))
    engine.do(rulings.SetSupply(supply="lumens", value=36))
    start = campaign.clock.now
    _play_until(engine, start + LASTS - 2 * HOUR)
    engine.do(timers.StartTimer(name="Bless", count=6, unit=Unit.BURNS, is_effect=True, public=True))
    engine.do(timers.StartTimer(name="The sluices open", count=9, unit=Unit.HOURS))
    _play_until(engine, start + LASTS)
    return engine


def _play_until(engine: Engine, minute: int) -> None:
    while engine.campaign.clock.now < minute or engine.campaign.agenda.span:
        engine.do(_next_act(engine.campaign))


def _next_act(campaign: Campaign) -> Action:
    if campaign.agenda.span:
        return spans.Resume()
    if travel.barring_site(campaign):
        return travel.WaveAside()
    direction = _towards_the_unknown(campaign)
    if campaign.here.unmapped and direction not in campaign.here.known_exits:
        return camp.Camp() if fares.fare(campaign).forced else travel.ExploreHere()
    return (
        camp.Camp() if direction is None or fares.fare(campaign, direction).forced else travel.Move(direction=direction)
    )


def _towards_the_unknown(campaign: Campaign) -> Direction | None:
    """The first step to the nearest hex not yet entered, keeping close to the borehole."""
    level, start = campaign.party.level, campaign.party.place
    first_step: dict[Place, Direction | None] = {start: None}
    frontier = [start]
    for place in frontier:
        hex_ = campaign.hex(level, place)
        if hex_ is None or hex_.known is Known.ROLLED:
            return first_step[place]
        for direction in sorted(DIRECTIONS, key=lambda side: hex_.place.beyond(side).distance(CENTRE)):
            beyond = place.beyond(direction)
            if hex_.sides[direction].can_be_walked and beyond not in first_step:
                first_step[beyond] = direction if place == start else first_step[place]
                frontier.append(beyond)
    return None
