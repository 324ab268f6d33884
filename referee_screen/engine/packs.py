"""Adding a pack to an open campaign."""

from referee_screen.content.packs.adding import PackPreview, preview
from referee_screen.content.packs.opening import OpenedPack
from referee_screen.engine.engine import Engine
from referee_screen.model.packs.contents import pictures_in


def add_previewed(engine: Engine, found: PackPreview) -> None:
    """Adds the things that are to be taken, with their pictures, as one act."""
    taken = (one.thing for one in found.reviewed if one.verdict.is_taken)
    pictures = (found.pictures[digest] for thing in taken for digest in pictures_in(thing))
    engine.do(found.action(), "Adding the pack", pictures=pictures)


def import_pack(engine: Engine, opened: OpenedPack, *, takes_rules: bool | None = None) -> PackPreview:
    """Adds a pack as its preview would offer to, as one act. Returns that preview, which says what was done."""
    found = preview(engine.campaign, opened, takes_rules=takes_rules)
    add_previewed(engine, found)
    return found
