"""The pages of a character sheet."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from referee_screen.common.formatting import capitalised, counted
from referee_screen.drawing.base.fonts import sans
from referee_screen.model.campaign import Campaign
from referee_screen.model.party import Character, Role
from referee_screen.model.reference import to_character
from referee_screen.model.ruleset import Extra
from referee_screen.rules.core import resource_modes
from referee_screen.rules.core.action import Action
from referee_screen.rules.party import careers, characters, load, scores
from referee_screen.rules.party.group_actions import ApplyToGroup, Deed
from referee_screen.rules.sheets import armour, classes, saves
from referee_screen.rules.town import descent, henchmen
from referee_screen.ui.core.links.linked_from import LinkedFrom
from referee_screen.ui.core.links.markdown_field import MarkdownField
from referee_screen.ui.fields.binding import Binding
from referee_screen.ui.fields.selection_fields import TickField
from referee_screen.ui.forms.character import game_page
from referee_screen.ui.forms.character.sheet_fields import (
    Fields,
    Leave,
    computed_field,
    dice_field,
    edit_action,
    number_field,
    pick_field,
    sum_field,
    text_box_field,
    tick_field,
    words_field,
)
from referee_screen.ui.widgets.basics import STRETCH, Button, bold, column, label, row, shortened
from referee_screen.ui.widgets.parse_input import read_names, read_whole
from referee_screen.ui.widgets.popover import form_layout


def person(fields: Fields, leave: Leave) -> QLayout:
    campaign, who = fields.controller.campaign, fields.record.id
    rules = campaign.rules
    conditions = computed_field(
        fields,
        "Conditions",
        lambda text: edit_action(fields, "conditions", read_names(text)),
        lambda one: ", ".join(one.conditions),
        "poisoned, lame",
    )
    career = Button(
        "Roll", partial(fields.controller.do, careers.RollCareer(who=who)), look="chip", tip="By the matrix of careers"
    )
    good_at = words_field(fields, "good_at", "Good at")
    good_at.setMinimumWidth(190)
    ancestries = ((f"{name} ({speed})", name) for name, speed in rules.travel.speeds.items())
    background: list[game_page.Line] = [
        ("Good at", good_at),
        ("Ancestry", pick_field(fields, fields.bind("ancestry", "Ancestry"), ancestries)),
        ("Career", row(words_field(fields, "career", "Career"), career)),
    ]
    has_classes = bool(rules.game.classes)  # and then the class is what is typed first
    details = form_layout(
        (
            *([] if has_classes else background),
            *game_page.class_lines(fields),
            (
                "Hit points",
                row(
                    number_field(fields, "hp", "Hit points"),
                    label("of"),
                    number_field(fields, "max_hp", "Maximum hit points"),
                ),
            ),
            *game_page.fighting_lines(fields),
            *([] if rules.game.saves else [("Save", number_field(fields, "save", "Save"))]),
            ("Exhaustion", number_field(fields, "exhaustion", "Exhaustion")),
            ("Conditions", conditions),
            *(background if has_classes else []),
        )
    )
    roll = Button("Roll the blank ones now", partial(fields.controller.do, scores.RollScores(who=who)), look="chip")
    blank = label("A blank score is rolled when it is first needed.", tone="muted", font=sans(13))
    return row(details, column(_scores(fields, leave), blank, row(roll, STRETCH), STRETCH), gap=22)


def _scores(fields: Fields, leave: Leave) -> QGridLayout:
    campaign, who, grid = fields.controller.campaign, fields.record.id, QGridLayout()
    grid.setVerticalSpacing(4)
    grid.setColumnStretch(0, 1)

    def add(line: int, score: str) -> None:
        extra = campaign.rules.characters.extra(score)

        def set_to(text: str) -> Action:
            now = 0 if extra and extra.sort is Extra.MODIFIER else fields.record.scores.get(score)
            return scores.SetScore(who=who, score=score, value=read_whole(text, now) if text.strip() else None)

        field, words = (
            computed_field(fields, score, set_to, lambda one: one.scores.get(score), "–"),
            label(tone="muted"),
        )
        field.setFont(bold(16))
        field.setFixedSize(46, 28)
        field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        words.setMinimumWidth(24)
        fields.on_show(lambda one: words.setText(scores.score_words(campaign, one, score)))
        buttons = (
            [
                Button(
                    capitalised(saves.check_word(campaign)),
                    partial(leave, scores.RollCheck(who=who, score=score)),
                    look="chip",
                )
            ]
            if score in scores.checkable(campaign)
            else []
        )
        for by in (-1,) if extra and extra.sort is Extra.POOL else (-1, 1) if extra and extra.retires_at else ():
            shift = partial(fields.controller.do, scores.ShiftScore(who=who, score=score, by=by))
            buttons.append(Button("Spend" if extra and extra.sort is Extra.POOL else f"{by:+}", shift, look="chip"))
        for button in buttons:
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Tab goes from score to score
        for place, widget in enumerate((label(shortened(score, 20)), field, words)):
            grid.addWidget(widget, line, place)
        grid.addLayout(row(*buttons, STRETCH, gap=3), line, 3)

    for line, score in enumerate(campaign.rules.characters.scores):
        add(line, score)
    return grid


def gear(fields: Fields, leave: Leave) -> QLayout:
    campaign, who = fields.controller.campaign, fields.record.id
    armours = ((armour.worn_words(campaign, name), name) for name in campaign.rules.travel.armour)

    def with_fatigue(text: str) -> Action:
        now = len(fields.record.fatigue)
        return ApplyToGroup(who=(who,), deed=Deed.FATIGUE, amount=read_whole(text.strip() or "0", now) - now)

    def slots_words(one: Character) -> str:
        most = load.slots_of(campaign, one)
        return f"Significant items: {load.slots_filled(campaign, one)} of {'?' if most is None else most} slots filled"

    def with_items(text: str) -> Action:
        return edit_action(fields, "items", [line.strip() for line in text.splitlines() if line.strip()])

    items = Binding("Items", lambda: "\n".join(fields.record.items), fields.controller.text_slot(with_items))
    slots = label("Items", tone="muted")
    details = [
        ("Armour", pick_field(fields, fields.bind("armour", "Armour"), (("none", ""), *armours))),
        ("", tick_field(fields, "shield", "Shield")),
        ("Weapon die", dice_field(fields, "weapon", "Weapon die", campaign.rules.combat.usual_weapon)),
        ("Weapon speed", number_field(fields, "weapon_speed", "Added to initiative", signed=True)),
    ]
    if not (armour.has_armour_class(campaign) or armour.has_fixed_armour(campaign)):
        usual = partial(classes.target_number, campaign)
        details.append(("Target number", number_field(fields, "target_number", "Target number", usual)))
    if resource_modes.tracks_coin(campaign):
        details.append(("Own coin", sum_field(fields, "coin", "Own coin")))
    if resource_modes.tracks_load(campaign):
        details.append(("Fatigue", computed_field(fields, "Fatigue", with_fatigue, lambda one: len(one.fatigue))))
        fields.on_show(lambda one: slots.setText(slots_words(one)))
    return row(
        column(slots, text_box_field(fields, items, "One on each line"), gap=4),
        form_layout(details),
        gap=22,
    )


def talents(fields: Fields, leave: Leave) -> QLayout:
    campaign, who = fields.controller.campaign, fields.record.id
    mounts = ((shortened(one.name, 24), one.id) for one in campaign.living if one.role is Role.ANIMAL and one.id != who)
    rides = replace(
        fields.bind("mount", "Rides"), set=lambda mount: fields.controller.do(characters.Ride(who=who, mount=mount))
    )
    march = form_layout(
        (
            ("Is a", pick_field(fields, fields.bind("role", "Is a"), ((role.value, role.value) for role in Role))),
            ("Rides", pick_field(fields, rides, (("nothing", None), *mounts))),
            ("Birth augur", number_field(fields, "augur", "Birth augur: a change to speed", signed=True)),
            (
                "Speed",
                number_field(
                    fields,
                    "speed",
                    "Speed",
                    lambda one: load.unladen_speed(campaign, campaign.get(Character, one.mount) or one),
                ),
            ),
            ("", tick_field(fields, "trained", "Trained in finding the way")),
            ("", tick_field(fields, "chef", "Monster chef")),
        )
    )
    lore = form_layout(
        (
            (
                "Culture’s tech level",
                number_field(fields, "culture", "Tech level", lambda one: campaign.rules.artifacts.culture),
            ),
            ("Artifact bonus", number_field(fields, "artifact_bonus", "Artifact bonus", signed=True)),
            ("Class’s bonus", dice_field(fields, "specialist_bonus", "A sentinel’s or rover’s bonus", "d3")),
            *(_downtime(fields, leave) if campaign.rules.downtime.in_use else ()),
        )
    )
    return row(march, lore, gap=22)


def _downtime(fields: Fields, leave: Leave) -> list[tuple[str, QWidget | QLayout]]:
    """The lines of the sheet for training, for staying in town, and for a henchman's terms."""
    campaign, who = fields.controller.campaign, fields.record.id
    training = computed_field(
        fields,
        "Training that counts as kit",
        lambda text: edit_action(fields, "training", read_names(text)),
        lambda one: ", ".join(one.training),
    )
    stays = replace(
        fields.bind("stays_in_town", "Stays in town", "As when their player is away."),
        set=lambda stays: fields.controller.do(descent.SetGoing(who=who, goes=not stays)),
    )
    lines: list[tuple[str, QWidget | QLayout]] = [("Training", training)]
    if study := fields.record.study:
        lines.append(("Learning", label(f"{shortened(study.name, 20)}, {counted(study.days_left, 'day')} left")))
    if fields.record.role is Role.HENCHMAN:
        loyalty = number_field(fields, "loyalty", "Loyalty", partial(henchmen.loyalty_of, campaign))
        tip = "Will they do something dangerous?"
        check = Button("Check", partial(leave, henchmen.CheckLoyalty(who=who)), look="chip", tip=tip)
        lines.append(("Loyalty", row(loyalty, check)))
        if resource_modes.tracks_coin(campaign):
            wage = sum_field(fields, "wage", "Wage for a day below", partial(henchmen.wage_of, campaign))
            lines.append(("Wage, owed", row(wage, sum_field(fields, "wages_owed", "Wages owed"))))
    return [*lines, ("", fields.add(TickField(stays, takes_focus=True)))]


def notes(fields: Fields, leave: Leave) -> QLayout:
    text = text_box_field(fields, fields.bind("notes", "Notes"), "Your notes, in Markdown. The players never see them.")
    linked_from = LinkedFrom(fields.controller)
    linked_from.show_for(to_character(fields.record.id))
    return column(fields.add(MarkdownField(fields.controller, text, in_play=True)), linked_from)


def pages_for(campaign: Campaign, character: Character) -> dict[str, Callable[[Fields, Leave], QLayout]]:
    """Each page of this character's sheet, by its title."""
    of_the_game = {title: game_page.saves_and_skills} if (title := game_page.title(campaign, character)) else {}
    return {"Character": person, **of_the_game, "Gear": gear, "Talents": talents, "Notes": notes}
