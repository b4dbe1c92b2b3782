"""The engine's imports lead one way down."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name

from pgredline.install.release import ENGINE

MODULES = {
    ".".join(("engine", *path.relative_to(ENGINE).with_suffix("").parts)): path
    for path in ENGINE.rglob("*.py")
}
NAMES = {name.removesuffix(".__init__"): name for name in MODULES}


def imports(name):
    """Those within functions too."""
    found = set()
    for node in ast.walk(ast.parse(MODULES[NAMES[name]].read_text())):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = resolve_name(
                "." * node.level + (node.module or ""), NAMES[name].rpartition(".")[0]
            )
            found |= {own if (own := f"{base}.{a.name}") in NAMES else base for a in node.names}
    return found


GRAPH = {name: imports(name) for name in NAMES}


def stages_imported_by(stage):
    names = [name for name in GRAPH if name.split(".")[1:2] == [stage]]
    return {other.split(".")[1] for name in names for other in GRAPH[name]} - {stage}


def test_there_is_no_import_circle():
    order = list(TopologicalSorter(GRAPH).static_order())
    assert order.index("engine.structure.cutting") < order.index("engine.server.ingest")


def test_the_model_imports_no_stage():
    assert stages_imported_by("model") == set()


def test_no_stage_imports_a_later_one():
    stages = ["model", "text", "align", "grammar", "structure", "classify", "compare", "server"]
    for at, stage in enumerate(stages):
        assert stages_imported_by(stage) & set(stages[at:]) == set(), stage
