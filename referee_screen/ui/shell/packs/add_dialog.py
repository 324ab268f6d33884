"""The preview of adding a pack: what becomes of each thing, whether its rules are taken, and where dungeons go."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox, QDialog, QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from referee_screen.common.errors import Problem
from referee_screen.content.packs.adding import PackPreview, preview
from referee_screen.content.packs.opening import OpenedPack, open_pack
from referee_screen.drawing.base.fonts import serif
from referee_screen.engine.packs import add_previewed
from referee_screen.model.packs.added import PackPart
from referee_screen.model.packs.contents import Address
from referee_screen.rules.packs.placing import typed_address
from referee_screen.rules.packs.review import PackVerdict, Reviewed
from referee_screen.ui.core.controller import CampaignController, Notice
from referee_screen.ui.core.waiting.worker import run_stoppable
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import STRETCH, Button, bold, column, label, literal, row, say, shortened

_FEW = 12  # a part with more than this to report stays folded


def show_preview(controller: CampaignController, parent: QWidget, path: Path) -> None:
    def read() -> tuple[OpenedPack, PackPreview]:
        opened = open_pack(path)
        return opened, preview(controller.campaign, opened)

    controller.attempt(
        lambda: AddPackDialog(controller, parent, *run_stoppable(lambda _: read(), "Reading the pack")).show()
    )


class AddPackDialog(QDialog):
    """Previews a pack, and changes nothing until it is confirmed."""

    def __init__(self, controller: CampaignController, parent: QWidget, opened: OpenedPack, found: PackPreview) -> None:
        super().__init__(parent)
        self._controller, self._opened, self._found = controller, opened, found
        self.hexes: dict[str, QLineEdit] = {}  # of the new dungeons, by label
        self.setWindowTitle("Add a pack")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(780, 600)
        manifest, earlier = found.pack.manifest, found.earlier
        version = f"Version {manifest.version}" if manifest.version else ""
        if version and earlier and earlier.version:
            version += f" (you have {earlier.version})"
        about, self.warnings = label(wrap=True), label(tone="accent", wrap=True)
        self.problem = label(tone="danger", wrap=True)
        self.things = QTreeWidget(columnCount=3)
        self.things.setHeaderHidden(True)
        self.things.setAccessibleName("What is in the pack")
        self.things.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.rules = QCheckBox(literal(f"Play by its rules, in place of {controller.campaign.rules.name}"))
        self.rules.setChecked(found.request.takes_rules)
        self.rules.clicked.connect(self._look_again)
        self.confirm = Button("Add the pack", self._add, look="primary")
        title = row(label(shortened(manifest.name, 45), font=serif(24)), STRETCH, label(version, tone="muted"))
        foot = row(self.rules, STRETCH, Button("Cancel", self.reject), self.confirm)
        layout = column(title, about, self.things, self.warnings, self.problem, foot, gap=theme.MARGIN)
        layout.setContentsMargins(18, 16, 18, 16)
        self.setLayout(layout)
        say(about, shortened(" ".join(manifest.about.split()), 500))
        say(self.problem, "")
        self._show()
        self.confirm.setFocus()

    def _look_again(self) -> None:
        campaign, is_taken = self._controller.campaign, self.rules.isChecked()
        try:
            self._found = run_stoppable(
                lambda _: preview(campaign, self._opened, takes_rules=is_taken), "Reading the pack"
            )
        except Problem as problem:
            say(self.problem, str(problem))
        self._show()

    def _show(self) -> None:
        found, typed = self._found, {name: field.text() for name, field in self.hexes.items()}
        self.hexes.clear()
        self.things.clear()
        for part in sorted(PackPart, key=lambda part: part is not PackPart.DUNGEONS):  # which may need an answer
            if some := [one for one in found.reviewed if one.part is part]:
                self._add_part(part, some, typed)
        header = self.things.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(0, 250)
        header.resizeSection(2, 150 if self.hexes else 0)
        self.rules.setVisible(found.can_take_rules)
        self.rules.setChecked(found.request.takes_rules)
        has_news = any(one.verdict.is_taken for one in found.reviewed)
        say(self.warnings, "\n".join(found.warnings + ([] if has_news else ["It has nothing to add here."])))
        self.confirm.setEnabled(has_news)

    def _add_part(self, part: PackPart, reviewed: list[Reviewed], typed: dict[str, str]) -> None:
        counts = {
            verdict: count for verdict in PackVerdict if (count := sum(one.verdict is verdict for one in reviewed))
        }
        is_single = part in (PackPart.RULES, PackPart.CAREERS)
        words = " · ".join(verdict if is_single else f"{count:,} {verdict}" for verdict, count in counts.items())
        if part is PackPart.RULES and reviewed[0].verdict is not PackVerdict.SAME:
            words = "taken" if reviewed[0].verdict.is_taken else "not taken"
        heading = QTreeWidgetItem(self.things, [part.heading, words])
        heading.setFont(0, bold())
        heading.setToolTip(1, words)
        news = [] if is_single else [one for one in reviewed if one.verdict is not PackVerdict.SAME]
        # What is held back comes first, since that is what the referee may not expect.
        for one in sorted(news, key=lambda one: one.verdict.is_taken):
            item = QTreeWidgetItem(heading, [one.name, one.verdict])
            item.setForeground(1, QColor(theme.current().muted if one.verdict.is_taken else theme.current().accent))
            if part is PackPart.DUNGEONS and (address := self._found.addresses.get(one.label)):
                item.setText(1, self._found.where_it_goes(self._controller.campaign, one))
                field = self.hexes[one.label] = QLineEdit(typed.get(one.label, address.words))
                field.setAccessibleName(f"The hex of {one.name}")
                field.setToolTip("The hex that it goes in. Type another, such as 5249 on level 2.")
                self.things.setItemWidget(item, 2, field)
        has_surprises = len(news) <= _FEW and any(one.verdict is not PackVerdict.NEW for one in news)
        heading.setExpanded(has_surprises or part is PackPart.DUNGEONS)

    def _addresses(self) -> dict[str, Address]:
        found = self._found.addresses
        return {name: typed_address(field.text(), found[name].level) for name, field in self.hexes.items()}

    def _add(self) -> None:
        controller, found = self._controller, self._found

        def add() -> None:
            found_there = found._replace(addresses=self._addresses())
            add_previewed(controller.engine, found_there)
            controller.notify(Notice(found_there.short_report, news=f"{found.pack.manifest.name} is added"))

        controller.attempt(add)
        if (notice := controller.notice) and not notice.news:
            controller.notify(None)
            say(self.problem, notice.text)
        else:
            self.accept()
