"""The artifacts: a page for each, with what it seems, what it is and where it lies."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from referee_screen.common.formatting import listed
from referee_screen.model.campaign import Campaign
from referee_screen.model.party import Character
from referee_screen.model.reference import to_artifact
from referee_screen.model.ruleset import Repair
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import Structure
from referee_screen.rules.artifacts.carried import why_not_at_hand
from referee_screen.rules.artifacts.studying import state_words
from referee_screen.rules.artifacts.tinkering import FindArtifact, PutArtifact, RemoveArtifact
from referee_screen.rules.core.action import Action
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.links.linked_from import LinkedFrom
from referee_screen.ui.core.page_helpers import do_or_raise
from referee_screen.ui.fields.players_marks import paragraph_seen_by_players
from referee_screen.ui.fields.record_forms.field_spec import Path
from referee_screen.ui.fields.selection_fields import Options
from referee_screen.ui.prep.base.record_list_page import RecordListPage, heading, remark
from referee_screen.ui.widgets.basics import Button, row
from referee_screen.ui.widgets.invitation import Invitation


def whereabouts(campaign: Campaign, artifact: Artifact) -> str:
    if artifact.found:
        known = [
            f"{character.name} (d{grasp.die})"
            for who, grasp in artifact.grasps.items()
            if (character := campaign.get(Character, who))
        ]
        studied = f" Studied by {listed(known)}." if known else ""
        return (why_not_at_hand(campaign, artifact) or f"The party has it: {state_words(artifact)}.") + studied
    for structure in campaign.keyed(Structure).values():
        if room := next((room for room in structure.rooms if room.artifact == artifact.id), None):
            home = campaign.hex(structure.level, structure.place)
            site = home.site(structure.site) if home else None
            within = (site.name or f"a {site.kind}") if site else "a structure"
            place = structure.place_name(room.number)
            named = f" ({room.name})" if room.name else ""
            return f"In {place}{named} of {within}, in {structure.place.label} on level {structure.level}."
    if artifact.placed:
        return "The room that held it is gone."
    return "Nowhere yet. It may turn up in a vault or a lost wonder."


class ArtifactsPage(RecordListPage[Artifact]):
    watches = (Artifact, Structure, Character)
    noun = "artifact"

    def __init__(self, controller: CampaignController) -> None:
        super().__init__(controller, Artifact, {"like": self._others})

    def show_artifact(self, artifact: int) -> None:
        self.turn_to(artifact)

    def invitation(self) -> QWidget:
        words = "An artifact is a device that the party must study to use. You describe it as it seems, and as it is."
        begin = Button("Write one", partial(self.attempt, self._add), glyph="plus", look="primary")
        return Invitation("cog", "No artifacts yet", words, begin)

    def _others(self) -> Options[int]:
        others = (one for one in self.records.values() if one.id != self.key)
        return sorted(((one.name, one.id) for one in others), key=lambda pair: pair[0].casefold())

    def set_out(self) -> Iterator[QWidget | QLayout]:
        self.where, self.linked_from = remark(), LinkedFrom(self.controller, heading)
        self._give = Button("Give to the party", partial(self.attempt, self._find), glyph="users")
        self.understood = QCheckBox("The party knows what it truly is")
        self.understood.clicked.connect(self._understand)
        under = row(self._give, self.understood, None, gap=16)
        under.setContentsMargins(7, 6, 0, 0)
        yield self.head("name")
        yield self.figures("tech_level", "complexity", "damage", "reach", "slots", "sort", "condition", "lesser")
        yield heading("As it seems")
        yield self.prose("vague_name", "What the party calls it")
        yield self.prose("vague", "What they see and feel, to read aloud", aloud=True)
        yield heading("As it is")
        yield self.prose("true", "What it does, and at what price")
        yield self.field("like")
        yield heading("In this campaign")
        yield self.noted("Where it is", self.where, under)
        yield self.linked_from
        understood = "and its true name once the party understands it"
        for name, when in (("vague_name", ""), ("vague", ""), ("true", understood)):
            paragraph_seen_by_players(self, self.form.spec.fields[name].title, when)

    def show_more(self, record: Artifact) -> None:
        self.linked_from.show_for(to_artifact(record.id))
        self.where.setText(whereabouts(self.controller.campaign, record))
        self._give.setVisible(not record.found)
        self.understood.setVisible(record.found)
        self.understood.setChecked(record.understood)

    def _find(self) -> None:
        do_or_raise(self.controller, FindArtifact(artifact=self.records[self.key].id))

    def _understand(self, understood: bool) -> None:
        self.attempt(lambda: self.save(self.records[self.key].replace(understood=understood), ()))

    def line_for(self, record: Artifact) -> tuple[str, str]:
        if record.condition is Repair.DESTROYED:
            return record.name, "destroyed"
        if record.found:
            return record.name, "found"
        return record.name, "placed" if record.placed else ""

    def save(self, record: Artifact, path: Path) -> None:
        do_or_raise(self.controller, PutArtifact(artifact=record))
        self.catch_up()

    def adding(self, like: Artifact | None) -> Action:
        """The action that adds an artifact. A duplicate has none of the history of the first."""
        fields = {name: getattr(like, name) for name in self.form.spec.fields} if like else {}
        name = self.unused_name(like.name if like else "New artifact")
        return PutArtifact(artifact=Artifact.model_validate({**fields, "id": 1, "name": name}), is_new=True)

    def removing(self, record: Artifact) -> Action:
        return RemoveArtifact(artifact=record.id)
