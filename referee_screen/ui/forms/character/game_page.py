"""The parts of a character sheet that depend on the game: class, armour class, saves, skills and uses a day."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QMenu, QWidget

from referee_screen.common.errors import Problem
from referee_screen.drawing.base.fonts import sans
from referee_screen.model.campaign import Campaign
from referee_screen.model.party import Character
from referee_screen.model.ruleset.game import NamedSave, SkillChance
from referee_screen.rules.core.action import Action
from referee_screen.rules.party import scores
from referee_screen.rules.party.sheet_rolls import RollSkill, SetUsesLeft
from referee_screen.rules.sheets import armour, classes, saves, skills
from referee_screen.ui.fields.text_fields import InlineField
from referee_screen.ui.forms.character.sheet_fields import (
    Fields,
    Leave,
    computed_field,
    edit_action,
    number_field,
    words_field,
)
from referee_screen.ui.widgets.basics import STRETCH, Button, ElidedLabel, bold, column, empty, item, label, row
from referee_screen.ui.widgets.gauges import Pips
from referee_screen.ui.widgets.parse_input import read_whole

Line = tuple[str, QWidget | QLayout]
_MOST_PIPS = 8
_BLANK_IS_USUAL = "Leave it blank for what the class and gear give."


def class_lines(fields: Fields) -> list[Line]:
    campaign, game = fields.controller.campaign, fields.controller.campaign.rules.game
    if not game.has_levels:
        return []
    name, counts_as = (
        words_field(fields, "character_class", "Class", game.usual_class or "fighter"),
        label(tone="muted"),
    )
    line = row(name, counts_as)

    def fill(menu: QMenu) -> None:
        for kind in game.classes:
            item(menu, kind.name, partial(fields.controller.do, edit_action(fields, "character_class", kind.name)))

    if game.classes:
        line.addWidget(Button("Pick", look="chip", tip="The classes of this game").opens(fill))
    needs = label(tone="muted")

    def show(one: Character) -> None:
        kind, xp = classes.class_of(campaign, one), classes.xp_for_level(campaign, one, one.level + 1)
        is_borrowed = kind and one.character_class and kind != game.class_named(one.character_class)
        counts_as.setText(f"as {kind.name}" if kind and is_borrowed else "")
        bonus = f" ({percent:+}%)" if (percent := classes.xp_percent(campaign, one)) else ""
        needs.setText(f"of {xp:,}{bonus}" if xp and campaign.rules.downtime.in_use else "")

    fields.on_show(show)
    level = row(number_field(fields, "level", "Level"), number_field(fields, "xp", "XP"), needs)
    return [("Class", line), ("Level, XP", level)]


def _own_or_usual(
    fields: Fields,
    name: str,
    make: Callable[[str], Action],
    is_own: Callable[[Character], bool],
    words: Callable[[Character], str],
) -> InlineField:
    """A number that the rules work out, until the referee types another. Theirs is shown in bold."""

    def set_to(text: str) -> Action:
        is_unchanged = text.strip() == words(fields.record) and not is_own(fields.record)
        return make("" if is_unchanged else text.strip())

    field = computed_field(fields, name, set_to, words)
    field.setToolTip(f"{field.toolTip()} {_BLANK_IS_USUAL}")
    fields.on_show(lambda one: field.setFont(bold(14) if is_own(one) else sans(14)))
    return field


def fighting_lines(fields: Fields) -> list[Line]:
    controller, game = fields.controller, fields.controller.campaign.rules.game
    if armour.has_fixed_armour(controller.campaign):
        stops = label()
        fields.on_show(lambda one: stops.setText(f" {armour.fixed_armour(controller.campaign, one)}"))
        return [("Armour", stops)]
    if not armour.has_armour_class(controller.campaign):
        return []
    defence = _own_or_usual(
        fields,
        "Armour class",
        lambda text: edit_action(fields, "armour_class", armour.read_armour_class(game, text) if text else None),
        lambda one: one.armour_class is not None,
        lambda one: armour.class_words(game, armour.armour_class(controller.campaign, one)),
    )
    attack = _own_or_usual(
        fields,
        f"{armour.attack_title(game)}, before Strength",
        lambda text: edit_action(fields, "attack_bonus", armour.read_attack(game, text) if text else None),
        lambda one: one.attack_bonus is not None,
        lambda one: armour.attack_words(game, classes.attack_bonus(controller.campaign, one)),
    )
    return [(f"AC, {armour.attack_title(game).replace('Attack', 'attack')}", row(defence, attack))]


def title(campaign: Campaign, character: Character) -> str:
    """The title of the page of saves, skills and uses, or nothing in a game that has none of them."""
    game = campaign.rules.game
    if game.skills or saves.listed_saves(campaign):
        return "Saves and skills" if game.skills else "Saves and uses"
    return "Uses a day" if game.saves or game.classes or character.daily else ""


def _with_entry(fields: Fields, attribute: str, name: str, text: str) -> Action:
    """Sets one number of a character's saves, skills or uses. A blank goes back to the class's."""
    numbers = {one: number for one, number in getattr(fields.record, attribute).items() if one != name}
    typed = text.removesuffix("%").partition(" in ")[0].partition("-in-")[0].strip()
    return edit_action(fields, attribute, numbers | ({name: read_whole(typed, 0)} if typed else {}))


def _table(heading: str, lines: list[tuple[str, InlineField, Action]], leave: Leave) -> QLayout:
    grid = QGridLayout()
    grid.setVerticalSpacing(2)
    grid.setColumnStretch(0, 1)
    for line, (name, field, action) in enumerate(lines):
        roll = Button("Roll", partial(leave, action), look="chip", tip=name)
        roll.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Tab goes from number to number
        roll.setEnabled(bool(field.text()))
        field.textChanged.connect(lambda text, roll=roll: roll.setEnabled(bool(text)))
        field.setFixedSize(66, 26)
        field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for place, widget in enumerate((ElidedLabel(name), field, roll)):
            grid.addWidget(widget, line, place)
    return column(label(heading, tone="muted", font=sans(13)), grid, gap=2) if lines else grid


def saves_and_skills(fields: Fields, leave: Leave) -> QLayout:
    controller, who = fields.controller, fields.record.id

    def save_line(save: NamedSave) -> tuple[str, InlineField, Action]:
        def words(one: Character) -> str:
            return saves.number_words(controller.campaign, saves.save_number(controller.campaign, one, save))

        make = partial(_with_entry, fields, "saves", save.name)
        field = _own_or_usual(fields, saves.save_title(save), make, lambda one: save.name in one.saves, words)
        return save.name, field, scores.RollSave(who=who, save=save.name)

    def skill_line(skill: SkillChance) -> tuple[str, InlineField, Action]:
        def words(one: Character) -> str:
            chance = skills.chance_in(controller.campaign, one, skill)
            return skills.chance_words(skill, chance) if chance else ""

        make = partial(_with_entry, fields, "skills", skill.name)
        field = _own_or_usual(fields, skill.name, make, lambda one: skill.name in one.skills, words)
        field.setPlaceholderText("–")
        return skill.name, field, RollSkill(who=who, skill=skill.name)

    saving = _table("Saves", [save_line(one) for one in saves.listed_saves(controller.campaign)], leave)
    page = row(column(saving, _uses_a_day(fields), STRETCH, gap=10), gap=26)
    if listed := controller.campaign.rules.game.skills:
        page.addLayout(column(_table("Skills", [skill_line(one) for one in listed], leave), STRETCH))
        page.setStretch(0, 1)
        page.setStretch(1, 1)
    return page


def _uses_a_day(fields: Fields) -> QLayout:
    controller, who, lines = fields.controller, fields.record.id, column(gap=0)

    def set_left(name: str, left: int) -> None:
        controller.do(SetUsesLeft(who=who, name=name, left=left))

    def show(one: Character) -> None:
        empty(lines)
        uses, left = classes.uses_a_day(controller.campaign, one), classes.uses_left(controller.campaign, one)
        for name, most in uses.items():
            pips, holder = Pips(), QWidget()
            pips.show_count(left[name], most if most <= _MOST_PIPS else 0, "accent")
            pips.chosen.connect(partial(set_left, name))
            pips.setAccessibleName(name)
            use = Button("Use", partial(set_left, name, left[name] - 1), look="chip", tip=name)
            use.setEnabled(left[name] > 0)
            holder.setLayout(row(ElidedLabel(name), pips, label(f"{left[name]} of {most}", tone="muted"), use))
            lines.addWidget(holder)

    def add(text: str) -> Action:
        name, _, count = text.strip().rpartition(" ")
        name, count = (name.rstrip(" :,"), count) if count.isdecimal() else (text.strip(), "1")
        if not name:
            raise Problem("Type its name and how many a day, such as Magic missile 2.")
        known = (one for one in classes.uses_a_day(controller.campaign, fields.record) if one.lower() == name.lower())
        return _with_entry(fields, "daily", next(known, name), count)

    fields.on_show(show)
    adding = computed_field(fields, "Another use a day", add, lambda one: "", "Another, such as Sleep 2")
    adding.setToolTip("Type a name and how many a day. A name that is listed changes it, and 0 removes it.")
    return column(label("Uses a day, back after sleep", tone="muted", font=sans(13)), lines, adding, gap=2)
