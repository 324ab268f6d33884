"""Rolled traps on doors, and what can be told of a room from the next one."""

import re

import pytest

from referee_screen.floors.plan import OUTSIDE, DoorKind
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.table import Table
from referee_screen.model.world import Site
from referee_screen.model.world.doors import TrapState
from referee_screen.rules.choices import traps
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.indoors.rooms import EnterSite, GoToRoom
from referee_screen.rules.structures import door_rolls, structures
from tests.support.doors import build, set_door, set_room
from tests.support.story import quiet_city


def vault(campaign, salt, **options):
    draft = Draft(campaign)
    draft.edit(draft.rules, doors=draft.rules.doors.replace(**options))
    hex_ = draft.edit(draft.here, sites=[Site(number=1, kind="vault", name=f"Number {salt}")])
    return structures.make_structure(draft, Dice(draft), hex_, 1, salt)


def test_one_fastened_door_in_six_is_trapped_and_nothing_else_is_rolled_differently(full_game):
    fastened = trapped = 0
    for salt in range(40):
        structure = vault(full_game.campaign, salt, stuck_one_in=2)
        for door in structure.plan.doors:
            is_fast = structure.state_of(door).is_fast and OUTSIDE not in (door.start, door.end)
            fastened += is_fast
            if trap := structure.detail(door.number).trap:
                assert is_fast and trap.tell in structure.read_aloud_in(structure.room(door.start))
                trapped += 1
        if salt < 8:
            plain = vault(full_game.campaign, salt, stuck_one_in=2, traps="")
            assert (plain.rooms, plain.plan) == (structure.rooms, structure.plan)
            assert all(plain.state_of(door) is structure.state_of(door) for door in plain.plan.doors)
            assert not any(one.trap for one in plain.door_details)
    assert fastened > 60 and trapped / fastened == pytest.approx(1 / 6, abs=0.08)


def test_every_shipped_door_trap_has_a_tell_and_can_be_sprung(new_game):
    game = build(new_game(full=True, scripted=False).die_off(), DoorKind.LOCKED).edit_all(max_hp=200, hp=200)
    game.do(EnterSite(site=1, anyway=True))
    for row in game.campaign.one(Table, game.campaign.rules.doors.traps).rows:
        assert "one door" in row.tell.lower() and not re.search(r"\btrap|\bsave|\dd\d", row.tell), row.name
        game.do(set_door(2, trap=door_rolls.trap_from(row).stored_fields())).through(traps.SpringTrap(door=2))
        assert game.campaign.structure.detail(2).trap.state is TrapState.SPRUNG
        assert f"{row.name}: sprung" in game.titles


@pytest.mark.parametrize(
    ("light", "noisy", "clue"),
    [
        (True, False, " A light shows beyond the east door."),
        (False, True, " Something is making a noise beyond the east door."),
        (False, False, ""),
    ],
)
def test_a_light_or_a_noise_next_door_is_read_aloud_once(new_game, light, noisy, clue):
    game = build(quiet_city(new_game), DoorKind.DOOR)
    creatures = game.campaign.keyed(Creature).values()
    kind = next(one for one in creatures if (one.shows_light, one.noisy) == (light, noisy))
    game.do(set_room(1, read_aloud="Bare walls."), set_room(2, occupants={"name": kind.name, "count": 2}))
    game.do(EnterSite(site=1, anyway=True), GoToRoom(), EnterSite(site=1, anyway=True))
    assert game.campaign.structure.room(1).heard == f"Bare walls.{clue}"
    assert game.player_text.count("beyond the east door") == bool(clue) and kind.name not in game.player_text
