"""What can be read from the profile's file and changed in it, while it is locked."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

from foretype.profile import fingerprints, schema
from foretype.profile.counts import Counts, today
from foretype.profile.entries import Entry, Status
from foretype.profile.fingerprints import Fingerprints
from foretype.profile.salvage import check_soundness
from foretype.profile.sentences import Sentences, holding

# A save rewrites only the recent counts. Past this many rows they join the settled ones.
_RECENT_ROWS = 20_000
# They also join them after this many days, since counts fade only when they are rewritten.
_RECENT_DAYS = 7


@dataclass
class Contents:
    """All that the profile holds for one language."""

    settled: Counts = field(default_factory=Counts.empty)
    recent: Counts = field(default_factory=Counts.empty)
    words: dict[str, Entry] = field(default_factory=dict)  # added and forgotten, by key
    rules: dict[str, Entry] = field(default_factory=dict)
    fingerprints: Fingerprints = field(default_factory=fingerprints.none)
    sentences: Sentences = field(default_factory=Sentences)


class Transaction:
    """One language's part of the file."""

    def __init__(self, connection: sa.Connection, language: str) -> None:
        self._connection = connection
        self._language = language
        self.has_settled = False  # whether recent counts have joined the settled ones
        state = connection.execute(sa.select(schema.state)).first()
        if state is None:
            raise schema.DamagedError
        self.changes, self.erased_at = schema.state_in(state)

    def read(self) -> Contents:
        # A bad bit in a row's key would hide the whole row, with no error.
        if self._connection.exec_driver_sql("PRAGMA integrity_check(ngrams)").scalar() != "ok":
            raise schema.DamagedError
        contents = Contents(self._counts(settled=True), self._counts(settled=False))
        contents.fingerprints = self._fingerprints()
        for row in self._rows(schema.entries):
            (contents.rules if row.is_rule else contents.words)[row.key] = schema.entry_in(row)
        rows = self._rows(schema.sentences, order=schema.sentences.c.place)
        contents.sentences = Sentences(map(schema.sentence_in, rows))
        return contents

    def add(self, batches: Collection[Counts]) -> None:
        """Add counts to those in the file."""
        if not batches:
            return
        recent = self._counts(settled=False).plus(*batches)
        if len(recent) > _RECENT_ROWS or self._days_since_settling() > _RECENT_DAYS:
            self._set_counts(self._counts(settled=True).plus(recent), settled=True)
            self.has_settled = True
            recent = Counts.empty()
        self._set_counts(recent, settled=False)

    def add_files(self, counts: Counts, sentences: Fingerprints) -> None:
        """Add the counts from some files, and the fingerprints of their sentences."""
        self.add([counts])
        joined = fingerprints.joined(self._fingerprints(), sentences)
        self._replace(schema.sources, [{"fingerprints": joined.tobytes()}])

    def put(self, entries: Iterable[tuple[str, Entry]]) -> None:
        """Store words and rules, each under its key."""
        rows = [
            {
                "is_rule": entry.status is Status.RULE,
                "key": key,
                "status": entry.status.value,
                "word": entry.word,
                "replacement": entry.replacement,
            }
            for key, entry in entries
        ]
        self._replace(schema.entries, rows)

    def add_sentences(self, texts: Sequence[str], as_phrases: bool, dropped: list[str]) -> None:
        """Count a use of each text, or add it as a phrase. The ``dropped`` ones make room."""
        columns = schema.sentences.c
        last = self._connection.scalar(sa.select(sa.func.max(columns.place))) or 0
        insert = sqlite.insert(schema.sentences).values(
            language=self._language, uses=0 if as_phrases else 1, is_added=as_phrases
        )
        changes = {"is_added": True} if as_phrases else {"uses": columns.uses + 1}
        statement = insert.on_conflict_do_update(set_={**changes, "place": insert.excluded.place})
        rows = [{"text": text, "place": place} for place, text in enumerate(texts, last + 1)]
        self._connection.execute(statement, rows)
        self.delete_sentences(dropped)

    def delete_sentences(self, texts: Collection[str]) -> None:
        columns = schema.sentences.c
        statement = schema.sentences.delete().where(
            columns.language == self._language, columns.text == sa.bindparam("sentence")
        )
        if texts:
            self._connection.execute(statement, [{"sentence": text} for text in texts])

    def delete_learned_sentences(self) -> None:
        """Remove every sentence but the added phrases, in every language."""
        self._connection.execute(schema.sentences.delete().where(~schema.sentences.c.is_added))
        self._connection.execute(schema.sentences.update().values(uses=0))

    def delete(self, words: Collection[str], rules: Collection[str], phrases: Counts) -> None:
        """Remove the words and the rules with these keys, and the words' counts and sentences.

        ``phrases`` are the n-grams of the sentences that are being deleted.
        """
        if words or len(phrases):
            for settled in (True, False):
                counts = self._counts(settled).without_phrases_of(phrases).without(words)
                self._set_counts(counts, settled)
        if words:
            texts = (schema.sentence_in(row)[0] for row in self._rows(schema.sentences))
            self.delete_sentences(holding(words, texts))
        statement = schema.entries.delete().where(
            schema.entries.c.language == self._language,
            schema.entries.c.is_rule == sa.bindparam("rule"),
            schema.entries.c.key == sa.bindparam("word"),
        )
        rows = [{"rule": False, "word": key} for key in words]
        rows += [{"rule": True, "word": key} for key in rules]
        if rows:
            self._connection.execute(statement, rows)

    def erase(self, moment: int) -> None:
        """Remove everything, in every language."""
        for table in (schema.ngrams, schema.entries, schema.sources, schema.sentences):
            self._connection.execute(table.delete())
        self._connection.execute(schema.state.update().values(erased_at=moment))

    def check_soundness(self) -> None:
        """Raise ``DamagedError`` unless the whole file is sound, in every language."""
        check_soundness(self._connection)

    def count_change(self) -> None:
        """Let other running copies see that the file has changed."""
        self.changes += 1
        self._connection.execute(schema.state.update().values(changes=self.changes))

    def _days_since_settling(self) -> int:
        columns = schema.ngrams.c
        query = sa.select(columns.day).where(columns.language == self._language, columns.settled)
        day = self._connection.scalar(query)
        return abs(today() - day) if isinstance(day, int) else 0

    def _counts(self, settled: bool) -> Counts:
        rows = self._rows(schema.ngrams, schema.ngrams.c.settled == settled)
        return schema.counts_in(rows[0]).faded() if rows else Counts.empty()

    def _fingerprints(self) -> Fingerprints:
        rows = self._rows(schema.sources)
        return schema.fingerprints_in(rows[0]) if rows else fingerprints.none()

    def _set_counts(self, counts: Counts, settled: bool) -> None:
        row = {"settled": settled, "day": counts.day, "counts": counts.to_bytes()}
        self._replace(schema.ngrams, [row])

    def _rows(
        self,
        table: sa.Table,
        *conditions: sa.ColumnElement[bool],
        order: sa.Column[int] | None = None,
    ) -> list[sa.Row[Any]]:
        query = sa.select(table).where(table.c.language == self._language, *conditions)
        return list(self._connection.execute(query.order_by(order)))

    def _replace(self, table: sa.Table, rows: list[dict[str, Any]]) -> None:
        statement = table.insert().prefix_with("OR REPLACE").values(language=self._language)
        self._connection.execute(statement, rows)
