"""The party's supplies: food, light, the day's march, the purse and any stocks, each edited where it is shown."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from referee_screen.common.formatting import HOUR, amount, capitalised, counted, duration
from referee_screen.model.party import Light, Party
from referee_screen.model.ruleset import LightMethod, Stock
from referee_screen.model.things.item import Supply
from referee_screen.rules.core import resource_modes
from referee_screen.rules.core.action import Action
from referee_screen.rules.party import load, speeds
from referee_screen.rules.referee.rulings import SetMarchLeft, SetPointsLeft, SetSupply
from referee_screen.rules.supplies import custom_resources, hunger, light, meals
from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.play.commands.party import EAT, TREASURE
from referee_screen.ui.play.panels.party.lights import fill_light_menu
from referee_screen.ui.widgets.basics import (
    Button,
    Glyph,
    bold,
    column,
    discard,
    framed,
    item,
    label,
    literal,
    row,
    say,
    set_look,
    shortened,
    tooltip,
)
from referee_screen.ui.widgets.flow import Flow
from referee_screen.ui.widgets.gauges import Meter
from referee_screen.ui.widgets.inline_edit import InlineEdit
from referee_screen.ui.widgets.parse_input import read_amount, read_whole
from referee_screen.ui.widgets.parse_money import read_sum
from referee_screen.ui.widgets.theme import ColourToken

muted = partial(label, tone="muted")


class _Counted(QWidget):
    """A number that can be edited, and a unit that agrees with it."""

    def __init__(self, value: InlineEdit, singular: str, plural: str) -> None:
        super().__init__()
        self._value, self._singular, self._plural, self._unit = value, singular, plural, muted()
        self.setLayout(row(value, self._unit, gap=1))

    def show_count(self, count: int, *, is_low: bool = False) -> None:
        self._value.show_value(f"{count:,}", "danger" if is_low else "")
        self._unit.setText(f"{self._singular if count == 1 else self._plural} ")


class Supplies(QWidget):
    def __init__(self, controller: CampaignController, commands: Commands) -> None:
        super().__init__()
        self._controller, self._campaign, self._commands = controller, controller.campaign, commands
        self.stage = Button(glyph="utensils", look="flat").opens(self._fill_stages)
        self._hunger_meter, self._march_meter = Meter(), Meter()
        self.hours = InlineEdit("Hours left in this stage of hunger", controller.text_slot(self._set_hours))
        self._hours_words, self._march_total = muted(), muted()
        self.eat = Button("Eat", tip="Buy, steal, butcher or pass up a meal").opens(commands.filler(EAT))
        self.lit = Button(glyph="lantern", look="flat").opens(self._fill_lights)
        self.lit.setObjectName("lights")  # the command that does the same, so that the palette lists it once
        self.lumens = self._supply("lumens", "Lumens of oil", lambda party: party.lumens)
        self.flasks = self._supply("flasks", "Flasks of oil", lambda party: party.flasks)
        self.torches = self._supply("torches", "Torches", lambda party: party.torches)
        self.rations = self._supply("rations", "Rations", lambda party: party.rations)
        self.purse = InlineEdit("The purse", controller.text_slot(self._set_purse))
        self._coin_name = muted()
        self.points = InlineEdit("What is left of today’s march", controller.text_slot(self._set_march))
        self._reminder = label(tone="danger", wrap=True)
        self.stocks: dict[Stock, InlineEdit] = {}
        self._stock_groups: list[QWidget] = []
        for button in (self.stage, self.lit):
            button.setFont(bold(16))
        for meter in (self._hunger_meter, self._march_meter):
            meter.setFixedWidth(56)
        coins = Button(glyph="coins", look="flat", tip="Find or share out treasure").opens(commands.filler(TREASURE))
        self._stages = framed(row(self.stage, self._hunger_meter, self.hours, self._hours_words, gap=3))
        self._lumens_group = _Counted(self.lumens, "lumen", "lumens")
        self._flasks_group = _Counted(self.flasks, "flask", "flasks")
        self._torches_group = _Counted(self.torches, "torch", "torches")
        self._rations_group = _Counted(self.rations, "ration", "rations")
        self._food = framed(row(self._stages, self._rations_group, self.eat, gap=3))
        self._light = framed(row(self.lit, self._lumens_group, self._flasks_group, self._torches_group, gap=1))
        self._march = framed(row(Glyph("footprints"), self._march_meter, self.points, self._march_total, gap=4))
        self._coin = framed(row(coins, self.purse, self._coin_name, gap=0))
        self.load = commands.button("things", "", glyph="sack", look="flat")
        self._flow = Flow(self._food, self._light, self._march, self._coin, self.load, across=22, down=2)
        self.setLayout(column(self._flow, self._reminder, gap=2))

    def _supply(self, supply: Supply, name: str, count: Callable[[Party], int]) -> InlineEdit:
        def set_to(text: str) -> SetSupply:
            return SetSupply(supply=supply, value=read_whole(text, count(self._campaign.party)))

        return InlineEdit(name, self._controller.text_slot(set_to))

    def _set_purse(self, text: str) -> SetSupply:
        return SetSupply(supply="purse", value=read_sum(self._campaign.rules.money, text, self._campaign.party.purse))

    def _set_march(self, text: str) -> Action:
        if speeds.counts_hours(self._campaign):
            return SetMarchLeft(minutes=round(read_amount(text, speeds.minutes_left(self._campaign) / HOUR) * HOUR))
        return SetPointsLeft(points=read_amount(text, speeds.points_left(self._campaign)))

    def _set_hours(self, text: str) -> hunger.SetHunger:
        hours = read_whole(text, (hunger.minutes_left(self._campaign) or 0) // HOUR)
        return hunger.SetHunger(stage=hunger.stretch_now(self._campaign).number, hours_left=hours)

    def refresh(self) -> None:
        campaign, party = self._campaign, self._campaign.party
        self._show_food()
        self._show_light()
        self._show_stocks()
        self._show_load()
        self._coin.setVisible(resource_modes.tracks_coin(campaign))
        money = campaign.rules.money
        self.purse.show_value(money.in_a_field(party.purse))
        self.purse.setToolTip(tooltip(f"The purse. Click to change. {money.typing_tip}"))
        self._coin_name.setText(money.after_a_field)
        self._march.setHidden(party.in_town)
        by_hours = speeds.counts_hours(campaign)
        left = speeds.minutes_left(campaign) / HOUR if by_hours else speeds.points_left(campaign)
        self.points.show_value(amount(left), "" if left else "danger")
        self._march_total.setText(
            f"of {speeds.minutes_a_day(campaign) // HOUR} hours"
            if by_hours
            else f"of {counted(speeds.points_a_day(campaign), 'point')}"
        )
        self._march_meter.show_share(speeds.share_left(campaign))
        now = hunger.stretch_now(campaign)
        reminders = []
        if now.number and resource_modes.hunger_has_stages(campaign) and not party.in_town:
            reminders.append(f"{now.stage.name}: {now.stage.reminder}")
        if light.is_dark(campaign):
            is_local = light.lit_lights(campaign) and campaign.rules.light.darkness
            reminders.append(f"{'In this room: ' if is_local else ''}{campaign.rules.light.darkness}")
        say(self._reminder, "  ".join(filter(None, reminders)))

    def _show_load(self) -> None:
        campaign = self._campaign
        self.load.setVisible(campaign.rules.load.in_use)
        # In town the load depends on who goes and with what coin, which the town page shows.
        is_carried = load.counts_load(campaign) and campaign.characters and not campaign.party.in_town
        now = load.load_of(campaign) if is_carried else None
        self.load.say("Things" if now is None else f"{now.over} over" if now.over else f"{now.free} free")
        set_look(self.load, "tone", "danger" if now and now.over else "")

    def _show_light(self) -> None:
        campaign, party = self._campaign, self._campaign.party
        method = resource_modes.light_method(campaign)
        lit, hours = light.lit_lights(campaign), light.hours_of_light(campaign)
        self._light.setVisible(resource_modes.tracks_light(campaign))
        dark, low = light.is_dark(campaign), hours is not None and hours <= campaign.rules.light.low_hours
        state = light.state_of(campaign, lit[0]) if len(lit) == 1 else "lit"
        burning = f"{len(lit)} lit" if state == "lit" else f"1 lit, {state}"  # never "1 lit, lit"
        self.lit.say("In the dark" if dark else burning)
        self.lit.show_icon("lantern" if lit else "moon", "danger" if dark else "accent")
        lasts = "" if hours is None else f"Oil and torches for about {hours:,} h. "
        self.lit.explain(f"{lasts}Click to light, douse or hand on a light.")
        set_look(self.lit, "tone", "danger" if dark else "")
        self._lumens_group.setVisible(method is LightMethod.LUMENS)
        self._flasks_group.setVisible(light.burns_flasks(campaign))
        self._torches_group.setVisible(bool(method))
        self._lumens_group.show_count(party.lumens, is_low=party.lumens <= campaign.rules.light.low_hours)
        self._flasks_group.show_count(party.flasks, is_low=low)
        self._torches_group.show_count(party.torches)

    def _show_food(self) -> None:
        campaign = self._campaign
        self._food.setVisible(meals.meals_matter(campaign))
        self._stages.setVisible(resource_modes.hunger_has_stages(campaign) and not campaign.party.in_town)
        self.eat.setHidden(campaign.party.in_town)
        self._rations_group.setVisible(campaign.rules.resources.food.is_counted)
        self._rations_group.show_count(campaign.party.rations, is_low=campaign.party.rations < len(campaign.people))
        now, left = hunger.stretch_now(campaign), hunger.minutes_left(campaign)
        token: ColourToken = "danger" if now.number else "accent"
        self.stage.say(shortened(now.stage.name, 20))
        self.stage.show_icon("utensils", token)
        self.stage.setToolTip(tooltip(f"{now.stage.reminder}\nClick to set the stage."))
        set_look(self.stage, "tone", "danger" if now.number else "")
        self.hours.setHidden(left is None)
        if left is not None:
            self.hours.show_value(str(left // HOUR))
            self._hours_words.setText("h left ")
        else:
            until_worse = hunger.minutes_to_exhaustion(campaign)
            self._hours_words.setText(f" worse in {duration(until_worse)} " if until_worse and campaign.living else "")
        self._hunger_meter.show_share((left or 0) / max(1, now.stage.hours * HOUR), token)

    def _show_stocks(self) -> None:
        shown = custom_resources.shown_stocks(self._campaign)
        if shown != list(self.stocks):
            for group in self._stock_groups:
                self._flow.removeWidget(group)
                discard(group)
            self.stocks = {
                stock: InlineEdit(stock.name, self._controller.text_slot(partial(self._set_stock, stock)))
                for stock in shown
            }
            self._stock_groups = []
            for stock, value in self.stocks.items():
                spend = Button(
                    "Spend", partial(self._controller.do, custom_resources.SpendStock(name=stock.name)), look="chip"
                )
                self._stock_groups.append(framed(row(value, muted(shortened(stock.name.lower(), 20)), spend, gap=4)))
                self._flow.addWidget(self._stock_groups[-1])
        for stock, value in self.stocks.items():
            left = custom_resources.amount_of(self._campaign, stock)
            value.show_value(f"{left:,}", "danger" if left <= stock.warn_at else "")

    def _set_stock(self, stock: Stock, text: str) -> Action:
        return custom_resources.SetStock(
            name=stock.name, amount=read_whole(text, custom_resources.amount_of(self._campaign, stock))
        )

    def _fill_stages(self, menu: QMenu) -> None:
        now = hunger.stretch_now(self._campaign)
        for one in hunger.stretches(self._campaign):
            set_stage = partial(self._controller.do, hunger.SetHunger(stage=one.number))
            item(menu, f"Set to the start of {one.stage.name}", set_stage, checked=one.number == now.number)

    def _fill_lights(self, menu: QMenu) -> None:
        for one in self._campaign.all(Light):
            name = capitalised(shortened(light.light_name(self._campaign, one), 40))
            fill_light_menu(
                self._controller, one.id, menu.addMenu(literal(f"{name}: {light.state_of(self._campaign, one)}"))
            )
        menu.addSeparator()
        menu.addActions([self._commands.action("torch"), self._commands.action("lantern")])
