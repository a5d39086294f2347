"""Fails when the shipped model and constants get clearly worse. The texts are model-written.

Each floor is a few points under the figure at the time, so a new fit passes and a fault does not.
"""

import re
from pathlib import Path

from foretype_builder.evaluate import measure_prediction, measure_spelling

FOLDER = Path(__file__).parent
MISTAKE = re.compile(r"\[(.*?)\|(.*?)\]")

NAMES = """Anouk Arjun Bartek Birgit Catalin Chiara Dagny Davor Emeka Farid Femke Goran Hamid Ilse
Imran Jarek Joris Kaito Katrin Lasse Leena Maren Milos Nadim Niamh Oisin Olek Pavol Priya Rainer
Reza Sanne Seppo Shreya Sorin Tariq Timur Tomasz Ulla Vesna Wiebke Xavi Yusuf Zoltan"""
TERMS = """normotensive hematemesis bradycardic dysphoric extubated afebrile peroneal ileal
metoprolol citalopram tortious bailee mortgagor estoppel laches replevin lessor spatchcock nixtamal
sabayon mirepoix gribiche riparian chthonic apophatic enjambment idempotent monoid sharding linter
doomscrolling glamping situationship yeeted simping cringy sooo pleeease nooo yesss"""


def test_prediction(english):
    result = measure_prediction(english, (FOLDER / "prose.txt").read_text("utf-8").splitlines())
    assert result.top1 > 19
    assert result.top3 > 33
    assert result.savings > 56


def test_correction(english):
    lines = (FOLDER / "misspellings.tsv").read_text("utf-8").splitlines()[1:]
    result = measure_spelling(english, [line.split("\t") for line in lines])
    assert result.offered > 92
    assert result.fixed > 62
    assert result.miscorrected < 2


def test_harm(english):
    texts = [before + name for name in NAMES.split() for before in ("", "I met ")]
    texts += [f"it was {term}" for term in TERMS.split()]
    changed = {text: fix for text in texts if (fix := english.correct(text))}
    assert len(changed) <= 1, changed


def test_proofreading(english):
    """A mistake is written as [wrong|right]. The last lines of the file have none."""
    mistakes = fixed = false_alarms = safe = wrong_safe = 0
    for line in (FOLDER / "mistakes.txt").read_text("utf-8").splitlines():
        text, fixes = MISTAKE.sub(r"\1", line), {}
        for match in MISTAKE.finditer(line):
            start = len(MISTAKE.sub(r"\1", line[: match.start()]))
            fixes[start, start + len(match[1])] = match[2]
        mistakes += len(fixes)
        for finding in english.proofread(text):
            right = fixes.get((finding.start, finding.end))
            is_fixed = finding.suggestions[:1] == (right,)
            fixed += is_fixed
            false_alarms += right is None
            safe += finding.sure
            wrong_safe += finding.sure and not is_fixed
    assert fixed / mistakes > 0.86
    assert false_alarms <= 2
    assert safe > 24
    assert wrong_safe == 0
