"""The pages of a character sheet."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout

from referee_screen.drawing.base.fonts import sans
from referee_screen.model.party import Character, Role
from referee_screen.model.ruleset import Extra
from referee_screen.rules.core import resource_modes
from referee_screen.rules.core.action import Action
from referee_screen.rules.encounters import combat
from referee_screen.rules.party import careers, characters, encumbrance, scores, speeds
from referee_screen.rules.party.group_actions import ApplyToGroup, Deed
from referee_screen.ui.forms.character_fields import CharacterFields
from referee_screen.ui.widgets.basics import STRETCH, Button, bold, column, label, row, shortened
from referee_screen.ui.widgets.parse_input import read_names, read_whole
from referee_screen.ui.widgets.popover import form_layout

Leave = Callable[[Action], None]
"""Closes the sheet first, so that the result can be seen in Now."""


def person(fields: CharacterFields, leave: Leave) -> QLayout:
    campaign, who = fields.controller.campaign, fields.who
    rules = campaign.rules
    conditions = fields.value(
        "Conditions",
        lambda text: fields.edit("conditions", read_names(text)),
        lambda one: ", ".join(one.conditions),
        "poisoned, lame",
    )
    career = Button(
        "Roll", partial(fields.controller.do, careers.RollCareer(who=who)), look="chip", tip="By the matrix of careers"
    )
    good_at = fields.text("good_at", "Good at")
    good_at.setMinimumWidth(190)
    details = form_layout(
        (
            ("Good at", good_at),
            (
                "Ancestry",
                fields.choice("ancestry", ((f"{name} ({speed})", name) for name, speed in rules.travel.speeds.items())),
            ),
            ("Career", row(fields.text("career", "Career"), career)),
            ("Class", fields.text("character_class", "Class", "fighter")),
            ("Level, XP", row(fields.number("level", "Level"), fields.number("xp", "XP"))),
            (
                "Hit points",
                row(fields.number("hp", "Hit points"), label("of"), fields.number("max_hp", "Maximum hit points")),
            ),
            ("Save", fields.number("save", "Save")),
            ("Exhaustion", fields.number("exhaustion", "Exhaustion")),
            ("Conditions", conditions),
        )
    )
    roll = Button("Roll the blank ones now", partial(fields.controller.do, scores.RollScores(who=who)), look="chip")
    blank = label("A blank score is rolled when it is first needed.", tone="muted", font=sans(13))
    return row(details, column(_scores(fields, leave), blank, row(roll, STRETCH), STRETCH), gap=22)


def _scores(fields: CharacterFields, leave: Leave) -> QGridLayout:
    campaign, who, grid = fields.controller.campaign, fields.who, QGridLayout()
    grid.setVerticalSpacing(4)
    grid.setColumnStretch(0, 1)

    def add(line: int, score: str) -> None:
        extra = campaign.rules.characters.extra(score)

        def set_to(text: str) -> Action:
            now = 0 if extra and extra.sort is Extra.MODIFIER else fields.character.scores.get(score)
            return scores.SetScore(who=who, score=score, value=read_whole(text, now) if text.strip() else None)

        field, words = fields.value(score, set_to, lambda one: one.scores.get(score), "–"), label(tone="muted")
        field.setFont(bold(16))
        field.setFixedSize(46, 28)
        field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        words.setMinimumWidth(24)
        fields.showing(lambda one: words.setText(scores.score_words(campaign, one, score)))
        buttons = (
            [Button("Check", partial(leave, scores.RollCheck(who=who, score=score)), look="chip")]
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


def gear(fields: CharacterFields, leave: Leave) -> QLayout:
    campaign, who = fields.controller.campaign, fields.who
    armours = (
        (f"{name} ({change:+} speed)" if change else name, name)
        for name, change in campaign.rules.travel.armour.items()
    )

    def with_fatigue(text: str) -> Action:
        now = len(fields.character.fatigue)
        return ApplyToGroup(who=(who,), deed=Deed.FATIGUE, amount=read_whole(text.strip() or "0", now) - now)

    def slots_words(one: Character) -> str:
        most = encumbrance.slots_of(campaign, one)
        return f"Significant items: {one.slots_filled} of {'?' if most is None else most} slots filled"

    slots = label("Items", tone="muted")
    details = [
        ("Armour", fields.choice("armour", (("none", ""), *armours))),
        ("", fields.tick("shield", "Shield")),
        ("Weapon die", fields.dice("weapon", "Weapon die", campaign.rules.combat.usual_weapon)),
        ("Weapon speed", fields.number("weapon_speed", "Added to initiative", signed=True)),
        (
            "Target number",
            fields.number("target_number", "Target number", lambda one: combat.target_number(campaign, one)),
        ),
    ]
    if resource_modes.tracks_coin(campaign):
        details.append(("Own coin", fields.number("coin", "Own coin")))
    if resource_modes.tracks_load(campaign):
        details.append(("Fatigue", fields.value("Fatigue", with_fatigue, lambda one: len(one.fatigue))))
        fields.showing(lambda one: slots.setText(slots_words(one)))
    return row(
        column(slots, fields.lines("items", "Items", "One on each line", listed=True), gap=4),
        form_layout(details),
        gap=22,
    )


def talents(fields: CharacterFields, leave: Leave) -> QLayout:
    campaign, who = fields.controller.campaign, fields.who
    mounts = ((shortened(one.name, 24), one.id) for one in campaign.living if one.role is Role.ANIMAL and one.id != who)
    march = form_layout(
        (
            ("Is a", fields.choice("role", ((role.value, role.value) for role in Role))),
            (
                "Rides",
                fields.choice(
                    "mount", (("nothing", ""), *mounts), lambda mount: characters.Ride(who=who, mount=mount or None)
                ),
            ),
            ("Birth augur", fields.number("augur", "Birth augur: a change to speed", signed=True)),
            ("Speed", fields.number("speed", "Speed", lambda one: speeds.speed_of(campaign, one))),
            ("", fields.tick("trained", "Trained in finding the way")),
            ("", fields.tick("chef", "Monster chef")),
        )
    )
    lore = form_layout(
        (
            (
                "Culture’s tech level",
                fields.number("culture", "Tech level", lambda one: campaign.rules.artifacts.culture),
            ),
            ("Artifact bonus", fields.number("artifact_bonus", "Artifact bonus", signed=True)),
            ("Class’s bonus", fields.dice("specialist_bonus", "A sentinel’s or rover’s bonus", "d3")),
        )
    )
    return row(march, lore, gap=22)


def notes(fields: CharacterFields, leave: Leave) -> QLayout:
    return column(fields.lines("notes", "Notes", "Your notes. The players never see them.", listed=False))


PAGES = {"Character": person, "Gear": gear, "Talents": talents, "Notes": notes}
