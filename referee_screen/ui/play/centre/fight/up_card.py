"""The card of whoever is up: their numbers, each of their attacks, and whom they are set on."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QSpacerItem

from referee_screen.common.formatting import capitalised
from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.drawing.floor.tokens import portrait
from referee_screen.floors.walking import feet_between
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.encounters.encounter import Foe
from referee_screen.model.party import Character
from referee_screen.rules.core.action import Action
from referee_screen.rules.encounters import meetings
from referee_screen.rules.fights import attacks, initiative, positions, strikes
from referee_screen.rules.party import arms
from referee_screen.rules.referee.rulings import RollDice
from referee_screen.rules.sheets import armour, creature_words
from referee_screen.rules.showing.portraits import picture_of
from referee_screen.ui.core.attention import Attention
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.links.prose import ProseLabel
from referee_screen.ui.forms.shared_widgets import with_hit_points
from referee_screen.ui.widgets.basics import (
    STRETCH,
    Button,
    ElidedLabel,
    bold,
    column,
    empty,
    framed,
    item,
    label,
    row,
    scrolling,
    set_look,
    shortened,
)
from referee_screen.ui.widgets.flow import Flow

_PORTRAIT = 44
# The notes take whatever of this is left, so that the rows below stay put from one fighter to the next.
_HEIGHT, _ROOMY_HEIGHT, _LEAST_NOTES_HEIGHT = 196, 270, 20
_LONGEST_LARGE = 9  # letters; a longer value, such as five saves, is written small
_ON_THE_BUTTONS = ("damage", "target number", "THAC0", "Attack")


def _numbers(campaign: Campaign, fighter: Character | Foe) -> dict[str, str]:
    """What a fight needs to know of them, by its heading, but for what their attacks' buttons say."""
    if isinstance(fighter, Character):
        return {"hit points": f"{fighter.hp}/{fighter.full_hp}", **armour.defence_numbers(campaign, fighter)}
    numbers = creature_words.numbers(campaign, meetings.current_encounter(campaign).creature_of(fighter))
    rest = {
        name: value for name, value in numbers.items() if name not in (*_ON_THE_BUTTONS, "XP", "hit points", "hit dice")
    }
    rest = {name: value for name, value in rest.items() if value != "none"}
    return {"hit points": "?" if fighter.hp_unknown else f"{fighter.hp}/{fighter.max_hp}", **rest}


def _notes(creature: Creature) -> str:
    as_typed = "; ".join(" ".join(line.split()) for line in creature.stat_line.splitlines() if line.strip())
    return "\n".join(filter(None, (creature.notes, as_typed)))


class UpCard(QFrame):
    attention_changed = Signal()

    def __init__(self, controller: CampaignController, attention: Attention) -> None:
        super().__init__()
        self._controller, self._attention = controller, attention
        self._picture, self.name = label(), ElidedLabel(font=serif(20))
        self._picture.setFixedSize(_PORTRAIT, _PORTRAIT)
        self._picture.setScaledContents(True)
        self._numbers, self._strikes = Flow(across=14, down=0), Flow(across=4, down=4)
        self.strike_buttons: list[Button] = []
        self._numbers_shown: list[tuple[str, str]] = []
        self._strikes_shown: list[tuple[str, Action | None, str, bool]] = []
        self.target = Button(glyph="swords", look="flat", tip="Whom they attack. Or click a token.").opens(self._fill)
        self.setAccessibleDescription("Attack")
        self.target.setAccessibleDescription("Aim at")
        self.about_target = label(font=sans(13), wrap=True)
        self._notes = ProseLabel(controller, names_only=True, tone="muted")
        self._notes.setFont(sans(13))
        aim = row(self.target, self.about_target, gap=4)
        aim.setStretch(1, 1)
        heading = row(self._picture, column(self.name, self._numbers, gap=0))
        heading.setStretch(1, 1)
        self._notes_area = scrolling(
            column(self._notes, STRETCH, gap=0)
        )  # or a long description would leave no room for the foes
        self._notes_area.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        notes = row(self._notes_area, gap=0)
        notes.addSpacerItem(QSpacerItem(0, _LEAST_NOTES_HEIGHT))  # the area's own height is ignored, even its least
        layout = column(framed(column(heading, self._strikes, aim, gap=4), "card", (10, 4)), notes, gap=2)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)

    def _fighter(self, who: int) -> Character | Foe:
        campaign = self._controller.campaign
        return meetings.current_encounter(campaign).foe(who) or campaign.one(Character, who)

    def refresh(self, *, is_roomy: bool) -> None:
        campaign = self._controller.campaign
        who, target = self._attention.attacker(campaign), self._attention.target(campaign)
        self.setVisible(who is not None)
        if who is None:
            return
        fighter, picture = self._fighter(who), self._controller.picture(picture_of(campaign, who))
        self.name.setText(fighter.name)
        self._picture.setVisible(picture is not None)
        if picture:
            self._picture.setPixmap(QPixmap.fromImage(portrait(picture)))
        self._show_numbers(list(_numbers(campaign, fighter).items()))
        self._show_strikes(who, target)
        self._show_target(who, target)
        foe = next((one for one in map(self._fighter, filter(None, (who, target))) if isinstance(one, Foe)), None)
        borne = arms.enchanted_words(campaign, fighter) if isinstance(fighter, Character) else ""
        notes = _notes(meetings.current_encounter(campaign).creature_of(foe)) if foe else ""
        self._notes.setText("\n".join(filter(None, (borne, notes))))
        self.setMinimumHeight(_ROOMY_HEIGHT if is_roomy else _HEIGHT)

    def _show_numbers(self, numbers: list[tuple[str, str]]) -> None:
        if numbers != self._numbers_shown:
            self._numbers_shown = numbers
            empty(self._numbers)
            for name, value in numbers:
                figure = label(value, font=bold(22 if len(value) <= _LONGEST_LARGE else 15))
                self._numbers.addWidget(framed(row(figure, label(name, tone="muted", font=sans(12)), gap=4)))

    def _show_strikes(self, who: int, target: int | None) -> None:
        campaign, shown = self._controller.campaign, []
        offered = zip(strikes.strikes_of(campaign, who), strikes.strikes_left(campaign, who), strict=True)
        for index, (strike, left) in enumerate(offered):
            count = f" ×{left or strike.times}" if strike.times > 1 else ""
            words = (
                f"{shortened(strike.name, 22)}{count}  {strikes.strike_words(campaign, who, strike, target)}".strip()
            )
            action, tip = self._action(who, target, index, strike)
            shown.append((words, action, " ".join(filter(None, (tip, capitalised(strike.note)))), bool(left)))
        together = self._attention.all_attack(campaign)
        waiting = initiative.yet_to_attack(campaign, meetings.current_encounter(campaign), together.side)
        if waiting[1:] and target and attacks.rolls_attacks(campaign):
            tip = "Each attacks whom you set it on. The rest spread out, nearest first."
            shown.append((f"All {len(waiting)} attack" if waiting[2:] else "Both attack", together, tip, True))
        if shown == self._strikes_shown:
            return
        empty(self._strikes)
        self.strike_buttons, self._strikes_shown = [], shown
        for words, action, tip, is_left in shown:
            button = Button(words, partial(self._controller.do, action) if action else None, tip=tip)
            set_look(button, "tone", "" if is_left else "muted")  # but no smaller, so that the next stays put
            button.setFont(bold(15))
            button.setEnabled(action is not None)
            self.strike_buttons.append(button)
            self._strikes.addWidget(button)

    def _action(self, who: int, target: int | None, index: int, strike: strikes.Strike) -> tuple[Action | None, str]:
        if not attacks.rolls_attacks(self._controller.campaign):
            tip = "Rolls its damage. Whether it hits is for your game to say."
            return (RollDice(notation=strike.damage), tip) if strike.damage else (None, "")
        if target is None:
            return None, ""
        if self._attention.is_spent(self._controller.campaign, who):
            return None, "They have attacked. For one more, click their token."
        return attacks.Attack(target=target, attacker=who, using=index), f"Attacks {self._fighter(target).name}."

    def _show_target(self, who: int, target: int | None) -> None:
        campaign = self._controller.campaign
        self.target.setVisible(target is not None)
        self.about_target.setVisible(target is not None)
        if target is not None:
            squares = positions.positions(campaign, meetings.current_encounter(campaign))
            feet = feet_between(squares[who], squares[target], positions.ground_of(campaign).feet)
            numbers = [f"{name} {value}" for name, value in _numbers(campaign, self._fighter(target)).items()]
            self.target.say(shortened(self._fighter(target).name, 20))
            self.about_target.setText(" · ".join((f"{feet:,} ft", *numbers[1:])))

    def _fill(self, menu: QMenu) -> None:
        campaign = self._controller.campaign
        who, target = self._attention.attacker(campaign) or 0, self._attention.target(campaign)
        sides: list[Sequence[Foe | Character]] = [
            meetings.current_encounter(campaign).standing,
            initiative.fighters(campaign),
        ]
        for side in sides if who > 0 else sides[::-1]:
            for one in (one for one in side if one.id != who):
                item(menu, with_hit_points(one, 30), partial(self._aim, one.id), checked=one.id == target)
            menu.addSeparator()

    def _aim(self, target: int) -> None:
        self._attention.aim(self._controller.campaign, target)
        self.attention_changed.emit()
