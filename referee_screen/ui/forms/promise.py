"""The form for a promise: one line, with what has been read from it shown as it is typed."""

from PySide6.QtWidgets import QWidget

from referee_screen.model.campaign import Campaign
from referee_screen.rules.dealings import promises
from referee_screen.rules.people.things_owed import coin_named, thing_named, things_at_hand
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.links.link_completer import LinkCompleter
from referee_screen.ui.fields.players_marks import seen_by_players
from referee_screen.ui.widgets.basics import label, shortened
from referee_screen.ui.widgets.popover import PopoverForm, prose_field


def _as_read(campaign: Campaign, line: str) -> str:
    words, person, day = promises.read_promise(campaign, line)
    read = f"To {person.name if person else 'nobody in particular'}, {f'by day {day:,}' if day else 'with no day'}."
    if coin := coin_named(campaign, words):
        read += f" Keeping it pays {campaign.rules.money.words(coin)}."
    thing = thing_named(campaign, words, person, things_at_hand(campaign))
    return f"{read} They have it: {shortened(thing.name, 30)}." if thing else read


def make_promise(controller: CampaignController, anchor: QWidget) -> None:
    line = seen_by_players(prose_field("A pump valve for Oda by day 12"), "in their recap")
    reading = label(_as_read(controller.campaign, ""), tone="muted")
    line.textChanged.connect(lambda text: reading.setText(_as_read(controller.campaign, text)))
    LinkCompleter(controller, line)

    def submit() -> None:
        controller.submit(promises.MakePromise(line=line.text()))

    PopoverForm(anchor, "A promise", (("What", line), ("", reading)), "Promise it", submit)
