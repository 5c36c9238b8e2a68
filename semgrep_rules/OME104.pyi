# Written by `openmed-effects rules`. Run it again instead of editing this.
# ruff: noqa
# fmt: off
# mypy: ignore-errors
import importlib


def sample_ome104(client, name):
    # ruleid: OME104
    getattr(client, name)()
    # ruleid: OME104
    importlib.import_module(name)
    # ok: OME104
    getattr(client, name)
    # ok: OME104
    getattr(client, "get")()


def sample_ome104_typed(model, text):
    # ruleid: OME104_typed
    exec(text)
    # ok: OME104_typed
    model.eval()
