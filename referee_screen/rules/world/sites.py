"""The sites of a hex, which are its structures as seen from outside: how many, their kinds, names and positions."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from referee_screen.hexes.grid import DIRECTIONS, Direction, Place, hexagon
from referee_screen.hexes.terms import Side, Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.reference import to_structure
from referee_screen.model.rolls import RollKind
from referee_screen.model.world import MAX_SITES, City, Hex, Part, Site
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.tables.table_rolls import filled_in, headline, is_unwritten, table_named, text_from

UNNAMED_PLACE = "Unnamed place"  # what the players call an imported dungeon whose name they are not shown
_DETAILS = RollKind.DETAILS
_TRIES = 12
_NEAR = tuple(hexagon(10))  # all of a level of the usual size, from any of its hexes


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
    first: int = 1,
) -> tuple[Site, ...]:
    """Rolls the sites of a new hex, numbered from `first`.

    `walls` are those in which a maze may hide a secret exit, the best first.
    """
    rules = campaign.rules.structures
    if terrain is Terrain.UNIQUE:
        return (Site(number=first, kind="landmark", name=name[:120], own=()),)
    spread = rules.by_terrain.get(terrain)
    if spread is None:
        return ()
    count = min(MAX_SITES - 4, max(0, dice.roll("site-count", "Structures", spread.dice, RollKind.MAP)))
    always_central = spread.central_one_in == 1 and not walls
    openings = [] if always_central else [direction for direction in DIRECTIONS if sides[direction].is_opening]
    spare, walls, barred, sites = list(openings), list(walls), set(), []
    for number in range(first, first + count):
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
    taken = _names_near(draft, hex_)
    for site in hex_.sites:
        named.append(site if site.name else _named(draft, dice, hex_, site, named, taken))
    return draft.edit(hex_, sites=named)


def _names_near(campaign: Campaign, hex_: Hex) -> set[str]:
    """The names of the hexes and structures round about, which a new one avoids."""
    if not campaign.rules.regions.in_use:
        return set()
    (q, r), level = hex_.place, hex_.level
    near = filter(None, (campaign.get(Hex, (level, (q + across, r + down))) for across, down in _NEAR))
    return {one.name for other in near for one in (other, *other.sites)} - {""}


def _named(draft: Draft, dice: Dice, hex_: Hex, site: Site, others: list[Site], taken: set[str]) -> Site:
    kind = draft.rules.structures.kind(site.kind)
    if site.own is None and not site.read_aloud:  # a site with no words is left unmarked, to keep the file small
        site = site.replace(own=())
    if site.own:  # the referee may have typed a name, and then cleared it
        site = site.replace(own=[part for part in site.own if part is not Part.NAME])
    site = site.replace(name_shown=True)
    if site.kind == "landmark":
        return site.replace(name=hex_.players_title[:120])
    dice = dice.unattended().at(hex_.level, hex_.place, f"name of {site.number}, {hex_.name}")
    name = _text_not_taken(draft, dice, kind.names, taken | {one.name for one in others})
    line = site.read_aloud or _text_not_taken(draft, dice, kind.lines, {one.read_aloud for one in others})
    if kind.names and is_unwritten(draft, kind.names):  # so that three homes can be told apart
        name = f"{kind.title[:110]} {site.number}"
    return site.replace(name=(name or kind.title)[:120], read_aloud=line)


def name_it_would_have(draft: Draft, dice: Dice, hex_: Hex, site: Site) -> str:
    """The name that a site with none would be given when the party first came."""
    return _named(draft, dice, hex_, site, [one for one in hex_.sites if one.name], _names_near(draft, hex_)).name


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
        number=next_number(draft, *hex_.key, hex_.sites),
        kind="wonder",
        hidden=True,
        name=headline(row) or "A lost wonder",
        read_aloud=row.text,
        own=(),
    )
    draft.edit(hex_, sites=(*draft.one(Hex, hex_.key).sites, site))
    return site


def next_number(campaign: Campaign, level: int, place: Place, sites: Iterable[Site]) -> int:
    """The number for a new site beside these. That of a removed site is not used again if anything may have it."""
    hex_ = campaign.hex(level, place)
    return (
        max(
            [
                hex_.last_site if hex_ else 0,
                *(note.site for note in campaign.notes_in(level, place)),
                *(site.number for site in sites),
            ]
        )
        + 1
    )


def last_number(hex_: Hex, going: Iterable[Site]) -> int:
    """A hex's `last_site` once these sites have gone. Nothing can link to one that was never named."""
    return max([hex_.last_site, *(site.number for site in going if site.name)])


def together(kept: Sequence[Site], rolled: Sequence[Site], sides: Sequence[Side]) -> tuple[Site, ...]:
    """The sites of a hex that is rolled again: those that are kept, fitted to its new sides, and then the new ones."""

    def fitted(site: Site) -> Site:
        if site.side is None or (site.secret_exit and sides[site.side] in (Side.SECRET, Side.DOOR)):
            return site
        if sides[site.side] is Side.WALL:
            return site.replace(side=None, across=False, secret_exit=False)
        return site.replace(secret_exit=False)

    barred = {site.side for site in kept if site.across}
    beside = (site.replace(across=False) if site.side in barred else site for site in rolled)
    return (*map(fitted, kept), *beside)[:MAX_SITES]


def edit_site(draft: Draft, hex_: Hex, number: int, /, **changes: object) -> Hex:
    hex_ = draft.one(Hex, hex_.key)
    return draft.edit(hex_, sites=[site.replace(**changes) if site.number == number else site for site in hex_.sites])


def site_title(campaign: Campaign, site: Site) -> str:
    return site.name or campaign.rules.structures.kind(site.kind).title


def players_site_title(campaign: Campaign, site: Site) -> str:
    return site.players_name or players_kind_title(campaign, site)


def players_kind_title(campaign: Campaign, site: Site) -> str:
    """A site's kind as the players are told it. That of an imported dungeon is only a guess, and is not told."""
    return "Structure" if site.kind_is_a_guess else campaign.rules.structures.kind(site.kind).title


def site_words(campaign: Campaign, site: Site) -> str:
    """A site's kind and position, for the referee."""
    kind = campaign.rules.structures.kind(site.kind).title.lower()
    if site.side is None:
        return f"{kind}, central"
    if site.secret_exit:
        return f"{kind}, hiding a way {site.side.words}"
    return f"{kind}, {'across' if site.across and not site.passed else 'near'} the {site.side.words} exit"


def sites_seen(draft: Draft, hex_: Hex) -> str:
    """A sentence that links to the known sites, with semicolons as names may hold commas. A landmark is left out."""
    sites = [site for site in hex_.known_sites if site.kind != "landmark"]
    names = [site_title(draft, site) for site in sites]
    draft.mentioned |= {site.name: to_structure(*hex_.key, site.number) for site in sites if site.name}
    heading = "Structures" if len(names) > 1 else "Structure"
    return f"{heading}: {'; '.join(names)}." if names else ""


def in_the_way(hex_: Hex, side: Direction | None) -> Site | None:
    """The site that stands across this side and has not been passed, if any."""
    return next((site for site in hex_.sites if site.side == side and site.across and not site.passed), None)
