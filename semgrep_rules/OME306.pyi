# Written by `openmed-effects rules`. Run it again instead of editing this.
# ruff: noqa
# fmt: off
# mypy: ignore-errors
import agents
import httpx


@agents.function_tool
def sample_ome306(place: str):
    # ruleid: OME306
    httpx.get(place)
    # ok: OME306
    httpx.get(f"https://lab.invalid/{place}")
    # ok: OME306
    httpx.get(PARTNERS[place])
