"""The whole sentences that the user has written, and the phrases that they have added."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import regex

from foretype.profile.entries import FEWEST_WORDS, LONGEST_SENTENCE, Entry, Status
from foretype.text.tokens import START, Tokeniser, is_word, key_of

MAX_SENTENCES = 50_000  # for one language; about 700,000 words

OPENING_WORDS = 2  # are typed before the rest of a sentence is offered
# P(a sentence | its start) = its uses / (the uses of all that start so + 1 for a new sentence).
# From this probability on it is offered. On the tuning mail, three offers in four were then right.
LIKELY = 0.6

# Letters and the marks of prose. A digit or a symbol may be part of what is never learned.
_PROSE = regex.compile(r"""[\p{L}\p{M}\s,;:.!?…¿¡()&/'’‘"“”„«»–—-]+""")
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")
_WORD = regex.compile(r"[\p{L}\p{M}]+(?:'[\p{L}\p{M}]+)*")
_RUN = regex.compile(r"\S+")
_PHRASE_REACH = 12  # words before the caret at which an added phrase may have begun


class Sentence(NamedTuple):
    """What is known of one sentence."""

    uses: int = 0
    is_added: bool = False  # the user added it as a phrase


class Sentences:
    """The sentences of one language, with an index of their first two words."""

    def __init__(self, sentences: Iterable[tuple[str, Sentence]] = ()) -> None:
        self._by_text = dict(sentences)  # the one that was used last comes last
        self._by_opening: dict[str, list[str]] = {}
        self._texts: tuple[str, ...] | None = None
        for text in self._by_text:
            self._by_opening.setdefault(_opening(text), []).append(text)

    def __len__(self) -> int:
        return len(self._by_text)

    @property
    def has_learned(self) -> bool:
        """Whether any sentence came from the user's writing."""
        return any(sentence.uses for sentence in self._by_text.values())

    @property
    def texts(self) -> tuple[str, ...]:
        """All of them, the oldest first. It is the same object until they change."""
        if self._texts is None:
            self._texts = tuple(self._by_text)
        return self._texts

    def entries(self) -> list[Entry]:
        """The added phrases, and then the sentences from the most used down."""
        entries = [
            Entry(Status.PHRASE if is_added else Status.SENTENCE, text, uses)
            for text, (uses, is_added) in reversed(self._by_text.items())
        ]
        return sorted(entries, key=lambda entry: (entry.status is Status.SENTENCE, -entry.uses))

    def phrases(self) -> "Sentences":
        """Only the added phrases, with no record of their uses."""
        added = (text for text, sentence in self._by_text.items() if sentence.is_added)
        return Sentences((text, Sentence(is_added=True)) for text in added)

    def add(self, texts: Iterable[str], *, as_phrases: bool = False) -> list[str]:
        """Count a use of each text, or add it as a phrase. Returns those that made room."""
        for text in texts:
            if text not in self._by_text:
                self._by_opening.setdefault(_opening(text), []).append(text)
            uses, is_added = self._by_text.pop(text, Sentence())
            self._by_text[text] = (
                Sentence(uses, True) if as_phrases else Sentence(uses + 1, is_added)
            )
        self._texts = None
        dropped = list(islice(self._least_wanted(), max(0, len(self) - MAX_SENTENCES)))
        self.remove(dropped)
        return dropped

    def remove(self, texts: Iterable[str]) -> None:
        for text in texts:
            if self._by_text.pop(text, None) is not None:
                alike = self._by_opening[_opening(text)]
                alike.remove(text)
                if not alike:
                    del self._by_opening[_opening(text)]
        self._texts = None

    def rest_of_phrase(self, begun: str) -> str:
        """The rest of the one added phrase that ``begun`` ends in, wherever that phrase started."""
        for run in list(_RUN.finditer(begun))[-_PHRASE_REACH:-1]:
            start = _single_spaced(begun[run.start() :].lstrip('("“‘'))
            phrases = [text for text in self._starting(start) if self._by_text[text].is_added]
            if len(phrases) == 1:
                return phrases[0][len(start) :]
        return ""

    def rest_of_sentence(self, begun: str) -> str:
        """The rest of the sentence that starts with ``begun``, if one is likely.

        It must have been written more than once. Those that differ only in capitals or punctuation
        count as one, and the most used of them is offered.
        """
        start = _single_spaced(begun)
        versions: dict[tuple[str, ...], list[tuple[int, str]]] = {}
        for text in self._starting(start):
            words = tuple(_WORD.findall(key_of(text)))
            versions.setdefault(words, []).append((self._by_text[text].uses, text))
        if not versions:
            return ""
        totals = {words: sum(uses for uses, _ in each) for words, each in versions.items()}
        best = max(totals, key=totals.__getitem__)
        probability = totals[best] / (sum(totals.values()) + 1)
        if probability < LIKELY:  # as it always is after a single use
            return ""
        _, text = max(versions[best])
        is_in_capitals = start.isupper() and not text[: len(start)].isupper()
        return text[len(start) :].upper() if is_in_capitals else text[len(start) :]

    def _starting(self, start: str) -> list[str]:
        """The texts that start so, in any capitals. There are none until two words have ended."""
        if start.count(" ") < OPENING_WORDS:
            return []
        alike, key = self._by_opening.get(_opening(start), ()), key_of(start)
        return [text for text in alike if key_of(text[: len(start)]) == key]

    def _least_wanted(self) -> Iterator[str]:
        """The oldest of those that were written once, and then the oldest of the others."""
        items = self._by_text.items()
        yield from (text for text, (uses, is_added) in items if not is_added and uses < 2)
        yield from (text for text, (uses, is_added) in items if not is_added and uses >= 2)


def is_storable(
    sentence: str, tokeniser: Tokeniser, may_learn: Callable[[str, bool], bool]
) -> bool:
    """Whether ``sentence`` is prose, and every word of it may be learned.

    ``may_learn`` is given a word, and whether it opens the sentence.
    """
    if len(sentence) > LONGEST_SENTENCE or not _PROSE.fullmatch(sentence):
        return False
    tokens = tokeniser.spellings(sentence)
    if any(token.startswith("<") and token != START for token in tokens):  # such as a web address
        return False
    words = [part for token in tokens if is_word(token) for part in token.split("-")]
    is_long_enough = len(sentence.split()) >= FEWEST_WORDS and len(words) >= FEWEST_WORDS
    return is_long_enough and all(may_learn(word, at == 0) for at, word in enumerate(words))


def holding(keys: Collection[str], texts: Iterable[str]) -> list[str]:
    """The texts that hold any of these words, also as part of "Anna's" or "follow-up"."""
    wanted = set(keys)

    def holds(key: str) -> bool:
        runs = (run.strip(""".,;:!?()"“”'""") for run in key.split())
        forms = {*_LETTERS.findall(key), *_WORD.findall(key), *key.split(), *runs}
        return not wanted.isdisjoint(forms)

    return [text for text in texts if holds(key_of(text))] if wanted else []


def _opening(text: str) -> str:
    return key_of(" ".join(text.split(" ", OPENING_WORDS)[:OPENING_WORDS]))


def _single_spaced(text: str) -> str:
    """``text`` with one space for each run of white space, that at its end too."""
    return " ".join(text.split()) + (" " if text[-1:].isspace() else "")
