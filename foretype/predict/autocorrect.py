"""When a typed word is changed unasked: if it is prose, and the fix far likelier than all else."""

import regex
from rapidfuzz.distance import OSA

from foretype.model import Vocabulary
from foretype.model.schema import Trait
from foretype.predict.context import PredictionContext
from foretype.predict.ranking import Candidate, Ranking
from foretype.predict.selector import Selector
from foretype.text.tokens import APOSTROPHES, HYPHENS, LONGEST_WORD, is_word, key_of, typed_part

# The least probability of a fix, after other words and with none to go by. Tuned for the most
# fixes within the limits on miscorrection: 2, 3 and 4% of the three sets in docs/accuracy.md.
SURE, SURE_UNAIDED = 0.88, 0.915
BLOCKED_DOUBT = 0.01  # a word this likely to be a slip of a blocked one is left alone
FAMILIAR_NAME = 1.5e-5  # a frequency; "Febuary" is fixed, but no name is changed to a rarer one
SHORTEST_FIXED = 2

_CLOSING = regex.compile(r"""(?r)[.,;:!?…)\]}"”“’'»«*\p{So}\ufe0f]*\Z""")
_NOT_PROSE = regex.compile(r"[\d/\\=<>{}|$%^~`+&@#_\ufffd]|\w[.:]\w|^[-.:]\w")


def run_around(text: str, start: int, end: int) -> str:
    """The run of non-spaces that holds ``text[start:end]``, within reason."""
    reach = 4 * LONGEST_WORD
    before, after = text[max(0, start - reach) : start], text[end : end + reach]
    return f"{before}.".split()[-1][:-1] + text[start:end] + f".{after}".split()[0][1:]


def is_prose(run: str) -> bool:
    """Whether a run of non-spaces is words, and not an address, a file name or code."""
    return not _NOT_PROSE.search(run.strip("_"))


def last_word(before: str) -> tuple[int, int] | None:
    """Where the word is that white space would now end, if it is prose. Punctuation may follow."""
    closing = _CLOSING.search(before, max(0, len(before) - LONGEST_WORD))
    end = closing.start() if closing else len(before)
    start = end - len(typed_part(before[max(0, end - 2 * LONGEST_WORD) : end]))
    run = run_around(before, start, end)
    is_clipped = before[end : end + 1] in (*APOSTROPHES,) and run[0] not in APOSTROPHES  # goin'
    if not 0 < end - start <= LONGEST_WORD or is_clipped or not is_prose(run):
        return None
    return start, end


def is_correctable(word: str, text_before: str, selector: Selector) -> bool:
    """Whether ``word`` could be a slip at all: it is not valid, an acronym or the user's own."""
    key = key_of(word)
    if len(key) < SHORTEST_FIXED or not is_word(key) or not word[1:].replace("'", "").islower():
        return False
    if text_before.endswith((*HYPHENS,)):
        head = typed_part(text_before[:-1])
        if selector.speller.is_known(f"{key_of(head)}-{key}"):
            return False
    return not (selector.speller.is_valid(word) or selector.profile.vouches(key))


def likeliest_fix(
    ranking: Ranking, word: str, context: PredictionContext, selector: Selector
) -> tuple[Candidate, float] | None:
    """The best correction of a finished word, and its probability."""
    key, speller = key_of(word), selector.speller
    others = [candidate for candidate in ranking.candidates if candidate.key != key]
    others.sort(key=lambda candidate: candidate.finished, reverse=True)
    total = ranking.as_typed + sum(candidate.finished for candidate in others)
    if not others or others[0].finished < total / 4:
        return None
    blocked = (c for c in others if any(map(speller.language.is_blocked, c.key.split())))
    if any(candidate.finished > BLOCKED_DOUBT * total for candidate in blocked):
        return None
    rivals = [candidate for candidate in others if candidate.finished > total / 100]
    total -= sum(rival.finished for rival in rivals if selector.is_typo(rival.key, context))
    best = next((rival for rival in rivals if not selector.is_barred(rival.key, context)), None)
    return (best, best.finished / total) if best and total > 0 else None


def sure_fix(
    ranking: Ranking, word: str, context: PredictionContext, selector: Selector
) -> Candidate | None:
    """The correction that white space applies to a word that ``is_correctable``.

    One that moves a space, changes half of the letters or may change a name is only ever offered.
    """
    fix, probability = likeliest_fix(ranking, word, context, selector) or (None, 0.0)
    least = SURE_UNAIDED if context.history.starts_sentence else SURE
    if fix is None or probability < least or fix.reach or " " in fix.key:
        return None
    is_name = word[0].isupper() and not context.history.starts_sentence
    if is_name and not _is_familiar_name(fix.key, selector.model.vocabulary):
        return None
    if fix.key.isascii() and not key_of(word).isascii():  # an accent takes effort, so it is meant
        return None
    wrong_letters = OSA.distance(key_of(word), fix.key)
    is_recognisable = wrong_letters == 1 or wrong_letters < len(word) / 2
    return fix if is_recognisable else None


def _is_familiar_name(key: str, vocabulary: Vocabulary) -> bool:
    word = vocabulary.id(key)
    if word is None or not vocabulary.has(word, Trait.CAPITALS):
        return False
    return bool(vocabulary.unigram[word] >= FAMILIAR_NAME)
