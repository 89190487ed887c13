"""The stubs against the extension. mypy's stubtest cannot read nanobind's functions."""

import ast
from pathlib import Path
from typing import Any

import connect4
from connect4 import _core

PACKAGE = Path(connect4.__file__).parent


def parameters(function: ast.FunctionDef) -> tuple[list[str], int]:
    """Those that can be given by name, and how many have a default."""
    return [each.arg for each in function.args.args if each.arg != "self"], len(
        function.args.defaults
    )


def check(stub: ast.Module | ast.ClassDef, real: Any) -> None:
    declared = {n.name: n for n in stub.body if isinstance(n, ast.FunctionDef | ast.ClassDef)}
    assert {name for name in vars(real) if not name.startswith("_")} <= set(declared)
    for name, node in declared.items():
        member = vars(real)[name]
        if isinstance(node, ast.ClassDef):
            check(node, member)
        elif [ast.unparse(each) for each in node.decorator_list] == ["property"]:
            assert isinstance(member, property), name
        else:
            # In nanobind's text, "\0" stands for the first default.
            text = member.__nb_signature__[0][0].replace("\\=", "").replace("\\", "")
            (function,) = ast.parse(text + ": ...").body
            assert isinstance(function, ast.FunctionDef)
            assert parameters(node) == parameters(function), name


def test_the_installed_stubs_have_the_extensions_names_and_parameters() -> None:
    assert (PACKAGE / "py.typed").exists()
    check(ast.parse((PACKAGE / "_core.pyi").read_text()), _core)
