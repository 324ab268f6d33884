"""Who lives where, and where each lead is found and points: looked up once for a whole export."""

from collections import defaultdict

from referee_screen.hexes.grid import CENTRE
from referee_screen.model.campaign import Campaign
from referee_screen.model.reference import Reference, to_hex
from referee_screen.model.story.leads import Lead, LeadState
from referee_screen.model.story.people import Person
from referee_screen.rules.core.references import hex_of

BOREHOLE = to_hex(1, CENTRE)


def found_in(lead: Lead) -> Reference:
    """The hex where a lead is found. The borehole stands for town, and for one that anybody may tell."""
    return hex_of(lead.found_in) or hex_of(lead.source) or BOREHOLE


def standing(lead: Lead) -> str:
    """A lead's sort, truth and state: "rumour, false, heard"."""
    return f"{lead.sort}, {lead.truth}, {lead.state}"


class StoryIndex:
    """People and leads by the reference of a hex. A lead that was withdrawn before it was heard is left out."""

    def __init__(self, campaign: Campaign) -> None:
        self.leads = [one for one in campaign.all(Lead) if one.told or one.state is not LeadState.WITHDRAWN]
        self.residents: defaultdict[Reference, list[Person]] = defaultdict(list)
        self.found: defaultdict[Reference, list[Lead]] = defaultdict(list)
        self.pointing: defaultdict[Reference, list[Lead]] = defaultdict(list)
        for person in campaign.all(Person):
            if person.home:
                self.residents[hex_of(person.home) or BOREHOLE].append(person)
        for lead in self.leads:
            self.found[found_in(lead)].append(lead)
            if (target := hex_of(lead.target)) and lead.state is not LeadState.WITHDRAWN:
                self.pointing[target].append(lead)
