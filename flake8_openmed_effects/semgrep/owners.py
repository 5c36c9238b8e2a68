"""Reading from a file's syntax what the facts do not keep."""

import ast
import re
from collections.abc import Iterator
from functools import cache

from ..facts.records import DYNAMIC, MODULE_OWNER
from ..facts.source import Source
from .syntax import choice

_DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
_LOOKUPS = {"getattr": 1, "methodcaller": 0}
_OTHER_THAN_LITERAL = r"""\bgetattr\s*\((?!\s*[\w.]+,\s*["']\w+["']\s*[,)])"""


def owned_nodes(text: str) -> Iterator[tuple[str, ast.AST]]:
    """Each node, with the function that a manifest would name for it."""
    pending: list[tuple[str, ast.AST]] = [("", Source(text).tree)]
    for owner, node in pending:
        if isinstance(node, _DEFINITIONS):
            owner = f"{owner}.{node.name}".removeprefix(".")
        yield owner or MODULE_OWNER, node
        pending += ((owner, child) for child in ast.iter_child_nodes(node))


def indirect_calls(text: str, names: frozenset[str]) -> set[tuple[str, str]]:
    """Each function with the name that it calls by an alias or a lookup, or DYNAMIC.

    Semgrep follows these, and the engine keeps no record of the harmless ones.
    """
    if not _hint(names).search(text):
        return set()
    nodes = list(owned_nodes(text))
    aliases: dict[str, set[str]] = {}

    def meanings(value: ast.expr | None) -> set[str]:
        if not isinstance(value, ast.Call):
            return {_last_name(value), *aliases.get(_last_name(value), ())}
        return {
            str(key.value) if isinstance(key, ast.Constant) else DYNAMIC
            for lookup in meanings(value.func) & _LOOKUPS.keys()
            for key in value.args[_LOOKUPS[lookup] :][:1]
        }

    bindings = ast.alias, ast.Assign, ast.AnnAssign
    bound = [node for _, node in nodes if isinstance(node, bindings)]
    for each in sorted(bound, key=lambda binding: binding.lineno):
        if isinstance(each, ast.alias):
            aliases.setdefault(each.asname or "", set()).add(each.name)
        else:
            targets = each.targets if isinstance(each, ast.Assign) else [each.target]
            for target in map(_last_name, targets):
                aliases.setdefault(target, set()).update(meanings(each.value))
        aliases.pop("", None)
    return {
        (owner, name)
        for owner, node in nodes
        if isinstance(node, ast.Call)
        for name in meanings(node.func) - {_last_name(node.func)}
        if name in names or name == DYNAMIC
    }


@cache
def _hint(names: frozenset[str]) -> re.Pattern[str]:
    """Parsing is slow, and most files have no such call."""
    aliased = rf"""\b{choice(names)}(?:\s+as\b|["']\s*[,)]|[ \t)]*(?:$|[#;]))"""
    return re.compile(f"{_OTHER_THAN_LITERAL}|methodcaller|{aliased}", re.MULTILINE)


def _last_name(value: ast.expr | None) -> str:
    if isinstance(value, ast.Attribute):
        return value.attr
    return value.id if isinstance(value, ast.Name) else ""
