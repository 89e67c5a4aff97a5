from graphlib import TopologicalSorter

import grimp


def test_no_module_imports_itself_in_a_circle():
    """Imports made only for the type checker count too."""
    graph = grimp.build_graph("tablehand", "tablehand_cogs", "tablehand_grammar", "tablehand_data", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)
