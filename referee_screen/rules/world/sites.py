"""The sites of a hex, which are its structures as seen from outside: how many, their kinds, names and positions."""

from collections.abc import Sequence
from functools import lru_cache

from referee_screen.hexes.grid import DIRECTIONS, Direction
from referee_screen.hexes.terms import Side, Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.rolls import RollKind
from referee_screen.model.world import MAX_SITES, City, Hex, Note, Site
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.tables.table_rolls import filled_in, headline, table_named, text_from

_DETAILS = RollKind.DETAILS
_TRIES = 12


@lru_cache(maxsize=4096)
def _site(number: int, kind: str, side: Direction | None, across: bool, secret_exit: bool) -> Site:
    """A site, cached because a large level has thousands that are alike."""
    return Site(number=number, kind=kind, side=side, across=across, secret_exit=secret_exit)


def roll_sites(
    campaign: Campaign,
    dice: Dice,
    terrain: Terrain,
    sides: Sequence[Side],
    walls: Sequence[Direction],
    kinds: Sequence[str],
    name: str = "",
) -> tuple[Site, ...]:
    """Rolls the sites of a new hex. `walls` are those in which a maze may hide a secret exit, the best first."""
    rules = campaign.rules.structures
    if terrain is Terrain.UNIQUE:
        return (Site(number=1, kind="landmark", name=name[:120]),)
    spread = rules.by_terrain.get(terrain)
    if spread is None:
        return ()
    count = min(MAX_SITES - 4, max(0, dice.roll("site-count", "Structures", spread.dice, RollKind.MAP)))
    always_central = spread.central_one_in == 1 and not walls
    openings = [] if always_central else [direction for direction in DIRECTIONS if sides[direction].is_opening]
    spare, walls, barred, sites = list(openings), list(walls), set(), []
    for number in range(1, count + 1):
        kind = dice.pick("site-kind", "Kind of structure", kinds or spread.kinds, _DETAILS)
        if walls and not spare:
            sites.append(_site(number, kind, walls.pop(0), False, True))
        elif not openings or dice.one_in("site-central", "Central", spread.central_one_in):
            sites.append(_site(number, kind, None, False, False))
        else:
            side = dice.pick("site-exit", "At which exit", spare or openings, _DETAILS)
            across = side not in barred and dice.one_in("site-across", "Across the way", rules.across_one_in)
            if across:
                barred.add(side)
            spare = [one for one in spare if one != side]
            sites.append(_site(number, kind, side, across, False))
    return tuple(sites)


def name_sites(draft: Draft, dice: Dice, hex_: Hex) -> Hex:
    """Names the sites that have no name. It is put off until needed, as most of a level is never visited."""
    if all(site.name for site in hex_.sites):
        return hex_
    named: list[Site] = []
    for site in hex_.sites:
        named.append(site if site.name else _named(draft, dice, hex_, site, named))
    return draft.edit(hex_, sites=named)


def _named(draft: Draft, dice: Dice, hex_: Hex, site: Site, others: list[Site]) -> Site:
    kind = draft.rules.structures.kind(site.kind)
    if site.kind == "landmark":
        return site.replace(name=hex_.title[:120])
    dice = dice.unattended().at(hex_.level, hex_.place, f"name of {site.number}, {hex_.name}")
    name = _text_not_taken(draft, dice, kind.names, {one.name for one in others})
    line = site.read_aloud or _text_not_taken(draft, dice, kind.lines, {one.read_aloud for one in others})
    return site.replace(name=(name or kind.title)[:120], read_aloud=line)


def _text_not_taken(draft: Draft, dice: Dice, table: str, taken: set[str]) -> str:
    """Rolls for text that is not among `taken`. After a few tries it accepts a repeat."""
    text = ""
    for _ in range(_TRIES if table else 0):
        if (text := text_from(draft, dice, table)) not in taken:
            break
    return text


def add_wonder(draft: Draft, dice: Dice, hex_: Hex) -> Site | None:
    """The hex's lost wonder, added if it has none and has room. A wonder does not repeat until all have been used."""
    if found := next((site for site in hex_.sites if site.kind == "wonder"), None):
        return found
    if len(hex_.sites) >= MAX_SITES:
        return None
    rows, city = table_named(draft, draft.rules.structures.wonders).rows, draft.one(City)
    unused = [one for one in rows if headline(one) not in city.wonders_used]
    row = dice.pick("wonder", "Lost wonder", unused or rows, _DETAILS)
    draft.edit(city, wonders_used=(*city.wonders_used, headline(row)))
    row = filled_in(draft, dice, row, _DETAILS)
    site = Site(
        number=next_number(draft, hex_),
        kind="wonder",
        hidden=True,
        name=headline(row) or "A lost wonder",
        read_aloud=row.text,
    )
    draft.edit(hex_, sites=(*draft.one(Hex, hex_.key).sites, site))
    return site


def next_number(campaign: Campaign, hex_: Hex) -> int:
    """The number for a new site. That of a removed site is not used again if it has left notes."""
    noted = (note.site for note in campaign.keyed(Note).values() if (note.level, note.place) == hex_.key)
    return max((*noted, *(site.number for site in hex_.sites)), default=0) + 1


def edit_site(draft: Draft, hex_: Hex, number: int, /, **changes: object) -> Hex:
    hex_ = draft.one(Hex, hex_.key)
    return draft.edit(hex_, sites=[site.replace(**changes) if site.number == number else site for site in hex_.sites])


def site_title(campaign: Campaign, site: Site) -> str:
    return site.name or campaign.rules.structures.kind(site.kind).title


def site_words(campaign: Campaign, site: Site) -> str:
    """A site's kind and position, for the referee."""
    kind = campaign.rules.structures.kind(site.kind).title.lower()
    if site.side is None:
        return f"{kind}, central"
    if site.secret_exit:
        return f"{kind}, hiding a way {site.side.words}"
    return f"{kind}, {'across' if site.across and not site.passed else 'near'} the {site.side.words} exit"


def sites_seen(campaign: Campaign, sites: Sequence[Site]) -> str:
    """A sentence that lists these sites, with semicolons as names may hold commas. A landmark is left out."""
    names = [site_title(campaign, site) for site in sites if site.kind != "landmark"]
    heading = "Structures" if len(names) > 1 else "Structure"
    return f"{heading}: {'; '.join(names)}." if names else ""


def in_the_way(hex_: Hex, side: Direction | None) -> Site | None:
    """The site that stands across this side and has not been passed, if any."""
    return next((site for site in hex_.sites if site.side == side and site.across and not site.passed), None)
