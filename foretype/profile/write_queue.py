"""Writes the profile on a thread of its own, and copes with what goes wrong with the file."""

import logging
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from foretype.base.errors import ForetypeError
from foretype.profile.counts import Counts
from foretype.profile.database import NotOursError, Store
from foretype.profile.schema import DamagedError
from foretype.profile.transaction import Contents, Transaction

Result = TypeVar("Result")
Work = Counts | Callable[[Transaction], None]  # counts to add, or any other change


class _Change(NamedTuple):
    work: Work
    deletes: bool
    queued_at: int  # nanoseconds since 1970


class WriteQueue:
    """Changes reach the file in order. After a lock or a full disk they wait for the next write."""

    def __init__(self, path: Path, language: str) -> None:
        self.notices: deque[str] = deque()
        self._store = Store(path, language)
        self._thread = ThreadPoolExecutor(1, "profile")
        self._last: Future[None] | None = None
        self._waiting: deque[_Change] = deque()
        self._scrub_due = False
        self._spare_due = False  # the spare lacks a change that the file's size may not show
        self._dropped = False  # a change could not be made, since the last flush
        self._trouble = ""  # why the last use of the file failed
        self._changes: int | None = None  # the file's count of changes, while we know them all
        self._erased_at = 0

    def read(self) -> Contents | None:
        """What the file holds, unless it cannot be used."""
        return self._attempt(lambda: self._transact(self._read))

    def read_if_changed(self) -> Contents | None:
        """What the file holds, if another process has changed it. It never waits for a lock."""
        if self._waiting or (self._last and not self._last.done()):
            return None
        with suppress(Exception), self._store.transaction(wait=False) as transaction:
            return self._read(transaction)
        return None

    def write(self, work: Work, deletes: bool = False) -> None:
        """Queue a change. If it ``deletes``, no trace is left in the file or in any copy."""
        self._waiting.append(_Change(work, deletes, time.time_ns()))
        self._last = self._thread.submit(self._attempt, self._write_waiting)

    def erase(self) -> None:
        """Queue the removal of everything."""
        moment = time.time_ns()
        self.write(lambda transaction: transaction.erase(moment), deletes=True)

    def flush(self) -> None:
        """Wait until every change is on disk, or raise with the reason why one is not."""
        self._thread.submit(self._attempt, self._write_waiting).result()
        dropped, self._dropped = self._dropped, False
        if self._waiting or self._scrub_due or dropped:
            raise ForetypeError(self._trouble)

    def close(self) -> None:
        """Finish writing. What failed earlier gets one more try."""
        self._thread.shutdown()
        self._attempt(self._write_waiting)

    def _read(self, transaction: Transaction) -> Contents | None:
        if transaction.changes == self._changes:
            return None
        contents = transaction.read()
        self._changes, self._erased_at = transaction.changes, transaction.erased_at
        return contents

    def _write_waiting(self) -> None:
        changes = list(self._waiting.copy())
        self._write(changes)
        if self._scrub_due:
            self._repairing(self._store.scrub)
            self._store.remove_copies()  # scrubbing may have met damage, and set a copy aside
            self._scrub_due = False
        if changes:
            # The changes are stored. With no room for a spare, the next write tries again.
            with suppress(OSError):
                self._repairing(partial(self._store.renew_spare, always=self._spare_due))
                self._spare_due = False

    def _write(self, changes: list[_Change]) -> None:
        """Make the first changes of the queue in one transaction, and take them off it."""
        if not changes:
            return
        try:
            self._changes = self._transact(lambda transaction: self._apply(changes, transaction))
        except (OSError, NotOursError, DamagedError):
            raise
        except Exception as error:
            # The fault is in a change and the file is sound. Trying it again would fail again, and
            # hold up the rest for ever. Only the error's kind is told: its text may quote a word.
            if len(changes) > 1:
                for change in changes:
                    self._write([change])
                return
            self._dropped = True
            self._tell(f"A change to your profile could not be stored ({type(error).__name__}).")
        for _ in changes:
            self._scrub_due |= self._waiting.popleft().deletes

    def _apply(self, changes: list[_Change], transaction: Transaction) -> int | None:
        """Make the changes. Returns the file's count of changes, or None if we missed some."""
        is_up_to_date = transaction.changes == self._changes
        # Changes from before another copy's erase are dropped. An erase that this copy has seen
        # drops nothing, so setting the clock back cannot stop it from learning.
        erased_at = transaction.erased_at if transaction.erased_at != self._erased_at else 0
        batches = []  # those in a row are merged together
        for work in (change.work for change in changes if change.queued_at > erased_at):
            if isinstance(work, Counts):
                batches.append(work)
            else:
                transaction.add(batches)
                batches.clear()
                work(transaction)
        transaction.add(batches)
        transaction.count_change()
        self._spare_due |= transaction.has_settled
        if any(change.deletes for change in changes):
            transaction.check_soundness()  # while there is still a spare to repair it from
            self._store.remove_copies()  # before the commit, so that no crash leaves them behind
        return transaction.changes if is_up_to_date else None

    def _transact(self, work: Callable[[Transaction], Result]) -> Result:
        def transact() -> Result:
            with self._store.transaction() as transaction:
                return work(transaction)

        return self._repairing(transact)

    def _repairing(self, work: Callable[[], Result]) -> Result:
        """Do ``work``, and if the file is damaged, repair it and do the work again."""
        try:
            return work()
        except DamagedError:
            aside = self._store.repair()
        self._changes = None
        self._tell(
            "Your profile was damaged. What could still be read has been kept, "
            f"and the damaged file is {aside}."
        )
        return work()

    def _attempt(self, work: Callable[[], Result]) -> Result | None:
        """Do ``work``. If it fails, leave a notice and return None."""
        try:
            result = work()
        except NotOursError as error:
            trouble = f"{error} It is left untouched, and what is learned now will not be kept."
        except (OSError, DamagedError) as error:
            cause = error.strerror if isinstance(error, OSError) else "it is damaged"
            trouble = f"The profile {self._store.path} cannot be used just now: {cause}."
        except Exception as error:  # a fault of ours, which says nothing against the file
            trouble = f"The profile {self._store.path} could not be read ({type(error).__name__})."
        else:
            return result
        self._tell(trouble)
        return None

    def _tell(self, trouble: str) -> None:
        """Tell the user, unless they have just been told the same."""
        if trouble != self._trouble:
            self._trouble = trouble
            logging.getLogger(__name__).warning(trouble)
            self.notices.append(trouble)
