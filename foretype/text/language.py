"""All that is particular to a language, read from ``resources/foretype_resources/languages``."""

import lzma
import tomllib
from collections.abc import Callable
from functools import cache, cached_property
from itertools import product
from typing import Any

import jellyfish
import regex

import foretype_resources
from foretype.text.table import SortedTable
from foretype.text.tokens import OPENING_KEYS, START, UNKNOWN, Tokeniser, key_of

FOLDER = foretype_resources.FOLDER / "languages"
LANGUAGES: dict[str, str] = tomllib.loads((FOLDER / "names.toml").read_text("utf-8"))
SPELLINGS = ("american", "british")
NEUTRAL = "und"  # ISO 639's "undetermined"
LONGEST_ENDING = 4

_DOUBLED = regex.compile(r"(.)\1+")
_SENTENCE_END = 200  # characters
_OPENERS = " \t\u00a0\u202f(¿¡"
# The sentence may go on after these: '"Stop!" he said', 'it rained (again!) all day'.
_QUOTED_CRY = regex.compile(r"""(?r)[!?](?:[ \u00a0\u202f]»|["”“’'»«)\]])+[*_]*[ \t\u00a0]*\Z""")

_COMMA_AND_LINE_END = regex.compile(r"(?r),[ \t]*\n\s{0,20}\Z")


class Language:
    """The rules for one language. A code that is not in ``LANGUAGES`` gets neutral ones."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.name = LANGUAGES.get(code, code)
        rules: dict[str, Any] = tomllib.loads(self._read(".toml"))

        def words(name: str) -> list[str]:
            return str(rules.get(name, "")).split()

        self.code_page: str = rules.get("code_page", "cp1252")
        self.abbreviations = frozenset(words("abbreviations"))
        self._ordinals: str = rules.get("ordinals", "")
        self.stop_words = frozenset(words("stop_words"))
        self.keyboard = words("keyboard")  # the rows of letter keys, from the top
        self.alike = words("alike")  # groups of letters that are written for one another
        self.extra_keys = words("extra_keys")  # what the on-screen keyboard has beside those rows
        self.accents = words("accents")  # groups of a letter and its accented forms
        self.spelt_out = dict(pair.split("=") for pair in words("spelt_out"))  # "ü" as "ue"
        self._tolerated = [pair.split("=") for pair in words("tolerated")]
        self.derivations = [pair.split("=") for pair in words("derivations")]  # "ito" for "o"
        self.free_prefixes = tuple(words("free_prefixes"))
        self.spaced_marks = tuple(words("spaced_marks"))  # a space parts them from their word
        self.compound_links: list[str] = rules.get("compound_links", [])
        self.compound_drops = words("compound_drops")
        self.has_capital_nouns: bool = rules.get("capital_nouns", False)
        self._is_lower_after_greeting: bool = rules.get("lower_case_after_greeting", False)
        self.letters = frozenset("".join([*self.keyboard, *self.accents, *self.spelt_out, "'-"]))
        self._elisions = frozenset(words("elisions"))
        self._elide_before = tuple(rules.get("elide_before", ""))
        self.stray_keys = {group[0]: group[1:] for group in words("stray_keys")}
        self.prefixes, self.suffixes = tuple(words("prefixes")), tuple(words("suffixes"))
        self.word_forms: dict[str, Any] = rules.get("word_forms", {})  # for ``WordForms``
        self.clitics = tuple(words("clitics"))
        self.before_variables = frozenset(words("before_variables"))
        self.chat = frozenset(words("informal"))
        self.informal = self.chat.union(words("borrowed"))  # right, but in no list
        self.sure_slips = dict(pair.split("=") for pair in words("sure_slips"))
        self.run_together = {w.replace("_", ""): w.replace("_", " ") for w in words("run_together")}
        groups = [group.split("/") for group in words("confusions")]
        self.confusions = {word: group for group in groups for word in group}
        self.capitals = {word.lower(): word for word in words("capitals")}
        self._endings = dict.fromkeys(words("endings"))
        # A string that words which sound alike tend to share.
        self.sound: Callable[[str], str] = (
            jellyfish.metaphone if rules.get("metaphone") else self._merged_letters
        )
        self._sounds = str.maketrans(
            {c: group[0] for group in self.alike + self.accents for c in group}
        )
        self._doubtful_abbreviations = frozenset(words("doubtful_abbreviations"))
        self._interjections = frozenset(words("interjections"))
        self._units = frozenset(words("units"))
        blocked = _inflected(words("blocked"), words("blocked_endings"))
        self._innocent = frozenset(words("innocent"))
        self._blocked = blocked - self._innocent
        self._blocked_stems = tuple(words("blocked_stems"))
        self._blocked_parts = words("blocked_parts")  # anywhere in a word, as in a German compound
        known_code = code if code in LANGUAGES else NEUTRAL
        self.listings = SortedTable(FOLDER / f"{known_code}-listings.zip")
        self.sounds = SortedTable(FOLDER / f"{known_code}-sounds.zip")

    @cached_property
    def tokeniser(self) -> Tokeniser:
        """It is made on first use, since the window must not wait for its pattern."""
        return Tokeniser(self.abbreviations, self._ordinals)

    def is_blocked(self, key: str) -> bool:
        """Whether ``key``, or a whole part of a compound, is profanity or a slur."""
        if not key.isalpha() and len(parts := key.replace("'", "-").split("-")) > 1:
            word = self.split_elision(key)[1]
            return word not in self._innocent and any(map(self.is_blocked, parts))
        if self._blocked_parts and any(part in key for part in self._blocked_parts):
            return True
        return key in self._blocked or key.startswith(self._blocked_stems)

    def split_elision(self, word: str) -> tuple[str, str]:
        """The elided word that ``word`` starts with, or "", and the rest: "l'" and "homme"."""
        key = key_of(word) if self._elisions else ""
        cut = key.find("'") + 1
        if key[:cut] in self._elisions and key.startswith(self._elide_before, cut):
            return word[:cut], word[cut:]
        return "", word

    def is_tolerated(self, key: str, usual: str) -> bool:
        """Whether ``key`` is how some writers rightly spell ``usual``, as the Swiss do "gross"."""
        return any(
            usual.replace(letter, other) == key != usual for letter, other in self._tolerated
        )

    def follows_greeting(self, before: str) -> bool:
        """Whether a new line goes on with the sentence, as a German letter does after "Hallo,"."""
        return self._is_lower_after_greeting and _COMMA_AND_LINE_END.search(before) is not None

    def starts_sentence(self, before: str) -> bool:
        """Whether a word after ``before`` is sure to begin a sentence, and so needs a capital."""
        before = before[-_SENTENCE_END:]
        keys = [START] * 3 + [k for k in self.tokeniser.keys(before) if k not in OPENING_KEYS]
        if keys[-1] != START or _QUOTED_CRY.search(before) or self.follows_greeting(before):
            return False
        last_mark = before.rstrip(_OPENERS)[-1:]
        if last_mark != ".":
            return not (last_mark == "!" and keys[-2] in self._interjections)
        is_unit = keys[-2] in self._units and keys[-3] in ("<num>", "<time>")
        return not (is_unit or keys[-2] in self._doubtful_abbreviations)

    def word_class(self, word: str) -> str:
        """The tag that stands for an unknown word: its shape or ending hints at its role."""
        if word.endswith("'s"):
            return "<-'s>"
        if word[:1].isupper():
            return "<caps>" if word.isupper() else "<name>"
        for length in range(LONGEST_ENDING, 0, -1):
            if word[-length:] in self._endings:
                return f"<-{word[-length:]}>"
        return UNKNOWN

    @property
    def word_classes(self) -> list[str]:
        """Every tag that ``word_class`` can give."""
        return [UNKNOWN, "<-'s>", "<caps>", "<name>", *(f"<-{end}>" for end in self._endings)]

    def _merged_letters(self, key: str) -> str:
        return _DOUBLED.sub(r"\1", key.translate(self._sounds))

    def dictionary(self) -> tuple[list[str], list[str]]:
        """The spellings in the language's dictionary, if it has one: the common, and the rare."""
        path = FOLDER / f"{self.code}-words.txt.xz"
        if self.code not in LANGUAGES or not path.exists():
            return [], []
        common, rare = lzma.decompress(path.read_bytes()).decode().split("\n\n")
        return common.split(), rare.split()

    def fitted_edits(self) -> list[tuple[str, str, float]]:
        """Letters meant, letters typed for them, and the cost of that slip in nats."""
        return [(meant, typed, float(cost)) for meant, typed, cost in self._rows("-edits.tsv")]

    @cached_property
    def respellings(self) -> dict[str, dict[str, str]]:
        """For "american" and "british": its own key for each key of the other's."""
        rows = self._rows("-variants.tsv")
        return {
            "american": {b: a for a, b, shared in rows if shared != "british"},
            "british": {a: b for a, b, shared in rows if shared != "american"},
        }

    def _rows(self, suffix: str) -> list[list[str]]:
        return [line.split("\t") for line in self._read(suffix).splitlines()]

    def _read(self, suffix: str) -> str:
        path = FOLDER / f"{self.code}{suffix}"
        return path.read_text("utf-8") if self.code in LANGUAGES and path.exists() else ""


def _inflected(words: list[str], endings: list[str]) -> frozenset[str]:
    """``words`` and their forms with ``endings``, among some strings that nobody writes."""
    forms = set(words)
    for word, ending in product(words, endings):
        forms.add(word + ending)
        if ending[0] in "eiy":  # "whoring", "titties", "shitter"
            stem = {"e": word[:-1], "y": word[:-1] + "i"}.get(word[-1], word + word[-1])
            forms.add(stem + ending)
    return frozenset(forms)


@cache
def language_for(code: str) -> Language:
    """The rules for the language with this ISO 639 code."""
    return Language(code)


def match_case(typed: str, spelling: str) -> str:
    """``spelling`` with the capitals that the typist has shown they want."""
    if len(typed) > 1 and typed.isupper() and sum(map(str.isalpha, typed)) > 1:
        return spelling.upper()
    if typed[:1].isupper() and spelling.islower():
        return spelling[0].title() + spelling[1:]
    return spelling
