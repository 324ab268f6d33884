"""The outcomes that touch a faction: its attitude, its land and its assets."""

from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import AssetOutcome, AttitudeOutcome, HolderOutcome
from referee_screen.model.draft import Draft
from referee_screen.model.world import Faction
from referee_screen.model.world.factions import MAX_ASSETS
from referee_screen.rules.factions import aims, deeds
from referee_screen.rules.tables.outcome_names import faction_named


def _named_or_holder(campaign: Campaign, name: str) -> Faction | None:
    return faction_named(campaign, name) if name.strip() else campaign.get(Faction, campaign.here.faction)


def change_attitude(draft: Draft, outcome: AttitudeOutcome) -> str:
    """Where factions remember the party, a choice is a deed, and moves them no further than any other."""
    if (faction := _named_or_holder(draft, outcome.faction)) is None:
        return ""
    if draft.rules.factions.in_use:
        attitude = deeds.attitude_after(draft, faction.attitude, outcome.by)
    else:
        attitude = max(-6, min(6, faction.attitude + outcome.by))
    draft.edit(faction, attitude=attitude)
    return f"{faction.name} will react at {attitude:+}."


def change_holder(draft: Draft, outcome: HolderOutcome) -> str:
    faction = faction_named(draft, outcome.faction) if outcome.faction.strip() else None
    if draft.party.in_town or (outcome.faction.strip() and faction is None):
        return ""
    if not aims.can_be_taken(draft, faction, draft.here):
        return "This hex does not change hands."
    draft.edit(draft.here, faction=faction.id if faction else None)
    return f"{faction.name} now hold this hex." if faction else "Nobody holds this hex now."


def change_asset(draft: Draft, outcome: AssetOutcome) -> str:
    """A faction that has all the assets that it can keep gives up its oldest for a new one."""
    if (faction := _named_or_holder(draft, outcome.faction)) is None:
        return ""
    if name := outcome.name.strip():
        assets = [*(one for one in faction.assets if one != name), name]
        draft.edit(faction, assets=assets[-MAX_ASSETS:])
        lost = "".join(f", in place of {one}" for one in assets[:-MAX_ASSETS])
        return f"{faction.name} now have {name}{lost}."
    if not faction.assets:
        return ""
    draft.edit(faction, assets=faction.assets[:-1])
    return f"{faction.name} lose {faction.assets[-1]}."
