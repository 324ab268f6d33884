"""The habits that keep the code easy to find one's way in. The order of imports is held by import-linter."""

import ast
import re
from collections import Counter
from pathlib import Path

import pytest

from referee_screen.common.gc_pause import uncollected

ROOT = Path(__file__).parents[1]
MAX_MODULES = 20


def paths_in(folder):
    return [path.relative_to(ROOT) for path in (ROOT / folder).rglob("*.py")]


def places(trees, is_wrong, walk=ast.walk):
    return [f"{path}:{node.lineno}" for path, tree in trees for node in walk(tree) if is_wrong(node)]


def statements_in(node):
    """Like `ast.walk`, without going into expressions, which are nearly all of a tree and can hold no statement."""
    yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield from statements_in(child)


def parsed(folder):
    return ((path, ast.parse((ROOT / path).read_bytes())) for path in paths_in(folder))


@pytest.fixture(scope="module")
def modules():
    """The program's syntax trees. They are millions of objects, so the garbage collector waits until they have gone."""
    with uncollected():
        trees = dict(parsed("referee_screen"))
        yield trees
        trees.clear()


def test_no_folder_is_a_heap():
    sizes = Counter(path.parent for path in paths_in("referee_screen") if path.stem != "__init__")
    assert len(sizes) > 30
    assert {folder: size for folder, size in sizes.items() if size > MAX_MODULES} == {}


def test_a_class_name_means_one_thing(modules):
    trees = modules.values()
    names = Counter(node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    assert names["Engine"] == 1
    assert [name for name, count in names.items() if count > 1] == []


def test_every_module_says_what_it_is_for(modules):
    assert [path for path, tree in modules.items() if not ast.get_docstring(tree)] == []


def test_widgets_do_not_reach_the_store(modules):
    widgets = [(path, tree) for path, tree in modules.items() if path.is_relative_to("referee_screen/ui")]
    assert widgets
    assert places(widgets, lambda node: isinstance(node, ast.Attribute) and node.attr == "store") == []


def test_nothing_is_multiplied_by_a_condition(modules):
    def is_condition(node):
        if isinstance(node, ast.Call):
            return isinstance(node.func, ast.Name) and node.func.id == "bool"
        return isinstance(node, ast.Compare) or (isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not))

    def is_wrong(node):
        is_product = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)
        return is_product and (is_condition(node.left) or is_condition(node.right))

    assert places(modules.items(), is_wrong) == []


def test_no_test_module_imports_another():
    def is_wrong(node):
        if not isinstance(node, ast.ImportFrom) or not (node.module or "").startswith("tests"):
            return False
        return not node.module.startswith("tests.support")

    assert places(parsed("tests"), is_wrong, statements_in) == []


@pytest.mark.parametrize("page", ["architecture.md", "glossary.md", "file-format.md"])
def test_every_path_in_the_guides_to_the_code_exists(page):
    paths = re.findall(r"`([\w.-]+/[\w./-]*)`", (ROOT / "docs" / page).read_text("utf-8"))
    assert len(paths) > 5
    assert [
        path for path in paths if not (ROOT / path).exists() and not (ROOT / "referee_screen" / path).exists()
    ] == []


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5, which Debian 12 has, matches those wrongly. An atomic group does the same job."""
    possessive = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+")
    assert [path for path in paths_in("referee_screen") if possessive.search((ROOT / path).read_text("utf-8"))] == []
