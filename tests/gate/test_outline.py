"""Parsing a file in outline agrees with Python's parser on the whole of it."""

import ast
import json
import sys
import warnings
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flake8_openmed_effects.catalog import Policy, load
from flake8_openmed_effects.facts.extract import imports_of
from flake8_openmed_effects.facts.module import Module
from flake8_openmed_effects.facts.outline import Outline, WrongOutline
from flake8_openmed_effects.facts.source import Function, Source, is_valid
from flake8_openmed_effects.project import pool, syntax, trial
from flake8_openmed_effects.project.project import Project
from flake8_openmed_effects.project.store import Options
from flake8_openmed_effects.rules.gate import Gate

USUAL = '''"""A module."""
@decorated(1)
async def first(
    a: int,
) -> list[
    int
]:
    """It is é."""
# A comment at the margin.
    def inner(): return a

def second(): ...
async def third(): ...
class Outer:
    size = 1
    def method(self, b=2):
        return """
        text"""

    class Inner:
        def deep(self): ...
if flag:
  def last(): return 3'''


def outermost(node):
    for child in ast.iter_child_nodes(node):
        yield from [child] if isinstance(child, Function) else outermost(child)


def described(tree):
    """Its syntax, and all the places that the engine reads."""
    places = [
        (n.lineno, n.col_offset, n.end_lineno if isinstance(n, Function) else None)
        for n in ast.walk(tree)
        if isinstance(n, ast.expr | ast.stmt)
    ]
    return ast.dump(tree), places


def by_python(text):
    with warnings.catch_warnings(action="ignore"):
        return described(ast.parse(text))


def completed(outline):
    functions = list(outermost(outline.tree))
    outline.complete(functions[::2])
    outline.complete(functions)
    assert outline.unparsed() == []
    return described(outline.tree)


def assert_agrees_or_gives_up(text):
    """If the functions pass unread, the file is valid and they are what it holds."""
    try:
        unparsed = Outline(text).unparsed()
    except WrongOutline:
        return
    if all(map(is_valid, unparsed)):
        assert completed(Outline(text)) == by_python(text)


def test_usual_functions_are_left_out_until_they_are_needed():
    outline = Outline(USUAL)
    assert [each.body for each in outermost(outline.tree)] == [[]] * 6
    assert completed(outline) == by_python(USUAL)


TRAPS = {
    "a function in a string": "x = '''\ndef f():\n    pass\n'''",
    "a string that one function opens and the next closes": (
        "\ndef f():\n    x = '''\ndef g():\n    '''\nsend()"
    ),
    "the same with quotes that look balanced": (
        '\ndef f():\n    # """\n    x = """\ndef g():\n    """ # """\nsend()'
    ),
    "a bracket left open": "\ndef f():\n    x = (\ndef g():\n    )",
    "a continued line": "\ndef f():\n    return client.post \\\n('/')\ndef g(): ...",
    "indentation on the line above": ("class A:\n    \\\ndef f():\n    pass"),
    "a form feed": "\ndef f():\n    pass\n \fsend()",
    "a carriage return": "\ndef f():\n    pass\rsend()",
    "mixed tabs": "\ndef f():\n        a = 1\n \tb = 2",
    "a null byte": "\ndef f():\n    return '\0'",
    "a function that another hides": "def f():\n    def g():\n        import a b",
    "too many levels of indentation": "class A:\n class B:\n  def f():\n"
    + "".join(" " * n + "if x:\n" for n in range(3, 100))
    + " " * 100
    + "pass",
    "nesting that no tree can hold": "\ndef f():\n    return a" + ".b" * 100_000,
}


@pytest.mark.parametrize("name", TRAPS)
def test_a_misleading_layout(name):
    assert_agrees_or_gives_up(TRAPS[name])


SCRAPS = st.sampled_from(
    [
        *('"""', "'''", '"', "'", 'f"""{', "#", "\\", "(", ")", "]", ":", ";", "$"),
        *("\n", "\n ", "\n    ", " ", "\t", "\f", "\r", "@x", "else:", "async "),
        *("\ndef f():", "\ndef f(): pass\n", "\n    def f(a): pass\n", "\nsend()\n"),
    ]
)
EDITS = st.tuples(st.integers(0, len(USUAL)), st.integers(0, 4), SCRAPS)


@given(st.lists(EDITS, min_size=1, max_size=4))
def test_a_damaged_file(edits):
    text = USUAL
    for start, dropped, scrap in edits:
        text = text[:start] + scrap + text[start + dropped :]
    assert_agrees_or_gives_up(text)


IMPORTING = '''
def f():
    """Does it."""
    import a.b as c, d  # Why.
    try:
        from . import (
            e,
        )
    except ImportError:
        from g import h
    return 1
'''
HIDING = st.sampled_from(
    [
        *('"""', "'''", '\n    """\n', "\n    '''\n", "#", " ", "\n", "(", ")", "é"),
        *("; import i", "\n    import j\n", "\n    if x: import k\n", "from.import l"),
        "\n    if TYPE_CHECKING:\n        import m\n",
    ]
)


def imports(source, is_whole):
    module = Module(source, "app.m", False, load(Policy()), is_whole=is_whole)
    return list(imports_of(module))


def test_plain_imports_are_found_with_the_function_left_unparsed():
    outline = Outline(IMPORTING)
    assert [each.module for each in imports(outline, False)] == ["a.b", "d", "app", "g"]
    assert outline.unparsed()


@settings(max_examples=20 * settings().max_examples)
@given(st.lists(st.tuples(st.integers(0, len(IMPORTING)), HIDING), max_size=3))
def test_the_imports_of_an_unread_function_are_those_that_python_sees(insertions):
    text = IMPORTING
    for start, scrap in sorted(insertions, reverse=True):
        text = text[:start] + scrap + text[start:]
    with suppress(WrongOutline):
        found = imports(outline := Outline(text), False)
        if all(map(is_valid, outline.unparsed())):
            assert found == imports(Source(text), True)


def test_validity_is_that_of_the_parser():
    assert is_valid("return '\\d'")  # Only later stages object to this.
    assert not is_valid("x = 1\n" * 10_000 + "nothing nothing")


def findings(sample, source, **options):
    """The same from a prompt start as from a cache that it left, or from none."""
    other = "from app.m import client\ndef g(): client.set(1)\n"
    sample.write({"app/m.py": source, "app/n.py": other}, config="")
    with Project.at(sample.root, Options(**options)) as project:
        found = project.promptly(lambda read: Gate(read).findings())
    for use_cache in True, False:
        with Project.at(sample.root, Options(use_cache=use_cache)) as project:
            assert Gate(project).findings() == found
    return [(f.code, f.line) for f in found]


@pytest.mark.parametrize("call", ["len(x)", "x.post('/')"])
def test_an_error_in_a_function_is_reported_on_its_line(sample, reading, call):
    source = f"import os\ndef f(x):\n    {call}\n    x = = 1\n"
    assert findings(sample, source) == [("OME001", 4)]


@pytest.mark.parametrize("workers", [1, 2])
def test_nothing_rests_on_a_file_that_proves_invalid(
    sample, reading, monkeypatch, workers
):
    monkeypatch.setattr(pool, "_WORTH_SHARING", 0)
    source = "import redis\nclient = redis.Redis()\ndef f(x):\n    x = %s\n"
    assert findings(sample, source % "= 1", workers=workers) == [("OME001", 4)]
    assert findings(sample, source % "1", workers=workers) == [("OME102", 2)]


def test_a_wrong_guess_loses_no_write(sample, reading):
    source = "\ndef f(x):\n    y = [\n1]\n    x.post(y)\ndef g(x):\n    x.post(1)\n"
    assert findings(sample, source) == [("OME101", 5), ("OME101", 7)]


def test_a_stale_row_is_placed_inside_a_function_that_is_not_read(sample, reading):
    row = {"module": "app.m", "function": "f.g", "classification": "governed"}
    manifest = {"schema_version": 1, "paths": [row]}
    sample.write({"effect_paths.json": json.dumps(manifest)})
    # Only on 3.11 does the depth that parses rest on the recursion limit.
    deep = "+".join("x" * (4000 if sys.version_info < (3, 12) else 2))
    source = f"X = {deep}\ndef f(x):\n    if x:\n        def g(): return 1\n"
    assert findings(sample, source) == [("OME111", 4)]


def test_an_interrupted_check_is_not_taken_for_a_pass(sample, monkeypatch):
    def interrupt(text):
        raise KeyboardInterrupt

    monkeypatch.setattr(trial, "SMALL_BYTES", -1)
    monkeypatch.setattr(syntax, "is_valid", interrupt)
    sample.write({"app/m.py": "\ndef f(x):\n    x = = 1\n"}, config="")
    with Project.at(sample.root) as project:
        with pytest.raises(KeyboardInterrupt):
            Gate(project).findings()
        assert [f.code for f in Gate(project).findings()] == ["OME001"]
