"""A fight as it looks on the two screens: where tokens stand, and how much room the plan has."""

import math
from dataclasses import replace

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from referee_screen.drawing.floor.light import shade_of
from referee_screen.drawing.floor.tokens import PlacedToken, paint_tokens
from referee_screen.floors.plan import DoorKind, block
from referee_screen.floors.scene import TokenLook
from referee_screen.players import moments
from referee_screen.players.projection import player_view
from referee_screen.players.view import Countdown, Member
from referee_screen.rules.encounters import encounter_edits
from referee_screen.rules.fights import combat, positions
from referee_screen.rules.fights.area_effects import ApplyToFighters
from referee_screen.rules.indoors.rooms import EnterSite, GoToRoom
from referee_screen.rules.party.characters import SetDead
from referee_screen.rules.travel.flight import Flee
from referee_screen.ui.players.boards import rail
from referee_screen.ui.players.window import PlayersWindow
from tests.support.doors import build
from tests.support.fights import start_fight


def tokens(game):
    return {one.who: one for one in player_view(game.campaign).floor.token_looks}


@pytest.mark.parametrize(("at", "wanted"), [(1, {6, 7, 8}), (8, {2, 3, 4})])
def test_in_a_corridor_the_foes_are_all_on_the_side_that_has_room_for_them(game, at, wanted):
    encounter = start_fight(game, "3", feet=50).campaign.encounter
    corridor, party = positions.Battleground(block(0, 0, 11, 1), (0, 0), 10), [(at, 0), (at + 1, 0)]
    squares = positions._foes_squares(corridor, encounter, party, party)
    assert {next(squares)[0] for _ in range(3)} == wanted


def test_those_who_catch_the_party_are_next_to_it_and_a_sleeper_is_not(game):
    start_fight(game.rule("flight", in_use=True), feet=100).do(encounter_edits.ShowCreature())
    before = tokens(game.do(ApplyToFighters(who=(-1,), deed="condition", condition="asleep")))
    after = tokens(game.dice("Escape", 1).do(Flee()))
    party = [one.square for who, one in after.items() if who > 0]
    assert after[-1].square == before[-1].square
    assert all(min(math.dist(after[who].square, friend) for friend in party) < 1.5 for who in (-2, -3))


def test_the_dead_lie_where_they_fell_and_are_not_carried_off_by_a_chase(game):
    build(game.die_off().rule("flight", in_use=True), DoorKind.ARCH).do(EnterSite(site=1), GoToRoom(room=2))
    friend = start_fight(game).do(encounter_edits.ShowCreature()).campaign.living[0].id
    before = tokens(game)
    after = tokens(game.do(SetDead(who=friend, dead=True), combat.EditFoe(who=-1, changes={"hp": 0})))
    assert all(after[who].is_out and after[who].square == before[who].square for who in (friend, -1))
    assert set(tokens(game.dice("Escape", 1).do(Flee()))) == set(before) - {friend, -1}


def test_of_enemies_about_as_close_the_target_is_the_wounded_one_or_else_the_one_straight_ahead(game):
    friend = start_fight(game).campaign.living[0].id
    game.do(positions.MoveToken(who=friend, x=4, y=0))
    for who, y, hp in ((-1, 1, 5), (-2, 0, 50), (-3, -1, 20)):
        game.do(positions.MoveToken(who=who, x=9, y=y), combat.EditFoe(who=who, changes={"max_hp": hp, "hp": hp}))
    assert positions.nearest_enemy(game.campaign, game.campaign.encounter, friend) == -2
    game.do(combat.EditFoe(who=-3, changes={"hp": 19}))
    assert positions.nearest_enemy(game.campaign, game.campaign.encounter, friend) == -3


def test_the_plan_has_two_thirds_of_their_screen_and_twenty_characters_still_fit(game, qtbot, monkeypatch):
    drawn = []
    monkeypatch.setattr(rail, "_paint_member", lambda painter, one, cell: drawn.append(cell))
    view = player_view(start_fight(game).do(encounter_edits.ShowCreature()).campaign)
    window = PlayersWindow(view)
    qtbot.addWidget(window)
    window.resize(960, 540)
    for count in (1, 4, 5, 12, 20):
        party = tuple(Member(f"Peasant {number}", 3, 3) for number in range(count))
        window.show_view(replace(view, party=party, countdowns=(Countdown("Fuse", "1 h"),) * 9))
        window.rail.grab()
        drawn.clear()
        window.rail.grab()
        assert len(drawn) == count and max(cell.bottom() for cell in drawn) < 2 * window.rail.height()
        assert window.floor.width() > 640 and window.fight.geometry().bottom() < window.rail.y()


def test_a_condition_leaves_a_small_token_and_its_neighbours_in_view(qapp):
    def painted(*conditions):
        image = QImage(60, 60, QImage.Format.Format_RGB32)
        image.fill(0)
        with QPainter(image) as painter:
            paint_tokens(painter, [PlacedToken(TokenLook(-1, "Orc 1", conditions=conditions), 30 + 30j, 8)])
        return image

    plain, asleep = painted(), painted("asleep 3")
    changed = [(x, y) for x in range(60) for y in range(60) if plain.pixel(x, y) != asleep.pixel(x, y)]
    assert changed and all(30 < x < 42 and 30 < y < 42 for x, y in changed)


def test_a_guttering_pool_is_red_unless_a_bright_one_covers_it(game, qapp):
    scene = player_view(start_fight(game).campaign).floor

    def tint(*reaches):
        lights = [((2.5, 0.5), reach) for reach in reaches]
        return shade_of(scene, lights, QTransform.fromScale(40, 40), QSize(200, 40), QColor("black")).pixelColor(17, 3)

    assert tint(3).red() > 150 and tint(3).alpha() > 50
    assert tint(8, 3).alpha() < 10


def test_the_levels_that_a_crowd_has_gained_are_each_said_once(game):
    one = game.campaign.living[0]
    crowd = [one.replace(level=level) for level in (2, 2, 1, 2, 1, 1, 1)]
    assert moments._what_they_are_now(crowd) == "Now levels 1 and 2"
    assert moments._what_they_are_now(crowd[:3]) == "Now levels 2, 2 and 1"
