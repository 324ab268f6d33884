"""One short list of the open leads, promises and caches. A click on a line opens its card."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QWidget

from referee_screen.drawing.base.fonts import sans
from referee_screen.model.reference import ReferenceKind
from referee_screen.model.story.leads import Lead
from referee_screen.rules.dealings.loose_ends import LooseEnd, loose_ends
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.widgets.basics import STRETCH, Button, ElidedLabel, bold, column, discard, label, row, set_look
from referee_screen.ui.widgets.popover import Popover

_WIDTH_OF_ALL = 440


class _Line(QFrame):
    def __init__(self, controller: CampaignController, end: LooseEnd) -> None:
        super().__init__()
        self._controller = controller
        self._mark = label(tone="accent", font=bold(13))
        self._mark.setFixedWidth(18)
        self._mark.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._title, self._note = ElidedLabel(font=sans(13)), label(font=sans(12))
        self.setLayout(row(self._mark, self._title, self._note, gap=5))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.show_end(end)

    def show_end(self, end: LooseEnd) -> None:
        self.end = end
        self._mark.setText(end.mark)
        self._title.setText(end.title)
        self._note.setText(end.note)
        set_look(self._note, "tone", "danger" if end.is_urgent else "muted")
        self.setAccessibleName(end.title)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()  # or the map underneath would take it

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.end.to.kind is ReferenceKind.LEAD:
            from referee_screen.ui.play.leads.lead_card import LeadCard

            LeadCard(self._controller, self, self._controller.campaign.one(Lead, self.end.to.number))
        else:
            self._controller.open_link(self.end.to)


class LeadList(QFrame):
    """It shows at `most` so many lines, and then a button for them all."""

    def __init__(self, controller: CampaignController, most: int = 1_000) -> None:
        super().__init__()
        self._controller, self.most = controller, most
        self.count = 0  # with those that it has no line for
        self._more: Button | None = None
        self.lines: list[_Line] = []
        self._column = column(gap=2)
        self.setLayout(self._column)

    def refresh(self) -> None:
        ends = loose_ends(self._controller.campaign)
        self.count = len(ends)
        if self.count > self.most + 1:
            # Caches come last, and one has a line kept for it, since nothing else in play recalls it.
            cache = [end for end in ends if end.to.kind is not ReferenceKind.LEAD][:1]
            ends = [*(end for end in ends if end not in cache)][: self.most - len(cache)] + cache
        while len(self.lines) > len(ends):
            discard(self.lines.pop())
        for line, end in zip(self.lines, ends, strict=False):
            if end != line.end:
                line.show_end(end)
        for end in ends[len(self.lines) :]:
            self._column.insertWidget(len(self.lines), line := _Line(self._controller, end))
            self.lines.append(line)
            line.show()
        self._offer_more(self.count - len(ends))

    def _offer_more(self, more: int) -> None:
        if more and self._more is None:
            button = self._more = Button(pressed=lambda: show_all(self._controller, button), look="chip")
            self._column.addWidget(button, 0, Qt.AlignmentFlag.AlignLeft)
        if self._more:
            self._more.say(f"{more} more…")
            self._more.setVisible(more > 0)


def show_all(controller: CampaignController, anchor: QWidget) -> None:
    """Opens the whole list in a popover, for when the map is not in view or has no room for it."""
    from referee_screen.ui.forms.promise import make_promise
    from referee_screen.ui.forms.shared_widgets import scrolled

    popover, leads = Popover(anchor), LeadList(controller)
    leads.setFixedWidth(_WIDTH_OF_ALL)
    leads.refresh()
    controller.changed.connect(leads.refresh)

    def promise() -> None:
        popover.close()
        make_promise(controller, anchor.window())

    heading = row(label("Leads, promises and caches", font=bold(16)), STRETCH, Button("Promise…", promise, look="chip"))
    body = scrolled(leads) if leads.count else label("There are none.", tone="muted")
    body.setFixedWidth(leads.width() + (0 if body is leads else 14))  # its lines take whatever width they are given
    popover.open(column(heading, body))
