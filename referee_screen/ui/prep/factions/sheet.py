"""One faction, edited in place: who they are, their goal, their leader, seat and rival, and what they have."""

from functools import partial

from pydantic import JsonValue
from PySide6.QtWidgets import QMenu, QWidget

from referee_screen.common.formatting import counted
from referee_screen.model.reference import Reference, ReferenceKind, to_creature, to_person
from referee_screen.model.world import Faction
from referee_screen.model.world.factions import MAX_ASSETS
from referee_screen.rules.world.territories import EditLand, RemoveLand
from referee_screen.ui.core.autosave_text import Autosave
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.links.linked_from import LinkedFrom
from referee_screen.ui.fields.binding import Binding
from referee_screen.ui.fields.link_fields import ReferenceField
from referee_screen.ui.fields.players_marks import ShowName, seen_by_players
from referee_screen.ui.fields.record_fields import LONGEST_NAME
from referee_screen.ui.fields.selection_fields import Options
from referee_screen.ui.fields.text_fields import InlineField
from referee_screen.ui.prep.base.record_list_page import heading
from referee_screen.ui.prep.base.sheet import NotesSheet, captioned, tool
from referee_screen.ui.prep.factions.board import land_held
from referee_screen.ui.prep.factions.goal_card import GoalCard
from referee_screen.ui.prep.map.base.choices import ATTITUDES
from referee_screen.ui.widgets.basics import STRETCH, Button, column, empty, framed, item, label, row, shortened
from referee_screen.ui.widgets.flow import Flow
from referee_screen.ui.widgets.slices import Work


class FactionSheet(NotesSheet[Faction]):
    reference_kind = ReferenceKind.FACTION

    def __init__(self, controller: CampaignController) -> None:
        super().__init__(controller, Faction)
        self._rows = column(gap=8)
        self.setLayout(self._rows)

    def building(self) -> Work:
        """Makes the fields, from the top down."""
        controller, fields = self.controller, self.fields
        self.name = self.name_field("Name of the faction")
        delete = tool("Delete", "trash-2", lambda: self.do(RemoveLand(land=self.id)), "Undo brings it back.")
        top = column(row(self.name, delete), ShowName(fields, lambda one: one.players_name, "faction"), gap=2)
        self._rows.addLayout(top)
        self._rows.addWidget(self.paragraph("about", "About them", "Who they are, in Markdown. [[ makes a link."))
        yield
        self.goal = GoalCard(controller, self.finish_typing)
        yield
        self._rows.addWidget(self.goal)
        yield
        self._land, self._map = label(), tool("", "map", lambda: controller.land_requested.emit(self.id))
        self._land.setMinimumHeight(30)  # in line with its caption
        standing = column(
            captioned("Attitude", fields.choice("attitude", "Attitude", lambda: ATTITUDES)),
            captioned("Land", row(self._land, STRETCH, self._map)),
            gap=5,
        )
        self._members: tuple[str, ...] = ()
        self._member_buttons = Flow(across=4, down=4)
        yield
        self._politics = self._fields_of_politics()
        yield
        self.linked_from = LinkedFrom(controller, heading)
        self._rows.addLayout(column(standing, self._politics, gap=5))
        self._rows.addWidget(self.linked_from)
        self._rows.addStretch(1)
        fields.on_show(self._show)

    def _fields_of_politics(self) -> QWidget:
        """What a faction has only under rules by which factions act."""
        controller, fields = self.controller, self.fields
        leader = Binding("Leader", self._leader, self._set_leader)
        self.leader = ReferenceField(controller, leader, (ReferenceKind.PERSON,), "Type a person’s name")
        self.seat = ReferenceField(controller, fields.bind("seat", "Seat"), (ReferenceKind.HEX,), "Type a hex’s number")
        level = fields.number("level", "Level")
        level.setFixedWidth(40)
        new_member = Binding("Add a member", lambda: None, self._add_member)
        self.new_member = ReferenceField(controller, new_member, (ReferenceKind.CREATURE,), "Type a creature to add")
        self.new_member.go.hide()
        for field in (self.leader, self.seat, self.new_member):
            fields.add(field)
        price = fields.sum("price", "Price", "to clear a blockage")
        clue = fields.paragraph("clue", "Clue", "What is sensed at a way into their land", aloud=True)
        seen_by_players(clue, "at an exit that leads to their land")
        return framed(
            column(
                captioned("Rival", fields.choice("rival", "Rival", self._rivals)),
                captioned("Leader", self.leader),
                captioned("Seat", row(self.seat, label("Level", tone="muted"), level)),
                captioned("Assets", row(*map(self._asset_field, range(MAX_ASSETS)), gap=5)),
                captioned("They want", fields.paragraph("wants", "They want", "As their people would say it")),
                captioned("Members", column(self._member_buttons, self.new_member, gap=4)),
                captioned("Clue", clue),
                captioned("Price", row(price, STRETCH)),
                gap=5,
            )
        )

    def name_it(self) -> None:
        self.name.setFocus()
        self.name.selectAll()

    def save(self, attribute: str, value: JsonValue) -> None:
        if attribute == "level" and isinstance(value, str) and not value.strip():
            value = None
        self.controller.do(EditLand(land=self.id, changes={attribute: value}))

    def _show(self, faction: Faction) -> None:
        campaign = self.controller.campaign
        held = land_held(campaign)[faction.id]
        self._land.setText(counted(held, "hex", "hexes") if held else "No hexes")
        self._map.say("See it on the map" if held else "Paint some on the map")
        for part in (self.goal, self._politics, self.linked_from):
            part.setVisible(campaign.rules.factions.in_use)
        self.goal.show_goal_of(faction)
        self._show_members(faction.members)
        self.linked_from.show_for(self.reference)

    def _rivals(self) -> Options[JsonValue]:
        yield "Nobody", None
        yield from ((one.name, one.id) for one in self.controller.campaign.all(Faction) if one.id != self.id)

    def _leader(self) -> JsonValue:
        leader = self.fields.record.leader
        return None if leader is None else to_person(leader).model_dump(mode="json")

    def _set_leader(self, person: JsonValue) -> None:
        self._change("leader", Reference.model_validate(person).number if person else None)

    def _asset_field(self, index: int) -> InlineField:
        def get() -> str:
            return "".join(self.fields.record.assets[index : index + 1])

        def set_to(text: str) -> None:
            assets = list(self.fields.record.assets)
            assets[index : index + 1] = [text] if text.strip() else []
            self._change("assets", list(assets))

        binding = Binding(f"Asset {index + 1}", get, set_to, "Each asset adds 1 to their roll.")
        # Not saved until it is whole, since the second moves up to be the first if that is blank.
        field = InlineField(self.controller, binding, "No asset", Autosave.OFF)
        field.setMaxLength(LONGEST_NAME)
        return self.fields.add(field)

    def _show_members(self, members: tuple[str, ...]) -> None:
        if members != self._members:
            self._members = members
            empty(self._member_buttons)
            for name in members:
                tip = "Their leader and their gangs are of this kind." if name == members[0] else ""
                self._member_buttons.addWidget(Button(shortened(name, 30), tip=tip).opens(partial(self._fill, name)))

    def _fill(self, name: str, menu: QMenu) -> None:
        others: list[JsonValue] = [one for one in self._members if one != name]
        item(menu, "Open in the bestiary", partial(self.controller.open_link, to_creature(name)))
        if name != self._members[0]:
            item(menu, "Put first, for leaders and gangs", partial(self._change, "members", [name, *others]))
        item(menu, "Remove", partial(self._change, "members", others))

    def _add_member(self, creature: JsonValue) -> None:
        if creature:
            self._change("members", [*self._members, Reference.model_validate(creature).name])
