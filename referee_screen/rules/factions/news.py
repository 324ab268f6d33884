"""How the party learns what the factions have done: by being told, or by coming to see for itself."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import DAY
from referee_screen.hexes.grid import Direction
from referee_screen.model.campaign import Campaign, Counters
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.reference import ReferenceKind
from referee_screen.model.story.news import News
from referee_screen.model.story.people import Conversation
from referee_screen.model.world import Faction, Hex
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.links import retold
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.factions import regard
from referee_screen.rules.world import sides

STALE_DAYS = 60


def untold(campaign: Campaign, level: int | None = None) -> list[News]:
    """The news that is going round, on a level or in town: each faction's latest, and each goal lately finished."""
    found, latest = [], set()
    for news in reversed(campaign.all(News) if campaign.rules.factions.in_use else []):
        if campaign.clock.now - news.minute > STALE_DAYS * DAY:
            break
        faction = campaign.get(Faction, news.faction)
        is_going_round = faction and level in (None, faction.level) and (news.is_ending or faction.id not in latest)
        if is_going_round and news.heard is None:
            found.append(news)
        latest.add(news.faction)
    return found


class TellNews(Action):
    news: tuple[int, ...]


@rule("tell-news")
def tell_news(draft: Draft, action: TellNews, dice: Dice) -> None:
    draft.name_act("tell the news")
    fresh = [news for number in sorted(set(action.news)) if (news := draft.one(News, number)).heard is None]
    if not fresh:
        raise Refusal("The party has heard that already.")
    told = [
        draft.edit(one, heard=draft.clock.now, told=retold(draft, one.text, one.mentions, spoken=True)) for one in fresh
    ]
    for news in told:
        regard.pin_offer_of_work(draft, dice, news)
        is_of_a_way = news.is_ending and news.place and news.place.kind is ReferenceKind.SIDE
        if is_of_a_way and news.place and (hex_ := draft.get(Hex, news.place.hex_key)) and _is_the_latest(draft, news):
            sides.learn_side(draft, hex_, Direction(news.place.number))
    text = "\n\n".join(news.told for news in told)
    draft.log(Topic.FACTION, "News", read_aloud=text, player_text=f"News: {text}")
    if conversation := draft.get(Conversation):
        draft.edit(conversation, said=draft.one(Counters).last_entry)


def _is_the_latest(campaign: Campaign, news: News) -> bool:
    """False if the way has changed again since, which old news must not give away."""
    return not any(
        one.id > news.id and one.is_ending and one.place == news.place for one in campaign.keyed(News).values()
    )


def see_changes(draft: Draft) -> None:
    """Shows the party what has changed in its hex while it was away."""
    here = draft.here
    traces = draft.indexed(News, here.key)
    if not (here.remembered or traces):
        return
    for old in here.remembered:
        sides.learn_side(draft, here, old.direction)
    for news in traces:
        draft.edit(news, trace="")
    seen = [
        one for one in here.remembered if not here.is_unmapped_maze or one.direction in (*here.mapped, *here.ways_in)
    ]
    ways = " ".join(_way_words(here, one.direction) for one in seen)
    aloud = retold(draft, traces[-1].trace, traces[-1].mentions, spoken=True) if traces else ""
    cause = retold(draft, traces[-1].text, traces[-1].mentions) if traces else ""
    if aloud or ways:
        title = "Something has happened here"
        player_text = " ".join(filter(None, (f"{title}.", aloud, ways)))
        weight = Weight.ALERT if ways else Weight.PLAIN
        draft.log(
            Topic.FACTION, title, f"{ways} {cause}".strip(), read_aloud=aloud, weight=weight, player_text=player_text
        )


def _way_words(hex_: Hex, direction: Direction) -> str:
    if blockage := hex_.blockage(direction):
        return f"The way {direction.words} is now blocked: {blockage.name.lower()}."
    return f"A way now leads {direction.words}."
