# Written by `openmed-effects rules`. Run it again instead of editing this.
# ruff: noqa
# fmt: off
# mypy: ignore-errors


def sample_ome103(omop, tables):
    # ruleid: OME103
    omop.write_omop_sqlite(tables)
    # ok: OME103
    omop.validate(tables)
