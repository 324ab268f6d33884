"""The plan on the players' screen: tokens, light, movement, and a television laid flat."""

import math
from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF, QVariantAnimation

from referee_screen.floors.light_paths import LightPaths
from referee_screen.floors.plan import Chamber, Door, DoorKind, FloorPlan, block
from referee_screen.model.campaign import Campaign
from referee_screen.model.party import Light
from referee_screen.players.projection import player_view
from referee_screen.rules.encounters import encounter_edits
from referee_screen.rules.fights import combat
from referee_screen.rules.fights.area_effects import ApplyToFighters
from referee_screen.rules.fights.positions import MoveToken
from referee_screen.rules.indoors.rooms import EnterSite, GoToRoom
from referee_screen.rules.showing.player_screen import ShowOnScreen
from referee_screen.ui.players.window import PlayersWindow
from tests.support.doors import build
from tests.support.fights import start_fight


def foes(game):
    return {one.who: one for one in player_view(game.campaign).floor.token_looks if one.who < 0}


def test_foes_have_tokens_once_shown_with_rough_health_and_only_the_conditions_that_anybody_could_see(game):
    start_fight(build(game.die_off(), DoorKind.ARCH).do(EnterSite(site=1)))
    assert foes(game) == {}
    game.do(encounter_edits.ShowCreature(), combat.EditFoe(who=-1, changes={"hp": 1}))
    game.do(*(ApplyToFighters(who=(-1,), deed="condition", condition=one, rounds=3) for one in ("Prone", "charmed")))
    assert (foes(game)[-1].health, foes(game)[-1].conditions) == (1 / 3, ("Prone",))
    x, y = game.campaign.structure.plan.chamber(2).squares[0]
    game.do(MoveToken(who=-2, x=x, y=y), combat.EditFoe(who=-3, changes={"fate": "fled"}))
    assert list(foes(game)) == [-1]  # one is in a room that they have not seen, and one has gone


def test_tokens_say_nothing_of_hit_points_or_whose_go_it_is_once_those_are_left_off(game):
    def said():
        return {(one.health, one.is_up) for one in player_view(game.campaign).floor.token_looks}

    start_fight(game)
    assert said() == {(1, True)}
    game.do(*(ShowOnScreen(item=item, shown=False) for item in ("the party", "initiative")))
    assert said() == {(None, False)}


def test_light_passes_an_open_door_but_no_shut_one_and_no_wall():
    rooms = Chamber(1, block(0, 0, 3, 3)), Chamber(2, block(4, 0, 3, 3))
    plan = FloorPlan(rooms, (Door(1, 1, 2, DoorKind.DOOR, path=((2, 1), (3, 1), (4, 1))),))
    for open_doors, furthest in (((), 4), ((1,), 7)):
        lit = LightPaths(plan, open_doors).lit_from((1.5, 1.5), 20)
        assert (int(max(x for x, _ in lit)), int(max(y for _, y in lit))) == (furthest, 3)


@pytest.fixture
def screen(qtbot):
    windows = []

    def show(view):
        if windows:
            windows[0].show_view(view)
        else:
            windows.append(PlayersWindow(view))
            qtbot.addWidget(windows[0])
            windows[0].resize(960, 540)
            windows[0].show()
        qtbot.waitUntil(lambda: windows[0].is_still)
        return windows[0].floor

    return show


def test_the_pool_of_light_shrinks_as_it_gutters_and_then_it_is_dark(game, screen):
    start_fight(game, feet=60).do(encounter_edits.ShowCreature())
    lantern = game.campaign.all(Light)[0]

    def brightness(*records):
        """Of the floor 10, 20 and 50 feet ahead of the lantern."""
        campaign = Campaign(
            [*(one for one in game.campaign.records() if type(one) not in map(type, records)), *records]
        )
        view = replace(player_view(campaign), animated=False)
        plan, (x, _) = screen(view), next(one.square for one in view.floor.token_looks if one.who == lantern.bearer)
        points = (plan.transform().map(QPointF(x + steps + 0.3, 0.3)).toPoint() for steps in (2, 4, 10))
        picture = plan.grab().toImage()
        return [picture.pixelColor(point).lightness() for point in points]

    near, further, remembered = brightness()
    assert min(near, further) > 1.5 * remembered > 60
    near, further, _ = brightness(game.campaign.party.replace(lumens=1))
    assert near > 1.5 * remembered > further
    assert max(brightness(lantern.replace(lit=False))) < 30


def test_tokens_glide_unless_movement_is_off_and_then_nothing_is_painted(game, screen, qtbot):
    start_fight(game)
    plan, who = screen(player_view(game.campaign)), game.campaign.living[0].id
    plan.grab()
    for x, animated in ((3, True), (4, False)):
        plan.window().show_view(replace(player_view(game.do(MoveToken(who=who, x=x, y=0)).campaign), animated=animated))
        qtbot.waitUntil(lambda x=x: plan.scene.token_looks[0].square == (x, 0))
        assert any(one.state() is one.State.Running for one in plan.findChildren(QVariantAnimation)) is animated
        qtbot.waitUntil(lambda: plan.is_still)
    assert not any(one.state() is one.State.Running for one in plan.findChildren(QVariantAnimation))


def test_on_a_flat_television_a_square_is_an_inch_and_the_grid_stays_put(game, screen):
    build(game.die_off(), DoorKind.ARCH).do(EnterSite(site=1))

    def grid():
        plan = screen(replace(player_view(game.campaign), flat_inches=55, animated=False))
        corner = plan.mapTo(plan.window(), plan.transform().map(QPointF()))
        return plan.transform().m11(), corner.x(), corner.y(), plan.screen().size()

    *first, size = grid()
    assert first[0] == pytest.approx(math.hypot(size.width(), size.height()) / 55)
    game.do(GoToRoom(room=2))
    assert grid()[:3] == pytest.approx(first)
    start_fight(game)
    assert grid()[:3] == pytest.approx(first)
