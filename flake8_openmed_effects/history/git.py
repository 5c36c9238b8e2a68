"""A revision of the repository that a project lies in. The work tree is only read."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from ..project.programs import output_of

_HUNK = re.compile(rb"^@@ -\S+ \+(\d+)(?:,(\d+))? @@", re.MULTILINE)
_DIFF = "diff", "--no-ext-diff", "--no-textconv", "--no-renames", "--no-color"
_READ_BY_THE_GATE = b".py", b".toml", b".json", b"pyvenv.cfg"
_LINK_MODE = b"120000"


class Revision:
    """Paths are relative to `root`, the project's folder."""

    def __init__(self, root: Path, name: str) -> None:
        self._root = root
        self._top = root
        top = self._git(
            "rev-parse",
            "--show-toplevel",
            failure="This needs git, and a project that lies in a git work tree.",
        )
        self._top = Path(os.fsdecode(top.removesuffix(b"\n")))
        self._prefix = os.path.relpath(os.path.realpath(root), self._top)
        is_shallow = (
            self._git("rev-parse", "--is-shallow-repository").strip() == b"true"
        )
        missing = (
            "This clone is shallow and lacks that revision. Fetch it, or run "
            "`git fetch --unshallow`; on GitHub, check out with `fetch-depth: 0`."
            if is_shallow
            else "Git knows no such revision. Check its spelling, or fetch it."
        )
        verify = "rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}"
        self.commit = self._git(*verify, failure=missing).decode().strip()

    def has_changed(self, path: str) -> bool:
        name = self._in_repository(path)
        return name in self._edited or name not in self._tracked

    def changed_lines(self, path: str) -> list[range] | None:
        """None for a file that is new in whole."""
        name = self._in_repository(path)
        if name not in self._tracked:
            return None
        if name not in self._edited:
            return []
        options = "--text", "--unified=0", "--inter-hunk-context=0"
        hunks = _HUNK.findall(self._git(*_DIFF, *options, self.commit, "--", name))
        return [range(int(at), int(at) + int(count or 1)) for at, count in hunks]

    @contextmanager
    def checked_out(self, manifest: str) -> Iterator[Path]:
        """The project's folder as it was, in a copy of what the gate reads."""
        endings = (*_READ_BY_THE_GATE, os.fsencode(Path(manifest).name))
        with TemporaryDirectory() as scratch:
            # An index of our own; `git archive` would obey `export-ignore`.
            index, copy = Path(scratch, "index"), Path(scratch, "tree", self._top.name)
            self._git(
                "-c", "core.splitIndex=false", "read-tree", self.commit, index=index
            )
            entries = self._git("ls-files", "--stage", "-z", index=index).split(b"\0")
            names = b"".join(
                entry.partition(b"\t")[2] + b"\0"
                for entry in entries
                if entry.endswith(endings) or entry.startswith(_LINK_MODE)
            )
            options = f"--prefix={copy}/", "-z", "--stdin"
            self._git("checkout-index", *options, index=index, stdin=names)
            (copy / self._prefix).mkdir(parents=True, exist_ok=True)
            yield copy / self._prefix

    @cached_property
    def _edited(self) -> set[str]:
        return self._names(*_DIFF, "--name-only", "-z", self.commit, "--")

    @cached_property
    def _tracked(self) -> set[str]:
        return self._names("ls-files", "-z")

    def _names(self, *arguments: str) -> set[str]:
        return set(os.fsdecode(self._git(*arguments)).split("\0"))

    def _in_repository(self, path: str) -> str:
        """Through any link, since git notes an edit under the file's real name."""
        real = os.path.realpath(self._root / path)
        return Path(os.path.relpath(real, self._top)).as_posix()

    def _git(
        self,
        *arguments: str,
        failure: str = "Git could not read the repository.",
        index: Path | None = None,
        stdin: bytes = b"",
    ) -> bytes:
        command = ["git", "--literal-pathspecs", "--no-optional-locks", *arguments]
        variables = os.environ | ({"GIT_INDEX_FILE": str(index)} if index else {})
        return output_of(command, self._top, variables, failure, stdin)
