from tests.support.window_fixtures import (
    open_page,
    path,
    playing,
    playing_in_full,
    playing_unpeopled,
    referee,
    unsliced,
)

__all__ = ["open_page", "path", "playing", "playing_in_full", "playing_unpeopled", "referee", "unsliced"]
