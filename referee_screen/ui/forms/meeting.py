"""Forms for encounters, tasks and the town."""

from pydantic import JsonValue
from PySide6.QtWidgets import QComboBox, QWidget

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import capitalised, day_of
from referee_screen.model.activity import Task
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.encounter import Aspect, CombatSide, Foe
from referee_screen.model.party import Character
from referee_screen.rules.core.action import replace_or_refuse
from referee_screen.rules.core.payments import priced
from referee_screen.rules.core.resource_modes import tracks_coin
from referee_screen.rules.dealings import bribes
from referee_screen.rules.encounters import encounter_edits, meetings, unknown_foes
from referee_screen.rules.fights import attacks, combat, initiative, strikes
from referee_screen.rules.fights.area_effects import ApplyToFighters
from referee_screen.rules.indoors import tasks
from referee_screen.rules.party.characters import EditCharacter
from referee_screen.rules.party.group_actions import Deed
from referee_screen.rules.tables import bestiary
from referee_screen.rules.town import days, henchmen, inheritance
from referee_screen.rules.up_to_date import is_behind
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.fields.players_marks import ONCE_SHOWN, seen_by_players
from referee_screen.ui.forms.shared_widgets import who_field, with_hit_points
from referee_screen.ui.widgets.basics import label, shortened
from referee_screen.ui.widgets.parse_input import read_names, read_whole, read_wound
from referee_screen.ui.widgets.parse_money import read_sum
from referee_screen.ui.widgets.popover import PopoverForm, choice_field, text_field


def start_encounter(controller: CampaignController, anchor: QWidget) -> None:
    what = choice_field((one.name, one.name) for one in bestiary.creatures(controller.campaign))
    what.setEditable(True)
    if typed := what.lineEdit():
        seen_by_players(typed, ONCE_SHOWN)
    what.setMinimumWidth(340)
    what.setCurrentIndex(-1)
    number, line = (
        text_field(hint="A number or dice. Blank is its usual"),
        text_field(hint="Optional: HD 2+1, ML 8, from any game"),
    )
    joining = controller.campaign.encounter and controller.campaign.encounter.round

    def submit() -> None:
        meeting = meetings.StartEncounter(name=what.currentText(), number=number.text(), stat_line=line.text())
        controller.submit(meeting.replace(keep=not is_behind(controller.campaign)))

    fields = (("What", what), ("How many", number), ("Stat line", line))
    PopoverForm(anchor, "More join the fight" if joining else "Start an encounter", fields, "Meet them", submit)


def give_numbers(controller: CampaignController, anchor: QWidget, which: int = 0) -> None:
    creature = meetings.current_encounter(controller.campaign).creatures[which]
    line = text_field(hint="HD 5, AC 5, damage 1d8, ML 9, or a pasted stat block")
    line.setMinimumWidth(380)

    def submit() -> None:
        controller.submit(unknown_foes.GiveNumbers(which=which, stat_line=line.text()))

    PopoverForm(anchor, f"The numbers of {shortened(creature.name, 30)}", [("Stat line", line)], "Keep them", submit)


def overrule_part(controller: CampaignController, anchor: QWidget, aspect: Aspect) -> None:
    part = meetings.current_encounter(controller.campaign).parts[aspect]
    hint = {Aspect.NUMBER: "How many", Aspect.DISTANCE: "Feet", Aspect.DOING: "What they are doing"}
    text = text_field(hint=hint.get(aspect, f"What your {part.dice} shows"))

    def submit() -> None:
        is_words = aspect is Aspect.DOING and text.text().strip() and not text.text().strip().isdigit()
        change = {"words": text.text().strip()} if is_words else {"total": read_whole(text.text())}
        controller.submit(encounter_edits.ChangeEncounterPart.model_validate({"aspect": aspect, **change}))

    PopoverForm(anchor, capitalised(aspect), [("Yours", text)], "Use this", submit)


def bribe(controller: CampaignController, anchor: QWidget) -> None:
    campaign, encounter = controller.campaign, meetings.current_encounter(controller.campaign)
    coin = text_field(hint=f"The purse holds {campaign.rules.money.words(campaign.party.purse)}")

    def submit() -> None:
        controller.submit(bribes.Bribe(coin=read_sum(campaign.rules.money, coin.text())))

    button = f"Pay, and they are {bribes.reaction_once_bribed(encounter)}"
    PopoverForm(anchor, f"Bribe {shortened(encounter.title, 36)}", [("How much", coin)], button, submit)


def edit_foe(controller: CampaignController, anchor: QWidget, foe: Foe) -> None:
    conditions = text_field(", ".join(foe.conditions), "prone, burning")
    name, most = seen_by_players(text_field(foe.name), ONCE_SHOWN), text_field(str(foe.max_hp))

    def submit() -> None:
        changes: dict[str, JsonValue] = {
            "conditions": list(read_names(conditions.text())),
            "name": name.text(),
            "max_hp": read_whole(most.text(), foe.max_hp),
        }
        controller.submit(combat.EditFoe(who=foe.id, changes=changes))

    fields = ("Conditions", conditions), ("Name", name), ("Most hit points", most)
    PopoverForm(anchor, shortened(foe.name, 40), fields, "Keep", submit, is_edit=True)


def own_task(controller: CampaignController, anchor: QWidget) -> None:
    name, who = text_field(hint="Decipher the door"), who_field(controller.campaign.people)

    def submit() -> None:
        controller.submit(
            tasks.AssignTask(who=who.currentData(), task=replace_or_refuse(Task(name="?"), name=name.text()))
        )

    PopoverForm(anchor, "A task of your own", (("Task", name), ("Who", who)), "Assign", submit)


def hire(controller: CampaignController, anchor: QWidget) -> None:
    rules = controller.campaign.rules.town
    animals = ((priced(controller.campaign, f"A {one.name}", one.price), one.name) for one in rules.animal_prices)
    henchman, downtime = priced(controller.campaign, "A henchman", rules.hiring), controller.campaign.rules.downtime
    if downtime.in_use and downtime.wage and tracks_coin(controller.campaign):
        henchman += f", and {controller.campaign.rules.money.words(downtime.wage)} a day below"
    what = choice_field(((henchman, ""), *animals))
    name = seen_by_players(text_field(hint="Blank is whoever turns up"))

    def submit() -> None:
        controller.submit(henchmen.Hire(name=name.text(), animal=what.currentData()))

    PopoverForm(anchor, "Hire", (("Name", name), ("What", what)), "Hire", submit)


def take_heir(controller: CampaignController, anchor: QWidget, of: int | None = None, *, at_once: bool = False) -> None:
    gone = inheritance.without_heirs(controller.campaign) if of is None else [controller.campaign.one(Character, of)]
    name, whose = seen_by_players(text_field(hint="A name is enough")), who_field(gone)

    hired = [
        (f"{shortened(one.name, 30)}, the henchman", one.id) for one in henchmen.could_take_over(controller.campaign)
    ]
    fields: list[tuple[str, QWidget]] = [("Name", name), ("Heir to", whose)]
    who = choice_field((("a new character", None), *hired)) if hired else None
    if who is not None:
        who.currentIndexChanged.connect(lambda index: name.setEnabled(index == 0))
        fields.append(("Who is", who))

    def submit() -> None:
        henchman = who.currentData() if who is not None else None
        controller.submit(
            inheritance.TakeHeir(of=whose.currentData(), name=name.text(), henchman=henchman, anyway=at_once)
        )

    PopoverForm(anchor, "Take on an heir", fields, "Join", submit)


def pass_days(controller: CampaignController, anchor: QWidget) -> None:
    campaign = controller.campaign
    upkeep = days.upkeep_a_day(campaign)
    stay, total = text_field("1" if upkeep else "7"), label()

    def add_up() -> None:
        try:
            count = read_whole(stay.text())
        except Problem:
            count = 0
        cost = f", for {campaign.rules.money.words(count * upkeep)}" if upkeep else ""
        total.setText(f"day {day_of(campaign.clock.now) + count:,}{cost}" if 0 < count <= days.LONGEST_STAY else "")

    stay.textChanged.connect(add_up)
    add_up()
    PopoverForm(
        anchor,
        "Pass days in town",
        [("Days", stay), ("Until", total)],
        "Pass",
        lambda: controller.submit(days.PassDays(days=read_whole(stay.text()))),
    )


def _weapon_field(campaign: Campaign, who: int) -> QComboBox | None:
    """The fighter's attacks, with their next one chosen. None if they have only one."""
    found = strikes.strikes_of(campaign, who)
    if len(found) < 2:
        return None
    field = choice_field(
        (f"{shortened(one.name, 22)}  {strikes.strike_words(campaign, who, one)}", at) for at, one in enumerate(found)
    )
    field.setCurrentIndex(strikes.next_strike(campaign, who))
    return field


def strike(controller: CampaignController, anchor: QWidget) -> None:
    """Damage, healing or an attack, from the keyboard. It begins with the attacker and target on the fight's card."""
    campaign, attention, encounter = controller.campaign, controller.attention, controller.campaign.encounter
    foes = [(with_hit_points(one, 30), one.id) for one in encounter.standing] if encounter else []
    party = [(with_hit_points(one, 30), one.id) for one in (campaign.present if encounter else campaign.living)]
    is_the_foes_go = encounter and encounter.go and encounter.go.side is CombatSide.FOES
    target = choice_field(party + foes if is_the_foes_go else foes + party)
    rolls = encounter is not None and attacks.rolls_attacks(campaign)
    attacker = attention.attacker(campaign) if encounter and encounter.round else None
    damage = text_field(hint="Blank rolls the attack; +3 heals" if rolls else "5, or +3 to heal")
    fields: list[tuple[str, QWidget]] = [("Damage", damage), ("To", target)]
    if attacker:
        target.setCurrentIndex(max(0, target.findData(attention.target(campaign))))
    weapon = _weapon_field(campaign, attacker) if attacker and rolls else None
    if weapon:
        fields.append(("With", weapon))

    def submit() -> None:
        who = target.currentData() or 0
        foe = encounter.foe(who) if encounter else None
        if rolls and not damage.text().strip():
            attack = attention.attack_on(campaign, who)
            if attacker and attack.attacker == attacker:
                attention.aim(campaign, who)
                attack = attack.replace(using=weapon.currentData()) if weapon else attack
            controller.submit(attack)
        elif foe and foe.hp_unknown:  # they are asked for first
            controller.submit(ApplyToFighters(who=(who,), deed=Deed.DAMAGE, amount=read_whole(damage.text())))
        elif foe:
            controller.submit(combat.EditFoe(who=who, changes={"hp": read_wound(damage.text(), foe.hp, foe.max_hp)}))
        else:
            one = campaign.one(Character, who)
            controller.submit(EditCharacter(who=who, field="hp", value=read_wound(damage.text(), one.hp, one.full_hp)))

    if encounter and rolls:
        by = f" by {shortened(initiative.name_of(campaign, encounter, attacker), 30)}" if attacker else ""
        PopoverForm(anchor, f"A blow{by}", fields, "Strike", submit)
    else:
        PopoverForm(anchor, "Damage or healing", fields, "Do it", submit)
