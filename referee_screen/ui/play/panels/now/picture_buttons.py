"""The button on a card that shows the players somebody's picture."""

from functools import partial

from referee_screen.model.player_screen import HandoutPicture
from referee_screen.model.reference import Reference
from referee_screen.rules.showing import portraits
from referee_screen.rules.showing.player_screen import ShowPicture
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.play.panels.cards.parts import CardButton


def show_picture_buttons(controller: CampaignController, *subjects: Reference) -> list[CardButton]:
    """A button that shows the players the first picture that these have, or no button if they have none."""
    found = portraits.first_pictured(controller.campaign, *subjects)
    if found is None:
        return []
    show = partial(controller.do, ShowPicture(picture=HandoutPicture(digest=found.picture, name=found.name)))
    return [CardButton("Show picture", show, glyph="image", tip="Shows the players the picture, without a name")]
