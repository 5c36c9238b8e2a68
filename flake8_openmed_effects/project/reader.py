"""Turning a project's files into facts. This is the work that the pool shares out."""

import os
import stat
import time
from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from .. import catalog
from ..facts import source
from ..facts.extract import extract, imports_of
from ..facts.flow_records import Flows
from ..facts.module import Module
from ..facts.nodes import Node
from ..facts.outline import Outline, WrongOutline
from ..facts.records import Facts
from ..facts.source import Source, UnreadableSource, deep_stack
from .cache import digest
from .layout import Layout, SourceFile
from .leads import likely_leads

T = TypeVar("T")

# Two edits within one tick of the coarsest file clock leave the same times.
_SETTLED_NS = 2 * 10**9


class Reading(NamedTuple):
    """How to read a file. With `is_whole`, no shortcut is taken."""

    file: SourceFile
    is_whole: bool
    leads: tuple[str, ...] = ()


class Entry(Struct, Generic[T], array_like=True, gc=False):
    """What was found in a file, with all that it was found from.

    `depends` has the digest of each module whose constants were folded in.
    """

    module: str
    digest: bytes
    stamp: int
    leads: tuple[str, ...]
    depends: dict[str, bytes]
    found: T
    is_whole: bool = True


class Draft(NamedTuple):
    """Facts that hold if the `unparsed` parts of the file are valid Python.

    `share_read` is the part of its functions that had to be read.
    """

    entry: Entry[Facts]
    unparsed: Sequence[str] = ()
    share_read: float = 1.0


class Reader:
    """`buffers` holds text that stands in for what is on disk."""

    def __init__(self, layout: Layout, buffers: Mapping[str, str]) -> None:
        self.layout = layout
        self.buffers = buffers
        self._others: dict[str, tuple[Module | None, dict[str, bytes]]] = {}

    def stamp(self, path: str) -> int:
        """Changes whenever the file does, even if its mtime is kept. 0 says nothing."""
        try:
            status = os.stat(self.layout.absolute(path))
        except OSError:
            return 0
        if path in self.buffers or time.time_ns() - status.st_ctime_ns < _SETTLED_NS:
            return 0
        if os.name == "nt":  # There, ctime is when the file was made.
            return 0
        return hash(
            (status.st_ctime_ns, status.st_mtime_ns, status.st_size, status.st_ino)
        )

    def digest(self, path: str) -> bytes:
        try:
            return digest(self._content(path))
        except UnreadableSource:
            return b""

    def text(self, path: str) -> str:
        return self._decode(path, self._content(path))

    def facts(self, reading: Reading) -> Draft:
        file, is_whole, leads = reading
        stamp = self.stamp(file.path)
        entry = Entry(file.module, b"", stamp, leads, {}, Facts(), is_whole)
        try:
            with deep_stack():
                # Freed last and in one piece, a tree leaves memory in better order.
                parsed = (Source if is_whole else Outline)(self._open(file, entry))
                module = self._module(file, parsed, entry.depends, is_whole)
                imports = tuple(imports_of(module))
                bound = likely_leads(imports, self.layout, module.catalog, is_whole)
                entry.leads = tuple(sorted(bound.union(leads)))
                entry.found = extract(module, imports, entry.leads, self.layout.roots)
                draft = Draft(entry, parsed.unparsed(), module.share_read())
                module.discard()
                return draft
        except WrongOutline:
            return self.facts(reading._replace(is_whole=True))
        except UnreadableSource as problem:
            entry.found = Facts(failure=(problem.line, problem.reason))
        except RecursionError:
            entry.found = Facts(failure=(1, source.TOO_DEEP))
        return Draft(entry)

    def flows(self, file: SourceFile) -> Entry[Flows]:
        from ..facts.flows import extract_flows

        entry = Entry(file.module, b"", 0, (), {}, Flows())
        try:
            with deep_stack():
                parsed = Source(self._open(file, entry))
                module = self._module(file, parsed, entry.depends, is_whole=True)
                entry.found = extract_flows(module)
                module.discard()
        except (UnreadableSource, RecursionError):
            pass  # The file's facts report it.
        return entry

    def _open(self, file: SourceFile, entry: Entry[T]) -> str:
        if len(self._others) > 8:  # Syntax trees are large.
            for other, _ in self._others.values():
                if other is not None:
                    other.discard()
            self._others.clear()
        content = self._content(file.path)
        entry.digest = digest(content)
        return self._decode(file.path, content)

    def _module(
        self,
        file: SourceFile,
        parsed: Source,
        depends: dict[str, bytes],
        is_whole: bool = False,
    ) -> Module:
        return Module(
            parsed,
            file.module,
            file.is_package,
            catalog.load(self.layout.config.policy),
            lambda path: self._constant(path, depends),
            is_whole,
        )

    def _constant(self, path: str, depends: dict[str, bytes]) -> Node | None:
        """Read a constant of another file again, since the cache holds none."""
        names = path.split(".")
        if names[0] not in self.layout.roots:
            return None
        for cut in range(len(names) - 1, 0, -1):
            name = ".".join(names[:cut])
            if name not in self.layout.modules:
                depends[name] = b""
                continue
            module, theirs = self._other(self.layout.modules[name][0])
            value = module.constant(names[cut:]) if module else None
            depends.update(theirs)
            return value
        return None

    def _other(self, file: SourceFile) -> tuple[Module | None, dict[str, bytes]]:
        if file.module not in self._others:
            depends = {file.module: b""}
            module = None
            try:
                content = self._content(file.path)
                depends[file.module] = digest(content)
                parsed = Source(self._decode(file.path, content))
                module = self._module(file, parsed, depends)
            except UnreadableSource:
                pass  # That file's own facts report it.
            self._others[file.module] = module, depends
        return self._others[file.module]

    def _decode(self, path: str, content: bytes) -> str:
        return self.buffers[path] if path in self.buffers else source.decode(content)

    def _content(self, path: str) -> bytes:
        if path in self.buffers:
            return self.buffers[path].encode(errors="replace")
        try:
            # Without blocking, or a pipe named like a module would hang the run.
            flags = (
                os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
            )
            with open(
                os.open(self.layout.absolute(path), flags), "rb", buffering=0
            ) as stream:
                status = os.fstat(stream.fileno())
                if not stat.S_ISREG(status.st_mode):
                    raise UnreadableSource("it is not a regular file")
                if status.st_size > source.MAX_BYTES:
                    raise UnreadableSource(source.TOO_LARGE)
                return stream.readall()
        except OSError:
            raise UnreadableSource("it cannot be opened") from None
