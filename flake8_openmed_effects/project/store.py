"""A project's facts: from the cache where they still hold, and read anew where not."""

import gc
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct, msgpack

from ..catalog.patterns import root_name
from ..facts.flow_records import Flows
from ..facts.records import LAZY_HOOK, Details, Facts
from .cache import Cache
from .definitions import Definitions
from .layout import Layout, SourceFile
from .leads import Leads
from .pool import Pool, default_workers
from .reader import Entry, Reader, Reading

Job = TypeVar("Job")
Result = TypeVar("Result")

_INDEX = "facts"
# The shortcuts are tried on this much source, and kept if they spare most functions.
_TRIAL_BYTES = 2 * 2**20
_MAX_SHARE_READ = 1 / 3


class Options(Struct, frozen=True):
    use_cache: bool = True
    # Read, and never write, the cache of this other checkout of the project.
    borrow_cache_of: Path | None = None
    # Take a file's times and size as proof of its content. The gate never does.
    trust_stamps: bool = False
    workers: int | None = None
    # Called with the number of files read so far, and the number to read.
    progress: Callable[[int, int], None] | None = None


class Store:
    def __init__(
        self, layout: Layout, options: Options, buffers: Mapping[str, str] | None = None
    ) -> None:
        buffers = buffers or {}
        self.reader = Reader(layout, buffers)
        self._layout = layout
        self._options = options
        self._buffers = buffers
        self._saved: Store | None = None
        self._pool = Pool(self.reader, options.workers or default_workers())
        self._cache = None
        if options.use_cache:
            config, borrowed = layout.config, options.borrow_cache_of
            context = config.policy, sorted(layout.roots), layout.is_small
            self._cache = Cache(borrowed or config.root, context, writable=not borrowed)
        self._digests: dict[str, bytes] = {}
        self._entries: dict[str, Entry[Facts]] = {}
        self._flows: dict[str, Flows] = {}

    def edited(self, layout: Layout, buffers: Mapping[str, str]) -> "Store":
        """A store that starts from these facts, and keeps its own out of the cache.

        Unsaved text may lack a name that other files need as a lead.
        """
        store = Store(layout, self._options, buffers)
        store._saved = self
        return store

    @cached_property
    def facts(self) -> dict[str, Facts]:
        files = [f for f in self._layout.files.values() if f.standing != "excluded"]
        if self._saved is None:
            self._update_cache(files)
        else:
            known = {path: self._saved._entries[path] for path in self._saved.facts}
            unsaved = {path: self.reader.digest(path) for path in self._buffers}
            self._digests = self._saved._digests | unsaved
            self._update(files, known)
        return {file.path: self._entries[file.path].found for file in files}

    def flows(self, files: Iterable[SourceFile]) -> dict[str, Flows]:
        """The calls and flows of these files. Many at once are read in parallel."""
        missing = []
        for file in files:
            if file.path not in self._flows:
                entry = self._cache and self._cache.read(file.path, Entry[Flows])
                if entry and self._holds(entry, file):
                    self._flows[file.path] = entry.found
                else:
                    missing.append((file, self._layout.size(file.path)))
        for file, entry in self._run(Reader.flows, missing):
            self._flows[file.path] = entry.found
            if self._cache and self._is_saved(file.path, entry):
                self._cache.write(file.path, entry)
        return self._flows

    def is_current(self) -> bool:
        """Whether every file is still as it was when its facts were taken."""
        self._digests.clear()
        for path, entry in self._entries.items():
            self._note_digest(path, entry)
        return all(self._digests[path] == e.digest for path, e in self._entries.items())

    def close(self) -> None:
        self._pool.close()

    def _update_cache(self, files: list[SourceFile]) -> None:
        cached = (
            self._cache and self._cache.read(_INDEX, dict[str, Entry[Facts]])
        ) or {}
        restamped = [
            self._note_digest(file.path, cached[file.path])
            for file in files
            if file.path in cached
        ]
        is_changed = self._update(files, cached)
        if self._cache and (is_changed or any(restamped)):
            self._cache.write(_INDEX, self._entries)

    def _update(self, files: list[SourceFile], known: dict[str, Entry[Facts]]) -> bool:
        """Keep the known entries that hold, and read the rest; false if all held."""
        is_whole = self._layout.is_small or any(e.is_whole for e in known.values())
        jobs = []
        for file in files:
            entry = known.get(file.path)
            if entry and self._holds(entry, file):
                self._entries[file.path] = entry
            else:  # An edit seldom changes the leads, so the old ones save a round.
                jobs.append(Reading(file, is_whole, entry.leads if entry else ()))
        if not known and not is_whole:
            jobs = self._after_a_trial(jobs)
        is_same_set = known.keys() == {file.path for file in files}
        is_changed = bool(jobs) or not is_same_set
        while jobs or not is_same_set:
            read = [job.file for job in jobs]
            before = [self._entries.get(f.path) or known.get(f.path) for f in read]
            self._read(jobs)
            # Other files are affected only by a change in what these offer them.
            is_local = is_same_set and all(
                old and not self._offers_more(file, old.found)
                for old, file in zip(before, read, strict=True)
            )
            jobs = self._short_of_leads(read if is_local else files)
            is_same_set = True
        return is_changed

    def _after_a_trial(self, jobs: list[Reading]) -> list[Reading]:
        """What is left to read, once the largest files have tried the shortcuts."""
        sizes = {job: self._layout.size(job.file.path) for job in jobs}
        by_size = sorted(jobs, key=sizes.__getitem__, reverse=True)
        totals = accumulate(map(sizes.__getitem__, by_size))
        count = 1 + sum(total < _TRIAL_BYTES for total in totals)
        self._read(by_size[:count])
        shares = [entry.share_read for entry in self._entries.values()]
        if sum(shares) > _MAX_SHARE_READ * count:
            return [job._replace(is_whole=True) for job in jobs]
        return by_size[count:]

    def _read(self, jobs: list[Reading]) -> None:
        sized = [(job, self._layout.size(job.file.path)) for job in jobs]
        for job, entry in self._run(Reader.facts, sized):
            self._entries[job.file.path] = entry
            self._digests[job.file.path] = entry.digest

    def _offers_more(self, file: SourceFile, old: Facts) -> bool:
        """Whether a file's change may give other files new leads."""
        before, now = _offers(old), _offers(self._entries[file.path].found)
        added = now.keys() - before.keys()
        is_altered = any(now.get(name) != offer for name, offer in before.items())
        if is_altered or LAZY_HOOK in added:
            return True
        # A star or a lazy table may pass a name on, so any import of it counts.
        return bool(added) and any(
            not added.isdisjoint(each.names)
            for entry in self._entries.values()
            for each in entry.found.imports
            if root_name(each.module) in self._layout.roots
        )

    def _short_of_leads(self, files: list[SourceFile]) -> list[Reading]:
        """The files that import a notable name which they were read without."""
        facts = {path: entry.found for path, entry in self._entries.items()}
        leads = Leads(Definitions(self._layout, facts))
        jobs = []
        for file in files:
            entry = self._entries[file.path]
            if missing := leads.missing(entry.found, entry.leads):
                needed = tuple(sorted(missing.union(entry.leads)))
                jobs.append(Reading(file, entry.is_whole, needed))
        return jobs

    def _run(
        self, work: Callable[[Reader, Job], Result], jobs: Sequence[tuple[Job, int]]
    ) -> Iterator[tuple[Job, Result]]:
        for done, pair in enumerate(self._pool.map(work, jobs), 1):
            yield pair
            if self._options.progress:
                self._options.progress(done, len(jobs))
            if done % 16 == 0 and not gc.isenabled():
                gc.collect(0)  # Each module's graph is a cycle.

    def _note_digest(self, path: str, entry: Entry[Facts]) -> bool:
        """Learn a file's digest; true if the entry gained a stamp worth saving."""
        stamp = self.reader.stamp(path)
        if self._options.trust_stamps and stamp and stamp == entry.stamp:
            self._digests[path] = entry.digest
            return False
        self._digests[path] = self.reader.digest(path)
        if stamp and stamp != entry.stamp and self._digests[path] == entry.digest:
            entry.stamp = stamp
            return True
        return False

    def _digest(self, path: str) -> bytes:
        if path not in self._digests:
            self._digests[path] = self.reader.digest(path)
        return self._digests[path]

    def _holds(self, entry: Entry[Any], file: SourceFile) -> bool:
        modules = self._layout.modules
        for name, digest in entry.depends.items():
            now = self._digest(modules[name][0].path) if name in modules else b""
            if digest != now:
                return False
        is_same_text = b"" != entry.digest == self._digest(file.path)
        return is_same_text and entry.module == file.module

    def _is_saved(self, path: str, entry: Entry[Any]) -> bool:
        """Whether an entry owes nothing to an editor's unsaved text."""
        files = self._layout.files
        return not self._buffers or not any(
            unsaved == path or files[unsaved].module in entry.depends
            for unsaved in self._buffers
        )


def _offers(facts: Facts) -> dict[str, object]:
    """By name, all of a file's facts that the leads of others depend on."""
    symbols = msgpack.decode(facts.details, type=Details).symbols
    return {
        **{name: (symbol, name in facts.notable) for name, symbol in symbols.items()},
        "<members>": [name for name in symbols if "." in name],
        "<loaders>": {load.function for load in facts.loads if load.forwards},
        "<stars>": facts.stars,
    }
