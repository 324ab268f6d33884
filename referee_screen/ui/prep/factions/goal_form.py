"""The form that gives a faction a goal of the referee's choosing."""

from PySide6.QtWidgets import QFormLayout, QWidget

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import capitalised
from referee_screen.hexes.grid import DIRECTIONS, Direction
from referee_screen.model.reference import Reference, ReferenceKind, to_hex, to_side
from referee_screen.model.story.plots import MAX_STEPS, Aim
from referee_screen.model.world import Faction
from referee_screen.rules.core.links import in_a_sentence, thing_called
from referee_screen.rules.factions.goal_edits import SetGoal
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.links.link_completer import LinkCompleter
from referee_screen.ui.fields.number_box import NumberBox
from referee_screen.ui.widgets.basics import shortened
from referee_screen.ui.widgets.popover import PopoverForm, choice_field, prose_field, text_field

_OF_A_WAY = (Aim.OPEN, Aim.BLOCK)


class GoalForm(PopoverForm):
    def __init__(self, controller: CampaignController, anchor: QWidget, faction: Faction) -> None:
        self._controller, self._faction = controller, faction.id
        self._aim = choice_field((capitalised(aim.value), aim.value) for aim in Aim)
        self._hex = text_field(hint="A hex’s name or number. Blank finds one near their seat")
        self._side = choice_field((capitalised(side.words), side.value) for side in DIRECTIONS)
        self._asset = text_field(hint="Such as “a ferry”. Blank rolls one")
        self._words = prose_field("In a few words. Blank rolls its words and steps")
        self._steps = NumberBox(1, MAX_STEPS, 3)
        LinkCompleter(controller, self._words)
        hexes = LinkCompleter(controller, self._hex, only=(ReferenceKind.HEX,))
        hexes.picked.connect(lambda mention: self._hex.setText(mention.words))
        fields = (
            *(("Aim", self._aim), ("Where", self._hex), ("Side", self._side), ("Asset", self._asset)),
            *(("Your words", self._words), ("Steps", self._steps)),
        )
        title = f"A goal for {shortened(in_a_sentence(faction.name), 40)}"
        super().__init__(anchor, title, fields, "Set it", self._set)
        for changed in (self._aim.currentIndexChanged, self._hex.textChanged, self._words.textChanged):
            changed.connect(self._show_what_applies)
        self._show_what_applies()

    @property
    def aim(self) -> Aim:
        return Aim(self._aim.currentData())

    def _show_what_applies(self) -> None:
        for form in self.findChildren(QFormLayout):
            form.setRowVisible(self._hex, self.aim is not Aim.RUIN)  # which is at the rival's seat
            form.setRowVisible(self._side, self.aim in _OF_A_WAY and bool(self._hex.text().strip()))
            form.setRowVisible(self._asset, self.aim is Aim.BUILD)
            form.setRowVisible(self._steps, bool(self._words.text().strip()))

    def _target(self) -> Reference | None:
        typed, campaign = self._hex.text().strip(), self._controller.campaign
        if not typed or self.aim is Aim.RUIN:
            return None
        level = campaign.one(Faction, self._faction).level or campaign.party.level
        # A bare number is of a hex on their own level.
        found = thing_called(campaign, f"{typed} on level {level}") or thing_called(campaign, typed)
        if found is None or not found.is_on_the_map:
            raise Problem(f"No hex is called “{shortened(typed, 60)}”.")
        if self.aim in _OF_A_WAY:
            return to_side(*found.hex_key, Direction(self._side.currentData()))
        return to_hex(*found.hex_key)

    def _set(self) -> None:
        self._controller.submit(
            SetGoal(
                faction=self._faction,
                aim=self.aim,
                target=self._target(),
                title=self._words.text(),
                steps=self._steps.number(),
                asset=self._asset.text() if self.aim is Aim.BUILD else "",
            )
        )
