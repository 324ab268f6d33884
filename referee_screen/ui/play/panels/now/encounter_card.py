"""The whole of an encounter on one card. Each part can be rolled again or overruled."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from referee_screen.common.formatting import capitalised
from referee_screen.model.encounter import Aspect, Encounter, EncounterPart, Rout
from referee_screen.model.reference import to_creature, to_person
from referee_screen.rules.core.resource_modes import priced
from referee_screen.rules.dealings import talk
from referee_screen.rules.encounters import combat, encounter_parts, initiative, meetings, survivors
from referee_screen.rules.factions import stakes
from referee_screen.rules.party.scores import score_for
from referee_screen.rules.sheets import creature_words
from referee_screen.rules.supplies import food_sources, meals
from referee_screen.rules.tables.bestiary import with_count
from referee_screen.rules.time import activities
from referee_screen.rules.travel import pursuit, split_party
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
        "swords",
        title,
        prose(controller, about, names_only=True),
        mood="alert",
        aside=_at_a_glance(encounter),
        rule="Encounters",
    )
    if at_stake := stakes.encounter_stakes(controller.campaign, encounter):
        card.add(Words(prose(controller, at_stake, names_only=True), 13))
    leaders = [to_person(foe.person) for foe in encounter.foes if foe.person is not None]
    fight = partial(controller.do, initiative.NextGo())
    go_on = partial(controller.do, activities.ResumeActivity() if activity else combat.EndEncounter())
    card.offer(
        [
            CardButton("Fight", fight, command="next-round", glyph="swords", tip="Roll initiative"),
            *_other_buttons(controller),
            card.choice(
                "Move on",
                go_on,
                first=True,
                tip=f"Leave them, and resume the {activity.name}" if activity else "Leave them",
            ),
            show_button(controller, encounter),  # these matter least, if the row has to wrap
            *show_picture_buttons(controller, *leaders, to_creature(creature.name)),
        ]
    )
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


def _flee(controller: CampaignController, anchor: QWidget) -> None:
    from referee_screen.ui.forms import fighting

    fighting.flee(controller, anchor)


def _at_a_glance(encounter: Encounter) -> str:
    """Their reaction and any surprise, since the card's own lines for them may be out of view."""
    reaction = [part.words for aspect, part in encounter.parts.items() if aspect is Aspect.REACTION]
    surprised = [_NAMES[aspect].lower() for aspect, part in encounter.parts.items() if part.holds]
    return "\n".join((*reaction, *surprised))


def _other_buttons(controller: CampaignController) -> Iterator[CardButton]:
    """Talk, flight, help and a meal, where the rules and the encounter allow them."""
    campaign = controller.campaign
    if talk.can_talk(campaign):
        tip = "Names their leader, with what they want, know, sell and would ask"
        yield CardButton("Talk", partial(controller.do, talk.Talk()), command="talk", tip=tip)
    if campaign.rules.flight.in_use:
        tip = "Shows the odds before anything is rolled"
        yield CardButton("Flee…", form=partial(_flee, controller), tip=tip)
    if split_party.other_rooms(campaign):
        yield CardButton(
            "Call the others", partial(controller.do, split_party.CallTheOthers()), tip="They come running"
        )
    if food_sources.needs_a_source(campaign) and meals.meals_matter(campaign) and food_sources.folk_with_food(campaign):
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
    tip = "The players’ screen has their name and rough state only once you show them."
    show = partial(controller.do, meetings.ShowCreature(shown=not encounter.shown))
    return CardButton(
        "Hide" if encounter.shown else "Show", show, glyph="eye" if encounter.shown else "eye-off", tip=tip
    )


def _part_words(aspect: Aspect, part: EncounterPart) -> str:
    """The result and its reason. For what was met it is only the reason, since the card's title names them."""
    return part.why if aspect is Aspect.WHAT else ": ".join(filter(None, (part.words, part.why)))


def _dice_words(part: EncounterPart) -> str:
    return "change" if part.total is None or part.dice.isdigit() else f"{shortened(part.dice, 9)}: {part.total}"


def _fill_part_menu(
    controller: CampaignController, aspect: Aspect, part: EncounterPart, anchor: QWidget, menu: QMenu
) -> None:
    from referee_screen.ui.forms import meeting

    if aspect is Aspect.WHAT:
        item(menu, "Something else…", partial(meeting.start_encounter, controller, anchor.window()))
    if part.dice:
        item(menu, f"Roll {part.dice} again", partial(controller.do, meetings.ChangeEncounterPart(aspect=aspect)))
        item(menu, "Type my own…", partial(meeting.overrule_part, controller, anchor, aspect))
    menu.addSeparator()
    for words in _RULINGS.get(aspect, ()):
        item(
            menu,
            capitalised(words),
            partial(controller.do, meetings.ChangeEncounterPart(aspect=aspect, words=words)),
            checked=words == part.words,
        )
    menu.addSeparator()
    for shift in (1, 0, -1) if aspect is Aspect.REACTION else ():
        chosen = shift == meetings.current_encounter(controller.campaign).circumstance
        words = f"{shift:+} for the circumstances" if shift else "Nothing for the circumstances"
        item(menu, words, partial(controller.do, meetings.SetCircumstance(shift=shift)), checked=chosen)
