"""What is written over the players' map: the clue at each exit, and the pins of leads and caches."""

from collections.abc import Iterator, Sequence

from referee_screen.hexes.scene import Scene
from referee_screen.model.campaign import Campaign
from referee_screen.model.change import Change, of_kinds
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.story.leads import Lead
from referee_screen.players.recap_words import HEX_NUMBER
from referee_screen.players.view import ExitClue, MapPin, PlayerView
from referee_screen.rules.core.references import party_place
from referee_screen.rules.items.caches import pinned_caches
from referee_screen.rules.people.exit_clues import clues_at
from referee_screen.rules.people.leads import open_leads
from referee_screen.rules.referee.moments import discreetly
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
    """The leads as they were told, the most pressing first, and then the caches as they were left."""
    if last and last.scene.level == level and not of_kinds(changes, Lead, Ruleset):
        pins = [pin for pin in last.pins if not pin.is_cache]
    else:
        pins = list(dict.fromkeys(_lead_pins(campaign, level)))  # the clues to one secret are alike
    for cache in pinned_caches(campaign):
        is_at_their_feet = cache.on_offer and cache.place == party_place(campaign)  # and perhaps only just found
        if cache.place.is_on_the_map and cache.place.hex_key[0] == level and not is_at_their_feet:
            pins.append(MapPin(cache.place.hex_key[1], discreetly(cache.contents), is_cache=True))
    return tuple(pins)


def _lead_pins(campaign: Campaign, level: int) -> Iterator[MapPin]:
    for lead in open_leads(campaign):
        if (told := lead.told) and told.pin and told.pin.hex_key[0] == level:
            due = f"by day {told.due:,}" if told.due else ""
            yield MapPin(told.pin.hex_key[1], HEX_NUMBER.sub("", told.title), due, number=lead.number)
