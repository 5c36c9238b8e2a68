"""The shortcut of building a function's syntax tree only when it is read.

Indentation gives a guess at where each function ends, and Python judges the guess: the
file must parse with stubs in their places, and so must each function on its own.
"""

import ast
import re
from collections.abc import Iterable, Iterator
from typing import cast

from .source import Function, Source, UnreadableSource, parse

# With these, leading spaces may not be the indentation, or it may be past its limit.
_ODD_LAYOUT = ("\t", "\f", "\r", "\\\n", " " * 100)
_FUNCTION = re.compile(
    r"(?P<head>\n(?P<indent> *+)(?:async )?def \w++\().*+"
    r"(?:\n(?:(?P=indent)[ )\]].*+| *+(?:#.*+)?$))*+",
    re.MULTILINE,
)
# A longer one could be nested so deeply that only building its tree fails.
_MAX_LENGTH = 16_000
# A function is parsed below as many blank lines as precede it, which adds up.
_MAX_LINE = 10_000
# A comment, unless the function before it left a string open: then it is an error.
_FENCE = "\n# \"\"\" $ ''' $"


class WrongOutline(Exception):
    """The guess was wrong or the file is invalid. Parsing it whole will tell which."""


class Outline(Source):
    """Until it is completed, a function has only its decorators, name and lines."""

    def __init__(self, text: str) -> None:
        # By first line: each function's indentation and text.
        self._cut: dict[int, tuple[int, str]] = {}
        self.text = text
        # One character is far quicker to find than several.
        is_odd = any(odd[0] in text and odd in text for odd in _ODD_LAYOUT)
        self.tree = _tree(text if is_odd else "".join(self._with_stubs()))

    def complete(self, function: Function) -> None:
        if function.lineno in self._cut:
            indent, text = self._cut.pop(function.lineno)
            above = "\n" * (function.lineno - 2)
            whole = _tree(above + _standing_alone(text, indent)).body[0]
            if indent:
                whole = cast(ast.If, whole).body[0]
            vars(function).update(vars(whole), decorator_list=function.decorator_list)

    def unparsed(self, outermost: Iterable[Function]) -> list[str]:
        alike: dict[int, list[str]] = {}
        for function in outermost:
            if function.lineno in self._cut:
                indent, text = self._cut.pop(function.lineno)
                alike.setdefault(indent, []).append(text)
        if self._cut:  # A stub lay in a string, or inside another function.
            raise WrongOutline
        return [
            _standing_alone(_FENCE.join(texts), indent)
            for indent, texts in alike.items()
        ]

    def _with_stubs(self) -> Iterator[str]:
        text, line, done = self.text, 1, 0
        for match in _FUNCTION.finditer(text):
            before, function = text[done : match.start()], match[0]
            if line > _MAX_LINE or _cuts_a_string(before) or _cuts_a_string(function):
                break
            length = function.count("\n")
            first = line + before.count("\n") + 1
            line, done = first + length - 1, match.end()
            if len(function) > _MAX_LENGTH:
                yield before + function
            else:
                self._cut[first] = len(match["indent"]), function
                yield before + match["head"] + "\n" * (length - 1) + "):pass"
        yield text[done:]


def _cuts_a_string(text: str) -> bool:
    return bool(text.count('"""') % 2)


def _standing_alone(text: str, indent: int) -> str:
    return f"if 1:{text}" if indent else text


def _tree(text: str) -> ast.Module:
    try:
        return parse(text)
    except UnreadableSource:
        raise WrongOutline from None
