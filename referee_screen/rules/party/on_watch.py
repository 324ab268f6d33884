"""Who is on watch."""

from collections.abc import Iterable

from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.party import Character


def on_watch(campaign: Campaign) -> list[Character]:
    """Anybody on their feet and not on a task. Resting is not one."""
    busy = {who for task in campaign.tasks.tasks if not task.rests for who in task.who}
    return [character for character in campaign.people if character.id not in busy and character.hp > 0]


def call_off_tasks(draft: Draft, characters: Iterable[Character]) -> None:
    """For those who spend the turn on something else."""
    gone = {one.id for one in characters}
    tasks = [task.replace(who=[who for who in task.who if who not in gone]) for task in draft.tasks.tasks]
    draft.edit(draft.tasks, tasks=[task for task in tasks if task.who])


def is_all_rest(campaign: Campaign) -> bool:
    resting = {who for task in campaign.tasks.tasks if task.rests for who in task.who} | {*campaign.tasks.sitting_out}
    return bool(resting) and all(one.id in resting for one in campaign.people)
