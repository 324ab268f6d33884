"""Keeps one copy of the built-in content for the whole run, in each game and money that a test asks for.

Most of a new campaign is this content. Rewording, parsing and comparing it again would be most of many a test.
"""

from referee_screen.rules import new_campaign
from referee_screen.rules.core.relabelling import relabelled
from referee_screen.storage import codec

_prepared = {}


def _read_back_as_itself(record):
    """Checks once that its stored text gives an equal record. From then on, that text gives this very record."""
    text = codec.Encoder().record(record)
    assert codec.read_records(record.kind, [(text,)]) == [record]
    codec._content_by_json[record.kind, text] = record


def _relabelled_once(content, was, now):
    key = (was, now, *map(id, content))
    if key not in _prepared:
        made = relabelled(content, was, now)
        _prepared[key] = made, content  # while `content` is kept, its ids stay its own
        for record in made:
            if type(record) in codec._CONTENT and not _is_shared(record):
                _read_back_as_itself(record)
    return _prepared[key][0]


def _is_shared(record):
    return codec._content_by_json.get((record.kind, codec.Encoder().record(record))) is record


def share_content(monkeypatch):
    monkeypatch.setattr(new_campaign, "relabelled", _relabelled_once)
