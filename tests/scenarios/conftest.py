from tests.support.window_fixtures import path, playing, playing_in_full, referee, unsliced

__all__ = ["path", "playing", "playing_in_full", "referee", "unsliced"]
