"""What a faction does in its turn about a party that it thinks very well or very ill of."""

from referee_screen.common.formatting import capitalised
from referee_screen.hexes.grid import CENTRE, DIRECTIONS
from referee_screen.model.draft import Draft
from referee_screen.model.reference import Reference, ReferenceKind, to_faction, to_hex, to_person
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.news import News
from referee_screen.model.story.people import Conversation, Person
from referee_screen.model.story.plots import LeadSort
from referee_screen.model.world import Faction
from referee_screen.rules.core.references import is_near, without_room
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.factions import progress, stakes
from referee_screen.rules.people import blanks, leads, plotting
from referee_screen.rules.world import reach

STRONG_FEELING = 2  # an attitude, for or against
_LYING_IN_WAIT = "lying in wait for the party"
_HAS_WORK = "has work for it at"  # by which the news of an offer is known again


def act_on_attitude(draft: Draft, dice: Dice, faction: Faction) -> str:
    """Friends offer work, and enemies lie in wait. Returns the news of it, if there is any."""
    waylaid = _waylay(draft, dice, faction)
    return _offer_work(draft, dice, faction) if faction.attitude >= STRONG_FEELING else waylaid


def _offer_work(draft: Draft, dice: Dice, faction: Faction) -> str:
    leader = draft.get(Person, faction.leader)
    if leader is None or leader.dead or leader.home is None or not draft.rules.people.in_use:
        return ""
    source = to_person(leader.id)
    if any(one.sort is LeadSort.JOB for one in draft.indexed(Lead, ("from", source))):
        return ""
    if plotting.deal_lead(draft, dice, draft.rules.people.jobs, source, leads.start_for(draft, source)) is None:
        return ""
    text = f"{{faction}} sent their thanks to the party, and word that {{leader}} {_HAS_WORK} {{home}}."
    return _report(draft, faction, text, leader=source, home=leader.home)


def pin_offer_of_work(draft: Draft, dice: Dice, news: News) -> None:
    """If news that is being told is an offer that still stands, gives the party a lead to whoever has the job."""
    named = (draft.get(Person, one.to.number) for one in news.mentions if one.to.kind is ReferenceKind.PERSON)
    leader = next(named, None) if _HAS_WORK in news.text and draft.rules.people.in_use else None
    if leader is None or leader.dead or leader.home is None or not leader.home.is_on_the_map:
        return
    source, talking = to_person(leader.id), draft.get(Conversation)
    if (
        not any(one.sort is LeadSort.JOB for one in leads.unheard_from(draft, source))
        or (talking and talking.person == leader.id)
        or any(one.is_open and one.sort is LeadSort.RUMOUR for one in draft.indexed(Lead, ("person", leader.id)))
        or (way := reach.way_to(draft, *leader.home.hex_key)) is reach.Way.NONE
    ):
        return
    title = f"{capitalised(blanks.named(draft, source))} has work at {blanks.named(draft, without_room(leader.home))}"
    lead = Lead(
        id=draft.new_id(),
        title=title[:400],
        target=leader.home,
        person=leader.id,
        mentions=draft.mentions_in(title),
        way_unsure=way is reach.Way.UNSURE,
    )
    leads.hear(draft, dice, draft.put(lead))


def _waylay(draft: Draft, dice: Dice, faction: Faction) -> str:
    """Keeps one gang beside the borehole, on the way that the party last took, for as long as the grudge lasts."""
    beside = (draft.hex(faction.level or 1, CENTRE.beyond(side)) for side in DIRECTIONS)
    ways = [one for one in beside if one and one.visited is not None and not reach.is_fixed(one)]
    is_an_enemy = faction.attitude <= -STRONG_FEELING
    for hex_ in ways:
        if hex_.prepared and (hex_.prepared.faction, hex_.prepared.doing) == (faction.id, _LYING_IN_WAIT):
            if not is_an_enemy:
                draft.edit(hex_, prepared=None)
            return ""
    free = [
        one
        for one in (ways if is_an_enemy else ())
        if not (one.prepared or is_near(draft, to_hex(*one.key)) or stakes.goals_at(draft, one.key))
        and not draft.indexed(Lead, one.key)
    ]
    if not free:
        return ""
    hex_ = max(free, key=lambda one: one.visited or 0)
    progress.post_gang(draft, dice, faction, hex_, _LYING_IN_WAIT)
    text = "{faction} were asking after the party at {place}, and had brought cudgels."
    return _report(draft, faction, text, place=to_hex(*hex_.key))


def _report(draft: Draft, faction: Faction, text: str, **things: Reference) -> str:
    names = {blank: blanks.named(draft, to) for blank, to in (things | {"faction": to_faction(faction.id)}).items()}
    return progress.report(draft, faction, blanks.fill(text, names))
