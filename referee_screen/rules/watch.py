"""Who is on watch."""

from referee_screen.model.campaign import Campaign
from referee_screen.model.party import Character


def on_watch(campaign: Campaign) -> list[Character]:
    """Anybody on their feet and not on a task. Resting is not one."""
    busy = {who for task in campaign.tasks.tasks if not task.rests for who in task.who}
    return [character for character in campaign.people if character.id not in busy and character.hp > 0]
