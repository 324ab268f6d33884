"""Actions for random play that put things right. Opposites that are worked out from history are in `random_play`."""

from referee_screen.model.campaign import Counters
from referee_screen.model.party import Character, Light
from referee_screen.rules.corrections.amending import AmendEntry
from referee_screen.rules.corrections.differences import Differences, FieldDifference
from referee_screen.rules.corrections.opposite import ApplyOpposite
from referee_screen.rules.items.treasure import SettleSum
from referee_screen.rules.supplies.light_left import SetLightLeft


def corrections(pick):
    entry = pick.rng.randint(1, pick.campaign.one(Counters).last_entry + 1)
    wound = FieldDifference(kind=Character.kind, id=pick.who(), field="hp", was=5, became=pick.of([1, 9]))
    return [
        AmendEntry(entry=entry, title=pick.of(["Rain", " "]), text=pick.of([None, "It was 2d6 days ago."])),
        ApplyOpposite(entry=entry, differences=Differences(fields=[wound]), anyway=pick.coin()),
        SetLightLeft(light=pick.some(Light), amount=pick.of([0, 1, 2, 5])),
        SettleSum(amount=pick.of(["5", "2d6x100"]), paid=pick.coin()),
    ]
