# Written by `openmed-effects rules`. Run it again instead of editing this.
# ruff: noqa
# fmt: off
# mypy: ignore-errors
import functools
import httpx
import importlib
import subprocess


def sample_ome102(db):
    # ruleid: OME102-examples-booking-booking-diagnostics, OME102-examples-booking-booking-store, OME102-flake8_openmed_effects-cli-diff, OME102-runtime_guard-src-runtime_guard-harness-allowance
    db.execute("DELETE FROM visit")
    # ok: OME102-examples-booking-booking-diagnostics, OME102-examples-booking-booking-store, OME102-flake8_openmed_effects-cli-diff, OME102-runtime_guard-src-runtime_guard-harness-allowance
    db.fetchval("SELECT count(*) FROM visit")


def sample_ome101(client, url):
    # ruleid: OME101-examples-booking-booking-routes, OME101-runtime_guard-src-runtime_guard-harness-watcher
    client.post(url)
    # ok: OME101-examples-booking-booking-routes, OME101-runtime_guard-src-runtime_guard-harness-watcher
    client.get(url)


def sample_ome105_typed(job):
    # ruleid: OME105_typed-flake8_openmed_effects-project-programs, OME105_typed-runtime_guard-src-runtime_guard-harness-self_test
    subprocess.run(job.command)
    # ok: OME105_typed-flake8_openmed_effects-project-programs, OME105_typed-runtime_guard-src-runtime_guard-harness-self_test
    job.run()


def sample_ome104(client, name):
    # ruleid: OME104-runtime_guard-src-runtime_guard-__init__
    getattr(client, name)()
    # ok: OME104-runtime_guard-src-runtime_guard-__init__
    getattr(client, name)


def sample_ome105(job, mailer):
    # ruleid: OME105-runtime_guard-src-runtime_guard-harness-watcher
    mailer.sendmail(job.sender, job.recipients, job.text)
    # ok: OME105-runtime_guard-src-runtime_guard-harness-watcher
    mailer.noop()
