from tests.support.window_fixtures import path, playing, referee

__all__ = ["path", "playing", "referee"]
