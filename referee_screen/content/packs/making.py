"""Makes a pack of a campaign's rules and content."""

from collections.abc import Callable
from pathlib import Path

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import counted, listed
from referee_screen.common.progress import Progress
from referee_screen.content import ruleset_file
from referee_screen.content.pack_format.reading import MOST, RULES_FILE
from referee_screen.content.pack_format.writing import files_of, write_zip
from referee_screen.content.packs.built_in import built_in_fingerprints
from referee_screen.model.campaign import Campaign
from referee_screen.model.packs.added import PackPart
from referee_screen.model.packs.contents import Manifest, Pack, PackedFaction, pictures_in
from referee_screen.rules.core.action import replace_or_refuse
from referee_screen.rules.packs.fingerprints import fingerprints_from_packs, fingerprints_of
from referee_screen.rules.packs.packer import Packer

_NOUNS = {
    PackPart.TABLES: ("table", ""),
    PackPart.CREATURES: ("creature", ""),
    PackPart.FACTIONS: ("faction", ""),
    PackPart.PEOPLE: ("person", "people"),
    PackPart.PAGES: ("page", ""),
    PackPart.DUNGEONS: ("dungeon", ""),
    PackPart.ARTIFACTS: ("artifact", ""),
    PackPart.PLANS: ("stock plan", ""),
}


def pack_of(campaign: Campaign) -> Pack:
    """Everything that another campaign needs to play the same setting, under the campaign's name."""
    packer, manifest = (
        Packer(campaign),
        Manifest(name=campaign.setup.name, version="1").written_in(campaign.rules.money),
    )
    return Pack.model_validate({"manifest": manifest} | {part: tuple(packer.part(part).values()) for part in PackPart})


def only_own(pack: Pack, campaign: Campaign) -> Pack:
    """A campaign's pack without what is still as it came, with the program or from another pack."""
    untouched = built_in_fingerprints(campaign.rules) | fingerprints_from_packs(campaign)
    packer, parts = Packer(campaign, as_stored=True), {}
    for part in PackPart:
        parts[part.value] = [
            thing
            for thing, stored in zip(pack.part(part), packer.part(part).values(), strict=True)
            if fingerprints_of(stored).writing not in untouched or _has_own_plans(stored, untouched)
        ]
    return pack.replace(**parts)


def _has_own_plans(thing: object, untouched: frozenset[str]) -> bool:
    if not isinstance(thing, PackedFaction) or not (thing.faction.planned_goal or thing.leader):
        return False
    return fingerprints_of(thing).standing not in untouched


def described(pack: Pack, **manifest: str) -> Pack:
    """The pack with the name, version or description that the referee typed."""
    return pack.replace(manifest=replace_or_refuse(pack.manifest, **manifest))


def contents_of(pack: Pack) -> str:
    """What a pack holds, as in "the rules, 3 tables and 1 dungeon"."""
    sizes = {part: size for part in PackPart if (size := len(pack.part(part)))}
    return listed(
        (counted(size, *_NOUNS[part]) if part in _NOUNS else f"the {part}" for part, size in sizes.items()), 10
    )


def pictures_of(pack: Pack, stored: Callable[[str], bytes | None]) -> dict[str, bytes]:
    """The pictures of the things in the pack, by hash. One that the campaign has lost is left out."""
    digests = {digest for part in PackPart for one in pack.part(part) for digest in pictures_in(one)}
    return {digest: data for digest in digests if (data := stored(digest))}


def write_pack(
    path: Path, pack: Pack, pictures: dict[str, bytes], progress: Progress | None = None, *, replace: bool = False
) -> None:
    if not any(map(pack.part, PackPart)):
        raise Problem("That pack would have nothing in it.")
    for part, most in MOST.items():
        if len(pack.part(part)) > most:
            raise Problem(f"A pack holds at most {most:,} {part}, and this would have {len(pack.part(part)):,}.")
    files = dict(files_of(pack, pictures))
    if pack.rules:
        files[RULES_FILE] = ruleset_file.as_text(pack.rules[0]).encode()
    if progress:
        progress.check()
    write_zip(path, files, replace=replace)
