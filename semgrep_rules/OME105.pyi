# Written by `openmed-effects rules`. Run it again instead of editing this.
# ruff: noqa
# fmt: off
# mypy: ignore-errors
import subprocess


def sample_ome105(job, mailer):
    # ruleid: OME105
    mailer.sendmail(job.sender, job.recipients, job.text)
    # ok: OME105
    mailer.noop()


def sample_ome105_typed(job):
    # ruleid: OME105_typed
    subprocess.run(job.command)
    # ok: OME105_typed
    job.run()
