"""The rules editor: every option of the campaign's ruleset, by section or by search."""

from functools import cache, partial
from pathlib import Path as File
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QMenu, QTreeWidgetItem

from referee_screen.common.formatting import counted, listed
from referee_screen.content import ruleset_file
from referee_screen.content.shipped import RULESETS, shipped_ruleset
from referee_screen.drawing.base.fonts import serif
from referee_screen.engine.new import file_stem
from referee_screen.model.campaign import EDITION
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.table import Table
from referee_screen.rules.referee.house_rules import UseRules
from referee_screen.storage.text_folding import folded
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.page_helpers import do_or_raise, ruleset_to_open, where_to_save
from referee_screen.ui.fields.binding import Refreshable
from referee_screen.ui.fields.field_spec import Path, get, held, plain, spec_of
from referee_screen.ui.fields.form_editors import OptionRow
from referee_screen.ui.fields.form_fields import FaultLabel, line_field
from referee_screen.ui.fields.form_focus import order_tabs
from referee_screen.ui.fields.page import TITLE, PageWidget, scrolling, search_box, side_list
from referee_screen.ui.fields.record_form import RecordForm
from referee_screen.ui.prep.rules import names
from referee_screen.ui.prep.rules.tracking import GLOSSARY, RESOURCE_OF, Tracked
from referee_screen.ui.widgets.basics import (
    Button,
    column,
    empty,
    framed,
    item,
    label,
    row,
    set_look,
    shortened,
)

MAX_FOUND = 40
SWITCH = "in_use"
# A section that can be switched off is listed after the one that it builds on.
_LISTED_AFTER = {
    "choices": "hazard",
    "privation": "hunger",
    "load": "characters",
    "doors": "structures",
    "flight": "combat",
    "downtime": "town",
}


def _in_reading_order(sections: list[str]) -> list[str]:
    def place(name: str) -> tuple[int, bool]:
        return sections.index(_LISTED_AFTER.get(name, name)), name in _LISTED_AFTER

    return sorted(sections, key=place)


@cache
def _shipped(name: str) -> Any:
    return held(spec_of(Ruleset), shipped_ruleset(name).model_dump(mode="json"))


class RulesPage(PageWidget):
    watches = (Ruleset, Table)

    def __init__(self, controller: CampaignController) -> None:
        super().__init__(controller)
        choosers = names.choosers(lambda: self.form.saved)
        self.form: RecordForm = RecordForm(controller, Ruleset, self._save, choosers=choosers, follow=names.follow)
        self.form.setParent(self)
        self.form.finish_typing = self.finish_typing
        self.form.changed.connect(self._show_values)
        specs = self.form.spec.fields
        self._sections = {name: specs[name] for name in _in_reading_order(list(specs)) if specs[name].fields}
        self._built_with_off: list[str] = []
        self._paths: list[Path] = [(name, option) for name, spec in self._sections.items() for option in spec.fields]
        self._base, self._differing = next(iter(RULESETS)), list[Path]()
        self.options: dict[Path, OptionRow] = {}
        self._resets: dict[Path, Button] = {}
        self._tracked: list[Tracked] = []

        self.search, self.sections = search_box("Search the rules"), side_list("Sections of the rules")
        self.sections.addTopLevelItems([QTreeWidgetItem([spec.title]) for spec in self._sections.values()])
        self.sections.setCurrentIndex(self.sections.model().index(list(self._sections).index("hazard"), 0))
        self.sections.itemSelectionChanged.connect(self._section_chosen)
        self.only_changed = QCheckBox("Only my house rules")
        self.only_changed.clicked.connect(self._build)
        self._pause = QTimer(self, singleShot=True, interval=200)
        self._pause.timeout.connect(self._build)
        self.search.textChanged.connect(lambda: self._pause.start())
        self.search.returnPressed.connect(self._build)

        self._name, self._name_fault = line_field(self.form, ("name",), snug=True), FaultLabel(self.form, ("name",))
        self._name.setFont(serif(TITLE))
        self._standing = label(tone="muted")
        head = row(
            self._name,
            self._standing,
            None,
            Button("Start from", glyph="book-open", look="flat", tip="Play by a shipped ruleset").opens(
                self._fill_shipped
            ),
            Button("Import…", self._choose_import, glyph="file-input", look="flat", tip="Play by the rules in a file"),
            Button(
                "Export…",
                partial(self.attempt, self._export),
                glyph="download",
                look="flat",
                tip="Write these rules to a file",
            ),
        )
        self._body = column(gap=5)
        self._scroll = scrolling(column(self._body, None), 1180)
        top = framed(column(head, self._name_fault.label, self.message, gap=4), margins=(22, 10))
        self.lay_out(column(self.search, self.sections, self.only_changed), column(top, self._scroll, gap=0))

    def refresh(self) -> None:
        is_first = self.form.saved is None
        self.message.hide()
        self.form.load(self.controller.campaign.rules)
        if is_first:
            self._build()

    def show_section(self, name: str) -> None:
        self.catch_up()
        self.sections.setCurrentIndex(self.sections.model().index(list(self._sections).index(name), 0))

    def _save(self, rules: Ruleset, path: Path) -> None:
        titles = [self.form.spec.at(path[:n]).title for n in (1, 2)][: len(path)]
        what = "the ruleset’s name" if path == ("name",) else f"“{': '.join(titles)}”"
        if path[:2] == ("hazard", "faces") and path[3:4] == ("effects",):
            rules = names.with_faces_named(rules, self.controller.campaign.rules)
        do_or_raise(self.controller, UseRules(rules=rules, what=what))
        self.catch_up()

    def _section_chosen(self) -> None:
        if self.sections.selectedItems():
            self.search.clear()
            self.only_changed.setChecked(False)
            self._build()

    def _switched_off(self) -> list[str]:
        return [name for name in self._sections if self.form.saved[name].get(SWITCH) is False]

    def _wanted(self) -> list[Path]:
        """The options to show. A section that is switched off shows its switch in place of any of them."""
        off = self._switched_off()
        return list(dict.fromkeys((path[0], SWITCH) if path[0] in off else path for path in self._asked_for()))

    def _asked_for(self) -> list[Path]:
        words, only_changed = folded(self.search.text()).split(), self.only_changed.isChecked()
        if not words and not only_changed:
            current = self.sections.currentIndex()
            self.sections.blockSignals(True)
            self.sections.setCurrentIndex(current)
            self.sections.blockSignals(False)
            return [path for path in self._paths if path[0] == list(self._sections)[current.row()]]
        self.sections.clearSelection()
        paths = self._differing if only_changed else self._paths
        return [path for path in paths if all(map(self._text_of(path).__contains__, words))]

    def _text_of(self, path: Path) -> str:
        specs = self.form.spec.at(path).walk()
        parts = (f"{spec.title} {spec.tip} {' '.join(map(str, spec.choices))}" for spec in specs)
        values = self.form.words(path, self.form.value(path))
        return folded(f"{self.form.spec.at(path[:1]).title} {' '.join(parts)} {values}")

    def _build(self) -> None:
        self._pause.stop()
        self.finish_typing()
        empty(self._body)
        self._built_with_off = self._switched_off()
        self.options, self._resets, self._tracked, wanted = {}, {}, [], self._wanted()
        for path in wanted[:MAX_FOUND]:
            if path[:1] not in self._resets:
                spec, title = self.form.spec.at(path[:1]), serif(20)
                head = row(label(spec.title, tone="accent", font=title), None, self._reset(path[:1], "Reset section"))
                tip = label(spec.tip, tone="muted", wrap=True)
                self._body.addWidget(framed(column(head, tip, gap=0) if spec.tip else head))
                if resource := RESOURCE_OF.get(str(path[0])):
                    self._tracked.append(Tracked(self.form, resource))
                    self._body.addWidget(self._tracked[-1])
                elif path[0] == "resources":
                    self._body.addWidget(framed(column(label(GLOSSARY, wrap=True)), "card", (12, 8)))
            self.options[path] = OptionRow(self.form, path, self._reset(path, "Changed"))
            self._body.addWidget(self.options[path])
        if len(wanted) > MAX_FOUND:
            self._body.addWidget(label(f"{len(wanted) - MAX_FOUND} more match. Add a word to search.", tone="muted"))
        elif not wanted:
            nothing = f"Every option is as in {RULESETS[self._base]}. Choose a section to change one."
            self._body.addWidget(label("No option has those words." if self.search.text() else nothing, tone="muted"))
        self._scroll.verticalScrollBar().setValue(0)
        self._show_values()

    def _reset(self, path: Path, text: str) -> Button:
        button = Button(text, partial(self._put_back, path), glyph="rotate-ccw", look="flat")
        button.setAccessibleName(f"{self.form.name_of(path)}, reset")
        policy = button.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        button.setSizePolicy(policy)
        self._resets[path] = button
        return button

    def _put_back(self, path: Path) -> None:
        self.form.reset(path, get(_shipped(self._base), path))
        if len(path) == 1 and (fault := self.form.faults.get(path)):
            self.tell(fault, "danger")

    def _differences(self, shipped: str) -> list[Path]:
        def differs(path: Path) -> bool:
            spec, ours, theirs = self.form.spec.at(path), get(self.form.saved, path), get(_shipped(shipped), path)
            return bool(ours != theirs and plain(spec, ours) != plain(spec, theirs))

        off = self._switched_off()
        return [path for path in self._paths if path[0] not in off and differs(path)]

    def _show_values(self) -> None:
        off = self._switched_off()
        if self.options and off != self._built_with_off:
            self._build()
            return
        # Under a name of its own, a ruleset is compared with the shipped one that it is most like.
        named = [key for key, name in RULESETS.items() if name == self.form.saved["name"]]
        self._base = min(named or RULESETS, key=lambda key: len(self._differences(key)))
        self._differing, base = self._differences(self._base), RULESETS[self._base]
        count = len(self._differing)
        changes = [counted(count, "house rule") if count else "", f"{counted(len(off), 'section')} off" if off else ""]
        standing = f"with {listed(filter(None, changes))}" if any(changes) else "as shipped"
        self._standing.setText(standing if named else f"{base}, {standing}")
        for number, name in enumerate(self._sections):
            changed = sum(path[0] == name for path in self._differing)
            unsaved = any(path[0] == name for path in self.form.unsaved)
            if line := self.sections.topLevelItem(number):
                count_words = f"{changed} changed" if changed else "off" if name in off else ""
                line.setText(1, "not saved" if unsaved else count_words)
        for path, button in self._resets.items():
            button.setVisible(any(one[: len(path)] == path for one in self._differing))
            tip = f"Put it back as in {base}"
            if len(path) > 1:  # one option, and not a whole section
                tip += f": {shortened(self.form.words(path, get(_shipped(self._base), path)), 200)}"
            button.explain(tip)
        for path, option in self.options.items():
            set_look(option.title, "tone", "accent" if path in self._differing else "")
            option.refresh()
        parts: list[Refreshable] = [self._name, self._name_fault, *self._tracked]
        for part in parts:
            part.refresh()
        order_tabs(self._scroll.viewport())

    def _use(self, rules: Ruleset, tables: tuple[Table, ...]) -> str:
        if rules == self.controller.campaign.rules and not tables:
            return "Those are already the rules of this campaign."
        do_or_raise(self.controller, UseRules(rules=rules, tables=tables))
        self.form.turn_to(self.controller.campaign.rules, {})
        brought = f", with {listed(f'“{table.name}”' for table in tables)}" if tables else ""
        return f"The rules are now {rules.name}{brought}. Undo brings back the old ones."

    def _fill_shipped(self, menu: QMenu) -> None:
        for key, name in RULESETS.items():
            item(menu, name, partial(self.start_from, key))

    def start_from(self, shipped: str) -> None:
        campaign, rules = self.controller.campaign, shipped_ruleset(shipped)
        rules = rules.without_story() if campaign.setup.edition < EDITION else rules
        self.attempt(lambda: self._use(*ruleset_file.fitted(rules, (), campaign)))

    def import_file(self, path: File) -> None:
        def work() -> str:
            rules, tables, left_out = ruleset_file.read(path, self.controller.campaign.rules)
            usual = f" {counted(left_out, 'option')} that it leaves out: as in {shipped_ruleset().name}."
            message = self._use(*ruleset_file.fitted(rules, tables, self.controller.campaign))
            return message + usual if left_out else message

        self.attempt(work)

    def _choose_import(self) -> None:
        if chosen := ruleset_to_open(self, "Import a ruleset"):
            self.import_file(chosen)

    def _export(self) -> str:
        path = where_to_save(
            self, "Export the ruleset", file_stem(self.controller.campaign.rules.name), "Rulesets", ".toml"
        )
        if path is None:
            return ""
        tables = ruleset_file.write(path, self.controller.campaign, replace=True)
        return f"Saved as {path}, with {counted(tables, 'table')} of your own." if tables else f"Saved as {path}."
