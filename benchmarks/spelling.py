"""Autocorrect: Foretype beside Aspell, Hunspell and SymSpell."""

from benchmarks.peers.spellers import Aspell, Hunspell, SymSpell
from benchmarks.run import Run
from benchmarks.tables import table
from foretype import Predictor
from foretype_builder.evaluate import Suggester, measure_broken, measure_spelling, misspellings

TESTS = {"typos.tsv": "Typos", "weak_spellers.tsv": "Weak spellers", "learners.tsv": "Learners"}


def measure(run: Run) -> str:
    """Offered, fixed and miscorrected for each set of misspellings, and broken words."""
    with Predictor() as predictor:
        systems: dict[str, Suggester] = {
            "Aspell": Aspell(),
            "Hunspell": Hunspell(),
            "SymSpell": SymSpell(),
            "**Foretype**": predictor,
        }
        rows = [[name, *_cells(system, run)] for name, system in systems.items()]
    return table(["Offered / fixed / miscorrected, %", *TESTS.values(), "Broken, %"], rows)


def _cells(system: Suggester, run: Run) -> list[str]:
    results = [
        measure_spelling(system, misspellings(run.test_lines(name), name) or ()) for name in TESTS
    ]
    cells = [f"{r.offered:.1f} / {r.fixed:.1f} / {r.miscorrected:.1f}" for r in results]
    return [*cells, f"{measure_broken(system, run.test_lines('clean.txt')):.2f}"]
