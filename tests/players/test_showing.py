import pytest

from referee_screen.common.errors import Refusal
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.party import Light
from referee_screen.model.player_screen import (
    LONGEST_PASSAGE,
    HandoutPicture,
    HeldView,
    LightShown,
    PlayerScreenState,
    ScreenItem,
)
from referee_screen.model.ruleset import Initiative
from referee_screen.players.projection import player_view
from referee_screen.players.view import Sighting, Supply
from referee_screen.rules.encounters import encounter_edits, meetings
from referee_screen.rules.fights import combat, initiative
from referee_screen.rules.indoors import rooms
from referee_screen.rules.items.treasure import GainTreasure
from referee_screen.rules.referee.rulings import ChooseOwnDice, RollDice, SetSupply
from referee_screen.rules.showing import player_screen
from referee_screen.rules.structures import structure_edits
from referee_screen.rules.supplies.light import SetLit
from referee_screen.rules.supplies.timers import StartTimer
from referee_screen.rules.town import town
from referee_screen.rules.travel.departure import PutParty
from referee_screen.rules.travel.waiting import TakeTurns
from referee_screen.rules.world import levels
from referee_screen.rules.world.map_edits import EditHexes
from tests.support.game import N, S


def seen(game, *actions):
    return player_view(game.do(*actions).campaign, pictures=str.encode)


@pytest.mark.parametrize(
    ("item", "field"),
    list(zip(ScreenItem, ("minute", "hunger", "party", "countdowns", "fight", "roll", "clues", "moment"), strict=True)),
)
def test_each_thing_is_left_off_by_itself(game, item, field):
    game.do(StartTimer(name="Fuse", count=3, public=True), meetings.StartEncounter(name="Ogre", stat_line="HD 1, ML 7"))
    game.rule("people", in_use=item is ScreenItem.CLUES).do(ChooseOwnDice(kinds=()))
    before = seen(game, initiative.NextGo(), GainTreasure(coin=5), RollDice(notation="2d6", in_the_open=True))
    after = seen(game, player_screen.ShowOnScreen(item=item, shown=False))
    on_tokens_too = ["floor"] if item in (ScreenItem.PARTY, ScreenItem.INITIATIVE) else []  # health, and whose go it is
    changed = {name for name, value in vars(after).items() if value != getattr(before, name)}
    assert {field} <= changed <= {field, *on_tokens_too}
    assert not getattr(after, field)
    assert seen(game, player_screen.ShowOnScreen(item=item, shown=True)) == before


def test_light_is_told_roughly_exactly_or_not_at_all(game):
    assert seen(game).light == seen(game, SetSupply(supply="lumens", value=9)).light == Supply("Bright")
    assert seen(game, SetSupply(supply="lumens", value=1)).light == Supply("Guttering", low=True)
    game.do(SetSupply(supply="lumens", value=5), SetSupply(supply="torches", value=0))
    assert seen(game, player_screen.ShowLight(how=LightShown.EXACTLY)).light == Supply(
        "Light for 5 h", "5 lumens, 0 torches"
    )
    assert seen(game, SetLit(light=game.campaign.all(Light)[0].id, lit=False)).light.words == "Dark"
    assert seen(game, player_screen.ShowLight(how=LightShown.NOT)).light is None


def test_an_ignored_resource_never_shows(game):
    game.rule("resources", light={"setting": "ignored"}, food={"setting": "ignored"}, coin="ignored")
    view = seen(game, player_screen.ShowLight(how=LightShown.EXACTLY))
    assert (view.light, view.hunger, view.scene.dark) == (None, None, False)
    assert seen(game.through(town.GoToTown())).town.report == (("0", "hexes explored"),)


def test_an_encounter_is_absent_until_it_is_shown_or_comes_to_blows(game):
    before = seen(game, initiative.SetInitiative(method=Initiative.DEXTERITY))
    assert seen(game, meetings.StartEncounter(name="Ogre", number="5", stat_line="HD 1, ML 7")) == before
    fight = seen(game, initiative.NextGo(), initiative.NextGo(whole_round=True)).fight
    assert ([turn.who for turn in fight.order if not turn.ours], fight.foes) == (["The enemy"], ())
    fight = seen(game, encounter_edits.ShowCreature(shown=True), combat.EditFoe(who=-1, changes={"max_hp": 900})).fight
    assert sum(not turn.ours for turn in fight.order) == 5
    assert fight.foes == (Sighting(game.campaign.encounter.title, "4 unhurt, 1 badly hurt"),)


def test_whoever_acts_now_is_marked_through_a_whole_round(game):
    game.do(
        initiative.SetInitiative(method=Initiative.DEXTERITY),
        meetings.StartEncounter(name="Ogre", number="3", stat_line="HD 1, ML 7"),
    )
    for _ in range(9):
        fight, encounter = seen(game, initiative.NextGo()).fight, game.campaign.encounter
        assert fight.order[fight.up].who == initiative.go_words(
            game.campaign, encounter, encounter.go, for_players=True
        )


def test_a_roll_in_the_open_stays_until_play_moves_on(game):
    game.dice("referee’s roll", 9, 4)
    assert seen(game, RollDice(notation="2d6", in_the_open=True), RollDice(notation="d8")).roll == ("2d6", "9")
    assert seen(game, TakeTurns(turns=1)).roll is None


def test_a_line_goes_when_the_party_leaves_and_a_typed_passage_stays(game):
    line = game.go(N).campaign.here.read_aloud
    assert line
    assert seen(game, player_screen.ShowLine(), TakeTurns(turns=1)).passage == line
    assert (seen(game.go(S)).passage, seen(game.go(N)).passage) == ("", "")
    assert seen(game.do(player_screen.ShowPassage(text=" Turn back. ")).go(S)).passage == "Turn back."
    assert seen(game, player_screen.PutHandoutAway()).passage == ""


def test_indoors_the_line_and_the_heading_are_the_rooms(game):
    game.do(structure_edits.AddSite(level=1, place=CENTRE, kind="vault"))
    view = seen(game.through(rooms.EnterSite(site=game.campaign.here.sites[-1].number)), player_screen.ShowLine())
    room = game.campaign.structure.room(game.campaign.party.room)
    assert (view.passage, view.heading.title) == (room.read_aloud, room.name)
    assert list(view.floor.names.values()) == [room.name]


@pytest.mark.parametrize(
    ("text", "reason"), [(" \n", "Type the words"), ("x" * (LONGEST_PASSAGE + 1), "1,501 letters")]
)
def test_a_passage_that_cannot_be_shown_is_refused(game, text, reason):
    with pytest.raises(Refusal, match=reason):
        game.do(player_screen.ShowPassage(text=text))


def test_pictures_are_listed_once_with_the_latest_first(game):
    gate, idol = HandoutPicture(digest="a", name="Gate"), HandoutPicture(digest="b", name="Idol")
    view = seen(game, *(player_screen.ShowPicture(picture=one) for one in (gate, idol, gate.replace(name="Again"))))
    assert (view.picture, game.campaign.one(PlayerScreenState).pictures) == (b"a", (gate, idol))
    assert seen(game, player_screen.ForgetPicture(digest="b")).picture == b"a"
    assert seen(game, player_screen.ForgetPicture(digest="a")).picture is None


def test_the_map_is_held_only_on_what_is_known(new_game):
    game = new_game(levels=2, roll_ahead=True)
    hold = HeldView(level=2, x=0, y=0, width=500, height=300)
    for unknown in (hold, hold.replace(level=1, x=900)):
        with pytest.raises(Refusal, match="know none of the hexes"):
            game.do(player_screen.FrameMap(framing=unknown))
    view = seen(
        game, PutParty(level=2, place=CENTRE), player_screen.FrameMap(framing=hold), PutParty(level=1, place=CENTRE)
    )
    assert (view.scene.level, view.scene.party, view.framing) == (2, None, (0, 0, 500, 300))
    for take_away in (EditHexes(level=2, places=(CENTRE,), changes={"known": "rolled"}), levels.DeleteLevel(level=2)):
        view = seen(game, take_away)
        assert (view.scene.level, view.framing) == (1, "follow")
