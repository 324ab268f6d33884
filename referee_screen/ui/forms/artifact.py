"""Forms for an artifact: studying it with the odds in view, teaching it, and working on it."""

from PySide6.QtWidgets import QGridLayout, QWidget

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import capitalised
from referee_screen.dice.percent import percent
from referee_screen.drawing.base.fonts import sans
from referee_screen.model.party import Character
from referee_screen.model.ruleset import Repair, Skill
from referee_screen.model.things.artifact import Artifact
from referee_screen.rules.artifacts import studying, tinkering
from referee_screen.rules.party import scores
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.fields.number_box import NumberBox
from referee_screen.ui.forms.shared_widgets import tick
from referee_screen.ui.widgets.basics import bold, empty, label, row, shortened
from referee_screen.ui.widgets.gauges import Meter
from referee_screen.ui.widgets.popover import PopoverForm, choice_field


def _line(*parts: QWidget) -> QWidget:
    line = QWidget()
    line.setLayout(row(*parts))
    line.setFocusProxy(parts[0])
    return line


class StudyForm(PopoverForm):
    def __init__(self, controller: CampaignController, anchor: QWidget, artifact: int) -> None:
        self._controller, self._artifact, campaign = controller, artifact, controller.campaign
        rules, wits = campaign.rules, scores.score_for(campaign, studying.WITS)
        names = [
            (f"{shortened(one.name, 24)} ({wits} {one.scores.get(wits, 'not yet rolled')})", one.id)
            for one in campaign.people
        ]
        self.hands = [choice_field(names), *(choice_field((("nobody", 0), *names)) for _ in rules.artifacts.assistants)]
        self.luck = [NumberBox(0, 99, 0, suffix=f" {rules.characters.luck} spent") for _ in self.hands]
        self._odds, odds = QGridLayout(), QWidget()
        self._odds.setContentsMargins(0, 4, 0, 0)
        self._odds.setVerticalSpacing(1)
        odds.setLayout(self._odds)
        fields = []
        for number, (who, luck) in enumerate(zip(self.hands, self.luck, strict=True)):
            name = "Assistant" if number else "Who"
            who.setAccessibleName(name)
            luck.setAccessibleName("Luck spent")
            who.currentIndexChanged.connect(self._show_odds)
            luck.valueChanged.connect(self._show_odds)
            fields.append((name, _line(who, luck) if rules.characters.luck in rules.characters.scores else who))
        self._show_odds()
        title = f"Study: {shortened(campaign.one(Artifact, artifact).title, 40)}"
        super().__init__(anchor, title, (*fields, ("The odds", odds)), "Roll", self._roll)

    def _roll(self) -> None:
        if fault := next((luck.fault for luck in self.luck if luck.fault), ""):
            raise Problem(fault)
        self._controller.submit(self._action())

    def _action(self) -> studying.StudyArtifact:
        luck = {
            who.currentData(): spent.value()
            for who, spent in zip(self.hands, self.luck, strict=True)
            if who.currentData()
        }
        student, *assistants = (who.currentData() for who in self.hands)
        return studying.StudyArtifact(
            artifact=self._artifact, who=student, assistants=tuple(filter(None, assistants)), luck=luck
        )

    def _show_odds(self) -> None:
        campaign, action = self._controller.campaign, self._action()
        empty(self._odds)
        reason = studying.needs_no_roll(
            campaign, campaign.one(Artifact, action.artifact), campaign.one(Character, action.who)
        )
        notation, odds = (f"No roll. {reason}", {}) if reason else studying.study_odds(campaign, action)
        self._odds.addWidget(
            label(notation.replace("-", " − ").replace("+", " + ") if odds else notation, font=bold()), 0, 0, 1, 3
        )
        working = {one.name for one in campaign.rules.artifacts.results if one.die}
        can_work = working & odds.keys()
        hopeless = "" if can_work else "It cannot work yet. Assistants, Luck and an artifact bonus all add."
        if odds and (warning := studying.why_cannot_study(campaign, action) or hopeless):
            hint = label(warning, tone="danger", font=sans(13), wrap=True)
            self._odds.addWidget(hint, len(odds) + 1, 0, 1, 3)
        for down, (name, chance) in enumerate(odds.items(), 1):
            meter = Meter()
            meter.setFixedWidth(120)
            meter.show_share(float(chance), "accent" if name in working else "danger")
            for across, part in enumerate((label(name, font=sans(13)), meter, label(percent(chance), font=sans(13)))):
                self._odds.addWidget(part, down, across)


def teach(controller: CampaignController, anchor: QWidget, artifact: int) -> None:
    campaign, found = controller.campaign, controller.campaign.one(Artifact, artifact)
    people = sorted(campaign.people, key=lambda one: -studying.die_to_teach(campaign, found, one))
    names = [(f"{shortened(one.name, 24)} (d{studying.die_to_teach(campaign, found, one)})", one.id) for one in people]
    teacher, pupil = choice_field(names), choice_field(names[::-1])
    risk = label(
        f"The pupil checks against DC {campaign.rules.artifacts.teaching_dc}. A natural 1 destroys it.", tone="muted"
    )

    def submit() -> None:
        controller.submit(tinkering.Teach(artifact=artifact, teacher=teacher.currentData(), pupil=pupil.currentData()))

    PopoverForm(
        anchor,
        f"Teach: {shortened(found.title, 40)}",
        (("Teacher", teacher), ("Pupil", pupil), ("", risk)),
        "Teach",
        submit,
    )


def tinker(controller: CampaignController, anchor: QWidget, artifact: int, job: tinkering.TinkeringJob) -> None:
    campaign, found = controller.campaign, controller.campaign.one(Artifact, artifact)
    skills = {one: tinkering.skill_at(campaign, found, one, job) for one in campaign.people}
    ranked = sorted(skills, key=lambda one: -list(Skill).index(skills[one]))
    who = choice_field((f"{shortened(one.name, 24)}: {skills[one]}", one.id) for one in ranked)
    tools = tick("They have the right tools and materials")

    def submit() -> None:
        controller.submit(
            tinkering.Tinker(artifact=artifact, who=who.currentData(), job=job, has_tools=tools.isChecked())
        )

    PopoverForm(anchor, f"{capitalised(job)} {shortened(found.title, 40)}", (("Who", who), ("", tools)), "Try", submit)


def set_die(controller: CampaignController, anchor: QWidget, artifact: int) -> None:
    campaign, found = controller.campaign, controller.campaign.one(Artifact, artifact)
    rules = campaign.rules
    who = choice_field(
        (f"{shortened(one.name, 24)} (d{studying.die_for(campaign, found, one.id)})", one.id) for one in campaign.people
    )
    least = studying.first_die(campaign, found)
    die = choice_field((f"d{sides}", sides) for sides in sorted({least, *rules.exploring.chain}) if sides >= least)

    def submit() -> None:
        controller.submit(
            tinkering.PutArtifact(artifact=studying.with_die(found, who.currentData(), die.currentData()))
        )

    PopoverForm(anchor, shortened(found.title, 40), (("Who", who), ("Technology die", die)), "Set", submit)


def set_left(controller: CampaignController, anchor: QWidget, artifact: int) -> None:
    found = controller.campaign.one(Artifact, artifact)
    count = NumberBox(0, 999, found.sessions or found.uses)
    unit = choice_field((("uses", "uses"), ("game sessions", "sessions")))
    unit.setCurrentIndex(int(bool(found.sessions)))
    then = choice_field((state.value, state.value) for state in Repair)
    then.setCurrentIndex(list(Repair).index(found.then))
    then.setEnabled(bool(found.sessions))
    unit.currentIndexChanged.connect(lambda index: then.setEnabled(bool(index)))

    def submit() -> None:
        left = {"uses": 0, "sessions": 0, unit.currentData(): count.number()}
        controller.submit(tinkering.PutArtifact(artifact=found.replace(then=Repair(then.currentData()), **left)))

    PopoverForm(
        anchor, shortened(found.title, 40), (("Left", count), ("Counted in", unit), ("Then", then)), "Set", submit
    )
