"""Telling the content that a campaign starts with from the referee's own."""

from functools import cache, lru_cache

from referee_screen.content.blank import without_our_words
from referee_screen.content.our_money import content_in
from referee_screen.content.shipped import shipped_ruleset, shipped_tables
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.ruleset.money import MoneyRules
from referee_screen.rules.packs.fingerprints import fingerprints_of, fingerprints_of_records


@cache
def default_rules_fingerprints() -> frozenset[str]:
    """Only the default rules count as untouched: a referee who chose a game or a way of keeping time wants it."""
    return frozenset((*fingerprints_of(shipped_ruleset()), *fingerprints_of(without_our_words(shipped_ruleset()))))


@lru_cache(maxsize=4)
def built_in_fingerprints(rules: Ruleset, money: MoneyRules | None = None) -> frozenset[str]:
    """Those of what a campaign with these rules starts with, or of the same in other money."""
    content = list(content_in(rules, money))
    # Creatures were once shipped without their attacks, and such a one is still not the referee's own.
    older = [one.replace(attacks="") for one in content if isinstance(one, Creature) and one.attacks]
    return fingerprints_of_records(content) | fingerprints_of_records(older) | default_rules_fingerprints()


@cache
def built_in_table_ids() -> frozenset[str]:
    return frozenset(table.id for table in shipped_tables())
