"""The flake8 plugin. flake8 imports this on every start, so the rest is put off."""

import ast
from argparse import Namespace
from collections.abc import Iterator
from typing import ClassVar

from . import __version__


class Plugin:
    name = "flake8-openmed-effects"
    version = __version__

    # Goes up with each run of flake8 in this process.
    _run: ClassVar[int] = 0

    def __init__(self, tree: ast.AST, lines: list[str], filename: str) -> None:
        self._text = "".join(lines)
        self._filename = filename

    @classmethod
    def parse_options(cls, options: Namespace) -> None:
        cls._run += 1

    def run(self) -> Iterator[tuple[int, int, str, type["Plugin"]]]:
        from .output.text import printable
        from .rules.crash import describe_crash
        from .rules.editor import findings_for

        try:
            findings = findings_for(self._filename, self._text, self._run)
        except Exception as error:
            # flake8 would print the error's text, which may quote source.
            yield 1, 0, f"OME001 {describe_crash(error)}", type(self)
            return
        for finding in findings:
            text = printable(f"{finding.code} {finding.message}")
            yield finding.line, finding.column - 1, text, type(self)
