"""The rules editor: every option of the campaign's ruleset, by section or by search."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QLabel, QWidget

from referee_screen.common.formatting import counted, listed
from referee_screen.content import presets, ruleset_file
from referee_screen.content.blank import without_our_words
from referee_screen.content.presets import Preset
from referee_screen.content.shipped import DEFAULT, GAMES, OUR_GAME, RULESETS
from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.model.campaign import Setup
from referee_screen.model.options import Option
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.table import Table
from referee_screen.rules.referee.house_rules import UseRules, changing
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.page_helpers import do_or_raise
from referee_screen.ui.fields.record_forms.field_spec import Path, get, held, spec_of
from referee_screen.ui.fields.record_forms.form_editors import OptionRow, Records, editor
from referee_screen.ui.fields.record_forms.form_fields import FaultLabel, line_field, paragraph_field
from referee_screen.ui.fields.record_forms.form_focus import order_tabs
from referee_screen.ui.fields.record_forms.record_form import RecordForm
from referee_screen.ui.prep.base.page import TITLE, PageWidget, scrolling, search_box
from referee_screen.ui.prep.rules import first_section, names, search
from referee_screen.ui.prep.rules.classes import ClassList
from referee_screen.ui.prep.rules.first_section import SETTINGS, SettingRow
from referee_screen.ui.prep.rules.outline import (
    FIRST,
    SECTION_OF,
    SECTIONS,
    RulesSection,
    under_headings,
)
from referee_screen.ui.prep.rules.relevance import SWITCH, is_off, is_unused_inside, only_used_when
from referee_screen.ui.prep.rules.section_list import SectionList
from referee_screen.ui.prep.rules.tracking import GLOSSARY, RESOURCE_OF, Tracked
from referee_screen.ui.prep.rules.whole_ruleset import WholeRuleset
from referee_screen.ui.widgets.basics import (
    Button,
    ElidedLabel,
    column,
    discard,
    framed,
    label,
    row,
    say,
    set_look,
    shortened,
)
from referee_screen.ui.widgets.slices import NEXT_FRAME, Slices, Work

MAX_FOUND = 40
_EDITORS: dict[Option, Callable[[RecordForm, Path], QWidget]] = {
    ("game", "classes"): ClassList,
    ("game", "saves"): partial(Records, as_cards=True),  # each can have dozens of words
    ("game", "credit"): partial(paragraph_field, hint="A book or a licence to credit, if there is one"),
}


@lru_cache(maxsize=2)
def _as_a_form_holds(rules: Ruleset) -> Any:
    return held(spec_of(Ruleset), rules.model_dump(mode="json"))


def _option(path: Path) -> Option:
    """The option that a field is, or is inside."""
    return str(path[0]), str(path[1])


class RulesPage(PageWidget):
    watches = (Ruleset, Table, Setup)

    def __init__(self, controller: CampaignController) -> None:
        super().__init__(controller)
        choosers = names.choosers(lambda: self.form.saved, lambda: self._rules)
        self.form: RecordForm = RecordForm(controller, Ruleset, self._save, choosers=choosers, follow=names.follow)
        self.form.setParent(self)
        self.form.finish_typing = self.finish_typing
        self.form.is_unused = lambda path: is_unused_inside(self.form.shown, path)
        self.form.changed.connect(self._show_values)
        self._preset, self._differing = Preset(DEFAULT, OUR_GAME), list[Option]()
        # What was asked for, and the section if that was a whole one. Some of it may be hidden.
        self._asked: list[Path] = []
        self._section: RulesSection | None = None
        self._shows_unused = False
        # The parts of the page. A section's heading is kept under its id, and an option under its path.
        self._parts: dict[str | Path, QWidget] = {}
        self.options: dict[Path, OptionRow | SettingRow] = {}
        self._resets: dict[str | Path, Button] = {}
        self._notes: dict[Path, QLabel] = {}
        self._tracked: dict[str, Tracked] = {}
        self._building = Slices(self)
        self._spent: list[QWidget] = []  # hidden parts, which are deleted one at a time

        self.search, self._list = search_box("Search the rules"), SectionList(self._section_chosen)
        self.sections = self._list.tree
        self.only_changed = QCheckBox("Only my house rules")
        self.only_changed.clicked.connect(self._build)
        self._pause = QTimer(self, singleShot=True, interval=200)
        self._pause.timeout.connect(self._build)
        self.search.textChanged.connect(lambda: self._pause.start())
        self.search.returnPressed.connect(self._build)

        self._name, self._name_fault = line_field(self.form, ("name",), snug=True), FaultLabel(self.form, ("name",))
        self._name.setFont(serif(TITLE))
        self._standing = ElidedLabel(tone="muted")
        whole = WholeRuleset(self, self.form)
        self._reset_all = Button("Reset all", whole.reset, glyph="rotate-ccw", look="flat")
        head = row(
            self._name,
            self._standing,
            self._reset_all,
            Button("Import…", whole.choose_file, glyph="file-input", look="flat", tip="Play by the rules in a file"),
            Button(
                "Export…",
                whole.export,
                glyph="download",
                look="flat",
                tip="Write these rules to a file",
            ),
        )
        self._body, self._footnote = column(gap=5), label(tone="muted")
        self._unhide = Button("Show anyway", self.show_unused, look="flat")
        self._scroll = scrolling(column(self._body, row(self._footnote, self._unhide, None), None), 1180)
        top = framed(column(head, self._name_fault.label, self.message, gap=4), margins=(22, 10))
        self.lay_out(column(self.search, self.sections, self.only_changed), column(top, self._scroll, gap=0))

    @property
    def _rules(self) -> Ruleset:
        return self.controller.campaign.rules

    @property
    def _usual(self) -> Ruleset:
        """The rules with no house rules."""
        return without_our_words(self._preset.rules) if self.controller.campaign.setup.blank else self._preset.rules

    def refresh(self) -> None:
        is_first = self.form.saved is None
        self.message.hide()
        self._preset = presets.preset_of(self._rules)
        in_use = (option for option in SECTION_OF if not is_off(self._rules, option[0]))
        self._differing = presets.differences(self._rules, self._usual, in_use)
        self.form.load(self._rules)
        if is_first:
            self._build()

    def show_section(self, name: str) -> None:
        self.catch_up()
        self._list.choose(name)

    def show_unused(self) -> None:
        """Shows this section's options that do nothing at present, until another is chosen."""
        self._shows_unused = True
        self._show_values()

    def _save(self, rules: Ruleset, path: Path) -> None:
        if path[:2] == ("hazard", "faces") and path[3:4] == ("effects",):
            rules = names.with_faces_named(rules, self._rules)
        rules = names.with_scores_followed(rules, self._rules)
        is_the_name = path == ("name",)
        action = UseRules(rules=rules, what="the ruleset’s name") if is_the_name else changing(rules, *_option(path))
        do_or_raise(self.controller, action)
        self.catch_up()

    def _section_chosen(self) -> None:
        self.message.hide()
        self.search.clear()
        self.only_changed.setChecked(False)
        self._build()

    def _build(self) -> None:
        """Begins the page afresh, with the section or the search that is now asked for."""
        self._pause.stop()
        self.finish_typing()
        self._building.cancel()
        is_a_section = not self.search.text().strip() and not self.only_changed.isChecked()
        self._list.mark_current(is_a_section)
        self._section, self._shows_unused = self._list.current if is_a_section else None, not is_a_section
        if self._section:
            self._asked = list(first_section.OPTIONS if self._section.id == FIRST else self._section.options)
        else:
            self._asked = self._found()
        if (focused := self._scroll.viewport().focusWidget()) and focused.hasFocus():
            self.window().setFocus()  # or it would be passed from field to field as they are hidden
        for key in list(self._parts):
            self._spent.append(self._take_part(key))
            self._spent[-1].hide()
        self._scroll.verticalScrollBar().setValue(0)
        self._footnote.hide()
        self._unhide.hide()
        self._building.start(self._adding_parts())

    def _adding_parts(self) -> Work:
        """From the top down. Each part is shown when it is whole, and a long list is made a row at a time."""
        for place, key in enumerate(under_headings(self._wanted()[:MAX_FOUND], self._section)):
            yield
            part = self._add_part(place, key)
            part.hide()
            yield
            for records in part.findChildren(Records):
                for one in records.growing():
                    one.refresh()
                    one.ensurePolished()
                    yield
            self._refresh_part(key)
            part.ensurePolished()
            yield
            part.show()
        yield NEXT_FRAME
        self._show_values()
        while self._spent:
            yield NEXT_FRAME
            discard(self._spent.pop())

    def _found(self) -> list[Path]:
        paths: list[Path] = [*self._differing] if self.only_changed.isChecked() else [*SETTINGS, *SECTION_OF]
        if typed := self.search.text().strip():
            paths = search.found(typed, {path: self._findable(path) for path in paths})
        return sorted(paths, key=lambda path: bool(only_used_when(self.controller.campaign, path)))

    def _findable(self, path: Path) -> search.Findable:
        if setting := SETTINGS.get(path):
            choices = " ".join(words for words, _ in setting.options(self.controller))
            return search.findable(path, setting.title, f"{setting.tip} {choices}")
        return search.findable_option(self.form, path, SECTION_OF[_option(path)].title)

    def _available(self) -> list[Path]:
        """What was asked for. A section that is switched off has its switch in place of any of its options."""
        paths = ((path[0], SWITCH) if is_off(self._rules, str(path[0])) else path for path in self._asked)
        return list(dict.fromkeys(paths))

    def _arrange(self, wanted: list[str | Path]) -> None:
        """Adds and removes parts. The rest are left alone, so that the keyboard and the scroll bar stay put."""
        for key in self._parts.keys() - set(wanted):
            discard(self._take_part(key))
        for place, key in enumerate(wanted):
            if key not in self._parts:
                self._add_part(place, key)

    def _take_part(self, key: str | Path) -> QWidget:
        self._body.removeWidget(part := self._parts.pop(key))
        self._resets.pop(key, None)
        if isinstance(key, str):
            self._tracked.pop(key, None)
        else:
            self._notes.pop(key, None)
            del self.options[key]
        return part

    def _add_part(self, place: int, key: str | Path) -> QWidget:
        self._parts[key] = self._heading(SECTIONS[key]) if isinstance(key, str) else self._row(key)
        self._body.insertWidget(place, self._parts[key])
        return self._parts[key]

    def _heading(self, section: RulesSection) -> QWidget:
        head = row(label(section.title, tone="accent", font=serif(20)), None)
        parts = column(head, gap=2)
        if self._section and section.options:
            reset = partial(self.attempt, partial(self._reset_section, section))
            head.addWidget(self._reset_button(section.id, "Reset section", section.title, reset))
            parts.addWidget(label(section.tip, tone="muted", wrap=True))
        if resource := RESOURCE_OF.get(section.id):
            self._tracked[section.id] = Tracked(self.form, resource)
            parts.addWidget(self._tracked[section.id])
        elif section.id == "resources" and self._section:
            parts.addWidget(framed(column(label(GLOSSARY, wrap=True)), "card", (12, 8)))
        return framed(parts, margins=(0, 2))

    def _row(self, path: Path) -> QWidget:
        if path in SETTINGS:
            self.options[path] = SettingRow(self.controller, SETTINGS[path], self.attempt)
            return self.options[path]
        reset = self._reset_button(path, "Changed", self.form.name_of(path), partial(self._reset_option, path))
        title = first_section.OPTIONS[path] if self._section is SECTIONS[FIRST] else ""
        make_editor = _EDITORS.get(_option(path), editor)
        self.options[path] = OptionRow(self.form, path, reset, title=title, make_editor=make_editor)
        self._notes[path] = label(tone="muted", font=sans(13), wrap=True)
        return framed(column(self.options[path], self._notes[path], gap=0))

    def _reset_button(self, key: str | Path, text: str, name: str, pressed: partial[None]) -> Button:
        button = self._resets[key] = Button(text, pressed, glyph="rotate-ccw", look="flat")
        button.setAccessibleName(f"{name}, reset")
        policy = button.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        button.setSizePolicy(policy)
        return button

    def _reset_option(self, path: Path) -> None:
        self.form.reset(path, get(_as_a_form_holds(self._usual), path))

    def _reset_section(self, section: RulesSection) -> None:
        rules = presets.with_options(self._rules, self._usual, section.options)
        rules, tables = ruleset_file.fitted(rules, (), self.controller.campaign)
        do_or_raise(self.controller, UseRules(rules=rules, tables=tables, what=f"“{section.title}”"))
        for path in list(self.form.unsaved):
            if path[:2] in section.options:
                self.form.forget(path)

    @property
    def _preset_name(self) -> str:
        time, game = self._preset
        return RULESETS[time] if game == OUR_GAME else f"{RULESETS[time]} for {GAMES[game]}"

    def _wanted(self) -> list[Path]:
        campaign = self.controller.campaign
        return [path for path in self._available() if self._shows_unused or not only_used_when(campaign, path)]

    def _show_values(self) -> None:
        self._building.finish()
        wanted = self._wanted()
        self._arrange(under_headings(wanted[:MAX_FOUND], self._section))
        self._show_footnote(len(wanted), len(self._available()) - len(wanted))
        self._show_standing()
        for key in self._parts:
            self._refresh_part(key)
        self._name.refresh()
        self._name_fault.refresh()
        order_tabs(self._scroll.viewport())

    def _refresh_part(self, key: str | Path) -> None:
        if key in self._resets:
            self._show_reset(key, self._resets[key])
        if isinstance(key, str):
            if key in self._tracked:
                self._tracked[key].refresh()
            return
        if key in self._notes:
            when = only_used_when(self.controller.campaign, key)
            say(self._notes[key], f"Not in use. It matters when {when}." if when else "")
        self.options[key].refresh()

    def _show_footnote(self, wanted: int, hidden: int) -> None:
        hidden = 0 if self._section is SECTIONS[FIRST] else hidden
        if wanted > MAX_FOUND:
            words = f"{wanted - MAX_FOUND} more match. Add a word to search."
        elif hidden:
            words = f"Your other rules have no use for {counted(hidden, 'more option')}."
        elif wanted:
            words = ""
        elif self.search.text().strip():
            words = "No option has those words."
        else:
            words = f"Every option is as in {self._preset_name}. Choose a section to change one."
        say(self._footnote, words)
        self._unhide.setVisible(hidden > 0)

    def _show_standing(self) -> None:
        """Says how the rules differ from their preset: beside their name, and beside each section."""
        count, off = len(self._differing), [name for name in SECTIONS if is_off(self._rules, name)]
        changes = [counted(count, "house rule") if count else "", f"{counted(len(off), 'section')} off" if off else ""]
        standing = f"with {listed(filter(None, changes))}" if any(changes) else "as shipped"
        preset = self._preset_name.removeprefix(self._rules.name if self._rules.name in RULESETS.values() else "")
        self._standing.setText(f"{preset.strip()}, {standing}" if preset else standing)
        self._reset_all.setVisible(any(changes))
        self._reset_all.explain(f"Put every option back as in {self._preset_name}")
        for name, section in SECTIONS.items():
            changed = sum(option in section.options for option in self._differing)
            count_words = f"{changed} changed" if changed else "off" if name in off else ""
            is_unsaved = any(path[:2] in section.options for path in self.form.unsaved)
            self._list.say_beside(name, "not saved" if is_unsaved else count_words)

    def _show_reset(self, key: str | Path, button: Button) -> None:
        tip = f"Put it back as in {self._preset_name}"
        if isinstance(key, str):
            button.setVisible(any(option in self._differing for option in SECTIONS[key].options))
            button.explain(tip)
            return
        usual = get(_as_a_form_holds(self._usual), key) if _option(key) in self._differing else None
        differs = usual is not None and usual != get(self.form.saved, key)
        button.setVisible(differs)
        button.explain(f"{tip}: {shortened(self.form.words(key, usual), 200)}" if differs else tip)
        set_look(self.options[key].title, "tone", "accent" if differs else "")
