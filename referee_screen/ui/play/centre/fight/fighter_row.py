"""One fighter's line in the fight: name, state and hit points, and the menu of what can be done to them."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QMenu

from referee_screen.drawing.base.fonts import sans
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.encounter import Encounter, Fate, Foe
from referee_screen.model.party import Character
from referee_screen.rules.core.action import Action
from referee_screen.rules.encounters import meetings, survivors
from referee_screen.rules.fights import attacks, combat, conditions, initiative
from referee_screen.rules.fights.area_effects import ApplyToFighters
from referee_screen.rules.party import characters
from referee_screen.rules.party.group_actions import Deed
from referee_screen.ui.core.attention import Attention
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.forms import fighting, meeting, party
from referee_screen.ui.forms.portrait import fill_picture_menu
from referee_screen.ui.widgets.basics import (
    Button,
    ElidedLabel,
    bold,
    column,
    item,
    label,
    row,
    set_look,
    shortened,
)
from referee_screen.ui.widgets.inline_edit import InlineEdit
from referee_screen.ui.widgets.parse_input import read_hit_points

_BUTTON = 26
_HEIGHT, _NAME_HEIGHT, _STATE_HEIGHT = 32, 17, 13  # a row does not grow with a condition, so those below stay put


def _why_out(campaign: Campaign, fighter: Character | Foe) -> str:
    """Why the fighter is out of the fight, or nothing if they are still in it."""
    if isinstance(fighter, Foe):
        return "" if fighter.fate is Fate.FIGHTING else fighter.fate.value
    return "down" if campaign.is_down(fighter) else ""


class FighterRow(QFrame):
    attention_changed = Signal()

    def __init__(self, controller: CampaignController, attention: Attention, who: int) -> None:
        super().__init__()
        self._controller, self._attention, self._who = controller, attention, who
        self.setObjectName("card")
        self._name = ElidedLabel(font=bold(14), elide=Qt.TextElideMode.ElideMiddle)
        self._state = ElidedLabel(tone="muted", font=sans(11))
        self.setFixedHeight(_HEIGHT)
        self._name.setFixedHeight(_NAME_HEIGHT)
        self._state.setFixedHeight(_STATE_HEIGHT)
        self.hp = InlineEdit(
            "Hit points. Type -5 for damage, or +3 for healing", controller.text_slot(self._set_hp), font=bold(15)
        )
        self._max_hp = label(tone="muted", font=sans(12))
        self.hit = Button(pressed=lambda: controller.do(self._attack()), glyph="swords", look="flat")
        more = Button(glyph="ellipsis", look="flat", tip="Conditions, grappling and more").opens(self.fill_menu)
        for button in (self.hit, more):
            button.setFixedSize(_BUTTON, _BUTTON)
        layout = row(column(self._name, self._state, gap=0), self.hp, self._max_hp, self.hit, more, gap=0)
        layout.setStretch(0, 1)
        layout.setContentsMargins(8, 0, 2, 0)
        self.setLayout(layout)

    def _attack(self, *, grapple: bool = False, condition: str = "") -> attacks.Attack:
        return self._attention.attack_on(self._controller.campaign, self._who, grapple=grapple, condition=condition)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click beside the hit points starts them with a minus sign, so that what is typed next is damage."""
        self.hp.begin_with("-")

    def _set_hp(self, text: str) -> Action:
        text = text.replace("-+", "+").replace("--", "-")
        if foe := meetings.current_encounter(self._controller.campaign).foe(self._who):
            return combat.EditFoe(who=self._who, changes={"hp": read_hit_points(text, foe.hp, foe.max_hp)})
        one = self._controller.campaign.one(Character, self._who)
        return characters.EditCharacter(who=self._who, field="hp", value=read_hit_points(text, one.hp, one.full_hp))

    def show_fighter(self, encounter: Encounter, *, is_up: bool, attacker: int | None) -> None:
        """`attacker` is who would strike at them next, if attacks are rolled."""
        campaign, foe = self._controller.campaign, encounter.foe(self._who)
        one = foe or campaign.one(Character, self._who)
        most = one.full_hp if isinstance(one, Character) else one.max_hp
        out = _why_out(campaign, one)
        self._name.setText(one.name)
        self.setAccessibleDescription(one.name)
        set_look(self._name, "tone", "muted" if out else "")
        wounds = f"{foe.wounds} {campaign.rules.game.wounds_score} lost" if foe and foe.wounds else ""
        states = (*(conditions.with_rounds(encounter, one.id, name) for name in one.conditions), wounds)
        self._state.setText(words := "" if foe and out else ", ".join(filter(None, (out, *states))))
        self._state.setVisible(bool(words))
        self.hp.show_value(str(one.hp), "danger" if one.hp * 2 <= most else "")
        self._max_hp.setText(f" {out}" if foe and out else f"/{most}")  # on its one line, so that no row moves
        set_look(self, "mood", "ask" if is_up and not survivors.is_helpless(campaign, one) else "")
        self.hit.setVisible(not out and attacker is not None)
        is_spent = self._attention.is_spent(campaign, attacker or 0)
        self.hit.setEnabled(not is_spent)
        self.hit.explain(
            "That side has made its attacks. For one more, click the attacker’s token."
            if is_spent
            else f"{initiative.name_of(campaign, encounter, attacker or 0)} attacks {one.name}"
        )

    def _choose(self) -> None:
        self._attention.chosen = None if self._attention.chosen == self._who else self._who
        self.attention_changed.emit()

    def _fill_manoeuvres(self, menu: QMenu) -> None:
        for name, condition in attacks.MANOEUVRES.items():
            item(menu, name, partial(self._controller.do, self._attack(condition=condition)))
        item(menu, "Another…", partial(fighting.manoeuvre, self._controller, self, self._attack()))

    def fill_menu(self, menu: QMenu) -> None:
        controller, who = self._controller, self._who
        foe = meetings.current_encounter(controller.campaign).foe(who)
        item(menu, "Strikes next", self._choose, checked=self._attention.chosen == who)
        item(menu, "Give a condition…", partial(fighting.give_condition, controller, self, who))
        for name in (foe or controller.campaign.one(Character, who)).conditions:
            cure = ApplyToFighters(who=(who,), deed=Deed.CURE, condition=name)
            item(menu, f"No longer {shortened(name, 30)}", partial(controller.do, cure))
        if attacks.rolls_attacks(controller.campaign):
            item(menu, "Grapple them", partial(controller.do, self._attack(grapple=True)))
        if controller.campaign.rules.flight.in_use:
            self._fill_manoeuvres(menu.addMenu("A manoeuvre against them"))
        fill_picture_menu(menu.addMenu("Picture"), controller, who)
        if foe is None:
            item(menu, "Healing, a save, exhaustion…", partial(party.for_several, controller, self, (who,)))
            item(menu, "Mark as dead", partial(controller.do, characters.SetDead(who=who, dead=True)))
            return
        item(menu, "Conditions, name and hit points…", partial(meeting.edit_foe, controller, self, foe))
        menu.addSeparator()
        for fate in Fate:
            item(
                menu,
                fate.capitalize(),
                partial(controller.do, combat.EditFoe(who=who, changes={"fate": fate.value})),
                checked=fate is foe.fate,
            )
