# Written by `openmed-effects rules`. Run it again instead of editing this.
# ruff: noqa
# fmt: off
# mypy: ignore-errors
import flask
import runtime_guard


def sample_ome305():
    # ruleid: OME305
    runtime_guard.Actor(flask.request.json["tenant"], "nurse", frozenset())
    # ok: OME305
    runtime_guard.Actor(flask.g.tenant, "nurse", frozenset())
