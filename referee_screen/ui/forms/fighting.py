"""Forms for a fight: fleeing it, a manoeuvre, and one effect on several fighters at once."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import capitalised, listed
from referee_screen.drawing.base.fonts import sans
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Bait
from referee_screen.model.encounters.encounter import Encounter, Foe
from referee_screen.model.party import Character
from referee_screen.rules.encounters import meetings
from referee_screen.rules.fights import attacks, escapes, initiative
from referee_screen.rules.fights.area_effects import ApplyToFighters, Saving
from referee_screen.rules.party.group_actions import Deed
from referee_screen.rules.travel import flight
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.forms.shared_widgets import DifficultyField, number_or_dice, tick, with_hit_points
from referee_screen.ui.widgets.basics import STRETCH, Button, bold, column, framed, label, row, say, shortened
from referee_screen.ui.widgets.popover import PopoverForm, choice_field, text_field

_DEEDS = {
    Deed.DAMAGE: "Damage",
    Deed.HEALING: "Healing",
    Deed.CONDITION: "A condition",
    Deed.CURE: "The end of a condition",
    Deed.SAVE: "A save",
}
_USUAL_CONDITIONS = ("asleep", "held", "stunned", "blinded", "prone")
_MOST_LINES = 8
_TEXT_WIDTH = 320


def flee(controller: CampaignController, anchor: QWidget) -> None:
    campaign, encounter = controller.campaign, meetings.current_encounter(controller.campaign)
    chasing, doors = escapes.pursuers(campaign, encounter), flight.doors_to_flee_by(campaign)
    way = choice_field(
        (
            shortened(capitalised(flight.way_words(campaign, door)), 44)
            + ("" if flight.is_passable(campaign, door) else " (will not open)"),
            door.number,
        )
        for door in doors
    )
    wanted = escapes.wanted_drops(campaign, chasing)
    drops, bonus = [None, *wanted, escapes.Drop()], f"{campaign.rules.flight.bait:+}"
    names = [f"{shortened(escapes.drop_words(campaign, one), 36)}: {bonus}" for one in wanted]
    drop = choice_field((name, name) for name in ("Nothing", *names, f"Something else, by your ruling: {bonus}"))
    chance, reasons = label(font=bold(16)), label(tone="muted", font=sans(13), wrap=True)
    reasons.setFixedWidth(_TEXT_WIDTH)

    def show_odds() -> None:
        odds = escapes.party_odds(campaign, encounter, drops[drop.currentIndex()])
        chance.setText(odds.words if odds else "Certain: nothing gives chase")
        say(reasons, " ".join(filter(None, (odds and odds.reasons, *_flight_notes(campaign, encounter)))))
        reasons.setFixedHeight(reasons.heightForWidth(_TEXT_WIDTH))

    def submit() -> None:
        controller.submit(flight.Flee(door=way.currentData(), drop=drops[drop.currentIndex()]))

    odds_box = QWidget()
    odds_box.setLayout(column(chance, reasons, gap=2))
    drop.currentIndexChanged.connect(show_odds)
    show_odds()
    fields: list[tuple[str, QWidget]] = []
    for name, field, is_needed in (("By", way, doors), ("Drop", drop, chasing)):
        if is_needed:
            fields.append((name, field))
        else:
            field.setParent(odds_box)
            field.hide()
    PopoverForm(anchor, f"Flee {shortened(encounter.title, 36)}", [*fields, ("Escape", odds_box)], "Run", submit)


def _flight_notes(campaign: Campaign, encounter: Encounter) -> list[str]:
    """What else the referee should know before the party runs."""
    chasing = escapes.pursuers(campaign, encounter)
    notes = []
    if dragged := escapes.must_be_dragged(campaign):
        notes.append(f"{listed(one.name for one in dragged)} must be dragged.")
    if wants := sorted({one.stops_for for one in chasing} - {Bait.NOTHING}):
        lacking = "" if escapes.wanted_drops(campaign, chasing) else ", but the party has none to drop"
        notes.append(f"The pursuit would stop for {' or '.join(wants)}{lacking}.")
    activity = campaign.agenda.activity
    notes.append(f"It takes a turn, and drops the {activity.name}." if activity else "It takes a turn.")
    if chasing:
        notes.append("If the party is caught, the foes strike first.")
    return notes


def manoeuvre(controller: CampaignController, anchor: QWidget, like: attacks.Attack | None = None) -> None:
    """Asks for any condition. `like` is an attack whose target and attacker it begins with."""
    campaign, encounter = controller.campaign, meetings.current_encounter(controller.campaign)
    everyone: list[Foe | Character] = [*encounter.standing, *initiative.fighters(campaign)]
    condition = text_field(hint=", ".join(attacks.MANOEUVRES.values()))
    condition.setMinimumWidth(280)
    target = choice_field((shortened(one.name, 30), one.id) for one in everyone)
    target.setCurrentIndex(max(0, target.findData(like.target)) if like else 0)

    def submit() -> None:
        if not condition.text().strip():
            raise Problem("Say what a hit would leave them, such as prone.")
        who = target.currentData() or 0
        attacker = like.attacker if like and like.target == who else initiative.striker_at(campaign, encounter, who)
        controller.submit(attacks.Attack(target=who, attacker=attacker, condition=condition.text()))

    PopoverForm(anchor, "A manoeuvre", (("A hit leaves them", condition), ("Against", target)), "Roll", submit)


def _rounds_field() -> QLineEdit:
    return text_field(hint="3, or dice. Blank lasts until you end it.")


def _rounds(field: QLineEdit) -> int | str | None:
    typed = re.sub(r"(?i)^for\s+|\s*(rounds?|rds?)$", "", field.text().strip())
    return number_or_dice(typed) if typed else None


def _usual_conditions(give: Callable[[str], None]) -> QWidget:
    chips = [Button(one, partial(give, one), look="chip", tip="Applies it at once") for one in _USUAL_CONDITIONS]
    return framed(row(*chips, STRETCH, gap=4))


def give_condition(controller: CampaignController, anchor: QWidget, who: int) -> None:
    condition, rounds = text_field(hint="webbed"), _rounds_field()

    def submit() -> None:
        action = ApplyToFighters(who=(who,), deed=Deed.CONDITION, condition=condition.text(), rounds=_rounds(rounds))
        controller.submit(action)

    def give(usual: str) -> None:
        condition.setText(usual)
        form.submit()

    name = initiative.name_of(controller.campaign, meetings.current_encounter(controller.campaign), who)
    fields = ("Condition", condition), ("Rounds", rounds), ("Or at once", _usual_conditions(give))
    form = PopoverForm(anchor, shortened(name, 40), fields, "Give it", submit)


class SideList(QWidget):
    """One side's fighters. A click ticks or unticks one, and a drag does the same to all that it passes over."""

    def __init__(self, title: str, fighters: Sequence[Foe | Character], lines: int, *, ticked: bool) -> None:
        super().__init__()
        self._ids = [one.id for one in fighters]
        self.everyone, self.names = tick(title), QListWidget()
        self.names.setAccessibleName(title)
        self.names.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        self.names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for one in fighters:
            line = QListWidgetItem(with_hit_points(one, 20), self.names)
            line.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
            line.setCheckState(Qt.CheckState.Unchecked)
        self.names.ensurePolished()
        self.names.setFixedSize(210, max(24, self.names.sizeHintForRow(0)) * lines + 8)
        self.names.itemSelectionChanged.connect(self._show_ticks)
        self.everyone.clicked.connect(self._tick_all)
        self._tick_all(ticked)
        self.setLayout(column(self.everyone, self.names, gap=3))

    def _tick_all(self, ticked: bool) -> None:
        if ticked:
            self.names.selectAll()
        else:
            self.names.clearSelection()

    def _show_ticks(self) -> None:
        for line in map(self.names.item, range(self.names.count())):
            line.setCheckState(Qt.CheckState.Checked if line.isSelected() else Qt.CheckState.Unchecked)
        self.everyone.setChecked(len(self.chosen) == len(self._ids))

    @property
    def chosen(self) -> list[int]:
        return [who for index, who in enumerate(self._ids) if self.names.item(index).isSelected()]


def for_fighters(controller: CampaignController, anchor: QWidget) -> None:
    campaign, encounter = controller.campaign, meetings.current_encounter(controller.campaign)
    lines = min(_MOST_LINES, max(1, len(campaign.present), len(encounter.standing)))
    party = SideList("All the party", campaign.present, lines, ticked=False)
    foes = SideList("All the foes", encounter.standing, lines, ticked=True)
    what = choice_field((name, deed.value) for deed, name in _DEEDS.items())
    amount, saving = text_field(), choice_field((capitalised(one), one.value) for one in Saving)
    named, difficulty = campaign.rules.game.saves, DifficultyField(campaign)
    which = [("Which save", choice_field((one.name, one.name) for one in named))] if named else []
    sides, rounds = QWidget(), _rounds_field()
    sides.setLayout(row(party, foes))

    def explain() -> None:
        deed = Deed(what.currentData())
        hint = "asleep" if deed in (Deed.CONDITION, Deed.CURE) else "5, or dice such as 3d6, rolled once"
        amount.setEnabled(deed is not Deed.SAVE)
        amount.setPlaceholderText(hint if amount.isEnabled() else "")
        saving.setEnabled(deed in (Deed.DAMAGE, Deed.CONDITION))

    def submit() -> None:
        deed = Deed(what.currentData())
        is_counted = deed in (Deed.DAMAGE, Deed.HEALING)
        effect = {"amount": number_or_dice(amount.text())} if is_counted else {"condition": amount.text()}
        chosen = {"who": (*party.chosen, *foes.chosen), "deed": deed, "saving": saving.currentData()}
        chosen |= {"save": which[0][1].currentData() if which else "", "difficulty": difficulty.value()}
        lasting = {"rounds": _rounds(rounds) if deed is Deed.CONDITION else None}
        controller.submit(ApplyToFighters.model_validate(chosen | effect | lasting))

    def give(condition: str) -> None:
        if what.currentData() != Deed.CURE:
            what.setCurrentIndex(what.findData(Deed.CONDITION.value))
        amount.setText(condition)
        form.submit()

    what.currentIndexChanged.connect(explain)
    explain()
    fields = ("Who", sides), ("What", what), ("How much, or which", amount), ("Save", saving)
    every_field = [
        *fields,
        *which,
        *difficulty.lines,
        ("A condition’s rounds", rounds),
        ("Or at once", _usual_conditions(give)),
    ]
    form = PopoverForm(anchor, "Several at once", every_field, "Do it", submit)
    amount.setFocus()
