"""Forms for the party: joining it, acts for several, meals and treasure."""

from PySide6.QtWidgets import QWidget

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import capitalised
from referee_screen.model.campaign import Campaign
from referee_screen.model.party import Role
from referee_screen.rules.core import resource_modes
from referee_screen.rules.core.action import replace_or_refuse
from referee_screen.rules.items import sharing, treasure
from referee_screen.rules.party import scores
from referee_screen.rules.party.characters import AddCharacters, Recruit, sharers
from referee_screen.rules.party.funnel import RollUpFunnel
from referee_screen.rules.party.group_actions import COUNTED, ApplyToGroup, Deed
from referee_screen.rules.party.sheet_rolls import RollSkill
from referee_screen.rules.sheets import saves
from referee_screen.rules.supplies import meals
from referee_screen.rules.tables import bestiary
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.fields.players_marks import seen_by_players
from referee_screen.ui.forms.shared_widgets import DifficultyField, Several, number_or_dice, scrolled, tick, who_field
from referee_screen.ui.widgets.parse_input import read_names, read_whole
from referee_screen.ui.widgets.parse_money import read_sum
from referee_screen.ui.widgets.popover import PopoverForm, choice_field, text_field

_SKILL = "skill"  # stands beside the deeds in a list of rolls


def add_character(controller: CampaignController, anchor: QWidget) -> None:
    name = seen_by_players(text_field(hint="A name is enough. Or several, with commas"))
    name.setMinimumWidth(300)
    animals = [one.name for one in controller.campaign.rules.town.animal_prices]
    role = choice_field(
        (("a player character", ""), ("a henchman", Role.HENCHMAN.value), *((f"a {one}", one) for one in animals))
    )

    def submit() -> None:
        kind = role.currentData()
        like = (
            Recruit(name="", role=Role.ANIMAL, ancestry=kind)
            if kind in animals
            else Recruit(name="", role=kind or Role.PLAYER)
        )
        if classes and like.role is not Role.ANIMAL:
            like = like.replace(character_class=kind_of.currentData(), level=read_whole(level.text()))
        controller.submit(AddCharacters(recruits=tuple(like.replace(name=one) for one in read_names(name.text()))))

    fields: list[tuple[str, QWidget]] = [("Name", name), ("Who is", role)]
    if classes := controller.campaign.rules.game.classes:
        kind_of, level = (
            choice_field((("not yet chosen", ""), *((one.name, one.name) for one in classes))),
            text_field("1"),
        )
        fields += [("Class", kind_of), ("Level", level)]
    PopoverForm(anchor, "New character", fields, "Add", submit)


def roll_up_funnel(controller: CampaignController, anchor: QWidget) -> None:
    usual = RollUpFunnel(count=16, hit_points="1d4")
    count, hit_points = text_field(str(usual.count)), text_field(usual.hit_points)

    def submit() -> None:
        controller.submit(replace_or_refuse(usual, count=read_whole(count.text()), hit_points=hit_points.text()))

    PopoverForm(anchor, "Roll up a funnel", (("How many", count), ("Hit points", hit_points)), "Roll them", submit)


def check_or_save(controller: CampaignController, anchor: QWidget) -> None:
    campaign = controller.campaign
    who = who_field(campaign.living)
    who.addItem("Everyone", 0)
    skills = ((one.name, f"{_SKILL}/{one.name}") for one in campaign.rules.game.skills)
    what, difficulty = choice_field((*_rolls(campaign), *skills)), DifficultyField(campaign)

    def submit() -> None:
        (deed, _, name), one, needs = what.currentData().partition("/"), who.currentData(), difficulty.value()
        if deed == _SKILL:
            if not one:
                raise Problem("A skill is rolled by one character. Choose who.")
            controller.submit(RollSkill(who=one, skill=name))
        elif not one:
            everyone = tuple(one.id for one in campaign.living)
            controller.submit(ApplyToGroup(who=everyone, deed=deed, words=name, difficulty=needs))
        elif deed == Deed.CHECK:
            controller.submit(scores.RollCheck(who=one, score=name, difficulty=needs))
        else:
            controller.submit(scores.RollSave(who=one, save=name, difficulty=needs))

    PopoverForm(anchor, "A check or a save", (("Who", who), ("Rolls", what), *difficulty.lines), "Roll", submit)


def _rolls(campaign: Campaign) -> list[tuple[str, str]]:
    """Every check and save of the game, each with its deed and its name as "save/Reflex"."""
    checks = [(f"{one} {saves.check_word(campaign)}", f"{Deed.CHECK}/{one}") for one in scores.checkable(campaign)]
    named = [(saves.save_title(one), f"{Deed.SAVE}/{one.name}") for one in saves.listed_saves(campaign)]
    return checks + (named if campaign.rules.game.saves else [("Save", f"{Deed.SAVE}/")])


def for_several(controller: CampaignController, anchor: QWidget, chosen: tuple[int, ...] | None = None) -> None:
    campaign = controller.campaign
    deeds = [
        deed
        for deed in (*COUNTED, Deed.CONDITION, Deed.CURE)
        if deed is not Deed.FATIGUE or resource_modes.tracks_load(campaign)
    ]
    names = {Deed.CONDITION: "A condition", Deed.CURE: "The end of a condition"}
    what = choice_field(
        (
            *((names.get(deed, capitalised(deed)), f"{deed}/") for deed in deeds),
            *_rolls(campaign),
            ("Death", f"{Deed.DEATH}/"),
        )
    )
    amount, who = text_field(), Several(campaign.living, chosen)

    def deed() -> Deed:
        return Deed(what.currentData().partition("/")[0])

    def explain() -> None:
        named = deed() in (Deed.CONDITION, Deed.CURE)
        amount.setEnabled(named or deed() in COUNTED)
        example = "poisoned" if named else "3, -1, or dice for each such as 1d6"
        amount.setPlaceholderText(example if amount.isEnabled() else "")

    def submit() -> None:
        words = what.currentData().partition("/")[2] if deed() in (Deed.CHECK, Deed.SAVE) else amount.text()
        size = number_or_dice(amount.text()) if deed() in COUNTED else 1
        controller.submit(ApplyToGroup(who=who.chosen, deed=deed(), amount=size, words=words))

    what.currentIndexChanged.connect(explain)
    explain()
    PopoverForm(
        anchor, "For one, some or all", (("What", what), ("How much", amount), ("Who", scrolled(who))), "Do it", submit
    )


def open_sheet(controller: CampaignController, anchor: QWidget) -> None:
    from referee_screen.ui.forms.character.sheet import CharacterSheet

    who = who_field(controller.campaign.characters)

    def submit() -> None:
        form.close()
        CharacterSheet(controller, who.currentData(), anchor)

    form = PopoverForm(anchor, "A character sheet", [("Whose", who)], "Open", submit)


def butcher(controller: CampaignController, anchor: QWidget) -> None:
    campaign = controller.campaign
    what = choice_field(
        (
            *((f"{one.name}, dead", one.id) for one in meals.uneaten_dead(campaign)),
            *((one.name, one.name) for one in bestiary.creatures(campaign)),
        )
    )
    what.setEditable(True)
    hp, chef = text_field(hint="Rolled if left blank"), who_field(meals.chefs(campaign))
    chef.addItem("Nobody", None)

    def submit() -> None:
        chosen = what.itemData(what.findText(what.currentText()))
        if not what.currentText().strip():
            raise Problem("Say what is being eaten.")
        controller.submit(
            meals.Butcher(
                companion=chosen if isinstance(chosen, int) else None,
                creature=what.currentText(),
                hp=read_whole(hp.text()) if hp.text().strip() else None,
                chef=chef.currentData(),
            )
        )

    PopoverForm(
        anchor, "Butcher a meal", (("What", what), ("Its hit points", hp), ("Monster chef", chef)), "Eat", submit
    )


def gain_treasure(controller: CampaignController, anchor: QWidget) -> None:
    money = controller.campaign.rules.money
    coin, what = text_field(hint="500"), text_field(hint="A silver ewer")

    def submit() -> None:
        controller.submit(treasure.GainTreasure(coin=read_sum(money, coin.text()), what=what.text().strip()))

    PopoverForm(anchor, "Treasure found", ((f"Worth, in {money.field_coin}", coin), ("What", what)), "Take it", submit)


def share_treasure(controller: CampaignController, anchor: QWidget) -> None:
    party, money = controller.campaign.party, controller.campaign.rules.money
    coin, who = (
        text_field(money.to_edit(party.haul) if party.haul else ""),
        Several(controller.campaign.people, [one.id for one in sharers(controller.campaign)]),
    )
    as_coin = tick("Hand out the coin as well as the XP", ticked=True)

    def submit() -> None:
        if not who.chosen:
            raise Problem("Tick at least one character.")
        controller.submit(
            sharing.ShareTreasure(coin=read_sum(money, coin.text()), who=who.chosen, as_coin=as_coin.isChecked())
        )

    PopoverForm(
        anchor,
        "Share out treasure",
        ((f"Sum, in {money.field_coin}", coin), ("Between", scrolled(who)), ("", as_coin)),
        "Share",
        submit,
    )
