"""The words and faces of a moment on the players' screen: a find, a level gained or a death."""

from referee_screen.common.formatting import capitalised, day_of, listed
from referee_screen.model.campaign import Campaign
from referee_screen.model.party import Character
from referee_screen.model.player_screen import MomentKind, PlayerScreenState
from referee_screen.players.view import Face, ShownMoment
from referee_screen.scenes.floor import Pictures

MOST_FACES = 5


def moment_shown(campaign: Campaign, pictures: Pictures) -> ShownMoment | None:
    """The moment to show, if any. Its characters are as they are now, without any who has come back to life."""
    moment = campaign.one(PlayerScreenState).moment
    if moment is None:
        return None
    is_a_death = moment.kind is MomentKind.DEATH
    who = [one for one in campaign.characters if one.id in moment.who and one.dead == is_a_death]
    faces = tuple(Face(one.name, pictures(one.picture) if one.picture else None) for one in who[:MOST_FACES])
    names = listed((one.name for one in who), MOST_FACES)
    bearers = tuple(face for face in faces if face.picture and len(who) == 1)
    match moment.kind:
        case MomentKind.TREASURE:
            return ShownMoment("treasure", "Found", moment.title, moment.detail, bearers)
        case MomentKind.THING:
            return ShownMoment("thing", "Found", moment.title, moment.detail, bearers)
        case MomentKind.ARTIFACT:
            return ShownMoment("artifact", "Found", moment.title, moment.detail)
        case MomentKind.LEVEL if who:
            return ShownMoment("level", "A level gained", names, _what_they_are_now(who), faces)
        case MomentKind.DEATH if who:
            return ShownMoment("death", "Fallen", names, _epitaph(campaign, who), faces)
    return None


def _what_they_are_now(who: list[Character]) -> str:
    if len(who) == 1 and who[0].character_class:
        return f"Now a level {who[0].level} {who[0].character_class}"
    # Of a crowd, only some are named, so the levels cannot be read off against the names.
    numbers = [one.level for one in who]
    levels = [str(level) for level in (sorted(set(numbers)) if len(who) > MOST_FACES else numbers)]
    return f"Now level {levels[0]}" if len(set(levels)) == 1 else f"Now levels {listed(levels, MOST_FACES)}"


def _epitaph(campaign: Campaign, who: list[Character]) -> str:
    if campaign.is_wiped_out:
        return "Nobody is left to tell of it"
    calling = (who[0].character_class or who[0].career) if len(who) == 1 else ""
    died = f"died on day {day_of(campaign.clock.now):,}"
    return capitalised(f"{calling}, {died}" if calling else died)
