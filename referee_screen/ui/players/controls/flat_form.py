"""The form that asks the size of a television that is laid flat on the table."""

import re

from PySide6.QtWidgets import QWidget

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import amount
from referee_screen.model.player_screen import PlayerScreenState
from referee_screen.rules.showing.player_screen import LayScreenFlat
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.widgets.basics import label
from referee_screen.ui.widgets.parse_input import number_in, quoted
from referee_screen.ui.widgets.popover import PopoverForm, text_field

_UNITS = ((r"-?inch(es)?|ins?\.?|[\"”“″]|''|’’", 1), (r"cms?|centimet(re|er)s?", 1 / 2.54), ("", 1))


def read_diagonal(text: str) -> float | None:
    """A screen's size in inches, from such as 55, 55 in, 55" or 140 cm. Nothing, or "off", is None."""
    typed = text.strip().casefold()
    if typed in ("", "off"):
        return None
    for unit, inches in _UNITS:
        if (found := re.fullmatch(rf"(.+?)(?:{unit})", typed)) and (
            size := number_in(found[1], whole=False)
        ) is not None:
            return round(size * inches, 2)
    raise Problem(f"{quoted(text)} is not a screen’s size. Type it from corner to corner, as 55 in or 140 cm.")


class FlatScreenForm(PopoverForm):
    def __init__(self, controller: CampaignController, referee: QWidget) -> None:
        inches = controller.campaign.one(PlayerScreenState).flat_inches
        size = text_field(f"{amount(inches)} in" if inches else "", "55 in, or 140 cm")
        hint = label("Corner to corner, without the frame.\nLeave it empty if the screen stands up.", tone="muted")
        super().__init__(
            referee.window(),
            "A television laid flat",
            [("Screen size", size), ("", hint)],
            "Set",
            lambda: controller.submit(LayScreenFlat(inches=read_diagonal(size.text()))),
        )
