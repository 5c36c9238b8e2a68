# Written by `openmed-effects rules`. Run it again instead of editing this.
# ruff: noqa
# fmt: off
# mypy: ignore-errors
import importlib


def sample_ome201(registry):
    # ruleid: OME201
    from openmed.interop import fhir_server
    # ruleid: OME201
    importlib.import_module("openmed.interop.openmrs")
    # ruleid: OME201
    registry.get_adapter("FHIR-Server")
    # ok: OME201
    registry.get_adapter("hl7v2")
