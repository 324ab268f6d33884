"""The ways into and out of the Bestiary page: its drops and pastes, and its Import and Export buttons."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QMenu

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import counted
from referee_screen.engine.new import file_stem
from referee_screen.importers.creatures.exported import as_csv, as_markdown
from referee_screen.model.encounters.creature import Creature
from referee_screen.rules.tables import bestiary
from referee_screen.storage.atomic_write import whole_file
from referee_screen.ui.importing.creatures import CreaturesImport
from referee_screen.ui.importing.dialog import can_import
from referee_screen.ui.importing.opening import passing_on
from referee_screen.ui.prep.base.record_list_page import RecordListPage
from referee_screen.ui.widgets.basics import Button, item, row
from referee_screen.ui.widgets.file_dialogs import where_to_save

_FORMATS = {".md": ("Markdown", as_markdown), ".csv": ("CSV", as_csv)}


class BestiaryTransfer(QObject):
    def __init__(self, page: RecordListPage[Creature]) -> None:
        super().__init__(page)
        self._page = page
        self.importing: CreaturesImport | None = None
        page.setAcceptDrops(True)
        page.installEventFilter(self)
        QShortcut(QKeySequence.StandardKey.Paste, page, self._paste)
        importing = Button("Import…", self.open_import, glyph="file-input", tip="From a file, a drop or a paste")
        page.side_buttons.addLayout(row(importing, Button("Export…", glyph="download").opens(self._exports)))

    def open_import(self) -> CreaturesImport:
        self._page.finish_typing()
        if self.importing is None:
            self.importing = passing_on(CreaturesImport(self._page.controller, self._page))
            self.importing.adding.connect(self._page.hold)
            self.importing.imported.connect(self._page.turn_to)
            self.importing.finished.connect(lambda: setattr(self, "importing", None))
        self.importing.show()
        self.importing.raise_()
        return self.importing

    def _paste(self) -> None:
        self.open_import().take(QApplication.clipboard().mimeData())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QDragEnterEvent):
            event.setAccepted(can_import(event.mimeData()) and event.source() is None)
            return True
        if isinstance(event, QDropEvent) and event.type() == QEvent.Type.Drop:
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.open_import().take(event.mimeData())
            return True
        return False

    def _exports(self, menu: QMenu) -> None:
        page = self._page
        page.finish_typing()
        shown = [page.records[page.key]] if page.key in page.records else []
        for what, creatures in (
            ("This creature", shown),
            ("The bestiary", bestiary.creatures(page.controller.campaign)),
        ):
            for suffix, (kind, _) in _FORMATS.items():
                export = partial(page.attempt, partial(self._export, creatures, suffix))
                item(menu, f"{what} as {kind}…", export).setEnabled(bool(creatures))
            menu.addSeparator()
        copy = partial(QApplication.clipboard().setText, as_markdown(shown))
        item(menu, "Copy this creature as Markdown", copy).setEnabled(bool(shown))

    def export_all(self, suffix: str) -> None:
        self._page.attempt(lambda: self._export(bestiary.creatures(self._page.controller.campaign), suffix))

    def _export(self, creatures: Sequence[Creature], suffix: str) -> str:
        if not creatures:
            raise Problem("The bestiary is empty, so there is nothing to export.")
        kind, write = _FORMATS[suffix]
        name = f"{self._page.controller.campaign.setup.name} creatures" if creatures[1:] else creatures[0].name
        if (path := where_to_save(self._page, f"Export as {kind}", file_stem(name), kind, suffix)) is None:
            return ""
        with whole_file(path, replace=True) as scratch:
            scratch.write_bytes(write(creatures).encode())
        return f"Saved {counted(len(creatures), 'creature')} as {path}."
