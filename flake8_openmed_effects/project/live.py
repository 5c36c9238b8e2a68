"""The handlers that live objects will run. Nothing here calls one.

It goes by each framework's attributes, so that none of them has to be imported.
"""

import argparse
import asyncio
import dataclasses
import functools
import inspect
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

FRAMEWORKS = frozenset(
    {"fastapi", "starlette", "flask", "werkzeug", "click", "typer", "mcp", "fastmcp"}
    | {"strawberry"}
)

# Where the frameworks keep what they will run.
_ATTRIBUTES = (
    *("routes", "endpoint", "app", "dependant", "dependencies", "call", "dependency"),
    *("user_middleware", "cls", "original_router", "view_functions", "view_class"),
    *("before_request_funcs", "after_request_funcs", "exception_handlers"),
    *("callback", "commands", "fn", "handler", "request_handlers", "_request_handlers"),
    *("_tool_manager", "_resource_manager", "_prompt_manager"),
    *("_tools", "_resources", "_templates", "_prompts"),
)


class Handlers:
    """`runnable` are what gets called; `holders` keep or wrap them."""

    def __init__(self, surface: object) -> None:
        self.runnable: list[Any] = []
        self.holders: list[Any] = []
        seen: dict[int, object] = {}
        pending: list[Any] = [surface]
        while pending:
            thing = pending.pop()
            if id(thing) not in seen:
                seen[id(thing)] = thing  # Kept alive, so that its id is not reused.
                pending += self._open(thing)

    def _open(self, thing: Any) -> Iterator[object]:
        if inspect.ismethod(thing):
            owner = thing.__self__
            yield from (
                thing.__func__,
                owner if inspect.isclass(owner) else type(owner),
            )
        elif inspect.isclass(thing):
            self.runnable.append(thing)
        elif inspect.isroutine(thing):
            is_wrapper = hasattr(thing, "__wrapped__")
            (self.holders if is_wrapper else self.runnable).append(thing)
            yield from _inner_functions(thing)
        elif isinstance(thing, functools.partial):
            yield thing.func
            yield from filter(
                inspect.isroutine, (*thing.args, *thing.keywords.values())
            )
        elif isinstance(thing, argparse.ArgumentParser):
            yield from _parser_parts(thing)
        elif isinstance(thing, Mapping):
            yield from thing.values()
        elif isinstance(thing, list | tuple | set | frozenset):
            yield from thing
        else:
            (self.runnable if callable(thing) else self.holders).append(type(thing))
            yield from _registered(thing)


def _inner_functions(function: Any) -> Iterator[object]:
    yield getattr(function, "__wrapped__", None)
    yield getattr(function, "view_class", None)
    # A decorator that forgot `wraps` still holds the handler in its closure.
    for cell in getattr(function, "__closure__", None) or ():
        with suppress(ValueError):  # The variable has no value yet.
            if inspect.isfunction(cell.cell_contents):
                yield cell.cell_contents


def _parser_parts(parser: argparse.ArgumentParser) -> Iterator[object]:
    yield from filter(callable, parser._defaults.values())
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            yield from action.choices.values()
        yield from filter(
            inspect.isfunction, (action.default, action.const, action.type)
        )


def _registered(thing: Any) -> Iterator[object]:
    makers = {cls.__module__.partition(".")[0] for cls in type(thing).__mro__}
    if not FRAMEWORKS.isdisjoint(makers):
        yield from (getattr(thing, name, None) for name in _ATTRIBUTES)
        # The standalone FastMCP keeps its components behind its listing methods.
        if "fastmcp" in makers and hasattr(thing, "providers"):
            for listing in thing.list_tools, thing.list_resources, thing.list_prompts:
                yield list(asyncio.run(listing()))
    elif dataclasses.is_dataclass(thing):
        yield from (
            getattr(thing, field.name, None) for field in dataclasses.fields(thing)
        )
    else:  # Middleware round an app, or a definition with its steps.
        parts = getattr(thing, "__dict__", {})
        yield from (v for k, v in parts.items() if k == "app" or _may_hold_code(v))


def _may_hold_code(value: object) -> bool:
    return inspect.isfunction(value) or isinstance(
        value, functools.partial | list | tuple | dict
    )
