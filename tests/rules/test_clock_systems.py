import pkgutil
from importlib import import_module

from referee_screen import rules
from referee_screen.model.activity import PendingKind, Scale
from referee_screen.rules import advance
from referee_screen.rules.clock_systems import CLOCK_SYSTEMS
from referee_screen.rules.core.clock_system import EVERYWHERE, UNDERGROUND, ClockSystem
from referee_screen.rules.town.town import GoToTown
from referee_screen.rules.travel.waiting import Wait
from tests.support.game import HOUR


def test_every_clock_system_is_in_the_list():
    modules = [import_module(one.name) for one in pkgutil.walk_packages(rules.__path__, f"{rules.__name__}.")]
    defined = {name: one for module in modules for name, one in vars(module).items() if isinstance(one, ClockSystem)}
    assert [name for name, system in defined.items() if system not in CLOCK_SYSTEMS] == []
    assert len(defined) == len(CLOCK_SYSTEMS)


def test_one_system_settles_each_kind_of_pending_step():
    assert sorted(kind for system in CLOCK_SYSTEMS for kind in system.pending_steps) == sorted(PendingKind)


def test_the_clock_stops_for_a_new_system_wherever_it_runs(game, monkeypatch):
    rung = []

    def bell(name, scales):
        def ring(draft, dice, tick):
            if tick.is_due:
                rung.append((name, tick.activity.scale, tick.activity.passed))

        return ClockSystem(
            scales=scales, minutes_until_due=lambda _, activity: 50 - activity.passed % 50, pass_time=ring
        )

    monkeypatch.setattr(advance, "CLOCK_SYSTEMS", (*CLOCK_SYSTEMS, bell("a", EVERYWHERE), bell("b", UNDERGROUND)))
    game.do(Wait(minutes=HOUR), GoToTown(), Wait(minutes=2 * HOUR))
    assert rung == [("a", Scale.WAITING, 50), ("b", Scale.WAITING, 50), ("a", Scale.TOWN, 50), ("a", Scale.TOWN, 100)]
