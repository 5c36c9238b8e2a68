"""Whether the shortcuts pay in a project, judged on its largest files."""

from collections.abc import Callable, Iterable
from itertools import accumulate

from .cache import Cache
from .layout import SourceFile
from .reader import Draft, Reading

# Up to here, choosing what to read saves too little time to be worth a risk.
SMALL_BYTES = 16 * 2**20
# The shortcuts are tried on this much source, and kept if they spare most functions.
TRIAL_BYTES = 2 * 2**20
MAX_SHARE_READ = 1 / 3

_SHARES_READ = "/trial"


def trial_files(
    files: Iterable[SourceFile], size: Callable[[str], int]
) -> list[SourceFile]:
    """The largest ones. A small project has no trial."""
    largest = sorted(files, key=lambda file: (-size(file.path), file.path))
    totals = list(accumulate(size(file.path) for file in largest))
    if not totals or totals[-1] <= SMALL_BYTES:
        return []
    return largest[: 1 + sum(total < TRIAL_BYTES for total in totals)]


def try_shortcuts(
    files: list[SourceFile],
    cache: Cache | None,
    digest: Callable[[str], bytes],
    read: Callable[[list[Reading]], dict[str, Draft]],
) -> dict[str, Draft] | None:
    """None if they do not pay; otherwise whatever had to be read to tell."""
    if not files:
        return None
    shares = (cache and cache.read(_SHARES_READ, dict[bytes, float])) or {}
    known = [shares[key] for file in files if (key := digest(file.path)) in shares]
    spare = MAX_SHARE_READ * len(files) - sum(known)
    if spare < 0:
        return None
    if spare >= len(files) - len(known):  # The edited files cannot tip the balance.
        return {}
    drafts = read([Reading(file, is_whole=False) for file in files])
    if cache:
        cache.write(
            _SHARES_READ, {d.entry.digest: d.share_read for d in drafts.values()}
        )
    share_read = sum(drafts[file.path].share_read for file in files)
    return drafts if share_read <= MAX_SHARE_READ * len(files) else None
