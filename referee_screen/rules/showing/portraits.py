"""The pictures of characters, people and creatures, each of which is stored by its hash."""

from pydantic import Field

from referee_screen.common.errors import Refusal
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.party import Character
from referee_screen.model.reference import Reference, ReferenceKind, to_character, to_creature, to_person
from referee_screen.model.story.people import Person
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.references import record_of
from referee_screen.rules.core.roller import Dice


def pictured(campaign: Campaign, subject: Reference) -> Character | Person | Creature | None:
    """The record that holds the subject's picture. A creature that is not in the bestiary may be in the encounter."""
    if isinstance(record := record_of(campaign, subject), Character | Person | Creature):
        return record
    met = campaign.encounter.creatures if campaign.encounter and subject.kind is ReferenceKind.CREATURE else ()
    return next((one for one in met if one.name == subject.name), None)


def subjects_of(campaign: Campaign, who: int) -> list[Reference]:
    """Whose pictures a fighter could have, the most particular first: a foe's person, and then its kind."""
    if who > 0:
        return [to_character(who)]
    encounter = campaign.encounter
    if encounter is None or (foe := encounter.foe(who)) is None:
        return []
    kind = to_creature(encounter.creature_of(foe).name)
    return [to_person(foe.person), kind] if foe.person is not None and campaign.get(Person, foe.person) else [kind]


def first_pictured(campaign: Campaign, *subjects: Reference) -> Character | Person | Creature | None:
    """The first of these that has a picture."""
    return next((one for subject in subjects if (one := pictured(campaign, subject)) and one.picture), None)


def picture_of(campaign: Campaign, who: int) -> str:
    """The hash of a fighter's picture, or nothing. Characters have positive ids, and foes negative ones."""
    if found := first_pictured(campaign, *subjects_of(campaign, who)):
        return found.picture
    encounter = campaign.encounter
    return encounter.creature_of(foe).picture if encounter and (foe := encounter.foe(who)) else ""


class SetPicture(Action):
    """Gives a character, person or creature a picture that is already stored, or with none takes theirs away."""

    subject: Reference
    picture: str = Field(default="", pattern="^([0-9a-f]{64})?$")


@rule("set-picture")
def set_picture(draft: Draft, action: SetPicture, dice: Dice) -> None:
    one = pictured(draft, action.subject)
    if one is None:
        raise Refusal("Only a character, a person or a creature that is in the campaign can have a picture.")
    draft.name_act(f"{'change' if action.picture else 'remove'} {one.name}’s picture")
    if isinstance(one, Person):
        draft.edit(one, picture=action.picture, own=True)
    elif draft.get(type(one), one.key):
        draft.edit(one, picture=action.picture)
    if isinstance(one, Creature) and (encounter := draft.encounter):
        copies = [met.replace(picture=action.picture) if met.name == one.name else met for met in encounter.creatures]
        draft.edit(encounter, creatures=copies)
