"""The commands for the party, its food, its light and its treasure."""

from collections.abc import Iterator

from referee_screen.model.party import Character
from referee_screen.rules.core import resource_modes
from referee_screen.rules.items import treasure
from referee_screen.rules.party import encumbrance, load
from referee_screen.rules.supplies import light, meals
from referee_screen.rules.travel import tasks
from referee_screen.ui import forms
from referee_screen.ui.core.command import Command
from referee_screen.ui.play.commands.group import CommandGroup

EAT = "Party/Eat"
TREASURE = "Party/Treasure"


class PartyCommands(CommandGroup):
    def _commands(self) -> Iterator[Command]:
        campaign, sends, opens = self._campaign, self._sends, self._opens

        def anyone() -> bool:
            return bool(campaign.people)

        def has_light() -> bool:
            return resource_modes.tracks_light(campaign)

        yield Command(
            "check",
            "Roll a check or a save…",
            "Party",
            opens(lambda: forms.party.check_or_save),
            ("K",),
            enabled=anyone,
        )
        tip = "Damage, healing, exhaustion, fatigue, XP, a condition, a check or a save."
        yield Command(
            "several",
            "Damage, heal or roll for several…",
            "Party",
            opens(lambda: forms.party.for_several),
            ("Shift+K",),
            tip,
            enabled=anyone,
        )
        yield Command(
            "complication",
            "A complication…",
            "Party",
            opens(lambda: forms.complication.ComplicationForm),
            ("P",),
            "Cold, heat, a trap or lock, a climb, a portcullis or a disguise.",
            enabled=lambda: anyone() and bool(campaign.rules.complications.kinds),
        )
        yield Command(
            "task", "A task for the next turn…", "Party", opens(lambda: forms.meeting.own_task), enabled=anyone
        )
        yield Command(
            "rest-turn", "Rest a turn", "Party", sends(lambda: tasks.WorkOnTask(task=tasks.REST)), enabled=anyone
        )
        tip = "Lists whoever has more items and fatigue than slots."
        yield Command(
            "audit",
            "Audit what they carry",
            "Party",
            sends(encumbrance.AuditEncumbrance),
            tip=tip,
            shown=lambda: resource_modes.tracks_load(campaign) and not load.counts_load(campaign),
        )
        yield Command(
            "sheet",
            "Open a character sheet…",
            "Party",
            opens(lambda: forms.party.open_sheet),
            tip="Scores, gear, speed, mounts, death and retirement.",
            enabled=lambda: bool(campaign.keyed(Character)),
            starts_group=True,
        )
        yield Command(
            "add-character",
            "New character…",
            "Party",
            opens(lambda: forms.party.add_character),
            ("Ctrl+Shift+N",),
            "One, or several with commas between their names.",
        )
        tip = "Characters of level 0, each with a name, scores and a career."
        yield Command("funnel", "Roll up a funnel…", "Party", opens(lambda: forms.party.roll_up_funnel), tip=tip)
        yield Command(
            "roster", "Import a roster…", "Party", self._import_roster, tip="From a spreadsheet, or a generator’s text."
        )
        yield from self._meals()
        for name, title, run in (
            ("treasure", "Treasure found…", opens(lambda: forms.party.gain_treasure)),
            ("share", "Share out treasure as coin and XP…", opens(lambda: forms.party.share_treasure)),
            ("pool-coin", "Put everybody’s coin in the purse", sends(treasure.PoolCoin)),
        ):
            yield Command(name, title, TREASURE, run, shown=lambda: resource_modes.tracks_coin(campaign))
        yield Command(
            "torch", "Light a torch", "Party", sends(light.LightTorch), ("L",), shown=has_light, starts_group=True
        )
        yield Command("lantern", "Add a lantern", "Party", sends(light.AddLantern), shown=has_light)

    def _import_roster(self) -> None:
        from referee_screen.ui.importing.opening import passing_on
        from referee_screen.ui.importing.roster import RosterImport

        passing_on(RosterImport(self._controller, self._window.centralWidget())).show()

    def _meals(self) -> Iterator[Command]:
        campaign, sends = self._campaign, self._sends

        def matters() -> bool:
            return meals.meals_matter(campaign)

        def buying() -> str:
            return resource_modes.priced(campaign, "Buy a meal", meals.meal_price(campaign))

        def passing_up() -> str:
            cost = meals.cost_of_passing_up(campaign)
            return f"Pass up a chance to eat: {cost} exhaustion each" if cost else "Pass up a chance to eat"

        yield Command("buy-meal", "Buy a meal", EAT, sends(meals.BuyMeal), wording=buying, shown=matters)
        yield Command("steal-meal", "Steal a meal", EAT, sends(lambda: meals.EatFind(stolen=True)), shown=matters)
        yield Command("eat-find", "Eat a find", EAT, sends(meals.EatFind), shown=matters)
        tip = "Flesh-and-blood creatures are edible, and so are companions. A monster chef’s meal gives XP."
        yield Command(
            "butcher",
            "Butcher or cook a creature…",
            EAT,
            self._opens(lambda: forms.party.butcher),
            tip=tip,
            shown=matters,
        )
        yield Command(
            "pass-up-meal", "Pass up a chance to eat", EAT, sends(meals.PassUpMeal), wording=passing_up, shown=matters
        )
