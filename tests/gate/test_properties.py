"""Seeded property tests of the engine, with Python itself as the oracle."""

import contextlib
import sqlite3

from hypothesis import given
from hypothesis import strategies as st

from flake8_openmed_effects import catalog
from flake8_openmed_effects.facts import sql
from flake8_openmed_effects.facts.extract import extract, imports_of
from flake8_openmed_effects.facts.flows import extract_flows
from flake8_openmed_effects.facts.module import Module
from flake8_openmed_effects.facts.source import Source, deep_stack
from flake8_openmed_effects.facts.templates import HOLE

CATALOG = catalog.load(catalog.Policy())


def module_of(text, is_whole=False):
    return Module(Source(text), "app.m", False, CATALOG, is_whole=is_whole)


def compose(templates):
    def extend(inner):
        filled = st.tuples(st.sampled_from(templates), inner, inner, inner)
        return filled.map(lambda row: row[0].format(*row[1:]))

    return extend


LITERALS = st.text("aB.-_ %s{}0:", max_size=6).map(repr)
STRINGS = st.recursive(
    LITERALS | st.sampled_from(["'?'", "'%s'", "'{}'", "'{0}{k}'"]),
    compose(
        [
            "({0} + {1})",
            "({0} % {1})",
            "({0} % ({1}, {2}))",
            "{0}.format({1}, k={2})",
            "{0}.join([{1}, {2}])",
            "{0}.replace({1}, {2})",
            "{0}.upper().strip({1})",
            "{0}.partition({1})[0]",
            "{0}.split({1})[-1]",
            "({0} if flag else {1})",
            "({0} or {1})",
            "{{{0}: {1}}}.get({2}, {0})",
            "[{0}, {1}][flag]",
            "({0}, {1})[1]",
            "{0}[:2]",
            "str({0})",
        ]
    ),
    max_leaves=8,
)


@given(STRINGS, st.booleans())
def test_a_folded_string_includes_the_real_one(expression, flag):
    module = module_of(f"X = {expression}")
    folded = module.folder.texts(module.graph.top.cells["X"])
    with contextlib.suppress(TypeError, ValueError, LookupError, AttributeError):
        real = eval(expression, {"flag": flag})
        assert real in folded or any(HOLE in text for text in folded)


def test_folding_never_builds_a_huge_string():
    doubling = "A = 'ab'\n" + "A = A.replace('a', A) + A\n" * 60
    for text in "A = 'a' * 10**10", "A = '{:>9999999999}'.format('')", doubling:
        module = module_of(text, is_whole=True)
        folded = module.folder.texts(module.graph.top.cells["A"].options[-1])
        assert all(HOLE in each and len(each) < 10**6 for each in folded)


def test_a_table_that_is_rebuilt_from_itself_has_each_entry_once():
    rebuilt = "".join(
        f"def f{n}():\n global A\n A = {{**A, {n}: 'x'}}\n" for n in range(60)
    )
    module = module_of(f"A = {{}}\n{rebuilt}", is_whole=True)
    last = module.graph.top.cells["A"].options[-1]
    assert sorted(key.value for key, _ in module.folder.entries(last)) == [*range(60)]


def test_a_large_table_made_in_a_loop_asks_each_module_for_each_name_once():
    rows = {f"k{n}": (f"app.m{n}", f"C{n}") for n in range(50)}
    text = (
        f"import importlib\nA = {{k: (m, c) for k, (m, c) in {rows}.items()}}\n"
        "def f(key):\n    m, c = A[key]\n"
        "    return getattr(importlib.import_module(m), c)"
    )
    loads = extract(module_of(text, is_whole=True), (), (), {"app"}).loads
    assert [len(load.targets) for load in loads if load.callee] == [50] * 50


NAMES = st.sampled_from(
    ["a", "b", "c", "self.f", "self.g", "T", "requests", "sp", "session"]
)
EXPRESSIONS = st.recursive(
    NAMES | st.sampled_from(["'GET'", "'post'", "'SELECT 1'", "f", "g", "K", "None"]),
    compose(
        [
            *(
                "{0}.post",
                "{0}.get",
                "{0}.run",
                "{0}.add",
                "{0}.request",
                "{0}.execute",
            ),
            *(
                "{0}({1})",
                "{0}({1}, {2})",
                "{0}(*{1}, **{2})",
                "{0}[{1}]",
                "[{0}, {1}]",
            ),
            *("{{{0}: {1}}}", "({0} if {1} else {2})", "({0} + {1})", "({0} % {1})"),
            *("getattr({0}, {1})", "(lambda: {0})", "[{0} for a in {1}]", "Session()"),
            *("partial({0}, {1})", "{0}.append({1})", "import_module({0})"),
        ]
    ),
    max_leaves=5,
)
STATEMENTS = st.tuples(
    st.sampled_from(
        [
            *("a = {0}", "b = {0}", "self.f = {0}", "self.g = {0}", "T[{0}] = {1}"),
            *("a, b = {0}", "a += {0}", "{0}", "return {0}", "if {0}: a = {1}"),
            *(
                "for b in {0}: a = {1}",
                "while {0}: a, b = b, {1}",
                "with {0} as c: {1}",
            ),
        ]
    ),
    EXPRESSIONS,
    EXPRESSIONS,
).map(lambda row: row[0].format(*row[1:]))
BODIES = st.lists(STATEMENTS, min_size=1, max_size=4)
PROGRAM = """
import requests, subprocess as sp
from functools import partial
from importlib import import_module
from sqlalchemy.orm import Session
T = {{}}
def f(a, b, self):
    {}
def g(a, b, self):
    {}
class K:
    def one(self, a):
        {}
    def two(self, b):
        {}
"""


@given(st.tuples(BODIES, BODIES, BODIES, BODIES))
def test_any_program_is_analysed(bodies):
    indents = (4, 4, 8, 8)
    parts = (
        ("\n" + " " * n).join(body) for n, body in zip(indents, bodies, strict=True)
    )
    text = PROGRAM.format(*parts)
    with deep_stack():
        module = module_of(text)
        assert extract(module, tuple(imports_of(module)), (), {"app"}).failure is None
        assert len(extract_flows(module_of(text, is_whole=True)).functions) == 4


SQL = st.lists(
    st.sampled_from(
        [
            *("SELECT 1", "SELECT * FROM t", "WITH c AS (SELECT 1)", "VALUES (1)"),
            *("DELETE FROM t", "INSERT INTO t", "DROP TABLE t", "UPDATE t SET a = 2"),
            *("PRAGMA user_version", "PRAGMA table_info(t)", "EXPLAIN", "= 5", "(5)"),
            *(
                ";",
                "'",
                '"',
                "`",
                "[",
                "]",
                "\\",
                "--",
                "\n",
                "/*",
                "*/",
                "#",
                "$$",
                "E'",
            ),
        ]
    ),
    min_size=1,
    max_size=8,
).map(" ".join)


@given(SQL)
def test_sql_that_is_proven_to_read_changes_nothing(text):
    with contextlib.closing(sqlite3.connect(":memory:")) as db:
        db.executescript("CREATE TABLE t (a); INSERT INTO t VALUES (1)")
        before = db.serialize()
        with contextlib.suppress(sqlite3.Error):
            db.executescript(text)
        assert sql.effects(text, CATALOG) or db.serialize() == before
