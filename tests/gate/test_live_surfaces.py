"""The surface check on real apps, parsers and servers."""

import importlib
import sys

import pytest

from flake8_openmed_effects.testing import SurfaceCheckFailed, assert_surfaces_clean

HANDLERS = """
def handle(request=None) -> str:
    '''Never called.'''
    raise SystemExit("dispatched")

def sync():
    {body}
"""
SURFACES = {
    "fastapi": """
        from fastapi import APIRouter, FastAPI
        router = APIRouter()
        router.add_api_route("/a", handle)
        surface = FastAPI()
        surface.include_router(router)
    """,
    "fastapi dependency": """
        from fastapi import Depends, FastAPI
        surface = FastAPI()
        surface.get("/a", dependencies=[Depends(handle)])(lambda: 1)
    """,
    "starlette": """
        from starlette.applications import Starlette
        from starlette.routing import Mount, Route
        inner = Starlette(routes=[Route("/b", handle)])
        surface = Starlette(routes=[Mount("/a", inner)])
    """,
    "flask": """
        from flask import Blueprint, Flask
        part = Blueprint("part", __name__)
        part.add_url_rule("/a", view_func=handle)
        surface = Flask(__name__)
        surface.register_blueprint(part)
    """,
    "argparse": """
        import argparse
        surface = argparse.ArgumentParser()
        outer = surface.add_subparsers().add_parser("a")
        inner = outer.add_subparsers().add_parser("b")
        inner.set_defaults(run=handle)
    """,
    "click": """
        import click
        surface = click.Group()
        surface.add_command(click.command("a")(click.pass_context(handle)))
    """,
    "mcp": """
        from mcp.server.mcpserver import MCPServer
        surface = MCPServer("a")
        surface.add_tool(handle)
    """,
    "callables": """
        import functools
        def bare(function):
            return lambda: function()
        surface = {"steps": [functools.partial(bare(handle))]}
    """,
    "definitions": """
        import dataclasses
        @dataclasses.dataclass
        class Workflow:
            steps: tuple
        surface = [Workflow((handle,))]
    """,
}


@pytest.fixture
def build(sample, monkeypatch):
    def build(source, body="pass"):
        files = {
            "live/__init__.py": "",
            "live/handlers.py": HANDLERS.format(body=body),
            "live/wiring.py": source,
        }
        # The configured surface is harmless: only the live objects lead to a handler.
        sample.write(files | {"live/idle.py": ""}, 'surfaces = ["live.idle"]')
        monkeypatch.syspath_prepend(sample.root)
        namespace = vars(importlib.import_module("live.handlers"))
        monkeypatch.setattr("builtins.handle", namespace["handle"], raising=False)
        return importlib.import_module("live.wiring").surface

    yield build
    for name in "live", "live.handlers", "live.wiring":
        sys.modules.pop(name, None)


@pytest.mark.parametrize("name", SURFACES)
def test_a_clean_surface_passes(sample, build, name):
    modules = assert_surfaces_clean(build(SURFACES[name]), root=sample.root)
    assert "live.handlers" in modules


@pytest.mark.parametrize("name", SURFACES)
def test_a_handler_that_reaches_a_legacy_module_fails(sample, build, name):
    surface = build(SURFACES[name], "import openmed.interop.openmrs")
    assert sample.check() == []
    with pytest.raises(SurfaceCheckFailed, match=r"live/handlers.py\n.*OME201"):
        assert_surfaces_clean(surface, root=sample.root)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("surface = [handle, eval('lambda: 1')]", "cannot be found"),
        ("import yaml\nsurface = [handle, yaml.safe_load]", "outside `packages`"),
        ("import flask\nsurface = flask.Flask('a')", "No handler"),
    ],
)
def test_a_handler_that_cannot_be_checked_fails(sample, build, source, cause):
    with pytest.raises(SurfaceCheckFailed, match=cause):
        assert_surfaces_clean(build(source), root=sample.root)


def test_another_library_can_be_trusted(sample, build):
    surface = build("import yaml\nsurface = [handle, yaml.safe_load]")
    checked = assert_surfaces_clean(surface, root=sample.root, trusted=["yaml"])
    assert checked == ["live.handlers"]
