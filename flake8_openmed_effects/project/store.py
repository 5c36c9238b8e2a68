"""A project's facts: from the cache where they still hold, and read anew where not."""

import gc
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct, msgpack

from ..catalog.patterns import root_name
from ..facts.flow_records import Flows
from ..facts.records import LAZY_HOOK, Details, Facts, Symbol
from .cache import Cache
from .definitions import Definitions
from .layout import Layout, SourceFile
from .leads import Leads
from .pool import Pool, default_workers
from .reader import Draft, Entry, Reader, Reading
from .syntax import SyntaxChecks
from .trial import trial_files, try_shortcuts

Job = TypeVar("Job")
Result = TypeVar("Result")
# By path.
_Entries = dict[str, Entry[Facts]]

# Names in the cache. No file of a project has such a path.
_WHOLE_FACTS = "/facts"
_OUTLINED_FACTS = "/facts with shortcuts"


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
        self._checks = SyntaxChecks(self._pool)
        self._is_cache_behind = False
        self._cache = None
        if options.use_cache:
            config, borrowed = layout.config, options.borrow_cache_of
            context = config.policy, sorted(layout.roots)
            self._cache = Cache(borrowed or config.root, context, writable=not borrowed)
        self._digests: dict[str, bytes] = {}
        self._entries: _Entries = {}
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
        facts = self.likely_facts
        while failed := self._checks.failed():
            files = [file for file in self._files if file.path in failed]
            self._read([Reading(file, is_whole=True) for file in files])
            self._follow_leads(self._files)
            facts = self._found()
        if self._cache and self._is_cache_behind:
            self._cache.write(self._index, self._entries)
        return facts

    @cached_property
    def likely_facts(self) -> dict[str, Facts]:
        """The facts, unless a function that was not read proves to be invalid."""
        if self._saved is None:
            self._update_from_cache()
        else:
            known = {path: self._saved._entries[path] for path in self._saved.facts}
            unsaved = {path: self.reader.digest(path) for path in self._buffers}
            self._digests = self._saved._digests | unsaved
            self._update(known)
        return self._found()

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

    @cached_property
    def _files(self) -> list[SourceFile]:
        return [f for f in self._layout.files.values() if f.standing != "excluded"]

    @property
    def _index(self) -> str:
        return _WHOLE_FACTS if self._is_whole else _OUTLINED_FACTS

    @cached_property
    def _is_whole(self) -> bool:
        if self._saved is not None:
            return self._saved._is_whole
        largest = trial_files(self._files, self._layout.size)
        drafts = try_shortcuts(largest, self._cache, self._digest, self._drafts)
        self._keep(drafts or {})
        return drafts is None

    def _found(self) -> dict[str, Facts]:
        return {file.path: self._entries[file.path].found for file in self._files}

    def _update_from_cache(self) -> None:
        cached = (self._cache and self._cache.read(self._index, _Entries)) or {}
        restamped = [
            self._note_digest(file.path, cached[file.path])
            for file in self._files
            if file.path in cached
        ]
        self._is_cache_behind = self._update(cached) or any(restamped)

    def _update(self, known: _Entries) -> bool:
        """Keep the known entries that hold, and read the rest; false if all held."""
        is_whole, jobs, stale = self._is_whole, [], []
        for file in self._files:
            entry = known.get(file.path)
            if entry and self._holds(entry, file):
                self._entries[file.path] = entry
                continue
            stale.append(file)
            if file.path not in self._entries:  # Or else the trial has read it.
                # An edit seldom changes the leads, so the old ones save a round.
                jobs.append(Reading(file, is_whole, entry.leads if entry else ()))
        self._read(jobs)
        if known.keys() != self._entries.keys():
            self._follow_leads(self._files)
            return True
        self._follow_leads(self._affected_by(stale, known))
        return bool(stale)

    def _follow_leads(self, files: list[SourceFile]) -> None:
        while jobs := self._short_of_leads(files):
            before = self._entries.copy()
            self._read(jobs)
            files = self._affected_by([job.file for job in jobs], before)

    def _affected_by(
        self, read: list[SourceFile], before: Mapping[str, Entry[Facts]]
    ) -> list[SourceFile]:
        """Other files are affected only by a change in what these offer them."""
        is_local = not any(self._offers_more(f, before[f.path].found) for f in read)
        return read if is_local else self._files

    def _read(self, jobs: list[Reading]) -> None:
        self._keep(self._drafts(jobs))

    def _drafts(self, jobs: list[Reading]) -> dict[str, Draft]:
        sized = [(job, self._layout.size(job.file.path)) for job in jobs]
        return {job.file.path: draft for job, draft in self._run(Reader.facts, sized)}

    def _keep(self, drafts: dict[str, Draft]) -> None:
        self._checks.start(drafts)
        for path, draft in drafts.items():
            self._entries[path] = draft.entry
            self._digests[path] = draft.entry.digest

    def _offers_more(self, file: SourceFile, old: Facts) -> bool:
        """Whether a file's change may give other files new leads."""
        before, now = _offers(old), _offers(self._entries[file.path].found)
        added = now.keys() - before.keys()
        is_altered = any(now.get(name) != offer for name, offer in before.items())
        if is_altered or LAZY_HOOK in added:
            return True
        return bool(added) and self._is_taken(added, file)

    def _is_taken(self, names: set[str], home: SourceFile) -> bool:
        """By another file, from any module: a star or a lazy table may pass it on."""
        others = [e.found for path, e in self._entries.items() if path != home.path]
        step = rf"\.(?:{'|'.join(map(re.escape, names))})"
        # Searching the encoded facts rules most files out, with no decoding.
        encoded, whole = re.compile(step.encode()), re.compile(rf"{step}\b")
        return any(
            not names.isdisjoint(each.names)
            for facts in others
            for each in facts.imports
            if root_name(each.module) in self._layout.roots
        ) or any(
            whole.search(path)
            for facts in others
            if encoded.search(facts.details)
            for symbol in _symbols(facts).values()
            for path in symbol.holds + symbol.gives
        )

    def _short_of_leads(self, files: list[SourceFile]) -> list[Reading]:
        """The files that import a notable name which they were read without."""
        if not files:
            return []
        facts = {path: entry.found for path, entry in self._entries.items()}
        leads = Leads(Definitions(self._layout, facts))
        # These change only with what a file offers, and then all files are asked.
        is_due = files is self._files and not self._is_whole
        from_heirs = leads.from_heirs() if is_due else {}
        jobs = []
        for file in files:
            entry = self._entries[file.path]
            missing = leads.missing(entry.found, entry.leads)
            missing |= from_heirs.get(file.module, set()).difference(entry.leads)
            if missing:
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


def _symbols(facts: Facts) -> dict[str, Symbol]:
    return msgpack.decode(facts.details, type=Details).symbols


def _offers(facts: Facts) -> dict[str, object]:
    """By name, all of a file's facts that the leads of others depend on."""
    symbols = _symbols(facts)
    return {
        **{name: (symbol, name in facts.notable) for name, symbol in symbols.items()},
        "<members>": [name for name in symbols if "." in name],
        "<loaders>": {load.function for load in facts.loads if load.forwards},
        "<stars>": facts.stars,
        "<pried>": facts.pried,
        "<heirs>": list(facts.subclasses),
    }
