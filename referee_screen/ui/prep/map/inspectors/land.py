"""The inspector for factions and regions: their list, and the one chosen from it."""

from functools import partial
from typing import Literal

from pydantic import JsonValue

from referee_screen.common.formatting import counted
from referee_screen.hexes.terms import Stone
from referee_screen.model.reference import to_faction
from referee_screen.model.world import HUES, Faction, Land, Region
from referee_screen.rules.world.territories import EditLand, NewLand, RemoveLand
from referee_screen.scenes.level import own_hue
from referee_screen.ui.fields.players_marks import ShowName, seen_by_players
from referee_screen.ui.fields.record_fields import RecordFields
from referee_screen.ui.prep.map.base import choices, samples
from referee_screen.ui.prep.map.base.editor_state import MapEditorState
from referee_screen.ui.prep.map.base.inspector import Inspector, named
from referee_screen.ui.prep.map.base.picker import Picker, PickerOption
from referee_screen.ui.widgets.basics import STRETCH, Button, column, framed, label, row

_INHERITED = "As the level’s"
_HUES = ("Red", "Blue", "Green", "Violet", "Orange", "Teal", "Pink", "Lime", "Indigo", "Yellow", "Brown", "Grey")
_STONES = (("Plain rock", None), *((stone.capitalize(), stone.value) for stone in Stone))


class LandInspector(Inspector):
    def __init__(self, editor: MapEditorState) -> None:
        super().__init__()
        self._editor = editor
        self._lands: list[Faction | Region] = []
        self._listed: list[tuple[int, str, int]] = []
        self._land = 0
        self._list: Picker[int] = Picker((), 1, 18, wide=True)
        self._list.picked.connect(self.refresh)
        hues = (PickerOption(hue, _HUES[hue], samples.land(hue)) for hue in range(HUES))
        self._hue = Picker(hues, HUES, 20, worded=False)
        self._hue.picked.connect(lambda: self._change("hue", self._hue.value))
        fields = self._fields = RecordFields(editor.controller, Land, self._change)
        faction = self._faction = RecordFields(editor.controller, Faction, self._change)
        region = self._region = RecordFields(editor.controller, Region, self._change)
        self._name = fields.line("name", "Name of the faction or region", title=True)
        self._show_name = ShowName(faction, lambda one: one.players_name, "faction")
        self._holds = label(tone="muted", wrap=True)
        encounters = fields.choice(
            "encounters", "Encounters", lambda: choices.encounter_tables(editor.campaign, _INHERITED)
        )
        self._effects = region.choice(
            "local_effects", "Local effects", lambda: choices.effect_tables(editor.campaign, _INHERITED)
        )
        self._climate = region.choice("climate", "Climate", lambda: choices.climates(editor.campaign, _INHERITED))
        self._stone = region.choice("stone", "Stone", lambda: _STONES)
        self._character = region.paragraph("about", "Its character", "Read aloud on first coming into it", aloud=True)
        seen_by_players(self._character)
        self._form = named(encounters, self._effects, self._climate, self._stone)
        paint = Button("Paint its land", lambda: editor.land_wanted.emit(self._land), glyph="flag")
        tip = "Who they are, their attitude and their goal, on the Factions page"
        self._more = Button("More about them", lambda: editor.controller.open_link(to_faction(self._land)), tip=tip)
        remove = Button(pressed=self._remove, glyph="trash-2", look="flat", tip="Remove it. Undo brings it back.")
        top = column(row(self._name, remove), self._show_name, self._holds, gap=2)
        self._chosen = framed(
            column(top, self._hue, self._character, self._form, row(paint, self._more, STRETCH), gap=6)
        )
        self._none = label(
            "A faction holds hexes and has its own encounters. A region shares tables and a climate.",
            tone="muted",
            wrap=True,
        )
        adding = row(
            Button("Faction", partial(self._add, "faction"), glyph="plus", tip="Add a faction"),
            Button(
                "Region",
                partial(self._add, "region"),
                glyph="plus",
                tip="Add a region: hexes that share tables or a climate",
            ),
            STRETCH,
        )
        self.lay_out(column(self._list, self._none, adding, self._chosen, STRETCH))

    def refresh(self) -> None:
        campaign = self._editor.campaign
        level = self._editor.controller.level
        factions = sorted(campaign.all(Faction), key=lambda one: one.level != level)  # those of this level first
        lands: list[Faction | Region] = [*factions, *campaign.all(Region)]
        listed = [(one.id, one.name, own_hue(one)) for one in lands]
        self._lands = lands
        if listed != self._listed:
            self._listed = listed
            self._list.offer(
                PickerOption(
                    one.id, f"{one.name} (region)" if isinstance(one, Region) else one.name, samples.land(own_hue(one))
                )
                for one in lands
            )
        self._chosen.setVisible(bool(lands))
        self._none.setVisible(not lands)
        if not lands:
            return
        if self._land != self._list.value:
            self.finish_typing()
            self._land = self._list.value
        land = next(one for one in self._lands if one.id == self._land)
        hexes = campaign.hexes(level)
        held = sum((hex_.faction if isinstance(land, Faction) else hex_.region) == land.id for hex_ in hexes)
        self._holds.setText(
            f"A {land.kind}, with {counted(held, 'hex', 'hexes') if held else 'no hexes'} on this level."
        )
        self._hue.show_value(land.hue)
        self._hue.setHidden(isinstance(land, Region) and land.stone is not None)
        for part in (self._more, self._show_name):  # the players are never told a region's name
            part.setVisible(isinstance(land, Faction))
        self._character.setVisible(isinstance(land, Region))
        for field in (self._effects, self._climate, self._stone):
            self._form.setRowVisible(field, isinstance(land, Region))
        self._fields.show(land)
        if isinstance(land, Faction):
            self._faction.show(land)
        else:
            self._region.show(land)

    def _change(self, key: str, value: JsonValue) -> None:
        self._editor.do(EditLand(land=self._land, changes={key: value}))
        self.refresh()

    def _add(self, sort: Literal["faction", "region"]) -> None:
        if self._editor.do(NewLand(sort=sort, name=f"New {sort}")):
            self._list.pick(max(land.id for land in self._lands))
            self._name.setFocus()
            self._name.selectAll()

    def _remove(self) -> None:
        self._editor.do(RemoveLand(land=self._land))
