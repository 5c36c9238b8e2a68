# Written by `openmed-effects rules`. Run it again instead of editing this.
# ruff: noqa
# fmt: off
# mypy: ignore-errors


def sample_ome102(db):
    # ruleid: OME102
    db.execute("DELETE FROM visit")
    # ruleid: OME102
    db.fetchval("INSERT INTO visit DEFAULT VALUES RETURNING id")
    # ok: OME102
    db.fetchval("SELECT count(*) FROM visit")


def sample_ome102_typed(self, Visit):
    # ruleid: OME102_typed
    Visit.objects.filter(is_open=True).update(is_open=False)
    # ok: OME102_typed
    Visit.options.update(timeout=1)
    # ok: OME102_typed
    self.objects.update(timeout=1)
