import ast
import random
import re
import shutil
from contextlib import closing, suppress
from pathlib import Path

import pytest

import referee_screen
from referee_screen.common.errors import Problem, Refusal
from referee_screen.content import ruleset_file
from referee_screen.content.our_money import content_in, tables_in
from referee_screen.content.shipped import shipped_content, shipped_ruleset, shipped_tables
from referee_screen.content.up_to_date import bringing_up_to_date
from referee_screen.engine.engine import Engine
from referee_screen.export.vault.referees_edition import referees_vault
from referee_screen.model.campaign import Campaign
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.ruleset.money import OUR_MONEY, MoneyRules
from referee_screen.model.table import Table
from referee_screen.model.world import Structure
from referee_screen.players.recap import last_time_in
from referee_screen.players.town import town_known
from referee_screen.rules.core.relabelling import relabelled
from referee_screen.rules.indoors.looting import Loot
from referee_screen.rules.items.treasure import GainTreasure
from referee_screen.rules.items.treasure_words import sums_in
from referee_screen.rules.new_campaign import create_campaign_records
from referee_screen.rules.referee.house_rules import ChangeRule, UseRules
from referee_screen.rules.tables import row_edits
from referee_screen.rules.tables.library import PutTable
from referee_screen.storage.store import Store
from referee_screen.ui.widgets.parse_money import read_sum
from tests.support.formats import kept
from tests.support.game import state
from tests.support.random_play import first_choice, play_something
from tests.support.things import into_a_vault, supplies

GOLD = MoneyRules(coin="gp").settled()
CROWNS = MoneyRules(coin="crowns", coins={"pence": 0.0833, "crowns": 1})
MIXED = MoneyRules(shown_in="gp")
SIGN = MoneyRules(coin="¤", coins={"¤": 1})
# The last two read other people's files, in which SP is also short for special abilities.
MAY_SAY_SP = ("model/ruleset/money.py", "importers/", "rules/stat_blocks/labels.py")
SP = re.compile(r"sp\b(?<=\bsp)")  # the word, in a form that is quick to search for


def rules_from(folder, money):
    (folder / "rules.toml").write_text(f'name = "Mine"\n[money]\n{money}\n', "utf-8")
    return ruleset_file.read(folder / "rules.toml").rules


def stocked(rules, seed=3):
    records = create_campaign_records(
        "Test", ["Ilse", "Odo"], rules, shipped_content(), seed=seed, radius=2, stock=True
    )
    return Engine(Store.in_memory(list(records)), first_choice)


def each_sp_in(text):
    """Each "sp", with the end of the line that leads up to it."""
    return [text[max(0, found.start() - 60) : found.end()].rpartition("\n")[2] for found in SP.finditer(text)]


def said_in_sp(records):
    return each_sp_in("\n".join(one.stored_json() for one in records).replace('"sp":', ""))


def test_the_source_names_no_coin_of_its_own():
    """A sum is said by `MoneyRules.words`. Forms put the game's coin into a title or tip that says "in sp"."""
    root, found = Path(referee_screen.__file__).parent, []
    for path in root.rglob("*.py"):
        name, source = path.relative_to(root).as_posix(), path.read_text("utf-8")
        if name.startswith(MAY_SAY_SP) or not SP.search(source):
            continue
        nodes = list(ast.walk(ast.parse(source)))
        docstrings = [node.value for node in nodes if isinstance(node, ast.Expr)]
        for node in nodes:
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings:
                words = re.sub(r"\b([Ii]n|each) sp\b", "", node.value) if name.startswith("model/") else node.value
                found += [f"{name}:{node.lineno}"] if re.search(r"\bsp\b", words) else []
    assert found == []


def test_an_amount_is_said_in_the_games_coins():
    amounts = (0, 1, 45, 30_000, "2d6")
    assert [[money.words(one) for one in amounts] for money in (OUR_MONEY, MIXED, CROWNS)] == [
        ["0 sp", "1 sp", "45 sp", "30,000 sp", "2d6 sp"],
        ["0 sp", "1 sp", "4 gp 5 sp", "3,000 gp", "2d6 sp"],
        ["0 crowns", "1 crown", "45 crowns", "30,000 crowns", "2d6 crowns"],
    ]


@pytest.mark.parametrize(
    ("money", "typed", "amount"),
    [
        (OUR_MONEY, "12 gp 5 sp", 125),
        (OUR_MONEY, "12GP, 5sp and 10 cp", 126),
        (OUR_MONEY, "1,200gp", 12_000),
        (OUR_MONEY, "2.5 gold pieces", 25),
        (OUR_MONEY, "+3 pp", 250),
        (OUR_MONEY, "-4", 96),
        (GOLD, "3 pp 20 sp", 17),
        (GOLD, "12", 12),
        (MIXED, "12", 120),
        (MIXED, "-4.5", 55),
        (MIXED, "4 gp 5 sp", 45),
        (CROWNS, "1 crown 24 pence", 3),
        (SIGN, "¤50", 50),
    ],
)
def test_a_typed_sum_is_read_at_the_rates(money, typed, amount):
    assert read_sum(money, typed, 100) == amount


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("12 gp 5 sp", "comes to 12.5 gp, and only whole gp are counted. Type 12 gp or 13 gp."),
        ("3 ducats", "“ducats” is not a coin of this game, which has cp, sp, ep, gp and pp."),
        ("1.200 gp", "could mark thousands"),
        ("4 gp 5", "is not a number"),
        ("lots", "is not a number"),
    ],
)
def test_a_sum_that_cannot_be_kept_is_refused_with_the_reason(typed, why):
    with pytest.raises(Problem, match=why):
        read_sum(GOLD, typed)


@pytest.mark.parametrize("fixture", ["game", "full_game"])
def test_a_rooms_treasure_is_read_at_the_rates(request, fixture):
    game = request.getfixturevalue(fixture).rule("money", coin="gp").dice("Coin", 70)
    game.do(*supplies(), *into_a_vault(treasure="600 sp and 2d6 x 10 gp"), Loot(room=1))
    assert (game.campaign.party.haul, game.last.title) == (130, "Treasure worth 130 gp")
    assert sums_in(game.campaign, "3d6x100 sp, and 2 pp 4 gp; 3d6 sp") == ["(3d6)x10", "14", "(3d6)/10"]


def test_only_sums_of_the_counting_coin_are_relabelled():
    text = "A silver spoon: [2d6x10] sp, 1d4+1 sp, 1,205 sp or 1 sp, and 3 pp for 2 spades."
    assert [relabelled(text, OUR_MONEY, money) for money in (CROWNS, MIXED)] == [
        "A silver spoon: [2d6x10] crowns, 1d4+1 crowns, 1,205 crowns or 1 crown, and 3 pp for 2 spades.",
        "A silver spoon: [2d6x10] sp, 1d4+1 sp, 120 gp 5 sp or 1 sp, and 3 pp for 2 spades.",
    ]


@pytest.mark.parametrize("money", [GOLD, MIXED, SIGN])
def test_our_content_is_worth_the_same_in_any_money_and_comes_back_the_same(money):
    ours, theirs = (Campaign([shipped_ruleset().replace(money=one)]) for one in (OUR_MONEY, money))
    for table, reworded in zip(shipped_tables(), tables_in(shipped_ruleset().replace(money=money)), strict=True):
        for row, new in zip(table.rows, reworded.rows, strict=True):
            assert row is new or sums_in(theirs, new.words) == sums_in(ours, row.words)
    assert relabelled(content_in(shipped_ruleset(), money), money, OUR_MONEY) == shipped_content()


def test_the_money_can_be_changed_one_option_at_a_time(game):
    game.rule("money", shown_in="GP")
    assert game.campaign.rules.money == MIXED
    game.rule("money", coin="gp")
    assert game.campaign.rules.money == MoneyRules(
        coin="gp", coins={"cp": 0.01, "sp": 0.1, "ep": 0.5, "gp": 1, "pp": 5}
    )
    game.rule("money", coins={"gp": 1, "pp": 5}).rule("money", coins={"marks": 1, "pp": 5})
    game.rule("money", coins={"marks": 1, "pp": 5, "name 3": 5}).rule("money", coins={"marks": 1, "pp": 5})  # Add
    assert game.campaign.rules.money.coin == "marks"
    for options, why in (
        ({"coins": {"marks": 2}}, "marks must be among the coins, and worth 1"),
        ({"shown_in": "gp"}, "the coins would be marks and pp"),
        ({"coins": {"marks": 1, "pp": 2.5}, "shown_in": "pp"}, "a whole number of marks"),
        ({"coin": "2d6"}, "no digits"),
    ):
        with pytest.raises(Refusal, match=why):
            game.rule("money", **options)


def test_a_new_coin_rewords_what_we_wrote_and_not_what_the_referee_did(tmp_path):
    engine = stocked(shipped_ruleset())
    campaign, treasure = engine.campaign, engine.campaign.rules.city.depth(1).treasure
    engine.do(PutTable(table=row_edits.with_row(campaign.one(Table, treasure), 0, text="My sock holds 600 sp.")))
    engine.do(GainTreasure(coin=300))
    before, purse = state(engine), campaign.party.purse
    assert said_in_sp(campaign.keyed(Structure).values())

    engine.do(UseRules(rules=rules_from(tmp_path, 'coin = "gp"')))
    assert [one.rpartition('"')[2] for one in said_in_sp(campaign.records())] == ["My sock holds 600 sp"]
    assert campaign.party.purse == purse
    said = [f"{one.title}. {one.text}" for one in engine.entries(most=9)]
    assert said[0].startswith("Money is now counted in gp. The numbers stay: what was 300 sp is 300 gp.")
    assert any(one.startswith("Treasure worth 300 sp") for one in said)
    assert "You carried off 300 gp." in " ".join(last_time_in(campaign, engine.store.entries()))
    assert ruleset_file.write(tmp_path / "out.toml", campaign) == 1
    assert ruleset_file.fitted(*ruleset_file.read(tmp_path / "out.toml")[:2], campaign) == (campaign.rules, ())
    engine.undo()
    assert state(engine) == before


def test_a_large_coin_reaches_rolled_words_the_recap_and_the_players_screen(tmp_path):
    engine = stocked(rules_from(tmp_path, 'shown_in = "gp"'))
    campaign = engine.campaign
    found = [room.treasure for one in campaign.keyed(Structure).values() for room in one.rooms if room.treasure]
    assert found
    assert all(" gp" in words and not re.search(r"\d\d sp", words) for words in found)
    engine.do(GainTreasure(coin=45))
    assert "You carried off 4 gp 5 sp." in " ".join(last_time_in(campaign, engine.store.entries()))
    assert town_known(campaign, None, None, (), purse=True).report[-1][1] == "gp 5 sp in the purse"


def test_bringing_up_to_date_adds_content_in_the_campaigns_coin(tmp_path):
    shutil.copyfile(kept(1, ".delve"), tmp_path / "old.delve")
    with closing(Engine.open(tmp_path / "old.delve")) as engine:
        engine.do(ChangeRule(section="money", option="coin", value="gp"))
        engine.do(bringing_up_to_date(engine.campaign))
        campaign = engine.campaign
        assert said_in_sp([*campaign.keyed(Table).values(), campaign.one(Ruleset)]) == []
        assert bringing_up_to_date(campaign).tables == ()


@pytest.mark.parametrize("coin", ["gp", "crowns"])
def test_no_sp_of_ours_is_seen_in_random_play(tmp_path, coin):
    engine, rng = stocked(rules_from(tmp_path, f'coin = "{coin}"')), random.Random(coin)
    for _ in range(30):
        with suppress(Refusal):
            play_something(engine, rng)
        if engine.campaign.rules.money.coin != coin:  # the random referee has gone back to our own rules
            engine.undo()
    campaign, entries = engine.campaign, engine.store.entries()
    shown = "\n".join((*referees_vault(campaign).values(), *last_time_in(campaign, entries)))
    assert f"0 {coin}" in shown
    found = (*said_in_sp([*campaign.records(), *entries]), *each_sp_in(shown))
    assert [one for one in found if not one.endswith("9 sp")] == []  # which the random referee types
