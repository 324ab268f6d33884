from referee_screen.hexes import layout
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Place, hexagon


def test_hexes_are_numbered_column_then_row_from_the_borehole():
    assert CENTRE.label == "5050"
    assert [CENTRE.beyond(side).label for side in DIRECTIONS] == ["5049", "5149", "5150", "5051", "4950", "4949"]
    assert [Place(54, -40).label, Place(-53, 27).label, Place(-45, 0).label] == ["104.37", "-3.50", "0527"]


def test_every_hex_of_a_large_level_has_its_own_number():
    places = list(hexagon(60))
    assert len({place.label for place in places}) == len(places) == 10_981


def test_a_point_belongs_to_the_hex_it_is_drawn_in():
    for place in hexagon(3):
        x, y = layout.centre(place)
        assert all(layout.place_at(x + 0.97 * dx, y + 0.97 * dy) == place for dx, dy in layout.CORNERS)
        for side in DIRECTIONS:
            dx, dy = layout.towards(side, 51)
            assert layout.place_at(x + dx, y + dy) == place.beyond(side)
