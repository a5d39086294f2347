"""Which keys are likely to come next, judged by the ranking that makes the chips."""

from collections import defaultdict

from foretype.base.suggestion import SHORT_WORD
from foretype.session.session import Session
from foretype.text.language import Language
from foretype.text.tokens import key_of

CANDIDATES = 30  # words whose next letters are added up
MOST = 4  # keys; more would no longer stand out
LEAST_SHARE = 0.08  # of the candidates' probability
MOSTLY = 0.5


def likely_keys(session: Session, language: Language) -> dict[str, float]:
    """The likeliest next characters, in lower case, each with its share. A space ends a word."""
    around = session.surrounding
    if around.selected or around.gap:
        return {}
    typed = key_of(around.typed)
    scores: defaultdict[str, float] = defaultdict(float)
    suggestions = session.offers.suggestions(CANDIDATES)
    for suggestion in suggestions:
        word = key_of(suggestion.text) + " "
        if word.startswith(typed) and suggestion.score and not suggestion.reach:
            scores[word[len(typed)]] += suggestion.score
    if typed and len(typed) <= SHORT_WORD and " " not in scores:
        # A short word that is typed in full is worth no chip. It has what the list leaves over,
        # though so have the rare words, of which a single letter begins many.
        rest = 1 - sum(suggestion.score for suggestion in suggestions)
        if typed in language.stop_words or (len(typed) > 1 and rest > MOSTLY):
            scores[" "] = max(0, rest)
    total = sum(scores.values()) or 1
    best = sorted(scores, key=scores.__getitem__, reverse=True)[:MOST]
    return {key: scores[key] / total for key in best if scores[key] >= LEAST_SHARE * total}
