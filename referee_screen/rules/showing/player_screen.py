"""Putting things on the players' screen and taking them off: handouts, pictures, passages and the map's framing."""

from referee_screen.common.errors import Refusal
from referee_screen.common.markdown import without_marks
from referee_screen.hexes import layout
from referee_screen.hexes.grid import Place
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.player_screen import (
    LARGEST_FLAT,
    LONGEST_PASSAGE,
    MAX_PICTURES,
    SMALLEST_FLAT,
    Framing,
    HandoutPicture,
    HeldView,
    LightShown,
    PlayerScreenState,
    ScreenItem,
)
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice


def _spot(campaign: Campaign) -> tuple[int, Place, int, int] | None:
    """Exactly where the party is, as level, place, site and room, or None in town."""
    party = campaign.party
    return None if party.in_town else (party.level, party.place, party.inside or 0, party.room if party.inside else 0)


def passage_shown(campaign: Campaign) -> str:
    """The passage on the players' screen. One that describes a place is shown only while the party is there."""
    screen = campaign.one(PlayerScreenState)
    return screen.passage if screen.passage_of is None or screen.passage_of == _spot(campaign) else ""


def line_here(campaign: Campaign) -> str:
    """The line to read aloud of the room or the hex that the party is in."""
    if campaign.party.in_town:
        return ""
    if structure := campaign.structure:
        room = structure.room(campaign.party.room)
        return room.read_aloud.strip() if room else ""
    return campaign.here.read_aloud.strip()


def clear_stale_handouts(draft: Draft, action: Action, dice: Dice) -> None:
    """When play moves on, takes down the last open roll, and a passage about a place that the party has left."""
    if not action.moves_play_on:
        return
    screen = draft.one(PlayerScreenState)
    if screen.open_roll:
        draft.edit(screen, open_roll="")
    if screen.passage and not passage_shown(draft):
        draft.edit(screen, passage="", passage_of=None)


class ShowOnScreen(Action):
    item: ScreenItem
    shown: bool


@rule("show-on-screen")
def show_on_screen(draft: Draft, action: ShowOnScreen, dice: Dice) -> None:
    screen = draft.one(PlayerScreenState)
    draft.name_act(f"show the players {action.item}" if action.shown else f"hide {action.item} from the players")
    left_off = [item for item in ScreenItem if (not action.shown if item is action.item else item in screen.left_off)]
    draft.edit(screen, left_off=left_off)


class ShowLight(Action):
    how: LightShown


@rule("show-light")
def show_light(draft: Draft, action: ShowLight, dice: Dice) -> None:
    draft.name_act(f"show the players their light {action.how}")
    draft.edit(draft.one(PlayerScreenState), light=action.how)


class AnimateScreen(Action):
    animated: bool


@rule("animate-screen")
def animate_screen(draft: Draft, action: AnimateScreen, dice: Dice) -> None:
    draft.name_act(f"turn {'on' if action.animated else 'off'} movement on the players’ screen")
    draft.edit(draft.one(PlayerScreenState), animated=action.animated)


class LayScreenFlat(Action):
    """Says that the players' screen lies on the table, and how large it is. None says that it stands up."""

    inches: float | None


@rule("lay-screen-flat")
def lay_screen_flat(draft: Draft, action: LayScreenFlat, dice: Dice) -> None:
    if action.inches is not None and not SMALLEST_FLAT <= action.inches <= LARGEST_FLAT:
        raise Refusal(
            f"The screen must be from {SMALLEST_FLAT} to {LARGEST_FLAT} inches from corner to corner,"
            f" which is {SMALLEST_FLAT * 2.54:g} to {LARGEST_FLAT * 2.54:g} cm."
        )
    draft.name_act("stand the players’ screen up" if action.inches is None else "lay the players’ screen flat")
    draft.edit(draft.one(PlayerScreenState), flat_inches=action.inches)


class FrameMap(Action):
    framing: Framing | HeldView


@rule("frame-map")
def frame_map(draft: Draft, action: FrameMap, dice: Dice) -> None:
    framing = action.framing
    if isinstance(framing, HeldView):
        known = (layout.centre(one.place) for one in draft.known_hexes() if one.level == framing.level)
        across, down = (framing.width + layout.ACROSS) / 2, (framing.height + layout.ACROSS) / 2
        if not any(abs(x - framing.x) < across and abs(y - framing.y) < down for x, y in known):
            raise Refusal("The players know none of the hexes that your map is showing.")
    draft.name_act("frame the players’ map")
    draft.edit(draft.one(PlayerScreenState), framing=framing)


class ShowPassage(Action):
    text: str


@rule("show-passage")
def show_passage(draft: Draft, action: ShowPassage, dice: Dice) -> None:
    text = action.text.strip()
    if not text:
        raise Refusal("Type the words for the players to read.")
    if len(text) > LONGEST_PASSAGE:
        raise Refusal(
            f"That has {len(text):,} letters, and the screen holds {LONGEST_PASSAGE:,}. Show it a part at a time."
        )
    draft.name_act("show a passage")
    draft.edit(draft.one(PlayerScreenState), passage=text, passage_of=None)


class ShowLine(Action):
    """Shows the players the line to read aloud of the room or the hex that the party is in."""


@rule("show-line")
def show_line(draft: Draft, action: ShowLine, dice: Dice) -> None:
    if not (line := line_here(draft)):
        raise Refusal("This place has no line to read aloud. You can type a passage instead.")
    show_passage(draft, ShowPassage(text=without_marks(line)), dice)
    draft.name_act("show the line to read aloud")
    draft.edit(draft.one(PlayerScreenState), passage_of=_spot(draft))


class ShowPicture(Action):
    picture: HandoutPicture


@rule("show-picture")
def show_picture(draft: Draft, action: ShowPicture, dice: Dice) -> None:
    screen, digest = draft.one(PlayerScreenState), action.picture.digest
    others = [one for one in screen.pictures if one.digest != digest]
    if len(others) >= MAX_PICTURES:
        raise Refusal(f"The list holds {MAX_PICTURES} pictures. Take one off it first.")
    picture = next((one for one in screen.pictures if one.digest == digest), action.picture)
    draft.name_act(f"show {picture.name}")
    draft.edit(screen, picture=digest, pictures=(picture, *others))


class ForgetPicture(Action):
    digest: str


@rule("forget-picture")
def forget_picture(draft: Draft, action: ForgetPicture, dice: Dice) -> None:
    screen = draft.one(PlayerScreenState)
    others = [one for one in screen.pictures if one.digest != action.digest]
    if len(others) == len(screen.pictures):
        raise Refusal("That picture is not on the list.")
    draft.name_act("take a picture off the list")
    draft.edit(screen, pictures=others, picture="" if screen.picture == action.digest else screen.picture)


class PutHandoutAway(Action):
    """Takes the passage, the picture, the open roll and the moment off the players' screen."""


@rule("put-handout-away")
def put_handout_away(draft: Draft, action: PutHandoutAway, dice: Dice) -> None:
    draft.name_act("put away what was shown")
    draft.edit(draft.one(PlayerScreenState), passage="", passage_of=None, picture="", open_roll="", moment=None)
