"""The fields of a form that hold a sum of money, and naming the campaign's own coin in their titles and tips."""

import re
from dataclasses import replace
from functools import lru_cache

from pydantic import BaseModel

from referee_screen.model.ruleset.money import OUR_COIN, MoneyRules
from referee_screen.ui.fields.record_forms.field_spec import Kind, Spec, spec_of

_SUMS = {"price", "wage", "pay", "treasure"}  # besides those that are marked `InCoin`, as the ruleset's are
_OUR_COIN = re.compile(rf"(?:(?<=\b[Ii]n )|(?<=\beach )){OUR_COIN}\b")


def in_coin(words: str, coin: str) -> str:
    """A title such as "Price in sp", in a game that counts in this coin."""
    return _OUR_COIN.sub(lambda _: coin, words)


@lru_cache(maxsize=64)
def spec_in_coin(model: type[BaseModel], coin: str) -> Spec:
    return _in_coin(spec_of(model), "", coin)


def _in_coin(spec: Spec, name: str, coin: str) -> Spec:
    if spec is spec_of(MoneyRules) or spec.fields is spec_of(MoneyRules).fields:
        return _saved_when_left(spec)
    if spec.is_a_sum:
        return replace(spec, title=f"{spec.title} ({coin})")
    names_it = bool(_OUR_COIN.search(f"{spec.title} {spec.tip}"))
    is_a_sum = spec.kind in (Kind.NUMBER, Kind.DICE) and (name in _SUMS or (names_it and name in ("amount", "value")))
    tip = f"{spec.tip} In {OUR_COIN}.".strip() if is_a_sum and not names_it and coin != OUR_COIN else spec.tip
    return replace(
        spec,
        title=in_coin(spec.title, coin),
        tip=in_coin(tip, coin),
        is_a_sum=is_a_sum,
        fields={key: _in_coin(part, key, coin) for key, part in spec.fields.items()},
        items=tuple(_in_coin(part, "", coin) for part in spec.items),
    )


def _saved_when_left(spec: Spec) -> Spec:
    """A coin's name rewords the whole campaign, so half of one is not saved."""
    fields = {key: _saved_when_left(part) for key, part in spec.fields.items()}
    return replace(spec, autosaves=False, fields=fields, items=tuple(map(_saved_when_left, spec.items)))
