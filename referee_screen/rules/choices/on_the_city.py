"""The outcomes that touch the march, the city and its creatures, and the rules themselves."""

from typing import Any

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import amount, duration, listed
from referee_screen.hexes.terms import Known
from referee_screen.model.activity import ActivityKind
from referee_screen.model.choices import EncounterOutcome, NoiseOutcome, RuleOutcome, SignOutcome
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.record import Frozen
from referee_screen.model.rolls import RollKind
from referee_screen.rules.core.action import replace_or_refuse
from referee_screen.rules.core.happenings import offer_choices
from referee_screen.rules.core.references import party_place
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import hazard, meetings, signs, survivors
from referee_screen.rules.items import treasure
from referee_screen.rules.tables import head_counts
from referee_screen.rules.tables.table_rolls import roll_on, setting_of, table_named
from referee_screen.rules.time import activities
from referee_screen.rules.travel import arrival


def shorten_the_march(draft: Draft, turns: int) -> str:
    agenda = draft.agenda
    journey = next((one for one in agenda.activities if one.kind is ActivityKind.JOURNEY), None)
    if journey is None or not journey.left:
        saved = draft.edit(agenda, head_start=agenda.head_start + turns * draft.rules.time.turn_minutes).head_start
        return f"The next march is {duration(saved)} shorter, if they go straight on."
    saved = min(journey.left, turns * draft.rules.time.turn_minutes)
    activities.edit(draft, journey, minutes=journey.minutes - saved)
    return f"The march is {duration(saved)} shorter."


def stir(draft: Draft, dice: Dice, outcome: NoiseOutcome | SignOutcome | EncounterOutcome) -> None:
    """Makes noise, shows a sign or brings an encounter. Nothing stirs in town, or hears through soundproof doors."""
    if draft.party.in_town or draft.is_wiped_out:
        return
    if isinstance(outcome, NoiseOutcome):
        if not (draft.structure and draft.structure.soundproof):
            hazard.roll_hazard(draft, hazard.RollHazard(noise=True), dice)
    elif isinstance(outcome, SignOutcome):
        signs.show_sign(draft, dice, "Something stirs")
    elif outcome.creature.strip():
        meetings.start_encounter(draft, meetings.StartEncounter(name=outcome.creature, number=outcome.number), dice)
    else:
        signs.roll_encounter(draft, signs.RollEncounter(), dice)


def send_away(draft: Draft) -> str:
    """Removes for good the creatures of this room or hex, whether or not the party is meeting them. Wanderers stay."""
    encounter, waiting = draft.encounter, meetings.waiting_here(draft)
    if encounter and encounter.waited:
        meetings.leave(draft, encounter, beaten=True)
        return f"Gone: {encounter.title}."
    if waiting is None:
        return ""
    survivors.set_waiting(draft, party_place(draft), None)
    return f"Gone: {head_counts.waiting_title(draft, waiting)}."


def reveal_hexes(draft: Draft, dice: Dice, how_many: int) -> str:
    """Puts on the players' map the nearest hexes that they do not know, by the ways that can be walked."""
    level, revealed = draft.party.level, list[str]()
    for place in (frontier := [draft.party.place]):
        hex_ = draft.hex(level, place)
        if hex_ is None or hex_.known is Known.ROLLED:
            hex_ = arrival.reveal_hex(draft, dice, level, place, None)
            revealed.append(f"{place.label} {hex_.title} ({hex_.ground})")
        if len(revealed) == how_many:
            break
        frontier += [beyond for side in hex_.exits if (beyond := place.beyond(side)) not in frontier]
    return f"Now on the players’ map: {listed(revealed, 8)}." if revealed else "The party knows every hex in reach."


def change_number(draft: Draft, outcome: RuleOutcome) -> str:
    names, values = outcome.option.split("."), list[Any]([draft.rules])
    for name in names:
        is_an_option = isinstance(values[-1], Frozen) and name in type(values[-1]).model_fields
        values.append(getattr(values[-1], name) if is_an_option else None)
    old = values.pop()
    if not isinstance(old, int | float) or isinstance(old, bool):
        raise Refusal(f"The rules have no number called “{outcome.option}”.")
    new: Any = old + outcome.by
    for holder, name in zip(reversed(values), reversed(names), strict=True):
        new = replace_or_refuse(holder, **{name: new})
    draft.put(new)
    titles = [type(holder).model_fields[name].title for holder, name in zip(values[1:], names[1:], strict=True)]
    return f"{', '.join(titles)}: {amount(old)} → {amount(old + outcome.by)}."


def roll_on_table(draft: Draft, dice: Dice, table_id: str) -> None:
    table = table_named(draft, table_id)
    row = roll_on(draft, dice, table.id, RollKind.ENCOUNTERS, setting=setting_of(draft))
    title = row.name or table.name
    draft.log(Topic.LOCAL, title, row.text, is_prose=True)
    offer_choices(draft, title, row.text, (*row.choices, *treasure.choice_to_take(draft, row)))
