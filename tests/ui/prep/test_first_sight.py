"""What a page of Prep shows before the referee has done anything on it."""

import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QIcon, QImage, QPainter
from PySide6.QtWidgets import QAbstractButton, QApplication

from referee_screen.engine.new import new_records
from referee_screen.hexes.grid import Place
from referee_screen.hexes.terms import Stone, Terrain
from referee_screen.model.party import Character
from referee_screen.model.story.pages import Page
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import Faction, Region
from referee_screen.rules.party.characters import SetDead
from referee_screen.rules.world.map_edits import EditHexes, PaintTerrain
from referee_screen.rules.world.territories import EditLand, NewLand
from referee_screen.scenes.level import Overlay
from referee_screen.simulation import job
from referee_screen.ui.importing.dialog import ImportDialog
from referee_screen.ui.prep import pages
from referee_screen.ui.prep.map.page import MapPage
from referee_screen.ui.prep.odds import forecast, generator
from referee_screen.ui.prep.odds.chart import Chart
from referee_screen.ui.prep.odds.page import OddsPage
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.icons import icon
from referee_screen.ui.widgets.invitation import Invitation
from tests.support.game import state
from tests.support.prepared import prepared_file

PATIENCE = 120_000


def on_show(page, kind):
    return [one for one in page.findChildren(kind) if one.isVisible()]


def turn_to(referee, page, name):
    page.bar.setCurrentIndex([page.bar.tabText(n) for n in range(page.bar.count())].index(name))
    referee.settle()
    return page.tabs[name]


@pytest.fixture
def odds(open_page, monkeypatch):
    monkeypatch.setattr(job, "MAX_WORKERS", 1)
    monkeypatch.setattr(forecast, "FIRST_RUNS", 2)
    monkeypatch.setattr(generator, "FIRST_LEVELS", 1)
    return open_page(OddsPage)


def test_no_tab_of_the_odds_shows_an_empty_chart(referee, odds, game):
    game.rule("resources", food={"setting": "ignored"})
    before, titles = state(game.engine), {}

    def is_answered(tab):
        assert all(any(any(one.ys) for one in chart.figure.series) for chart in on_show(tab, Chart))
        return bool(on_show(tab, Chart)) and not (hasattr(tab, "runner") and tab.runner.is_busy)

    for name in ("Dice", "Forecast", "Generator"):
        tab = turn_to(referee, odds, name)
        referee.qtbot.waitUntil(lambda tab=tab: is_answered(tab), timeout=PATIENCE)
        titles[name] = {chart.title.text() for chart in on_show(tab, Chart)}
    assert titles == {
        "Dice": {"The chance of each total"},
        "Forecast": {"Enough light", "Light left", "Encounters"},
        "Generator": {"Reachable from the borehole", "Dead ends", "Terrain mix"},
    }
    assert "a first look, at 2 runs" in odds.tabs["Forecast"].runner.status.text()
    assert "not plotted: “Caught in the dark” and “Exhaustion”." in referee.reads(odds.tabs["Forecast"])
    assert state(game.engine) == before

    assert not turn_to(referee, odds, "Forecast").runner.is_busy  # its answer still holds
    turn_to(referee, odds, "Dice")
    for one in game.campaign.all(Character):
        game.do(SetDead(who=one.id, dead=True))
    tab = turn_to(referee, odds, "Forecast")
    referee.qtbot.waitUntil(lambda: not tab.runner.is_busy)
    assert ("nobody in the party" in referee.reads(tab), on_show(tab, Chart)) == (True, [])


def test_a_first_look_stops_when_its_tab_is_left(referee, odds):
    tab = turn_to(referee, odds, "Generator")
    referee.qtbot.waitUntil(lambda: tab.runner.worker.is_running)
    turn_to(referee, odds, "Dice")
    assert not tab.runner.is_busy
    assert turn_to(referee, odds, "Generator").runner.is_busy


def test_each_empty_page_of_a_blank_campaign_has_one_button_that_begins_it(referee, tmp_path):
    referee.start(prepared_file(tmp_path / "blank.delve", new_records, "Test", (), seed=1, blank=True))

    def begin(page):
        widget = referee.workspaces.show_page(page)
        referee.settle()
        [invitation] = on_show(widget, Invitation)
        [button] = on_show(invitation, QAbstractButton)
        referee.click(button)
        return widget

    for page, kind in ((pages.ARTIFACTS, Artifact), (pages.NOTES, Page), (pages.FACTIONS, Faction)):
        assert (on_show(begin(page), Invitation), len(referee.campaign.keyed(kind))) == ([], 1)
    for page, title in ((pages.TABLES, "Import tables"), (pages.BESTIARY, "Import creatures")):
        [dialog] = on_show(begin(page), ImportDialog)
        assert dialog.windowTitle() == title
        dialog.close()


def test_regions_are_outlined_in_the_colour_of_their_stone_and_never_with_the_factions(playing):
    playing.prepare(NewLand(sort="region", name="The Chill"))
    [region], here = playing.campaign.all(Region), playing.campaign.party.place
    playing.prepare(EditHexes(level=1, places=(here,), changes={"region": region.id}))
    page = playing.workspaces.show_page(pages.MAP)
    playing.settle()
    assert page.map.scene.hexes[here].land is None
    playing.tick(playing.named("Regions"))
    assert page.editor.overlays == Overlay.REGIONS | Overlay.LOCKS
    for stone, hue in ((Stone.SLATE, 1), (Stone.GREENSTONE, 2), (None, region.hue)):
        playing.prepare(EditLand(land=region.id, changes={"stone": stone}))
        assert page.map.scene.hexes[here].land.hue == hue
    page.docks["Factions"].bring_forward()
    playing.settle()
    playing.push("More about them")
    assert playing.workspaces.prep.widget_of(pages.FACTIONS).sheet.isVisible()


def test_the_selection_leaves_the_number_and_the_name_of_its_hex_whole(referee, open_page, game):
    cavern = Place(0, -2)
    game.do(PaintTerrain(level=1, places=(cavern,), terrain=Terrain.CAVERN))
    game.do(EditHexes(level=1, places=(cavern,), changes={"label": "Understreetside"}))
    page = open_page(MapPage)
    canvas, pictures = page.map, []
    canvas.look_at(canvas.centre, 55)
    for place in (cavern, Place(0, 3)):
        page.editor.select([place])
        referee.qtbot.waitUntil(lambda: canvas.is_still, timeout=PATIENCE)
        pictures.append(canvas.grab().toImage())
    selected, plain = pictures
    number = canvas.number_box(cavern)
    assert (selected != plain, selected.copy(number) == plain.copy(number)) == (True, True)
    at, text = max(canvas.names, key=lambda name: name.text.width)
    name = QRectF(0, 0, text.width, text.height - 4)  # less its margins
    name.moveCenter(canvas.transform().map(QPointF(*at)))
    selected, plain = (one.copy(name.toRect()) for one in pictures)
    pixels = [(x, y) for x in range(plain.width()) for y in range(plain.height())]
    line = theme.colour("text")
    assert not [xy for xy in pixels if selected.pixelColor(*xy) == line != plain.pixelColor(*xy)]


def contrast(one, other):
    """The ratio that WCAG defines."""

    def luminance(colour):
        parts = (x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in QColor(colour).getRgbF()[:3])
        return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), parts, strict=True))

    low, high = sorted(map(luminance, (one, other)))
    return (high + 0.05) / (low + 0.05)


@pytest.mark.parametrize("chosen", [theme.LIGHT, theme.DARK], ids=lambda one: one.name)
def test_hints_and_disabled_icons_can_be_seen(qapp, chosen):
    theme.apply_theme(QApplication.instance(), chosen)
    assert min(contrast(chosen.faint, ground) for ground in (chosen.field, chosen.panel, chosen.raised)) >= 4.5
    image = QImage(64, 64, QImage.Format.Format_RGB32)
    image.fill(QColor(chosen.window))
    with QPainter(image) as painter:
        icon("hourglass", "on_accent").paint(painter, image.rect(), mode=QIcon.Mode.Disabled)
    seen = max(contrast(image.pixelColor(x, 16), chosen.window) for x in range(64))
    assert 2 < seen < 0.7 * contrast(chosen.muted, chosen.window)  # but plainly dimmer than one that is enabled
