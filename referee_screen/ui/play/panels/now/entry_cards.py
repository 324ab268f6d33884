"""The cards and quiet lines in Now for what has just happened."""

from functools import partial
from itertools import islice

from referee_screen.common.formatting import DAY, capitalised, counted, duration, time_of
from referee_screen.model.activity import Activity
from referee_screen.model.journal import Entry, Topic, Weight
from referee_screen.rules.factions.reports import FactionReport, faction_reports
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.play.panels.cards.parts import (
    Card,
    CardBlock,
    Cell,
    Line,
    Stack,
    Text,
    Words,
    Wrapping,
    prose,
    small_print,
)
from referee_screen.ui.play.panels.rolls import (
    GLYPHS,
    MANUAL_HEADINGS,
    chips,
    fill_entry_menu,
    roll_chip,
    roll_words,
    rolls_button,
    says_its_rolls,
)
from referee_screen.ui.widgets.basics import (
    shortened,
)

_TIME_WIDTH = 32
_CROWDED = 3  # factions in one report, from which its news is set smaller to fit a small screen


def under_way(activity: Activity | None) -> str:
    """Says how much is left of an unfinished activity, or nothing if there is none."""
    if not (activity and activity.left):
        return ""
    left = counted(round(activity.left / DAY), "day") if activity.left >= 2 * DAY else duration(activity.left)
    return f"{capitalised(activity.name)}: {left} to go"


def entry_card(controller: CampaignController, entry: Entry) -> Card:
    mood = "alert" if entry.weight is Weight.ALERT else ""
    parts = faction_reports(entry)
    said = partial(prose, controller, mentions=entry.mentions, level=entry.level)
    is_said = not parts and says_its_rolls(entry)
    card = Card(
        GLYPHS[entry.topic],
        _title(controller, entry),
        "" if parts else said(entry.text, names_only=not entry.is_prose),
        mood=mood,
        quote=said(entry.read_aloud, spoken=True),
        aside=", ".join(filter(None, (time_of(entry.minute), entry.corrections))),
        rule=MANUAL_HEADINGS.get(entry.topic, ""),
        corner=rolls_button(controller, entry) if is_said else None,
    )
    card.menu = partial(fill_entry_menu, controller, entry)
    if parts:
        _add_report(controller, card, entry, parts)
    elif not is_said:
        card.offer(list(chips(controller, entry)), gap=4)
    return card


def _add_report(controller: CampaignController, card: Card, entry: Entry, parts: list[FactionReport]) -> None:
    """Each faction has a line for its name and roll, above its goal and news. The rolls of the idle go at the foot."""
    rolls, body = list(entry.rolls), []
    for part in parts:
        name = part.name.removeprefix("The ")
        title = Words(", ".join(filter(None, (shortened(name, 22), part.state))), 13, style="bold")
        top: list[Cell] = [title]
        if roll := next((one for one in rolls if one.slot.label == name), None):
            rolls.remove(roll)
            top.append(roll_chip(controller, entry, roll, roll_words(roll)))
        news = prose(controller, part.news, entry.mentions, names_only=True)
        goal = Words(prose(controller, part.goal, entry.mentions, names_only=True), 12, "muted")
        below = [one for one in (goal, Words(news, 13 if len(parts) < _CROWDED else 12)) if one.text]
        body.append(Stack([Line(top, stretch=0, gap=6), *below], gap=0))
    card.add(Stack(body, gap=2))
    card.offer([roll_chip(controller, entry, roll) for roll in rolls], gap=4)


def entry_line(controller: CampaignController, entry: Entry) -> CardBlock:
    """Bookkeeping is grey, and cut to one line with its first roll. Anything else is whole."""
    is_quiet, rolls = entry.weight is Weight.QUIET, chips(controller, entry)
    title = _quiet_words(controller, entry, entry.title, 13) if is_quiet else Words(_title(controller, entry), 14)
    block = CardBlock(
        Line([Words(time_of(entry.minute), 13, "muted", width=_TIME_WIDTH), title, *islice(rolls, 1)], stretch=1)
    )
    if entry.text and not is_quiet:
        text = prose(controller, entry.text, entry.mentions, names_only=True, level=entry.level)
        block.add(Line([Words("", 13, width=_TIME_WIDTH), small_print(text)], stretch=1))
    if others := [] if is_quiet else list(rolls):
        block.add(Wrapping(others, 4))
    block.menu = partial(fill_entry_menu, controller, entry)
    return block


def blow_line(controller: CampaignController, entry: Entry) -> CardBlock:
    """What happened in a fight. Its words give its dice, and those of the last blow stand under the fight's plan."""
    encounter, dice = controller.campaign.encounter, [rolls_button(controller, entry)] if entry.rolls else []
    lines: list[Line | Words] = [Line([Words(_title(controller, entry), 14, style="bold"), *dice], stretch=0)]
    if entry.text and not (encounter and entry.text in encounter.last_blow and entry.title in encounter.last_blow):
        lines.append(small_print(prose(controller, entry.text, entry.mentions, names_only=True, level=entry.level)))
    block = CardBlock(Stack(lines, gap=0))
    block.menu = partial(fill_entry_menu, controller, entry)
    return block


def _title(controller: CampaignController, entry: Entry) -> Text:
    return prose(controller, entry.title, entry.mentions, names_only=entry.topic is not Topic.NOTE, level=entry.level)


def _quiet_words(controller: CampaignController, entry: Entry, text: str, size: int) -> Words:
    shown = prose(controller, text, entry.mentions, names_only=True, level=entry.level)
    return Words(shown, size, "muted", is_one_line=True)
