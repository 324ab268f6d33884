"""Game sessions, one for each evening of play: beginning and ending them, and writing in the journal by hand."""

from referee_screen.common.errors import Refusal
from referee_screen.model.campaign import Campaign, Counters
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Session, Topic, Weight
from referee_screen.rules.artifacts import studying
from referee_screen.rules.core.action import Action, replace_or_refuse, rule
from referee_screen.rules.core.links import mentions_typed, without_brackets
from referee_screen.rules.core.roller import Dice


def latest_session(campaign: Campaign) -> Session | None:
    return campaign.get(Session, campaign.one(Counters).session)


def is_between_sessions(campaign: Campaign) -> bool:
    session = latest_session(campaign)
    return session is None or session.ended is not None


class BeginSession(Action):
    date: str = ""  # the real one, which the rules cannot know

    def clears_now_panel(self, campaign: Campaign) -> bool:
        return campaign.encounter is None and campaign.question is None


@rule("begin-session")
def begin_session(draft: Draft, action: BeginSession, dice: Dice) -> None:
    if not is_between_sessions(draft):
        raise Refusal("A game session is already under way.")
    counters = draft.one(Counters)
    number = draft.edit(counters, session=counters.session + 1).session
    draft.name_act(f"begin game session {number}")
    draft.put(replace_or_refuse(Session(id=number, began=draft.clock.now), date=action.date))
    draft.log(Topic.SESSION, f"Game session {number} begins", weight=Weight.QUIET)


def begin_session_if_needed(draft: Draft, action: Action, dice: Dice) -> None:
    """Begins a game session when play moves on without one."""
    if action.moves_play_on and is_between_sessions(draft):
        begin_session(draft, BeginSession(), dice)


class EndSession(Action):
    date: str = ""


@rule("end-session")
def end_session(draft: Draft, action: EndSession, dice: Dice) -> None:
    session = latest_session(draft)
    if session is None or session.ended is not None:
        raise Refusal("No game session is under way.")
    draft.name_act(f"end game session {session.id}")
    studying.count_session(draft)
    draft.put(replace_or_refuse(session, ended=draft.clock.now, date=session.date or action.date))
    draft.log(Topic.SESSION, f"Game session {session.id} ends", weight=Weight.QUIET)


class WriteEntry(Action):
    """Writes the referee's own entry in the journal. Its first line is the title."""

    text: str
    for_players: bool = False


@rule("write-entry")
def write_entry(draft: Draft, action: WriteEntry, dice: Dice) -> None:
    title, _, text = action.text.strip().partition("\n")
    if not title:
        raise Refusal("The note is empty.")
    draft.name_act("write in the journal")
    draft.mentioned |= {one.words: one.to for one in mentions_typed(draft, [action.text])}
    player_text = without_brackets(action.text.strip()) if action.for_players else ""
    draft.log(Topic.NOTE, title, text.strip(), player_text=player_text, is_prose=True)
