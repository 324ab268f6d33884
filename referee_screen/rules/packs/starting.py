"""Putting a pack in a campaign that is being made."""

from referee_screen.model.draft import Draft
from referee_screen.model.packs.added import PackPart
from referee_screen.model.packs.contents import Pack
from referee_screen.model.world import Extent
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.packs import adding, placing
from referee_screen.rules.packs.fingerprints import fingerprints_of_records
from referee_screen.rules.packs.review import review
from referee_screen.rules.packs.unpacker import Unpacker


def levels_needed(pack: Pack) -> int:
    return max((one.level for one in placing.addresses_in(pack)), default=1)


class StartingPack:
    """Making one puts the pack's content in the draft, in place of any of the same names. The map comes afterwards."""

    def __init__(self, draft: Draft, pack: Pack) -> None:
        self._draft = draft
        self._pack = pack if draft.rules in pack.rules else pack.only({*PackPart} - {PackPart.RULES})
        adding.refuse_if_tables_lack(draft, self._pack)
        in_money = adding.in_money(self._pack, draft.rules.money)
        self._reviewed = review(draft, in_money, fingerprints_of_records(draft.records()))
        self._unpacker = Unpacker(draft, self._reviewed)
        self._unpacker.put_content()

    def extent_of(self, level: int) -> Extent:
        return placing.extent_for(self._draft, level, placing.addresses_in(self._pack))

    def put_on_the_map(self, dice: Dice) -> None:
        """Once the levels are made, puts in the dungeons, and the people and pages that may refer to them."""
        self._unpacker.put_the_rest(dice.unattended(), {})
        adding.remember(self._draft, self._pack, self._reviewed, self._unpacker)
