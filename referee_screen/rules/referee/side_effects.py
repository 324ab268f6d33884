"""What an edit has done besides what was asked: the leads that it moved or withdrew, and the seats that it gave."""

from collections.abc import Iterator, Sequence

from referee_screen.common.formatting import counted, listed
from referee_screen.model.campaign import Campaign
from referee_screen.model.change import Change, of_kinds
from referee_screen.model.journal import Entry, Topic, Weight
from referee_screen.model.world import Faction, Hex
from referee_screen.rules.core.links import as_today, in_a_sentence, link_name

MOST_NAMED = 3  # of the leads, and of the factions
_MOVED, _WITHDRAWN = "Moved", "Withdrawn"
_BEGINNINGS = f"{_MOVED}: ", f"{_WITHDRAWN}: "


def side_effects(campaign: Campaign, changes: Sequence[Change]) -> str:
    """A few sentences for the referee, or none. `campaign` is as it stands after the changes."""
    return " ".join((*_seats(campaign, changes), *_leads(campaign, changes)))


def _seats(campaign: Campaign, changes: Sequence[Change]) -> Iterator[str]:
    seated = [
        (new, new.seat)
        for old, new in of_kinds(changes, Faction)
        if isinstance(old, Faction) and isinstance(new, Faction) and new.seat and new.seat != old.seat
    ]
    owners = {old.key: old.faction for old, _ in changes if isinstance(old, Hex)} if seated else {}
    for faction, seat in seated[:MOST_NAMED]:
        loser = campaign.get(Faction, owners.get(seat.hex_key))
        taken = f", which {in_a_sentence(loser.name)} held" if loser and loser.id != faction.id else ""
        yield f"{faction.name} now have their seat in {in_a_sentence(link_name(campaign, seat))}{taken}."
    if others := seated[MOST_NAMED:]:
        names = listed(in_a_sentence(faction.name) for faction, _ in others)
        yield f"There {'is a seat' if len(others) == 1 else 'are seats'} for {names} too."


def _leads(campaign: Campaign, changes: Sequence[Change]) -> Iterator[str]:
    """The open leads by name, and the unheard ones, whose entries are quiet, by their number."""
    written = (new for old, new in of_kinds(changes, Entry) if old is None and isinstance(new, Entry))
    entries = [one for one in written if one.topic is Topic.LEAD and one.title.startswith(_BEGINNINGS)]
    heard = [one for one in entries if one.weight is not Weight.QUIET]
    for entry in heard[:MOST_NAMED]:
        what, _, title = as_today(campaign, entry.title, entry.mentions).partition(": ")
        yield f"The open lead “{title}” is {what.lower()}. {as_today(campaign, entry.text, entry.mentions)}".strip()
    yield from _counts(heard[MOST_NAMED:], "more open lead")
    yield from _counts([one for one in entries if one.weight is Weight.QUIET], "unheard lead")


def _counts(entries: Sequence[Entry], noun: str) -> Iterator[str]:
    for what in (_MOVED, _WITHDRAWN):
        if count := sum(one.title.startswith(what) for one in entries):
            yield f"{counted(count, noun)} {'is' if count == 1 else 'are'} {what.lower()}."
