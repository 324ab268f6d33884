"""Making people, and giving a hex its region and its resident when somebody first comes."""

from referee_screen.hexes.grid import CENTRE
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.reference import Reference, to_hex, to_structure
from referee_screen.model.rolls import RollKind
from referee_screen.model.story.people import Person
from referee_screen.model.world import Faction, Hex, Site, Structure
from referee_screen.rules.core.references import rolled_hex
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.tables.table_rolls import deal_from, is_unwritten
from referee_screen.rules.world import regions, sites

_DWELLINGS = ("home", "shanty", "workshop", "shrine", "barracks", "hall")
_NOBODY_LIVES_IN = ("lair", "maze", "wonder")


def dice_for(dice: Dice, purpose: str, number: int) -> Dice:
    """Dice for making one thing, by its id. They never ask the referee, and shift no other roll."""
    return dice.unattended().at(1, CENTRE, f"{purpose} {number}")


def rolled_traits(draft: Draft, dice: Dice, unnamed: str = "Somebody") -> dict[str, object]:
    """A name, a look, a want, a secret and perhaps something to sell, as fields of a `Person`."""
    rules = draft.rules.people
    name = " ".join(deal_from(draft, dice, table).words for table in (rules.names, rules.bynames))
    sells = dice.one_in("has-wares", "Sells", rules.wares_one_in)
    wares = deal_from(draft, dice, rules.wares) if sells else None
    return {
        "name": (name.strip() or unnamed)[:120],
        "look": deal_from(draft, dice, rules.looks).words,
        "want": deal_from(draft, dice, rules.wants).words,
        "secret": deal_from(draft, dice, rules.secrets).words,
        "wares": wares.words[:2_000] if wares else "",
        "choices": wares.choices if wares else (),
    }


def make_person(draft: Draft, dice: Dice, creature: str, home: Reference | None, faction: int | None = None) -> Person:
    number = draft.new_id()
    hex_ = rolled_hex(draft, home)
    traits = rolled_traits(draft, dice_for(dice, "person", number), f"The {creature.lower()}")
    region = regions.region_at(draft, dice, hex_) if hex_ else None
    person = {"id": number, "creature": creature, "home": home, "faction": faction, "region": region}
    return draft.put(Person.model_validate(person | traits))


def dwellings(campaign: Campaign, hex_: Hex) -> list[Site]:
    """The structures of a hex in which somebody could live, the likeliest first."""
    insides = (campaign.get(Structure, (*hex_.key, site.number)) for site in hex_.sites)
    imported = {one.site for one in insides if one and one.imported}  # their own keys say who lives there
    ours = [site for site in hex_.sites if site.number not in imported]
    fit = [site for site in ours if not site.hidden and site.kind not in _NOBODY_LIVES_IN]
    return sorted(fit, key=lambda site: site.kind not in _DWELLINGS)


def home_in(draft: Draft, dice: Dice, hex_: Hex) -> Reference:
    """A home in this hex: a structure, one with no resident if it can be, or else the hex itself."""
    taken = {one.home for one in draft.indexed(Person, hex_.key)}
    homes = [to_structure(*hex_.key, site.number) for site in dwellings(draft, sites.name_sites(draft, dice, hex_))]
    return min(homes, key=taken.__contains__, default=to_hex(*hex_.key))


def usual_member(campaign: Campaign, faction: Faction | None) -> str:
    """The kind of creature that a resident is, on this faction's land or on nobody's."""
    return faction.members[0] if faction and faction.members else campaign.rules.people.resident


def populate_hex(draft: Draft, dice: Dice, hex_: Hex) -> Hex:
    """Gives a hex its region and its chance of a resident, once."""
    rules, hex_ = draft.rules, draft.one(Hex, hex_.key)
    if hex_.peopled or not (rules.people.in_use or rules.regions.in_use):
        return hex_
    hex_ = draft.edit(hex_, peopled=True, region=regions.with_region(draft, dice, hex_).region)
    has_people = rules.people.in_use and not is_unwritten(draft, rules.people.names)
    is_vacant = has_people and dwellings(draft, hex_) and not (hex_.locked or draft.indexed(Person, hex_.key))
    own = dice.unattended().at(*hex_.key, f"resident of {hex_.name}")
    if is_vacant and own.one_in("has-resident", "Resident", rules.people.resident_one_in, RollKind.DETAILS):
        holder = draft.get(Faction, hex_.faction)
        make_person(draft, dice, usual_member(draft, holder), home_in(draft, dice, hex_), hex_.faction)
    return draft.one(Hex, hex_.key)
