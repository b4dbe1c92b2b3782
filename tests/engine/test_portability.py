"""The engine runs on whichever Python the server was built with."""

import ast
import re
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def nodes(folder="plpython"):
    sources = sorted((ROOT / folder).rglob("*.py"))
    return [(path, node) for path in sources for node in ast.walk(ast.parse(path.read_text()))]


def test_only_the_standard_library_is_imported():
    imported = {
        node.module for _, node in nodes() if isinstance(node, ast.ImportFrom) and not node.level
    }
    imported |= {a.name for _, node in nodes() if isinstance(node, ast.Import) for a in node.names}
    assert "re" in imported
    assert {name.partition(".")[0] for name in imported} <= sys.stdlib_module_names


POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{[0-9,]+\})\+")


@pytest.mark.parametrize(("pattern", "is_found"), [("(?:ab)*+", True), (r"(?>(?:ab)*)\)?+", False)])
def test_possessive_groups_are_told_apart(pattern, is_found):
    assert bool(POSSESSIVE_GROUP.search(pattern)) == is_found


@pytest.mark.parametrize("folder", ["plpython", "cli"])
def test_no_pattern_repeats_a_group_possessively(folder):
    """Before Python 3.11.5, which Debian 12 does not have, that can match too much."""
    strings = [(path, node.value) for path, node in nodes(folder) if type(node) is ast.Constant]
    assert [path.name for path, text in strings if POSSESSIVE_GROUP.search(str(text))] == []
