"""Making a lead from a row of a table: its target is found, its truth rolled, and what it promises put in place."""

from collections.abc import Container

from referee_screen.common.formatting import counted
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.reference import Reference, ReferenceKind, to_faction, to_hex, to_person
from referee_screen.model.rolls import RollKind
from referee_screen.model.story.leads import Lead, Truth
from referee_screen.model.story.people import Person
from referee_screen.model.story.plots import Errand, Finding, LeadPlot
from referee_screen.model.table import Row
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import Faction, Hex
from referee_screen.rules.core.references import record_of, room_of, without_room
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.items import treasure
from referee_screen.rules.people import blanks, residents, targets
from referee_screen.rules.tables import decks
from referee_screen.rules.tables.table_rolls import filled_in, is_unwritten, table_named
from referee_screen.rules.world import reach


def giver_of(campaign: Campaign, source: Reference | None) -> Person | None:
    person = record_of(campaign, source) if source else None
    return person if isinstance(person, Person) else None


def _factions_of(campaign: Campaign, giver: Person | None) -> tuple[Faction | None, Faction | None]:
    faction = campaign.get(Faction, giver.faction if giver else None)
    return faction, campaign.get(Faction, faction.rival if faction else None)


def _suits(campaign: Campaign, row: Row, giver: Person | None, *, may_add_people: bool) -> bool:
    plot, (faction, rival) = row.lead or LeadPlot(), _factions_of(campaign, giver)
    words = row.stored_json(exclude_defaults=True)
    needs = (
        ("{giver}" in words, giver),
        ("{faction}" in words, faction),
        ("{rival}" in words or plot.against_rival, rival),
    )
    has_things = any(one and one.thing for one in (plot.truth, plot.twist, plot.lie)) or plot.gift
    has_choices = any(one and one.choices for one in (plot.truth, plot.twist, plot.lie))
    return (
        all(has_it for is_needed, has_it in needs if is_needed)
        and (may_add_people or not plot.person)
        and (campaign.rules.load.in_use or not has_things)
        and (campaign.rules.choices.in_use or not has_choices)
    )


def deal_lead(
    draft: Draft,
    dice: Dice,
    table_id: str,
    source: Reference,
    start: Hex,
    *,
    row_name: str = "",
    unlocks: Reference | None = None,
    may_add_people: bool = True,
    but: Container[str] = (),
    number: int | None = None,
) -> Lead | None:
    """Makes an unheard lead that points away from the hex `start`. It is None if no row or no place will do.

    It is of no row named in `but`. `number` is the id of a lead that it replaces, so that links to that one follow.
    """
    table, giver = table_named(draft, table_id), giver_of(draft, source)
    if is_unwritten(draft, table.id):
        return None
    rows = [row for row in table.rows if row.name == row_name] if row_name else table.rows
    pile = f"{table.id}/{row_name}" if row_name else table.id
    row = decks.deal_suitable(
        draft, pile, rows, lambda row: row.name not in but and _suits(draft, row, giver, may_add_people=may_add_people)
    )
    if row is None or (way := reach.way_to(draft, *start.key)) is reach.Way.NONE:
        return None
    fresh = draft.new_id()
    dice = residents.dice_for(dice, "lead", fresh)
    if (target := targets.find_target(draft, dice, draft.one(Hex, start.key), row.lead or LeadPlot())) is None:
        return None
    lead = Lead(
        id=number or fresh,
        title="?",
        source=source,
        found_in=to_hex(*start.key),
        target=target,
        unlocks=unlocks,
        plot=row.name,
        way_unsure=way is reach.Way.UNSURE,
    )
    return _written(draft, dice, lead, filled_in(draft, dice, row, RollKind.DETAILS), target, to_hex(*start.key))


def _written(draft: Draft, dice: Dice, lead: Lead, row: Row, target: Reference, origin: Reference) -> Lead:
    plot, giver = row.lead or LeadPlot(), giver_of(draft, lead.source)
    pay, days = (treasure.roll_amount(dice, "lead-terms", "Terms", one or "0") for one in (plot.pay, plot.days))
    person = residents.make_person(draft, dice, plot.person, target) if plot.person else None
    truth, finding = _roll_truth(draft, dice, plot)
    words = _blanks(draft, lead, plot, finding, target, origin, person) | {
        "pay": draft.rules.money.words(pay),
        "days": counted(days, "day"),
    }
    # A row that the referee wrote may be only a rumour's words.
    said = row.text if "{place}" in row.text else f"{row.text} That is in {{place}}, {{way}}."
    text, plot, finding = (
        blanks.fill(said, words),
        blanks.fill_throughout(plot, words),
        blanks.fill_throughout(finding, words),
    )
    things = treasure.make_items(draft, dice, finding.thing, target) if finding.thing and not person else []
    rival = _factions_of(draft, giver)[1] if plot.against_rival else None
    lead = lead.replace(
        **{name: getattr(plot, name) for name in ("sort", "errand", "gift", "reward", "thanks")},
        title=plot.title[:400],
        text=text,
        truth=truth,
        finding=finding,
        thing=things[0].id if things and plot.errand is not Errand.DELIVER else None,
        person=person.id if person else None,
        pay=pay,
        days=days,
        against=rival.id if rival else None,
        mentions=draft.mentions_in(plot.title, text, finding.text, plot.thanks),
    )
    if person:
        draft.edit(person, notes=finding.text, mentions=draft.mentions_in(finding.text))
    else:
        targets.put_finding(draft, dice, lead)
    return draft.put(lead)


def _roll_truth(campaign: Campaign, dice: Dice, plot: LeadPlot) -> tuple[Truth, Finding]:
    rules, face = campaign.rules.people, dice.roll("lead-truth", "Truth", "d6", RollKind.DETAILS)
    if face > rules.true_to and face >= rules.false_from and plot.lie and plot.errand is Errand.VISIT:
        return Truth.FALSE, plot.lie
    if face > rules.true_to and plot.twist:
        changed = {name: value for name, value in plot.twist if value != Finding.model_fields[name].default}
        return Truth.TWISTED, plot.truth.replace(**changed | ({"number": plot.twist.number} if plot.twist.foe else {}))
    return Truth.TRUE, plot.truth


def _blanks(
    draft: Draft,
    lead: Lead,
    plot: LeadPlot,
    finding: Finding,
    target: Reference,
    origin: Reference,
    person: Person | None,
) -> dict[str, str]:
    giver = giver_of(draft, lead.source)
    faction, rival = _factions_of(draft, giver)
    things = {
        "place": without_room(target),
        "giver": giver and to_person(giver.id),
        "person": person and to_person(person.id),
        "faction": faction and to_faction(faction.id),
        "rival": rival and to_faction(rival.id),
    }
    words = {name: blanks.named(draft, thing) for name, thing in things.items() if thing}
    room = room_of(draft, target) if target.kind is ReferenceKind.ROOM else None
    words |= {
        "way": blanks.directions(draft, origin, target),
        "room": blanks.mid_sentence(room.name) if room else "open",
    }
    # What is said names the truth's thing and foe, whatever is really there.
    for name, item in (("thing", plot.truth.thing or finding.thing), ("gift", plot.gift)):
        words |= {name: blanks.mid_sentence(blanks.fill(item.name, words))} if item else {}
    if (foes := plot.truth if plot.truth.foe else finding).foe:
        words["foe"] = blanks.foes_name(draft, foes.foe, foes.number)
    if isinstance(artifact := lead.unlocks and record_of(draft, lead.unlocks), Artifact):
        words["artifact"] = blanks.mid_sentence(artifact.vague_name)
    return words
