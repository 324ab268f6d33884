"""The Artifacts panel: a card for each artifact that the party has found, to study, use or repair it."""

from functools import partial

from PySide6.QtWidgets import QMenu

from referee_screen.common.formatting import capitalised, listed
from referee_screen.model.party import Character
from referee_screen.model.ruleset import Repair
from referee_screen.model.things.artifact import Artifact
from referee_screen.rules.artifacts import studying, tinkering
from referee_screen.rules.artifacts.tinkering import TinkeringJob
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.panel import Panel
from referee_screen.ui.forms import artifact as forms
from referee_screen.ui.play.panels.cards.board import CardBoard
from referee_screen.ui.play.panels.cards.parts import (
    Card,
    CardBlock,
    CardButton,
    Words,
    prose,
)
from referee_screen.ui.widgets.basics import item, shortened

_HINT = "Artifacts turn up in vaults and lost wonders. To hand one over, see Artifacts in Prep."


class ArtifactsPanel(Panel):
    watches = (Artifact, Character)

    def __init__(self, controller: CampaignController) -> None:
        super().__init__(controller)
        self._board = CardBoard(self)
        self.refresh()

    def refresh(self) -> None:
        found = sorted(
            (one for one in self.campaign.all(Artifact) if one.found), key=lambda one: one.condition is Repair.DESTROYED
        )
        self._board.show_cards(([self._card(one) for one in found] or [CardBlock(Words(_HINT, tone="muted"))], 6))

    def _card(self, artifact: Artifact) -> Card:
        dice = [
            f"{one.name} d{artifact.grasps[one.id].die}" for one in self.campaign.people if one.id in artifact.grasps
        ]
        note = f"Tech level {artifact.tech_level}, complexity {artifact.complexity}. {listed(dice)}"
        if not artifact.understood:
            note = f"Really {artifact.name}. {note}"
        state = f"{capitalised(studying.state_words(artifact))}."
        quote = prose(self.controller, artifact.true if artifact.understood else artifact.vague, spoken=True)
        card = Card("cog", artifact.title, state, quote=quote, note=note)
        if artifact.condition is not Repair.DESTROYED and self.campaign.people:
            window = self.window
            card.offer(
                [
                    CardButton("Study…", lambda: forms.StudyForm(self.controller, window(), artifact.id)),
                    CardButton("Use", menu=lambda _, menu: self._fill_users(artifact, menu)),
                    CardButton(
                        "More",
                        menu=lambda _, menu: self._fill_jobs(artifact, menu),
                        look="flat",
                        tip="Teach, mend, copy or design",
                    ),
                ]
            )
        return card

    def _fill_users(self, artifact: Artifact, menu: QMenu) -> None:
        for one in self.campaign.people:
            item(
                menu,
                shortened(one.name, 40),
                partial(self.controller.do, tinkering.UseArtifact(artifact=artifact.id, who=one.id)),
            )

    def _fill_jobs(self, artifact: Artifact, menu: QMenu) -> None:
        item(menu, "Teach it…", partial(forms.teach, self.controller, self.window(), artifact.id))
        mend = {Repair.INERT: "Set it right…", Repair.EMPTY: "Reload it…"}.get(artifact.condition, "Repair it…")
        titles = {
            TinkeringJob.MEND: mend,
            TinkeringJob.COPY: "Copy it…",
            TinkeringJob.PRINCIPLES: "Grasp its principles…",
            TinkeringJob.DESIGN: "Make a new design…",
        }
        for job, title in titles.items():
            action = item(menu, title, partial(forms.tinker, self.controller, self.window(), artifact.id, job))
            action.setEnabled(job is not TinkeringJob.MEND or artifact.condition is not Repair.SOUND)
        item(menu, "Set a technology die…", partial(forms.set_die, self.controller, self.window(), artifact.id))
        item(menu, "Set what is left…", partial(forms.set_left, self.controller, self.window(), artifact.id))
        states = menu.addMenu("Say that it")
        for state in Repair:
            put = tinkering.PutArtifact(artifact=artifact.replace(condition=state))
            item(
                states,
                state.value if state in (Repair.MINOR, Repair.MAJOR) else f"is {state}",
                partial(self.controller.do, put),
                checked=state is artifact.condition,
            )
