"""Makes the manual's pictures from the real program, playing the demo."""

import json
import os
import tempfile
import time
from contextlib import chdir
from pathlib import Path

from PySide6.QtCore import QEvent, QPointF, QSize, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from referee_screen.common.progress import Progress
from referee_screen.engine.new import new_records
from referee_screen.export import exporter
from referee_screen.export.gather import gather
from referee_screen.export.request import ExportRequest, FileFormat
from referee_screen.export.writers.raster import small_picture
from referee_screen.hexes import layout
from referee_screen.hexes.grid import Direction
from referee_screen.model.campaign import Campaign
from referee_screen.model.reference import to_hex, to_person
from referee_screen.model.story.people import Conversation
from referee_screen.model.world import Structure
from referee_screen.rules.dealings.talk import EndTalk, HearLead, Talk, people_at
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.fights.area_effects import ApplyToFighters
from referee_screen.rules.fights.attacks import Attack
from referee_screen.rules.fights.initiative import NextGo
from referee_screen.rules.indoors.rooms import EnterSite
from referee_screen.rules.party.group_actions import Deed
from referee_screen.rules.people.leads import unheard_from
from referee_screen.rules.structures.structure_edits import AddSite
from referee_screen.scenes.floor import no_pictures
from referee_screen.storage.folders import HOME
from referee_screen.ui.canvas.floor_viewer import FloorViewer
from referee_screen.ui.canvas.hex_canvas import HexCanvas
from referee_screen.ui.core.settings import Settings
from referee_screen.ui.players.window import PlayersWindow
from referee_screen.ui.shell.window import Window

PICTURES = Path(__file__).resolve().parents[1] / "docs" / "pictures"
MONITORS = [
    {"name": "TV", "x": 1920, "y": 0, "width": 1280, "height": 720},
    {"name": "laptop", "x": 0, "y": 0, "width": 1920, "height": 1080},
]


def settle(*maps: HexCanvas) -> None:
    while True:
        QApplication.processEvents()
        time.sleep(0.01)
        if all(one.is_still for one in maps):
            return


def save(widget: QWidget, name: str) -> None:
    for _ in range(20):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        settle(*(one for one in widget.findChildren(HexCanvas) if one.isVisible()))
    moving = PlayersWindow, FloorViewer
    while not all(one.is_still for one in (widget, *widget.findChildren(FloorViewer)) if isinstance(one, moving)):
        settle()
    write(widget.grab().toImage(), f"{name}.png")


def write(image: QImage, name: str) -> None:
    if not image.save(str(PICTURES / name), quality=0 if name.endswith(".png") else 85):
        raise SystemExit(f"{name} could not be written to {PICTURES}.")


def export_pictures() -> None:
    """A level that has been stocked: its map, and one of its structures on a page."""
    campaign = Campaign(new_records("The Undercity", seed=5, radius=3, stock=True))
    key = next(one.key for one in campaign.keyed(Structure).values() if 7 <= len(one.rooms) <= 9)
    requests = {
        "map.jpg": ExportRequest(level=1, state_of_play=False, territory=False),
        "sheet.jpg": ExportRequest(FileFormat.PDF, structure=key, gazetteer=True, state_of_play=False),
    }
    for name, request in requests.items():
        sheet = exporter.prepare(gather(campaign, request, no_pictures), request).sheets[0]
        write(small_picture(sheet, QSize(1800, 1500), Progress()), name)


def take_pictures() -> None:
    window = Window(Settings())
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.setGeometry(0, 0, 1600, 980)
    window.start(demo=True)
    table = window.play
    assert table is not None
    table.commands.run("players")
    players = table.players.window
    assert players is not None
    settle(table.map, players.map)
    controller, campaign = table.controller, table.controller.campaign
    table.now.press_first()  # which puts the recap away
    controller.do(Talk(person=people_at(campaign, to_hex(*campaign.here.key))[0].id))
    controller.do(HearLead(lead=unheard_from(campaign, to_person(campaign.one(Conversation).person))[0].id))
    table.map.look_at(QPointF(*layout.centre(campaign.party.place.beyond(Direction.S))), 112)
    save(window, "table")
    save(players, "players")
    controller.do(EndTalk())
    controller.do(AddSite(level=controller.level, place=controller.campaign.party.place, kind="tomb"))
    controller.do(EnterSite(site=controller.campaign.here.sites[-1].number, anyway=True))
    save(window, "structure")
    controller.do(StartEncounter(name="Tallow hog", number="4"))
    asleep = ApplyToFighters(who=(-3,), deed=Deed.CONDITION, condition="asleep", rounds=3)
    for action in (NextGo(), Attack(target=-1), Attack(target=-2), asleep):
        controller.do(action)
    save(window, "fight")
    save(players, "players-fight")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        monitors = Path(home, "monitors.json")
        monitors.write_text(json.dumps({"windowFrameMargins": False, "screens": MONITORS}))
        os.environ |= {HOME: home, "WAKEPY_FAKE_SUCCESS": "1"}  # no real screen is to be held awake
        with chdir(home):  # the colon of a Windows drive would end the option
            app = QApplication(["pictures", "-platform", f"offscreen:configfile={monitors.name}"])
        take_pictures()
        export_pictures()
