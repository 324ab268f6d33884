"""The commands of play. Each sends an action, or opens the small form that will."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from referee_screen.hexes.grid import DIRECTIONS, Direction
from referee_screen.hexes.terms import Known
from referee_screen.model.clock import WhenWeary
from referee_screen.model.party import Character
from referee_screen.model.rolls import RollKind
from referee_screen.model.ruleset import HourScale
from referee_screen.rules import camp, fares, hazard, house_rules, hunger, light, meals, rulings, spans, time, travel
from referee_screen.rules.action import Action
from referee_screen.rules.rolling_ahead import Hand, RollAhead
from referee_screen.ui import forms
from referee_screen.ui.commands.command import Command
from referee_screen.ui.desk import Desk
from referee_screen.ui.map.exits import KEYS
from referee_screen.ui.widgets.basics import shortened
from referee_screen.words import HOUR

ORDERS = "Time/Standing orders"
EAT = "Party/Eat"
OWN_DICE = "Dice/I roll these myself"

_KINDS = {
    RollKind.HAZARD: "The hazard die",
    RollKind.ENCOUNTERS: "Signs, encounters and local effects",
    RollKind.CHECKS: "Checks and saves",
    RollKind.CHARACTERS: "Scores and hit points",
    RollKind.MAP: "Terrain and exits",
    RollKind.DETAILS: "Which sides open, doors and names",
}


class Play:
    def __init__(self, desk: Desk, window: QWidget) -> None:
        self._desk, self._window, self._campaign = desk, window, desk.campaign

    def commands(self) -> Iterator[Command]:
        for group in (self._history, self._time, self._orders, self._travel, self._party, self._dice, self._prep):
            yield from group()

    def _sends(self, make: Callable[[], Action]) -> Callable[[], None]:
        return lambda: self._desk.do(make())

    def _opens(self, form: Callable[[Desk, QWidget], None]) -> Callable[[], None]:
        return lambda: form(self._desk, self._window)

    def _history(self) -> Iterator[Command]:
        desk, engine = self._desk, self._desk.engine
        yield Command(
            "undo",
            "Undo",
            "Edit",
            lambda: desk.attempt(engine.undo),
            ("Ctrl+Z",),
            wording=lambda: shortened(f"Undo: {engine.undo_name}", 44) if engine.undo_name else "Undo",
            enabled=lambda: bool(engine.undo_name),
        )
        yield Command(
            "redo",
            "Redo",
            "Edit",
            lambda: desk.attempt(engine.redo),
            ("Ctrl+Shift+Z", "Ctrl+Y"),
            wording=lambda: shortened(f"Redo: {engine.redo_name}", 44) if engine.redo_name else "Redo",
            enabled=lambda: bool(engine.redo_name),
        )
        yield Command("rename", "Rename the campaign…", "Edit", self._opens(forms.rename_campaign), starts_group=True)
        tip = "The program shows them and does not apply them, since they depend on your game."
        yield Command(
            "reminders", "Reminders for exhaustion and darkness…", "Edit", self._opens(forms.edit_reminders), tip=tip
        )

    def _time(self) -> Iterator[Command]:
        campaign, sends = self._campaign, self._sends
        tip = "Any significant act takes one: picking a lock, scouting, a climb."
        yield Command("turn", "Next turn", "Time", sends(time.TakeTurns), ("Space",), tip)
        yield Command("wait-hour", "Wait an hour", "Time", sends(lambda: time.Wait(minutes=HOUR)), ("Shift+Space",))
        yield Command(
            "wait", "Let time pass…", "Time", self._opens(forms.pass_time), ("Z",), "Wait, or take several turns."
        )
        yield Command(
            "camp",
            "Camp",
            "Time",
            sends(camp.Camp),
            ("C",),
            "Sleep. It restores the day’s movement and, once a day, removes one exhaustion.",
            wording=lambda: f"Camp for {campaign.rules.camp.hours} h",
        )
        tip = "Three camps. While Hungry it does not count towards starving. Moving or taking a turn spoils it."
        yield Command("rest", "Rest a whole day", "Time", sends(camp.RestADay), ("Shift+C",), tip)
        for name, action, group in (("Resume", spans.Resume, True), ("Drop", spans.Drop, False)):
            yield Command(
                name.lower(),
                f"{name} what was interrupted",
                "Time",
                sends(action),
                enabled=lambda: campaign.agenda.span is not None and campaign.question is None,
                starts_group=group,
            )
        timer, effect = (self._opens(partial(forms.start_countdown, is_effect=which)) for which in (False, True))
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
            return Command(order.replace("_", "-"), title, ORDERS, give, checked=given, starts_group=starts_group)

        campaign = self._campaign
        yield when_weary(WhenWeary.ASK, "When weary, ask")
        yield when_weary(WhenWeary.REST, "When weary, rest a turn")
        yield when_weary(WhenWeary.PUSH_ON, "When weary, push on")
        yield toggle("fresh_torch", "Light a fresh torch when one dies", starts_group=True)
        yield toggle("light_in_camp", "Keep a light burning in camp")
        menu = "Time/Hazard die in travel and waiting"
        yield self._option(menu, "Once an hour", "time", "hour_scale", HourScale.HOURLY)
        yield self._option(menu, "By turns, as always", "time", "hour_scale", HourScale.TURNS)
        yield self._option(menu, "Never", "time", "hour_scale", HourScale.NEVER)

    def _option(self, menu: str, title: str, section: str, option: str, value: str) -> Command:
        return Command(
            f"{option}-{value}".replace("_", "-"),
            title,
            menu,
            self._sends(lambda: house_rules.ChangeRule(section=section, option=option, value=str(value))),
            checked=lambda: bool(getattr(getattr(self._campaign.rules, section), option) == value),
        )

    def _travel(self) -> Iterator[Command]:
        def go(direction: Direction) -> Command:
            move = self._sends(lambda: travel.Move(direction=direction))
            return Command(f"go-{direction.name.lower()}", f"Go {direction.words}", "Travel", move, (KEYS[direction],))

        def change_level(way: str, step: int, key: str) -> Command:
            def price() -> str:
                return f": {fares.fare(campaign, None, campaign.party.level + step).words}" if in_reach() else ""

            def in_reach() -> bool:
                return campaign.party.level + step in fares.levels_in_reach(campaign, campaign.here)

            title, climb = (
                f"Go {way} a level",
                self._sends(lambda: travel.ChangeLevel(level=campaign.party.level + step)),
            )
            tip = "By the borehole, or by stairs."
            return Command(f"go-{way}", title, "Travel", climb, (key,), tip, lambda: title + price(), in_reach)

        campaign, desk = self._campaign, self._desk
        yield from map(go, DIRECTIONS)
        yield Command(
            "explore",
            "Explore here",
            "Travel",
            self._sends(travel.ExploreHere),
            ("X",),
            "Pay for this hex now and stay in it. Leaving is then free.",
            enabled=lambda: campaign.here.known is not Known.EXPLORED,
            starts_group=True,
        )
        yield change_level("down", 1, "Shift+S")
        yield change_level("up", -1, "Shift+W")
        yield Command(
            "put-party",
            "Put the party in the selected hex",
            "Travel",
            self._sends(lambda: travel.PutParty(level=desk.level, place=desk.selection[1])),
            tip="No time passes and nothing is paid.",
            enabled=lambda: desk.selection != campaign.here.key,
            starts_group=True,
        )

    def _party(self) -> Iterator[Command]:
        campaign, sends = self._campaign, self._sends

        def passing_up() -> str:
            cost = hunger.stage_now(campaign).exhaustion_for_passing_up
            return "Pass up a chance to eat" + f": {cost} exhaustion each" * bool(cost)

        def anyone() -> bool:
            return bool(campaign.keyed(Character))

        tip = f"A saving throw, or a check of {', '.join(campaign.rules.characters.scores)}."
        yield Command(
            "check", "Roll a check or a save…", "Party", self._opens(forms.check_or_save), ("K",), tip, enabled=anyone
        )
        tip = "Scores, armour, speed, death and leaving the party."
        yield Command(
            "sheet", "Open a character sheet…", "Party", self._opens(forms.open_sheet), tip=tip, enabled=anyone
        )
        yield Command("add-character", "New character…", "Party", self._opens(forms.add_character), ("Ctrl+Shift+N",))
        yield Command(
            "buy-meal",
            "Buy a meal",
            EAT,
            sends(meals.BuyMeal),
            wording=lambda: f"Buy a meal: {meals.meal_price(campaign):,} sp",
        )
        tip = "Flesh-and-blood creatures are edible. Oozes and things of stone are not."
        yield Command("eat-find", "Eat a kill or a find", EAT, sends(meals.EatFind), tip=tip)
        yield Command("pass-up-meal", "Pass up a chance to eat", EAT, sends(meals.PassUpMeal), wording=passing_up)
        yield Command("torch", "Light a torch", "Party", sends(light.LightTorch), ("L",), starts_group=True)
        yield Command("lantern", "Add a lantern", "Party", sends(light.AddLantern))

    def _dice(self) -> Iterator[Command]:
        def own(kind: RollKind) -> Command:
            choose = self._sends(lambda: rulings.ChooseOwnDice(kinds=tuple({*campaign.setup.own_dice} ^ {kind})))
            tip = "Now will ask you for these rolls."
            return Command(
                f"own-{kind}", _KINDS[kind], OWN_DICE, choose, tip=tip, checked=lambda: kind in campaign.setup.own_dice
            )

        campaign, tip = self._campaign, "An extra roll. It does not shift the next one."
        yield Command("hazard", "Roll the hazard die", "Dice", self._sends(hazard.RollHazard), ("H",), tip)
        noise = self._sends(lambda: hazard.RollHazard(noise=True))
        yield Command("noise", "Noise", "Dice", noise, ("N",), "The party is noisy, so the hazard die is rolled.")
        yield Command("roll", "Roll any dice…", "Dice", self._opens(forms.roll_dice), ("R",))
        yield from map(own, _KINDS)

    def _prep(self) -> Iterator[Command]:
        def ahead(hand: Hand) -> Command:
            roll = self._sends(lambda: RollAhead(level=self._desk.level, hand=hand))
            tip = "Rolls every hex of the level on your map. The players see none of it until they go there."
            return Command(f"roll-ahead-{hand}", f"By the {hand} hand", "Map/Roll this level ahead", roll, tip=tip)

        yield from map(ahead, Hand)
        yield self._option("Map/Exits of new hexes", "1d4, for an open city", "city", "exit_dice", "d4")
        yield self._option("Map/Exits of new hexes", "1d3, for more dead ends", "city", "exit_dice", "d3")
