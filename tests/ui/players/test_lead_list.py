"""The players' list of leads, and their caches on a plan."""

from referee_screen.floors.scene import MarkKind
from referee_screen.hexes.grid import CENTRE
from referee_screen.players.projection import player_view
from referee_screen.players.view import MapPin
from referee_screen.rules.dealings.promises import MakePromise
from referee_screen.rules.indoors.rooms import EnterSite
from referee_screen.rules.items.carrying import PutDown
from referee_screen.rules.structures.structure_edits import AddSite
from referee_screen.rules.town.town import GoToTown
from referee_screen.ui.players.boards.lead_list import entries_in, height_of
from referee_screen.ui.players.boards.rail import RailContent


def test_a_deadline_is_told_from_today_unless_the_time_is_hidden_and_the_rest_are_counted(qapp):
    pins = tuple(MapPin(CENTRE, "A valve", day, due=day) for day in range(4, 24))
    entries = entries_in(pins, 4, 440, 170)
    assert [(one.note, one.is_urgent) for one in entries[:3]] == [
        ("today", True),
        ("tomorrow", True),
        ("by day 6", False),
    ]
    assert [one.lines for one in entries[3:]] == [("and 17 more",)]
    assert height_of(entries_in(pins[:4], 4, 440, 170)) == 168
    assert [(one.note, one.is_urgent) for one in entries_in(pins[:1], None, 440, 170)] == [("by day 4", False)]
    assert entries_in(pins, 4, 440, -50) == ()


def test_a_cache_is_marked_in_its_room_and_town_lists_what_is_promised(peopled_game):
    game = peopled_game.do(AddSite(level=1, place=CENTRE, kind="home"))
    game.through(EnterSite(site=game.campaign.here.sites[-1].number))
    assert player_view(game.campaign).floor.marks == {}
    view = player_view(game.do(PutDown(supply="purse", amount=40), MakePromise(line="Soup in 3 days")).campaign)
    (room,) = view.floor.tokens
    assert {number: [one.kind for one in marks] for number, marks in view.floor.marks.items()} == {
        room: [MarkKind.THINGS]
    }
    promise = MapPin(None, "Promise: Soup", due=4)
    assert RailContent.of(view).leads[:2] == (promise, MapPin(CENTRE, "40 sp", is_cache=True))
    in_town = RailContent.of(player_view(game.do(GoToTown(anyway=True)).campaign)).leads
    assert in_town[0] == promise and not any(one.is_cache for one in in_town)
