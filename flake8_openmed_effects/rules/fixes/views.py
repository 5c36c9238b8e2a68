"""Where code turns a response, a request or a model object into plain JSON values.

The guard cannot take such an object, and its copy could not stand in for one. So the
guard goes round each of these views, provided that the object has no other use.
"""

from collections.abc import Iterator

import libcst as cst

from .document import Document, Unfixable

_OTHER_USE = "the object that was read is used in a way that a screened copy cannot be"


def json_views(
    document: Document, value: cst.BaseExpression, has_items: bool
) -> Iterator[cst.BaseExpression]:
    """`has_items` says that iterating over the value gives such objects."""
    holder = document.parent(value)
    if variable := document.variable_for(value):
        for use in document.uses(variable):
            yield from json_views(document, use, has_items)
    elif isinstance(holder, cst.Attribute):
        yield from _through_attribute(document, holder)
    elif isinstance(holder, cst.For | cst.CompFor) and has_items:
        if not isinstance(holder.target, cst.Name):
            raise Unfixable(_OTHER_USE)
        for use in document.uses(holder.target):
            yield from json_views(document, use, has_items=False)
    elif parsing := _parsed(document, value):
        yield parsing
    elif not _is_only_tested(document, value):
        raise Unfixable(_OTHER_USE)


def _through_attribute(
    document: Document, member: cst.Attribute
) -> Iterator[cst.BaseExpression]:
    words, name = document.catalog.words, member.attr.value
    result: cst.BaseExpression = member
    holder = document.parent(result)
    if isinstance(holder, cst.Call):
        result, holder = holder, document.parent(holder)
    if isinstance(holder, cst.Await):
        result, holder = holder, document.parent(holder)
    if name in words["json_methods"]:
        yield result
    elif name == "raise_for_status" and not isinstance(holder, cst.Expr):
        yield from json_views(document, result, has_items=False)  # httpx gives it back.
    elif parsing := _parsed(document, result):
        yield parsing
    elif name not in words["response_details"] | words["resource_details"]:
        raise Unfixable(_OTHER_USE)


def _parsed(document: Document, value: cst.BaseExpression) -> cst.Call | None:
    """The `json.loads(...)` or the like of which this is the argument."""
    holder = document.parent(value)
    call = document.parent(holder) if isinstance(holder, cst.Arg) else None
    if isinstance(call, cst.Call) and document.is_a("parses_json", call.func):
        return call
    return None


def _is_only_tested(document: Document, value: cst.BaseExpression) -> bool:
    match document.parent(value):
        case cst.If() | cst.While() | cst.Assert() | cst.CompIf():
            return True
        case cst.UnaryOperation() | cst.Comparison() | cst.ComparisonTarget():
            return True
        case cst.IfExp(test=test):
            return test is value
        case cst.Arg() as argument:
            call = document.parent(argument)
            return isinstance(call, cst.Call) and document.is_a(
                "opaque_result", call.func
            )
    return False
