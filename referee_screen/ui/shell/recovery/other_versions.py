"""Offers the choice between a campaign's file and a version with play that the file lacks."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import capitalised
from referee_screen.storage.backups.catalogue import Backup
from referee_screen.storage.file.revisions import includes
from referee_screen.storage.versions import Comparison, OtherVersion, keep_this_version
from referee_screen.ui.shell.recovery.versions_dialog import VersionsDialog
from referee_screen.ui.widgets.basics import say

_ADVICE = "Nothing is lost: what you do not choose is kept in Campaign › Backups."


class OtherVersionsDialog(VersionsDialog):
    switch_wanted = Signal(OtherVersion)

    def __init__(self, parent: QWidget, comparison: Comparison) -> None:
        super().__init__(parent, "Some play is not in this file", comparison.gist, _ADVICE)
        self._comparison = comparison
        here = comparison.here
        is_behind = [includes(one.summary.lineage, here.revision) for one in comparison.others]
        for other, has_it_all in zip(comparison.others, is_behind, strict=True):
            is_backup = isinstance(other.source, Backup)
            title = capitalised(other.title) if is_backup else other.title
            origin = "Played on this computer." if is_backup else "A copy beside this file."
            extent = "It has everything in this file, and more." if has_it_all else "It has play that this file lacks."
            card = self.add_card(title, "Play this one", partial(self._switch, other))
            card.describe(other.summary, [f"{origin} {extent}"])
            if has_it_all and len(comparison.others) == 1:
                card.recommend()
        own = "It has no play of its own." if any(is_behind) else "It may have play of its own."
        self.add_card(f"This file, {comparison.path.name}", "Play this one", self._keep).describe(here, [own])
        say(self.trouble, " ".join(comparison.remarks))
        self.fit()

    def _switch(self, other: OtherVersion) -> None:
        self.accept()
        self.switch_wanted.emit(other)

    def _keep(self) -> None:
        try:
            keep_this_version(self._comparison)
        except Problem as problem:
            say(self.trouble, str(problem))
        else:
            self.accept()
