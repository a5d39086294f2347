"""What learning gains for people who write mail all day, for benchmarks/accuracy.md."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import mean

from benchmarks.run import Run
from benchmarks.tables import table
from benchmarks.writers import REPORTED_FROM, REPORTED_MAIL_WORDS, SENDERS, WORDS_OF_A_MAIL, trial
from foretype import Predictor
from foretype.text.tokens import key_of, untyped_part
from foretype_builder.evaluate import WORD, measure_prediction


@dataclass
class GreyTypist:
    """Accepts grey text if it is wholly right, and otherwise a word as soon as a chip shows it."""

    unaided: int = 0
    actions: int = 0
    presses: int = 0  # Tab accepts the best chip, but the others need Alt and a digit
    shown: int = 0  # grey texts
    right: int = 0

    def type_line(self, predictor: Predictor, line: str) -> None:
        done = 0  # the end of the grey text that was last accepted
        wrong_until = 0  # wrong grey text stays for as long as it is typed over
        for word in WORD.finditer(line):
            self.unaided += len(word[0]) + 1
            for caret in range(word.start(), word.end()) if word.start() >= done else ():
                self.actions += 1
                self.presses += 1
                if caret >= wrong_until and (grey := predictor.continuation(line[:caret])):
                    self.shown += 1
                    if is_right(grey, line[caret:]):
                        self.right += 1
                        done = caret + len(grey)
                        break
                    wrong_until = caret + _shared(grey, line[caret:]) + 1
                chips = [key_of(chip.text) for chip in predictor.suggest(line[:caret])]
                if key_of(word[0]) in chips:
                    self.presses += chips[0] != key_of(word[0])
                    break
            else:
                if word.start() >= done:  # it was typed in full, and needs its space
                    self.actions += 1
                    self.presses += 1


def is_right(grey: str, rest: str) -> bool:
    """Whether the rest of the line starts with ``grey``, to the end of a word."""
    goes_on = grey[-1].isalpha() and untyped_part(rest[len(grey) :])
    return key_of(rest[: len(grey)]) == key_of(grey) and not goes_on


def gain(run: Run) -> str:
    """The mean over the senders, before and after learning the first four fifths of their mail."""
    rows = []
    for boost in (None, "small") if run.boost else (None,):
        with Predictor(boost=boost, sentences=True) as predictor:
            senders = [list(_figures(run, predictor, sender)) for sender in SENDERS]
        *percents, shown, right = map(mean, zip(*senders, strict=True))
        cells = [f"{percent:.1f}" for percent in percents]
        grey = f"{100 * right / (shown or 1):.0f}% of {shown * len(SENDERS):.0f}"
        joined = (" / ".join(cells[start : start + 3]) for start in (0, 3, 6))
        rows.append(["Small boost" if boost else "No boost", *joined, grey])
    with_grey = "With grey text: actions / presses"
    return table(["Mail", "Before learning", "After", with_grey, "Grey text right"], rows)


def _figures(run: Run, predictor: Predictor, sender: str) -> Iterator[float]:
    learned, typed = trial(run, sender, REPORTED_FROM, REPORTED_MAIL_WORDS, WORDS_OF_A_MAIL)
    predictor.profile.erase()
    for mails in ([], learned):
        for mail in mails:
            predictor.learn(mail)
        result = measure_prediction(predictor, typed)
        yield from (result.top1, result.top3, result.savings)
    typist = GreyTypist()
    for line in typed:
        typist.type_line(predictor, line)
    yield from (100 - 100 * keys / typist.unaided for keys in (typist.actions, typist.presses))
    yield from (typist.shown, typist.right)


def _shared(one: str, other: str) -> int:
    """How many characters the two texts start alike with."""
    pairs = enumerate(zip(key_of(one), key_of(other), strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))
