"""Giving things to somebody outside the party."""

from pydantic import Field

from referee_screen.common.errors import Refusal
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.reference import to_person
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.people import Person
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.links import link
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.dealings import errands, talk
from referee_screen.rules.items import stowing
from referee_screen.rules.items.gear_lists import remove_item
from referee_screen.rules.people.things_owed import things_at_hand, things_owed


class GiveAway(Action):
    """Gives things to a person. One that they were owed finishes its job, or keeps its promise."""

    items: tuple[int, ...] = Field(min_length=1)
    person: int


@rule("give-away")
def give_away(draft: Draft, action: GiveAway, dice: Dice) -> None:
    person = draft.one(Person, action.person)
    things = [item for item in things_at_hand(draft) if item.id in action.items]
    if len(things) < len(set(action.items)):
        raise Refusal("The party can give away only what it carries.")
    if not errands.is_at_hand(draft, person):
        action.refuse_unless_overridden(f"{person.name} is not here.")
    name = f"give {stowing.things_words(draft, things, 2)} to {person.name}"
    for number, item in things_owed(draft).items():
        payer = errands.payer_of(draft, draft.one(Lead, number))
        if item in things and payer and payer.id == person.id:
            errands.finish_lead(draft, errands.FinishLead(lead=number, anyway=action.anyway), dice)
            things.remove(item)
    if things:
        words = stowing.things_words(draft, things)
        for item in things:
            remove_item(draft, item)
        talk.remember(draft, person, f"The party gave them “{words}”.")
        draft.log(
            Topic.PERSON,
            f"Given to {link(draft, to_person(person.id))}: {words}",
            player_text=f"Given to {person.known_as or 'somebody'}: {words}.",
        )
    draft.name_act(name)
