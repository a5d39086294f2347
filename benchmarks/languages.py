"""The shipped Spanish, French and German models, on everyday text."""

from collections.abc import Iterator

from benchmarks.run import Run
from benchmarks.tables import table
from foretype import Predictor
from foretype.model import SHIPPED_LANGUAGES
from foretype.spelling.listings import folded
from foretype.text.tokens import key_of
from foretype_builder import evaluate

HEADER = ("Language", "Words", "Top-3", "Savings", "Broken", "Underlined", "Capitals", "Accents")


def shipped(run: Run) -> str:
    """A row for each shipped language but English."""
    rows = []
    for code in (code for code in SHIPPED_LANGUAGES if code != "en"):
        lines = run.reported_lines(f"{code}.txt")
        with Predictor(code) as predictor:
            typed = evaluate.measure_prediction(predictor, lines)
            asks_for_capital = [
                line[each.start : each.end].lower() == "".join(each.suggestions[:1]).lower()
                for line in lines
                for each in predictor.proofread(line)
            ]
            restored = list(accents_restored(predictor, lines))
            rows.append(
                [
                    predictor.language.name,
                    f"{typed.words:,}",
                    *(f"{figure:.1f}" for figure in (typed.top3, typed.savings)),
                    f"{evaluate.measure_broken(predictor, lines):.2f}",
                    f"{100 * asks_for_capital.count(False) / typed.words:.1f}",
                    f"{100 * asks_for_capital.count(True) / typed.words:.1f}",
                    f"{100 * sum(restored) / len(restored):.1f}",
                ]
            )
    return table(HEADER, rows)


def accents_restored(predictor: Predictor, lines: list[str]) -> Iterator[bool]:
    """Whether each word, written without its accents, is underlined with the right word first.

    A word is left out if it is not in the dictionary, or is another word without its accents.
    """
    is_right = predictor.lexicon.in_dictionary
    for line in lines:
        for match in evaluate.WORD.finditer(line):
            word, bare = match[0], folded(match[0])
            if is_right(bare) or not is_right(word):
                continue
            findings = predictor.proofread(line[: match.start()] + bare + line[match.end() :])
            fixes = (each.suggestions[:1] for each in findings if each.start == match.start())
            yield key_of("".join(next(fixes, ()))) == key_of(word)
