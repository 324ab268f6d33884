"""Earning XP below: for beaten creatures, for coming through a fight, and for a find of treasure."""

from collections.abc import Mapping, Sequence

from referee_screen.common.formatting import listed
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character, Expedition, Role
from referee_screen.model.ruleset.party import on_ladder
from referee_screen.rules.core.action import Action, replace_or_refuse
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.sheets import classes


def shares(campaign: Campaign, amount: int, who: Sequence[Character]) -> dict[int, int]:
    """Each character's share in whole numbers, by id. What is left over goes to nobody."""
    weights = {one.id: campaign.rules.town.henchman_share if one.role is Role.HENCHMAN else 1 for one in who}
    return {one: int(amount * weight / (sum(weights.values()) or 1)) for one, weight in weights.items()}


def add_xp(draft: Draft, who: int, xp: int) -> Character:
    """Adds exactly so much XP or, with less than 0, takes it away."""
    character = draft.one(Character, who)
    return draft.put(replace_or_refuse(character, xp=max(0, character.xp + xp)))


def earn(draft: Draft, each: Mapping[int, int]) -> dict[int, int]:
    """Gives each of these characters so much XP, and what their prime score adds. Returns what each has had."""
    earned = {}
    for who, xp in each.items():
        one = draft.one(Character, who)
        earned[who] = xp * (100 + classes.xp_percent(draft, one)) // 100 if draft.rules.game.has_levels else 0
        add_xp(draft, who, earned[who])
    return earned


def earned_words(campaign: Campaign, earned: Mapping[int, int]) -> str:
    """Such as "27 XP for Ilse. 25 XP each for Odo and Maud."."""
    said = []
    for xp in sorted(set(earned.values()) - {0}, reverse=True):
        names = [campaign.one(Character, who).name for who in earned if earned[who] == xp]
        said.append(f"{xp:,} XP {'each ' if len(names) > 1 else ''}for {listed(names)}.")
    return " ".join(said)


def _those_here(campaign: Campaign) -> list[Character]:
    return [one for one in campaign.present if classes.has_levels(campaign, one)]


def earn_for_a_fight(draft: Draft, creatures_xp: int, note: str = "") -> None:
    """Shares out the XP for the creatures that were beaten, and gives each survivor the game's XP for a fight."""
    here, flat = _those_here(draft), draft.rules.game.fight_xp
    each = {who: share + flat for who, share in shares(draft, creatures_xp, here).items()}
    if (said := earned_words(draft, earn(draft, each))) or (note and here):
        title = f"{creatures_xp:,} XP for the fight" if creatures_xp else "XP for the fight"
        draft.log(Topic.PARTY, title, f"{said} {note}".strip(), player_text=said)


def earn_for_finds(draft: Draft, action: Action, dice: Dice) -> None:
    """In a game that gives XP for each find, gives it for whatever treasure the last rule has found."""
    ladder = draft.rules.game.find_xp
    changes = draft.changed(Expedition) if ladder else []
    found = sum(after.treasure - before.treasure for before, after in changes if before and after)
    if found > 0 and found >= min(rung.lowest for rung in ladder):
        xp = max(0, on_ladder(ladder, found))
        if said := earned_words(draft, earn(draft, dict.fromkeys((one.id for one in _those_here(draft)), xp))):
            draft.log_public(Topic.PARTY, "XP for the find", said)
