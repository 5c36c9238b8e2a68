"""Each line of the samples ends with the kinds of effect that it has, if any."""

import re
import shutil
import sys
from pathlib import Path

import pytest

from flake8_openmed_effects.project.project import Project
from flake8_openmed_effects.project.store import Options

HERE = Path(__file__).parent


def sections(mark, text):
    return dict(re.findall(rf"(?ms)^{mark} (.*?)\n(.*?)(?=^{mark}|\Z)", text))


SAMPLES = {
    f"{path.stem}-{name}": source
    for path in sorted((HERE / "samples").glob("*.txt"))
    for name, source in sections("===", path.read_text("utf-8")).items()
}


def expected(source):
    return sorted(
        (number, kind)
        for number, line in enumerate(source.splitlines(), 1)
        for kind in line.partition("  # ")[2].split()
    )


def sites(root, use_cache=False):
    with Project.at(root, Options(use_cache=use_cache)) as project:
        assert not any(facts.failure for facts in project.facts.values())
        found = project.inventory().candidates
        by_module = Project(project.store).inventory(project.layout.modules)
    assert by_module.candidates == found
    return sorted((s.path, s.line, s.kind) for each in found.values() for s in each)


@pytest.mark.parametrize("name", SAMPLES)
def test_sample(sample, reading, name):
    sample.write({"app/m.py": SAMPLES[name]})
    assert [site[1:] for site in sites(sample.root)] == expected(SAMPLES[name])


REDIS = "import redis\ncache = redis.Redis()"
USES_CACHE = "from app.lib import cache\ndef f(x):\n    cache.set(x, x)  # db.write"
READER = (
    "class Base:\n    SQL = 'SELECT 1'\n    def sql(self): return 'SELECT 2'\n"
    "    def one(self, c):\n        c.execute(self.SQL)%s\n"
    "    def two(self, c):\n        c.execute(self.sql())%s\n"
)
UNPROVEN = "  # sql.unknown"
SENDER = (
    "import queue\nclass Base:\n    def __init__(self): self.out = queue.Queue()\n"
    "    def go(self, x):\n        self.out.put(x)%s"
)
HEIR = "from app.base import Base\nclass Heir(Base):\n"

ACROSS_FILES = {
    "re-exported by a star": {
        "lib/one": REDIS,
        "lib/__init__": "from .one import *",
        "user": USES_CACHE,
    },
    "named like its module": {
        "lib/cache": REDIS,
        "lib/__init__": "from .cache import cache",
        "user": USES_CACHE,
    },
    "served by a lazy table": {
        "lib/one": REDIS,
        "lib/__init__": "from importlib import import_module\n"
        "T = {'cache': 'app.lib.one'}\ndef __getattr__(name):\n"
        "    if name in T:\n        return getattr(import_module(T[name]), name)",
        "user": USES_CACHE,
    },
    "served by a lazy table with no test": {
        "lib/one": REDIS,
        "lib/__init__": "from importlib import import_module\n"
        "T = {'cache': 'app.lib.one'}\ndef __getattr__(name):\n"
        "    return getattr(import_module(T[name]), name)",
        "user": USES_CACHE,
    },
    "served by a lazy import": {
        "lib/one": REDIS,
        "lib/__init__": "def __getattr__(name):\n"
        "    from .one import cache\n    return cache",
        "user": USES_CACHE,
    },
    "a second name for a function or a class": {
        "lib": "import redis\ndef make(): return redis.Redis()\nconnect = make\n"
        "class Box:\n    def own(self): return make()\n    second = own\nOther = Box",
        "user": "from app.lib import Other, connect\n"
        "def f(): connect().set(1, 1)  # db.write\n"
        "def g(): Other().second().set(1, 1)  # db.write",
    },
    "a Celery task in a module of any name": {
        "jobs": "from app.worker import app\n@app.task(bind=True)\ndef sync(x): ...\n"
        "def delay(x): ...",
        "user": "from app.jobs import delay, sync\n"
        "def f(): sync.delay(1)  # broker.publish\n"
        "def g(): sync.s(1).apply_async()  # broker.publish\n"
        "def h(): sync(delay(1))",
    },
    "a client that leads to a receiver": {
        "lib": "import aiohttp\nfrom google.cloud import firestore\n"
        "web = aiohttp.ClientSession()\ndb = firestore.Client()",
        "sender": "from app.lib import web\n"
        "async def f(): (await web.ws_connect('/')).send_json(1)  # socket.send",
        "setter": "from app.lib import db\n"
        "def f(): db.collection('a').document('b').set(1)  # db.write",
    },
    "a constant that a later star replaces": {
        "lib/base": "Q = 'SELECT 1'",
        "lib/live": "Q = 'DELETE FROM a'",
        "lib/__init__": "from .base import *\nfrom .live import *",
        "user": "from app.lib import Q\ndef f(c):\n    c.execute(Q)  # sql.delete",
    },
    "a subclass replaces a method": {
        "base": READER % ("", UNPROVEN),
        "user": HEIR + "    def sql(self): return 'DELETE FROM a'",
    },
    "a base that is re-exported by a star": {
        "base": READER % (UNPROVEN, ""),
        "lib/__init__": "from app.base import *",
        "user": "from app.lib import Base\nclass Heir(Base):\n    SQL = 'DROP TABLE a'",
    },
    "a base that a plain module passes on": {
        "base": READER % (UNPROVEN, ""),
        "deps": "from app.base import Base",
        "user": "from app.deps import Base\nclass Heir(Base):\n    SQL = 'DROP'",
    },
    "a subclass inside a function": {
        "base": READER % (UNPROVEN, ""),
        "user": "from app.base import Base\ndef make():\n"
        "    class Heir(Base):\n        SQL = 'DROP'",
    },
    "a table of writers that is read by its methods": {
        "lib": "import subprocess\nTABLE = {'a': subprocess.run}  # process.run",
        "user": "from app.lib import TABLE\n"
        "def f(k): TABLE.get(k)(1)  # process.run\n"
        "def g(): return [run(1) for run in TABLE.values()]  # process.run\n"
        "def h(): return [run(k) for k, run in TABLE.items()]  # process.run",
    },
    "a table of writers": {
        "lib": "import subprocess\nTABLE = {'a': subprocess.run}  # process.run",
        "user": "from app.lib import TABLE\ndef f(key):\n"
        "    TABLE[key](key)  # process.run",
    },
    "a property replaces a field": {
        "base": READER % (UNPROVEN, ""),
        "user": HEIR + "    @property\n    def SQL(self): return 'DELETE FROM a'",
    },
    "a mixin replaces a field": {
        "base": READER % (UNPROVEN, ""),
        "mixin": "class Wipes:\n    SQL = 'DELETE FROM a'",
        "user": "from app.base import Base\nfrom app.mixin import Wipes\n"
        "class Heir(Wipes, Base): ...",
    },
    "a mixin of the same file replaces a field": {
        "base": READER % ("  # sql.delete", "")
        + "class Wipes:\n    SQL = 'DELETE FROM a'\nclass Heir(Wipes, Base): ...",
    },
    "a subclass replaces a queue": {
        "base": SENDER % "  # http.put",
        "user": HEIR + "    def __init__(self, client): self.out = client",
    },
    "a subclass has a queue of its own": {
        "base": SENDER % "",
        "user": "import queue\n"
        + HEIR
        + "    def __init__(self): self.out = queue.LifoQueue()",
    },
    "a class that a registry's method loads": {
        "registry": "class Registry:\n    def find(self, module, name):\n"
        "        return getattr(module, name)",
        "user": "from app.registry import Registry\ndef f(module, name):\n"
        "    Registry().find(module, name)()  # dynamic.call",
    },
    "a record that a helper makes": {
        "helper": "def make(model):\n    return model.objects.first()",
        "user": "from app.helper import make\ndef f(model):\n"
        "    make(model).tags.add(1)  # db.insert",
    },
    "a dependency with no annotation": {
        "deps": "from sqlalchemy.orm import Session\ndef unit():\n    yield Session()",
        "user": "from fastapi import Depends\nfrom app.deps import unit\n"
        "def f(row, work=Depends(unit)):\n    work.add(row)  # db.insert",
    },
    "a context variable": {
        "state": "from contextvars import ContextVar\n"
        "from sqlalchemy.orm import Session\n"
        "current: ContextVar[Session] = ContextVar('unit')",
        "user": "from app.state import current\ndef f(row):\n"
        "    current.get().add(row)  # db.insert",
    },
    "a Celery task": {
        "tasks": "from celery import shared_task\n@shared_task\ndef job(): ...\n"
        "def again():\n    job.apply_async()  # broker.publish",
        "user": "from app.tasks import job\ndef f(clock):\n    clock.delay(1)\n"
        "    job.delay()  # broker.publish",
    },
    "a form that is not committed": {
        "forms": "from django import forms\nclass Admit(forms.ModelForm): ...",
        "user": "from app.forms import Admit\ndef f(data):\n"
        "    Admit(data).save(commit=False)\n    Admit(data).save()  # db.write",
    },
    "a lazy table's own rows": {
        "a": "from requests import post as one\ntwo = len",
        "b": "from requests import delete as one, put as two",
        "user": "from importlib import import_module\n"
        "T = {'one': 'app.a', 'two': 'app.b'}\n"
        "def f(name, u):\n    if name in T:\n"
        "        getattr(import_module(T[name]), name)(u)  # http.post http.put",
    },
    "a module and a name under different keys": {
        "a": "from requests import post as one\ntwo = len",
        "b": "from requests import delete as one\ntwo = len",
        "user": "from importlib import import_module\n"
        "T = {'one': 'app.a', 'two': 'app.b'}\n"
        "def f(key, name, u):\n    if name in T:\n"
        "        getattr(import_module(T[key]), name)(u)  # http.delete http.post",
    },
    "renamed writer": {
        "compat": "from requests import post as transmit",
        "user": "from app.compat import transmit\n"
        "def f(u):\n    transmit(u)  # http.post",
    },
    "library through a module": {
        "compat": "import subprocess",
        "user": "from app import compat\n"
        "def f(a):\n    compat.subprocess.run(a)  # process.run",
    },
    "session from a factory, re-exported": {
        "db": "from sqlalchemy.orm import sessionmaker\nLocal = sessionmaker()\n"
        "def unit():\n    return Local()",
        "__init__": "from .db import unit as begin",
        "user": "from app import begin\ndef f(n):\n    begin().add(n)  # db.insert",
    },
    "inherited private session": {
        "base": "from sqlalchemy.orm import Session\nclass Base:\n"
        "    def __init__(self, s: Session):\n        self._s = s",
        "user": "from .base import Base\nclass Notes(Base):\n"
        "    def keep(self, n):\n        self._s.add(n)  # db.insert",
    },
    "a base's base comes before the next base": {
        "lib": "import redis, subprocess\n"
        "class Base:\n    def pick(self): return subprocess\nclass Left(Base): ...\n"
        "class Right:\n    def pick(self): return redis.Redis()\n"
        "class Both(Left, Right): ...",
        "user": "from app.lib import Both\n"
        "def f(): Both().pick().run([])  # process.run",
    },
    "a base in another file comes before a mixin": {
        "base": "import subprocess\nclass Base:\n    def pick(self): return subprocess",
        "user": "from app.base import Base\nclass Quiet:\n    def pick(self): ...\n"
        "class Both(Base, Quiet):\n"
        "    def go(self): self.pick().run([])  # process.run",
    },
    "a library's base before or after a harmless mixin": {
        "lib": "import httpx\nclass Quiet:\n    def post(self, x): return len(x)\n"
        "class Api(httpx.Client, Quiet): ...\nclass Fake(Quiet, httpx.Client): ...",
        "user": "from app.lib import Api, Fake\n"
        "def f(): Api().post(1)  # http.post\ndef g(): Fake().post(1)",
    },
    "what a context manager gives": {
        "lib": "from sqlalchemy.orm import Session\n"
        "class Unit:\n    def __enter__(self): return Session()\n"
        "    async def __aenter__(self): return self\n"
        "class Box:\n    def __enter__(self): return self\n"
        "    def put(self, x): return len(x)",
        "user": "from app.lib import Box, Unit\nclass Heir(Unit): ...\n"
        "def f(row):\n    with Heir() as work, Box() as box:\n"
        "        work.add(row)  # db.insert\n        box.put(row)",
    },
    "a writer's parameter with a protocol for its type": {
        "user": "from app.types import Poster\nclass Api:\n"
        "    def __init__(self, post: Poster): self._call = post\n"
        "    def go(self): self._call(1)  # http.post",
    },
    "model class": {
        "models": "from django.db import models\nclass Bed(models.Model): ...",
        "user": "from .models import Bed\ndef f(bed: Bed):\n    bed.save()  # db.write",
    },
    "constants": {
        "queries": 'TABLE = "note"\nALL = "SELECT 1"\nPURGE = "DELETE FROM note"',
        "user": "from app import queries\nfrom .queries import TABLE\ndef f(db):\n"
        "    db.execute(queries.ALL)\n    db.execute(f'SELECT * FROM {TABLE}')\n"
        "    db.execute(queries.PURGE)  # sql.delete",
    },
    "harmless receivers": {
        "shared": "import queue, fastapi\njobs = queue.Queue()\n"
        "web = fastapi.FastAPI()\ndef patch(a, b):\n    return {**a, **b}",
        "user": "from .shared import jobs, patch, web\n@web.post('/')\ndef f(a):\n"
        "    jobs.put(patch(a, a))",
    },
    "computed attribute from a helper": {
        "helpers": "def pick(client, verb):\n    return getattr(client, verb)",
        "user": "from .helpers import pick\n"
        "def f(c, v):\n    pick(c, v)()  # dynamic.call",
    },
    "computed attributes in collections": {
        "helpers": "import plug\nTABLE = {n: getattr(plug, n) for n in plug.names}\n"
        "def each(o):\n    for n in o.names:\n        yield getattr(o, n)",
        "user": "from .helpers import TABLE, each\n"
        "def f(key):\n    TABLE[key]()  # dynamic.call\n"
        "def g(o):\n    for run in each(o):\n        run()  # dynamic.call",
    },
    "a field's writer, kept in another field": {
        "lib": "class Api:\n    def __init__(self, client):\n"
        "        self.client = client\n"
        "        self.go = self.client.post  # http.post",
        "user": "from .lib import Api\ndef f(api: Api):\n    api.go(1)  # http.post",
    },
    "a writer that a factory defines": {
        "lib": "def make(raw):\n    def post(url):\n        raw(url)\n    return post",
        "user": "from .lib import make\ndef f(raw):\n    make(raw)('/')  # http.post",
    },
    "a record from its model's own file": {
        "base": "class Base: ...",
        "beds": "from .base import Base\nclass Bed(Base): ...\n"
        "def first():\n    return Bed.objects.get(id=1)",
        "user": "from .beds import first\ndef f():\n    first().save()  # db.write",
    },
    "a constant that a subclass replaces": {
        "base": "class Api:\n    VERB = 'GET'\n    def run(self, c):\n"
        "        c.request(self.VERB)  # http.request",
        "user": "from .base import Api\nclass Writer(Api):\n    VERB = 'POST'",
    },
    "a constant that a star import replaces": {
        "local": "Q = 'DELETE FROM a'",
        "user": "Q = 'SELECT 1'\nfrom app.local import *\n"
        "def f(db):\n    db.execute(Q)  # sql.delete",
    },
    "circular constants": {
        "a": "from .user import B\nA = B + ''",
        "user": "from .a import A\nB = A + ''\n"
        "def f(db):\n    db.execute(B)  # sql.unknown",
    },
}
ACROSS_FILES |= {
    name: sections("---", files)
    for name, files in sections(
        "===", (HERE / "receivers.txt").read_text("utf-8")
    ).items()
}


@pytest.mark.parametrize("name", ACROSS_FILES)
def test_across_files(sample, reading, name):
    files = {f"app/{stem}.py": text for stem, text in ACROSS_FILES[name].items()}
    sample.write({"app/__init__.py": ""} | files)
    want = [(path, *site) for path in sorted(files) for site in expected(files[path])]
    assert sites(sample.root) == want


@pytest.mark.parametrize("name", ACROSS_FILES)
def test_each_file_may_be_the_last_one_written(sample, cache_folder, reading, name):
    files = {f"app/{stem}.py": text for stem, text in ACROSS_FILES[name].items()}
    want = [(path, *site) for path in sorted(files) for site in expected(files[path])]
    for last in files:
        sample.write({"app/__init__.py": ""} | files | {last: ""})
        shutil.rmtree(cache_folder, ignore_errors=True)
        sites(sample.root, use_cache=True)
        sample.write(files)
        assert sites(sample.root, use_cache=True) == want, last


@pytest.mark.skipif(sys.version_info < (3, 12), reason="the syntax is newer")
def test_a_type_statement(sample, reading):
    files = {
        "app/__init__.py": "from redis import Redis\ntype Cache[T] = Redis | None",
        "app/m.py": "from app import Cache\ndef f(cache: Cache): cache.set(1, 1)",
    }
    sample.write(files)
    assert sites(sample.root) == [("app/m.py", 2, "db.write")]


def test_owners(sample):
    source = """
        import httpx
        httpx.post(1)
        @deco(httpx.post(1))
        class A(base(httpx.post(1))):
            x = httpx.post(1)
            def m(self, a=httpx.post(1)):
                def inner():
                    return lambda: httpx.post(1)
    """
    sample.write({"app/m.py": source})
    with Project.at(sample.root) as project:
        found = project.inventory().candidates
    counts = {function: len(each) for (_, function), each in found.items()}
    assert counts == {"_module": 1, "A": 3, "A.m": 1, "A.m.inner": 1}
