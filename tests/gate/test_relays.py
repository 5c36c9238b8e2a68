"""A writer is found where it is used, however it got there and however that is read."""

import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flake8_openmed_effects.project.project import Project
from flake8_openmed_effects.project.store import Options

CARRIERS = re.findall(
    r"^=== (.*?)\n(.*?)(?=^===|\Z)",
    Path(__file__).with_name("carriers.txt").read_text("utf-8"),
    re.M | re.S,
)
# A value, its use, and the kind of effect that this has.
WRITERS = [
    ("redis.Redis()", ".set(1, 2)", "db.write"),
    ("subprocess", ".run([])", "process.run"),
    ("subprocess.run", "([])", "process.run"),
    ("plug.client.post", "('/')", "http.post"),
    ("getattr(plug, plug.name)", "()", "dynamic.call"),
]
# The import that takes NAME into another file, and how it is then spelled.
CROSSINGS = [
    None,
    ("from app.MODULE import NAME", "NAME"),
    ("from .MODULE import NAME as NAME_again", "NAME_again"),
    ("from app import MODULE", "MODULE.NAME"),
    ("from app.MODULE import *", "NAME"),
]
HEADER = """
from contextlib import contextmanager
from dataclasses import field
from functools import cache, partial
from typing import Any, Self
import plug
"""


def relayed(value, use, hops):
    texts = [f"{HEADER}import redis, subprocess\n"]
    for number, (carrier, crossing) in enumerate(hops):
        taken, stored = (
            re.sub(r"(?i)\b(_?item)", rf"\g<1>{number}", part) for part in carrier
        )
        texts[-1] += stored.replace("VALUE", value)
        value = taken
        if crossing:
            name, module = re.search(r"(?i)item\d", taken)[0], f"m{len(texts) - 1}"
            statement, spelling = (
                part.replace("NAME", name).replace("MODULE", module)
                for part in crossing
            )
            texts.append(f"{HEADER}{statement}\n")
            value = taken.replace(name, spelling, 1)
    texts[-1] += f"def use():\n    {value}{use}\n"
    return {f"app/m{number}.py": text for number, text in enumerate(texts)}


def assert_found(sample, writer, hops, earlier=()):
    """Each of the `earlier` versions of the files is read first, and cached."""
    value, use, kind = writer
    files = relayed(value, use, hops)
    for version in *earlier, files:
        shutil.rmtree(sample.root / "app", ignore_errors=True)
        sample.write(version | {"app/__init__.py": ""})
        with Project.at(sample.root, Options(use_cache=bool(earlier))) as project:
            found = project.inventory().candidates
    sites = found.get((f"app.m{len(files) - 1}", "use"), ())
    assert [site.kind for site in sites] == [kind], files


@pytest.mark.parametrize("carrier", CARRIERS, ids=[taken for taken, _ in CARRIERS])
def test_one_hop(sample, reading, carrier):
    for writer in WRITERS:
        for crossing in CROSSINGS:
            assert_found(sample, writer, [(carrier, crossing)])


def test_a_late_lead_passes_through_a_module_that_is_bound_whole(sample, reading):
    hops = [(CARRIERS[0], CROSSINGS[number]) for number in (2, 3, 1)]
    assert_found(sample, WRITERS[0], hops)


HOPS = st.tuples(st.sampled_from(CARRIERS), st.sampled_from(CROSSINGS))


@given(st.sampled_from(WRITERS), st.lists(HOPS, min_size=2, max_size=3))
def test_several_hops(sample, reading, writer, hops):
    assert_found(sample, writer, hops)


@given(st.sampled_from(WRITERS), st.lists(HOPS, min_size=1, max_size=3), st.data())
def test_after_an_edit_to_any_file_on_the_way(sample, reading, writer, hops, data):
    harmless = relayed("None", writer[1], hops)
    files = relayed(*writer[:2], hops)
    path = data.draw(st.sampled_from(sorted(files)))
    before = files | {path: data.draw(st.sampled_from(["", harmless[path]]))}
    assert_found(sample, writer, hops, earlier=[harmless, before])
