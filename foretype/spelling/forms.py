"""Forms of words that no dictionary lists: "thinked", "gettin", the plural of a user's own word.

The endings are a language's own, and are read from its file.
"""

from collections.abc import Iterator
from functools import lru_cache

from foretype.text.inflections import Paradigm, Tag, inflections_of
from foretype.text.language import Language

SHORTEST_STEM = 2  # letters, as in "goed"

_PLAIN_TAGS = (Tag.SINGULAR, Tag.VERB, Tag.ADJECTIVE)


class WordForms:
    """Takes regular endings off words. A language whose file gives no endings has no such forms."""

    def __init__(self, language: Language) -> None:
        rules = language.word_forms
        self._inflections = inflections_of(language.code)
        self._endings: dict[str, list[str]] = rules.get("endings", {})
        self._joins: list[list[str]] = rules.get("joins", [])
        self._clipped: list[list[str]] = rules.get("clipped", [])
        self._possessive: str = rules.get("possessive", "")
        self._stop_words = language.stop_words
        self._drawn_out: str = rules.get("drawn_out", "")
        self.irregular = lru_cache(maxsize=256)(self._irregular)

    def stems(self, key: str) -> Iterator[tuple[str, str]]:
        """Each string that a regular ending turns into ``key``, with that ending."""
        for ending in filter(key.endswith, self._endings):
            rest = key.removesuffix(ending)
            if len(rest) < SHORTEST_STEM:
                continue
            yield rest, ending
            if rest[-1] == rest[-2] and len(ending) > 1:  # "runned"
                yield rest[:-1], ending
            for stem_end, written in self._joins:
                if written.endswith(ending) and key.endswith(written):
                    yield key.removesuffix(written) + stem_end, ending

    def without_apostrophe(self, key: str) -> str | None:
        """The plural or the verb that sounds like a possessive: "babies" for "baby's"."""
        stem = key.removesuffix(self._possessive)
        if stem == key or len(stem) < SHORTEST_STEM or stem in self._stop_words:
            return None
        paradigms = self._inflections.paradigms(stem)
        forms = (form for paradigm in paradigms for forms in paradigm.values() for form in forms)
        sound = self._possessive.replace("'", "")
        alike = (form for form in forms if form.endswith(sound))
        return next((form for form in alike if stem in dict(self.stems(form))), None)

    def unclipped(self, word: str) -> list[str]:
        """The words that ``word`` is the start of, if an apostrophe follows it: "goin'"."""
        return [word + rest for end, rest in self._clipped if word.lower().endswith(end)]

    def is_informal(self, key: str, word: str) -> bool:
        """Whether ``key`` is ``word`` as chat writes it: "gettin", "heyy"."""
        is_drawn_out = key == word + word[-1] and key[-1] in self._drawn_out
        return is_drawn_out or word in self.unclipped(key)

    def _irregular(self, key: str) -> tuple[str, ...]:
        """The right forms, if ``key`` is an irregular word with a regular ending: "thinked"."""
        found: list[str] = []
        for stem, ending in self.stems(key):
            for paradigm in self._inflections.paradigms(stem):
                tags = map(Tag, self._endings[ending])
                forms = [form for tag in tags for form in paradigm.get(tag, ())]
                is_plain = any(stem in paradigm.get(tag, ()) for tag in _PLAIN_TAGS)
                is_regular = any(stem in dict(self.stems(form)) for form in forms)
                if is_plain and not is_regular and not _lacks_doubling(key, stem, paradigm):
                    found += forms
        return () if key in found else tuple(dict.fromkeys(found))


def _lacks_doubling(key: str, stem: str, paradigm: Paradigm) -> bool:
    """Whether ``key`` has one consonant where the verb has two: "runed" is not read as "run"."""
    doubled = stem + stem[-1]
    is_doubling = any(form.startswith(doubled) for form in paradigm.get(Tag.GERUND, ()))
    return is_doubling and not key.startswith(doubled)
