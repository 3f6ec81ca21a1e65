"""mypyc silently changes the meaning of a few things, so the modules that it compiles do without them."""

import ast
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]


def compiled_classes():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    for pattern in project["tool"]["hatch"]["build"]["targets"]["wheel"]["hooks"]["custom"]["modules"]:
        paths = [path for path in ROOT.glob(f"src/tablesift/{pattern}.py") if path.stem != "__init__"]
        assert paths, pattern
        for path in paths:
            yield from (node for node in ast.parse(path.read_bytes()).body if isinstance(node, ast.ClassDef))


def decorators(node):
    return [ast.unparse(decorator) for decorator in getattr(node, "decorator_list", [])]


def test_no_class_has_options_which_would_be_dropped():
    assert [node.name for node in compiled_classes() if node.keywords] == []


def having(decorator, classes):
    return [node.name for node in classes if any(decorator in decorators(item) for item in node.body)]


def test_no_class_has_a_cached_property_which_would_cache_nothing():
    assert having("cached_property", compiled_classes()) == []


def test_only_ordinary_classes_compute_a_property_once():
    native = [node for node in compiled_classes() if "mypyc_attr(native_class=False)" not in decorators(node)]
    assert having("once", native) == []
