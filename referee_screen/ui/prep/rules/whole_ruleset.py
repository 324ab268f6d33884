"""What the rules editor does to all the rules at once: resetting, importing and exporting them."""

from functools import partial
from pathlib import Path

from referee_screen.common.formatting import counted, listed
from referee_screen.content import presets, ruleset_file
from referee_screen.content.shipped import shipped_ruleset
from referee_screen.engine.new import file_stem
from referee_screen.model.campaign import EDITION
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.table import Table
from referee_screen.rules.referee.house_rules import UseRules
from referee_screen.ui.core.page_helpers import do_or_raise
from referee_screen.ui.fields.record_forms.record_form import RecordForm
from referee_screen.ui.prep.base.page import PageWidget
from referee_screen.ui.prep.rules.outline import GAME_GROUP, GROUPS, SECTIONS
from referee_screen.ui.widgets.file_dialogs import ruleset_to_open, where_to_save


class WholeRuleset:
    """Each of its public methods says on the page what it did, or why it could not."""

    def __init__(self, page: PageWidget, form: RecordForm) -> None:
        self._page, self._form, self._controller = page, form, page.controller

    def reset(self) -> None:
        """Drops every house rule. A game with a name of the referee's own is no house rule, and stays."""
        self._page.attempt(self._reset)

    def choose_file(self) -> None:
        if chosen := ruleset_to_open(self._page, "Import a ruleset"):
            self._page.attempt(partial(self._import, chosen))

    def export(self) -> None:
        self._page.attempt(self._export)

    def _use(self, rules: Ruleset, tables: tuple[Table, ...]) -> str:
        rules, tables = ruleset_file.fitted(rules, tables, self._controller.campaign)
        if rules == self._controller.campaign.rules and not tables:
            return "Those are already the rules of this campaign."
        do_or_raise(self._controller, UseRules(rules=rules, tables=tables))
        self._form.turn_to(self._controller.campaign.rules, {})
        brought = f", with {listed(f'“{table.name}”' for table in tables)}" if tables else ""
        return f"The rules are now {rules.name}{brought}. Undo brings back the old ones."

    def _reset(self) -> str:
        campaign = self._controller.campaign
        rules = presets.preset_of(campaign.rules).rules
        if presets.built_in_game(campaign.rules) is None:
            of_the_game = (option for name in GROUPS[GAME_GROUP] for option in SECTIONS[name].options)
            rules = presets.with_options(rules, campaign.rules, of_the_game)
        return self._use(rules.without_story() if campaign.setup.edition < EDITION else rules, ())

    def _import(self, path: Path) -> str:
        rules, tables, left_out = ruleset_file.read(path, self._controller.campaign.rules)
        usual = f" {counted(left_out, 'option')} that it leaves out: as in {shipped_ruleset().name}."
        message = self._use(rules, tables)
        return message + usual if left_out else message

    def _export(self) -> str:
        campaign = self._controller.campaign
        path = where_to_save(self._page, "Export the ruleset", file_stem(campaign.rules.name), "Rulesets", ".toml")
        if path is None:
            return ""
        tables = ruleset_file.write(path, campaign, replace=True)
        return f"Saved as {path}, with {counted(tables, 'table')} of your own." if tables else f"Saved as {path}."
