"""Finds the user's earlier sentences that are most like the text before the caret.

The boost reads them before the text, and so knows the user's subjects and turns of phrase. They
are ranked by BM25, on the words and the pairs of words that have just been written.

The full-text index is only ever in memory, since FTS5 keeps deleted words in its pages.
"""

import sqlite3
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from itertools import chain, islice, pairwise

from foretype.text.language import Language
from foretype.text.tokens import START, is_word

PASSAGE_CHARACTERS = 1000  # in all; about 220 of the network's tokens

# Other passages make the network read everything again, so they are not chosen at every word.
FIRST_CHOICE = 3  # words into a sentence
CHOICE_EVERY = 12  # further words of that sentence

QUERY_TOKENS = 30
NEAREST_TOKENS, NEAREST_WEIGHT = 8, 3  # the last few, within the sentence, count so many times
CANDIDATES = 30  # sentences


class PassageFinder:
    """Searches on a thread of its own. Call it from one thread at a time."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._query = lru_cache(maxsize=1)(self._query_for)  # each letter of a word asks again
        self._thread = ThreadPoolExecutor(1, "passages")
        self._search: Future[str] | None = None
        self._asked: tuple[tuple[str, ...], str] = (), ""
        self._latest = ""
        # These belong to the searching thread.
        self._index: sqlite3.Connection | None = None
        self._indexed: set[str] = set()
        self._indexed_from: tuple[str, ...] = ()

    def find(self, sentences: tuple[str, ...], text: str, *, wait: bool) -> str:
        """The passages for ``text``, one on each line, with the most similar last.

        Without ``wait``, it starts the search and returns the last passages that were found.
        """
        if not sentences:
            return ""
        query = self._query(text)
        if self._search and self._search.done():
            self._latest = self._search.result()
        if self._search is None or sentences is not self._asked[0] or query != self._asked[1]:
            if self._search:
                self._search.cancel()
            self._asked = sentences, query
            self._search = self._thread.submit(self._passages, sentences, query)
        return self._search.result() if wait else self._latest

    def forget(self) -> None:
        """Drop what was found, since some of the sentences have been deleted."""
        self._search, self._asked, self._latest = None, ((), ""), ""

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        if self._index:
            self._index.close()

    def _query_for(self, text: str) -> str:
        """An FTS5 query for the text up to the last place at which passages are chosen."""
        keys = [key for key in self._language.tokeniser.keys(text) if is_word(key) or key == START]
        end = depth = depth_at_end = 0
        for at, key in enumerate(keys, 1):
            depth = 0 if key == START else depth + 1
            if depth >= FIRST_CHOICE and (depth - FIRST_CHOICE) % CHOICE_EVERY == 0:
                end, depth_at_end = at, depth
        read = [START, *keys[:end]]
        nearest = self._terms(read[-min(NEAREST_TOKENS, depth_at_end + 1) :])
        return " OR ".join(self._terms(read[-QUERY_TOKENS:]) + nearest * (NEAREST_WEIGHT - 1))

    def _terms(self, keys: list[str]) -> list[str]:
        """Each word that carries meaning, and each pair. A word holds no quotation mark."""
        stop_words = self._language.stop_words
        terms = [f'"{key}"' for key in keys if key != START and key not in stop_words]
        for first, second in pairwise(keys):
            if second != START:
                terms.append(f'^"{second}"' if first == START else f'"{first} {second}"')
        return list(dict.fromkeys(terms))

    def _passages(self, sentences: tuple[str, ...], query: str) -> str:
        """The best matches, and then the latest sentences while there is room."""
        best = "SELECT text FROM passages WHERE passages MATCH ? ORDER BY rank, text LIMIT ?"
        index = self._index_of(sentences)
        rows = index.execute(best, (query, CANDIDATES)).fetchall() if query else []
        latest = islice(reversed(sentences), CANDIDATES)
        chosen, room = [], PASSAGE_CHARACTERS
        for sentence in dict.fromkeys(chain((text for (text,) in rows), latest)):
            if len(sentence) < room:
                chosen.append(sentence)
                room -= len(sentence) + 1
        return "\n".join(reversed(chosen))

    def _index_of(self, sentences: tuple[str, ...]) -> sqlite3.Connection:
        """The index, with any new sentences added. It is made again if any have been deleted."""
        if self._index and sentences is self._indexed_from:
            return self._index
        if self._index and not self._indexed.issubset(sentences):
            self._index.close()
            self._index = None
        if self._index is None:
            self._index, self._indexed = sqlite3.connect(":memory:", check_same_thread=False), set()
            self._index.execute("PRAGMA temp_store = MEMORY")
            self._index.execute("CREATE VIRTUAL TABLE passages USING fts5(text)")
        new = [text for text in sentences if text not in self._indexed]
        with self._index:
            self._index.executemany("INSERT INTO passages VALUES (?)", zip(new, strict=True))
        self._indexed.update(new)
        self._indexed_from = sentences
        return self._index
