"""The base classes of all stored data. A record is validated, immutable, and replaced rather than changed."""

from collections.abc import Hashable, Mapping
from typing import Annotated, Any, ClassVar, NoReturn, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, ValidationError, ValidationInfo
from pydantic_core import PydanticCustomError

from referee_screen.dice.notation import BadDice, parse, range_in
from referee_screen.dice.units import is_needless, split_unit
from referee_screen.model.validation import BAD_DICE, file_message, place_in_file

K = TypeVar("K")
V = TypeVar("V")

_NO_FIELDS: set[str] = set()


class _FrozenDict(dict[Any, Any]):
    """A dict that refuses every change."""

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("a record cannot be changed; replace it")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return _FrozenDict, (dict(self),)


def _readable_dice(notation: str) -> str:
    try:
        parse(notation)
    except BadDice as error:
        # A range too wide for any die was once a subtraction, and a campaign that holds one must still open.
        if not range_in(notation):
            raise PydanticCustomError(BAD_DICE, "{why}", {"why": str(error)}) from None
    return notation


def _dice_alone(notation: str, info: ValidationInfo) -> str:
    """Readable dice without their unit. A field has a unit of its own, so "2d6 gp" must not pass for 2d6 of that."""
    dice, unit = split_unit(_readable_dice(notation))
    if not is_needless(unit) and unit.lower() not in (info.field_name or "").split("_"):
        why = f"Leave out “{unit}”: only the dice go here, in the unit that is asked for."
        raise PydanticCustomError(BAD_DICE, "{why}", {"why": why})
    return dice if unit else notation


# pydantic's `frozen` does not reach inside a dict.
FrozenMap = Annotated[Mapping[K, V], AfterValidator(_FrozenDict), Field(validate_default=True)]
Notation = Annotated[str, AfterValidator(_dice_alone)]
NotationWithUnit = Annotated[str, AfterValidator(_readable_dice)]  # for dice that are only rolled and shown
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=120)]
Count = Annotated[int, Field(ge=0, le=999_999_999)]
Positive = Annotated[int, Field(ge=1, le=999_999_999)]
Points = Annotated[float, Field(ge=0, le=10_000)]


def stored_as(name: str) -> Any:
    """Marks a field that was renamed after its release. The file and `dump` go on using this name."""
    return Field(validation_alias=name, serialization_alias=name)


class Frozen(BaseModel):
    """An immutable, validated value."""

    # Validators are built on first use, which keeps unused ones off the start-up path.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False, populate_by_name=True)

    def model_post_init(self, context: Any, /) -> None:
        # pydantic keeps a set of the fields that each value was given. We never ask, and it is half of the memory.
        object.__setattr__(self, "__pydantic_fields_set__", _NO_FIELDS)

    def __eq__(self, other: object) -> bool:
        # Several times quicker than pydantic's, which allows for private, extra and generic fields. We have none.
        return self.__dict__ == other.__dict__ if type(other) is type(self) else NotImplemented

    def stored_fields(self, *, exclude_defaults: bool = False) -> dict[str, Any]:
        """The fields as JSON values, under their stored names."""
        return self.model_dump(mode="json", by_alias=True, exclude_defaults=exclude_defaults)

    def stored_json(self, *, exclude_defaults: bool = False) -> str:
        """The same as `stored_fields`, as JSON text."""
        return self.model_dump_json(by_alias=True, exclude_defaults=exclude_defaults)

    def replace(self, **changes: Any) -> Self:
        """A copy with these changes. Unlike `model_copy`, it is validated."""
        return self.model_validate(self.__dict__ | changes)


class SharedValue(Frozen):
    """A value that many kinds of record hold. Its validator is built once, and not afresh inside each of theirs."""

    model_config = ConfigDict(defer_build=False)


class Record(Frozen):
    """One row of the campaign file.

    `kind` is the stored name of its type, and `key` tells it from others of that kind. A kind of which a campaign has
    only one keeps the empty key.
    """

    kind: ClassVar[str]

    @property
    def key(self) -> Hashable:
        return ""

    @property
    def index_keys(self) -> tuple[Hashable, ...]:
        """What `Campaign.indexed` finds it by, so that a move need not look through every record of its kind."""
        return ()


class Numbered(Record):
    """A record whose key is its id."""

    id: Positive

    @property
    def key(self) -> int:
        return self.id


def first_fault(error: ValidationError) -> str:
    """The first fault in a stored record, as `key: reason`, to go inside a longer sentence."""
    path, sentence = file_message(error)
    reason = sentence[0].lower() + sentence[1:].removesuffix(".")
    return f"{place_in_file(path)}: {reason}" if path else reason
