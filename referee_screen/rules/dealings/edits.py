"""Prep of people and leads: the referee's own, changes to any, and rolling one again alone."""

from pydantic import JsonValue

from referee_screen.common.errors import Refusal
from referee_screen.model.draft import Draft
from referee_screen.model.record import FrozenMap
from referee_screen.model.reference import Mentions, Reference, ReferenceKind, to_hex, to_person
from referee_screen.model.story.leads import Lead, LeadState
from referee_screen.model.story.people import Person
from referee_screen.model.story.plots import Errand, LeadSort
from referee_screen.model.world import Faction, Hex
from referee_screen.rules.core import links
from referee_screen.rules.core.action import Action, only_fields, replace_or_refuse, rule
from referee_screen.rules.core.references import exists, hex_of, party_place, rolled_hex
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.people import leads, plotting, residents, targets
from referee_screen.rules.tables.table_rolls import table_named
from referee_screen.rules.world import regions
from referee_screen.rules.world.own_work import with_typed_changes

_PERSON_TEXTS = ("look", "want", "secret", "notes", "wares")
_LEAD_FIELDS = ("title", "text", "sort", "truth", "state", "pay", "due", "source", "target", "thanks")
_PLACES = (ReferenceKind.HEX, ReferenceKind.STRUCTURE, ReferenceKind.ROOM)


def _refuse_unless_in_use(draft: Draft) -> None:
    if not draft.rules.people.in_use:
        raise Refusal("Under these rules there are no people or leads.")


def _refuse_unless_among(draft: Draft, thing: Reference | None, kinds: tuple[ReferenceKind, ...], what: str) -> None:
    if thing and not (thing.kind in kinds and exists(draft, thing)):
        raise Refusal(what)


class NewPerson(Action):
    """Adds one of the referee's own people or, with no name, rolls one."""

    name: str = ""


@rule("new-person")
def new_person(draft: Draft, action: NewPerson, dice: Dice) -> None:
    _refuse_unless_in_use(draft)
    draft.name_act("add a person")
    if action.name.strip():
        draft.put(replace_or_refuse(Person(id=draft.new_id(), name="?", own=True), name=action.name))
    else:
        draft.edit(residents.make_person(draft, dice, draft.rules.people.resident, None), own=True)


class EditPerson(Action):
    person: int
    changes: FrozenMap[str, JsonValue]
    picked: Mentions = ()  # the links that were chosen from a list, since two things may have one name


@rule("edit-person")
def edit_person(draft: Draft, action: EditPerson, dice: Dice) -> None:
    old = draft.one(Person, action.person)
    draft.name_act(f"change {old.name}")
    fields = "name", "name_shown", "creature", "faction", "attitude", "dead", "home", "choices"
    changes = only_fields(action.changes, *fields, *_PERSON_TEXTS)
    # Somebody whom the players have not heard of has no old name to go on being called by.
    person = with_typed_changes(old, changes) if old.known_as else replace_or_refuse(old, **changes)
    if person.faction not in (None, old.faction):
        draft.one(Faction, person.faction)
    if person.home != old.home:
        _refuse_unless_among(
            draft, person.home, (*_PLACES, ReferenceKind.TOWN), "A home is a hex, a structure, a room or town."
        )
        hex_ = rolled_hex(draft, person.home)
        person = person.replace(region=regions.region_at(draft, dice, hex_) if hex_ else None)
    if old.known_as and "name_shown" in changes:
        person = person.replace(known_as=person.players_name or old.known_as)
    mentions = links.mentions_after_editing(
        draft, (*old.mentions, *action.picked), [getattr(person, name) for name in _PERSON_TEXTS]
    )
    draft.put(person.replace(mentions=mentions, own=True, known_dead=person.dead and old.known_dead))


class RemovePerson(Action):
    person: int


@rule("remove-person")
def remove_person(draft: Draft, action: RemovePerson, dice: Dice) -> None:
    person = draft.one(Person, action.person)
    draft.name_act(f"delete {person.name}")
    draft.remove(person)
    for faction in draft.all(Faction):
        if faction.leader == person.id:
            draft.edit(faction, leader=None)


class RerollPerson(Action):
    """Rolls somebody's name, look, want, secret and wares again. Their home, faction and leads stay theirs."""

    person: int


@rule("reroll-person")
def reroll_person(draft: Draft, action: RerollPerson, dice: Dice) -> None:
    _refuse_unless_in_use(draft)
    old = draft.one(Person, action.person)
    draft.name_act(f"roll {old.name} again")
    if old.own and old.met is None and (old.look or old.want or old.secret):
        action.refuse_unless_overridden(f"That would replace what you wrote of {old.name}.")
    elif old.met is not None:
        action.refuse_unless_overridden(f"The party has met {old.name}.")
    traits = residents.rolled_traits(draft, residents.dice_for(dice, "person", draft.new_id()))
    draft.edit(old, **traits, name_shown=True, cover_name="", own=old.own and old.home is None)


class NewLead(Action):
    """Adds a rumour of the referee's own. Until it is given a source, it is the next that anybody tells."""

    title: str


@rule("new-lead")
def new_lead(draft: Draft, action: NewLead, dice: Dice) -> None:
    _refuse_unless_in_use(draft)
    draft.name_act("add a lead")
    lead = replace_or_refuse(Lead(id=draft.new_id(), title="?", own=True), title=action.title.strip())
    lead = lead.replace(mentions=links.mentions_typed(draft, [lead.title]))
    draft.put(lead.replace(target=_first_place_named(draft, lead)))


def _first_place_named(draft: Draft, lead: Lead) -> Reference | None:
    """Where one of the referee's leads points until they say otherwise."""
    named = links.linked_to(draft, f"{lead.text} {lead.title}", lead.mentions)
    return next((to for to in named if to.kind in _PLACES and exists(draft, to)), None)


class EditLead(Action):
    """Changes a lead. "found" stands for the text of its finding. What the players were told stays as it was."""

    lead: int
    changes: FrozenMap[str, JsonValue]
    picked: Mentions = ()  # as for `EditPerson`


@rule("edit-lead")
def edit_lead(draft: Draft, action: EditLead, dice: Dice) -> None:
    old, changes = draft.one(Lead, action.lead), dict(only_fields(action.changes, *_LEAD_FIELDS, "found"))
    draft.name_act(f"change a {old.sort}")
    finding = replace_or_refuse(old.finding, text=changes.pop("found", old.finding.text))
    lead = replace_or_refuse(old, **changes, finding=finding)
    texts = lead.title, lead.text, lead.thanks, finding.text
    lead = lead.replace(mentions=links.mentions_after_editing(draft, (*old.mentions, *action.picked), texts))
    if lead.source != old.source:
        kinds = (*_PLACES, ReferenceKind.TOWN, ReferenceKind.PERSON)
        _refuse_unless_among(draft, lead.source, kinds, "A lead comes from a person, a place or town.")
        lead = _found_at_its_source(draft, lead)
    if lead.target != old.target:
        lead = _pointed_elsewhere(draft, dice, old, lead)
    elif lead.target is None and lead.own:
        lead = lead.replace(target=_first_place_named(draft, lead))
    if finding.text != old.finding.text and lead.target and lead.target.kind is ReferenceKind.ROOM and lead.plot:
        targets.reword_finding(draft, lead)
    if lead.due != old.due:
        lead = lead.replace(days=0, warned=False, told=lead.told and lead.told.replace(due=lead.due))
    if lead.state is LeadState.UNHEARD:
        lead = lead.replace(told=None)
    if lead.state is LeadState.HEARD and lead.told is None:
        leads.hear(draft, dice, draft.put(lead.replace(state=LeadState.UNHEARD)))
        draft.name_act(f"change a {old.sort}")
    else:
        draft.put(lead)


def _found_at_its_source(draft: Draft, lead: Lead) -> Lead:
    if lead.source and lead.source.kind is ReferenceKind.STRUCTURE:  # it is come upon in the open, outside
        lead = lead.replace(source=hex_of(lead.source))
    start = leads.start_for(draft, lead.source) if lead.source else None
    return lead.replace(found_in=hex_of(lead.source) or (to_hex(*start.key) if start else None))


def _pointed_elsewhere(draft: Draft, dice: Dice, old: Lead, lead: Lead) -> Lead:
    """A lead with a target of the referee's choosing. What a rolled one had put at the old target goes."""
    target, person = lead.target, None
    _refuse_unless_among(
        draft, target, (*_PLACES, ReferenceKind.PERSON), "A lead points to a hex, a structure, a room or a person."
    )
    if target and target.kind is ReferenceKind.PERSON:
        person = draft.one(Person, target.number)
        target = person.home
    targets.take_finding_away(draft, old)
    fresh = {
        "reached": False,
        "arrived": False,
        "accomplished": False,
        "thing": None,
        "errand": Errand.VISIT,
        "plot": "",
    }
    lead = lead.replace(target=target, person=person.id if person else None, own=True, is_of_the_secret=False, **fresh)
    return lead.replace(told=lead.told.replace(pin=hex_of(target))) if lead.told and old.own else lead


class RemoveLead(Action):
    lead: int


@rule("remove-lead")
def remove_lead(draft: Draft, action: RemoveLead, dice: Dice) -> None:
    lead = draft.one(Lead, action.lead)
    draft.name_act(f"delete a {lead.sort}")
    if not lead.is_of_the_secret:  # whose hidden place the other clues point to
        targets.take_finding_away(draft, lead)
    draft.remove(lead)


class RerollLead(Action):
    """Deals another lead from the same source in place of this one. What the old one had put in the city goes."""

    lead: int


@rule("reroll-lead")
def reroll_lead(draft: Draft, action: RerollLead, dice: Dice) -> None:
    _refuse_unless_in_use(draft)
    old, rules = draft.one(Lead, action.lead), draft.rules.people
    if old.sort is LeadSort.PROMISE or old.is_of_the_secret:
        raise Refusal("A promise, or a clue to a level’s secret, cannot be rolled again. Change its words instead.")
    if old.own:
        action.refuse_unless_overridden("That would replace a lead of your own.")
    elif old.told:
        action.refuse_unless_overridden("The party has heard that lead.")
    tables = rules.jobs, rules.papers, rules.ways_to_clear, rules.manuals
    table = next(
        (one for one in tables if old.plot and any(row.name == old.plot for row in table_named(draft, one).rows)),
        rules.rumours,
    )
    targets.take_finding_away(draft, old)
    draft.remove(old)
    _remove_if_only_the_leads(draft, old)
    source = old.source or party_place(draft)
    start = (old.found_in and draft.get(Hex, old.found_in.hex_key)) or leads.start_for(draft, source)
    row_name = old.plot if table == rules.ways_to_clear else ""
    new = plotting.deal_lead(draft, dice, table, source, start, row_name=row_name, unlocks=old.unlocks, number=old.id)
    if new is None:
        raise Refusal("There is no other place within reach for it to point to.")
    if old.is_open:
        leads.hear(draft, dice, new)
    draft.name_act(f"roll a {old.sort} again")


def _remove_if_only_the_leads(draft: Draft, lead: Lead) -> None:
    """Removes the person who was made for a lead, unless anything else has come of them."""
    person = draft.get(Person, lead.person)
    if (
        person
        and lead.plot
        and not (person.known_as or person.own or draft.indexed(Lead, ("from", to_person(person.id))))
    ):
        draft.remove(person)
