"""The commands for people, leads and promises."""

from collections.abc import Callable, Iterator

from PySide6.QtWidgets import QWidget

from referee_screen.rules.core.references import party_place
from referee_screen.rules.dealings import errands, talk
from referee_screen.ui import forms
from referee_screen.ui.core.command import Command, Only
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.play.commands.group import CommandGroup
from referee_screen.ui.play.leads.lead_list import show_all


def _standing_card() -> Callable[[CampaignController, QWidget], object]:
    from referee_screen.ui.play.leads.standing_card import StandingCard

    return StandingCard


class LeadCommands(CommandGroup):
    def _commands(self) -> Iterator[Command]:
        campaign = self._campaign

        def in_use() -> bool:
            return campaign.rules.people.in_use

        def talking() -> talk.Talk:
            at_home = [] if campaign.encounter else talk.people_at(campaign, party_place(campaign))
            sought = {lead.person for lead in errands.pointing_here(campaign)}
            return talk.Talk(person=min(at_home, key=lambda one: one.id not in sought).id if at_home else None)

        yield Command(
            "talk",
            "Talk",
            "Party",
            self._sends(talking),
            ("Shift+A",),
            "To the leader of the encounter, or to whoever lives here. Parley, and hear a rumour or a job.",
            enabled=Only(
                "in an encounter, or where somebody lives",
                lambda: campaign.encounter or talk.people_at(campaign, party_place(campaign)),
            ),
            shown=in_use,
            starts_group=True,
        )
        tip = "The open leads, with quests and caches too."
        yield Command(
            "leads",
            "Rumours, jobs and promises…",
            "Party",
            self._opens(lambda: show_all),
            ("Shift+O",),
            tip,
            shown=in_use,
        )
        yield Command(
            "factions",
            "Standing with the factions…",
            "Party",
            self._opens(_standing_card),
            tip="The attitude, rival and goal of each. Side with one against its rival.",
            shown=lambda: campaign.rules.factions.in_use,
        )
        tip = "One line, with a person and a day."
        yield Command(
            "promise",
            "Note a promise…",
            "Party",
            self._opens(lambda: forms.promise.make_promise),
            ("Shift+P",),
            tip,
            shown=in_use,
        )
