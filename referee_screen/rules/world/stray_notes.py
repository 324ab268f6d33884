"""Notes whose room, structure or hex has gone.

A note is outside history, so no act deletes one: undo must find it still there. It is shown as a stray instead, and no
new site or room takes the number that it is filed under.
"""

from referee_screen.hexes.grid import Place
from referee_screen.model.campaign import Campaign
from referee_screen.model.world import Level, Note, Structure


def strays_in(campaign: Campaign, level: int, place: Place) -> list[Note]:
    """The notes on structures and rooms that are no longer in this hex."""
    hex_ = campaign.hex(level, place)

    def has_its_subject(note: Note) -> bool:
        if note.room:
            structure = campaign.get(Structure, (level, place, note.site))
            return bool(structure and structure.room(note.room))
        return not note.site or bool(hex_ and hex_.site(note.site))

    return [note for note in campaign.notes_in(level, place) if not has_its_subject(note)]


def strays_off_the_map(campaign: Campaign) -> list[Note]:
    """The notes whose level has been deleted, or has shrunk from under them."""
    notes = sorted(campaign.keyed(Note).values(), key=lambda note: note.key)
    return [note for note in notes if not ((level := campaign.get(Level, note.level)) and level.holds(note.place))]


def former_subject(note: Note) -> str:
    """What a stray note was written on, within its hex. It is blank for a note on the hex itself."""
    if note.room:
        return f"room {note.room} of structure {note.site}"
    return f"structure {note.site}" if note.site else ""


def joined_to_hex(campaign: Campaign, stray: Note, level: int, place: Place) -> Note:
    """The note on this hex, with a stray's text added at its end."""
    note = campaign.get(Note, (level, place, 0, 0)) or Note(level=level, place=place)
    return note.replace(text="\n\n".join(filter(None, (note.text.rstrip(), stray.text))))


def noted_rooms(campaign: Campaign, level: int, place: Place, site: int) -> set[int]:
    """The numbers under which notes on a structure's rooms are filed, whether or not those rooms are still there."""
    return {note.room for note in campaign.notes_in(level, place) if note.site == site and note.room}
