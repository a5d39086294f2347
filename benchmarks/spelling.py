"""Autocorrect: the slips that it fixes and the right words that it breaks, beside its peers."""

from collections.abc import Iterator
from statistics import mean

from benchmarks.fitting import reporting_half, samples
from benchmarks.run import Run
from benchmarks.tables import table
from foretype import Predictor
from foretype_builder.evaluate import Suggester, measure_broken, measure_spelling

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
    return table(["Broken", *NAME_CONTEXTS, *CORRECT_TEXTS], rows)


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
