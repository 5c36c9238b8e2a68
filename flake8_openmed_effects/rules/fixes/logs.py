"""OME302: logging the guard's findings in place of the content."""

import re

import libcst as cst

from ...project.reach import Hop
from .document import Document, Edit, Unfixable, replacement
from .guards import is_guard_call, result_for

# Fields of a template that pick from their value, or need a number.
_DEMANDING_FIELD = re.compile(r"%\(|\{\w*(?:[.\[]|:[^}])")
_NUMERIC_FIELD = re.compile(r"%[-+ #\d.]*[cdeEfgGiouxX]")


def log_findings(document: Document, at: Hop) -> list[Edit]:
    calls = [node for node in document.nodes_at(at) if isinstance(node, cst.Call)]
    edits = [
        edit
        for call in calls
        for argument in call.args
        for node in document.within(argument)
        if (edit := _edit(document, node, call))
    ]
    if not edits:
        raise Unfixable("no result of the guard can stand in for what is logged")
    return edits


def _edit(document: Document, node: cst.CSTNode, log: cst.Call) -> Edit | None:
    if not isinstance(node, cst.BaseExpression):
        return None
    result = _result_behind(document, node)
    if result is None:
        return None
    whole = _with_parts(document, node)
    if _is_detail(document, whole) or not _takes_anything(document, whole, log):
        return None
    templates = [
        n.value for n in document.within(log) if isinstance(n, cst.SimpleString)
    ]
    if any(map(_DEMANDING_FIELD.search, templates)):
        return None
    if whole is not node and any(map(_NUMERIC_FIELD.search, templates)):
        return None
    return replacement(whole, f"{result}.finding_dicts()")


def _result_behind(document: Document, node: cst.BaseExpression) -> str | None:
    """Code for the guard's result, if the node is that or the content in it."""
    holder = document.parent(node)
    match node:
        case cst.Attribute(value=result, attr=cst.Name(value="value")):
            if _is_result(document, result):
                return document.module.code_for_node(result)
        case cst.Name() if _is_variable(node, holder):
            if _is_result(document, node):
                return None if isinstance(holder, cst.Attribute) else node.value
            match document.value_of(node.value, node):
                case cst.Attribute(
                    value=cst.Name() as name, attr=cst.Name(value="value")
                ):
                    if is_guard_call(document, document.value_of(name.value, node)):
                        return name.value
            return result_for(document, node)
    return None


def _is_variable(name: cst.Name, holder: cst.CSTNode) -> bool:
    """False for the name in `x.name` and `f(name=x)`."""
    return not isinstance(holder, cst.Attribute | cst.Arg) or holder.value is name


def _is_result(document: Document, node: cst.BaseExpression) -> bool:
    held = document.value_of(node.value, node) if isinstance(node, cst.Name) else node
    return is_guard_call(document, held)


def _with_parts(document: Document, node: cst.BaseExpression) -> cst.BaseExpression:
    """The node with the subscripts and `get`s that follow it."""
    while True:
        holder = document.parent(node)
        if isinstance(holder, cst.Attribute) and holder.attr.value == "get":
            holder = document.parent(holder)
            if not isinstance(holder, cst.Call):
                return node
        elif not isinstance(holder, cst.Subscript):
            return node
        node = holder


def _is_detail(document: Document, node: cst.BaseExpression) -> bool:
    match node:
        case (
            cst.Subscript(
                slice=[
                    cst.SubscriptElement(
                        slice=cst.Index(value=cst.SimpleString() as key)
                    )
                ]
            )
            | cst.Call(args=[cst.Arg(value=cst.SimpleString() as key), *_])
        ):
            return key.raw_value in document.catalog.words["resource_details"]
    return False


def _takes_anything(document: Document, node: cst.CSTNode, log: cst.Call) -> bool:
    """Whether a list can stand here, and ends up in the log as text."""
    holder = document.parent(node)
    match holder:
        case cst.FormattedStringExpression(format_spec=None) | cst.Element():
            return _is_spelled_out(document, holder, log)
        case (
            cst.DictElement(value=value)
            | cst.BinaryOperation(operator=cst.Modulo(), right=value)
        ):
            return value is node and _is_spelled_out(document, holder, log)
        case cst.Arg(star="", keyword=keyword):
            call = document.parent(holder)
            if call is log:
                needs_text = isinstance(log.func, cst.Attribute) and (
                    log.func.attr.value in ("write", "warn", "syslog", "print_json")
                )
                return not needs_text and not (keyword and keyword.value == "extra")
            is_dict = isinstance(call, cst.Call) and _is_named(call, "dict")
            return not (is_dict and not keyword) and _is_spelled_out(
                document, holder, log
            )
    return False


def _is_spelled_out(document: Document, node: cst.CSTNode, log: cst.Call) -> bool:
    """Whether all the calls between a node and the log only turn values into text."""
    for outer in document.ancestors(node):
        if outer is log:
            break
        if isinstance(outer, cst.Call) and not _is_named(outer, "format"):
            if not document.is_a("spells_out", outer.func):
                return False
    return True


def _is_named(call: cst.Call, name: str) -> bool:
    func = call.func.attr if isinstance(call.func, cst.Attribute) else call.func
    return isinstance(func, cst.Name) and func.value == name
