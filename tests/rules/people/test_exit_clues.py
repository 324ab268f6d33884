import random

from referee_screen.hexes.terms import Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.rolls import RollKind
from referee_screen.model.table import Table
from referee_screen.model.world import Faction
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import signs
from referee_screen.rules.people.exit_clues import clues_at
from referee_screen.rules.referee.rulings import ChooseOwnDice
from referee_screen.rules.travel import arrival, departure
from tests.support.story import quiet_city


def true_of(campaign, hex_):
    """Every clue that is true of a hex."""
    names = {hex_.terrain.value, hex_.art, *(site.kind for site in hex_.sites if site.kind in ("lair", "landmark"))}
    names |= {"district or landmark"} if hex_.terrain in (Terrain.SPECIAL, Terrain.UNIQUE) else set()
    holder = campaign.get(Faction, hex_.faction)
    return {row.text for row in campaign.one(Table, "exit-clues").rows if row.name in names} | {holder and holder.clue}


def test_clue1_each_clue_agrees_with_the_hex_later_found_there_in_any_order(new_game):
    checked = unrolled = 0
    for seed in range(3):
        rng, draft = (
            random.Random(seed),
            Draft(Campaign(new_game(peopled=True, scripted=False, seed=seed).campaign.records())),
        )
        told = [(draft.here, side, clue) for side, clue in clues_at(draft, draft.here).items()]
        assert len({clue for *_, clue in told}) == 6
        while told:
            start, side, clue = told.pop(rng.randrange(len(told)))
            unrolled += draft.hex(1, start.place.beyond(side)) is None
            found = arrival.reveal_hex(draft, Dice(draft), 1, start.place.beyond(side), side.opposite)
            assert clue in true_of(draft, found), (seed, clue, found)
            checked += 1
            told += (
                [(found, way, words) for way, words in clues_at(draft, found).items()] if found.visited is None else []
            )
            draft.edit(found, visited=0)
    assert checked >= 200 and unrolled >= 100


def test_a_rolled_hex_gives_away_its_holder_and_with_terrain_rolled_by_hand_only_rolled_ones_have_clues(new_game):
    game = new_game(peopled=True, scripted=False, with_leads=True).do(ChooseOwnDice(kinds=(RollKind.MAP,)))
    campaign, checked = game.campaign, set()
    for hex_ in campaign.hexes(1):
        clues = clues_at(campaign, hex_)
        for side in hex_.exits:
            beyond = campaign.hex(1, hex_.place.beyond(side))
            if beyond is None:
                assert side not in clues
            elif beyond.terrain is not Terrain.BOREHOLE:
                assert clues[side] in true_of(campaign, beyond)
                checked.add(clues[side])
    assert checked & {one.clue for one in campaign.all(Faction)}


def test_clue2_leaving_a_level_says_what_becomes_of_the_stalker(new_game):
    game = quiet_city(new_game).do(signs.RollSigns())
    name = signs.stalking(game.campaign)
    game.through(departure.ChangeLevel(level=2))
    entry = next(one for one in game.journal if one.title == "What was stalking the party gives up")
    assert entry.text == f"{name} will not follow the party to another level." and not entry.player_text
    assert entry.id >= game.campaign.agenda.now_panel_from and game.campaign.hazard.stalker is None
