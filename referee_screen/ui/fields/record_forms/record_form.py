"""A form's state: an edit is saved if the whole record validates, and otherwise kept beside its error."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import PydanticUndefined
from PySide6.QtCore import QObject, Signal

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import amount, capitalised
from referee_screen.model.ruleset.wording import choice_words
from referee_screen.model.table import Table
from referee_screen.model.validation import field_message
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.page_helpers import tables_in_order
from referee_screen.ui.fields.record_forms.coin_specs import in_coin, spec_in_coin
from referee_screen.ui.fields.record_forms.field_spec import KEY, Kind, Path, Spec, get, has, held, pattern, plain, put
from referee_screen.ui.fields.selection_fields import Options

NEW_LABEL = "New choice"


class RecordForm(QObject):
    changed = Signal()

    def __init__(
        self,
        controller: CampaignController,
        model: type[BaseModel],
        save: Callable[[Any, Path], object],
        *,
        choosers: Mapping[str, Callable[[], Options[Any]]] = {},
        follow: Callable[[Any, Path, Any], Any] = put,
        name: str = "",
    ) -> None:
        """`choosers` give drop-down options by path pattern. `follow` sets a value, and any that depend on it.

        `name` begins the accessible name of each field.
        """
        super().__init__()
        self.controller, self._model = controller, model
        self._save, self._choosers, self._follow = save, choosers, follow
        self._name = name
        self.finish_typing: Callable[[], None] = lambda: None
        self.is_unused: Callable[[Path], bool] = lambda path: False  # it does nothing as the other fields stand
        self.saved: Any = None
        self.shown: Any = None
        self.unsaved: dict[Path, tuple[Any, str]] = {}
        self._refused: dict[Path, str] = {}

    @property
    def spec(self) -> Spec:
        return spec_in_coin(self._model, self.controller.campaign.rules.money.coin)

    def load(self, record: BaseModel) -> None:
        """Shows a new version of the record. Unsaved edits stay, unless undo has changed what they were made to."""
        was, self.saved = self.saved, held(self.spec, record.model_dump(mode="json"))
        for path in list(self.unsaved):
            rows = [path[:n] for n, step in enumerate(path) if isinstance(step, int)]
            if not has(self.saved, path) or (
                was is not None
                and (
                    get(was, path) != get(self.saved, path)
                    or any(len(get(was, one)) != len(get(self.saved, one)) for one in rows)
                )
            ):
                del self.unsaved[path]
        self._refused = {}
        self._show()

    def turn_to(self, record: BaseModel, unsaved: dict[Path, tuple[Any, str]]) -> None:
        """Switches to another record of the same kind, and restores its unsaved edits."""
        self.saved, self.unsaved = None, unsaved
        self.load(record)

    @property
    def faults(self) -> dict[Path, str]:
        return {path: fault for path, (_, fault) in self.unsaved.items()} | self._refused

    def value(self, path: Path) -> Any:
        return get(self.shown, path)

    def set(self, path: Path, value: Any) -> None:
        if not has(self.saved, path):
            return
        self.unsaved.pop(path, None)
        self._refused = {}
        if value != get(self.saved, path) and (fault := self._try(path, lambda data: self._follow(data, path, value))):
            self.unsaved[path] = value, fault
        self._show()

    def try_value(self, path: Path, value: Any) -> str:
        """Like `set`, for an editor that shows its own faults. It keeps nothing unsaved, and returns any fault."""
        fault = "" if value == get(self.saved, path) else self._try(path, lambda data: put(data, path, value))
        self._show()
        return fault

    def forget(self, path: Path) -> None:
        self.unsaved.pop(path, None)
        self._refused.pop(path, None)
        self._show()

    def reset(self, path: Path, value: Any) -> None:
        self.finish_typing()
        self._reshape(path, lambda old: value, lambda rest: None)

    def arrange(self, path: Path, order: Sequence[int], added: Sequence[Any] = ()) -> bool:
        """Rebuilds a list from the indexes in `order`, followed by any new items."""
        self.finish_typing()

        def moved(rest: Path) -> Path | None:
            return (order.index(rest[0]), *rest[1:]) if rest[0] in order else None

        return self._reshape(path, lambda old: [*(old[n] for n in order), *added], moved)

    def append(self, path: Path, *added: Any) -> bool:
        return self.arrange(path, range(len(self.value(path))), added)

    def _reshape(self, path: Path, change: Callable[[Any], Any], moved: Callable[[Path], Path | None]) -> bool:
        fault = self._try(path, lambda data: put(data, path, change(get(data, path))), moved)
        self._refused = {path: fault} if fault else {}
        self._show()
        return not fault

    def _try(self, path: Path, change: Callable[[Any], Any], moved: Callable[[Path], Path | None] | None = None) -> str:
        """Tries the change with the unsaved edits, then alone: two options may be valid only together."""
        waiting, fault = dict(self.unsaved), ""
        for others in dict.fromkeys((tuple(waiting), *((one,) for one in waiting), ())):
            data = self.saved
            for other in others:
                data = self._follow(data, other, waiting[other][0])
            try:
                record = self._model.model_validate(plain(self.spec, change(data)))
                self._save(record, path)
            except ValidationError as error:
                fault = in_coin(field_message(error, self._model), self.controller.campaign.rules.money.coin)
            except Problem as error:
                fault = str(error)
            else:
                self.unsaved.clear()
                for other, typed in waiting.items():
                    if other in others:
                        continue
                    if moved is None or other[: len(path)] != path:
                        self.unsaved[other] = typed
                    elif (rest := moved(other[len(path) :])) is not None:
                        self.unsaved[(*path, *rest)] = typed
                return ""
        return fault

    def _show(self) -> None:
        self.shown = self.saved
        for path, (value, _) in self.unsaved.items():
            self.shown = put(self.shown, path, value)
        self.changed.emit()

    def is_switched_off(self, path: Path) -> bool:
        """True for a field that is unused, or one of choices in a campaign that plays without them."""
        is_for_choices = self.spec.at(path).kind in (Kind.CHOICE, Kind.CHOICES)
        return (is_for_choices and not self.controller.campaign.rules.choices.in_use) or self.is_unused(path)

    def is_chosen(self, path: Path) -> bool:
        return self.spec.at(path).kind in (Kind.ONE_OF, Kind.TABLE) or pattern(path) in self._choosers

    def options(self, path: Path) -> list[tuple[str, Any]]:
        spec = self.spec.at(path)
        if chooser := self._choosers.get(pattern(path)):
            found = list(chooser())
        elif spec.kind is Kind.TABLE:
            found = [(table.name, table.id) for table in tables_in_order(self.controller.campaign)]
        else:
            found = [(self.words(path, choice), getattr(choice, "value", choice)) for choice in spec.choices]
        blank = None if spec.nullable else ""
        needs_a_blank = spec.may_be_blank and all(value != blank for _, value in found)
        return [(self.words(path, blank), blank), *found] if needs_a_blank else found

    def words(self, path: Path, value: Any) -> str:
        spec = self.spec.at(path)
        if spec.kind is Kind.RECORD:
            parts = [self.words((*path, name), value[name]) for name in spec.fields]
            if KEY not in spec.fields and all(part.kind is Kind.NUMBER for part in spec.fields.values()):
                titles = (part.title.lower() for part in spec.fields.values())
                return ", ".join(f"{title} {words}" for title, words in zip(titles, parts, strict=True))
            said = (words for words, name in zip(parts, spec.fields, strict=True) if value[name] not in ("", []))
            return (": " if KEY in spec.fields else " ").join(dict.fromkeys(said))
        if not spec.is_leaf:
            return ", ".join(self.words((*path, 0), one) for one in value) or "none"
        if spec.kind is Kind.FLAG:
            return "yes" if value else "no"
        if spec.has_its_own_editor:
            entries = [value] if isinstance(value, dict) else value or ()
            return ", ".join(one.get("label") or one.get("name") or one["do"] for one in entries) or "none"
        chooser = self._choosers.get(pattern(path))
        if chooser and (offered := next((words for words, one in chooser() if one == value), None)):
            return offered
        if value in ("", None):
            return "no table" if spec.kind is Kind.TABLE else "none"
        if spec.kind is Kind.ONE_OF and isinstance(value, str):
            choice = next((one for one in spec.choices if one == value), value)
            # As a key, an ability stands beside the score that it is being given.
            return choice_words(choice, None if path[-1] == KEY else self.controller.campaign.rules)
        if spec.kind is Kind.TABLE and (table := self.controller.campaign.get(Table, value)):
            return table.name
        if spec.kind is Kind.TABLE and self.controller.campaign.setup.blank:
            return "no table yet"
        return amount(value) if isinstance(value, int | float) else str(value)

    def name_of(self, path: Path) -> str:
        """A field's accessible name, such as "Faces, 7, Rolls on"."""
        steps = (
            str(step + 1) if isinstance(step, int) else self.spec.at(path[: n + 1]).title or capitalised(step)
            for n, step in enumerate(path)
        )
        return ", ".join(filter(None, (self._name, *steps)))

    def fresh(self, path: Path, how_many: int = 1) -> list[Any]:
        """New items for a list. Fields with no default are copied from the last, as saved, and each name is unique."""
        spec, items = self.spec.at(path).item, list(get(self.saved, path))
        for _ in range(how_many):
            where = (*path, len(items))
            item = self._blank(where, spec, items[-1] if items else PydanticUndefined)
            for name in {"name", KEY} & spec.fields.keys():
                taken = [one[name] for one in items]
                if self.is_chosen((*where, name)):
                    names = (choice for _, choice in self.options((*where, name)))
                else:
                    names = (f"{spec.noun} {number}" for number in count(len(items) + 1))
                item[name] = next((one for one in names if one not in taken), item[name])
            items.append(item)
        return items[-how_many:]

    def _blank(self, path: Path, spec: Spec, like: Any) -> Any:
        if spec.default is not PydanticUndefined:
            return spec.default
        if spec.kind is Kind.RECORD:
            return {
                name: self._blank((*path, name), part, like if like is PydanticUndefined else like[name])
                for name, part in spec.fields.items()
            }
        if spec.has_its_own_editor and not spec.low:
            return {"label": NEW_LABEL} if spec.kind is Kind.CHOICE else []
        if like is not PydanticUndefined:
            return like
        if spec.has_its_own_editor:
            return [{"label": NEW_LABEL} if spec.kind is Kind.CHOICES else spec.choices[0]().model_dump(mode="json")]
        if not spec.is_leaf:
            return [self._blank((*path, 0), spec.item, like)] * int(spec.low or 0)
        if self.is_chosen(path):
            return self.options(path)[0][1]
        if spec.kind is Kind.NUMBER:
            return min(max(spec.low or 0, 0), spec.high if spec.high is not None else float("inf"))
        return {Kind.FLAG: False, Kind.DICE: "1d6"}.get(spec.kind, "new" if spec.low else "")
