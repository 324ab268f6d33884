"""What a form needs to know about a model's fields, read from their types and titles."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, ForwardRef, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import PydanticUndefined, to_jsonable_python

from referee_screen.common.errors import Problem
from referee_screen.model.choices import OUTCOME_KINDS, Choice
from referee_screen.model.options import InCoin, ListOf, NamesATable, SeenByPlayers
from referee_screen.model.record import Notation
from referee_screen.model.ruleset.game import ListedByLevel
from referee_screen.ui.widgets.basics import shortened

Path = tuple[str | int, ...]
KEY, VALUE = "key", "value"
_DICE = get_args(Notation)[1]


class UnclearText(str):
    """What was typed for a number, when it could be read in two ways. pydantic would pick one, so it is never asked."""

    reason = ""


class Kind(Enum):
    FLAG = auto()
    NUMBER = auto()
    TEXT = auto()
    DICE = auto()
    TABLE = auto()
    ONE_OF = auto()  # a few fixed values
    # A form holds each of the next three whole, and a button opens its editor.
    CHOICE = auto()
    CHOICES = auto()
    OUTCOMES = auto()
    RECORD = auto()
    LIST = auto()
    MAP = auto()  # a form holds it as a list of records, each with a KEY and a VALUE


@dataclass(frozen=True)
class Spec:
    kind: Kind
    title: str = ""
    tip: str = ""
    low: float | None = None  # of a number, or of a length
    high: float | None = None
    whole: bool = True
    nullable: bool = False
    may_be_blank: bool = False
    is_public: bool = False  # the players see its words
    is_a_sum: bool = False  # of money, so it can be typed in any coin
    autosaves: bool = True  # as it is typed, if it is words
    is_by_level: bool = False  # a list of one number for each level
    choices: tuple[Any, ...] = ()  # the values of a ONE_OF, or the kinds that OUTCOMES may be
    fields: Mapping[str, "Spec"] = field(default_factory=dict)  # only those with a title
    items: tuple["Spec", ...] = ()  # the one kind that a list or a map holds
    noun: str = ""  # for one such record
    default: Any = PydanticUndefined

    @property
    def item(self) -> "Spec":
        return self.items[0]

    @property
    def is_leaf(self) -> bool:
        return self.kind not in (Kind.RECORD, Kind.LIST, Kind.MAP)

    @property
    def has_its_own_editor(self) -> bool:
        return self.kind in (Kind.CHOICE, Kind.CHOICES, Kind.OUTCOMES)

    @property
    def holds_levels(self) -> bool:
        """True for a mapping from names to lists by level."""
        return self.kind is Kind.MAP and self.item.fields[VALUE].is_by_level

    @property
    def is_a_die(self) -> bool:
        """True for a list with one item for each face of a die, which its title says."""
        return self.kind is Kind.LIST and bool(re.search(r"\bfaces?\b", self.title, re.I))

    def at(self, path: Path) -> "Spec":
        spec = self
        for step in path:
            spec = spec.item if isinstance(step, int) else spec.fields[step]
        return spec

    def walk(self) -> Iterator["Spec"]:
        yield self
        for part in (*self.fields.values(), *self.items):
            yield from part.walk()


@cache
def spec_of(model: type[BaseModel]) -> Spec:
    if any(_is_unresolved(info.annotation) for info in model.model_fields.values()):
        model.model_rebuild()  # only then, as it also builds a validator, which is slow
    fields = {name: _field(info) for name, info in model.model_fields.items() if info.title}
    return Spec(Kind.RECORD, fields=fields, noun=re.sub(r"(?<!^)(?=[A-Z])", " ", model.__name__).lower())


def _is_unresolved(hint: Any) -> bool:
    """True if a type names a class that had not yet been defined."""
    parts = () if get_origin(hint) is Literal else get_args(hint)
    return isinstance(hint, str | ForwardRef) or any(map(_is_unresolved, parts))


def _field(info: FieldInfo) -> Spec:
    spec = replace(_read(info.annotation, info.metadata), title=info.title or "", tip=info.description or "")
    if spec.kind is Kind.MAP and replace(spec, kind=Kind.LIST).is_a_die:
        pair = {**spec.item.fields, VALUE: replace(spec.item.fields[VALUE], title="Faces")}
        spec = replace(spec, items=(replace(spec.item, fields=pair),))
    if list_of := next((note for note in info.metadata if isinstance(note, ListOf)), None):
        spec = replace(spec, items=(_headed(spec.item, list_of),))
    if info.is_required():
        return spec
    return replace(spec, default=held(spec, to_jsonable_python(info.get_default(call_default_factory=True))))


def _headed(entry: Spec, list_of: ListOf) -> Spec:
    headings = dict(zip(entry.fields, list_of.headings, strict=False))
    fields = {name: replace(part, title=headings.get(name, part.title)) for name, part in entry.fields.items()}
    return replace(entry, noun=list_of.noun, fields=fields)


def _read(hint: Any, notes: Sequence[Any] = ()) -> Spec:
    origin, args = get_origin(hint), get_args(hint)
    notes = [one for note in notes for one in (note.metadata if isinstance(note, FieldInfo) else (note,))]
    if origin is Annotated:
        return _read(args[0], [*args[1:], *notes])
    if origin in (Union, UnionType):
        (only,) = (arg for arg in args if arg not in (NoneType, Literal[""]))
        return replace(_read(only, notes), nullable=NoneType in args, may_be_blank=True)

    def limit(name: str) -> Any:
        return next((found for note in reversed(notes) if (found := getattr(note, name, None)) is not None), None)

    low, high = limit("min_length"), limit("max_length")
    if origin is Literal:
        return Spec(Kind.ONE_OF, choices=args)
    if hint is Choice:
        return Spec(Kind.CHOICE)
    if origin is tuple and args[0] is Choice:
        return Spec(Kind.CHOICES, low=low, high=high)
    if origin is tuple and (outcomes := _outcome_kinds(args[0])):
        return Spec(Kind.OUTCOMES, low=low, high=high, choices=outcomes)
    if origin is tuple and args[1:] == (...,):
        return Spec(Kind.LIST, low=low, high=high, items=(_read(args[0]),), is_by_level=ListedByLevel in notes)
    if origin in (Mapping, dict):
        pair = Spec(Kind.RECORD, fields={KEY: _read(args[0]), VALUE: _read(args[1])}, noun="name")
        return Spec(Kind.MAP, low=low, high=len(pair.fields[KEY].choices) or high, items=(pair,))
    if hint is bool:
        return Spec(Kind.FLAG)
    if hint in (int, float):
        return Spec(Kind.NUMBER, low=limit("ge"), high=limit("le"), whole=hint is int, is_a_sum=InCoin in notes)
    if hint is str:
        kind = Kind.TABLE if NamesATable in notes else Kind.DICE if _DICE in notes else Kind.TEXT
        may_be_blank = not low and kind is not Kind.DICE
        return Spec(kind, low=low, high=high, may_be_blank=may_be_blank, is_public=SeenByPlayers in notes)
    if origin is None and issubclass(hint, Enum):
        return Spec(Kind.ONE_OF, choices=tuple(hint))
    if origin is None and issubclass(hint, BaseModel):
        return spec_of(hint)
    raise TypeError(f"No form can hold {hint}")


def _outcome_kinds(hint: Any) -> tuple[Any, ...]:
    """The kinds of outcome that a type such as `Outcome` or `Treasure` allows. Any other type allows none."""
    union = get_args(hint)[0] if get_origin(hint) is Annotated else hint
    return tuple(kind for kind in get_args(union) if kind in OUTCOME_KINDS)


def held(spec: Spec, plain: Any) -> Any:
    """Turns JSON into the form's shape, in which a mapping is a list of key and value pairs."""
    if spec.kind is Kind.MAP:
        return [held(spec.item, {KEY: key, VALUE: value}) for key, value in plain.items()]
    if spec.kind is Kind.LIST:
        return [held(spec.item, one) for one in plain]
    if spec.kind is Kind.RECORD:
        return plain | {name: held(part, plain[name]) for name, part in spec.fields.items()}
    return plain


def plain(spec: Spec, data: Any) -> Any:
    """The reverse of `held`. Raises a Problem if a key comes twice, or a number is unclear."""
    if isinstance(data, UnclearText):
        raise Problem(data.reason)
    if spec.kind is Kind.MAP:
        keys = [str(pair[KEY]).strip() for pair in data]
        if twice := next((key for key in keys if keys.count(key) > 1), None):
            raise Problem(f"“{shortened(twice, 40)}” is in the list already.")
        return {pair[KEY]: plain(spec.item.fields[VALUE], pair[VALUE]) for pair in data}
    if spec.kind is Kind.LIST:
        return [plain(spec.item, one) for one in data]
    if spec.kind is Kind.RECORD:
        return data | {name: plain(part, data[name]) for name, part in spec.fields.items()}
    return data


def get(data: Any, path: Path) -> Any:
    for step in path:
        data = data[step]
    return data


def has(data: Any, path: Path) -> bool:
    try:
        get(data, path)
    except LookupError:
        return False
    return True


def put(data: Any, path: Path, value: Any) -> Any:
    """A copy of `data` with the value at `path` replaced."""
    if not path:
        return value
    copy = data.copy()
    copy[path[0]] = put(data[path[0]], path[1:], value)
    return copy


def pattern(path: Path) -> str:
    """The path with a star for each list index, as in "hazard.faces.*.name"."""
    return ".".join("*" if isinstance(step, int) else step for step in path)


def matching(data: Any, wanted: str) -> list[Path]:
    paths: list[Path] = [()]
    for step in wanted.split("."):
        paths = [(*path, one) for path in paths for one in (range(len(get(data, path))) if step == "*" else (step,))]
    return paths
