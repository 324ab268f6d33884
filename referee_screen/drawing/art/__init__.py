"""The pictures of the hexes: composed in a `Sketch`, kept as a `Plan`, and painted by `brushwork`."""

from referee_screen.drawing.art.geometry_cache import DISTRICT_ART, LANDMARK_ART

__all__ = ["DISTRICT_ART", "LANDMARK_ART"]
