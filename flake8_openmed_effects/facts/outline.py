"""The shortcut of building a function's syntax tree only when it is read.

Indentation gives a guess at where each function ends, and Python judges the guess: the
file must parse with stubs in their places, and so must each function on its own.
"""

import ast
import re
from collections.abc import Iterable, Iterator
from typing import cast

from msgspec import Struct

from .scopes import blocks
from .source import Function, Source, UnreadableSource, parse

# With these, leading spaces may not be the indentation, or it may be past its limit.
_ODD_LAYOUT = ("\t", "\f", "\r", "\\\n", " " * 100)
_FUNCTION = re.compile(
    r"\n(?P<indent> *+)(?P<async>async )?def (?P<name>\w++)\(.*+"
    r"(?>(?:\n(?:(?P=indent)[ )\]].*+| *+(?:#.*+)?$))*)",
    re.MULTILINE | re.ASCII,
)
_IMPORT = re.compile(r"import\b(?<!\wimport)")
_IMPORT_LINE = re.compile(
    r"\n(?P<indent> ++)(?P<statement>(?:from [\w.]++ )?import "
    r"(?:\([\w\s,]++\)|[\w., ]++))(?= *+[#\n]|\Z)"
)
# A longer one could be nested so deeply that only building its tree fails.
_MAX_LENGTH = 16_000
# Functions are parsed below as many blank lines as precede them, which adds up.
_MAX_LINE = 10_000
# A comment, unless the function before it left a string open: then it is an error.
_FENCE = "\n# \"\"\" $ ''' $"
_NO_PARAMETERS = ast.arguments([], [], None, [], [], None, [])


class WrongOutline(Exception):
    """The guess was wrong or the file is invalid. Parsing it whole will tell which."""


class _Cut(Struct):
    """The text starts with the newline before the function."""

    stub: Function
    indent: int
    text: str


class Outline(Source):
    """Until it is completed, a function is a stub: its decorators, name and lines."""

    def __init__(self, text: str) -> None:
        self._cut: dict[Function, _Cut] = {}
        # By its line: the functions in a row that one placeholder stands for.
        self._rows: dict[int, list[Function]] = {}
        self.text = text
        # One character is far quicker to find than several.
        is_odd = any(odd[0] in text and odd in text for odd in _ODD_LAYOUT)
        self.tree = _tree(text if is_odd else "".join(self._with_placeholders()))
        self._put_stubs_in(self.tree)
        if self._rows:  # A placeholder lay in a string, or inside another function.
            raise WrongOutline

    def complete(self, functions: Iterable[Function]) -> None:
        for indent, cuts in self._take(functions).items():
            parts: list[str] = []
            line = 1
            for cut in cuts:
                parts += "\n" * (cut.stub.lineno - 1 - line), cut.text
                line = cut.stub.end_lineno or 0
            found = _tree(_standing_alone("".join(parts), indent)).body
            if indent:
                found = cast(ast.If, found[0]).body
            if [whole.lineno for whole in found] != [cut.stub.lineno for cut in cuts]:
                raise WrongOutline
            for cut, whole in zip(cuts, found, strict=True):
                stub = cut.stub
                vars(stub).update(vars(whole), decorator_list=stub.decorator_list)

    def complete_imports(self, functions: Iterable[Function]) -> None:
        intricate = []
        for function in functions:
            cut = self._cut.get(function)
            if cut and (statements := _plain_imports(cut)):
                function.body = statements
            else:
                intricate.append(function)
        self.complete(intricate)

    def unparsed(self) -> list[str]:
        return [
            _standing_alone(_FENCE.join([cut.text for cut in cuts]), indent)
            for indent, cuts in self._take(list(self._cut)).items()
        ]

    def _take(self, functions: Iterable[Function]) -> dict[int, list[_Cut]]:
        """Those that are still stubs, by indentation."""
        alike: dict[int, list[_Cut]] = {}
        for function in functions:
            if cut := self._cut.pop(function, None):
                alike.setdefault(cut.indent, []).append(cut)
        return alike

    def _with_placeholders(self) -> Iterator[str]:
        text, line, done = self.text, 1, 0
        row: list[Function] = []
        row_indent = None
        for match in _FUNCTION.finditer(text):
            before, function = text[done : match.start()], match[0]
            if line > _MAX_LINE or _cuts_a_string(before) or _cuts_a_string(function):
                break
            length = function.count("\n")
            first = line + before.count("\n") + 1
            line, done = first + length - 1, match.end()
            indent, is_async, name = match.groups()
            if len(function) > _MAX_LENGTH:
                row_indent = None
                yield before + function
                continue
            if before or indent != row_indent:
                row, row_indent = self._rows.setdefault(first, []), indent
                yield f"{before}\n{indent}def _():pass" + "\n" * (length - 1)
            else:
                yield "\n" * length
            kind = ast.AsyncFunctionDef if is_async else ast.FunctionDef
            stub = kind(name, _NO_PARAMETERS, [], [], lineno=first, end_lineno=line)
            self._cut[stub] = _Cut(stub, len(indent), function)
            row.append(stub)
        yield text[done:]

    def _put_stubs_in(self, node: ast.AST) -> None:
        for block in blocks(node):
            for index in reversed(range(len(block))):
                inner = block[index]
                if type(inner) is ast.FunctionDef and inner.lineno in self._rows:
                    row = block[index : index + 1] = self._rows.pop(inner.lineno)
                    row[0].decorator_list = inner.decorator_list
                elif hasattr(inner, "body") and not isinstance(inner, Function):
                    self._put_stubs_in(inner)


def _plain_imports(cut: _Cut) -> list[ast.stmt] | None:
    """None unless each `import` starts a line, outside any string or type check."""
    text = cut.text
    lines = list(_IMPORT_LINE.finditer(text))
    if not lines or len(lines) != len(_IMPORT.findall(text)):
        return None
    rest = text[lines[0].start() :]
    if "TYPE_CHECKING" in text or '"""' in rest or "'''" in rest:
        return None
    statements = _tree("\n".join(line["statement"] for line in lines)).body
    for statement, line in zip(statements, lines, strict=True):
        statement.lineno = cut.stub.lineno + text.count("\n", 0, line.start())
        statement.col_offset = len(line["indent"])
    return statements


def _cuts_a_string(text: str) -> bool:
    return bool(text.count('"""') % 2)


def _standing_alone(text: str, indent: int) -> str:
    return f"if 1:{text}" if indent else text


def _tree(text: str) -> ast.Module:
    try:
        return parse(text)
    except UnreadableSource:
        raise WrongOutline from None
