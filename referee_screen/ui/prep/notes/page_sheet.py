"""One of the referee's free-standing pages: its name, its Markdown, and what links to it."""

from functools import partial

from pydantic import JsonValue

from referee_screen.drawing.base.fonts import sans
from referee_screen.model.reference import Reference, ReferenceKind, to_page
from referee_screen.model.story.pages import Page
from referee_screen.rules.core.action import replace_or_refuse
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.links.linked_from import LinkedFrom
from referee_screen.ui.core.links.notes_editor import NotesEditor
from referee_screen.ui.prep.base.record_list_page import heading
from referee_screen.ui.prep.base.sheet import NotesSheet, tool
from referee_screen.ui.widgets.basics import column, label, row

_NEW_PAGE = "New page"


def add_page(controller: CampaignController) -> Reference:
    pages = controller.campaign.keyed(Page).values()
    taken = {page.name for page in pages}
    names = (_NEW_PAGE, *(f"{_NEW_PAGE} {number}" for number in range(2, len(taken) + 2)))
    page = Page(id=max((one.id for one in pages), default=0) + 1, name=next(one for one in names if one not in taken))
    controller.engine.write_pages([page])
    return to_page(page.id)


class PageSheet(NotesSheet[Page]):
    reference_kind = ReferenceKind.PAGE

    def __init__(self, controller: CampaignController) -> None:
        super().__init__(controller, Page)
        self.name = self.name_field("Name of the page")
        self.editor = NotesEditor(controller, name="The page")
        self.editor.text.setPlaceholderText(
            "Write in Markdown: # a heading, - a list, **bold**. Type [[ to link to anything in the campaign."
        )
        for part in (self.editor.text, self.editor.page):
            part.setFont(sans(15))
            part.document().setDocumentMargin(10)
        self.editor.setMinimumHeight(260)
        self._delete = tool(
            "Delete", "trash-2", partial(self._bin, True), "It goes to the bin, at the foot of the list"
        )
        self._bring_back = tool("Bring back", "undo-2", partial(self._bin, False))
        self._in_the_bin = label("This page is in the bin, and links to it are broken.", tone="accent", wrap=True)
        self.linked_from = LinkedFrom(controller, heading)
        top = row(self.name, self._bring_back, self._delete)
        layout = column(top, self._in_the_bin, self.editor, self.linked_from, gap=6)
        layout.setStretchFactor(self.editor, 1)
        self.setLayout(layout)
        self.fields.on_show(self._show)

    def name_it(self) -> None:
        self.name.setFocus()
        self.name.selectAll()

    def _show(self, page: Page) -> None:
        self.editor.show_page(page)
        self.linked_from.show_for(self.reference)
        self._delete.setVisible(not page.binned)
        for part in (self._bring_back, self._in_the_bin):
            part.setVisible(page.binned)

    def finish_typing(self) -> None:
        super().finish_typing()
        self.editor.save()

    def _bin(self, binned: bool) -> None:
        self.finish_typing()
        self.save("binned", binned)

    def save(self, attribute: str, value: JsonValue) -> None:
        engine, page = self.controller.engine, self.controller.campaign.one(Page, self.id)
        self.controller.attempt(lambda: engine.write_pages([replace_or_refuse(page, **{attribute: value})]))
