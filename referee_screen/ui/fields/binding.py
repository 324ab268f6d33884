"""Data binding: what a field needs to know about the one value that it shows and changes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

T = TypeVar("T")

VARIOUS = "Various"


@dataclass(frozen=True)
class Binding(Generic[T]):
    """How to read one value, and how to ask for it to be changed. `set` usually sends an action."""

    name: str  # for a screen reader, and often the field's label
    get: Callable[[], T]
    set: Callable[[T], object]
    tip: str = ""
    is_various: Callable[[], bool] = lambda: False  # several records are selected, and they disagree
    is_refused: Callable[[], bool] = lambda: False  # `get` gives what was typed, which could not be saved
    drop_refused: Callable[[], object] = lambda: None

    def as_text(self, read: Callable[[str], T]) -> "Binding[str]":
        """The same value for a text field. None is shown as blank, and `read` parses what is typed."""

        def text() -> str:
            value = self.get()
            if value is None:
                return ""
            return str(value).removesuffix(".0") if isinstance(value, float) else str(value)

        def set_text(text: str) -> None:
            self.set(read(text))

        return Binding(self.name, text, set_text, self.tip, self.is_various, self.is_refused, self.drop_refused)


class Refreshable(Protocol):
    """A field, or anything else that can bring itself up to date."""

    def refresh(self) -> None: ...
