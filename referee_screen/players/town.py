"""Town as the players know it: the last expedition and its haul, the news that they have heard, and the prices."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import dropwhile, takewhile

from referee_screen.common.formatting import DAY, counted
from referee_screen.model.campaign import Campaign
from referee_screen.model.change import Change, of_kinds
from referee_screen.model.journal import Entry, Topic
from referee_screen.model.party import Expedition
from referee_screen.model.story.news import News
from referee_screen.players.recap_words import HEX_NUMBER
from referee_screen.players.view import Town
from referee_screen.rules.core.resource_modes import tracks_coin
from referee_screen.rules.factions.news import STALE_DAYS
from referee_screen.rules.showing.moments import discreetly, may_be_named
from referee_screen.rules.town import shop

Journal = Callable[..., list[Entry]]
"""Gives `most` entries from `before` an id, the newest first, as `Engine.search_entries` does."""

# Of the entries that the players were not told, the recap needs only these, by which it follows where the party is.
UNTOLD_TOPICS = (Topic.TOWN, Topic.TRAVEL, Topic.STRUCTURE, Topic.CAMP, Topic.PERSON)

_PAGE = 200
_FARTHEST_BACK = 2_000  # entries, told or not
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?])(?<!\b[A-Z][a-z]\.)(?<!\b[A-Z]\.) (?=[A-Z])")  # but not in "St. Orrin"


def town_known(
    campaign: Campaign, journal: Journal | None, last: Town | None, changes: Sequence[Change], *, purse: bool
) -> Town:
    """`last` and the `changes` since then save reading the journal again for each thing that is bought."""
    ended = next((one for one in reversed(campaign.all(Expedition)) if one.ended is not None), None)
    if last and not any(map(_rewrites_the_past, of_kinds(changes, Expedition, Entry))):
        recap = last.recap
    else:
        recap = _recap(campaign, ended, journal) if ended and journal else ()
    wares = [(one.name, one.price) for one in shop.wares(campaign)]
    wares += [(one.name, one.price) for one in shop.arms_for_sale(campaign)]
    caches = [one.rpartition(", in ") for one in ended.left_below] if ended and campaign.rules.load.in_use else []
    return Town(
        report=tuple(_report(campaign, ended, purse=purse)),
        left_below=tuple(f"{discreetly(what)}{comma}{where}" for what, comma, where in caches),
        recap=recap,
        haul=_haul(campaign),
        news=_news(campaign),
        prices=tuple((name, campaign.rules.money.words(price)) for name, price in wares if tracks_coin(campaign)),
    )


def _rewrites_the_past(change: Change) -> bool:
    return isinstance(change.record, Expedition) or (isinstance(change.before, Entry) and change.after is not None)


def _figure(campaign: Campaign, coin: int, caption: str) -> tuple[str, str]:
    """A sum as a large number, with the rest of its words in the caption below."""
    number, _, rest = campaign.rules.money.words(coin).partition(" ")
    return number, f"{rest} {caption}"


def _report(campaign: Campaign, ended: Expedition | None, *, purse: bool) -> Iterator[tuple[str, str]]:
    if ended:
        yield f"{ended.hexes:,}", "hex explored" if ended.hexes == 1 else "hexes explored"
        if tracks_coin(campaign):
            yield _figure(campaign, ended.treasure if ended.brought_up is None else ended.brought_up, "brought up")
        if ended.dead:
            yield f"{len(ended.dead):,}", "did not return"
    if purse and tracks_coin(campaign):
        yield _figure(campaign, campaign.party.purse, "in the purse")


def _haul(campaign: Campaign) -> tuple[tuple[str, str], ...]:
    """The valuables that have yet to be sold, with what town pays for them."""
    counts, worth = Counter[str](), Counter[str]()
    for item in shop.treasure_at_hand(campaign):
        name = item.name if may_be_named(campaign, item) else ""
        counts[name] += 1
        worth[name] += item.value
    lines = []
    for name in sorted(counts, key=lambda name: (not name, -worth[name])):
        words = f"{name} × {counts[name]}" if counts[name] > 1 else name
        lines.append((words if name else counted(counts[name], "curio"), campaign.rules.money.words(worth[name])))
    return tuple(lines)


def _news(campaign: Campaign) -> tuple[str, ...]:
    """The latest first, in the order of hearing, since the order of happening is not theirs to know."""
    since = campaign.clock.now - STALE_DAYS * DAY
    heard = [(one.heard, one.told) for one in campaign.all(News) if one.heard is not None and one.heard >= since]
    return tuple(HEX_NUMBER.sub("", told) for _, told in sorted(heard, reverse=True) if told)


def _recap(campaign: Campaign, expedition: Expedition, journal: Journal) -> tuple[str, ...]:
    # Most starts are not in town, and need not wait for these.
    from referee_screen.players.recap import last_time
    from referee_screen.players.recap_leads import known_leads

    begins, is_over = f"Expedition {expedition.id} begins", f"Expedition {expedition.id} is over"
    recent = takewhile(lambda one: one.minute >= expedition.began, _latest_first(journal))
    from_its_end = dropwhile(lambda one: not one.player_text.startswith(is_over), recent)
    below = list(takewhile(lambda one: not one.player_text.startswith(begins), from_its_end))[1:]
    # The journal does not say which finds are enchanted. The haul is beside this, with those that may be named.
    leads = list(known_leads(campaign))
    paragraphs = last_time(below, leads=leads, where="town", money=campaign.rules.money, names_finds=False)
    # The last paragraph says where they are, which the screen shows.
    return tuple(one for paragraph in paragraphs[:-1] for one in _BETWEEN_SENTENCES.split(paragraph))


def _latest_first(journal: Journal) -> Iterator[Entry]:
    page = journal(most=_PAGE)
    too_old = page[0].id - _FARTHEST_BACK if page else 0
    while True:
        yield from (one for one in page if one.id > too_old)
        if len(page) < _PAGE or page[-1].id <= too_old:
            return
        page = journal(most=_PAGE, before=page[-1].id)
