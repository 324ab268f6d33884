"""The card of the party's standing with the factions, on which it can take a side."""

from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from referee_screen.drawing.base.fonts import sans
from referee_screen.model.reference import to_faction
from referee_screen.model.world import Faction
from referee_screen.rules.core.links import in_a_sentence
from referee_screen.rules.factions import meddling, stakes, turns
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.links.prose import ProseLabel
from referee_screen.ui.forms.shared_widgets import scrolled
from referee_screen.ui.widgets.basics import Button, ElidedLabel, bold, column, framed, label, row
from referee_screen.ui.widgets.popover import Popover

_WIDTH = 440


class StandingCard(Popover):
    """Every faction that is at work, those of the party's level first, or else the `only` one."""

    def __init__(self, controller: CampaignController, anchor: QWidget, only: int | None = None) -> None:
        super().__init__(anchor)
        self._controller, campaign = controller, controller.campaign
        factions = turns.at_work(campaign) if only is None else [campaign.one(Faction, only)]
        factions.sort(key=lambda one: (one.level != campaign.party.level, one.level or 0))
        parts = [self._part(one) for one in factions] or [column(label("No faction is at work yet.", tone="muted"))]
        body = framed(column(*parts, gap=10))
        body.setFixedWidth(_WIDTH)
        self.open(column(scrolled(body)))

    def _part(self, faction: Faction) -> QLayout:
        rival, goal = self._controller.campaign.get(Faction, faction.rival), faction.goal
        tone = "danger" if faction.attitude < 0 else "accent" if faction.attitude else "muted"
        attitude = label(f"attitude {stakes.signed(faction.attitude)}", tone=tone)
        tip = f"Their attitude rises by 1{f', and that of {in_a_sentence(rival.name)} falls by 1' if rival else ''}"
        side = Button("Side with them", partial(self._side_with, faction), look="chip", tip=tip)
        side.setAccessibleName(f"Side with {in_a_sentence(faction.name)}")
        edit = Button("Edit", partial(self._edit, faction), look="chip", tip="In Prep")
        said = [f"Rivals of {in_a_sentence(rival.name)}."] if rival else []
        said += [f"Goal, {goal.done} of {goal.steps}: {goal.title}."] if goal else []
        about = ProseLabel(self._controller, " ".join(said), goal.mentions if goal else (), True, tone="muted")
        about.setFont(sans(13))
        about.setFixedWidth(_WIDTH)
        about.setFixedHeight(about.heightForWidth(_WIDTH))
        return column(row(ElidedLabel(faction.name, font=bold(15)), attitude, side, edit, gap=6), about, gap=0)

    def _side_with(self, faction: Faction) -> None:
        self.close()
        self._controller.do(meddling.SideWith(faction=faction.id))

    def _edit(self, faction: Faction) -> None:
        self.close()
        self._controller.edit(to_faction(faction.id))
