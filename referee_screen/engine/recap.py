"""A game session's recap for the referee, including what the players were not told."""

from collections.abc import Iterable

from referee_screen.model.journal import Entry, Session, Weight
from referee_screen.players.recap import by_day, plain


def referees_recap(session: Session | None, entries: Iterable[Entry]) -> str:
    """The session's journal as Markdown. Quiet entries are left out, unless the players know of them."""
    kept = (entry for entry in entries if entry.weight is not Weight.QUIET or entry.player_text)
    return by_day(session, sorted(kept, key=lambda entry: entry.id), _words)


def _words(entry: Entry) -> str:
    title, aloud = plain(entry.title), plain(entry.read_aloud)
    where = f"(level {entry.level}, {entry.place.label})"
    return " ".join(filter(None, (title and f"**{title}**", where, aloud and f"*{aloud}*", plain(entry.text))))
