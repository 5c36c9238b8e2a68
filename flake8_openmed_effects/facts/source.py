"""Source text: reading it, its limits, and why it could not be parsed."""

import ast
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from importlib.util import decode_source

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef

MAX_BYTES = 16 * 2**20
TOO_LARGE = "it is larger than 16 MiB"
TOO_DEEP = "it is nested too deeply"
_NULL_BYTES = "it holds null bytes; save it as UTF-8"

# The parser refuses deeper trees first, so this is room enough for any that it gives.
_STACK_FRAMES = 50_000

_CONFLICT = re.compile(r"^(?:<{7}|>{7})(?: |\r?$)", re.MULTILINE)
_NEWER_SYNTAX = (
    ((3, 15), r"^\s*lazy\s+(?:import|from)\b|[\[({]\s*\*\*?[\w.]+\s+for\b"),
    ((3, 14), r"""\b(?:[tT][rR]?|[rR][tT])["']|^\s*except\*?\s+[\w.]+\s*,"""),
    ((3, 13), r"^\s*(?:type|class|(?:async\s+)?def)\s+\w+\s*\[[^\]]*="),
    ((3, 12), r"^\s*(?:type\s+\w+\s*[=\[]|(?:class|(?:async\s+)?def)\s+\w+\s*\[)"),
)


class UnreadableSource(Exception):
    """Carries our own words only: the parser's would quote the source."""

    def __init__(self, reason: str, line: int = 1) -> None:
        self.reason = reason
        self.line = line


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tree = parse(text)

    def complete(self, functions: Iterable[Function]) -> None:
        """Give outermost functions, in order, the signature and body that they lack."""

    def complete_imports(self, functions: Iterable[Function]) -> None:
        """Give outermost functions, in order, at least their import statements."""

    def unparsed(self) -> list[str]:
        """Once the reading is done: the texts that must be valid for it to hold."""
        return []

    def column(self, at: ast.expr | ast.stmt | ast.alias | ast.arg) -> int:
        """One-based and in characters, where `ast` counts bytes."""
        if not at.col_offset or self.text.isascii():
            return at.col_offset + 1
        return len(self._lines[at.lineno - 1][: at.col_offset].decode()) + 1

    def starts_line(self, at: ast.stmt) -> bool:
        return not self._lines[at.lineno - 1][: at.col_offset].strip()

    @cached_property
    def _lines(self) -> list[bytes]:
        return self.text.encode(errors="replace").split(b"\n")


def decode(content: bytes) -> str:
    if len(content) > MAX_BYTES:
        raise UnreadableSource(TOO_LARGE)
    try:
        return decode_source(content)
    except (SyntaxError, ValueError, LookupError):
        raise UnreadableSource(
            "it is not in its declared encoding, which by default is UTF-8"
        ) from None


def conflict_in(text: str) -> tuple[str, int] | None:
    """Words for the first merge-conflict marker, and its line."""
    if marker := _CONFLICT.search(text):
        line = text.count("\n", 0, marker.start()) + 1
        return f"line {line} is a merge-conflict marker", line
    return None


@contextmanager
def deep_stack() -> Iterator[None]:
    """Room for long chains. Calls between Python functions use no C stack."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, _STACK_FRAMES))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


def is_valid(text: str) -> bool:
    """Whether Python parses this. It is quicker than `parse`, as it builds no tree."""
    try:
        with warnings.catch_warnings(action="ignore"):
            # The compiler stops at this import, but only once all the text has parsed.
            compile(f"from __future__ import nothing\n{text}", "", "exec")
    except SyntaxError as error:
        return error.lineno == 1 and "nothing" in error.msg
    except (ValueError, RecursionError, MemoryError):
        pass
    return False


def parse(text: str) -> ast.Module:
    limit = sys.getrecursionlimit()
    # Python 3.11 guards the parser's C stack with this limit, so it must be usual.
    sys.setrecursionlimit(min(limit, 3000))
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except SyntaxError as error:
        raise _explain(text, error) from None
    except ValueError:
        reason = _NULL_BYTES if "\0" in text else "it is not text"
        raise UnreadableSource(reason) from None
    except (RecursionError, MemoryError):
        raise UnreadableSource(TOO_DEEP) from None
    finally:
        sys.setrecursionlimit(limit)


def _explain(text: str, error: SyntaxError) -> UnreadableSource:
    line = error.lineno or 1
    if conflict := conflict_in(text):
        return UnreadableSource(*conflict)
    if "\0" in text:
        return UnreadableSource(_NULL_BYTES)
    if "too many" in error.msg:
        return UnreadableSource(TOO_DEEP, line)
    if isinstance(error, IndentationError):
        return UnreadableSource(f"line {line} is wrongly indented", line)
    running = "{}.{}".format(*sys.version_info)
    offending = "".join(text.split("\n")[line - 1 : line])[:1000]
    for version, syntax in _NEWER_SYNTAX:
        in_f_string = version == (3, 12) and (
            "f-string" in error.msg or re.search(r"""\bf["'].*\{""", offending)
        )
        if version > sys.version_info and (in_f_string or re.search(syntax, offending)):
            needed = "{}.{}".format(*version)
            reason = (
                f"line {line} needs Python {needed} or newer, and this is {running}"
            )
            return UnreadableSource(reason, line)
    return UnreadableSource(f"line {line} is not valid Python {running}", line)
