# Written by `openmed-effects rules`. Run it again instead of editing this.
# ruff: noqa
# fmt: off
# mypy: ignore-errors


def sample_ome302(fhir, guard, logger, note):
    # ruleid: OME302
    logger.info("read %s", fhir.get_resource("Patient", "1"))
    # ruleid: OME302
    logger.info("screened %s", guard.guard_fhir_input(note).value)
    # ok: OME302
    logger.info("read %s", fhir.get_resource("Patient", "1")["id"])
    # ok: OME302
    logger.info("screened %s", guard.guard_fhir_input(note).finding_dicts())
