"""The dialog that makes a pack of the open campaign, with a tick for each part."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QGridLayout, QLineEdit, QWidget

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import listed
from referee_screen.common.progress import Progress
from referee_screen.content.packs.making import contents_of, described, only_own, pack_of, pictures_of, write_pack
from referee_screen.engine.new import file_stem
from referee_screen.model.packs.added import PackPart
from referee_screen.model.packs.contents import Pack, packed_name
from referee_screen.ui.core.controller import CampaignController, Notice
from referee_screen.ui.core.waiting.worker import run_job, run_stoppable
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import STRETCH, Button, column, label, row, say, small_heading, tooltip
from referee_screen.ui.widgets.file_dialogs import where_to_save

_WHAT_GOES = (
    "People and dungeons go if you made or edited them, or link to them. The party, the map and the journal stay here."
    " A pack has your secrets in it, so it is for other referees."
)


def show_make_dialog(controller: CampaignController, parent: QWidget) -> None:
    controller.attempt(lambda: MakePackDialog(controller, parent).show())


class MakePackDialog(QDialog):
    def __init__(self, controller: CampaignController, parent: QWidget) -> None:
        self._controller = controller
        packs = self._gather()  # first, since it can be stopped
        super().__init__(parent)
        self._whole, self._own = packs
        self.setWindowTitle("Make a pack")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.name = QLineEdit(self._whole.manifest.name, maxLength=120)
        self.version, self.about = QLineEdit(self._whole.manifest.version, maxLength=40), QLineEdit(maxLength=2_000)
        self.name.setToolTip("Keep the same name for a later version, so that it updates the earlier.")
        self.about.setPlaceholderText("A few words for whoever adds it")
        form = QFormLayout()
        for words, field in (("Name", self.name), ("Version", self.version), ("About", self.about)):
            field.setAccessibleName(words)
            form.addRow(label(words, tone="muted"), field)
        self.parts, grid = {part: QCheckBox() for part in PackPart}, QGridLayout()
        for number, box in enumerate(self.parts.values()):
            box.setChecked(True)
            box.toggled.connect(self._show_parts)
            grid.addWidget(box, number % 5, number // 5)
        self.only_own = QCheckBox("Only what I made or changed")
        self.only_own.setToolTip("A small pack, for somebody who has the rest already.")
        self.only_own.toggled.connect(self._show_parts)
        self.problem, self.confirm = label(tone="danger", wrap=True), Button("Save…", self._save, look="primary")
        foot = row(STRETCH, Button("Cancel", self.reject), self.confirm)
        note = label(_WHAT_GOES, tone="muted", wrap=True)
        layout = column(
            form,
            row(small_heading("What it holds"), STRETCH, self.only_own),
            grid,
            note,
            self.problem,
            foot,
            gap=theme.MARGIN,
        )
        layout.setContentsMargins(18, 16, 18, 16)
        self.setLayout(layout)
        self.setMinimumWidth(520)
        # An empty part keeps its tick for when it has something, but must not look as if it were in the pack.
        self.setStyleSheet("QCheckBox::indicator:disabled { image: none; }")
        say(self.problem, "")
        self._show_parts()

    def _gather(self) -> tuple[Pack, Pack]:
        campaign = self._controller.campaign

        def gather(progress: Progress) -> tuple[Pack, Pack]:
            whole = pack_of(campaign)
            return whole, only_own(whole, campaign)

        return run_stoppable(gather, "Gathering the pack")

    def _show_parts(self) -> None:
        pack = self._own if self.only_own.isChecked() else self._whole
        for part, box in self.parts.items():
            things, is_single = pack.part(part), part in (PackPart.RULES, PackPart.CAREERS)
            box.setText(part.heading if things and is_single else f"{part.heading} ({len(things) or 'none'})")
            box.setToolTip(tooltip(listed(map(packed_name, things), 12)))
            box.setEnabled(bool(things))
        self.confirm.setEnabled(any(box.isChecked() and box.isEnabled() for box in self.parts.values()))

    def _save(self) -> None:
        typed = {"name": self.name.text(), "version": self.version.text().strip(), "about": self.about.text().strip()}
        try:
            stem = file_stem(described(self._whole, **typed).manifest.name)
            if (path := where_to_save(self, "Save the pack", stem, "Packs", ".zip")) is None:
                return
            self._whole, self._own = self._gather()  # play may have gone on while this was open
            pack = described(self._own if self.only_own.isChecked() else self._whole, **typed)
            pack = pack.only(part for part, box in self.parts.items() if box.isChecked())
            pictures = pictures_of(pack, self._controller.engine.picture)
            run_job(lambda progress: write_pack(path, pack, pictures, progress, replace=True), "Writing the pack")
        except Problem as problem:
            say(self.problem, str(problem))
        else:
            self._controller.notify(Notice(f"{path} has {contents_of(pack)}.", news="The pack is made"))
            self.accept()
