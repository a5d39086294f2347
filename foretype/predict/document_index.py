"""What is known of a whole document: its words and phrases, and the corrections refused in it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from foretype.text.tokens import START, Tokeniser

PHRASE_CHARACTERS = 200_000  # of a longer document, the rest gives its words but no phrases
STEP_CHARACTERS = 600  # read in about a millisecond
LONGEST_PHRASE = 3
INITIALS = 2

_NONE = Counter[str]()


class DocumentIndex:
    """What is known of one document beyond the text around the caret."""

    def __init__(self) -> None:
        self.ignored: set[str] = set()  # keys that are never corrected or underlined here
        self.revision = 0
        self.size = 0  # tokens
        self._paragraphs = Counter[str]()
        self._phrased = Counter[str]()  # the paragraphs whose phrases are counted
        self._phrased_characters = 0
        self._words: defaultdict[str, Counter[str]] = defaultdict(Counter)  # by initials
        self._followers: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        self._spellings: dict[str, str] = {}  # within a sentence
        self._opening_spellings: dict[str, str] = {}  # of the words that have only opened one

    def read(self, paragraphs: Iterable[str], tokeniser: Tokeniser) -> Iterator[None]:
        """Bring the index up to date, a short step at a time. It is safe to abandon."""
        present = Counter[str]()
        for paragraph in paragraphs:
            for piece in _pieces(paragraph):
                present[piece] += 1
                if present[piece] > self._paragraphs[piece]:
                    self._count(piece, tokeniser, 1)
                yield
        for piece, count in list(self._paragraphs.items()):
            for _ in range(count - present[piece]):
                self._count(piece, tokeniser, -1)
            yield

    def count(self, key: str) -> int:
        return self._words.get(key[:INITIALS], _NONE)[key]

    def commonest(self, prefix: str, limit: int) -> list[str]:
        """The commonest keys that start with ``prefix``, once that is ``INITIALS`` letters long."""
        words = self._words.get(prefix[:INITIALS], _NONE)
        keys = [key for key in words if key.startswith(prefix)] if prefix[INITIALS:] else words
        return sorted(keys, key=words.__getitem__, reverse=True)[:limit]

    def followers(self, history: tuple[str, ...]) -> Counter[str]:
        return self._followers.get(history, _NONE)

    def spelling(self, key: str, *, or_opening: bool = True) -> str | None:
        """How ``key`` was last spelt within a sentence, or else at the start of one."""
        return self._spellings.get(key, self._opening_spellings.get(key) if or_opening else None)

    def _count(self, piece: str, tokeniser: Tokeniser, change: int) -> None:
        tokens = [START, *tokeniser.spellings(piece)]
        keys = [token.lower() for token in tokens]
        has_room = self._phrased_characters < PHRASE_CHARACTERS
        with_phrases = has_room if change > 0 else self._phrased[piece] > 0
        for index, key in enumerate(keys[1:], 1):
            _adjust(self._words[key[:INITIALS]], key, change)
            if key not in self._words[key[:INITIALS]]:
                self._spellings.pop(key, None)
                self._opening_spellings.pop(key, None)
            elif change > 0 and keys[index - 1] != START:
                self._spellings[key] = tokens[index]
            elif change > 0 and key not in self._spellings:
                self._opening_spellings[key] = tokens[index]
            for length in range(1, min(index + 1, LONGEST_PHRASE)) if with_phrases else ():
                history = tuple(keys[index - length : index])
                _adjust(self._followers[history], key, change)
                if not self._followers[history]:
                    del self._followers[history]
        _adjust(self._paragraphs, piece, change)
        if with_phrases:
            _adjust(self._phrased, piece, change)
            self._phrased_characters += change * len(piece)
        self.size += change * (len(keys) - 1)
        self.revision += 1


def _adjust(counts: Counter[str], key: str, change: int) -> None:
    counts[key] += change
    if counts[key] <= 0:
        del counts[key]


def _pieces(paragraph: str) -> Iterator[str]:
    """``paragraph``, cut at spaces into steps."""
    start = 0
    while start < len(paragraph):
        end = paragraph.find(" ", start + STEP_CHARACTERS, start + 2 * STEP_CHARACTERS)
        end = end if end > 0 else start + 2 * STEP_CHARACTERS
        yield paragraph[start:end]
        start = end
