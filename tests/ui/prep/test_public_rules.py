"""Each option whose words reach the players says so in the rules editor."""

import random
import re
from collections import defaultdict
from contextlib import closing, suppress

from PySide6.QtWidgets import QAbstractButton, QLineEdit

from referee_screen.common.errors import Refusal
from referee_screen.content.shipped import RULESETS, shipped_content, shipped_ruleset
from referee_screen.engine.engine import Engine
from referee_screen.model.ruleset import Ruleset
from referee_screen.players.projection import player_view
from referee_screen.rules.new_campaign import create_campaign_records
from referee_screen.storage.store import Store
from referee_screen.ui.fields.record_forms.field_spec import Kind, held, pattern, plain, put, spec_of
from referee_screen.ui.prep import pages
from tests.support.random_play import play_something

SPEC = spec_of(Ruleset)
# The ids of the kinds of structure choose a symbol on the map, and are never shown as words.
# A coin's name cannot hold a tag with digits, so the marks of the money are checked by themselves.
IDS = ("structures.kinds.*.name", "structures.by_terrain.*.value.kinds.*")


def texts(spec, data, path=()):
    if spec.kind is Kind.TEXT and data and pattern(path) not in IDS and path[0] != "money":
        yield path, data
    for name, part in spec.fields.items():
        yield from texts(part, data[name], (*path, name))
    for index, one in enumerate(data) if spec.items else ():
        yield from texts(spec.item, one, (*path, index))


def seen_in_play(name):
    """For each text of that ruleset which reaches the players in random play, the options that hold it."""
    data, paths = held(SPEC, shipped_ruleset(name).model_dump(mode="json")), defaultdict(list)
    for path, text in list(texts(SPEC, data)):
        paths[text].append(path)
        data = put(data, path, f"{text}<{list(paths).index(text)}>")
    records = create_campaign_records("T", "ABC", Ruleset.model_validate(plain(SPEC, data)), shipped_content(), seed=1)
    rng, shown = random.Random(1), []
    with closing(Engine(Store.in_memory(records))) as engine:
        for _ in range(300):
            with suppress(Refusal):
                play_something(engine, rng)
            shown.append(repr(player_view(engine.campaign)))
        shown += [entry.player_text for entry in engine.entries()]
    return [list(paths.values())[int(number)] for number in set(re.findall(r"<(\d+)>", " ".join(shown)))]


def test_whatever_words_of_the_rules_reach_the_players_are_marked():
    seen = [found for name in RULESETS for found in seen_in_play(name)]
    assert seen
    assert SPEC.at(("money", "coin")).is_public and SPEC.at(("money", "shown_in")).is_public
    assert [found for found in seen if not any(SPEC.at(path).is_public for path in found)] == []


def test_the_editor_puts_an_eye_on_them_and_on_no_others(playing):
    page = playing.workspaces.show_page(pages.RULES)
    page.show_section("town")
    playing.settle()
    for button in page.findChildren(QAbstractButton):
        if re.fullmatch(r"Town, [^,]+, \d+", button.accessibleName()):
            button.click()  # unfolds its card
    marked = [
        field for field in page.findChildren(QLineEdit) if field.accessibleDescription() == "The players see this."
    ]
    town = playing.campaign.rules.town
    assert {field.text() for field in marked} == {ware.name for ware in (*town.wares, *town.animal_prices)}
