"""Amending the words of a journal entry."""

from referee_screen.common.errors import Refusal
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.hazard import Happening
from referee_screen.model.journal import Entry
from referee_screen.model.world import Structure
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.world import sites


class Correction(Action):
    """An action on journal entries. The journal is not held in memory, so the engine fetches them for the rule."""

    entry: int

    @property
    def entries_needed(self) -> tuple[int, ...]:
        return (self.entry,)


def entry_to_correct(draft: Draft, action: Correction) -> Entry:
    if (entry := draft.get(Entry, action.entry)) is None:
        raise Refusal("That entry is no longer in the journal.")
    return entry


class AmendEntry(Correction):
    """Replaces the words of an entry. Those given as None stay as they are."""

    title: str | None = None
    text: str | None = None
    read_aloud: str | None = None
    player_text: str | None = None


@rule("amend-entry")
def amend_entry(draft: Draft, action: AmendEntry, dice: Dice) -> None:
    old = entry_to_correct(draft, action)
    typed = action.model_dump(exclude={"entry", "anyway"}, exclude_none=True)
    changes = {name: words.strip() for name, words in typed.items() if words.strip() != getattr(old, name).strip()}
    if changes.get("title") == "":
        raise Refusal("An entry needs a title.")
    if not changes:
        return
    draft.name_act("amend the journal")
    if old.read_aloud and "read_aloud" in changes:
        changes.setdefault("player_text", old.player_text.replace(old.read_aloud, changes["read_aloud"]).strip())
        _amend_what_was_heard(draft, old, changes["read_aloud"])
    new = draft.edit(old, **changes, amended=True)
    for happening in draft.all(Happening):
        if happening.entry == old.id and happening.text == old.text:
            draft.edit(happening, text=new.text)


def _amend_what_was_heard(draft: Draft, entry: Entry, words: str) -> None:
    """Changes the copy of the words read aloud that a hex, site or room keeps for the players' gazetteer."""
    if (hex_ := draft.hex(entry.level, entry.place)) is None:
        return
    if hex_.heard == entry.read_aloud:
        hex_ = draft.edit(hex_, heard=words)
    for site in hex_.sites:
        structure = draft.get(Structure, (*hex_.key, site.number))
        if structure is None:
            continue
        # What is read at an entrance is the site's own words, and then any warning over its door.
        if site.heard and entry.read_aloud.startswith(site.heard):
            warning = entry.read_aloud.removeprefix(site.heard)
            sites.edit_site(draft, hex_, site.number, heard=words.removesuffix(warning))
            if not words.endswith(warning):
                draft.edit(structure, warning_heard="")  # the amended warning is now among the site's words
        rooms = [room.replace(heard=words) if room.heard == entry.read_aloud else room for room in structure.rooms]
        draft.edit(structure, rooms=rooms)
