"""Grey text: the rest of a sentence that the user has written before, or the boost's next words."""

from collections.abc import Callable

from foretype.base.suggestion import Kind, Suggestion
from foretype.boost.distribution import NextWordDistribution
from foretype.predict.selector import Selector
from foretype.profile.entries import LONGEST_SENTENCE
from foretype.text.history import split_typed
from foretype.text.sentences import last_sentence
from foretype.text.tokens import is_word, typed_part

# The least probability that all of the boost's words are right: the lowest, in steps of 0.05, at
# which half of them were right in every genre of the tuning lines.
SURE = 0.55
# These count the word at the caret. A chip already offers that word alone.
FEWEST_WORDS, MOST_WORDS = 2, 6

_ADDITIONS = Kind.NEXT, Kind.COMPLETION  # grey text can add letters, but change none

Read = Callable[[str], NextWordDistribution | None]  # the boost's answer for a text, if it has come


def remembered(selector: Selector, before: str) -> str:
    """The rest of an added phrase, or of a sentence that has been written more than once."""
    sentences, tokeniser = selector.profile.sentences, selector.model.language.tokeniser
    if not sentences:
        return ""
    begun = last_sentence(before[-2 * LONGEST_SENTENCE :], tokeniser)
    if rest := sentences.rest_of_phrase(begun):
        return rest
    rest = sentences.rest_of_sentence(begun)
    if not any(map(str.isalpha, rest)):
        return ""
    words = filter(is_word, tokeniser.spellings(typed_part(before) + rest))
    return "" if any(selector.is_hidden(word.lower()) for word in words) else rest


def likely_words(
    suggest: Callable[[str, NextWordDistribution], list[Suggestion]], before: str, read: Read
) -> str:
    """The next few words, for as long as all of them are likelier right than wrong.

    Each word is the best chip where it stands, so it has passed every rule that chips obey. The
    words stop short where ``read`` has no answer yet.
    """
    words: list[str] = []
    sure, text = 1.0, before
    while len(words) < MOST_WORDS and (boosted := read(split_typed(text)[0])):
        typed, chips = typed_part(text), suggest(text, boosted)
        if not chips or chips[0].kind not in _ADDITIONS or not chips[0].text.startswith(typed):
            break
        # A chip's score supposes that a word comes next. Only at the caret is that known.
        sure *= chips[0].score * (boosted.goes_on if words else 1)
        if sure < SURE:
            break
        words.append(chips[0].text[len(typed) :])
        text += f"{words[-1]} "
    return " ".join(words) if len(words) >= FEWEST_WORDS else ""
