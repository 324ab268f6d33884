"""The cards in Now for what has choices on offer, and for things that lie here."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QMenu

from referee_screen.common.formatting import amount, counted, time_of
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import Choice, Whom
from referee_screen.model.journal import Entry
from referee_screen.model.story.leads import Lead
from referee_screen.model.things.item import Item
from referee_screen.rules.choices.offers import Offer, TakeChoice
from referee_screen.rules.choices.wording import choice_words, offer_words
from referee_screen.rules.core.references import name_of
from referee_screen.rules.indoors import rooms
from referee_screen.rules.items import caches, carrying, stowing
from referee_screen.rules.party import load
from referee_screen.rules.people import leads
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.forms import choosing
from referee_screen.ui.play.panels.cards.parts import (
    CardButton,
    Line,
    Prompt,
    Stack,
    prose,
    small_print,
)
from referee_screen.ui.play.panels.rolls import chips
from referee_screen.ui.widgets.basics import item, shortened

_MOST_TO_LEAVE = 16
_LONGEST_LABEL = 34
_LONGEST_BESIDE = 44  # letters in a button and its effect together


def offer_card(controller: CampaignController, offer: Offer, entry: Entry | None = None) -> Prompt:
    """Each choice is a button, with what it will do. The card stands in for the `entry` that reported it."""
    card = Prompt(
        "wind" if offer.is_passing else "search",
        prose(controller, entry.title if entry else offer.title, names_only=True),
        prose(controller, offer.text),
        mood="ask" if offer.is_passing else "",
        aside=time_of(entry.minute) if entry else "",
        rule="Choices",
    )
    for index, choice in enumerate(offer.choices):
        button = _choice_button(controller, choice, TakeChoice(source=offer.source, choice=index))
        effect = offer_words(controller.campaign, choice)
        if len(button.text) + len(effect) <= _LONGEST_BESIDE or len(button.text) <= _LONGEST_BESIDE // 3:
            card.add(Line([button, small_print(effect)], stretch=1))
        else:
            card.add(Stack([button, small_print(effect)], gap=1))
    if entry:
        card.offer(list(chips(controller, entry)), gap=4)
    return card


def _choice_button(controller: CampaignController, choice: Choice, action: TakeChoice) -> CardButton:
    text, tip = shortened(choice.label, _LONGEST_LABEL), f"{choice.label}\n{choice_words(controller.campaign, choice)}"
    if not choosing.has_to_ask(controller.campaign, choice):
        return CardButton(text, partial(controller.do, action), tip=tip)
    button = CardButton(f"{text.removesuffix('…')}…", tip=tip)
    if choice.whom is Whom.ONE:
        button.menu = lambda _, menu: choosing.fill_with_candidates(controller, choice, action, menu)
    else:
        button.form = lambda anchor: choosing.pick_some(controller, anchor, choice, action)
    return button


def lying_here_card(controller: CampaignController, things: list[Item]) -> Prompt:
    """Offers what lies here or, if it does not fit, the real choices: to go slower, leave something, or cache it."""
    campaign, do = controller.campaign, controller.do
    wanted = (lead for one in things for lead in campaign.indexed(Lead, ("thing", one.id)) if lead.is_open)
    reasons = "".join(f" For the {lead.sort}: {leads.title_of(campaign, lead)}." for lead in wanted)
    what = f"{stowing.things_words(campaign, things)}.{reasons}"
    leave = partial(do, carrying.PutDown())
    if stowing.fits(campaign, things):
        card = Prompt(
            "coins",
            caches.title_at(campaign, things[0].place),
            what,
            mood="ask",
            note=_weight(campaign, things),
            rule="Load",
        )
        take = card.choice("Take it all", partial(do, carrying.TakeThings()), first=True)
        card.offer([take, CardButton("Leave it", leave)])
        return card
    card = Prompt("coins", "Too much to carry", what, mood="ask", note=_weight(campaign, things), rule="Load")
    buttons = []
    if stowing.would_take(campaign, things):
        buttons.append(CardButton("Take what fits", partial(do, carrying.TakeThings())))
    if heavy := stowing.would_take(campaign, things, overload=True):
        words = f"Go slower: speed {amount(carrying.pace_with(campaign, things))}"
        tip = f"Take {stowing.things_words(campaign, heavy)}"
        buttons.append(CardButton(words, partial(do, carrying.TakeThings(overload=True)), tip=tip))
    if any(one.slots for one in stowing.carried_items(campaign)):
        buttons.append(
            CardButton("Leave something…", menu=lambda _, menu: _fill_with_things_to_leave(controller, things, menu))
        )
    buttons.append(CardButton("Cache it", leave, tip="Hide it here, and pin the place on both maps"))
    card.offer(buttons)
    return card


def cache_indoors_cards(controller: CampaignController) -> Iterator[Prompt]:
    """Says, as the party comes to a hex, what it has left in the structures there."""
    campaign = controller.campaign
    for cache in caches.pinned_caches(campaign):
        if cache.place.is_indoors and cache.place.hex_key == campaign.here.key and not campaign.party.in_town:
            card = Prompt("coins", cache.title, f"{cache.contents}, in {name_of(campaign, cache.place)}.")
            site = cache.place.structure_key[-1]
            if any(one.number == site for one in rooms.sites_at_hand(campaign)):
                card.offer([CardButton("Go in", partial(controller.do, rooms.EnterSite(site=site)))])
            yield card


def _weight(campaign: Campaign, things: list[Item]) -> str:
    if not load.counts_load(campaign):
        return ""
    slots, worth = sum(load.item_slots(campaign, one) for one in things), sum(one.value for one in things)
    size = counted(slots, "slot") if slots else "Less than a slot"
    size += f", worth {campaign.rules.money.words(worth)}" if worth else ""
    return f"{size}. The party has {load.load_of(campaign).free or 'none'} free."


def _fill_with_things_to_leave(controller: CampaignController, wanted: list[Item], menu: QMenu) -> None:
    campaign = controller.campaign
    if enough := carrying.least_to_leave(campaign, wanted):
        words = f"The cheapest that would make room: {shortened(stowing.things_words(campaign, enough), 70)}"
        item(menu, words, partial(controller.do, carrying.TakeThings(leaving=tuple(one.id for one in enough))))
        menu.addSeparator()
    alike: dict[str, list[Item]] = {}
    for one in carrying.cheapest_carried(campaign):
        about = f"{counted(one.slots, 'slot')}{f', {campaign.rules.money.words(one.value)}' if one.value else ''}"
        alike.setdefault(f"{shortened(one.name, 40)} ({about})", []).append(one)
    for words, (first, *others) in list(alike.items())[:_MOST_TO_LEAVE]:
        leave = partial(controller.do, carrying.TakeThings(leaving=(first.id,)))
        item(menu, f"{words}, one of {len(others) + 1}" if others else words, leave)
