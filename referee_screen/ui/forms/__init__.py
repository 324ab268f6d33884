"""Small forms and sheets, for what needs more than one click. Most end in one action.

Those that commands open are imported when first named, as in `forms.party.add_character`, and not at the start.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["complication", "fighting", "meeting", "party", "places", "promise", "time"]

if TYPE_CHECKING:
    from referee_screen.ui.forms import complication, fighting, meeting, party, places, promise, time
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
