"""import-linter holds the layers. This holds what lies within one: no module is in a cycle."""

from graphlib import TopologicalSorter

import grimp

PACKAGES = ("foretype", "foretype_builder", "foretype_desktop", "foretype_ibus")


def test_there_is_no_import_cycle_not_even_for_type_checking():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules
