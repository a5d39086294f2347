"""The model file's format. ``docs/model-file.md`` describes it for readers with ``sqlite3``.

The comments on the tables, columns and views are written into the file.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Column, Index, Integer, LargeBinary, MetaData, Table, Text, select, text

APPLICATION_ID = int.from_bytes(b"FtyM")
FORMAT_VERSION = 2
MAX_ORDER = 5

# A *pattern* is a context in outline: all but the commonest words give way to their classes, as in
# "she was <-ing>". It says what follows unknown words, and pools what is known of the rarer ones.
PATTERN = "<pattern>"  # the first key of a pattern's prefix
PATTERN_WORDS = MAX_ORDER - 2

COSTS_PER_NAT = 12
MAX_COST = 255
SHARE_OF_COST = np.exp(np.arange(MAX_COST + 1) / -COSTS_PER_NAT).astype(np.float32)

metadata = MetaData()


def _column(
    name: str, kind: Any, comment: str, *, primary_key: bool = False, nullable: bool = False
) -> Column[Any]:
    return Column(
        name, kind, comment=comment, primary_key=primary_key, nullable=nullable, autoincrement=False
    )


info = Table(
    "info",
    metadata,
    _column("name", Text, "such as 'language', 'options' or 'sources'", primary_key=True),
    _column("value", Text, "JSON"),
    comment="How the model was built.",
)

# Ids follow the order of the keys, so the words that start with some letters are a range of ids.
words = Table(
    "words",
    metadata,
    _column("id", Integer, "from 0, in the order of the keys", primary_key=True),
    _column("key", Text, "a word in lower case, a punctuation mark, or a tag such as <num>"),
    _column("spelling", Text, "the usual one, where it is not the key: London", nullable=True),
    _column("variant", Text, "a second one, which some contexts prefer: US for us", nullable=True),
    Index("words_by_key", "key", unique=True),
    comment="The vocabulary.",
)

contexts = Table(
    "contexts",
    metadata,
    _column("prefix", Text, "keys with spaces between them; '' for single words", primary_key=True),
    _column("n", Integer, "the order of its n-grams: 3 for a prefix of two words"),
    _column("id", Integer, "from 0, in the order of the prefixes"),
    Index("context_of_single_words", "n", sqlite_where=text("n = 1")),
    comment="What comes before the last word of an n-gram.",
    sqlite_with_rowid=False,
)

ngram_counts = Table(
    "ngram_counts",
    metadata,
    _column("context_id", Integer, "contexts.id", primary_key=True),
    _column("word_id", Integer, "words.id of the last word", primary_key=True),
    _column("count", Integer, "how often the corpus has the n-gram"),
    _column("cost", Integer, f"its share of the context is exp(-cost / {COSTS_PER_NAT}.0)"),
    _column("takes_variant", Integer, "1 if words.variant is the usual spelling here, or else 0"),
    comment="One row for each n-gram. The view ngrams shows them as text.",
    sqlite_with_rowid=False,
)

arrays = Table(
    "arrays",
    metadata,
    _column("name", Text, "such as 'index_sounds'", primary_key=True),
    _column("dtype", Text, "as NumPy writes it, such as '<u4'"),
    _column("checksum", Integer, "the CRC-32 of data"),
    _column("data", LargeBinary, "the array's bytes"),
    comment="Indexes of the words, for completion and spelling.",
)

# For SQLite's query planner, in the form of ANALYZE's results. The truth, that a prefix has five
# n-grams on average, would mislead it: people ask about those that have thousands. With the truth,
# a join of all the bigrams to the words' own counts scans the contexts once for every word.
PLANNER_STATISTICS = {"contexts": "1000000 1000", "context_of_single_words": "1000 1000"}

JOINED = contexts.join(ngram_counts, ngram_counts.c.context_id == contexts.c.id).join(
    words, words.c.id == ngram_counts.c.word_id
)
_shown = (contexts.c.prefix, words.c.key.label("next_word"), ngram_counts.c["count"])

# By name: a comment, and the query. Tags and marks sort before "a", but for the dash.
VIEWS = {
    "ngrams": (
        "The corpus's n-grams that end in a word.",
        select(*_shown, contexts.c.n)
        .select_from(JOINED)
        .where(ngram_counts.c["count"] > 0, words.c.key >= "a", words.c.key != "—")
        .where(contexts.c.prefix.op("NOT GLOB")(f"{PATTERN}*")),
    ),
    "followers": (
        "Every row: also tags, punctuation, patterns, and words that only the dictionary has.",
        select(*_shown, ngram_counts.c.cost, contexts.c.n).select_from(JOINED),
    ),
}


class Trait:
    """The bits of a word's entry in the "traits" array. An enum would slow every keystroke."""

    WORD = 1  # not a tag or punctuation
    IN_DICTIONARY = 2  # the dictionary has it, in some case
    LOWER = 4  # the dictionary has it in lower case
    COMMON = 8  # the dictionary has it as a word in common use
    CAPITALS = 16  # its usual spelling has a capital
    IN_PATTERNS = 32  # so common that it stands for itself in a pattern
    HAS_VARIANT = 64


def costs_of(shares: NDArray[np.floating]) -> NDArray[np.uint8]:
    """Shares as costs. They are rounded down, so that a context's never add up to over 1."""
    costs = np.ceil(np.log(np.maximum(shares, SHARE_OF_COST[-1])) * -COSTS_PER_NAT)
    rounded: NDArray[np.uint8] = costs.clip(0, MAX_COST).astype(np.uint8)
    return rounded
