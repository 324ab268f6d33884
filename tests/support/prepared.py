"""Campaign files that are made once, and copied for each test that starts from one."""

from referee_screen.engine.demo import demo_path
from referee_screen.storage.file.revisions import last_seen, remember_seen
from referee_screen.storage.folders import demo_file
from referee_screen.storage.store import create_file

_files = {}


def prepared_file(path, make_records, name, characters, *, seed, **options):
    """Like `create_file` with what `make_records` gives. All copies have the lineage of the first."""
    key = (make_records, name, tuple(characters), seed, *sorted(options.items()))
    return _made_or_copied(key, path, lambda: create_file(path, make_records(name, characters, seed=seed, **options)))


def prepare_demo():
    demo_file().parent.mkdir(parents=True, exist_ok=True)
    _made_or_copied("demo", demo_file(), demo_path)


def _made_or_copied(key, path, make):
    if key not in _files:
        make()
        _files[key] = path.read_bytes(), last_seen(path)
    else:
        contents, revision = _files[key]
        path.write_bytes(contents)
        remember_seen(path, revision)
    return path
