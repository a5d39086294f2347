"""The model file's format. ``docs/model-file.md`` describes it for readers with ``sqlite3``."""

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Column, Integer, LargeBinary, MetaData, Table, Text

APPLICATION_ID = int.from_bytes(b"FtyM")
FORMAT_VERSION = 1
MAX_ORDER = 5

# A *pattern* is a context in outline: all but the commonest words give way to their classes, as in
# "she was <-ing>". It says what follows unknown words, and pools what is known of the rarer ones.
PATTERN = "<pattern>"  # the first key of a pattern's prefix
PATTERN_WORDS = MAX_ORDER - 2

metadata = MetaData()

info = Table(
    "info",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),  # JSON
)

# Ids follow the order of the keys, so the words that start with some letters are a range of ids.
words = Table(
    "words",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("key", Text, nullable=False),
    Column("spelling", Text),  # the usual one, where it differs from the key
    Column("variant", Text),  # a second one, which some contexts prefer: "US" beside "us"
)

contexts = Table(
    "contexts",
    metadata,
    Column("prefix", Text, primary_key=True),
    Column("part", Integer, primary_key=True),
    Column("followers", LargeBinary, nullable=False),  # FOLLOWER records, by word id
    sqlite_with_rowid=False,
)

arrays = Table(
    "arrays",
    metadata,
    Column("name", Text, primary_key=True),
    Column("dtype", Text, nullable=False),  # as NumPy writes it, such as "<u4"
    Column("data", LargeBinary, nullable=False),
)

# Packing a context's followers makes a lookup one row and one array. ``word`` holds, from its
# lowest bit: 8 bits of cost, 1 bit for "takes the variant spelling here", and the word's id.
FOLLOWER = np.dtype([("word", "<u4"), ("count", "<u4")])
FOLLOWERS_PER_ROW = 120  # keeps a row within its page
COSTS_PER_NAT = 12
_ID_SHIFT = 9
_VARIANT = 1 << 8
_SHARES = np.exp(np.arange(256) / -COSTS_PER_NAT).astype(np.float32)


class Trait:
    """The bits of a word's entry in the "traits" array. An enum would slow every keystroke."""

    WORD = 1  # not a tag or punctuation
    IN_DICTIONARY = 2  # the dictionary has it, in some case
    LOWER = 4  # the dictionary has it in lower case
    COMMON = 8  # the dictionary has it as a word in common use
    CAPITALS = 16  # its usual spelling has a capital
    IN_PATTERNS = 32  # so common that it stands for itself in a pattern
    HAS_VARIANT = 64


def pack(
    ids: NDArray[np.integer],
    shares: NDArray[np.floating],
    variants: NDArray[np.bool_],
    counts: NDArray[np.integer],
) -> NDArray[np.void]:
    """FOLLOWER records. Shares are rounded down, so that a context's never add up to over 1."""
    costs = np.ceil(np.log(np.maximum(shares, _SHARES[-1])) * -COSTS_PER_NAT).clip(0, 255)
    records = np.empty(len(ids), FOLLOWER)
    records["word"] = (
        ids.astype(np.uint32) << _ID_SHIFT
        | variants.astype(np.uint32) * _VARIANT
        | costs.astype(np.uint32)
    )
    records["count"] = np.minimum(counts, np.int64(2**32 - 1))
    return records


def unpack(records: NDArray[np.void]) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
    """The word ids and shares of FOLLOWER records."""
    word = records["word"]
    return (word >> _ID_SHIFT).astype(np.intp), _SHARES.take(word.astype(np.uint8))


def takes_variant(record: np.void) -> bool:
    """Whether a follower is mostly given its second spelling in its context."""
    return bool(record["word"] & _VARIANT)


def _field(offset: int, size: int) -> str:
    """SQL for a little-endian integer in a record. SQLite has no function to read a byte."""
    every_byte = f"x'{bytes(range(256)).hex()}'"
    return " + ".join(
        f"((instr({every_byte}, substr(followers, slot.id * 8 + {offset + i + 1}, 1)) - 1)"
        f" << {8 * i})"
        for i in range(size)
    )


# The ids of ``words`` double as the numbers 0, 1, 2... that step through a row's records.
VIEWS = (
    f"""CREATE VIEW followers AS
    SELECT prefix, word.key AS next_word, {_field(4, 4)} AS count, {_field(0, 1)} AS cost
    FROM contexts CROSS JOIN words AS slot CROSS JOIN words AS word
    WHERE slot.id < length(followers) / 8 AND word.id = ({_field(1, 3)}) >> 1""",
    f"""CREATE VIEW ngrams AS
    SELECT prefix, next_word, count FROM followers
    WHERE count > 0 AND next_word >= 'a' AND next_word != '—' AND prefix NOT GLOB '{PATTERN}*'""",
)
