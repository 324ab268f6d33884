"""The dice roller that a rule is handed. Its random numbers come from the campaign's seed, or from the referee."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import TypeVar

from referee_screen.common.errors import Refusal
from referee_screen.dice.notation import Pool, as_shown, die_of, parse
from referee_screen.dice.rolling import can_come_to, extremes, roll, seeded
from referee_screen.hexes.grid import Place
from referee_screen.model.campaign import Counters
from referee_screen.model.draft import Draft
from referee_screen.model.rolls import Answer, Question, Roll, RollKind, RollSlot, RollSource

T = TypeVar("T")


class AnswerNeeded(Exception):
    """Stops a rule at something only the referee can say. The step is run again once there is an answer."""

    def __init__(self, question: Question) -> None:
        self.question = question


def check_total(notation: str, total: int) -> None:
    if not can_come_to(notation, total):
        low, high = extremes(notation)
        raise Refusal(f"{as_shown(notation)} cannot come to {total}: it runs from {low} to {high}.")


@lru_cache(maxsize=2048)
def key_to_faces(options: tuple[str, ...]) -> str:
    """What each face of a `Dice.pick` stands for, as in "1 N, 2 SE.", for a referee who rolls it by hand."""
    return ", ".join(f"{face} {option}" for face, option in enumerate(options, 1)) + "."


@lru_cache(maxsize=256)
def _sides(notation: str) -> int:
    """The number of sides if the notation is one plain die, and otherwise 0."""
    pool = parse(notation)
    return pool.sides if isinstance(pool, Pool) and pool.count == 1 and not pool.explodes else 0


class Dice:
    """Rolls dice and asks the referee, for one run of one rule.

    Each method takes a `roll_id` and a `label`. The label is only for reading. The id is how a typed or overruled
    result finds its roll when the rule is run again, so it must not hold words that can be edited, such as a name.
    """

    def __init__(self, draft: Draft, answers: Iterable[Answer] = ()) -> None:
        self._draft = draft
        self._setup = draft.setup
        self._seed = str(self._setup.seed)
        self._answers = {answer.slot.key: answer for answer in answers}
        self._ids: Counter[str] = Counter()
        self._labels: Counter[str] = Counter()
        self._place = ""
        self._rolled_here = 0
        self._unattended = False
        self.so_far = ""  # what a rule has settled and not yet reported, for a referee who is asked to roll
        self.answers_used: list[Answer] = []

    def at(self, level: int, place: Place, purpose: str = "hex") -> "Dice":
        """Dice that belong to a place, so that it comes out the same whatever else has been rolled."""
        dice = self._copy()
        dice._place, dice._rolled_here = f"{purpose}/{level}/{place.q}/{place.r}", 0
        return dice

    def unattended(self) -> "Dice":
        """Dice for prep in bulk, which never ask the referee and are not listed in the journal."""
        dice = self._copy()
        dice._unattended = True
        return dice

    def roll(
        self,
        roll_id: str,
        label: str,
        notation: str,
        kind: RollKind,
        *,
        detail: str = "",
        typed: int | None = None,
        dealt: int | None = None,
    ) -> int:
        """The total of a roll. `typed` is a result that came with the action.

        `dealt` is the face that a deck has given one die. Real dice and overruling still take its place.

        Raises `AnswerNeeded` if the referee rolls this kind with real dice and has not yet given the result.
        """
        if self._unattended and dealt is not None:
            return dealt
        if self._unattended and (sides := _sides(notation)):
            return self._face(sides, kind)
        # The stream moves on even for a typed roll, so that real dice do not shift the program's.
        faces = seeded(self._next_in_stream(kind))
        if self._unattended:
            return roll(notation, faces).total
        slot = self._slot(roll_id, label, notation)
        answer = self._answer(slot)
        if answer is None and typed is not None:
            answer = Answer(slot=slot, value=typed)
        if answer is None and kind in self._setup.own_dice:
            raise AnswerNeeded(Question(slot=slot, roll_kind=kind, detail=f"{self.so_far} {detail}".strip()))
        if answer is None or answer.value is None:
            total, shown = roll(notation, faces if dealt is None else lambda sides: dealt)
            made = Roll(slot=slot, kind=kind, total=total, faces=shown)
        else:
            check_total(notation, answer.value)
            made = Roll(slot=slot, kind=kind, total=answer.value, faces=answer.faces, how=answer.how)
        self._draft.unreported.append(made)
        return made.total

    def pick(self, roll_id: str, label: str, options: Sequence[T], kind: RollKind, *, detail: str = "") -> T:
        """Picks one option at random, by a die with that many sides. With only one option there is no roll."""
        if len(options) == 1:
            return options[0]
        if self._unattended:
            return options[self._face(len(options), kind) - 1]
        return options[self.roll(roll_id, label, die_of(len(options)), kind, detail=detail) - 1]

    def choose(self, roll_id: str, label: str, options: Sequence[str], *, detail: str = "") -> int:
        """Asks the referee to choose one option, and returns its index."""
        slot = self._slot(roll_id, label, "")
        answer = self._answer(slot)
        if answer is None or answer.value is None:
            raise AnswerNeeded(Question(slot=slot, detail=detail, options=tuple(options)))
        if not 0 <= answer.value < len(options):
            raise Refusal("That is not one of the choices.")
        return answer.value

    def choose_several(self, roll_id: str, label: str, options: Sequence[str], *, detail: str = "") -> list[int]:
        """Asks the referee to tick any of the options, and returns their indexes."""
        slot = self._slot(roll_id, label, "")
        answer = self._answer(slot)
        if answer is None or answer.value is None:
            raise AnswerNeeded(Question(slot=slot, detail=detail, options=tuple(options), several=True))
        return [index for index in range(len(options)) if answer.value >> index & 1]

    def one_in(self, roll_id: str, label: str, sides: int, kind: RollKind = RollKind.DETAILS) -> bool:
        """True on a roll of 1. With 0 sides it is never true and with 1 always, and then nothing is rolled."""
        if self._unattended and sides > 1:
            return self._face(sides, kind) == 1
        return sides == 1 or (sides > 1 and self.roll(roll_id, label, die_of(sides), kind, detail="Only on a 1.") == 1)

    def _copy(self) -> "Dice":
        dice = Dice.__new__(Dice)
        dice.__dict__ = self.__dict__.copy()
        return dice

    def _face(self, sides: int, kind: RollKind) -> int:
        """A faster way to the first face that `seeded` gives: a level rolled ahead takes 15 for each hex."""
        if self._place:
            self._rolled_here += 1
            key = f"{self._seed}/{self._place}/{self._rolled_here}/0"
        else:
            key = f"{self._next_in_stream(kind)}/0"
        return int.from_bytes(blake2b(key.encode(), digest_size=8).digest()) % sides + 1

    def _answer(self, slot: RollSlot) -> Answer | None:
        answer = self._answers.get(slot.key) or self._answers.get(slot.format_1_key)
        if answer is not None:
            self.answers_used.append(answer)
        return answer

    def _slot(self, roll_id: str, label: str, notation: str) -> RollSlot:
        """The slot for the next roll. An id or a label that this run has already used gets a number."""
        self._ids[roll_id] += 1
        self._labels[label] += 1
        if self._ids[roll_id] > 1:
            roll_id = f"{roll_id}#{self._ids[roll_id]}"
        if self._labels[label] > 1:
            label = f"{label} ({self._labels[label]})"
        return RollSlot(id=roll_id, label=label, dice=notation, at=self._place or str(self._draft.clock.now))

    def _next_in_stream(self, kind: RollKind) -> str:
        if self._place:
            self._rolled_here += 1
            return f"{self._seed}/{self._place}/{self._rolled_here}"
        counters = self._draft.one(Counters)
        count = counters.streams.get(kind, 0) + 1
        self._draft.edit(counters, streams={**counters.streams, kind: count})
        return f"{self._seed}/{kind}/{count}"


def rolled_again(seed: int, slot: RollSlot, act: int) -> Answer:
    """A fresh result for a roll already made. It depends on the act, so each try differs and a redone one does not."""
    total, faces = roll(slot.dice, seeded(f"{seed}/again/{act}"))
    return Answer(slot=slot, value=total, faces=faces, how=RollSource.AGAIN)
