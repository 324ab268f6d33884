"""The commands for going home, and for what is done in town."""

from collections.abc import Iterator

from referee_screen.rules.core.resource_modes import tracks_coin
from referee_screen.rules.town import advancement, descent, inheritance, shop, town
from referee_screen.rules.travel import way_home
from referee_screen.ui import forms
from referee_screen.ui.core.command import Command, Only
from referee_screen.ui.play.commands.group import CommandGroup


class TownCommands(CommandGroup):
    def _commands(self) -> Iterator[Command]:
        campaign, menu = self._campaign, "Travel/In town"

        in_town = Only("in town", lambda: campaign.party.in_town)

        def wording() -> str:
            if not in_town():
                return "Go back to town"
            return "Go down" if descent.is_first_descent(campaign) else "Go down again"

        outdoors = Only("outdoors", lambda: campaign.party.inside is None and not in_town())
        home, tip = self._sends(way_home.GoHome), "Back to the borehole."
        yield Command("home", "Head for home", "Travel", home, ("B",), tip, enabled=outdoors, starts_group=True)
        yield Command(
            "town",
            "Go back to town",
            "Travel",
            self._sends(lambda: town.GoDown() if in_town() else town.GoToTown()),
            ("Shift+B",),
            "Going back ends the expedition and writes its report.",
            wording,
        )
        yield Command(
            "sell-treasure",
            "Sell the treasure",
            menu,
            self._sends(shop.SellTreasure),
            tip="All of it, except what you have marked to keep.",
            enabled=Only("in town, with treasure to sell", lambda: in_town() and shop.treasure_to_sell(campaign)),
            shown=lambda: campaign.rules.load.in_use and tracks_coin(campaign),
        )
        yield Command(
            "take-level",
            "Level up",
            menu,
            self._sends(advancement.TakeLevel),
            tip="Everybody who has the XP takes a new level.",
            enabled=Only("when somebody has the XP for one", lambda: advancement.due_a_level(campaign)),
            shown=lambda: campaign.rules.downtime.in_use,
        )
        yield Command(
            "top-up",
            "Top up the supplies",
            menu,
            self._sends(shop.TopUpSupplies),
            tip="Restock to what a new party has.",
            enabled=Only("in town, when something has run low", lambda: in_town() and shop.shortages(campaign)),
            shown=lambda: campaign.rules.downtime.in_use,
        )
        yield Command("pass-days", "Pass days…", menu, self._opens(lambda: forms.meeting.pass_days), enabled=in_town)
        yield Command("buy", "Shop…", menu, self._opens(lambda: forms.places.buy), enabled=in_town)
        yield Command(
            "hire", "Hire a henchman or buy an animal…", menu, self._opens(lambda: forms.meeting.hire), enabled=in_town
        )
        yield Command(
            "heir",
            "Take on an heir…",
            menu,
            self._opens(lambda: forms.meeting.take_heir),
            enabled=Only("when a character has died or retired", lambda: inheritance.without_heirs(campaign)),
        )
