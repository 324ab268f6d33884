"""The journal by game session, expedition reports, recaps, and the search over everything."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QLineEdit, QMenu, QStackedLayout, QTreeWidgetItem

from referee_screen.common.formatting import capitalised, day_of, listed
from referee_screen.drawing.base.fonts import serif
from referee_screen.engine.new import file_stem
from referee_screen.engine.recap import referees_recap
from referee_screen.engine.search import MOST, Hit, HitGroup, searching
from referee_screen.hexes.grid import Place
from referee_screen.model.campaign import KINDS, Counters
from referee_screen.model.journal import Entry, Session, Topic
from referee_screen.model.party import Expedition
from referee_screen.model.reference import to_hex
from referee_screen.players.recap import players_recap, session_title
from referee_screen.rules.referee.sessions import WriteEntry
from referee_screen.rules.town import town
from referee_screen.storage.atomic_write import whole_file
from referee_screen.ui.core.autosave_text import Autosave, TextAutosaver
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.links.link_completer import LinkCompleter
from referee_screen.ui.play.panels.journal import JournalFilter
from referee_screen.ui.prep.base.page import TITLE, PageWidget, search_box
from referee_screen.ui.prep.journal.entries import WideEntries
from referee_screen.ui.prep.journal.results import Results
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import Button, ElidedLabel, column, framed, item, label, row, say, shortened
from referee_screen.ui.widgets.file_dialogs import where_to_save
from referee_screen.ui.widgets.side_list import side_list
from referee_screen.ui.widgets.slices import Slices, Work

EVERYTHING, EXPEDITIONS = "The whole journal", "Expeditions"
MAX_IN_A_GROUP = 300
WIDEST = 1180
_LATER = 5  # entries shown above one that was searched for


class JournalPage(PageWidget):
    watches = tuple(KINDS.values())  # the search reaches nearly all

    def __init__(self, controller: CampaignController) -> None:
        super().__init__(controller)
        self._view: str | int = EVERYTHING  # or the number of a game session
        self._views: list[str | int] = []
        self._only = ""  # the one group of results on show
        self._searching = Slices(self)
        self._waiting_key: int | None = None  # Enter or Down, pressed before anything was found
        self.search, self.sessions = search_box("Search everything"), side_list("Game sessions")
        self.search.installEventFilter(self)
        self.search.textChanged.connect(self._typed)
        self._pause = QTimer(self, singleShot=True, interval=200)
        self._pause.timeout.connect(self._show)
        self.sessions.itemSelectionChanged.connect(self._session_chosen)

        self.entries, self.results = WideEntries(controller, self._want_hex), Results("What was found")
        self.entries.journal.rowsInserted.connect(self._say_if_empty)
        self.results.chosen.connect(self._result_chosen)
        self.title = ElidedLabel(font=serif(TITLE))
        self.blank = label(tone="muted", wrap=True)
        self._topics = Button("", glyph="list", look="flat", tip="Show only some topics").opens(self._fill_topics)
        self.hide_bookkeeping = QCheckBox("Hide bookkeeping")
        self.hide_bookkeeping.toggled.connect(lambda hide: self._filter(bookkeeping=not hide))
        self._latest = Button("Back to the latest", partial(self._filter), glyph="chevron-up", look="flat")
        self._recap = Button("Recap", glyph="book-open", look="flat", tip="A game session as Markdown").opens(
            self._fill_recap
        )
        self._tools = framed(row(self._latest, self.hide_bookkeeping, self._topics, self._recap, gap=12))
        self.note, self.for_players = QLineEdit(), QCheckBox("The players know it")
        self.note.setPlaceholderText("Write a note at the present game time, and press Enter")
        self.note.setAccessibleName("A note for the journal")
        LinkCompleter(controller, self.note)
        self.note.returnPressed.connect(self._write)
        self.autosaver = TextAutosaver(controller, self.note, self.note.text, self._enter, Autosave.REPLACE)
        self.note.textEdited.connect(
            lambda text: self.autosaver.schedule() if text.strip() else self.autosaver.cancel()
        )
        self._writing = framed(
            row(self.note, self.for_players, Button("Add note", self._write, glyph="pencil"), gap=12)
        )
        self._lists = QStackedLayout()
        top = column(row(self.title, self._tools), self._writing, self.message, self.blank)
        top.setContentsMargins(theme.MARGIN, 0, theme.MARGIN, 0)
        body = column(top)
        body.addLayout(self._lists, 1)
        sheet, main = framed(body, margins=(theme.MARGIN, 10)), row()
        self._lists.addWidget(self.entries)  # only now, as a stack with no parent would show it as a window of its own
        self._lists.addWidget(self.results)
        sheet.setMaximumWidth(WIDEST)
        main.addWidget(sheet, 1)
        main.addStretch(0)
        self.lay_out(column(self.search, self.sessions), main)

    def focus_search(self, words: str = "") -> None:
        if words:
            self.search.setText(words)
        self.search.setFocus()
        self.search.selectAll()

    def finish_typing(self) -> None:
        """Enters a half-written note, so that it is not lost."""
        self._write()

    def refresh(self) -> None:
        campaign = self.controller.campaign
        sessions = campaign.all(Session)[::-1]
        lines: dict[str | int, list[str]] = {EVERYTHING: [EVERYTHING, ""]}
        lines[EXPEDITIONS] = [EXPEDITIONS, str(len(campaign.keyed(Expedition)) or "")]
        for session in sessions:
            lines[session.id] = [f"Session {session.id}", "under way" if session.ended is None else session.date[:18]]
        if sessions and self.controller.engine.search_entries(session=0, most=1):
            lines[0] = ["Before the first", ""]
        self._views = list(lines)
        self.sessions.blockSignals(True)
        self.sessions.clear()
        self.sessions.addTopLevelItems([QTreeWidgetItem(line) for line in lines.values()])
        self.sessions.blockSignals(False)
        self.message.hide()
        self._view = self._view if self._view in lines else EVERYTHING
        self._filter(before=self.entries.journal.filter.before)

    def _session_chosen(self) -> None:
        if chosen := self.sessions.selectedIndexes():
            self._view = self._views[chosen[0].row()]
            self.search.clear()
            self.message.hide()
            self._filter()

    def _filter(self, **changes: Any) -> None:
        journal, session = self.entries.journal, self._view if isinstance(self._view, int) else None
        journal.filter = replace(journal.filter, **{"session": session, "before": JournalFilter.before, **changes})
        journal.reload()
        self._show()

    def _typed(self) -> None:
        self._only, self._waiting_key = "", None
        self._searching.cancel()
        self._pause.start()

    def _show(self) -> None:
        self._pause.stop()
        self._searching.cancel()
        query, wanted = self.search.text().strip(), self.entries.journal.filter
        is_journal = not query and self._view != EXPEDITIONS
        self.sessions.blockSignals(True)
        self.sessions.setCurrentIndex(self.sessions.model().index(self._views.index(self._view), 0))
        if query:
            self.sessions.clearSelection()
        self.sessions.blockSignals(False)
        if query:
            self.title.setText(f"Found for “{shortened(query, 60)}”")
            self.results.show_groups([])
        elif isinstance(self._view, str):
            self.title.setText(self._view)
            self.results.show_groups([] if is_journal else [HitGroup("", self._reports())])
        else:
            self.title.setText(session_title(self.controller.campaign.get(Session, self._view)))
        self._lists.setCurrentWidget(self.entries if is_journal else self.results)
        self._tools.setVisible(is_journal)
        self._writing.setVisible(is_journal)
        self._latest.setVisible(wanted.before != JournalFilter.before)
        self._topics.say(capitalised(listed(sorted(wanted.topics), 3)) or "All topics")
        if query:
            say(self.blank, "")
            self._searching.start(self._showing_results(query))
        else:
            self._say_if_empty()

    def _showing_results(self, query: str) -> Work:
        most, more = (MAX_IN_A_GROUP, "There are more. Add a word to search.") if self._only else (MOST, "More…")
        for group in searching(self.controller.engine, query, most=most, only=self._only):
            if group:
                self.results.add_group(group, more)
                self._answer_key()
            yield
        self._waiting_key = None
        self._say_if_empty()

    def _answer_key(self) -> None:
        key, self._waiting_key = self._waiting_key, None
        if key and self.search.hasFocus():
            self.results.setCurrentRow(1)
            self.results.setFocus() if key == Qt.Key.Key_Down else self._result_chosen(1)

    def _say_if_empty(self) -> None:
        if self._lists.currentWidget() is self.entries:
            wanted = self.entries.journal.filter
            narrowed = wanted.topics or not wanted.bookkeeping
            words = "No entry passes these filters." if narrowed else "Nothing yet. Play a turn, or write a note."
            say(self.blank, "" if self.entries.journal.entries else words)
        else:
            none = "No expeditions yet. One begins when the party goes down from town."
            words = "Nothing holds all of those words. Try fewer." if self.search.text().strip() else none
            say(self.blank, "" if self.results.hits else words)

    def _reports(self) -> list[Hit]:
        campaign, reports = self.controller.campaign, []
        for one in reversed(campaign.all(Expedition)):
            until = "and still below" if one.ended is None else f"to day {day_of(one.ended):,}"
            days = f"from day {day_of(one.began):,} {until}"
            reports.append(Hit(None, f"Expedition {one.id}", days, town.report(campaign, one)))
        return reports

    def _want_hex(self, level: int, place: Place) -> None:
        self.controller.edit(to_hex(level, place))

    def _result_chosen(self, number: int) -> None:
        hit = self.results.hits[number]
        if isinstance(hit.to, Entry):
            self._show_entry(hit.to)
        elif hit.to:
            self.controller.edit(hit.to)
        elif number in self.results.more_of:
            self._only = self.results.more_of[number]
            self._show()

    def _show_entry(self, entry: Entry) -> None:
        """Shows an entry among its neighbours, clearing any filter."""
        self._view, journal = entry.session if entry.session in self._views else EVERYTHING, self.entries.journal
        self.search.clear()
        self.hide_bookkeeping.setChecked(False)
        is_recent = entry.id + _LATER >= self.controller.campaign.one(Counters).last_entry
        self._filter(topics=frozenset(), before=JournalFilter.before if is_recent else entry.id + _LATER + 1)
        if entry in journal.entries:
            self.entries.setCurrentIndex(journal.index(journal.entries.index(entry)))
        self.entries.setFocus()

    def eventFilter(self, watched: Any, event: QEvent) -> bool:
        """From the search box, Enter takes the first thing found and Down goes to the list."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress or not self.search.text().strip():
            return False
        if event.key() == Qt.Key.Key_Escape:
            self.search.clear()
            self._show()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Down):
            if self._pause.isActive():
                self._show()
            if self.results.hits or self._searching.is_running:
                self._waiting_key = event.key()
            if self.results.hits:
                self._answer_key()
        else:
            return False
        return True

    def _fill_topics(self, menu: QMenu) -> None:
        chosen = self.entries.journal.filter.topics
        item(menu, "All topics", partial(self._filter, topics=frozenset()), checked=not chosen)
        menu.addSeparator()
        for topic in sorted(Topic):
            item(menu, capitalised(topic), partial(self._filter, topics=chosen ^ {topic}), checked=topic in chosen)

    def _enter(self, text: str) -> None:
        self.controller.build_and_do(lambda: WriteEntry(text=text, for_players=self.for_players.isChecked()))

    def _write(self) -> None:
        if not self.note.text().strip() or self.autosaver.is_saving:
            return
        self.autosaver.finish(self.note.text())
        if self.controller.notice:
            return
        self.note.clear()
        self.for_players.setChecked(False)  # secret until said otherwise, each time
        if self.isVisible():
            topics = self.entries.journal.filter.topics
            self._view = self._view if self._view == self.controller.campaign.one(Counters).session else EVERYTHING
            self._filter(topics=topics and topics | {Topic.NOTE})

    @property
    def _session(self) -> int:
        """The chosen game session, or else the latest."""
        return self._view if isinstance(self._view, int) else self.controller.campaign.one(Counters).session

    def recap(self, *, for_players: bool) -> str:
        entries = self.controller.engine.search_entries(session=self._session)
        write = players_recap if for_players else referees_recap
        return write(self.controller.campaign.get(Session, self._session), entries)

    def _fill_recap(self, menu: QMenu) -> None:
        item(menu, session_title(self.controller.campaign.get(Session, self._session)), menu.close).setEnabled(False)
        for whom, for_players in (("the players", True), ("yourself, with secrets", False)):
            menu.addSeparator()
            item(menu, f"Copy for {whom}", partial(self._copy, for_players))
            item(menu, f"Save for {whom}…", partial(self.attempt, partial(self._save, for_players)))

    def _copy(self, for_players: bool) -> None:
        QApplication.clipboard().setText(self.recap(for_players=for_players))
        self.tell(
            "The players’ recap is copied." if for_players else "Your recap is copied. It has your secrets in it."
        )

    def _save(self, for_players: bool) -> str:
        name = f"{file_stem(self.controller.campaign.setup.name)}, session {self._session}"
        if not for_players:
            name += " (secret)"
        if (path := where_to_save(self, "Save the recap", name, "Markdown", ".md")) is None:
            return ""
        with whole_file(path, replace=True) as scratch:
            scratch.write_text(self.recap(for_players=for_players), "utf-8")
        return f"Saved as {path}."
