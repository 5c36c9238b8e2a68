"""The guards and screened results that a file already has."""

import libcst as cst
from libcst import matchers as m

from .document import Document


def guard_for(document: Document, at: cst.CSTNode) -> tuple[str, bool]:
    """Code for a guard that works at a node, and whether it needs an import.

    One that is already there comes first, since its mode is the project's choice.
    """
    if field := _guard_field(document, at):
        return field, False
    top = document.scope(document.module)
    names = sorted({each.name for each in top.assignments if each.name.isidentifier()})
    visible = [
        (name, binding.node)
        for name in names
        if (binding := document.binding(name, at))
        and binding.scope is top
        and document.runs_before(binding.node, at)
    ]
    for name, _ in visible:
        if _makes_guard(document, document.value_of(name, at)):
            return name, False
    for name, _ in visible:
        origins = top.get_qualified_names_for(name)
        if document.catalog.has("guard", [f"{o.name}().guard_input" for o in origins]):
            return f"{name}()", False
    return f"{document.imported_name}()", True


def is_guard_call(document: Document, node: cst.CSTNode | None) -> bool:
    """Going by the method's name; the rules have said that there is a real one."""
    match node:
        case cst.Call(func=cst.Attribute(attr=cst.Name(value=name))):
            return name in document.catalog.role("guard").by_name
    return False


def is_guarded(document: Document, node: cst.CSTNode) -> bool:
    """Whether this is the very argument of the guard."""
    holder = document.parent(node)
    return isinstance(holder, cst.Arg) and is_guard_call(
        document, document.parent(holder)
    )


def result_for(document: Document, use: cst.Name) -> str | None:
    """The variable that by now holds the guard's result for this variable's value."""
    binding = document.binding(use.value, use)
    others = [access.node for access in binding.references] if binding else []
    for other in sorted(others, key=document.start):
        if is_guarded(document, other):
            call = document.parent(document.parent(other))
            result = document.variable_for(call)
            if result and document.runs_before(call, use):
                if document.value_of(result.value, use) is call:
                    return result.value
    return None


def _guard_field(document: Document, at: cst.CSTNode) -> str | None:
    method = document.function_of(at)
    if method is None or method.name.value == "__init__":
        return None
    block, self_binding = document.parent(method), document.binding("self", at)
    if self_binding is None or self_binding.node not in method.params.params[:1]:
        return None
    field = m.Attribute(value=m.Name("self"))
    for sibling in block.children:
        if isinstance(sibling, cst.FunctionDef) and sibling.name.value == "__init__":
            for statement in (s for line in sibling.body.body for s in line.children):
                match statement:
                    case (
                        cst.Assign(targets=[cst.AssignTarget(target=target)])
                        | cst.AnnAssign(target=target)
                    ) if m.matches(target, field):
                        if _holds_guard(document, statement.value):
                            return document.module.code_for_node(target)
    return None


def _holds_guard(document: Document, value: cst.BaseExpression | None) -> bool:
    """A new guard, or a parameter that is declared to be one."""
    binding = isinstance(value, cst.Name) and document.binding(value.value, value)
    if binding and isinstance(binding.node, cst.Param) and binding.node.annotation:
        is_required = binding.node.default is None
        return is_required and _gives_guard(
            document, binding.node.annotation.annotation
        )
    return _makes_guard(document, value)


def _makes_guard(document: Document, value: cst.BaseExpression | None) -> bool:
    return isinstance(value, cst.Call) and _gives_guard(document, value.func)


def _gives_guard(document: Document, maker: cst.BaseExpression) -> bool:
    if not isinstance(maker, cst.Name | cst.Attribute):
        return False
    names = document.scope(maker).get_qualified_names_for(maker)
    paths = [f"{name.name}().guard_input" for name in names]
    return document.catalog.has("guard", paths)
