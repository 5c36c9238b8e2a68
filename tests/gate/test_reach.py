import pytest

from flake8_openmed_effects.project.project import Project
from flake8_openmed_effects.rules.gate import Gate

CONFIG = """
surfaces = ["app.api"]
legacy = { modules = ["app.old.sync"], names = ["Uploader"] }
"""
BASE = {
    "app/__init__.py": "",
    "app/old/__init__.py": "",
    "app/old/sync.py": "class Uploader: ...",
    "app/old/feed.py": "",
}
REGISTRY = {
    "app/registry.py": """
        from dataclasses import dataclass
        from importlib import import_module

        @dataclass
        class Spec:
            title: str
            module: str

        SPECS = {"feed": Spec("F", "app.old.feed"), "sync": Spec("S", "app.old.sync")}
        ALIASES = {"emr": "sync"}

        def _spec(name):
            return SPECS[ALIASES.get(name, name)]

        def load(name):
            return import_module(_spec(name).module)

        def load_checked(name):
            return load(name.strip())

        class Registry:
            def open(self, name):
                return import_module(SPECS[name].module)
    """
}
LAZY = {
    "app/old/__init__.py": """
        import importlib
        _LAZY = {"Feed": (".feed", "Feed"), "Sync": (".sync", "Sync")}
        __all__ = ["Feed", "Sync"]
        def __getattr__(name):
            module, attribute = _LAZY[name]
            return getattr(importlib.import_module(module, __name__), attribute)
    """
}
LOADER = {
    "app/plug.py": "import importlib\ndef get(n): return importlib.import_module(n)"
}

NESTED = """
    import importlib, os
    TABLES = {"prod": {"sync": "app.old.sync", "feed": "app.old.feed"}}
    def load(name):
        return importlib.import_module(TABLES[os.environ["STAGE"]]%s)
"""
REACHING = {
    "a key of a nested table": (
        "from app.tables import load\nload('sync')",
        {"app/tables.py": NESTED % "[name]"},
    ),
    "a key of a nested table, by get": (
        "from app.tables import load\nload('sync')",
        {"app/tables.py": NESTED % ".get(name)"},
    ),
    "a joined name that may have more parts": (
        "import importlib\ndef f(a, b):\n    parts = ['app', 'old', 'sync']\n"
        "    parts.extend(a)\n    parts.extend(b)\n"
        "    importlib.import_module('.'.join(parts))",
        {},
    ),
    "a lazy hook that was imported": (
        "from app.hub import X",
        {
            "app/hub.py": "from app.lazy import __getattr__",
            "app/lazy.py": "from importlib import import_module\n"
            "T = {'X': 'app.old.sync', 'Y': 'app.old.feed'}\n"
            "def __getattr__(name): return getattr(import_module(T[name]), name)",
        },
    ),
    "in a handler": ("def f():\n try: pass\n except E:\n  import app.old.sync", {}),
    "a submodule of it": ("import app.old.sync.client", {}),
    "an attribute": ("from app import old\ndef f(): return old.sync", {}),
    "an aliased package": ("import app.old as o\nm = o\ndef f(): m.sync.go()", {}),
    "getattr": ("import app.old\ndef f(): getattr(app.old, 'sy' + 'nc')", {}),
    "a joined name": (
        "from importlib import import_module as i\ni('.'.join(['app', 'old', 'sync']))",
        {},
    ),
    "a formatted name": (
        "import importlib\nimportlib.import_module('app.%s.sync' % 'old')",
        {},
    ),
    "a loop": (
        "import importlib\nfor n in ['feed', 'sync']:\n"
        " importlib.import_module(f'app.old.{n}')",
        {},
    ),
    "a relative __import__": ("__import__('old.sync', globals(), None, [], 1)", {}),
    "resolve_name": ("import pkgutil\npkgutil.resolve_name('app.old.sync:go')", {}),
    "another file's constant": (
        "import importlib\nfrom .names import N\nimportlib.import_module(N)",
        {"app/names.py": "N = 'app.old.sync'"},
    ),
    "a generic loader": ("from .plug import get\ndef f(): get('app.old.sync')", LOADER),
    "a loader's module": (
        "from . import plug\ndef f(): plug.get('app.old.sync')",
        LOADER,
    ),
    "a key": ("from .registry import load\ndef f(): load('sync')", REGISTRY),
    "a key's alias": ("from .registry import load\ndef f(): load('emr')", REGISTRY),
    "a relayed key": (
        "from .registry import load_checked as l\nl(name=' SYNC')",
        REGISTRY,
    ),
    "a computed key": ("from .registry import load\ndef f(n): load(n)", REGISTRY),
    "a loader handed on": ("from .registry import load\nTOOLS = [load]", REGISTRY),
    "a loader mapped": ("from .registry import load\ndef f(n): map(load, n)", REGISTRY),
    "a method's key": (
        "from .registry import Registry\nRegistry().open('sync')",
        REGISTRY,
    ),
    "a borrowed table": (
        "import importlib\nfrom .registry import SPECS\n"
        "def f(n): importlib.import_module(SPECS[n].module)",
        REGISTRY,
    ),
    "a re-exported loader": (
        "from .hub import fetch\ndef f(): fetch('sync')",
        REGISTRY | {"app/hub.py": "from .registry import load as fetch"},
    ),
    "a lazy module handed on": ("from app import old\ndef f(g): g(old)", LAZY),
    "a lazy module in a field": (
        "from app import old\nclass A:\n"
        " def __init__(s): s.m = old\n def f(s): s.m.Sync",
        LAZY,
    ),
    "code in a string": ("exec('from app.old import sync')", {}),
    "a file": ("import runpy\nrunpy.run_path('src/app/old/sync.py')", {}),
    "a server's target": (
        "import uvicorn\ndef f(): uvicorn.run('app.old.sync:app')",
        {},
    ),
    "a default": (
        "import importlib, os\nimportlib.import_module(os.getenv('A', 'app.old.sync'))",
        {},
    ),
    "a partial": (
        "import functools, importlib\n"
        "functools.partial(importlib.import_module, package='app.old')('.sync')",
        {},
    ),
    "a lazy name": ("from app.old import Sync", LAZY),
    "a lazy star": ("from app.old import *", LAZY),
    "a computed lazy name": (
        "from app import old\ndef f(n): return getattr(old, n)",
        LAZY,
    ),
    "OpenMed's registry, unseen": (
        "from openmed.interop import get_adapter\ndef f(n): get_adapter(n)",
        {},
    ),
    "OpenMed's key on any receiver": (
        "def f(r): r.get_interop_adapter(' OpenMRS')",
        {},
    ),
    "OpenMed's attribute": ("import openmed\ndef f(): openmed.interop.fhir_server", {}),
}
INNOCENT = {
    "a probe": ("from importlib.util import find_spec\nfind_spec('app.old.sync')", {}),
    "a neighbour": ("from app.old import feed", {}),
    "a string": ("NAME = 'app.old.sync'\nprint(NAME)", {}),
    "another key": ("from .registry import load\ndef f(): load('feed')", REGISTRY),
    "a method's other key": (
        "from .registry import Registry\nRegistry().open('feed')",
        REGISTRY,
    ),
    "an unused registry": ("from . import registry", REGISTRY),
    "another lazy name": (
        "from app import old\nfrom app.old import Feed\nold.Feed",
        LAZY,
    ),
    "a loader given another name": ("from .plug import get\nget('json')", LOADER),
    "a session's adapter": ("import openmed\ndef f(s, url): s.get_adapter(url)", {}),
    "a variable of that name": ("def f(Uploader): return Uploader", {}),
    "OpenMed's name without OpenMed": ("def f(a): return a.OpenMRSClient", {}),
}


def findings(sample, api, files):
    sample.write(BASE | files | {"app/api.py": api}, CONFIG)
    with Project.at(sample.root) as project:
        return [f for f in Gate(project).findings() if not f.code.startswith("OME1")]


@pytest.mark.parametrize("name", REACHING)
def test_a_route_is_reported_in_the_surface(sample, reading, name):
    found = findings(sample, *REACHING[name])
    assert {(f.code, f.path) for f in found} == {("OME201", "app/api.py")}


@pytest.mark.parametrize("name", INNOCENT)
def test_a_near_miss_passes(sample, reading, name):
    assert findings(sample, *INNOCENT[name]) == []


@pytest.mark.parametrize(
    "api",
    [
        "def f(m): return m.Uploader",
        "from vendor import Uploader as U",
        "def f(m): return getattr(m, 'Up' + 'loader')",
        "def f(m): return vars(m)['Uploader']",
        "import operator\nget = operator.attrgetter('a.Uploader')",
    ],
)
def test_a_legacy_name(sample, reading, api):
    assert [f.code for f in findings(sample, api, {})] == ["OME202"]


def test_the_chain_is_the_shortest_and_has_every_line(sample):
    files = {
        "app/long.py": "from . import longer",
        "app/longer.py": "from . import last",
        "app/last.py": "\n\nfrom .registry import load\nload('sync')",
    }
    (finding,) = findings(
        sample, "from . import long\nfrom . import last", files | REGISTRY
    )
    assert [(hop.path, hop.line) for hop in finding.chain] == [
        ("app/api.py", 2),
        ("app/last.py", 4),
        ("app/registry.py", 17),
    ]


def test_a_script_is_a_surface(sample):
    table = f'[project.scripts]\nx = "app.cli:main"\n[tool.openmed-effects]{CONFIG}'
    files = {"app/cli.py": "import app.old.sync", "pyproject.toml": table}
    assert [f.path for f in findings(sample, "", files)] == ["app/cli.py"]


def test_a_script_imports_what_lies_beside_it(sample):
    files = {"jobs/run.py": "import helper", "jobs/helper.py": "import app.old.sync"}
    sample.write(BASE | files, CONFIG.replace("app.api", "jobs.run"))
    assert sample.places() == [("OME201", "jobs/helper.py", 1)]


@pytest.mark.parametrize("setting", ['exclude = ["vendor"]', 'packages = ["app"]'])
def test_reaching_unchecked_code_is_no_pass(sample, setting):
    files = {"app/api.py": "import vendor.lib", "vendor/lib.py": "import app.old.sync"}
    sample.write(BASE | files | {"vendor/__init__.py": ""}, CONFIG + setting)
    assert sample.places() == [("OME003", "app/api.py", 1)]
