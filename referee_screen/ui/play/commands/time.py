"""The commands of history, time, standing orders and dice."""

from collections.abc import Callable, Iterator
from datetime import date
from functools import partial

from PySide6.QtWidgets import QWidget

from referee_screen.common.formatting import HOUR, capitalised
from referee_screen.model.activity import WhenWeary
from referee_screen.model.rolls import USUAL_OWN_DICE, RollKind
from referee_screen.model.ruleset import HourScale
from referee_screen.rules.core import resource_modes
from referee_screen.rules.core.action import Action
from referee_screen.rules.encounters import hazard
from referee_screen.rules.indoors import tasks
from referee_screen.rules.referee import rulings, sessions
from referee_screen.rules.time import activities, camp
from referee_screen.rules.travel import waiting
from referee_screen.ui import forms
from referee_screen.ui.core.command import Command, Only
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.play.commands.group import CommandGroup
from referee_screen.ui.widgets.basics import shortened

ANSWER = "Time/Answer Now"
ORDERS = "Time/Standing orders"
OWN_DICE = "Dice/I roll these myself"

_KINDS = {
    RollKind.HAZARD: "The hazard die",
    RollKind.ENCOUNTERS: "Signs, encounters and local effects",
    RollKind.CHECKS: "Checks and saves",
    RollKind.FIGHTS: "Initiative, attacks and morale",
    RollKind.CHARACTERS: "Scores and hit points",
    RollKind.MAP: "Terrain and exits",
    RollKind.FACTIONS: "Faction turns",
    RollKind.DETAILS: "Which sides open, doors and names",
}


def history_commands(
    controller: CampaignController, window: QWidget, finish_typing: Callable[[], None]
) -> Iterator[Command]:
    engine = controller.engine

    def undo() -> None:
        finish_typing()  # or it would be kept afterwards, over what was undone
        controller.attempt(engine.undo)

    yield Command(
        "undo",
        "Undo",
        "Edit",
        undo,
        ("Ctrl+Z",),
        wording=lambda: shortened(f"Undo: {engine.undo_name}", 100) if engine.undo_name else "Undo",
        enabled=Only("once something has been done", lambda: engine.undo_name),
    )
    yield Command(
        "redo",
        "Redo",
        "Edit",
        lambda: controller.attempt(engine.redo),
        ("Ctrl+Shift+Z", "Ctrl+Y"),
        wording=lambda: shortened(f"Redo: {engine.redo_name}", 100) if engine.redo_name else "Redo",
        enabled=Only("after Undo", lambda: engine.redo_name),
    )
    yield Command(
        "rename",
        "Rename the campaign…",
        "Edit",
        lambda: forms.time.rename_campaign(controller, window),
        starts_group=True,
    )


class TimeCommands(CommandGroup):
    def _commands(self) -> Iterator[Command]:
        for group in (self._time, self._sessions, self._orders, self._dice):
            yield from group()

    def _sessions(self) -> Iterator[Command]:
        def between() -> bool:
            return sessions.is_between_sessions(self._campaign)

        def turn() -> Action:
            return (sessions.BeginSession if between() else sessions.EndSession)(date=date.today().isoformat())

        tip = "One evening at the table. The journal is kept by it, and the next begins with a recap."
        yield Command(
            "session",
            "End the game session",
            "Time",
            self._sends(turn),
            tip=tip,
            wording=lambda: "Begin a game session" if between() else "End the game session",
            starts_group=True,
        )
        yield Command(
            "write", "Write in the journal…", "Time", self._opens(lambda: forms.time.write_entry), ("Shift+N",)
        )

    def _time(self) -> Iterator[Command]:
        campaign, sends = self._campaign, self._sends
        tip = "Any significant act takes one: picking a lock, scouting, a climb."
        yield Command("turn", "Next turn", "Time", sends(waiting.TakeTurns), ("Space",), tip)
        yield Command("wait-hour", "Wait an hour", "Time", sends(lambda: waiting.Wait(minutes=HOUR)), ("Shift+Space",))
        yield Command(
            "wait",
            "Let time pass…",
            "Time",
            self._opens(lambda: forms.time.pass_time),
            ("Z",),
            "Wait, or take several turns.",
        )
        yield Command(
            "camp",
            "Camp",
            "Time",
            sends(camp.MakeCamp),
            ("C",),
            "Sleep. It restores the day’s movement and, once a day, removes one exhaustion.",
            wording=lambda: f"Camp for {campaign.rules.camp.hours} h",
        )
        resting = sends(lambda: tasks.WorkOnTask(task=tasks.REST))
        yield Command("rest-turn", "Rest a turn", "Time", resting, enabled=self._anyone)
        tip = "Three camps. While Hungry it does not count towards starving. Moving or taking a turn spoils it."
        yield Command("rest", "Rest a whole day", "Time", sends(camp.RestADay), ("Shift+C",), tip)
        is_halted = Only(
            "when a march, a camp or a wait has been stopped",
            lambda: campaign.agenda.activity is not None and campaign.question is None,
        )
        yield Command(
            "resume", "Resume what was interrupted", ANSWER, sends(activities.ResumeActivity), enabled=is_halted
        )
        yield Command("drop", "Give up what was interrupted", ANSWER, sends(activities.DropActivity), enabled=is_halted)
        timer = self._opens(lambda: partial(forms.time.start_countdown, is_effect=False))
        effect = self._opens(lambda: partial(forms.time.start_countdown, is_effect=True))
        yield Command(
            "timer", "New timer…", "Time", timer, ("T",), "It stops time when it runs out.", starts_group=True
        )
        yield Command("effect", "New effect…", "Time", effect, ("Shift+T",), "A spell, condition, poison or disease.")

    def _orders(self) -> Iterator[Command]:
        def when_weary(order: WhenWeary, title: str) -> Command:
            give = self._sends(lambda: rulings.GiveOrders(when_weary=order))
            return Command(
                f"weary-{order.name.lower()}", title, ORDERS, give, checked=lambda: campaign.orders.when_weary is order
            )

        def toggle(order: str, title: str, *, starts_group: bool = False) -> Command:
            def given() -> bool:
                return bool(getattr(campaign.orders, order))

            give = self._sends(lambda: rulings.GiveOrders.model_validate({order: not given()}))
            return Command(
                order.replace("_", "-"),
                title,
                ORDERS,
                give,
                checked=given,
                starts_group=starts_group,
                shown=lambda: resource_modes.tracks_light(campaign) or order == "stop_for_local",
            )

        campaign = self._campaign
        yield when_weary(WhenWeary.MARCH, "When weary, rest unless supplies are running out")
        yield when_weary(WhenWeary.ASK, "When weary, ask")
        yield when_weary(WhenWeary.REST, "When weary, rest a turn")
        yield when_weary(WhenWeary.PUSH_ON, "When weary, push on")
        yield toggle("fresh_torch", "Light a fresh torch or flask when one dies", starts_group=True)
        yield toggle("light_in_camp", "Keep a light burning in camp")
        yield toggle("stop_for_local", "Stop a journey for a local effect", starts_group=True)
        menu = "Time/Hazard die in travel and waiting"
        for scale in HourScale:
            yield self._option(menu, capitalised(scale.words), "time", "hour_scale", scale)

    def _dice(self) -> Iterator[Command]:
        def own(kind: RollKind) -> Command:
            choose = self._sends(lambda: rulings.ChooseOwnDice(kinds=tuple({*campaign.setup.own_dice} ^ {kind})))
            tip = "Now will ask you for these rolls, on your own real dice."
            return Command(
                f"own-{kind}", _KINDS[kind], OWN_DICE, choose, tip=tip, checked=lambda: kind in campaign.setup.own_dice
            )

        campaign, tip = self._campaign, "An extra roll. It does not shift the next one."
        yield Command("hazard", "Roll the hazard die", "Dice", self._sends(hazard.RollHazard), ("H",), tip)
        noise = self._sends(lambda: hazard.RollHazard(noise=True))
        yield Command(
            "noise",
            "Noise: roll the hazard die",
            "Dice",
            noise,
            ("N",),
            "The party is noisy, so the hazard die is rolled.",
        )
        yield Command("roll", "Roll any dice…", "Dice", self._opens(lambda: forms.time.roll_dice), ("R",))
        yield from map(own, _KINDS)
        for name, kinds in (("All the usual ones", USUAL_OWN_DICE), ("None", ())):
            choose = self._sends(partial(rulings.ChooseOwnDice, kinds=kinds))
            yield Command(
                f"own-{name.split()[0].lower()}",
                name,
                OWN_DICE,
                choose,
                tip="Real dice, or the program’s.",
                starts_group=bool(kinds),
            )
