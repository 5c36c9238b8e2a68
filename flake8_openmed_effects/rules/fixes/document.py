"""One file as libcst sees it: finding nodes and variables, and applying edits."""

import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, Self

import libcst as cst
from libcst import metadata

from ...project.project import Project
from ...project.reach import Hop

_GUARD = "InjectionGuard"
_HEADER_LINE = re.compile(r"#!|#.*coding[:=]")


class Unfixable(Exception):
    """Carries our own words only: libcst's would quote the source."""

    def __init__(self, reason: str) -> None:
        self.reason = reason


class Edit(NamedTuple):
    """`rewrite` is given the node with the edits inside it already made."""

    node: cst.BaseExpression
    rewrite: Callable[[cst.BaseExpression], cst.BaseExpression]
    needs_import: bool = False


def replacement(node: cst.BaseExpression, code: str) -> Edit:
    new = cst.parse_expression(code)
    return Edit(node, lambda old: new.with_changes(lpar=old.lpar, rpar=old.rpar))


class Document:
    def __init__(self, project: Project, content: bytes) -> None:
        self.catalog = project.catalog
        self.content = content
        self.module = cst.parse_module(content)
        wrapper = metadata.MetadataWrapper(self.module, unsafe_skip_copy=True)
        self._ranges = wrapper.resolve(metadata.PositionProvider)
        self._parents = wrapper.resolve(metadata.ParentNodeProvider)
        self._scopes = wrapper.resolve(metadata.ScopeProvider)
        self._starts: dict[tuple[int, int], list[cst.CSTNode]] = {}
        for node in self._ranges:
            self._starts.setdefault(self.start(node), []).append(node)
        taken = {node.value for node in self._ranges if isinstance(node, cst.Name)}
        self.imported_name = _GUARD
        while self.imported_name in taken:
            self.imported_name += "_"

    @classmethod
    def open(cls, project: Project, path: str, content: bytes | None) -> Self:
        absolute = project.layout.absolute(path)
        if project.layout.files[path].standing != "checked":
            raise Unfixable("the read is outside the checked packages")
        if not os.access(absolute, os.W_OK):
            raise Unfixable("the file is read-only")
        try:
            document = cls(project, content or Path(absolute).read_bytes())
            is_faithful = document.module.bytes == document.content
        except Exception:
            raise Unfixable("libcst cannot read the file") from None
        if not is_faithful:
            raise Unfixable("libcst would change the file's other lines")
        return document

    def start(self, node: cst.CSTNode) -> tuple[int, int]:
        """Line and column, both from 1."""
        start = self._ranges[node].start
        return start.line, start.column + 1

    def nodes_at(self, hop: Hop) -> list[cst.CSTNode]:
        """What starts at a place, the outermost first."""
        nodes = self._starts.get((hop.line, hop.column), [])
        return sorted(nodes, key=lambda node: len(list(self.ancestors(node))))

    def parent(self, node: cst.CSTNode) -> cst.CSTNode:
        return self._parents[node]

    def ancestors(self, node: cst.CSTNode) -> Iterator[cst.CSTNode]:
        while node in self._parents:
            yield (node := self._parents[node])

    def function_of(self, node: cst.CSTNode) -> cst.FunctionDef | None:
        outer = (n for n in self.ancestors(node) if isinstance(n, cst.FunctionDef))
        return next(outer, None)

    def scope(self, node: cst.CSTNode) -> metadata.Scope:
        scopes = map(self._scopes.get, (node, *self.ancestors(node)))
        return next(scope for scope in scopes if scope is not None)

    def is_a(self, role: str, node: cst.CSTNode) -> bool:
        """Whether a name, through the file's imports, has this role in the catalog."""
        names = self.scope(node).get_qualified_names_for(node)
        return self.catalog.has(role, [name.name for name in names])

    def binding(self, name: str, at: cst.CSTNode) -> metadata.Assignment | None:
        """What binds a name as seen from a node, if only one thing does."""
        match list(self.scope(at)[name]):
            case [metadata.Assignment() as only]:
                return only
        return None

    def value_of(self, name: str, at: cst.CSTNode) -> cst.BaseExpression | None:
        """What a variable holds, if it is only assigned once."""
        binding = self.binding(name, at)
        holder = self.parent(binding.node) if binding else None
        if isinstance(holder, cst.AssignTarget):
            holder = self.parent(holder)
        is_assigned = isinstance(holder, cst.Assign | cst.AnnAssign | cst.NamedExpr)
        return getattr(holder, "value", None) if is_assigned else None

    def variable_for(self, value: cst.CSTNode) -> cst.Name | None:
        """The one name to which a value is given."""
        match self.parent(value):
            case (
                cst.Assign(targets=[cst.AssignTarget(target=cst.Name() as name)])
                | cst.AnnAssign(target=cst.Name() as name)
                | cst.WithItem(asname=cst.AsName(name=cst.Name() as name))
            ):
                return name
        return None

    def uses(self, variable: cst.Name) -> list[cst.BaseExpression]:
        """Where a local variable is read."""
        binding = self.binding(variable.value, variable)
        if binding is None:
            raise Unfixable("the variable that holds it is assigned more than once")
        scope = binding.scope
        if isinstance(scope, metadata.GlobalScope | metadata.ClassScope):
            raise Unfixable("other files can use the variable that holds it")
        return sorted((access.node for access in binding.references), key=self.start)

    def runs_before(self, earlier: cst.CSTNode, later: cst.CSTNode) -> bool:
        """Whether a simple statement is in a block that leads on to the later node."""
        above = self.ancestors(earlier)
        line = next((n for n in above if isinstance(n, cst.BaseStatement)), None)
        return (
            isinstance(line, cst.SimpleStatementLine)
            and self._ranges[line].end.line < self.start(later)[0]
            and self.parent(line) in self.ancestors(later)
        )

    def within(self, root: cst.CSTNode) -> Iterator[cst.CSTNode]:
        nodes = [root]
        for node in nodes:
            yield node
            nodes += node.children

    def edited(self, edits: Iterable[Edit]) -> bytes:
        by_node = {edit.node: edit for edit in edits}
        try:
            module = self.module.visit(_Editor(by_node))
            if any(edit.needs_import for edit in by_node.values()):
                module = _with_import(module, self.imported_name)
            with warnings.catch_warnings(action="ignore"):
                compile(module.bytes, "", "exec", dont_inherit=True)
        except Exception:
            raise Unfixable("the edited file would not compile") from None
        return module.bytes


class _Editor(cst.CSTTransformer):
    def __init__(self, edits: dict[cst.BaseExpression, Edit]) -> None:
        self._edits = edits

    def on_leave(
        self, original_node: cst.CSTNodeT, updated_node: cst.CSTNodeT
    ) -> cst.CSTNodeT:
        if (
            isinstance(original_node, cst.BaseExpression)
            and original_node in self._edits
        ):
            assert isinstance(updated_node, cst.BaseExpression)
            return self._edits[original_node].rewrite(updated_node)  # type: ignore[return-value]
        return updated_node


def _with_import(module: cst.Module, name: str) -> cst.Module:
    """After the docstring and the imports that open the file."""
    alias = "" if name == _GUARD else f" as {name}"
    line = cst.parse_statement(f"from runtime_guard import {_GUARD}{alias}")
    body, header = list(module.body), list(module.header)
    position = int(module.get_docstring() is not None)
    while _is_import(body[position]):
        position += 1
    if position == 0:
        # A comment right above the first statement is that statement's.
        cut = len(header)
        while cut and (comment := header[cut - 1].comment):
            if _HEADER_LINE.match(comment.value):
                break
            cut -= 1
        body[0] = body[0].with_changes(leading_lines=[cst.EmptyLine(), *header[cut:]])
        del header[cut:]
    body.insert(position, line)
    return module.with_changes(header=header, body=body)


def _is_import(statement: cst.BaseStatement) -> bool:
    return isinstance(statement, cst.SimpleStatementLine) and all(
        isinstance(part, cst.Import | cst.ImportFrom) for part in statement.body
    )
