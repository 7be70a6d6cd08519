"""Imports run one way only. Those inside functions and for type checking count too."""

import ast
import graphlib
import unittest

from . import ROOT

PACKAGE = ROOT / "lib" / "parseme_eval"

# Each may import from its own folder, and from the layers before its own.
LAYERS = [
    {"version", "model", "names", "counts"},
    {"diagnostics"},
    {"files", "tables", "json_output", "significance", "answers"},
    {"corpus"},
    {"scoring"},
    {"signature", "validation"},
    {"reports", "analysis", "events"},
    {"averaging"},
    {"campaign"},
    {"comparison", "ranking"},
    {"cli", "api"},
    {"__init__", "__main__"},
]


def module_at(path):
    """The file that an import of this path runs, if there is one."""
    files = path.with_suffix(".py"), path / "__init__.py"
    return next((file for file in files if file.is_file()), None)


def imports_of(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            assert not any(name.name.startswith(PACKAGE.name) for name in node.names), file
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            assert not node.module.startswith(PACKAGE.name), file
        elif isinstance(node, ast.ImportFrom):
            source = file.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            for name in node.names:
                is_submodule = name.name.islower() and module_at(source / name.name)
                yield is_submodule or module_at(source)


def top_name(file):
    return file.relative_to(PACKAGE).parts[0].removesuffix(".py")


class LayersTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.imports = {file: set(imports_of(file)) for file in PACKAGE.rglob("*.py")}

    def test_every_module_has_a_layer(self):
        self.assertEqual({top_name(file) for file in self.imports}, set().union(*LAYERS))

    def test_imports_come_from_earlier_layers(self):
        level = {name: number for number, layer in enumerate(LAYERS) for name in layer}
        crossings = {
            (top_name(file), top_name(imported))
            for file, imports in self.imports.items()
            for imported in imports
            if top_name(imported) != top_name(file)
        }
        self.assertIn(("scoring", "corpus"), crossings)
        self.assertEqual({(a, b) for a, b in crossings if level[b] >= level[a]}, set())

    def test_no_modules_import_each_other(self):
        order = list(graphlib.TopologicalSorter(self.imports).static_order())  # Raises on a cycle.
        self.assertEqual(set(order), set(self.imports))
