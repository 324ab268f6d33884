"""The whole of an encounter on one card. Each part can be rolled again or overruled."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from referee_screen.common.formatting import capitalised
from referee_screen.model.encounters.encounter import Aspect, Encounter, EncounterPart, Rout
from referee_screen.model.reference import to_creature, to_person
from referee_screen.rules.core.payments import priced
from referee_screen.rules.dealings import bribes, talk
from referee_screen.rules.encounters import encounter_edits, encounter_parts, meetings, survivors
from referee_screen.rules.factions import stakes
from referee_screen.rules.fights import combat, initiative
from referee_screen.rules.indoors import split_party
from referee_screen.rules.party.scores import score_for
from referee_screen.rules.sheets import creature_words
from referee_screen.rules.supplies import food_sources, meals
from referee_screen.rules.tables.bestiary import with_count
from referee_screen.rules.time import activities
from referee_screen.rules.travel import pursuit
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.play.panels.cards.parts import (
    CardButton,
    CardGrid,
    Line,
    Prompt,
    Words,
    prose,
    small_print,
)
from referee_screen.ui.play.panels.now.entry_cards import under_way
from referee_screen.ui.play.panels.now.picture_buttons import show_picture_buttons
from referee_screen.ui.widgets.basics import item, shortened

_NAMES = {Aspect.THEY_SURPRISE: "Party surprised", Aspect.WE_SURPRISE: "Foes surprised"}
_MOST_WANTED_FIRST = (
    Aspect.REACTION,
    Aspect.DOING,
    Aspect.DISTANCE,
    Aspect.THEY_SURPRISE,
    Aspect.WE_SURPRISE,
    Aspect.NUMBER,
    Aspect.WHAT,
)
_RULINGS = {
    Aspect.THEY_SURPRISE: ("yes", "no"),
    Aspect.WE_SURPRISE: ("yes", "no"),
    Aspect.REACTION: ("hostile", "unsure", "friendly"),
}


def encounter_card(controller: CampaignController, encounter: Encounter) -> Prompt:
    creature, activity = encounter.creatures[0], controller.campaign.agenda.activity
    about = encounter_parts.about(encounter) or with_count(creature.want, encounter.count, creature)
    about = f"Led by {encounter.leader.name}. {about}" if encounter.leader else about
    title = f"Encounter: {encounter.title}"
    card = Prompt(
        "swords" if encounter.is_hostile else "users",
        title,
        prose(controller, about, names_only=True),
        mood="alert" if encounter.is_hostile else "ask",
        aside=_at_a_glance(encounter),
        rule="Encounters",
    )
    if at_stake := stakes.encounter_stakes(controller.campaign, encounter):
        card.add(Words(prose(controller, at_stake, names_only=True), 13))
    leaders = [to_person(foe.person) for foe in encounter.foes if foe.person is not None]
    card.offer(_main_buttons(controller, card, encounter))
    pictures = show_picture_buttons(controller, *leaders, to_creature(creature.name))
    lesser = [show_button(controller, encounter), *pictures, *_other_buttons(controller, encounter)]
    card.offer([replace(button, look="chip") for button in lesser], gap=4)
    if numbers := creature_words.danger_words(controller.campaign, creature):
        card.add(Words(numbers, 13))
    if missing := creature_words.missing_words(controller.campaign, creature):
        give = CardButton("Fill in its numbers…", form=partial(_give_numbers, controller), look="chip")
        card.add(Line([Words(missing, 13, "accent"), give], stretch=0))
    # Below the buttons, which must be in view on a small screen. A part has no words if it had no table.
    parts = sorted(encounter.parts.items(), key=lambda one: _MOST_WANTED_FIRST.index(one[0]))
    card.add(CardGrid([_part_line(controller, aspect, part) for aspect, part in parts if part.words]))
    if left := under_way(activity):
        card.add(small_print(left))
    return card


def _part_line(controller: CampaignController, aspect: Aspect, part: EncounterPart) -> tuple[Words, Words, CardButton]:
    name = capitalised(aspect)
    words = Words(_part_words(aspect, part), 13, style="bold" if part.holds or aspect is Aspect.REACTION else "plain")
    fill, tip = partial(_fill_part_menu, controller, aspect, part), f"{name}: roll it again, or overrule it"
    chip = CardButton(_dice_words(part), menu=fill, look="chip", tip=tip, name=name)
    return small_print(_NAMES.get(aspect, name)), words, chip


def _give_numbers(controller: CampaignController, anchor: QWidget) -> None:
    from referee_screen.ui.forms import meeting

    meeting.give_numbers(controller, anchor)


def _bribe(controller: CampaignController, anchor: QWidget) -> None:
    from referee_screen.ui.forms import meeting

    meeting.bribe(controller, anchor)


def _flee(controller: CampaignController, anchor: QWidget) -> None:
    from referee_screen.ui.forms import fighting

    fighting.flee(controller, anchor)


def _at_a_glance(encounter: Encounter) -> str:
    """Their reaction and any surprise, since the card's own lines for them may be out of view."""
    reaction = [part.words for aspect, part in encounter.parts.items() if aspect is Aspect.REACTION]
    surprised = [_NAMES[aspect].lower() for aspect, part in encounter.parts.items() if part.holds]
    return "\n".join((*reaction, *surprised))


def _main_buttons(controller: CampaignController, card: Prompt, encounter: Encounter) -> list[CardButton]:
    """Enter fights those who are hostile, and leaves any others in peace. The likeliest come first."""
    campaign, is_hostile, activity = controller.campaign, encounter.is_hostile, controller.campaign.agenda.activity
    go_on = partial(controller.do, activities.ResumeActivity() if activity else combat.EndEncounter())
    tip = f"Leave them, and resume the {activity.name}" if activity else "Leave them"
    leave = card.choice("Move on", go_on, first=not is_hostile, tip=tip)
    talking, fleeing = [], []
    if talk.can_talk(campaign):
        tip = "Names their leader, with what they want, know, sell and would ask"
        talking.append(CardButton("Talk", partial(controller.do, talk.Talk()), command="talk", tip=tip))
    if campaign.rules.flight.in_use:
        tip = "Shows the odds before anything is rolled"
        fleeing.append(CardButton("Flee…", form=partial(_flee, controller), tip=tip))
    fight = partial(controller.do, initiative.NextGo())
    if is_hostile:
        return [card.choice("Fight", fight, first=True, tip="Roll initiative"), *fleeing, *talking, leave]
    return [*talking, leave, CardButton("Fight", fight, command="next-round", tip="Roll initiative"), *fleeing]


def _other_buttons(controller: CampaignController, encounter: Encounter) -> Iterator[CardButton]:
    """A bribe, help and a meal, where the encounter allows them and the party might want them."""
    campaign = controller.campaign
    if bribes.might_take_a_bribe(campaign, encounter):
        yield CardButton("Bribe…", form=partial(_bribe, controller), tip="Give them coin, for a better reaction")
    if split_party.other_rooms(campaign):
        yield CardButton(
            "Call the others", partial(controller.do, split_party.CallTheOthers()), tip="They come running"
        )
    has_food = food_sources.needs_a_source(campaign) and food_sources.folk_with_food(campaign)
    if has_food and meals.is_short_of_food(campaign):
        buying = priced(campaign, "Buy a meal", meals.meal_price(campaign))
        yield CardButton(buying, partial(controller.do, meals.BuyMeal()), tip="For the whole party")
        if thief := food_sources.best_thief(campaign):
            score = score_for(campaign, campaign.rules.privation.stealing_check)
            tip = f"{thief.name} makes a {score} check. A failure makes them hostile."
            yield CardButton("Steal one", partial(controller.do, meals.EatFind(stolen=True)), tip=tip)


def chase_card(controller: CampaignController, rout: Rout) -> Prompt:
    """Offers to go after the foes who have just fled. Playing on lets them go."""
    title, odds = survivors.running_words(rout.gone, rout.way), pursuit.odds_words(controller.campaign, rout)
    card = Prompt("footprints", title, note=odds, mood="ask")
    card.offer([CardButton("Give chase", partial(controller.do, pursuit.GiveChase()))])
    return card


def show_button(controller: CampaignController, encounter: Encounter) -> CardButton:
    """The button that shows the creatures on the players' screen, or hides them again."""
    tip = "The players’ screen has their name and rough state only once they are shown."
    show = partial(controller.do, encounter_edits.ShowCreature(shown=not encounter.shown))
    return CardButton(
        "Hide" if encounter.shown else "Show", show, glyph="eye" if encounter.shown else "eye-off", tip=tip
    )


def _part_words(aspect: Aspect, part: EncounterPart) -> str:
    """The result and its reason. For what was met it is only the reason, since the card's title names them."""
    if aspect is Aspect.WHAT:
        return f"rolled on “{part.why}”" if part.dice and part.why != meetings.FORETOLD else part.why
    return ": ".join(filter(None, (part.words, part.why)))


def _dice_words(part: EncounterPart) -> str:
    return "change" if part.total is None or part.dice.isdigit() else f"{shortened(part.dice, 9)}: {part.total}"


def _fill_part_menu(
    controller: CampaignController, aspect: Aspect, part: EncounterPart, anchor: QWidget, menu: QMenu
) -> None:
    from referee_screen.ui.forms import meeting

    if aspect is Aspect.WHAT:
        item(menu, "Something else…", partial(meeting.start_encounter, controller, anchor.window()))
    if part.dice:
        item(
            menu, f"Roll {part.dice} again", partial(controller.do, encounter_edits.ChangeEncounterPart(aspect=aspect))
        )
        item(menu, "Type my own…", partial(meeting.overrule_part, controller, anchor, aspect))
    menu.addSeparator()
    for words in _RULINGS.get(aspect, ()):
        item(
            menu,
            capitalised(words),
            partial(controller.do, encounter_edits.ChangeEncounterPart(aspect=aspect, words=words)),
            checked=words == part.words,
        )
    menu.addSeparator()
    for shift in (1, 0, -1) if aspect is Aspect.REACTION else ():
        chosen = shift == meetings.current_encounter(controller.campaign).circumstance
        words = f"{shift:+} for the circumstances" if shift else "Nothing for the circumstances"
        item(menu, words, partial(controller.do, encounter_edits.SetCircumstance(shift=shift)), checked=chosen)
