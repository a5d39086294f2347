"""Says what a word is, whatever its context: right, rare, a name, unknown or misspelt."""

from enum import StrEnum
from functools import lru_cache
from typing import Protocol

from foretype.model import Model
from foretype.model.schema import Trait
from foretype.spelling.evidence import Evidence
from foretype.spelling.listings import Listing, Source, folded, listing
from foretype.spelling.shapes import Case, case_of, is_in_quotation, undrawn, without_shift_slip
from foretype.spelling.speller import Speller
from foretype.text.tokens import APOSTROPHES, LONGEST_WORD, START, is_word, key_of, plain

# These are limits on the log-odds that a word is misspelt. Above 0, it counts as misspelt.
# Below this limit, a list of rare words, the corpus or a sentence's capital makes a word real.
IN_DOUBT = -1.5
# Below this limit, it is enough that any list has the word, even as a name or a foreign word.
IN_DOUBT_UNLISTED = -3.0
BY_EAR_DOUBT = -3.5  # above this, a word that sounds like a common one counts as misspelt
TOPIC_ALLOWANCE = 4.0  # a word that a topic has is right unless its log-odds reach this
ACRONYM_ALLOWANCE = 1.5  # taken off a word in capitals, for each letter under LONGEST_ACRONYM
LONGEST_ACRONYM = 8
CERTAIN = 50.0
PLAUSIBLE_SLIP = 1e-9  # a string that is likelier than this as a typo has a plausible fix

WIDESPREAD_ZIPF = 1.7  # few names of programs are written so often in ordinary text
REPEATS_TO_TRUST = 3  # an unknown word that a document has so often is one of its terms
NAME_USES = 8  # and a capitalised one that the corpus has so often is a name
RUN_TOGETHER_RATIO = 50  # two words that are so much commoner apart do not make one
LEAST_PHRASE_FREQUENCY = 2e-6
SHORTEST_WITH_STRAY_DIGIT = 4  # "h2o" and "b2b" are meant
SHORTEST_OWN_STEM = 4  # letters; with an ending, a shorter word is like too many misspellings
SHORTEST_POSSESSIVE = 4  # characters; only a longer word with "'s" is judged by its stem
COINED_SLIP = 2e-9  # a new compound or derived word must be less likely than this as a typo

_CACHED_WORDS = 1 << 12


class Verdict(StrEnum):
    """What a word is, whatever the words around it."""

    RIGHT = "right"  # in the dictionary or a topic, or one of the user's own
    RARE = "rare"  # real, but known only to the word lists, the corpus or the document
    NAME = "name"  # a listed name, or unknown and written like a name or an acronym
    UNKNOWN = "unknown"  # nothing vouches for it, but it is like no common word
    MISSPELT = "misspelt"  # far likelier a typo than meant, however often it has been written
    BLOCKED = "blocked"  # spelt right, but profanity or a slur

    @property
    def is_real(self) -> bool:
        """Whether the word is left alone by Space, and is not underlined for its spelling."""
        return self is not Verdict.UNKNOWN and self is not Verdict.MISSPELT


class UserWords(Protocol):
    """What the lexicon asks of the profile. Neither answer may depend on the lexicon."""

    def is_added(self, key: str) -> bool:
        """Whether the user added the word."""

    def repeated(self, key: str) -> str | None:
        """The user's usual spelling of a word that they have written more than once."""


class DocumentWords(Protocol):
    """What the lexicon asks of a document."""

    @property
    def ignored(self) -> set[str]:
        """The keys that the user chose to keep in it."""

    def count(self, key: str) -> int:
        """How often it has the word."""

    def is_name(self, key: str) -> bool:
        """Whether it last gave the word a capital within a sentence."""


class Lexicon:
    """Judges words by the dictionary, the lists, the model, topics, profile and document.

    ``verdict`` is the full answer, and ``general_verdict`` leaves out the user and the document.
    ``is_plainly_right`` is the quick test that most words pass, before any search is made.
    """

    def __init__(self, model: Model, speller: Speller) -> None:
        self.language = model.language
        self.forms = speller.forms
        self.evidence = Evidence(model, speller)
        self.topics: tuple[Model, ...] = ()
        self.user: UserWords | None = None
        self._model, self._vocabulary, self._speller = model, model.vocabulary, speller
        self.is_everyday = lru_cache(_CACHED_WORDS)(speller.is_everyday)
        self._judged = lru_cache(_CACHED_WORDS)(self._judge)
        self._is_right = lru_cache(_CACHED_WORDS)(self._look_up)
        self.is_plainly_right = lru_cache(_CACHED_WORDS)(self._is_plainly_right)
        self._log_odds = lru_cache(_CACHED_WORDS)(self.evidence.log_odds)

    @property
    def has_dictionary(self) -> bool:
        """Whether the model has a dictionary. Without one, most unknown words are right."""
        return self._speller.has_dictionary

    def verdict(
        self, word: str, document: DocumentWords | None = None, *, opens_sentence: bool = False
    ) -> Verdict:
        """What ``word``, as it is spelt, is for this user and in this document."""
        key = key_of(word)
        if self.user and self.user.is_added(key):
            return Verdict.RIGHT
        verdict = self.general_verdict(word, opens_sentence=opens_sentence)
        if verdict.is_real:
            return verdict
        if document and key in document.ignored:
            return Verdict.RARE
        if not self.sure_fix(word) and (self._is_learned(key) or self._is_form_of_own_word(key)):
            return Verdict.RIGHT
        if verdict is Verdict.UNKNOWN and document and document.count(key) >= REPEATS_TO_TRUST:
            return Verdict.RARE
        return verdict

    def general_verdict(self, word: str, *, opens_sentence: bool = False) -> Verdict:
        """What ``word`` is by the model, the lists and the topics, whoever wrote it and where."""
        verdict = self._judged(word, opens_sentence)
        if not self.topics or verdict in (Verdict.RIGHT, Verdict.BLOCKED):
            return verdict
        if self.is_in_topic(key_of(word)):
            is_right = self.log_odds(word, opens_sentence=opens_sentence) < TOPIC_ALLOWANCE
            return Verdict.RIGHT if is_right else verdict
        return verdict

    def is_likely_misspelt(self, word: str, *, opens_sentence: bool = False) -> bool:
        """Whether ``word`` would be underlined with a plausible fix, and so must not be learned."""
        verdict = self.general_verdict(word, opens_sentence=opens_sentence)
        if verdict is not Verdict.UNKNOWN or not self.has_dictionary or not word.islower():
            return verdict is Verdict.MISSPELT
        key = key_of(word)
        return not self.is_term(key) and self.evidence.as_slip(key) > PLAUSIBLE_SLIP

    def log_odds(self, word: str, *, opens_sentence: bool = False) -> float:
        """log P(misspelt) / P(meant), for a word that the dictionary lacks."""
        elided, rest = self.language.split_elision(word)
        if elided:
            return self.log_odds(rest)
        key, case = key_of(word), case_of(word, opens_sentence)
        if self.sure_fix(word, opens_sentence=opens_sentence):
            return CERTAIN
        if case is Case.MIXED:
            if word[1:].isupper() or not without_shift_slip(word) or word[2:] == "s":
                return -CERTAIN
            case = Case.OPENING  # "THier"
        if self.has_dictionary and not (key.isascii() or self.language.letters.issuperset(key)):
            return -CERTAIN  # a foreign letter takes effort, so it is meant
        if self._lacks_accent(key, case):
            return CERTAIN
        may_be_noun = case is Case.CAPITAL and self.language.has_capital_nouns
        if may_be_noun and not listing(self.language, key).sources:
            case = Case.OPENING  # the capital alone is no sign of a name
        if case is Case.UPPER:
            allowance = ACRONYM_ALLOWANCE * max(0, LONGEST_ACRONYM - len(key))
            return self._log_odds(key, Case.OPENING) - allowance
        if case is not Case.CAPITAL and self.parted(key):
            return CERTAIN
        return self._log_odds(key, case)

    def is_in_model(self, key: str) -> bool:
        """Whether the main model has the word, and so has a spelling and a probability for it."""
        return self._vocabulary.id(key) is not None

    def is_in_topic(self, key: str) -> bool:
        """Whether one of the topics in use has the word."""
        return any(topic.vocabulary.id(key) is not None for topic in self.topics)

    def is_headword(self, key: str) -> bool:
        """Whether the dictionary has the word or its possessive's stem, in any letter case."""
        number = self._vocabulary.id(key.removesuffix("'s"))
        return number is not None and bool(self._vocabulary.in_dictionary[number])

    def lacks_capital(self, word: str) -> bool:
        """Whether ``word`` is in lower case, though the dictionary has it only as a name."""
        number = self._vocabulary.id(word)
        if number is None or not self._vocabulary.in_dictionary[number]:
            return False
        return not self._vocabulary.has(number, Trait.LOWER)

    def has_needless_capital(self, word: str) -> bool:
        """Whether ``word`` starts with a capital, though it is usually written without one."""
        number = self._vocabulary.id(key_of(word))
        if number is None or not word[:1].isupper():
            return False
        return not self._vocabulary.has(number, Trait.CAPITALS)

    def opening_share(self, key: str) -> float:
        """The share of sentences that begin with the word."""
        number = self._vocabulary.id(key)
        return 0.0 if number is None else self._model.next_word([START]).probability(number)

    def is_term(self, key: str) -> bool:
        """Whether a word of computing is spelt so. Only a list tells "umount" from a typo."""
        return Source.TERM in listing(self.language, key).sources

    def in_dictionary(self, word: str) -> bool:
        """Whether the dictionary, or the list of rare words, has ``word``. It makes no search."""
        if self._is_right(word) or self.language.is_blocked(key_of(word)):
            return True
        listed = listing(self.language, key_of(word))
        return Source.RARE in listed.sources and not listed.fix

    def _is_plainly_right(self, word: str) -> bool:
        """Whether ``word`` is a dictionary word as it is spelt. It is quick, and most words are."""
        return self._is_right(word) and not self.sure_fix(word, opens_sentence=True)

    def sure_fix(self, word: str, *, opens_sentence: bool = False) -> str | None:
        """The key of the word meant, for a typo with one fix in any context: "teh", "THe"."""
        key, case = key_of(word), case_of(word, opens_sentence)
        if fix := self.language.sure_slips.get(key):
            # "Teh" is a name and "ADN" an acronym, but "Dont" and "DONT" are neither.
            is_contraction = "'" in fix and (case is not Case.UPPER or len(key) > 3)
            return fix if is_contraction or case in (Case.LOWER, Case.OPENING) else None
        if case is not Case.MIXED or not without_shift_slip(word):
            return None
        vocabulary, number = self._vocabulary, self._vocabulary.id(key)
        trait = Trait.COMMON if self.has_dictionary else Trait.WORD
        if number is None or not vocabulary.has(number, trait):
            return None
        if word[2:] == "s":  # "HAs" is a typo, but "IDs" is a plural
            return key if key in self.language.stop_words else None
        return key if case_of(vocabulary.spelling(number)) in (Case.LOWER, Case.CAPITAL) else None

    def parted(self, key: str) -> str | None:
        """The two words that ``key`` runs together, if it does: "a lot" for "alot"."""
        if words := self.language.run_together.get(key):
            return words
        splits = [words for words, _ in self._speller.splits(key) if words.replace(" ", "") == key]
        if not splits or not self.has_dictionary or self._is_right(key):
            return None
        listed = listing(self.language, key)
        if listed.sources or listed.foreign_zipf:
            return None
        frequency, words = max((self._phrase_frequency(words), words) for words in splits)
        least = max(LEAST_PHRASE_FREQUENCY, RUN_TOGETHER_RATIO * listed.frequency)
        return words if frequency > least else None

    def with_keys_mended(self, word: str) -> list[str]:
        """The spellings that may be meant, if one digit or mark in ``word`` is a mistyped letter.

        Examples are "rep9rt" and "don;t". The results need not be words, since ``word`` may be
        unfinished.
        """
        key = key_of(word)
        strays = [index for index, c in enumerate(key) if c in self.language.stray_keys]
        if len(strays) != 1 or strays[0] in (0, len(key) - 1):
            return []
        if self.user and self.user.is_added(key):
            return []
        at = strays[0]
        letters = list(self.language.stray_keys[key[at]])
        if key[at].isdigit():
            if len(key) < SHORTEST_WITH_STRAY_DIGIT:
                return []
            if len(key) > SHORTEST_WITH_STRAY_DIGIT + 1:
                letters.append("")  # the digit was hit as well as the letter, so it just goes
        return [key[:at] + letter + key[at + 1 :] for letter in letters]

    def without_stray_key(self, word: str) -> list[str]:
        """The real words among the results of ``with_keys_mended``, the commonest first."""
        keys = [k for k in self.with_keys_mended(word) if self._judged(k, False) is Verdict.RIGHT]
        return sorted(keys, key=lambda key: listing(self.language, key).zipf, reverse=True)

    def contraction(self, key: str) -> str:
        """``key`` with an apostrophe where it would stand, if the word were a contraction."""
        return self.language.sure_slips.get(key) or f"{key[:-1]}'{key[-1:]}"

    def late_apostrophe(self, text: str, start: int, end: int) -> str | None:
        """The key meant, if the apostrophe after ``text[start:end]`` came one key late: "wasnt'".

        An apostrophe that closes a quotation or follows a plural is in its right place.
        """
        if not text.startswith((*APOSTROPHES,), end) or text[end + 1 : end + 2].isalpha():
            return None
        key = key_of(text[start:end])
        meant = self.contraction(key)
        if not meant.endswith(self.language.clitics) or not self.is_in_model(meant):
            return None
        may_be_plural = meant.endswith("'s") and self.language.sure_slips.get(key) != meant
        if may_be_plural or not self._is_right(meant) or is_in_quotation(text, end):
            return None
        return meant

    def _lacks_accent(self, key: str, case: Case) -> bool:
        """Whether ``key`` is a word without its accents, and is neither a name nor English."""
        listed = listing(self.language, key) if self.language.accents else Listing()
        if not listed.fix or listed.foreign_zipf:
            return False
        if case is Case.LOWER:
            return True
        may_be_noun = case is Case.CAPITAL and self.language.has_capital_nouns
        is_capital_explained = case is Case.OPENING or may_be_noun
        return is_capital_explained and not listed.sources

    def _is_coined(self, key: str) -> bool:
        """Whether ``key`` is a compound or a derived word, and no likely typo of a known one."""
        joins = self._speller.joins
        is_made = joins.is_compound(key) or any(
            self._is_right(stem.capitalize() if self.language.has_capital_nouns else stem)
            for stem in joins.origins(key)
        )
        if not is_made or listing(self.language, key).fix:
            return False
        return self.evidence.as_slip(key) < COINED_SLIP

    def _is_learned(self, key: str) -> bool:
        """Whether the user has written the word more than once, and it is no misspelling."""
        spelling = self.user.repeated(key) if self.user else None
        return spelling is not None and not self.is_likely_misspelt(spelling)

    def _is_form_of_own_word(self, key: str) -> bool:
        """Whether it is a word that only the user has, with a regular ending or a possessive's."""
        if self.user is None or listing(self.language, key).fix:
            return False
        stems = [key.removesuffix("'s"), *(stem for stem, _ in self.forms.stems(key))]
        return any(
            (self.user.is_added(stem) or self._is_learned(stem)) and not self._is_right(stem)
            for stem in stems
            if len(stem) >= SHORTEST_OWN_STEM
        )

    def _judge(self, word: str, opens_sentence: bool) -> Verdict:
        """The verdict on a word by the model and the lists. The quick, certain tests come first."""
        word = plain(word)
        key, case = word.lower(), case_of(word, opens_sentence)
        if self.language.is_blocked(key):
            return Verdict.BLOCKED
        if self.sure_fix(word, opens_sentence=opens_sentence):
            return Verdict.MISSPELT
        if self._is_right(word):
            return Verdict.RIGHT
        if not is_word(key) or len(key) > LONGEST_WORD or not key.isprintable():
            return Verdict.UNKNOWN
        if "-" in key:
            return self._compound_verdict(word, opens_sentence)
        elided, rest = self.language.split_elision(word)
        if elided:
            return self._judged(rest, False)
        if self._is_coined(key):
            return Verdict.RARE
        if key.endswith("'s") and len(key) > SHORTEST_POSSESSIVE:
            return self._judged(word[:-2], opens_sentence)
        is_abbreviation = "." in key
        if is_abbreviation or any(map(self._is_right, undrawn(key))):
            return Verdict.RARE
        if case is Case.LOWER and self.forms.irregular(key) and not self.is_term(key):
            return Verdict.MISSPELT
        if case not in (Case.LOWER, Case.OPENING) and self._is_corpus_name(key):
            return Verdict.NAME
        return self._weigh(key, case, self.log_odds(word, opens_sentence=opens_sentence))

    def _weigh(self, key: str, case: Case, log_odds: float) -> Verdict:
        """The verdict on a word that the dictionary lacks, given the log-odds that it is misspelt.

        Above 0 it is a misspelling. Below that it is still underlined, as UNKNOWN, unless something
        speaks for it: a capital, a word list or the corpus. The weaker that evidence is, the lower
        the log-odds have to be.
        """
        if log_odds > 0 or (log_odds > BY_EAR_DOUBT and self._is_by_ear(key, case)):
            is_spared = self.is_term(key) and not (log_odds > 0 and self._is_term_by_chance(key))
            return Verdict.UNKNOWN if is_spared else Verdict.MISSPELT
        if self.is_in_model(key) and not self.has_dictionary:
            return Verdict.RIGHT
        listed = listing(self.language, key)
        if case is not Case.LOWER:  # a capital suggests a name, unless it opens the sentence
            is_in_doubt = case is Case.OPENING and log_odds > IN_DOUBT and not listed.sources
            return Verdict.UNKNOWN if is_in_doubt else Verdict.NAME
        is_listed = Source.RARE in listed.sources or Source.OBSCURE in listed.sources
        is_in_corpus = self.is_in_model(key) and not listed.foreign_zipf
        is_accented_loan = not self.language.accents and self._is_right(folded(key))  # "rôle"
        if is_listed or is_in_corpus or is_accented_loan:
            return Verdict.RARE if log_odds < IN_DOUBT else Verdict.UNKNOWN
        is_written = listed.zipf or listed.sources or self.is_in_model(key)
        return Verdict.RARE if is_written and log_odds < IN_DOUBT_UNLISTED else Verdict.UNKNOWN

    def _is_corpus_name(self, key: str) -> bool:
        """Whether the corpus often has ``key`` as a name. That saves a search for typos."""
        vocabulary, word = self._vocabulary, self._vocabulary.id(key)
        if word is None or vocabulary.counts.item(word) < NAME_USES:
            return False
        return vocabulary.has(word, Trait.CAPITALS) and not listing(self.language, key).fix

    def _is_term_by_chance(self, key: str) -> bool:
        """Whether a listed term of computing is usually a misspelling, as "frend" is."""
        is_widespread = listing(self.language, key).zipf >= WIDESPREAD_ZIPF
        return is_widespread and self.evidence.sounds_like_a_word(key)

    def _is_by_ear(self, key: str, case: Case) -> bool:
        """Whether ``key`` sounds like a common word, and is no name.

        The lists have "fone" and "tung" as rare or foreign words, but few writers mean those.
        """
        if case is Case.OPENING:
            listed = listing(self.language, key)
            may_be_name = bool(listed.zipf or listed.sources) and not listed.fix
        else:
            may_be_name = case is not Case.LOWER
        return not may_be_name and self.evidence.sounds_like_a_word(key)

    def _compound_verdict(self, word: str, opens_sentence: bool) -> Verdict:
        """The verdict on a compound's worst part. A prefix counts as a word: "peri-operative"."""
        parts = [p for p in word.split("-") if p and p.lower() not in self.language.prefixes]
        verdicts = {self._judged(p, opens_sentence and word.startswith(p)) for p in parts}
        if self.is_in_model(word.lower()):  # "topsy-turvy", whose parts are no words
            is_wrong = any(listing(self.language, part.lower()).fix for part in parts)
            return Verdict.MISSPELT if is_wrong and Verdict.MISSPELT in verdicts else Verdict.RARE
        if Verdict.MISSPELT in verdicts:
            return Verdict.MISSPELT
        return Verdict.UNKNOWN if Verdict.UNKNOWN in verdicts else Verdict.RARE

    def _look_up(self, word: str) -> bool:
        """Whether the dictionary has ``word`` in this case. Having "HAV" makes no word of "hav"."""
        key = key_of(word)
        if key in self.language.informal:
            return True
        number, has = self._vocabulary.id(key), self._vocabulary.has
        if number is not None and has(number, Trait.IN_DICTIONARY):
            if key in self.language.run_together and word[1:].islower():
                return False
            if word != key or has(number, Trait.LOWER):
                return True
            # A name in lower case is spelt right if it is a common one: "london", but not "amd".
            return has(number, Trait.COMMON) and not listing(self.language, key).fix
        # The languages with accents have more word forms than a model holds, so the lists count.
        if self.language.accents:
            sources = listing(self.language, key).sources
            if Source.DICTIONARY in sources or (Source.CAPITALISED in sources and word != key):
                return True
        elided, rest = self.language.split_elision(word)
        if elided:
            return self._is_right(rest)
        is_long_enough = len(key) > SHORTEST_POSSESSIVE or number is not None
        return key.endswith("'s") and is_long_enough and self._is_right(word[:-2])

    def _phrase_frequency(self, words: str) -> float:
        first, second = words.split()
        ids = self._vocabulary.id(first), self._vocabulary.id(second)
        if ids[0] is None or ids[1] is None:
            return 0.0
        following = self._model.next_word([first]).probability(ids[1])
        return float(self._vocabulary.unigram.item(ids[0]) * following)
