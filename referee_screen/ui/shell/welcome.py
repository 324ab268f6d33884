"""The page before any campaign is open."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QLinearGradient, QPainter, QResizeEvent
from PySide6.QtWidgets import QFileDialog, QScrollArea, QWidget

from referee_screen.common.errors import Problem
from referee_screen.content.packs.making import contents_of
from referee_screen.content.packs.opening import OpenedPack, open_pack
from referee_screen.content.shipped import DEFAULT, GAMES, OUR_GAME, RULESETS
from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.drawing.base.style import STYLES
from referee_screen.engine.new import make_folder, new_records, unused_path
from referee_screen.hexes.scene import Scene
from referee_screen.hexes.terms import Known
from referee_screen.model.campaign import Campaign
from referee_screen.scenes.level import referee_scene
from referee_screen.storage.folders import campaigns_folder
from referee_screen.storage.store import create_file
from referee_screen.ui.canvas.hex_canvas import HexCanvas
from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.settings import Settings
from referee_screen.ui.core.waiting.worker import run_stoppable
from referee_screen.ui.fields.players_marks import seen_by_players
from referee_screen.ui.fields.selection_fields import TickBox
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import (
    STRETCH,
    Button,
    ElidedLabel,
    bold,
    column,
    framed,
    label,
    row,
    say,
    shortened,
)
from referee_screen.ui.widgets.file_dialogs import choose_pack
from referee_screen.ui.widgets.parse_input import read_names
from referee_screen.ui.widgets.popover import choice_field, text_field
from referee_screen.ui.widgets.typing_keys import ENTER

_GIST = {
    "megadungeon": "a hazard die, lumens of oil, and hunger",
    "event-die": "a die every turn, tasks, and lights that dim",
    "classic": "wandering monsters, torches and rations",
}
BACKDROP_SEED = 11
_NAME, _BLANK_NAME = "The Unclosed City", "My campaign"  # for a campaign that is given none
_PACK_TIP = "A zip with somebody’s setting, or with that of a campaign of yours. You can also drop it here."
_AS_THE_PACK = "As the pack has it"
_PACKS_RULES = "pack"  # stands among the games while a pack that has rules is chosen
_NO_CAMPAIGN, _FORM = "", "New campaign"  # where `Settings.unfinished` keeps what is typed here


class Backdrop(HexCanvas):
    """The map behind the welcome page: a level rolled by the real rules."""

    def __init__(self) -> None:
        rolled = referee_scene(Campaign(new_records("Backdrop", seed=BACKDROP_SEED, roll_ahead=True)), 1)
        lit = {place: replace(hex_, known=Known.EXPLORED) for place, hex_ in rolled.hexes.items()}
        super().__init__(Scene(1, "", lit, rolled.party), STYLES[theme.current().map_style])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.look_at(self.centre, max(130.0, self.width() / 6.5, self.height() / 7))

    def paint_over(self, painter: QPainter) -> None:
        shade, clear = QLinearGradient(0, 0, 180, 0), theme.colour("panel")
        clear.setAlpha(0)
        shade.setStops([(0.0, theme.colour("panel")), (1.0, clear)])
        painter.fillRect(0, 0, 180, self.height(), shade)


class Welcome(QWidget):
    chosen = Signal(Path)

    def __init__(self, settings: Settings, commands: Commands) -> None:
        super().__init__()
        self._folder = campaigns_folder()
        self._settings, left = settings, settings.unfinished.get(_NO_CAMPAIGN, {}).get(_FORM, {})
        self.game = choice_field((title, name) for name, title in GAMES.items())
        self.game.setAccessibleName("Which game?")
        self.game.setCurrentIndex(max(0, self.game.findData(settings.game)))
        self.begin = Button("Begin the delve", self._begin, look="primary")
        self.trouble = label(tone="danger", wrap=True)
        self.trouble.hide()
        self._backdrop = Backdrop()
        self._pack: OpenedPack | None = None
        self._without_pack = self.game.currentData(), False  # the game and Blank, as the referee had them
        self.from_pack = Button("Start from a pack…", self._choose_pack, glyph="sack", look="row", tip=_PACK_TIP)
        self._more = self._other_choices(left)
        self.unfold = Button(pressed=self._toggle_more, look="row")
        self._show_more(any(left.values()))
        new = column(
            column(label("New campaign", tone="muted"), label("Which game?", font=bold(18)), gap=0),
            self.game,
            row(self.unfold, STRETCH),
            self._more,
            row(self.begin, STRETCH),
            row(self.from_pack, STRETCH),
        )
        others = row(
            commands.button("demo", "Try the demo", glyph="play"),
            commands.button("open", "Open a campaign…", glyph="folder-open"),
            STRETCH,
        )
        self.recent = [
            self._recent_button(one.title(settings.recent), Path(one.path))
            for one in settings.recent[:5]
            if Path(one.path).is_file()
        ]
        recent = column(*([label("Recent", font=bold(18)), *self.recent] if self.recent else []), gap=2)
        tagline = label(
            "It keeps the time, the light, the hunger and the map, so that you can look at the players.",
            font=serif(19, italic=True),
            tone="muted",
            wrap=True,
        )
        heading = column(label("Referee Screen", tone="accent", font=serif(46)), tagline, gap=0)
        page = framed(column(STRETCH, heading, self.trouble, new, others, recent, STRETCH, gap=22), "welcome", (48, 16))
        side = QScrollArea(widgetResizable=True)
        side.setWidget(page)
        side.setFixedWidth(500)
        side.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        side.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        layout = row(side, gap=0)
        layout.addWidget(self._backdrop, 1)
        self.setLayout(layout)
        self._show_folder()
        self.game.currentIndexChanged.connect(self._show_choices)

    def _other_choices(self, left: dict[str, str]) -> QWidget:
        """All that has a default, or can be done later."""
        self.name = seen_by_players(text_field(left.get("name", ""), _NAME), "on their exports")
        self.characters = seen_by_players(text_field(left.get("characters", ""), "Brakka, Ilse, Odo"))
        for field in (self.name, self.characters):
            field.textEdited.connect(self._keep_typing)
        self.name.setAccessibleName("Campaign name")
        self.characters.setAccessibleName("Character names")
        self.name.returnPressed.connect(self.characters.setFocus)
        self.characters.returnPressed.connect(self._begin)
        self.ruleset = choice_field((f"{title}: {_GIST[name]}", name) for name, title in RULESETS.items())
        self.ruleset.setAccessibleName("Keeping time")
        tip = "The procedures alone. You bring the tables and creatures, when you like."
        self.blank = TickBox("Blank: none of our factions, creatures or prose", tip)
        self.blank.toggled.connect(self._show_choices)
        self._where = ElidedLabel(tone="muted", font=sans(13))
        muted = partial(label, tone="muted")
        return framed(
            column(
                column(muted("Its name"), self.name, gap=2),
                column(muted("The characters’ names, with commas between"), self.characters, gap=2),
                column(muted("The way of keeping time"), self.ruleset, gap=2),
                self.blank,
                row(self._where, Button("Change…", self._choose_folder, look="chip", tip="Keep it in another folder")),
            )
        )

    def _show_more(self, shown: bool) -> None:
        self._more.setVisible(shown)
        self.unfold.show_icon("chevron-down" if shown else "chevron-right", "muted")
        self.unfold.say("Name, party, keeping time, blank setting")

    def _toggle_more(self) -> None:
        self._show_more(self._more.isHidden())
        (self.game if self._more.isHidden() else self.name).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        choices = self.game, self.ruleset, self.blank
        if event.key() in ENTER and self.focusWidget() in choices:
            self._begin()
        else:
            super().keyPressEvent(event)

    def _recent_button(self, name: str, path: Path) -> Button:
        return Button(shortened(name, 48), lambda: self.chosen.emit(path), glyph="map", look="row", tip=str(path))

    def restyle(self) -> None:
        self._backdrop.show_scene(self._backdrop.scene, STYLES[theme.current().map_style])

    def show_error(self, text: str) -> None:
        say(self.trouble, text)

    def _keep_typing(self) -> None:
        typed = {"name": self.name.text(), "characters": self.characters.text()}
        self._settings.unfinished[_NO_CAMPAIGN] = {_FORM: typed}

    def _show_folder(self) -> None:
        self._where.setText(f"Kept in {self._folder}")

    def _choose_folder(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self, "Keep the campaign in", str(self._folder)):
            self._folder = Path(chosen)
            self._show_folder()

    def _show_choices(self) -> None:
        usual = _BLANK_NAME if self.blank.isChecked() else _NAME
        self.name.setPlaceholderText(self._pack.pack.manifest.name if self._pack else usual)
        is_chosen_here = self.game.currentData() != _PACKS_RULES
        self.ruleset.setEnabled(is_chosen_here)
        self.ruleset.setPlaceholderText(_AS_THE_PACK)
        self.ruleset.setCurrentIndex(max(0, self.ruleset.currentIndex()) if is_chosen_here else -1)

    def _choose_pack(self) -> None:
        if self._pack:
            self._show_pack(None)
        elif path := choose_pack(self, "Start from a pack"):
            self.use_pack(path)

    def use_pack(self, path: Path) -> None:
        """Has the new campaign start from this pack."""
        try:
            self._show_pack(run_stoppable(lambda _: open_pack(path), "Reading the pack"))
        except Problem as problem:
            self.show_error(str(problem))

    def _show_pack(self, opened: OpenedPack | None) -> None:
        if self._pack is None:
            self._without_pack = self.game.currentData(), self.blank.isChecked()
        self._pack, (game, blank) = opened, self._without_pack
        self.game.removeItem(self.game.findData(_PACKS_RULES))
        self.game.setCurrentIndex(self.game.findData(game))
        if opened and opened.pack.rules:
            self.game.insertItem(0, _AS_THE_PACK, _PACKS_RULES)
            self.game.setCurrentIndex(0)
        self.blank.setChecked(blank or (opened is not None and opened.is_a_whole_setting))
        self.from_pack.say(f"From the pack {shortened(opened.pack.title, 36)}" if opened else "Start from a pack…")
        self.from_pack.explain(f"It has {contents_of(opened.pack)}. Click to do without it." if opened else _PACK_TIP)
        self.from_pack.show_icon("x" if opened else "sack")
        self.show_error(" ".join(opened.warnings) if opened else "")
        self._show_more(opened is not None or not self._more.isHidden())
        self._show_choices()

    def _begin(self) -> None:
        if path := self._create():
            self.chosen.emit(path)

    def _create(self) -> Path | None:
        """Makes the campaign's file, or says why it cannot."""
        name, game = self.name.text().strip() or self.name.placeholderText(), self.game.currentData()
        pack, pictures = (self._pack.pack, self._pack.pictures) if self._pack else (None, {})
        if game == _PACKS_RULES:
            game = self._settings.game if self._settings.game in GAMES else OUR_GAME
        elif pack:
            pack = pack.replace(rules=())
        try:
            records = new_records(
                name,
                read_names(self.characters.text()),
                ruleset=self.ruleset.currentData() or DEFAULT,
                game=game,
                blank=self.blank.isChecked(),
                pack=pack,
                with_leads=True,
            )
            make_folder(self._folder)
            path = unused_path(self._folder, name)
            create_file(path, records, pictures.values())
        except Problem as problem:
            self.show_error(str(problem))
            return None
        self._settings.game = game
        self._settings.unfinished.pop(_NO_CAMPAIGN, None)
        return path
