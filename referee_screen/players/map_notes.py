"""What is written over the players' map: the clue at each exit, and the leads and caches that they know of."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from referee_screen.hexes.scene import Scene
from referee_screen.model.campaign import Campaign
from referee_screen.model.change import Change, of_kinds
from referee_screen.model.reference import Reference
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.plots import LeadSort
from referee_screen.model.things.item import Cache
from referee_screen.players.recap_words import HEX_NUMBER
from referee_screen.players.view import ExitClue, MapPin, PlayerView
from referee_screen.rules.core.references import party_place
from referee_screen.rules.items.caches import pinned_caches
from referee_screen.rules.people.exit_clues import clues_at
from referee_screen.rules.people.leads import open_leads
from referee_screen.rules.showing.moments import discreetly
from referee_screen.rules.supplies.light import is_dark


def clues_perceived(campaign: Campaign, scene: Scene) -> tuple[ExitClue, ...]:
    """The clues at the exits that the party knows of. There are none indoors, nor in the dark, as most are sights."""
    cell = scene.hexes.get(scene.party) if scene.party else None
    if cell is None or campaign.party.inside is not None or is_dark(campaign):
        return ()
    # With only the sides that they know, an exit that is still hidden cannot change the clue at another.
    here = campaign.here if campaign.here.sides == cell.sides else campaign.here.replace(sides=cell.sides)
    return tuple(ExitClue(side, words) for side, words in clues_at(campaign, here).items())


def pins_on(
    campaign: Campaign, level: int, last: PlayerView | None = None, changes: Sequence[Change] = ()
) -> tuple[MapPin, ...]:
    """The leads as they were told and the caches as they were left: first what is due, and last what is not here."""
    if last and last.scene.level == level and not of_kinds(changes, Lead, Ruleset):
        pins = [pin for pin in last.pins if not pin.is_cache]
    else:
        pins = list(dict.fromkeys(_lead_pins(campaign, level)))  # the clues to one secret are alike
    caches = [
        _pinned(MapPin(None, discreetly(cache.contents), is_cache=True), cache.place, level)
        for cache in caches_marked(campaign)
    ]
    return tuple(sorted((*caches, *pins), key=lambda pin: (pin.due is None, pin.due or 0, bool(pin.elsewhere))))


def caches_marked(campaign: Campaign) -> Iterator[Cache]:
    """Those that the players' map and plans show."""
    for cache in pinned_caches(campaign):
        is_at_their_feet = cache.on_offer and cache.place == party_place(campaign)  # and perhaps only just found
        if cache.place.is_on_the_map and not is_at_their_feet:
            yield cache


def _lead_pins(campaign: Campaign, level: int) -> Iterator[MapPin]:
    """The newest first."""
    heard = [(lead.told, lead) for lead in open_leads(campaign) if lead.told]
    for told, lead in sorted(heard, key=lambda one: (-one[0].minute, -one[1].number)):
        is_to_be_reported = lead.sort is LeadSort.JOB and lead.accomplished
        heading = "Report: " if is_to_be_reported else "Promise: " if lead.sort is LeadSort.PROMISE else ""
        pin = MapPin(None, heading + HEX_NUMBER.sub("", told.title), due=told.due)
        yield _pinned(replace(pin, number=lead.number), told.pin, level) if told.pin else pin


def _pinned(pin: MapPin, where: Reference, level_shown: int) -> MapPin:
    level, place = where.hex_key
    return replace(pin, place=place) if level == level_shown else replace(pin, elsewhere=f"level {level}")
