"""The commands for the party, its food, its light and its treasure."""

from collections.abc import Iterator

from referee_screen.model.party import Character
from referee_screen.rules.core import payments, resource_modes
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.references import party_place
from referee_screen.rules.indoors import looting
from referee_screen.rules.items import carrying, sharing, stowing
from referee_screen.rules.party import encumbrance, load
from referee_screen.rules.supplies import food_sources, light, meals
from referee_screen.ui import forms
from referee_screen.ui.core.command import Command, Only
from referee_screen.ui.play.commands import party_forms
from referee_screen.ui.play.commands.group import CommandGroup

ADD = "Party/Add characters"
EAT = "Party/Eat"
LIGHT = "Party/Light"
TREASURE = "Party/Treasure"


class PartyCommands(CommandGroup):
    def _commands(self) -> Iterator[Command]:
        for group in (self._rolls, self._roster, self._meals, self._lights, self._treasure):
            yield from group()

    def _rolls(self) -> Iterator[Command]:
        campaign, opens, anyone = self._campaign, self._opens, self._anyone
        check = opens(lambda: forms.party.check_or_save)
        yield Command("check", "Roll a check or a save…", "Party", check, ("K",), enabled=anyone)
        yield Command(
            "hurt",
            "Damage or heal a character…",
            "Party",
            opens(lambda: forms.meeting.strike),
            ("Y",),
            "Or click their hit points, and type -5 or +3.",
            enabled=Only("outside an encounter", lambda: anyone() and campaign.encounter is None),
        )
        yield Command("xp", "Award XP…", "Party", opens(lambda: party_forms.award_xp), enabled=anyone)
        tip = "Damage, healing, exhaustion, fatigue, XP, a condition, a check or a save."
        several = opens(lambda: forms.party.for_several)
        yield Command(
            "several", "Damage, heal or roll for several…", "Party", several, ("Shift+K",), tip, enabled=anyone
        )
        yield Command(
            "complication",
            "A complication…",
            "Party",
            opens(lambda: forms.complication.ComplicationForm),
            ("P",),
            "Cold, heat, a trap or lock, a climb, a portcullis or a disguise.",
            enabled=Only(
                "with a character, in rules that have complications",
                lambda: anyone() and campaign.rules.complications.kinds,
            ),
        )
        yield Command(
            "task", "A task for the next turn…", "Party", opens(lambda: forms.meeting.own_task), enabled=anyone
        )

    def _roster(self) -> Iterator[Command]:
        campaign, opens = self._campaign, self._opens
        order, tip = (
            opens(lambda: party_forms.marching_order),
            "The cards in Party stand in this order, from the left.",
        )
        yield Command(
            "marching-order", "Marching order…", "Party", order, tip=tip, enabled=self._anyone, starts_group=True
        )
        yield Command(
            "sheet",
            "Open a character sheet…",
            "Party",
            opens(lambda: forms.party.open_sheet),
            tip="Scores, gear, speed, mounts, death and retirement.",
            enabled=Only(self._anyone.when, lambda: campaign.keyed(Character)),
        )
        add, tip = opens(lambda: forms.party.add_character), "One, or several with commas between their names."
        yield Command("add-character", "New character…", ADD, add, ("Ctrl+Shift+N",), tip)
        tip = "Characters of level 0, each with a name, scores and a career."
        yield Command("funnel", "Roll up a funnel…", ADD, opens(lambda: forms.party.roll_up_funnel), tip=tip)
        tip = "From a spreadsheet, or a generator’s text."
        yield Command("roster", "Import a roster…", ADD, self._import_roster, tip=tip)

    def _lights(self) -> Iterator[Command]:
        def has_light() -> bool:
            return resource_modes.tracks_light(self._campaign)

        yield Command("torch", "Light a torch", LIGHT, self._sends(light.LightTorch), ("L",), shown=has_light)
        yield Command("lantern", "Add a lantern", LIGHT, self._sends(light.AddLantern), shown=has_light)

    def _treasure(self) -> Iterator[Command]:
        campaign, sends, opens = self._campaign, self._sends, self._opens

        def taking() -> Action | None:
            room = campaign.structure.room(campaign.party.room) if campaign.structure else None
            if room and (room.treasure or room.artifact):
                return looting.Loot(room=room.number)
            return carrying.TakeThings() if stowing.items_at(campaign, party_place(campaign)) else None

        def take() -> None:
            if action := taking():
                self._controller.do(action)

        is_here = Only("where treasure or a cache lies", taking)
        yield Command("take-treasure", "Take the treasure here", TREASURE, take, enabled=is_here)
        for name, title, run in (
            ("treasure", "Treasure found…", opens(lambda: forms.party.gain_treasure)),
            ("share", "Share out treasure as coin and XP…", opens(lambda: forms.party.share_treasure)),
            ("pool-coin", "Put everybody’s coin in the purse", sends(sharing.PoolCoin)),
        ):
            yield Command(name, title, TREASURE, run, shown=lambda: resource_modes.tracks_coin(campaign))
        yield Command(
            "audit",
            "Audit what they carry",
            "Party",
            sends(encumbrance.AuditEncumbrance),
            tip="Lists whoever has more items and fatigue than slots.",
            shown=lambda: resource_modes.tracks_load(campaign) and not load.counts_load(campaign),
        )

    def _import_roster(self) -> None:
        from referee_screen.ui.importing.opening import passing_on
        from referee_screen.ui.importing.roster import RosterImport

        passing_on(RosterImport(self._controller, self._window.centralWidget())).show()

    def _meals(self) -> Iterator[Command]:
        campaign, sends = self._campaign, self._sends

        def matters() -> bool:
            return meals.meals_matter(campaign)

        def from_somebody(words: str) -> str:
            """It stays enabled with nobody at hand, since the referee may know of somebody and do it anyway."""
            is_lacking = food_sources.needs_a_source(campaign) and not food_sources.has_source(campaign)
            return f"{words} (nobody here has one)" if is_lacking else words

        def buying() -> str:
            return from_somebody(payments.priced(campaign, "Buy a meal", meals.meal_price(campaign)))

        def passing_up() -> str:
            cost = meals.cost_of_passing_up(campaign)
            return f"Pass up a chance to eat: {cost} exhaustion each" if cost else "Pass up a chance to eat"

        yield Command("buy-meal", "Buy a meal", EAT, sends(meals.BuyMeal), wording=buying, shown=matters)
        steal, title = sends(lambda: meals.EatFind(stolen=True)), "Steal a meal"
        yield Command("steal-meal", title, EAT, steal, wording=lambda: from_somebody(title), shown=matters)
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
