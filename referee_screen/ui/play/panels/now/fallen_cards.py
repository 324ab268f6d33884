"""The cards in Now for a character who is down, and for the player of one who has died."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from referee_screen.model.journal import Entry, Topic
from referee_screen.model.party import Character
from referee_screen.rules.core.expedition_totals import expedition_under_way
from referee_screen.rules.party import characters, scores
from referee_screen.rules.sheets import saves
from referee_screen.rules.town import henchmen, inheritance
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.play.panels.cards.parts import CardButton, Prompt
from referee_screen.ui.widgets.basics import item, shortened

_MOST_CARDS = _MOST_HENCHMEN = 3


def down_cards(controller: CampaignController, entries: list[Entry]) -> Iterator[Prompt]:
    """What being down means is the referee's to say. One who is carried on is not asked about at every move."""
    campaign = controller.campaign
    down = [one for one in campaign.living if campaign.is_down(one) and not campaign.party.in_town]
    if down and not (campaign.encounter or any(entry.topic is Topic.FIGHT for entry in entries)):
        down = [one for one in down if any(one.name in f"{entry.title} {entry.text}" for entry in entries)]
    return (_down_card(controller, one) for one in down[:_MOST_CARDS])


def _down_card(controller: CampaignController, who: Character) -> Prompt:
    do, name = controller.do, shortened(who.name, 30)
    card = Prompt("skull", f"{name} is down, at {who.hp} hp", mood="alert")
    if controller.campaign.rules.game.saves:
        save = CardButton("Save…", menu=lambda _, menu: _fill_with_saves(controller, who, menu))
    else:
        save = CardButton(f"Save: {who.save}+", partial(do, scores.RollSave(who=who.id)))
    rises = characters.EditCharacter(who=who.id, field="hp", value=1)
    card.offer(
        [
            CardButton("Dies", partial(do, characters.SetDead(who=who.id, dead=True)), name=f"{name} dies"),
            save,
            CardButton("Up at 1 hp", partial(do, rises), name=f"{name} is up at 1 hp"),
        ]
    )
    return card


def _fill_with_saves(controller: CampaignController, who: Character, menu: QMenu) -> None:
    for save in saves.listed_saves(controller.campaign):
        item(menu, saves.save_title(save), partial(controller.do, scores.RollSave(who=who.id, save=save.name)))


def heir_cards(controller: CampaignController, entries: list[Entry]) -> Iterator[Prompt]:
    """An heir is offered at the death, and again when the fight is over."""
    campaign, topics = controller.campaign, {entry.topic for entry in entries}
    if Topic.DEATH in topics:
        dead = inheritance.without_heirs(campaign)
    elif Topic.FIGHT in topics and not campaign.encounter and (expedition := expedition_under_way(campaign)):
        dead = [one for one in inheritance.without_heirs(campaign) if one.name in expedition.dead]
    else:
        dead = []
    return (_heir_card(controller, one) for one in dead[-1:])


def _heir_card(controller: CampaignController, dead: Character) -> Prompt:
    campaign = controller.campaign
    drops_gear = campaign.rules.load.in_use and not campaign.rules.load.heirs_inherit_everything
    card = Prompt(
        "user-plus",
        f"An heir to {shortened(dead.name, 30)} waits in town",
        note=f"Their {'own coin is' if drops_gear else 'coin and gear are'} kept for the heir.",
    )

    def bring_in(anchor: QWidget) -> None:
        from referee_screen.ui.forms import meeting

        meeting.take_heir(controller, anchor.window(), dead.id, at_once=True)

    buttons = [CardButton("Bring one in now…", form=bring_in)]
    for one in henchmen.could_take_over(campaign)[:_MOST_HENCHMEN]:
        promote = partial(controller.do, inheritance.TakeHeir(of=dead.id, henchman=one.id))
        tip = "The henchman becomes a player character, and the heir"
        buttons.append(CardButton(f"{shortened(one.name, 16)} takes over", promote, tip=tip))
    card.offer(buttons)
    return card
