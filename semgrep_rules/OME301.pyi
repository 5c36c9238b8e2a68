# Written by `openmed-effects rules`. Run it again instead of editing this.
# ruff: noqa
# fmt: off
# mypy: ignore-errors
import json


def sample_ome301(fhir, guard, llm):
    # ruleid: OME301
    llm.invoke(fhir.get_resource("Patient", "1"))
    # ruleid: OME301
    llm.invoke(json.dumps(fhir.get_resource("Patient", "1")))
    # ok: OME301
    llm.invoke(guard.guard_fhir_input(fhir.get_resource("Patient", "1")).value)
    # ok: OME301
    llm.invoke(fhir.get_resource("Patient", "1"))  # noqa: OME301
