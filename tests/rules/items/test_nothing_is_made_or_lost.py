"""Through any play, undo and editing, no item or coin is made or lost except by an act whose journal says so."""

import random
import re
from collections import Counter
from contextlib import closing, suppress

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.engine.engine import Engine
from referee_screen.model.campaign import Counters
from referee_screen.model.things.item import COIN, Cache, Item
from referee_screen.rules.core.references import exists
from referee_screen.rules.referee.house_rules import ChangeRule, UseRules
from referee_screen.storage.store import Store
from tests.support.random_actions import Picker
from tests.support.random_play import first_choice, records_for, some_action, switch_options
from tests.support.random_things import choices, things


def coin(campaign):
    heaps = sum(item.amount for item in campaign.all(Item) if item.supply == COIN)
    return campaign.party.purse + heaps + sum(one.coin for one in campaign.characters)


def belongings(campaign):
    """The names of all that there is: every list of gear, and every item that nobody bears."""
    lying = (item.name for item in campaign.all(Item) if item.bearer is None and not item.supply)
    return Counter([*lying, *(line for one in campaign.characters for line in one.items)])


def sums_that_can_be_made(words):
    """Each total that the numbers in the words come to, with any of them added, taken away or left out."""
    totals = {0}
    for number in re.findall(r"\d[\d,]*(?= sp| →)|(?<=→ )\d[\d,]*", words)[:12]:
        amount = int(number.replace(",", ""))
        totals |= {total + sign * amount for total in totals for sign in (1, -1)}
    return totals


def check_the_books(campaign):
    for item in campaign.all(Item):
        assert exists(campaign, item.place)
        assert not item.supply or 0 <= item.haul <= item.amount > 0
    for one in campaign.characters if campaign.rules.load.in_use else ():
        assert Counter(one.items) == Counter(item.name for item in campaign.all(Item) if item.bearer == one.id)


def hidden_away(campaign):
    """The items that lie on the map where the party has left nothing, by id. Leads and goals put them there."""
    caches = {one.place for one in campaign.all(Cache)}
    lying = (item for item in campaign.all(Item) if item.place.is_on_the_map and not item.supply)
    return {item.id: item.name for item in lying if item.place not in caches}


@pytest.mark.parametrize(("seed", "peopled"), [*((seed, False) for seed in range(5)), (6, True)])
def test_items_and_coin_change_only_by_an_act_that_says_so(seed, peopled):
    rng, changes = random.Random(seed), Counter()
    with closing(Engine(Store.in_memory(records_for(seed)), first_choice)) as engine:
        campaign = engine.campaign
        if seed % 5 == 4:
            switch_options(engine, rng)
            engine.do(ChangeRule(section="resources", option="coin", value="counted"))
        for step in range(600):
            if step >= 250 and min(changes["coin"], changes["items"]) > 0:
                break
            if not peopled and campaign.rules != campaign.rules.without_story():
                engine.do(UseRules(rules=campaign.rules.without_story()))
            ids, hidden = set(campaign.keyed(Item)), hidden_away(campaign)
            before, last_entry, acts = (
                (coin(campaign), belongings(campaign)),
                campaign.one(Counters).last_entry,
                engine.acts_done,
            )
            with_things = rng.choice((things, things, choices, None, None, None))
            with suppress(Refusal):
                engine.do(rng.choice(with_things(Picker(campaign, rng))) if with_things else some_action(campaign, rng))
            check_the_books(campaign)
            words = " ".join(f"{entry.title} {entry.text}" for entry in engine.entries(since=last_entry + 1))
            now = coin(campaign), belongings(campaign)
            assert now[0] - before[0] in sums_that_can_be_made(words), (engine.undo_name, words)
            changed = (now[1] - before[1]) + (before[1] - now[1])
            # What a lead or a goal promises comes and goes with it, as a room's treasure does with the room.
            if campaign.rules.people.in_use or campaign.rules.factions.in_use:
                changed -= Counter(name for id, name in hidden_away(campaign).items() if id not in ids)
                changed -= Counter(name for id, name in hidden.items() if campaign.get(Item, id) is None)
            unsaid = [name for name in changed if name.lower() not in words.lower()]
            assert not unsaid, (engine.undo_name, words)
            changes.update(coin=now[0] != before[0], items=now[1] != before[1])
            if engine.acts_done > acts and rng.random() < 0.1:
                engine.undo()
                assert (coin(campaign), belongings(campaign)) == before
    assert min(changes["coin"], changes["items"]) > 0
