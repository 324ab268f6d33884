"""The task board: who does what in the coming turn, and who is on watch."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from referee_screen.common.formatting import listed
from referee_screen.dice.percent import percent
from referee_screen.drawing.base.fonts import sans
from referee_screen.model.activity import Task, Tasks
from referee_screen.model.party import Character, Party
from referee_screen.model.world import Structure
from referee_screen.rules.indoors import tasks
from referee_screen.rules.party import on_watch
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.panel import LazyPanel
from referee_screen.ui.forms import meeting
from referee_screen.ui.widgets.basics import (
    STRETCH,
    Button,
    ElidedLabel,
    column,
    empty,
    framed,
    item,
    label,
    row,
    say,
    set_look,
    shortened,
)


class TasksPanel(LazyPanel):
    watches = (Tasks, Character, Party, Structure)

    def __init__(self, controller: CampaignController) -> None:
        super().__init__(controller)
        self._shown: object = None
        self._rows = column(gap=3)
        self.watch, self._sitting = label(wrap=True), label(tone="muted", wrap=True)
        own = Button("A task of your own", lambda: meeting.own_task(controller, own), glyph="plus", look="flat")
        self.lay_out(column(self.watch, self._sitting, self._rows, row(own, STRETCH), STRETCH, gap=5))

    def refresh(self) -> None:
        campaign, board = self.campaign, self.campaign.tasks
        watching = [one.name for one in on_watch.on_watch(campaign)]
        self.watch.setText(
            f"On watch: {listed(watching, 6)}."
            if watching
            else "Nobody is on watch: anything quiet will surprise them."
        )
        set_look(self.watch, "tone", "" if watching else "danger")
        sitting = [one.name for one in campaign.people if one.id in board.sitting_out]
        say(self._sitting, f"Sitting out: {listed(sitting, 6)}." if sitting else "")
        offered = {task: task for task in tasks.usual_tasks(campaign)} | {
            task.replace(who=()): task for task in board.tasks
        }
        shown = [(task, [campaign.one(Character, who).name for who in task.who]) for task in offered.values()]
        if shown != self._shown:
            self._shown = shown
            empty(self._rows)
            for task, names in shown:
                self._rows.addWidget(self._row(task, names))

    def _row(self, task: Task, names: list[str]) -> QWidget:
        chance = percent(tasks.chance_at(self.campaign, task)) if names and not task.rests else ""
        who = Button(
            shortened(listed(names, 3), 24) or "Assign", look="" if names else "chip", tip=f"Who takes it: {task.name}"
        )
        who.setAccessibleName(f"Assign: {task.name}")
        return framed(
            row(
                ElidedLabel(task.name), label(chance, tone="muted", font=sans(13)), who.opens(partial(self._fill, task))
            )
        )

    def _fill(self, task: Task, menu: QMenu) -> None:
        for one in self.campaign.people:
            on_it = one.id in task.who
            assign = tasks.AssignTask(who=one.id, task=None if on_it else task.replace(who=()))
            item(menu, shortened(one.name, 40), partial(self.controller.do, assign), checked=on_it)
