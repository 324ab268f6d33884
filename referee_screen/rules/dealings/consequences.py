"""The hook for people, leads and factions after every rule. It also makes those that the party is about to need."""

from referee_screen.common.formatting import listed
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.encounter import Encounter
from referee_screen.model.journal import Topic
from referee_screen.model.party import Party
from referee_screen.model.reference import to_faction
from referee_screen.model.story.leads import Lead, LeadState
from referee_screen.model.story.people import Conversation
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.things.item import Cache
from referee_screen.model.world import Hex, Level
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.links import link
from referee_screen.rules.core.references import party_place
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.dealings import errands, talk
from referee_screen.rules.encounters import signs
from referee_screen.rules.factions import deeds, meddling, news, seats, turns
from referee_screen.rules.people import leads, mending, residents, secrets
from referee_screen.rules.tables.table_rolls import is_unwritten


def apply_consequences(draft: Draft, action: Action, dice: Dice) -> None:
    rules, party, was = draft.rules, draft.party, draft.before(Party) or draft.party
    if not party.in_town:
        news.see_changes(draft)
    signs.leave_the_stalker_behind(draft)
    if not (rules.people.in_use or rules.factions.in_use or rules.regions.in_use):
        return
    name, dice = draft.act_name, dice.unattended()
    if is_unwritten(draft.base, draft.base.rules.people.level_secrets):
        _let_levels_have_secrets(draft)
    has_arrived = (party.level, party.place, party.in_town) != (was.level, was.place, was.in_town)
    if has_arrived and (party.level != was.level or party.in_town):
        _lose_the_stalker(draft)
    if (old := draft.before(Encounter)) and (draft.encounter is None or draft.encounter.entry != old.entry):
        _after_encounter(draft, dice, old, draft.get(Hex, (was.level, was.place)) or draft.here)
    meddling.notice_changes(draft, dice)
    if not party.in_town and (has_arrived or action.moves_play_on):
        prepare_surroundings(draft, dice, has_left_town=was.in_town)
        if party.level != was.level and all(one.visited is None for one in draft.base.hexes(party.level)):
            _introduce_the_level(draft)
    if rules.people.in_use:
        if not draft.base.rules.people.in_use:  # no edit has been followed while they were off
            mending.mend_all(draft, dice)
        _follow_leads(draft, dice)
        if has_arrived:
            errands.stop_to_hand_in(draft)
    if draft.get(Conversation) and (
        has_arrived or (draft.encounter and draft.encounter.round) or not talk.talking_to(draft)
    ):
        draft.remove(draft.one(Conversation))
    draft.name_act(name)


def prepare_surroundings(draft: Draft, dice: Dice, *, has_left_town: bool = False) -> None:
    """Makes whatever the party's level and hex do not have yet."""
    rules, level = draft.rules, draft.one(Level, draft.party.level)
    is_the_start = not any(one.has_secret for one in draft.keyed(Level).values())
    prepare_level(draft, dice, level)
    residents.populate_hex(draft, dice, draft.here)
    if rules.people.in_use:
        leads.locate_ways_to_clear(draft, dice, draft.here)
        if has_left_town or is_the_start:
            leads.leave_town_with_leads(draft, dice)


def prepare_level(draft: Draft, dice: Dice, level: Level) -> None:
    if draft.rules.factions.in_use:
        seats.seat_factions(draft, dice, level.number)
    if draft.rules.people.in_use and not level.has_secret:
        secrets.place_secret(draft, dice, level)


def _introduce_the_level(draft: Draft) -> None:
    """Tells the referee who is at work on a level that the party has just reached, and where its clues lie."""
    level = draft.one(Level, draft.party.level)
    factions = [link(draft, to_faction(one.id)) for one in turns.at_work(draft) if one.level == level.number]
    clues = (one.source for one in draft.indexed(Lead, LeadState.UNHEARD) if one.is_of_the_secret)
    places = [link(draft, one) for one in clues if one and one.is_on_the_map and one.hex_key[0] == level.number]
    said = (
        f"At work here: {listed(factions)}." if factions else "",
        f"Clues to its secret: in {listed(places)}." if places else "",
    )
    if text := " ".join(filter(None, said)):
        draft.log(Topic.FACTION, f"New ground: {level.name}", text)


def _let_levels_have_secrets(draft: Draft) -> None:
    """Marks every level as needing its secret, once a table of secrets has been written."""
    if not is_unwritten(draft, draft.rules.people.level_secrets):
        for level in draft.levels:
            draft.edit(level, has_secret=False)


def _lose_the_stalker(draft: Draft) -> None:
    if draft.rules.people.in_use and (name := signs.stalking(draft.base)):
        text = f"{name} will not follow the party {'up to town' if draft.party.in_town else 'to another level'}."
        draft.log(Topic.SIGN, "What was stalking the party gives up", text)
        draft.edit(draft.hazard, stalker=None)
    draft.edit(draft.hazard, sighted=())


def _after_encounter(draft: Draft, dice: Dice, encounter: Encounter, where: Hex) -> None:
    name = encounter.creatures[0].name
    draft.edit(draft.hazard, sighted=[one for one in draft.hazard.sighted if one != name])
    talk.record_fates(draft, encounter)
    if draft.rules.factions.in_use:
        deeds.react_to_killing(draft, encounter, where)
        meddling.reckon_goals(draft, dice, encounter, where)
    if conversation := draft.get(Conversation):
        draft.remove(conversation)


def _follow_leads(draft: Draft, dice: Dice) -> None:
    if structure := draft.structure:
        leads.leave_a_paper(draft, dice, structure)
    for old, cache in draft.changed(Cache):
        if old and old.robbed and not (cache and cache.robbed) and old.place == party_place(draft):
            leads.track_robbers(draft, dice, old)
    for before, artifact in draft.changed(Artifact):
        is_a_find = artifact and artifact.found and not artifact.understood and before and not before.found
        if (
            artifact
            and is_a_find
            and (lead := leads.locate_manual(draft, dice, artifact, party_place(draft)))
            and not lead.is_open
        ):
            leads.hear(draft, dice, lead)
    mending.mend(draft, dice)
    if not draft.party.in_town:
        errands.point_out_targets(draft)
    errands.follow_leads(draft, dice)
