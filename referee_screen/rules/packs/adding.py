"""The action that adds a pack to a campaign, and the record that is kept of it."""

from collections.abc import Sequence

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import listed
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.packs.added import AddedPack, AddedThing, PackPart
from referee_screen.model.packs.contents import Address, Pack
from referee_screen.model.record import FrozenMap
from referee_screen.model.ruleset.money import MoneyRules
from referee_screen.model.table import Table
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.relabelling import relabelled
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.packs.fingerprints import fingerprints_of
from referee_screen.rules.packs.packer import Packer
from referee_screen.rules.packs.review import PackVerdict, Reviewed, review, summary, tables_lacking
from referee_screen.rules.packs.unpacker import Unpacker
from referee_screen.rules.referee import house_rules


class AddPack(Action):
    """`content/packs/adding.py` makes this action. The pack's pictures must be stored separately."""

    pack: Pack
    built_in: tuple[str, ...] = ()  # the fingerprints of the content that a campaign starts with
    rules_change: house_rules.UseRules | None = None  # to the pack's rules, if they are taken
    addresses: FrozenMap[str, Address] = {}  # for new dungeons, by label. One that has none is found a hex.

    @property
    def takes_rules(self) -> bool:
        return self.rules_change is not None


@rule("add-pack")
def add_pack(draft: Draft, action: AddPack, dice: Dice) -> None:
    pack, reviewed = action.pack, take_rules_and_review(draft, action, dice)
    unpacker = Unpacker(draft, reviewed)
    unpacker.put_content()
    unpacker.put_the_rest(dice.unattended(), action.addresses)
    remember(draft, pack, reviewed, unpacker)
    draft.name_act(f"add the pack {pack.title}")
    if any(one.verdict.is_taken for one in reviewed):
        draft.log_bookkeeping(Topic.RULING, f"The pack {pack.title} is added", " ".join(summary(reviewed)))


def take_rules_and_review(draft: Draft, action: AddPack, dice: Dice) -> list[Reviewed]:
    """The first half of adding a pack. The rules come first, since the rest is compared in their money."""
    pack, needed = action.pack, set()
    rules_differ = any(one != draft.rules for one in pack.rules)
    if rules_differ and (change := action.rules_change):
        refuse_if_tables_lack(draft, pack)
        needed = pack.rules[0].table_ids() - draft.keyed(Table).keys()
        lent = tuple(table for table in pack.tables if table.id in needed)  # for the moment, or the rules are refused
        house_rules.use_rules(draft, change.replace(tables=(*change.tables, *lent)), dice)
        for table in lent:
            draft.remove(table)

    def decided(one: Reviewed) -> Reviewed:
        if one.part is PackPart.RULES and rules_differ:
            return one._replace(
                verdict=PackVerdict.UPDATED if action.takes_rules else PackVerdict.KEPT, keeps_standing=False
            )
        if one.part is PackPart.TABLES and one.label in needed:  # even if the referee had deleted it
            return one._replace(verdict=PackVerdict.NEW, key=None)
        return one

    return [decided(one) for one in review(draft, in_money(pack, draft.rules.money), action.built_in)]


def refuse_if_tables_lack(campaign: Campaign, pack: Pack) -> None:
    if lacking := tables_lacking(campaign, pack):
        raise Refusal(f"The rules of {pack.title} use tables that are not in it or here: {listed(lacking)}.")


def in_money(pack: Pack, money: MoneyRules) -> Pack:
    """The pack with the sums in its content written in this money. The numbers stay."""
    parts = (part for part in PackPart if part is not PackPart.RULES)
    return pack.replace(**{part.value: relabelled(pack.part(part), pack.manifest.money, money) for part in parts})


def remember(draft: Draft, pack: Pack, reviewed: Sequence[Reviewed], unpacker: Unpacker) -> None:
    """Records each thing as it now stands, except those that are the referee's."""
    before = draft.get(AddedPack, pack.manifest.name.casefold())
    things = {(one.part, one.label.casefold()): one for one in before.things} if before else {}
    packer = Packer(Campaign(draft.records()), as_stored=True)  # a draft does not list the notes that it has changed
    here = {part: packer.part(part) for part in {one.part for one in reviewed}}
    for one in reviewed:
        key, known = unpacker.key_of(one), things.get((one.part, one.label.casefold()))
        is_first_seen = one.verdict is PackVerdict.SAME and not (known and known.key == key)
        if key is not None and key in here[one.part] and (one.verdict.is_taken or is_first_seen):
            given, now = fingerprints_of(one.thing), fingerprints_of(here[one.part][key])
            things[one.part, one.label.casefold()] = AddedThing(
                part=one.part,
                label=one.label,
                key=key,
                given="".join(given),
                fingerprints=(now.writing,) if one.keeps_standing else now,
            )
    draft.put(AddedPack(name=pack.manifest.name, version=pack.manifest.version, things=tuple(things.values())))
