"""The user's own n-grams, sentences, words and rules, for one language."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

from foretype.base.errors import ForetypeError
from foretype.model import ModelDistribution, Vocabulary
from foretype.model.distribution import Distribution
from foretype.profile import fingerprints
from foretype.profile.adaptation import Adaptation, AddedWords
from foretype.profile.counts import Counts, Floats
from foretype.profile.entries import MAX_ENTRIES, Entry, Status, is_plain_word
from foretype.profile.learning import CountBatch
from foretype.profile.passages import PassageFinder
from foretype.profile.sentences import MAX_SENTENCES, Sentences, holding
from foretype.profile.shortcuts import Shortcuts
from foretype.profile.transaction import Contents, Transaction
from foretype.profile.user_counts import UserCounts
from foretype.profile.write_queue import Work, WriteQueue
from foretype.spelling.lexicon import Lexicon, Verdict
from foretype.text.history import History
from foretype.text.tokens import key_of, plain

# A word with this many uses counts as repeated. Two uses take about a year to fade below it.
REPEATED = 1.01

# Merging the recent counts into the settled ones is slow. This many rows last for days of writing.
_RECENT_ROWS = 100_000
# The user's spelling of a known word beats the model's once it leads by this share of its uses.
_SETTLED_SPELLING = 0.6
_CACHED_SPELLINGS = 4096


class Profile:
    """What has been learned. A change takes effect at once, and another thread stores it.

    With no path, nothing is stored. Trouble with the file raises nothing here: the profile carries
    on in memory, and says what happened in ``take_notices``.
    """

    def __init__(self, path: Path | None, lexicon: Lexicon) -> None:
        self.path = path
        self.private = False  # while set, nothing is learned; explicit changes are still stored
        self.keeps_sentences = False  # whether learning stores whole sentences too
        self.revision = 0  # changes whenever any answer may
        self._lexicon = lexicon
        self._queue = WriteQueue(path, lexicon.language.code) if path else None
        stored = self._queue.read() if self._queue else None
        self._contents = stored or Contents()
        self._batches: list[Counts] = []  # learned, and merged when they are next needed
        self._adaptation: Adaptation | None = None
        self._passages = PassageFinder(lexicon.language)
        self._spellings = lru_cache(_CACHED_SPELLINGS)(self._spelling)

    # What the predictor asks

    def distributions(
        self, history: History, main: ModelDistribution, boosted: Floats | None = None
    ) -> list[Distribution]:
        """What the profile adds to ``main``, or to the boost's probabilities of the same words."""
        distributions: list[Distribution] = []
        if self._user_counts:
            base = main.dense if boosted is None else boosted
            adaptation = self.adaptation(main.vocabulary)
            distributions.append(adaptation.next_word(history, base, boosted is not None))
        if self._added:
            distributions.append(self._added)
        return distributions

    def adaptation(self, vocabulary: Vocabulary) -> Adaptation:
        """The user's counts beside the main model's. It is made again after each change."""
        if self._adaptation is None or self._adaptation.user_counts is not self._user_counts:
            self._adaptation = Adaptation(
                self._user_counts, vocabulary, self._may_offer, self._adaptation
            )
        return self._adaptation

    def spelling(self, key: str) -> str | None:
        """The user's spelling of a word, where it should be preferred to the model's."""
        return self._spellings(key)

    def is_name(self, key: str) -> bool:
        """Whether the user mostly writes the word with capitals."""
        return bool(self._user_counts.names[self._user_counts.ids([key])[0]])

    def is_added(self, key: str) -> bool:
        return self._status(key) is Status.ADDED

    def is_forgotten(self, key: str) -> bool:
        return self._status(key) is Status.FORGOTTEN

    def repeated(self, key: str) -> str | None:
        """The user's usual spelling of a word, if they have used it more than once.

        A capital that has only ever opened a sentence is left out, since it makes no name.
        """
        word = self._user_counts.word(key)
        if word is None or word.uses < REPEATED:
            return None
        return key if word.spelling.istitle() and not self.is_name(key) else word.spelling

    @cached_property
    def shortcuts(self) -> Shortcuts:
        """The rules, and the added words that hold digits or symbols."""
        contents = self._contents
        return Shortcuts([*contents.words.values(), *contents.rules.values()], self._lexicon)

    @property
    def sentences(self) -> Sentences:
        """The remembered sentences, and the added phrases."""
        return self._contents.sentences

    def passages(self, text: str, *, wait: bool = True) -> str:
        """The sentences that are most like the end of ``text``, for the boost to read before it.

        Without ``wait``, the search runs in the background and the last one's result is returned.
        """
        return self._passages.find(self.sentences.texts, text, wait=wait)

    # Learning

    def learn(self, text: str, typed: Iterable[tuple[int, int]] | None = None) -> None:
        """Count text that the user wrote and kept.

        With ``typed``, only the whole words in those stretches are counted. The rest of the text
        is read only to tell what is secret.
        """
        if not self.private:
            batch = self.batch()
            batch.read_typed(text, typed)
            self._add(batch.counts())
            self._add_sentences(batch.sentences)

    def learn_sentences(self, text: str, typed: Iterable[tuple[int, int]] | None = None) -> None:
        """Store only the sentences, of text that was learned before ``keeps_sentences`` was set."""
        if not self.private:
            self._add_sentences(self.sentences_in(text, typed))

    def sentences_in(self, text: str, typed: Iterable[tuple[int, int]] | None = None) -> list[str]:
        """The sentences of ``text`` that may be stored."""
        batch = CountBatch(self._lexicon, self.is_added, keeps_sentences=True)
        batch.read_typed(text, typed)
        return batch.sentences

    def batch(self) -> CountBatch:
        """An empty batch, in which to gather text for ``learn_once``."""
        return CountBatch(self._lexicon, self.is_added, self.keeps_sentences)

    def learn_once(self, batch: CountBatch) -> int:
        """Count the files, less what was learned from them before. Returns how many words."""
        if self.private:
            return 0
        user_counts, contents = self._user_counts, self._contents
        known = user_counts.settled, user_counts.recent
        new = batch.new_text(contents.fingerprints, known)
        if len(new.fingerprints):
            contents.fingerprints = fingerprints.joined(contents.fingerprints, new.fingerprints)
            self._add(new.counts, lambda file: file.add_files(new.counts, new.fingerprints))
        if self.keeps_sentences:
            # The files may have been learned before the user agreed to the storing of sentences.
            earlier = [] if self.sentences.has_learned else new.held_sentences
            self._add_sentences([*earlier, *new.sentences])
        return round(float(new.counts.counts.sum(dtype=float)))

    # The user's word list

    def entries(self) -> list[Entry]:
        """Rules, added and forgotten words, learned ones from the most used down, and sentences."""
        words = self._contents.words
        learned = [
            Entry(Status.LEARNED, spelling, uses)
            for key, spelling, uses in self._user_counts.words()
            if key not in words
        ]
        return [
            *self._contents.rules.values(),
            *words.values(),
            *learned,
            *self.sentences.entries(),
        ]

    def is_misspelt(self, word: str) -> bool:
        """Whether a learned word, spelt as in ``entries``, is held back as a misspelling."""
        key = key_of(word)
        verdict = self._lexicon.verdict(word, opens_sentence=not self.is_name(key))
        # A word that a second use has not made right would be underlined.
        return not verdict.is_real if self.repeated(key) else verdict is Verdict.MISSPELT

    def put(self, entries: Iterable[Entry]) -> list[Entry]:
        """Add or forget words, set rules, add phrases, or take in another profile's words.

        Returns the learned words that were left out: misspellings and keys, or all in private.
        """
        words, rules, learned, phrases = {}, {}, [], []
        for entry in entries:
            entry.check()
            if entry.status is Status.PHRASE:
                phrases.append(" ".join(entry.word.split()))
                continue
            entry = entry._replace(word=plain(entry.word))
            if entry.status is Status.LEARNED:
                learned.append(entry)
            elif entry.status is Status.RULE:
                rules[key_of(entry.word)] = entry
            else:
                words[key_of(entry.word)] = entry
        contents = self._contents
        if len(contents.words | words) + len(contents.rules | rules) > MAX_ENTRIES:
            raise ForetypeError(
                f"A profile holds at most {MAX_ENTRIES:,} words and rules of yours."
            )
        if phrases and len({*phrases, *self.sentences.phrases().texts}) > MAX_SENTENCES:
            raise ForetypeError(f"A profile holds at most {MAX_SENTENCES:,} phrases of yours.")
        self._add_sentences(phrases, as_phrases=True)
        if words or rules:
            # A rule's old text is the user's too, and must not linger in the file.
            overwrites = not contents.rules.keys().isdisjoint(rules)
            contents.words |= words
            contents.rules |= rules
            self._revise("_user_counts", "_added", "shortcuts")
            self._write(lambda file: file.put([*words.items(), *rules.items()]), overwrites)
        return self._take_learned(learned)

    def delete(self, entries: Sequence[Entry]) -> None:
        """Remove rules, sentences, and every trace of words: their counts and sentences too.

        A deleted sentence's word order goes with it, or the chips would spell it out again.
        """
        if not entries:
            return
        texts = [entry.word for entry in entries if entry.status.is_sentence]
        others = [entry for entry in entries if not entry.status.is_sentence]
        rules = {key_of(entry.word) for entry in others if entry.status is Status.RULE}
        words = {key_of(entry.word) for entry in others if entry.status is not Status.RULE}
        user_counts, contents = self._user_counts, self._contents
        # A name would still be in the file if its learned possessive stayed.
        words |= {f"{key}'s" for key in words}.difference(contents.words)
        texts += holding(words, self.sentences.texts)
        self.sentences.remove(texts)
        batch = self.batch()
        batch.read_stored(texts)
        phrases = batch.counts()
        self._adopt(
            Contents(
                user_counts.settled.without_phrases_of(phrases).without(words),
                user_counts.recent.without_phrases_of(phrases).without(words),
                {key: entry for key, entry in contents.words.items() if key not in words},
                {key: entry for key, entry in contents.rules.items() if key not in rules},
                contents.fingerprints,
                contents.sentences,
            )
        )

        def delete(file: Transaction) -> None:
            file.delete(words, rules, phrases)
            file.delete_sentences(texts)

        self._write(delete, deletes=True)

    def delete_learned_sentences(self) -> None:
        """Remove every sentence but the added phrases, in every language."""
        self._contents.sentences = self.sentences.phrases()
        self._passages.forget()
        self._revise()
        self._write(Transaction.delete_learned_sentences, deletes=True)

    def erase(self) -> None:
        """Remove everything, in every language, and the damaged copies that were set aside."""
        self._adopt(Contents())
        if self._queue:
            self._queue.erase()

    # The file

    def refresh(self) -> bool:
        """Take in what another process has written. Returns whether there was anything."""
        contents = self._queue.read_if_changed() if self._queue else None
        if contents:
            self._adopt(contents)
        return contents is not None

    def flush(self) -> None:
        """Wait until every change is in the file, or raise. Safe to call from any thread."""
        if self._queue:
            self._queue.flush()

    def take_notices(self) -> list[str]:
        """What the user has yet to be told about the file."""
        notices = []
        while self._queue and self._queue.notices:
            notices.append(self._queue.notices.popleft())
        return notices

    def close(self) -> None:
        self._passages.close()
        if self._queue:
            self._queue.close()

    @cached_property
    def _user_counts(self) -> UserCounts:
        contents = self._contents
        if self._batches:
            contents.recent, self._batches = contents.recent.plus(*self._batches), []
        if len(contents.recent) > _RECENT_ROWS:
            contents.settled = contents.settled.plus(contents.recent)
            contents.recent = Counts.empty()
        return UserCounts(contents.settled, contents.recent)

    @cached_property
    def _added(self) -> AddedWords:
        words = self._contents.words
        added = (key for key, entry in words.items() if entry.status is Status.ADDED)
        return AddedWords(filter(is_plain_word, added))

    @cached_property
    def own_words(self) -> list[str]:
        """The keys of the words that the user has added, or has used more than once."""
        counts = self._user_counts
        repeated = [counts.keys[at] for at in (counts.uses >= REPEATED).nonzero()[0].tolist()]
        return [*filter(self.is_added, self._contents.words), *repeated]

    def _spelling(self, key: str) -> str | None:
        """Lower case is no preference for a word of the dictionary, whose case the model knows."""
        lexicon = self._lexicon
        is_in_model = lexicon.is_in_model(key)
        is_standard = lexicon.is_headword(key) if lexicon.has_dictionary else is_in_model
        if self.is_added(key):
            spelling = self._contents.words[key].word
            is_chosen = spelling != key or not is_standard or lexicon.lacks_capital(key)
            return spelling if is_chosen else None
        if word := self._user_counts.word(key):
            settled = word.lead > max(REPEATED, _SETTLED_SPELLING * word.uses)
            if (settled and (word.spelling != key or not is_standard)) or not is_in_model:
                return word.spelling
        return None

    def _may_offer(self, key: str) -> bool:
        """Whether a learned word may be offered. An older release may have learned typos."""
        if self.is_added(key):
            return True
        if (word := self._user_counts.word(key)) is None:
            return False
        is_listed = self._lexicon.is_in_model(key) or self._lexicon.in_dictionary(key)
        return (is_listed or word.uses >= REPEATED) and not self.is_misspelt(word.spelling)

    def _status(self, key: str) -> Status | None:
        entry = self._contents.words.get(key)
        return entry.status if entry else None

    def _take_learned(self, entries: list[Entry]) -> list[Entry]:
        """Import learned words, and return those that are refused.

        A word that is here already keeps its count, so a second import changes nothing.
        """
        batch = self.batch()
        new = [entry for entry in entries if not self._user_counts.word(key_of(entry.word))]
        refused = [entry for entry in new if self.private or not batch.may_learn(entry.word)]
        uses = {entry.word: entry.uses for entry in set(new).difference(refused)}
        self._add(Counts.of_words(uses))
        return refused

    def _add(self, batch: Counts, work: Work | None = None) -> None:
        """Take in counts. ``work`` stores them, if more is to be stored with them."""
        if len(batch):
            self._batches.append(batch)
            self._revise("_user_counts")
        if work or len(batch):
            self._write(work or batch)

    def _add_sentences(self, texts: list[str], as_phrases: bool = False) -> None:
        if texts:
            dropped = self.sentences.add(texts, as_phrases=as_phrases)
            self._revise()
            self._write(lambda file: file.add_sentences(texts, as_phrases, dropped))

    def _adopt(self, contents: Contents) -> None:
        self._passages.forget()
        self._contents, self._batches, self._adaptation = contents, [], None
        self._revise("_user_counts", "_added", "shortcuts")

    def _write(self, work: Work, deletes: bool = False) -> None:
        if self._queue:
            self._queue.write(work, deletes)

    def _revise(self, *outdated: str) -> None:
        """Note a change, and drop the cached properties that it outdates."""
        self.revision += 1
        self._spellings.cache_clear()
        for name in (*outdated, "own_words"):
            self.__dict__.pop(name, None)
