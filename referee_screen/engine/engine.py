"""The engine: runs each action, saves it at once (autosave), tells the listeners, and does undo and redo."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from referee_screen.common.errors import Refusal
from referee_screen.common.progress import Progress
from referee_screen.engine import overruling, undoing, writing
from referee_screen.engine.transaction import Answerer, Transaction, answer_first, fault_after
from referee_screen.model.campaign import Campaign
from referee_screen.model.change import Change, net
from referee_screen.model.history import Act
from referee_screen.model.journal import Entry
from referee_screen.model.reference import Reference
from referee_screen.model.rolls import Answer, Question, Roll
from referee_screen.model.story.pages import Page
from referee_screen.model.world import Note
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.roller import check_total, rolled_again
from referee_screen.rules.referee.house_rules import ChangeRule, UseRules
from referee_screen.storage.backup_thread import BackupThread
from referee_screen.storage.pictures import digest_of
from referee_screen.storage.store import Store
from referee_screen.storage.versions import Comparison, compare

if TYPE_CHECKING:
    from referee_screen.rules.corrections.opposite import ApplyOpposite

Listener = Callable[[Sequence[Change]], None]

_GO_ON = "go on with "
_WORKING = "Working it out…"

Job = Callable[[Progress], Sequence[Change]]
"""Works out some changes, saves them and returns them. It leaves the campaign in memory as it is."""
Runner = Callable[[Job, str], Sequence[Change]]
"""Runs a job, perhaps on another thread, and waits for it. The words say what it is doing, in case it is slow."""


class Engine:
    """One open campaign. Widgets use its methods and properties, and never its `store`."""

    def __init__(self, store: Store, answerer: Answerer | None = None, *, lazily: bool = False) -> None:
        self.store = store
        self._campaign = store.load(lazily=lazily)
        self._answerer = answerer
        self._listeners: list[Listener] = []
        self._joining: Act | None = None
        self.runner: Runner = lambda job, words: job(Progress())
        self.is_busy = False  # the runner has a job, so nothing else may be done

    @classmethod
    def open(cls, path: Path) -> "Engine":
        return cls.from_store(Store.open(path))

    @classmethod
    def from_store(cls, store: Store, *, lazily: bool = False) -> "Engine":
        """Takes over the store, and closes it if its campaign cannot be loaded."""
        try:
            return cls(store, lazily=lazily)
        except BaseException:
            store.close()
            raise

    def close(self) -> None:
        self.store.close()

    @property
    def campaign(self) -> Campaign:
        """The campaign as it stands. It is the same object for as long as the engine is open."""
        return self._campaign

    def subscribe(self, listener: Listener) -> None:
        """Calls the listener with the records that changed, or with none when only the state of saving has."""
        self._listeners.append(listener)

    def unsubscribe(self, listener: Listener) -> None:
        self._listeners.remove(listener)

    # Acting

    def do(self, action: Action, words: str = "", *, pictures: Iterable[bytes] = ()) -> None:
        """Runs the action's rule, lets time pass if it began an activity, and saves it all as one act.

        `words` are for the runner. The `pictures` are stored with the act, unless it is refused.
        """
        joins = self._joining if self._joining == self.latest_act else None

        def job(progress: Progress) -> Sequence[Change]:
            transaction = self.prepare(action, progress)
            for picture in pictures:
                progress.check_and_commit()
                self.store.add_picture(picture)
            return self._save(transaction, progress, joins)

        self._run(job, words or _WORKING, is_brief=action.is_brief)

    def prepare(self, action: Action, progress: Progress | None = None) -> Transaction:
        """Works out what `do` would, and changes nothing."""
        if action.moves_play_on and self.campaign.question:
            raise answer_first(self.campaign.question)
        if isinstance(action, UseRules | ChangeRule):
            from referee_screen.content.our_money import with_our_sentences

            action = with_our_sentences(self.campaign, action)
        transaction = self._transaction(progress=progress)
        if transaction.step(action):
            transaction.run_agenda()
        return transaction

    @contextmanager
    def joining(self, act: Act | None) -> Iterator[None]:
        """Adds what is done meanwhile to this act, if it is still the latest, so that they undo together."""
        self._joining = act
        try:
            yield
        finally:
            self._joining = None

    def answer(self, value: int | None) -> None:
        """Answers the waiting question with a total or an option's index. None leaves a roll to the program."""
        question = self.campaign.question
        if question is None:
            raise Refusal("Nothing is waiting for an answer.")
        if question.options and value not in question.choices:
            raise Refusal("That is not one of the choices.")
        if not question.options and value is not None:
            check_total(question.slot.dice, value)
        # The answer is part of the act that asked, unless something else has been done since.
        joins = self.latest_act if self._latest_act_asked(question) else None
        name = question.act if joins else _GO_ON + question.act.removeprefix(_GO_ON)

        def job(progress: Progress) -> Sequence[Change]:
            transaction = self._transaction(name, progress)
            transaction.add_answers([Answer(slot=question.slot, value=value)])
            transaction.run_agenda()
            return self._save(transaction, progress, joins)

        self._run(job, _WORKING)

    def can_overrule(self, entry: Entry) -> bool:
        """True if `overrule` could change this journal entry's rolls."""
        try:
            overruling.replay_from(self.store, entry)
        except Refusal:
            return False
        return True

    def overrule(self, entry: Entry, roll: Roll, total: int | None) -> None:
        """Plays the latest act again from that roll, with this total in its place, or a fresh roll if None."""
        replay, label = overruling.replay_from(self.store, entry), roll.slot.label
        if total is None:
            answer = rolled_again(self.campaign.setup.seed, roll.slot, self._next_act_id())
            name, why = f"roll again: {label}", f"{label}: the {roll.total} is rolled again"
        else:
            check_total(roll.slot.dice, total)
            answer = Answer(slot=roll.slot, value=total)
            name, why = f"overrule: {label}", f"{label}: the {roll.total} is overruled with {total}"

        def job(progress: Progress) -> Sequence[Change]:
            transaction = self._transaction(name, progress)
            replay.run(transaction, answer, why)
            return self._save(transaction, progress, origin=replay.origin)

        self._run(job, _WORKING)

    def opposite_of(self, entry: Entry) -> "ApplyOpposite":
        """The action that applies the opposite of what this entry reports. Refuses if history has lost that act."""
        from referee_screen.engine.corrections import find_opposite

        return find_opposite(self.store, entry.id)

    # Undo and redo

    @property
    def acts(self) -> Sequence[Act]:
        """Every act that undo or redo can reach, oldest first."""
        return self.store.history.acts

    @property
    def acts_done(self) -> int:
        """How many of `acts` are done. The rest can be redone."""
        return self.store.history.done

    @property
    def latest_act(self) -> Act | None:
        return self.store.history.latest

    @property
    def last_played(self) -> int | None:
        """The real time of the last act that moved the clock, in seconds since 1970. Prep does not count."""
        done = self.store.history.acts[: self.store.history.done]
        return next((act.made for act in reversed(done) if act.minute < self.campaign.clock.now), None)

    @property
    def undo_name(self) -> str:
        return self.latest_act.name if self.latest_act else ""

    @property
    def redo_name(self) -> str:
        act = self.store.history.undone
        return act.name if act else ""

    def undo(self) -> None:
        if self.latest_act is None:
            raise Refusal("There is nothing to undo.")
        self.go_to(self.acts_done - 1)

    def redo(self) -> None:
        if self.store.history.undone is None:
            raise Refusal("There is nothing to redo.")
        self.go_to(self.acts_done + 1)

    def go_to(self, done: int) -> None:
        """Undoes or redoes, in one write, until that many of the acts in history are done."""
        history = self.store.history
        if not 0 <= done <= len(history.acts):
            raise Refusal("That is no longer in the history.")
        if done != history.done:
            job = partial(undoing.move_history, self.store, self.campaign, done)
            self._run(job, "Undoing…" if done < history.done else "Redoing…")

    # The journal, notes and pictures

    def entries(self, *, since: int = 0, most: int = -1) -> list[Entry]:
        """Journal entries from the id `since` on, newest first."""
        return self.store.entries(since=since, most=most)

    def told_entries(self, topics: Sequence[str], *, before: int = 2**62, most: int = -1) -> list[Entry]:
        """The entries that have words for the players, and all those of these topics. Newest first."""
        return self.store.told_entries(topics, before=before, most=most)

    def entry(self, id: int) -> Entry | None:
        return next(iter(self.store.entries(since=id, before=id + 1)), None)

    def search_entries(
        self,
        words: str = "",
        *,
        before: int = 2**62,
        most: int = -1,
        session: int | None = None,
        topics: Iterable[str] = (),
    ) -> list[Entry]:
        """The journal entries that hold every one of the words, newest first."""
        return self.store.search_entries(words, before=before, most=most, session=session, topics=topics)

    def entries_linking_to(
        self, thing: Reference, *, before: int = 2**62, since: int = 0, most: int = -1
    ) -> list[Entry]:
        """The journal entries that link to a thing, newest first."""
        return self.store.entries_linking_to(thing, before=before, since=since, most=most)

    def write_note(self, note: Note) -> None:
        """Saves a note outside history, so that undo never takes back typing. A note with no text is removed."""
        self._run(partial(writing.save_note, self.store, self.campaign, note), "Saving the note…")

    def write_pages(self, pages: Sequence[Page]) -> None:
        """Saves pages outside history, as notes are. Their links may point at each other."""
        self._run(partial(writing.save_pages, self.store, self.campaign, pages), "Saving the pages…")

    def add_picture(self, data: bytes) -> str:
        """Stores a picture and returns the hash that names it. Undo leaves it there, so that redo finds it."""

        def job(progress: Progress) -> Sequence[Change]:
            progress.check_and_commit()
            self.store.add_picture(data)
            return ()

        self._run(job, "Saving the picture…")
        return digest_of(data)

    def picture(self, digest: str) -> bytes | None:
        return self.store.picture(digest)

    # The file

    @property
    def path(self) -> Path | None:
        """The campaign's file, or None if it is only in memory."""
        return self.store.path

    @property
    def save_failure(self) -> str:
        """Why the latest changes are not in the file. Empty when they are."""
        return self.store.failure

    @property
    def file_is_disturbed(self) -> bool:
        """True if another program has removed or replaced the file."""
        return not self.is_busy and self.store.is_disturbed  # halfway through our own write, it would seem so

    @property
    def has_unsaved_play(self) -> bool:
        return bool(self.save_failure) and not self.file_is_overtaken

    @property
    def file_is_overtaken(self) -> bool:
        """True if the file has been replaced by a later version, which holds all of this play and more."""
        return self.store.is_overtaken

    def compare_versions(self) -> Comparison | None:
        """Looks for play that the file lacks. It must be called before anything is done."""
        return compare(self.path, self.store.summary(), was_converted=self.store.was_converted) if self.path else None

    def retry_saving(self) -> None:
        if not self.is_busy:  # or else the job's own write will try again
            self.store.retry()
            self._announce(())

    def save_as(self, path: Path) -> None:
        self.store.move_to(path)
        self._announce(())

    def backup_thread(self, finished: Callable[[], object]) -> BackupThread:
        """A new worker that backs up this campaign, and calls `finished` after each backup."""
        return BackupThread(self.store, finished)

    def _transaction(self, name: str = "", progress: Progress | None = None) -> Transaction:
        return Transaction(self.campaign, self._answerer, name, progress, self.entry)

    def _next_act_id(self) -> int:
        return self.latest_act.id + 1 if self.latest_act else 1

    def _latest_act_asked(self, question: Question) -> bool:
        """True if the latest act raised this question, rather than being an edit made while it was waiting."""
        latest = self.latest_act
        return any(
            question.is_same_as(change.after) and not question.is_same_as(change.before)
            for step in (self.store.steps(latest.id, latest.id) if latest else ())
            for change in step.changes
        )

    def _save(
        self, transaction: Transaction, progress: Progress, joins: Act | None = None, *, origin: int | None = None
    ) -> Sequence[Change]:
        steps = transaction.steps
        changes = steps[0].changes if len(steps) == 1 else net(change for step in steps for change in step.changes)
        if not changes:
            return ()
        if fault := fault_after(self.campaign, changes):
            raise RuntimeError(f"“{transaction.name}” would leave the campaign unsound: {fault}")
        act_id, made = self._next_act_id(), max(0, int(time.time()))
        act = joins or Act(act_id, transaction.name, origin or act_id, self.campaign.clock.now, made)
        progress.check_and_commit()
        self.store.record(act, steps, changes)
        return changes

    def _run(self, job: Job, words: str, *, is_brief: bool = False) -> None:
        """Has the runner do a job. Only when its changes are saved are they applied and announced, on this thread."""
        if self.is_busy:
            raise Refusal("Something else is still being worked out. Try again when it is done.")
        before = self.save_failure, self.acts_done
        self.is_busy = True
        try:
            changes = job(Progress()) if is_brief else self.runner(job, words)
        finally:
            self.is_busy = False
        if changes or (self.save_failure, self.acts_done) != before:
            self.campaign.apply(changes)
            self._announce(changes)

    def _announce(self, changes: Sequence[Change]) -> None:
        for listener in self._listeners:
            listener(changes)
