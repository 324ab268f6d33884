"""An artifact that has been found is an item."""

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.model.ruleset import Repair
from referee_screen.model.things.artifact import Artifact, Lesser
from referee_screen.model.things.item import Item
from referee_screen.rules.artifacts.tinkering import FindArtifact, PutArtifact, Tinker, TinkeringJob, UseArtifact
from referee_screen.rules.indoors.looting import Loot
from referee_screen.rules.items import caches, carrying
from referee_screen.rules.party import speeds
from referee_screen.rules.party.load import load_of
from tests.support.game import N
from tests.support.things import add, into_a_vault, supplies


def mat(game):
    return next(one for one in game.campaign.all(Artifact) if one.name == "The Tradesmen’s Entrance")


def test_it_is_taken_even_by_a_full_party_and_its_name_is_the_one_that_they_know(new_game):
    game = new_game("Brakka", full=True).die_off().scores("Brakka", Strength=10).do(*supplies(), add("Anvil", 9))
    game.do(PutArtifact(artifact=mat(game).replace(lesser=Lesser.AT_ONCE)))
    game.do(*into_a_vault(artifact=mat(game).id), Loot(room=1))
    assert (load_of(game.campaign).filled, speeds.points_a_day(game.campaign)) == (12, 25)
    assert game.who("Brakka").items == ("Anvil", "A heavy black mat, rolled up")
    game.do(UseArtifact(artifact=mat(game).id, who=game.id("Brakka")))
    assert game.who("Brakka").items == ("Anvil", "The Tradesmen’s Entrance")
    game.do(PutArtifact(artifact=mat(game).replace(condition=Repair.DESTROYED)))
    assert (game.who("Brakka").items, load_of(game.campaign).filled) == (("Anvil",), 9)


def test_it_cannot_be_used_once_cached_or_lost_and_a_copy_is_another_item(full_game):
    game = full_game.die_off()
    game.do(PutArtifact(artifact=mat(game).replace(lesser=Lesser.AT_ONCE)), FindArtifact(artifact=mat(game).id))
    artifact, odo = mat(game), game.id("Odo")
    game.dice("artifact check", 20).do(Tinker(artifact=artifact.id, who=odo, job=TinkeringJob.COPY, anyway=True))
    assert len({one.item for one in game.campaign.all(Artifact) if one.found}) == len(game.campaign.all(Item)) == 2
    game.do(carrying.PutDown(items=(artifact.item,))).go(N)
    assert [one.contents for one in caches.pinned_caches(game.campaign)] == ["A heavy black mat, rolled up"]
    with pytest.raises(Refusal, match="is not here, but in") as refused:
        game.do(UseArtifact(artifact=artifact.id, who=odo))
    assert refused.value.only_a_rule
    with pytest.raises(Refusal, match="has been lost"):
        game.do(carrying.RemoveItem(item=artifact.item), UseArtifact(artifact=artifact.id, who=odo))


def test_without_the_rules_of_load_it_is_no_item(game):
    game.do(FindArtifact(artifact=mat(game).id))
    assert (mat(game).found, mat(game).item, game.campaign.all(Item)) == (True, None, [])
