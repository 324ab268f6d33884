"""What a card is made of. It is plain data, cheap enough to make afresh after every act."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, NamedTuple

from PySide6.QtWidgets import QMenu, QWidget

from referee_screen.model.reference import Mention
from referee_screen.rules.text.prose import LinkedText, linked_text
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.widgets import theme

Text = str | LinkedText
"""Nothing in a plain string can be clicked."""


class Words(NamedTuple):
    """A paragraph. With `is_one_line` it ends in an ellipsis, and underlines a link only under the pointer."""

    text: Text
    size: int = theme.TEXT
    tone: theme.ColourToken = "text"
    style: Literal["plain", "bold", "quotation"] = "plain"
    is_one_line: bool = False
    width: int = 0  # where it does not stretch; 0 for as wide as its text

    @property
    def linked(self) -> LinkedText:
        return LinkedText(self.text) if isinstance(self.text, str) else self.text


class CardIcon(NamedTuple):
    """A click on it opens the manual at the heading `rule`, if it has one."""

    glyph: str
    tone: theme.ColourToken
    rule: str


@dataclass(eq=False, slots=True)
class CardButton:
    """A click calls `pressed`, or opens a `menu` or a `form`. Those two are given the widget to open a form under."""

    text: str
    pressed: Callable[[], object] | None = None
    _: KW_ONLY
    menu: Callable[[QWidget, QMenu], object] | None = None
    form: Callable[[QWidget], object] | None = None
    glyph: str = ""
    look: str = ""
    tip: str = ""
    command: str = ""  # the id of a command that does the same, whose key the tooltip gives
    name: str = ""  # for a screen reader, if the text will not do
    ticked: bool | None = None  # None unless it can be ticked
    least_width: int = 0


class Line(NamedTuple):
    """Parts side by side. The one numbered `stretch` has the room that the others leave."""

    parts: Sequence["Cell"]
    stretch: int
    gap: int = theme.GAP
    at_top: bool = False  # or else each is centred on the tallest


class CardGrid(NamedTuple):
    """Lines of a heading, words and a button, in columns."""

    lines: Sequence[tuple[Words, Words, CardButton]]


class Wrapping(NamedTuple):
    """Parts side by side, which wrap like text."""

    parts: Sequence["Cell"]
    gap: int


class Stack(NamedTuple):
    """Parts one above another."""

    parts: Sequence["Part"]
    gap: int


Cell = Words | CardIcon | CardButton | QWidget
"""A widget is for what is typed in or ticked. Its board deletes it once it is on no card."""
Part = Cell | Line | CardGrid | Wrapping | Stack


def cells_in(parts: Sequence[Part]) -> Iterator[Cell]:
    """In the order in which they are read."""
    for part in parts:
        if isinstance(part, Line | Wrapping | Stack):
            yield from cells_in(part.parts)
        elif isinstance(part, CardGrid):
            yield from (cell for line in part.lines for cell in line)
        else:
            yield part


def prose(
    controller: CampaignController,
    text: str,
    mentions: Sequence[Mention] = (),
    *,
    names_only: bool = False,
    level: int | None = None,
    spoken: bool = False,
) -> Text:
    """A stored text with today's names, in which things can be clicked. `linked_text` explains the options."""
    if not text:
        return ""
    campaign, names = controller.campaign, controller.names
    return linked_text(campaign, names, text, mentions, names_only=names_only, level=level, spoken=spoken)


def small_print(text: Text) -> Words:
    return Words(text, 13, "muted")


def quotation(text: Text) -> Words:
    """Words to read aloud. Their prose should be `spoken`."""
    return Words(text, 17, style="quotation")


class CardBlock:
    """Parts one above another, straight on the panel."""

    menu: Callable[[QWidget, QMenu], object] | None = None  # fills the menu of a right click

    def __init__(self, *parts: Part) -> None:
        self.parts = list(parts)

    def add(self, *parts: Part) -> None:
        self.parts += parts


class Card(CardBlock):
    """An icon and a title in a frame, over any of: words to read aloud, text and a note.

    `mood` is "ask" or "alert", and colours the card. `aside` is small text beside the title, and `rule` is a heading in
    the manual. The button `corner` ends the title's line.
    """

    def __init__(
        self,
        glyph: str,
        title: Text,
        text: Text = "",
        *,
        mood: str = "",
        quote: Text = "",
        aside: str = "",
        note: str = "",
        rule: str = "",
        corner: CardButton | None = None,
    ) -> None:
        icon = CardIcon(glyph, "danger" if mood == "alert" else "accent", rule)
        beside: list[Cell] = [Words(aside, 12, "muted")] if aside else []
        beside += [corner] if corner else []
        super().__init__(Line([icon, Words(title, 16, style="bold"), *beside], stretch=1, gap=7))
        self.mood = mood
        self.add(*(words for words in (quotation(quote), Words(text), small_print(note)) if words.text))

    def offer(self, controls: Sequence[Cell], gap: int = 6) -> None:
        """Adds a row of buttons or other controls, which wraps."""
        if controls:
            self.add(Wrapping(controls, gap))


class Prompt(Card):
    """A card that asks for something. Enter presses its `first` button and Shift+Enter its `second`."""

    first: CardButton | None = None
    second: CardButton | None = None

    def choice(self, text: str, chosen: Callable[[], object], *, first: bool, tip: str = "") -> CardButton:
        """Makes the button for Enter or for Shift+Enter. The caller still has to `offer` it."""
        button = CardButton(text, chosen, tip=tip or text, command="first-choice" if first else "second-choice")
        if first:
            self.first, button.glyph, button.look = button, "corner-down-left", "primary"
        else:
            self.second = button
        return button

    def yield_enter(self) -> None:
        """Makes the first button an ordinary one, because a prompt above this one already answers to Enter."""
        if button := self.first:
            button.look = button.glyph = button.tip = button.command = ""
            self.first = None
