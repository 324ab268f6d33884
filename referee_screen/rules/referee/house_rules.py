"""House rules: changing one option, or the whole ruleset, in mid-campaign."""

from enum import Enum

from pydantic import JsonValue

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import capitalised
from referee_screen.model.campaign import EDITION
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.record import Frozen
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.ruleset.ruleset import STORY_SECTIONS
from referee_screen.model.ruleset.wording import choice_words, option_title
from referee_screen.model.table import Table
from referee_screen.rules.core.action import Action, replace_or_refuse, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.referee.coin_change import relabel_built_in_sums
from referee_screen.rules.referee.renaming import follow_renames


class RulesChange(Action):
    our_sentences: tuple[str, ...] = ()  # the built-in ones with a sum. The engine adds them if the money changes.


class UseRules(RulesChange):
    rules: Ruleset
    what: str = ""  # the option that has been changed, in the referee's words
    tables: tuple[Table, ...] = ()  # any that come with the rules
    now: str = ""  # what that option has been set to, if it is one of a few choices


@rule("use-rules")
def use_rules(draft: Draft, action: UseRules, dice: Dice) -> None:
    rules = action.rules
    act, entry = _wording(action)
    draft.name_act(act)
    for table in action.tables:
        draft.put(table)
    if rules.money != draft.rules.money:
        rules = rules.replace(money=rules.money.settled(draft.rules.money))
    if rules == draft.rules:
        return
    _refuse_story_without_its_content(draft, rules)
    if not draft.setup.blank and (missing := sorted(rules.table_ids() - draft.keyed(Table).keys())):
        raise Refusal(f"Those rules use the table “{missing[0]}”, which is not in this campaign.")
    old = draft.rules
    follow_renames(draft, old, draft.put(rules))
    # A change of rules kills nobody.
    most = rules.weariness.most_survived
    for character in draft.living:
        if character.exhaustion > most:
            draft.edit(character, exhaustion=most)
    draft.log_bookkeeping(Topic.RULING, entry)
    if not rules.money.reads_like(old.money):
        relabel_built_in_sums(draft, old.money, action.our_sentences)


def _wording(action: UseRules) -> tuple[str, str]:
    """What Undo calls the change, and what the journal does."""
    if action.now:
        return f"set {action.what} to “{action.now}”", f"{capitalised(action.what)} is now “{action.now}”"
    if action.what:
        return f"change the rule for {action.what}", f"House rule for {action.what}"
    return f"play by {action.rules.name}", f"The rules are now {action.rules.name}"


def changing(rules: Ruleset, section: str, option: str) -> UseRules:
    """The action that brings in these rules, which differ from the campaign's in this option."""
    value = getattr(getattr(rules, section), option)
    now = choice_words(value, rules) if isinstance(value, Enum) else ""
    return UseRules(rules=rules, what=f"“{option_title(section, option)}”", now=now)


def _refuse_story_without_its_content(draft: Draft, rules: Ruleset) -> None:
    for name in STORY_SECTIONS if draft.setup.edition < EDITION else ():
        if getattr(rules, name).in_use and not getattr(draft.rules, name).in_use:
            raise Refusal(
                f"This campaign is older than the rules for “{Ruleset.model_fields[name].title}”, and lacks what they "
                "need. Use Campaign › Bring up to date, which adds it and switches them on."
            )


class ChangeRule(RulesChange):
    section: str
    option: str
    value: JsonValue


@rule("change-rule")
def change_rule(draft: Draft, action: ChangeRule, dice: Dice) -> None:
    section = getattr(draft.rules, action.section, None)
    if not isinstance(section, Frozen):
        raise Refusal(f"The rules have no section called {action.section}.")
    rules = draft.rules.replace(**{action.section: replace_or_refuse(section, **{action.option: action.value})})
    use_rules(draft, changing(rules, action.section, action.option).replace(our_sentences=action.our_sentences), dice)
