from tests.support.window_fixtures import open_page, path, playing, referee

__all__ = ["open_page", "path", "playing", "referee"]
