"""Choices that touch factions, meals at a seat, a turn of two steps, and a level's papers."""

from referee_screen.hexes.terms import Terrain
from referee_screen.model import choices as kinds
from referee_screen.model.draft import Draft
from referee_screen.model.reference import to_hex
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.news import News
from referee_screen.model.story.plots import Aim
from referee_screen.model.table import Table
from referee_screen.model.world import Site
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters.hazard import RollHazard
from referee_screen.rules.factions import goal_edits, turns
from referee_screen.rules.factions.reports import faction_reports
from referee_screen.rules.people import leads
from referee_screen.rules.structures import structures
from referee_screen.rules.supplies.food_sources import has_source
from tests.support.story import faction, go_to, now, only_faction, quiet_city
from tests.support.things import effect, local_effects, press


def happen(game, *outcomes):
    return game.do(local_effects(effect(*outcomes)), RollHazard(face=6)).do(press(game.campaign)).last.text


def test_a_choice_changes_a_holder_and_assets_and_moves_an_attitude_no_further_than_a_deed(new_game):
    game = quiet_city(new_game).rule("regions", in_use=False)
    rates, seats = faction(game, "Rates"), [one.seat for one in turns.at_work(game.campaign)]
    happen(game, kinds.AttitudeOutcome(faction="Rates", by=6))
    assert now(game, rates).attitude == 3

    assert happen(game, kinds.HolderOutcome(faction="Rates")) == "This hex does not change hands."  # the borehole
    here = game.campaign.here
    go_to(game, next(one for side in here.exits if (one := to_hex(1, here.place.beyond(side))) not in seats))
    happen(game, kinds.HolderOutcome(faction="Rates"), kinds.AssetOutcome(name="a toll gate"))
    assert (game.campaign.here.faction, now(game, rates).assets) == (rates.id, ("a road gang", "a toll gate"))
    assert happen(game, kinds.AssetOutcome(name="a dog")) == "The Rates Office now have a dog, in place of a road gang."
    happen(game, kinds.AssetOutcome(), kinds.HolderOutcome())
    assert (game.campaign.here.faction, now(game, rates).assets) == (None, ("a toll gate",))


def test_a_seat_sells_meals_whatever_its_terrain(new_game):
    game = quiet_city(new_game)
    draft, rates = Draft(game.campaign), faction(game, "Rates")
    cavern = draft.edit(draft.here, terrain=Terrain.CAVERN, faction=rates.id)
    assert not has_source(draft)
    draft.edit(rates, seat=to_hex(*cavern.key))
    assert has_source(draft)


def test_a_turn_of_two_steps_reports_the_news_of_both(new_game):
    game = only_faction(quiet_city(new_game), "Rates").rule("factions", one_step_from=1, two_steps_from=1)
    game.do(goal_edits.SetGoal(faction=faction(game, "Rates").id, aim=Aim.TAKE, title="Take the market", steps=4))
    for state in ("2 of 4", "done"):
        (report,) = faction_reports(game.do(turns.TakeFactionTurns(turns=1)).last)
        first, second = game.campaign.all(News)[-2:]
        assert report.state == state and report.news.startswith(f"{first.text} {second.text}")


def test_no_level_has_a_paper_twice(new_game):
    draft = Draft(quiet_city(new_game).rule("people", paper_one_in=1).campaign)
    papers = draft.one(Table, draft.rules.people.papers)
    draft.edit(papers, rows=papers.rows[:2])
    hex_ = draft.edit(draft.here, sites=[Site(number=one, kind="home", name=f"Number {one}") for one in range(1, 5)])
    for site in hex_.sites:
        leads.leave_a_paper(draft, Dice(draft), structures.structure_of(draft, Dice(draft), hex_, site.number))
    written = [one for one in draft.all(Lead) if one.source and one.source.is_indoors]
    assert len({one.plot for one in written}) == len(written) == 4
    assert [one.text.startswith("Somebody has chalked on the wall: “") for one in written] == [False, False, True, True]
