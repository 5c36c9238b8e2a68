# Written by `openmed-effects rules`. Run it again instead of editing this.
# ruff: noqa
# fmt: off
# mypy: ignore-errors
import fhirpy
import functools
import httpx


def sample_ome101(client, url):
    # ruleid: OME101
    client.post(url)
    # ruleid: OME101
    httpx.request("PUT", url)
    # ruleid: OME101
    functools.partial(client.delete, url)
    # ruleid: OME101
    getattr(client, "patch")(url)
    # ok: OME101
    client.get(url)


def sample_ome101_typed(url):
    # ruleid: OME101_typed
    fhirpy.SyncFHIRClient(url).resource("Patient").save()
    # ok: OME101_typed
    fhirpy.SyncFHIRClient(url).resource("Patient").serialize()
