"""A character's context menu: checks, saves, tasks and marching order, without opening their sheet."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from referee_screen.model.party import Character, Role
from referee_screen.rules.indoors import tasks
from referee_screen.rules.party import characters, scores
from referee_screen.rules.party.sheet_rolls import RollSkill, SetUsesLeft
from referee_screen.rules.sheets import classes, saves, skills
from referee_screen.rules.town import inheritance
from referee_screen.rules.travel import exploring
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.widgets.basics import item, shortened


def open_sheet(controller: CampaignController, who: int, anchor: QWidget) -> None:
    from referee_screen.ui.forms.character.sheet import CharacterSheet

    CharacterSheet(controller, who, anchor)


def _fill_saves_and_uses(controller: CampaignController, character: Character, menu: QMenu) -> None:
    campaign, do, who = controller.campaign, controller.do, character.id
    for save in saves.listed_saves(campaign):
        number = saves.number_words(campaign, saves.save_number(campaign, character, save))
        item(menu, f"{saves.save_title(save)} ({number})", partial(do, scores.RollSave(who=who, save=save.name)))
    if not campaign.rules.game.saves:
        item(menu, f"Save ({character.save} or over)", partial(do, scores.RollSave(who=who)))
        item(menu, "Save: say it passed", partial(do, scores.RollSave(who=who, passed=True)))
        item(menu, "Save: say it failed", partial(do, scores.RollSave(who=who, passed=False)))
    if theirs := skills.skills_of(campaign, character):
        within = menu.addMenu("Skills")
        for skill in theirs:
            chance = skills.chance_words(skill, skills.chance_in(campaign, character, skill))
            item(within, f"{skill.name} ({chance})", partial(do, RollSkill(who=who, skill=skill.name)))
    for name, left in classes.uses_left(campaign, character).items():
        use = partial(do, SetUsesLeft(who=who, name=name, left=max(0, left - 1)))
        item(menu, f"Use: {shortened(name, 30)} ({left} left)", use).setEnabled(left > 0)


def fill_character_menu(controller: CampaignController, who: int, anchor: QWidget, menu: QMenu) -> None:
    from referee_screen.ui.forms import meeting, party

    campaign, do = controller.campaign, controller.do
    character = campaign.one(Character, who)
    if character.is_gone:
        if character in inheritance.without_heirs(campaign):
            item(menu, "Take on an heir…", partial(meeting.take_heir, controller, anchor, who))
        item(menu, "Bring back", partial(do, characters.SetDead(who=who, dead=False)))
        return
    for score in scores.checkable(campaign):
        item(
            menu,
            f"{score} {saves.check_word(campaign)} ({character.scores.get(score, 'not yet rolled')})",
            partial(do, scores.RollCheck(who=who, score=score)),
        )
    menu.addSeparator()
    _fill_saves_and_uses(controller, character, menu)
    menu.addSeparator()
    item(menu, "Damage, healing, a condition, XP…", partial(party.for_several, controller, anchor, (who,)))
    if character.role is not Role.ANIMAL:
        jobs, doing = menu.addMenu("Task for the next turn"), tasks.task_of(campaign, who)
        item(jobs, "On watch", partial(do, tasks.AssignTask(who=who)), checked=doing is None)
        for task in tasks.usual_tasks(campaign):
            item(
                jobs,
                task.name,
                partial(do, tasks.AssignTask(who=who, task=task)),
                checked=bool(doing and doing.name == task.name),
            )
        item(
            menu,
            "Leads the way",
            partial(do, exploring.SetLeader(who=who)),
            checked=exploring.leader(campaign) == character,
        )
    others, march = [one for one in campaign.living if one.id != who], menu.addMenu("Marches")
    for place, behind in enumerate((None, *others)):
        order = (*(one.id for one in others[:place]), who)
        words = f"Behind {shortened(behind.name, 30)}" if behind else "At the front"
        item(
            march,
            words,
            partial(do, characters.SetMarchingOrder(order=order)),
            checked=campaign.living[place].id == who,
        )
    item(menu, "Mark as dead", partial(do, characters.SetDead(who=who, dead=True)))
