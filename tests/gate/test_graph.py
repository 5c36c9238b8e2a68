"""`why` and `map`."""

import json

import pytest

FILES = {
    "app/__init__.py": "",
    "app/tools.py": """
        from mcp.server.fastmcp import FastMCP
        from app import service

        server = FastMCP("a")

        @server.tool()
        def book(slot, plugin):
            service.book(slot)
            plugin.after_booking()
    """,
    "app/web.py": """
        import argparse
        from fastapi import FastAPI
        from app.store import purge

        app = FastAPI()

        @app.get("/health")
        def health():
            return "ok"

        def parser():
            argparse.ArgumentParser().set_defaults(run=purge)
    """,
    "app/service.py": """
        from app.store import Store

        def book(slot):
            Store().insert(slot)
    """,
    "app/store.py": """
        class Store:
            def insert(self, slot):
                self.db.execute("INSERT INTO booking VALUES (?)", (slot,))

        def purge(db):
            db.execute("DELETE FROM booking")
    """,
    "app/unused.py": "def ping(client): client.post()",
}


@pytest.fixture
def project(sample):
    sample.write(FILES, 'surfaces = ["app.tools", "app.web"]')
    sample.approve("*Store.insert", "governed")
    return sample


def test_map_lists_each_handler_with_what_it_reaches(project):
    handlers = json.loads(project.run("map", "--format", "json").stdout)["handlers"]
    reached = {
        (h["kind"], h["function"]): [
            (r["function"], r["classification"]) for r in h["reaches"]
        ]
        for h in handlers
    }
    assert reached == {
        ("command", "purge"): [("purge", "unreviewed")],
        ("route", "health"): [],
        ("tool", "book"): [("Store.insert", "governed")],
    }
    assert [hop["line"] for hop in handlers[2]["reaches"][0]["chain"]] == [9, 5]
    assert ("app/tools.py", 10) in [
        (u["path"], u["line"]) for u in handlers[2]["unresolved"]
    ]


def test_map_as_text_says_where_the_proof_ends(project):
    shown = project.run("map", "--match", "app.tools:*").stdout
    assert "  governed  app.store:Store.insert  sql.insert\n" in shown
    assert "the proof ends at 2 unresolved calls: app/tools.py:10" in shown
    assert "health" not in shown


def test_a_diagram_leaves_out_plain_relays(project):
    shown = project.run("map", "--format", "mermaid", "--match", "app.tools:*").stdout
    assert "n0 -. 2 calls .-> n1" in shown
    assert "app.service" not in shown


def test_a_large_diagram_has_a_box_for_each_module(project):
    writers = "".join(f"def w{n}(c): c.post()\n" for n in range(40))
    calls = "def book(c):\n" + "".join(f"    w{n}(c)\n" for n in range(40))
    project.write({"app/service.py": writers + calls})
    shown = project.run("map", "--format", "mermaid", "--match", "app.tools:*").stdout
    assert shown.count('["') == 2
    assert "40 functions" in shown


@pytest.mark.parametrize(
    "name", ["app.store:Store.insert", "Store.insert", "sql.insert"]
)
def test_why_a_function(project, name):
    assert project.run("why", name).stdout == (
        "app.store:Store.insert is 2 calls from the tool app.tools:book:\n"
        "    app/tools.py:9 calls app.service:book\n"
        "    app/service.py:5 calls app.store:Store.insert\n\n"
    )


def test_why_finds_a_name_as_python_reads_it(project):
    project.write({"app/wide.py": "def \uff47o(): pass"})
    assert project.run("why", "go").stdout.startswith("app.wide:go is not called")


def test_why_a_module(project):
    assert (
        "app/tools.py:3 imports app.service" in project.run("why", "app.service").stdout
    )
    assert "is not loaded from any surface" in project.run("why", "ping").stdout
