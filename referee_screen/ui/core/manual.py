"""The manual, read offline from the same Markdown that is in docs/."""

import re
from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QTextBrowser, QWidget

from referee_screen.common.resources import resource
from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import row
from referee_screen.ui.widgets.slices import NEXT_FRAME, Slices, Work, importing

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# The contents: every page of docs/, in reading order, under its heading.
PARTS = {
    "Playing": (
        *("first-evening", "at-the-table", "choices", "doors-and-traps", "things", "flight-and-hardship", "town"),
        *("people-and-leads", "factions", "players-screen", "journal"),
    ),
    "Preparing": (
        *("games", "prep", "notes-and-links", "house-rules", "tables", "creatures", "dungeons", "packs"),
        *("odds", "exports", "the-book"),
    ),
    "Looking things up": ("keys", "rules", "regions", "your-data", "installing", "command-line"),
    "For developers": ("architecture", "glossary", "file-format", "performance", "playtest"),
}
_PICTURE_WIDTH = 700


def _text(page: str) -> str:
    return resource("docs", page).read_text("utf-8")


@cache
def pages() -> dict[str, str]:
    """The titles of the manual's pages, by file name."""
    names = (name for part in PARTS.values() for name in part)
    return {f"{name}.md": _text(f"{name}.md").partition("\n")[0].lstrip("# ") for name in names}


def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).enable("table")


def anchor_of(heading: str) -> str:
    return re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-"))


def _heading(words: str) -> QListWidgetItem:
    line = QListWidgetItem(words)
    line.setFlags(Qt.ItemFlag.NoItemFlags)
    line.setFont(serif(17))
    line.setForeground(theme.colour("accent"))
    line.setTextAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom)
    line.setSizeHint(QSize(0, 36))
    return line


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("The manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._rendering, self._anchor = Slices(self), ""
        self.contents, self.page = QListWidget(), QTextBrowser(openLinks=False)
        self._page_at: dict[int, str] = {}  # by row of the contents, where a heading has none
        self._list_contents()
        self.contents.setAccessibleName("Contents")
        self.page.setAccessibleName("Page")
        self.page.setFont(sans(16))
        self.page.document().setDocumentMargin(20)
        self.page.anchorClicked.connect(self._follow)
        self.contents.currentRowChanged.connect(self._show)
        layout = row(self.contents, self.page)
        layout.setContentsMargins(theme.GAP, theme.GAP, theme.GAP, theme.GAP)
        self.setLayout(layout)
        room = parent.screen().availableGeometry()
        self.resize(min(1060, room.width() - 40), min(860, room.height() - 70))

    def _list_contents(self) -> None:
        contents = self.contents
        for heading, names in PARTS.items():
            contents.addItem(_heading(heading))
            for name in names:
                self._page_at[contents.count()] = f"{name}.md"
                contents.addItem(pages()[f"{name}.md"])
        contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        contents.ensurePolished()  # or the titles are measured without the style sheet's padding
        scroll_bar = contents.verticalScrollBar().sizeHint().width()
        contents.setFixedWidth(contents.sizeHintForColumn(0) + scroll_bar + theme.GAP)

    def turn_to(self, page: str, heading: str = "") -> None:
        self.contents.setCurrentRow(next(index for index, name in self._page_at.items() if name == page))
        self._anchor = anchor_of(heading)
        self.page.scrollToAnchor(self._anchor)

    def _follow(self, link: QUrl) -> None:
        page = link.path() or self._page_at.get(self.contents.currentRow(), "")
        if page in pages():
            self.turn_to(page, link.fragment())

    def _show(self, index: int) -> None:
        if page := self._page_at.get(index):
            self._anchor = ""
            self._rendering.start(self._render(page))

    def _render(self, page: str) -> Work:
        if self.page.document().isEmpty():
            yield NEXT_FRAME
            yield from importing(_markdown)
        html = _markdown().render(_text(page))
        html = re.sub(
            r"<(h\d)>(.*?)</h\d>",
            lambda found: f'<{found[1]}><a name="{anchor_of(found[2])}"></a>{found[2]}</{found[1]}>',
            html,
        )
        colours, document = theme.current(), self.page.document()
        document.setDefaultStyleSheet(
            f"h1, h2 {{ font-family: '{serif(20).family()}'; color: {colours.accent}; }}"
            f" a {{ color: {colours.accent}; }}"
            f" th {{ text-align: left; color: {colours.muted}; }} th, td {{ padding: 3px 10px 3px 0; }}"
            " p, li { line-height: 115%; } pre { white-space: pre-wrap; } code { font-size: 14px; }"
        )
        for name in re.findall(r'<img src="([^"]+)"', html):
            yield
            picture = QImage(str(resource("docs", name))).scaledToWidth(
                _PICTURE_WIDTH, Qt.TransformationMode.SmoothTransformation
            )
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), picture)
        yield
        document.setHtml(html)
        self.page.scrollToAnchor(self._anchor)


def show_manual(window: QWidget, page: str = "first-evening.md", heading: str = "") -> Manual:
    manual = next(filter(QDialog.isVisible, window.findChildren(Manual)), None) or Manual(window)
    manual.show()
    manual.turn_to(page, heading)
    manual.activateWindow()
    return manual
