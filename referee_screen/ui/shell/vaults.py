"""What the commands do that export an Obsidian vault and import a folder of Markdown."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from referee_screen.common.formatting import counted
from referee_screen.common.progress import Progress
from referee_screen.engine.new import file_stem
from referee_screen.export.vault.folder import Replacing, check_folder, write_vault
from referee_screen.export.vault.referees_edition import referees_vault
from referee_screen.importers.notes.folder import read_folder
from referee_screen.importers.notes.pages import PageImport, pages_from
from referee_screen.model.story.pages import Page
from referee_screen.players.vault.players_edition import TOPICS, players_vault
from referee_screen.storage.folders import campaigns_folder
from referee_screen.ui.core.controller import CampaignController, Notice
from referee_screen.ui.core.waiting.worker import run_job, run_stoppable


def export_vault(controller: CampaignController, parent: QWidget, *, for_players: bool) -> None:
    """Asks where, and writes the vault in a folder of its own there. Choosing that folder again renews it."""
    chosen = QFileDialog.getExistingDirectory(parent, "Choose where the vault’s folder goes", str(campaigns_folder()))
    if not chosen:
        return
    campaign = controller.campaign
    name = f"{file_stem(campaign.setup.name)} ({'players' if for_players else 'referee'})"
    folder = Path(chosen) if Path(chosen).name == name else Path(chosen, name)

    def write(progress: Progress) -> str:
        check_folder(folder, Replacing.UNEDITED)
        entries = controller.engine.search_entries(topics=TOPICS) if for_players else []
        notes = players_vault(campaign, entries, progress) if for_players else referees_vault(campaign, progress)
        progress.done = 0
        warnings = write_vault(notes, folder, Replacing.UNEDITED, for_players=for_players, progress=progress)
        return " ".join((f"{counted(len(notes), 'note')} in {folder}. Open that folder in Obsidian.", *warnings))

    news = "The players’ vault is exported" if for_players else "Your vault is exported, with its secrets"
    controller.attempt(lambda: controller.notify(Notice(run_job(write, "Writing the vault"), news=news)))


def import_notes(controller: CampaignController, parent: QWidget) -> None:
    chosen = QFileDialog.getExistingDirectory(parent, "Choose a folder of Markdown notes", str(campaigns_folder()))
    if not chosen:
        return

    def read(progress: Progress) -> PageImport:
        return pages_from(read_folder(Path(chosen), progress), controller.campaign.all(Page))

    def read_and_save() -> None:
        found = run_stoppable(read, "Reading the notes")
        controller.engine.write_pages(found.pages)
        controller.notify(Notice(found.report, news="The notes are imported"))

    controller.attempt(read_and_save)
