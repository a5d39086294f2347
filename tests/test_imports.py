"""import-linter holds the layers. This holds what lies within one: no module is in a cycle."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

PACKAGES = ("foretype", "foretype_browser", "foretype_builder", "foretype_desktop", "foretype_ibus")
FRONT_ENDS = ("browser/foretype_browser", "desktop", "ibus")
ROOT = Path(__file__).parents[1]


def test_there_is_no_import_cycle_not_even_for_type_checking():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules


def test_no_front_end_reaches_through_the_engine_to_the_predictor():
    files = [path for name in FRONT_ENDS for path in (ROOT / name).rglob("*.py")]
    assert files
    assert [
        path.name for path in files if re.search(r"\.predictor\b", path.read_text("utf-8"))
    ] == []
