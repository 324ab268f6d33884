"""The fight: its plan beside the fighters, with the order of play above and the last blow below."""

from collections.abc import Iterator

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QMenu

from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.drawing.base.style import STYLES
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.encounters.encounter import Encounter, Rout
from referee_screen.model.party import Character, Light, Party
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.story.people import Person
from referee_screen.model.things.item import Item
from referee_screen.model.world import Structure
from referee_screen.rules.encounters import meetings, survivors
from referee_screen.rules.fights import attacks, initiative
from referee_screen.rules.fights.positions import MoveToken
from referee_screen.rules.indoors import split_party
from referee_screen.rules.sheets import creature_words
from referee_screen.rules.travel import pursuit
from referee_screen.scenes.tokens import referee_fight
from referee_screen.ui.canvas.fight_canvas import FightCanvas
from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.forms import meeting
from referee_screen.ui.play.centre.fight.fighter_row import FighterRow
from referee_screen.ui.play.centre.fight.up_card import UpCard
from referee_screen.ui.play.centre.page import CentrePage
from referee_screen.ui.play.commands.fight import DEPTH, END, METHOD
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import (
    STRETCH,
    Button,
    ElidedLabel,
    bold,
    column,
    discard,
    empty,
    framed,
    label,
    row,
    say,
    scrolling,
    set_look,
    shortened,
)
from referee_screen.ui.widgets.flow import Flow
from referee_screen.ui.widgets.slices import Slices

_SIDE_WIDTH = 390
_ROOMY_FROM = 600  # the page's height from which the foes are listed below the party, and not beside it
_MOST_GOES, _MOST_GOES_IF_ROOMY = 4, 6  # of a longer order, only the next few are listed
# A row takes some milliseconds to make, so those that are scrolled out of sight are made after the first frame.
_ROWS_AT_ONCE, _ROWS_IN_A_SLICE, _BETWEEN_SLICES_MS = 11, 2, 10
_USUAL_FOES = 6
_HINT = "Click a name and type the damage, or +3 to heal. {blow} attacks. Up and Down aim; Left and Right choose who."
_HINT_IF_NOT_ROLLED = "Click a name and type the damage. To have attacks rolled for you: … › Attacks are resolved."


class FightPage(CentrePage):
    watches = (Encounter, Character, Ruleset, Rout, Light, Party, Structure, Item, Creature, Person)

    def __init__(self, controller: CampaignController, commands: Commands) -> None:
        super().__init__()
        self._controller, self._commands = controller, commands
        self.attention = controller.attention
        self._moment: tuple[object, ...] = ()  # of the fight, when the attacker was chosen
        self._acting_id: int | None = None
        self._is_roomy = False
        self.rows: dict[int, FighterRow] = {}  # by id: a character's is positive and a foe's negative
        self._goes: list[tuple[str, bool, bool]] = []  # each one's words, and whether it is over or is now
        self._later_rows = Slices(self)
        self.setObjectName("panel")
        self._round, self.up = label(tone="muted", font=bold(16)), ElidedLabel(tone="accent", font=serif(26))
        self._order = Flow(across=4, down=4)
        self.plan, self.card = FightCanvas(), UpCard(controller, self.attention)
        self.plan.token_clicked.connect(self._token_clicked)
        self.plan.token_moved.connect(lambda who, x, y: controller.do(MoveToken(who=who, x=x, y=y)))
        self.plan.menu_wanted.connect(self._show_menu)
        self.card.attention_changed.connect(self.refresh)
        self._party_rows, self._foe_rows = column(gap=2), column(gap=2)
        self.blow = label(wrap=True, font=bold(15))
        self._show = commands.button("show-creature", "", glyph="eye-off")
        # Each side scrolls by itself, so that a crowd never takes the foes out of view.
        self._party_area, self._foe_area = (scrolling(rows) for rows in (self._party_rows, self._foe_rows))
        self._call = commands.button("call-the-others", glyph="users")
        self._give = Button("Fill in its numbers…", self._give_numbers, look="chip", tip="They go in the bestiary too")
        self._sides = row(column(self._party_area, self._call), column(self._foe_area, self._give), gap=6)
        self._sides.setStretch(0, 1)
        self._sides.setStretch(1, 1)
        fighters = column(self.card, self._sides, gap=6)
        fighters.setStretch(1, 1)
        self._fighters = framed(fighters, "panel")
        self._fighters.setMaximumWidth(_SIDE_WIDTH)
        area = row(self.plan, self._fighters)
        area.setStretch(0, 2)
        area.setStretch(1, 3)
        more = Button(glyph="ellipsis", look="flat", tip="Initiative, morale, newcomers").opens(self._fill_more)
        self._flee = commands.button("flee", "Flee…", glyph="footprints")
        self._rout = label(tone="muted", font=sans(13), wrap=True)
        self._chase = commands.button("give-chase", glyph="footprints")
        chase = row(self._rout, self._chase)
        chase.setStretch(0, 1)
        acts = row(
            commands.button("next-go", "Next", glyph="corner-down-left", look="primary"),
            commands.button("next-round", "New round"),
            commands.button("several-fighters", "Several…", glyph="users"),
            STRETCH,
            self._show,
            self._flee,
            Button("End", tip="End the fight, flee or surrender").opens(commands.filler(END)),
            more,
            gap=6,
        )
        heading = self._heading = row(self.up, column(STRETCH, self._order, STRETCH, gap=0), self._round)
        heading.setStretch(0, 1)
        layout = column(heading, area, self.blow, chase, acts, gap=4)
        layout.setStretch(1, 1)
        layout.setContentsMargins(theme.MARGIN, 6, theme.MARGIN, theme.GAP)
        self.setLayout(layout)
        controller.changed.connect(self._forget_a_finished_fight)
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._suit_the_height()

    def _suit_the_height(self) -> None:
        if (is_roomy := self.height() >= _ROOMY_FROM) != self._is_roomy:
            self._is_roomy = is_roomy
            self._sides.setDirection(QBoxLayout.Direction.TopToBottom if is_roomy else QBoxLayout.Direction.LeftToRight)
            self.refresh()

    def _lacking(self) -> int | None:
        """The first kind of foe for which some number is not known."""
        campaign = self._controller.campaign
        kinds = enumerate(meetings.current_encounter(campaign).creatures)
        return next((which for which, one in kinds if creature_words.missing_words(campaign, one)), None)

    def _give_numbers(self) -> None:
        meeting.give_numbers(self._controller, self._give, self._lacking() or 0)

    def _fill_more(self, menu: QMenu) -> None:
        menu.addActions([self._commands.action(name) for name in ("morale", "encounter", "glance")])
        for path in (METHOD, DEPTH):
            self._commands.filler(path)(menu.addMenu(path.partition("/")[2]))

    def _forget_a_finished_fight(self) -> None:
        encounter = self._controller.campaign.encounter
        if encounter is None or not encounter.round:
            self.attention.forget()

    def _token_clicked(self, who: int) -> None:
        self.attention.click(self._controller.campaign, who)
        self.refresh()
        self._scroll_to(who)

    def take_arrow(self, across: int, down: int) -> bool:
        campaign = self._controller.campaign
        self.attention.step(campaign, attackers=across, targets=down)
        self.refresh()
        self._scroll_to(self.attention.target(campaign))
        return True

    def _show_menu(self, who: int, at: QPoint) -> None:
        if who not in self.rows:  # a dead character
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.rows[who].fill_menu(menu)
        menu.popup(at)

    def refresh(self) -> None:
        campaign, encounter = self._controller.campaign, self._controller.campaign.encounter
        if encounter is None or not encounter.round:
            return
        if (moment := (encounter.round, encounter.up, encounter.acted)) != self._moment:
            self._moment, self.attention.chosen = moment, None
        go = encounter.go
        self._round.setText(f"Round {encounter.round}")
        up = initiative.actors(campaign, encounter, go) if go else []
        acting = initiative.go_words(campaign, encounter, go) if go and up else "Out of the fight. Next?"
        self.up.setText(acting if encounter.standing else "None is left standing")
        self._show.say("Players see them" if encounter.is_all_shown else "Show them")
        self._show.show_icon(
            "eye" if encounter.is_all_shown else "eye-off", "accent" if encounter.is_all_shown else "muted"
        )
        self._show_order(encounter)
        hint = _HINT if attacks.rolls_attacks(campaign) else _HINT_IF_NOT_ROLLED
        self.blow.setText(encounter.last_blow or hint.format(blow=self._commands.key("blow") or "A button"))
        set_look(self.blow, "tone", "" if encounter.last_blow else "muted")
        self._give.setVisible(self._lacking() is not None)
        rout = pursuit.rout_to_chase(campaign)
        say(
            self._rout,
            f"{survivors.running_words(rout.gone, rout.way)}. {pursuit.odds_words(campaign, rout)}" if rout else "",
        )
        self._chase.setVisible(rout is not None)
        self._call.setVisible(bool(split_party.other_rooms(campaign)))
        self._flee.setVisible(campaign.rules.flight.in_use and bool(encounter.standing))
        self._show_rows(encounter, 0)
        attacker = self.attention.attacker(campaign)
        self.card.refresh(is_roomy=self._is_roomy)
        self.plan.target = self.attention.target(campaign)
        scene = referee_fight(campaign, encounter, self._controller.picture, attacker)
        self.plan.show_floor(scene, STYLES[theme.current().map_style])
        self.plan.update()
        if attacker != self._acting_id:
            self._acting_id = attacker
            QTimer.singleShot(0, self, lambda: self._scroll_to(attacker))  # once the rows are laid out

    def _show_order(self, encounter: Encounter) -> None:
        campaign, order = self._controller.campaign, encounter.order
        most = _MOST_GOES_IF_ROOMY if self._is_roomy else _MOST_GOES
        goes = [(index, one) for index, one in enumerate(order) if initiative.actors(campaign, encounter, one)]
        if len(order) == 1 and not order[0].roll:  # the heading has said it all
            goes = []
        to_come, shown = [(index, one) for index, one in goes if index >= encounter.up], []
        for index, one in goes if len(goes) <= most else to_come[:most]:
            words = shortened(initiative.go_words(campaign, encounter, one), 24 if one.who else 44)
            if one.roll:
                words += f" · {one.roll}" if one.who else f" · rolled {one.roll}"
            shown.append((words, index < encounter.up, index == encounter.up))
        if shown != self._goes:
            self._goes = shown
            empty(self._order)
            self._heading.setStretch(1, 2 if shown else 0)
            for words, is_over, is_now in shown:
                chip = framed(row(label(words, font=sans(13), tone="muted" if is_over else "")), "card", (8, 1))
                set_look(chip, "mood", "ask" if is_now else "")
                self._order.addWidget(chip)

    def _scroll_to(self, who: int | None) -> None:
        if who in self.rows:
            (self._party_area if who > 0 else self._foe_area).ensureWidgetVisible(self.rows[who])

    def make_ahead(self) -> Iterator[None]:
        self._suit_the_height()
        ours = [one.id for one in self._controller.campaign.present[:_ROWS_AT_ONCE]]
        for who in (*ours, *range(-1, -_USUAL_FOES - 1, -1)):
            if self._moment:  # a fight has been shown, and the rows are its own
                return
            (self._party_rows if who > 0 else self._foe_rows).addWidget(self._make_row(who))
            self.rows[who].ensurePolished()
            yield

    def _make_row(self, who: int) -> FighterRow:
        line = self.rows[who] = FighterRow(self._controller, self.attention, who)
        line.attention_changed.connect(self.refresh)
        return line

    def _add_rows(self) -> None:
        encounter = self._controller.campaign.encounter
        if encounter and encounter.round:
            had = set(self.rows)
            self._show_rows(encounter, _ROWS_IN_A_SLICE)
            if self._acting_id not in had:
                QTimer.singleShot(_BETWEEN_SLICES_MS, self, lambda: self._scroll_to(self._acting_id))

    def _show_rows(self, encounter: Encounter, more: int) -> None:
        """Refreshes the fighters' rows, having made any that are in view, and so many more on each side."""
        campaign = self._controller.campaign
        ours, foes = [one.id for one in campaign.present], [foe.id for foe in encounter.foes]
        for who in self.rows.keys() - {*ours, *foes}:
            (self._party_rows if who > 0 else self._foe_rows).removeWidget(self.rows[who])
            discard(self.rows.pop(who))
        for layout, side in ((self._party_rows, ours), (self._foe_rows, foes)):
            made = max((place for place, who in enumerate(side, 1) if who in self.rows), default=0)
            for place, who in enumerate(side[: max(made + more, _ROWS_AT_ONCE)]):
                if who not in self.rows:
                    self._make_row(who)
                if layout.indexOf(self.rows[who]) != place:
                    layout.removeWidget(self.rows[who])
                    layout.insertWidget(place, self.rows[who])
        if len(self.rows) < len(ours) + len(foes):
            self._later_rows.run(iter(()), self._add_rows)
        up = initiative.actors(campaign, encounter, encounter.go) if encounter.go else []
        strikers = self.attention.strikers_at(campaign, self.rows) if attacks.rolls_attacks(campaign) else {}
        for who, line in self.rows.items():
            line.show_fighter(encounter, is_up=who in up and who not in encounter.acted, attacker=strikers.get(who))
        heights = [line.maximumHeight() + 2 for who, line in self.rows.items() if who > 0]
        party_height = sum(heights) + min(heights, default=0) * (len(ours) - len(heights))
        self._party_area.setMaximumHeight(party_height + theme.GAP if self._is_roomy else self.maximumHeight())
