"""A field for the referee's own words: Markdown with links to read, and plain text once it is clicked."""

import re
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, QRegularExpression, Qt
from PySide6.QtGui import QFocusEvent, QMouseEvent, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from referee_screen.common.markdown import prose_and_code
from referee_screen.drawing.base.fonts import serif
from referee_screen.model.campaign import Campaign
from referee_screen.model.reference import Mention
from referee_screen.rules.core.links import Piece, pieces
from referee_screen.rules.text.prose import Span, link_span, typed_links
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.links.editor_links import EditorLinks
from referee_screen.ui.core.links.link_completer import LinkCompleter
from referee_screen.ui.widgets.basics import column

_UNDERLINE = 0x4000  # a flag that Qt does not name, by which _this_ would be underlined and not in italics
# A link is read as Markdown in the form of its number between two of these, so that no name is taken for markup.
_MARK = "\ue000"
_NUMBERED_LINK = rf"{_MARK}(\d+){_MARK}"
_TIMES = re.compile(r"(?<=\d)\*(?=\d)")  # as in 2d6*10, of which two would make italics
_WINDOW_CHANGES = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)
_FRAME = 12  # pixels, of the border and padding above and below


def _style_headings(document: QTextDocument) -> None:
    """Qt's own would be larger than the title above them."""
    block = document.firstBlock()
    while block.isValid():
        if level := block.blockFormat().headingLevel():
            cursor, look = QTextCursor(block), QTextCharFormat()
            look.setFontFamilies([serif(1).family()])
            look.setProperty(QTextCharFormat.Property.FontSizeAdjustment, max(0, 3 - level))
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            cursor.mergeCharFormat(look)
            spaced = block.blockFormat()
            spaced.setTopMargin(10 if block.previous().isValid() else 0)
            cursor.setBlockFormat(spaced)
        block = block.next()


def _pieces(campaign: Campaign, text: str, mentions: Sequence[Mention]) -> Iterator[Piece]:
    """A text cut at its links. In code, nothing is a link."""
    for words, code in prose_and_code(text):
        follows_a_link = False
        for piece in pieces(campaign, words, mentions):
            is_a_link = bool(piece.to or piece.is_broken)
            if is_a_link and follows_a_link:
                yield Piece("\N{THIN SPACE}")  # Qt would paint only the first of two that touch
            follows_a_link = is_a_link
            yield piece if is_a_link else Piece(_TIMES.sub(r"\\*", piece.words))
        yield Piece(code)


def _render(document: QTextDocument, campaign: Campaign, text: str, mentions: Sequence[Mention]) -> list[Span]:
    """Sets a text out in the document, and returns where its links are."""
    parts = list(_pieces(campaign, text.replace(_MARK, ""), mentions))
    source = "".join(f"{_MARK}{n}{_MARK}" if one.to or one.is_broken else one.words for n, one in enumerate(parts))
    # Line breaks are kept. Each picture is made a dead link, since Qt would read its file.
    source = re.sub(f"(?i)&#(x0*e000|0*{ord(_MARK)});", "", source).replace("\n", "  \n")
    feature = QTextDocument.MarkdownFeature
    dialect = feature((feature.MarkdownDialectGitHub | feature.MarkdownNoHTML).value & ~_UNDERLINE)
    document.setMarkdown(source.replace("![", "!\N{WORD JOINER}["), dialect)
    spans, grown, cursor = [], 0, QTextCursor(document)
    whole = QTextCursor(document)
    whole.beginEditBlock()  # so that it is laid out once
    for found in re.finditer(_NUMBERED_LINK, document.toPlainText()):
        piece = parts[int(found[1])]
        cursor = document.find(QRegularExpression(_NUMBERED_LINK), cursor)
        cursor.insertText(piece.words)
        spans.append(link_span(found.start() + grown, piece))
        grown += len(piece.words) - len(found[0])
    _style_headings(document)
    whole.endEditBlock()
    return spans


def render_markdown(document: QTextDocument, campaign: Campaign, text: str) -> None:
    """Fills a document with Markdown that is only to be read."""
    _render(document, campaign, text, ())


class MarkdownField(QWidget):
    """Wraps a plain text editor, which does its own saving. Typing `[[` in it offers things to link to."""

    def __init__(
        self, controller: CampaignController, text: QPlainTextEdit, *, in_play: bool = False, grows: bool = False
    ) -> None:
        """In play, a Ctrl+click on dice, a sum of coin or a creature acts on it. One that `grows` never scrolls."""
        super().__init__()
        self._controller, self._in_play, self._grows = controller, in_play, grows
        self.mentions: tuple[Mention, ...] = ()  # of the links in the editor's text
        self._rendered: list[Span] = []
        self._page: QTextEdit | None = None
        self.text = text
        self._column = column(text)
        self.setLayout(self._column)
        text.installEventFilter(self)
        self._text_links = EditorLinks(controller, text, self._typed_links, names_only=not in_play)
        self.completer = LinkCompleter(controller, text)
        self.completer.picked.connect(self._remember)

    @property
    def page(self) -> QTextEdit:
        """The text as it is read. It is made when first needed, since most notes are blank."""
        if self._page is None:
            page = self._page = QTextEdit(self, readOnly=True, undoRedoEnabled=False)
            page.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
            page.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click is seen to below, as it may be on a link
            page.setAccessibleName(self.text.accessibleName())
            page.setFont(self.text.font())
            page.document().setDocumentMargin(self.text.document().documentMargin())
            page.document().setIndentWidth(20)
            page.hide()
            self._page_surface = page.viewport()
            self._page_surface.setCursor(Qt.CursorShape.IBeamCursor)
            self._column.addWidget(page)
            QWidget.setTabOrder(self.text, page)
            for widget in (page, self._page_surface):
                widget.installEventFilter(self)
            # Made last, so that its filter sees a click first.
            self._page_links = EditorLinks(self._controller, page, lambda: self._rendered, names_only=not self._in_play)
            if self._grows:
                page.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
                page.document().documentLayout().documentSizeChanged.connect(self._fit)
            self._page_made(page)
        return self._page

    def _page_made(self, page: QTextEdit) -> None:
        """For a subclass to finish the page."""

    @property
    def spans(self) -> list[Span]:
        """What can be clicked in the text as it is read."""
        return self._page_links.spans if self._page else []

    @property
    def is_being_edited(self) -> bool:
        """True even while another window is in front."""
        return self.window().focusWidget() is self.text

    def refresh(self) -> None:
        """Call this when the editor has been given a text, or what it links to may have changed."""
        if self.is_being_edited:
            self._text_links.refresh()
        else:
            self._read()

    def _remember(self, mention: Mention) -> None:
        self.mentions = (*(one for one in self.mentions if one.words != mention.words), mention)

    def _typed_links(self) -> list[Span]:
        prose = "".join(words + " " * len(code) for words, code in prose_and_code(self.text.toPlainText()))
        return typed_links(self._controller.campaign, prose, self.mentions)

    def _fit(self) -> None:
        self.page.setFixedHeight(max(self.fontMetrics().height(), round(self.page.document().size().height())) + _FRAME)

    def _read(self) -> None:
        text = self.text.toPlainText()
        is_blank = not text.strip()
        if is_blank and self._page is None:
            return
        if self.spans or not is_blank:
            scrolled = self.page.verticalScrollBar().value()
            self._rendered = _render(self.page.document(), self._controller.campaign, text, self.mentions)
            self._page_links.refresh()
            self.page.verticalScrollBar().setValue(scrolled)
        hidden, shown = (self.page, self.text) if is_blank else (self.text, self.page)
        hidden.clearFocus()  # or Qt would later hand it the keyboard, which would fall to the next button
        hidden.hide()
        shown.show()

    def edit(self, point: QPoint | None = None) -> None:
        """Turns to the plain text, with the cursor where the page was clicked or else at the end."""
        found = QTextCursor()
        if point and (clicked := self._page_links.cursor_at(point)):
            line, at = clicked.block().text(), clicked.positionInBlock()
            tries = (self.text.document().find(line[max(0, at - back) : at]) for back in (40, 16, 8, 4))
            found = next((one for one in tries if not one.isNull()), found)
        self.text.show()
        self.text.setFocus()
        if self._page:
            self._page.hide()
        if found.isNull():
            self.text.moveCursor(QTextCursor.MoveOperation.End)
        else:
            found.clearSelection()
            self.text.setTextCursor(found)
        self._text_links.refresh()

    def leave(self) -> None:
        """Called when the keyboard leaves the plain text, before it is set out again."""

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.spans:
            self._page_links.refresh()  # in the new theme's colours
        super().changeEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.gotFocus() and watched is self._page:
            if event.reason() != Qt.FocusReason.OtherFocusReason:
                self.edit()
        elif isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress:
            if watched is not self.text:
                self.edit(event.position().toPoint() if watched is self._page_surface else None)
                return True
        elif isinstance(event, QFocusEvent) and event.lostFocus() and watched is self.text:
            self.leave()
            if event.reason() not in _WINDOW_CHANGES:
                self._read()
        return False
