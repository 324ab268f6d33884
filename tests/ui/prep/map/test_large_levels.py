"""What the map editor leaves for the frames after a large change must come out as if it had been done at once."""

from referee_screen.rules.world.level_generation import RollAhead
from referee_screen.scenes.level import referee_scene
from referee_screen.ui.prep import pages
from referee_screen.ui.prep.map import page as map_page
from referee_screen.ui.prep.map.inspectors import level as level_inspector


def test_the_map_and_the_counts_catch_up_with_an_act_and_its_undo(playing, monkeypatch):
    page = playing.workspaces.show_page(pages.MAP)
    page.docks["Level"].raise_()
    inspector, shown = page.level, []
    for step in (lambda: playing.engine.do(RollAhead(level=1)), playing.engine.undo):
        step()
        shown.append(playing.reads(inspector))
    assert "all rolled" in shown[0] and "1 rolled" in shown[1]

    monkeypatch.setattr(map_page, "MANY_CHANGES", 0)
    monkeypatch.setattr(level_inspector, "COUNTED_AT_ONCE", 0)
    for step, words in zip((playing.engine.redo, playing.engine.undo), shown, strict=True):
        step()
        fresh = referee_scene(playing.campaign, 1, overlays=page.editor.overlays)
        playing.qtbot.waitUntil(lambda words=words: playing.reads(inspector) == words)
        playing.qtbot.waitUntil(lambda fresh=fresh: page.map.scene.hexes == fresh.hexes)
