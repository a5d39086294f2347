"""What is known of a whole document: its words and phrases, and the corrections refused in it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from foretype.privacy.regions import read_paragraphs
from foretype.privacy.secrets import LIST_HEADING, words_in
from foretype.text.tokens import START, Tokeniser

PHRASE_CHARACTERS = 200_000  # of a longer document, the rest gives its words but no phrases
STEP_CHARACTERS = 600  # read in about a millisecond
LONGEST_PHRASE = 3
INITIALS = 2  # the words are filed under their first so many letters
CUT_OFF = 3000  # characters; so much text before the caret may not reach the document's start

_NONE = Counter[str]()


class DocumentIndex:
    """What is known of one document beyond the text around the caret."""

    def __init__(self) -> None:
        self.ignored: set[str] = set()  # keys that are never corrected or underlined here
        self.hidden_words: set[str] = set()  # the keys in the paragraphs that may hold a secret
        self.revision = 0
        self.size = 0  # tokens
        self._secret_items: set[str] = set()  # the lines that are below a label such as "password"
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
        hidden_words, secret_items = set[str](), set[str]()
        for paragraph in read_paragraphs(paragraphs):
            if paragraph.is_below_label:
                secret_items.add(paragraph.text)
            for piece in _pieces(paragraph.text):
                if paragraph.is_hidden:
                    hidden_words.update(words_in(piece))
                    yield
                    continue
                present[piece] += 1
                if present[piece] > self._paragraphs[piece]:
                    self._count(piece, tokeniser, 1)
                yield
        if (hidden_words, secret_items) != (self.hidden_words, self._secret_items):
            self.hidden_words, self._secret_items = hidden_words, secret_items
            self.revision += 1
        for piece, count in list(self._paragraphs.items()):
            for _ in range(count - present[piece]):
                self._count(piece, tokeniser, -1)
            yield

    def with_heading(self, before: str) -> str:
        """The text before the caret, under a heading if it begins within a list of secrets."""
        if len(before) < CUT_OFF or not self._secret_items:
            return before
        whole_lines = before.partition("\n")[2].lstrip("\n")
        is_in_list = whole_lines.partition("\n")[0] in self._secret_items
        return LIST_HEADING + whole_lines if is_in_list else before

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

    def is_name(self, key: str) -> bool:
        """Whether ``key`` had a capital when it was last written within a sentence."""
        return self._spellings.get(key, key) != key

    def _count(self, piece: str, tokeniser: Tokeniser, change: int) -> None:
        """Add a piece's words and phrases if ``change`` is 1, or remove them if it is -1."""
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
    """``paragraph``, cut at spaces into pieces that are short enough for one step."""
    start = 0
    while start < len(paragraph):
        end = paragraph.find(" ", start + STEP_CHARACTERS, start + 2 * STEP_CHARACTERS)
        end = end if end > 0 else start + 2 * STEP_CHARACTERS
        yield paragraph[start:end]
        start = end
