"""Autocorrect: the slips that it fixes and the right words that it breaks, beside its peers."""

from collections.abc import Iterator
from statistics import mean

from benchmarks.fitting import reporting_half, samples
from benchmarks.proofreading import REPORT, rows_of
from benchmarks.run import Run
from benchmarks.tables import table
from foretype import Finding, Predictor
from foretype.text.tokens import key_of
from foretype_builder.evaluate import WORD, Suggester, measure_broken, measure_spelling

NAME_CONTEXTS = {"Names, opening a sentence": "", "Names, after `I met`": "I met "}
CORRECT_TEXTS = {"Clinical notes": "clinical.txt", "Web text": "clean.txt"}


def harm(run: Run) -> str:
    """The right words that are changed. The boost has no say in that."""
    names, rows = run.reported_lines("first_names.txt"), []
    for system, speller in _systems(boost=False):
        broken = [
            100 * mean((speller.correct(before + name) or name) != name for name in names)
            for before in NAME_CONTEXTS.values()
        ]
        broken += [measure_broken(speller, run.reported_lines(f)) for f in CORRECT_TEXTS.values()]
        rows.append([system, *(f"{share:.2f}" for share in broken)])
    rows.append(["**Foretype's safe fixes**", *_broken_by_safe_fixes(run)])
    return table(["Broken", *NAME_CONTEXTS, *CORRECT_TEXTS], rows)


def foreign(run: Run) -> str:
    """What is done to text in other languages, and how often English is taken for one."""
    rows = [line.split("\t")[1] for line in reporting_half(run.test_lines("foreign.tsv")[1:])]
    weak = [row.text for row in rows_of(run, "proofreading_weak.jsonl", REPORT)]
    with Predictor() as predictor:
        words = [(line, match) for line in rows for match in WORD.finditer(line)]
        by_space = sum(predictor.fix(line[: match.end()]) is not None for line, match in words)
        findings = [finding for line in rows for finding in predictor.proofread(line)]
        passages = [each for text in weak for _, each in predictor.proofreader.passages(text)]
    shares = {
        "Words in other languages that Space changes": by_space / len(words),
        "That safe fixes change": sum(finding.sure for finding in findings) / len(words),
        "That are underlined": len(findings) / len(words),
        "Weak spellers' sentences that are taken for another language": mean(
            bool(passage.other_language) for passage in passages
        ),
    }
    return table(["Other languages", "%"], [[k, f"{100 * v:.2f}"] for k, v in shares.items()])


def _broken_by_safe_fixes(run: Run) -> list[str]:
    """The right words that safe fixes change other than in case, as ``harm`` counts for Space."""
    names = run.reported_lines("first_names.txt")
    texts = {
        title: [f"{before}{name} was there." for name in names]
        for title, before in NAME_CONTEXTS.items()
    }
    texts |= {title: run.reported_lines(file) for title, file in CORRECT_TEXTS.items()}
    with Predictor() as predictor:
        cells = []
        for title, lines in texts.items():
            changed = sum(_respells(line, f) for line in lines for f in predictor.proofread(line))
            words = len(names) if title in NAME_CONTEXTS else len(WORD.findall("\n".join(lines)))
            cells.append(f"{100 * changed / words:.2f}")
    return cells


def _respells(text: str, finding: Finding) -> bool:
    written = text[finding.start : finding.end]
    return finding.sure and key_of(finding.suggestions[0]) != key_of(written)


def spelling(run: Run) -> str:
    """Offered, fixed and miscorrected, for each set of misspellings."""
    sets = [reporting_half(samples.spelling_rows(run, name)) for name in samples.SPELLING_SETS]
    rows = []
    for system, speller in _systems(boost=run.boost is not None):
        results = (measure_spelling(speller, each) for each in sets)
        cells = (f"{r.offered:.1f} / {r.fixed:.1f} / {r.miscorrected:.1f}" for r in results)
        rows.append([system, *cells])
    return table(["Offered / fixed / miscorrected", "Adults", "Weak spellers", "Learners"], rows)


def _systems(boost: bool) -> Iterator[tuple[str, Suggester]]:
    from benchmarks.peers.spellers import Aspell, Hunspell, SymSpell

    for peer in Aspell, Hunspell, SymSpell:
        yield peer.__name__, peer()
    with Predictor() as predictor:
        yield "**Foretype**", predictor
    if boost:
        with Predictor(boost="small") as predictor:
            yield "**Foretype, small boost**", predictor
