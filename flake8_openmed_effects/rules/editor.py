"""The findings for one buffer, with the rest of its project read from the cache."""

import gc
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from ..facts.source import UnreadableSource
from ..project.config import FILE_NAME, Config, find_root, load_config
from ..project.layout import Layout, SourceFile
from ..project.manifest import Manifest
from ..project.project import Project
from ..project.store import Options, Store
from .finding import Finding
from .gate import Gate

_UNNAMED = ("stdin", "-", "(none)")
_OPTIONS = Options(trust_stamps=True)
# A project is trusted for this many times as long as it takes to check it anew.
_TRUST_FACTOR = 10


class _Workspace:
    """What is known of a project, kept while flake8 goes through its files."""

    def __init__(self, config: Config, run: int) -> None:
        self.project = Project(Store(Layout(config), _OPTIONS))
        self.gate = Gate(self.project)
        self.run = run
        self.seen: set[str] = set()
        self._trusted_until = 0.0

    def is_current(self, config: Config, run: int, path: str) -> bool:
        project = self.project
        if run != self.run or path in self.seen or config != project.config:
            return False
        if (start := time.monotonic()) > self._trusted_until:
            if Layout(config).files != project.layout.files or not project.is_current():
                return False
            self._trusted_until = start + _TRUST_FACTOR * (time.monotonic() - start)
        return True

    @cached_property
    def homeless(self) -> dict[str, list[Finding]]:
        return _homeless(self.gate)


_workspaces: dict[Path, _Workspace] = {}


def findings_for(filename: str, text: str, run: int) -> list[Finding]:
    """`run` changes whenever flake8 starts again in this process."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    absolute = Path(os.path.abspath(filename))
    root = find_root(absolute.parent)
    if not (root / FILE_NAME).is_file() and absolute.is_relative_to(Path.cwd()):
        root = Path.cwd()  # As the command does.
    config = load_config(root)
    with _collector_paused():
        if filename in _UNNAMED or not config.is_adopted:
            return _alone(replace(config, problem=None), absolute, text)
        path = absolute.relative_to(config.root).as_posix()
        workspace = _workspaces.get(config.root)
        if workspace is None or not workspace.is_current(config, run, path):
            _workspaces.clear()
            workspace = _workspaces[config.root] = _Workspace(config, run)
        workspace.seen.add(path)
        with workspace.project:
            return _in_project(workspace, path, text)


def _in_project(workspace: _Workspace, path: str, text: str) -> list[Finding]:
    project, gate = workspace.project, workspace.gate
    layout = project.layout
    file = layout.files.get(path) or layout.unsaved(path)
    if file is None and not os.path.exists(layout.absolute(path)) and "/" not in path:
        return _alone(project.config, project.config.root / path, text)  # `Untitled-1`
    if file is None or file.standing == "excluded":
        return []
    if _is_as_saved(project, path, text):
        return _of_file(gate, file, workspace.homeless)
    with project.edited({path: text}, layout.with_file(file)) as edited:
        gate = Gate(edited)
        return _of_file(gate, file, _homeless(gate) if _can_host(edited, file) else {})


def _of_file(
    gate: Gate, file: SourceFile, homeless: dict[str, list[Finding]]
) -> list[Finding]:
    general = [f for f in gate.setup if f.code != "OME001" or f.path == file.path]
    moved = [*general, *homeless.get(file.path, ())]
    return [*(replace(f, line=1, column=1) for f in moved), *gate.findings_in(file)]


def _is_as_saved(project: Project, path: str, text: str) -> bool:
    with suppress(UnreadableSource):
        return path in project.layout.files and project.store.reader.text(path) == text
    return False


def _can_host(project: Project, file: SourceFile) -> bool:
    return file.is_package or file == _last_resort(project.layout)


def _last_resort(layout: Layout) -> SourceFile | None:
    checked = layout.checked()
    return next((f for f in checked if f.is_package), checked[0] if checked else None)


def _homeless(gate: Gate) -> dict[str, list[Finding]]:
    """What flake8 cannot show in its own file goes to the nearest `__init__.py`."""
    project, homes = gate.project, dict[str, list[Finding]]()
    unreadable = [finding for finding in gate.setup if finding.code == "OME001"]
    for finding in [*unreadable, *gate.rows_without_a_file()]:
        home, name = _last_resort(project.layout), finding.module
        while name := name.rpartition(".")[0]:
            files = [f for f in project.layout.modules.get(name, ()) if f.is_package]
            if files and files[0].standing == "checked" and not project.is_unread(name):
                home = files[0]
                break
        if home is not None and home.path != finding.path:
            homes.setdefault(home.path, []).append(finding)
    return homes


def _alone(config: Config, path: Path, text: str) -> list[Finding]:
    """With no project to go by: the file's own effects and legacy references."""
    names = [path.stem] * (path.stem != "__init__")
    for folder in path.parents:
        if not (folder / "__init__.py").is_file() or path.name in _UNNAMED:
            break
        names.insert(0, folder.name)
    file = SourceFile(path.name, ".".join(names) or path.stem)
    lone = Config(path.parent, policy=config.policy)
    store = Store(Layout(lone, [file]), Options(use_cache=False), {file.path: text})
    with Project(store) as project:
        project.manifest = Manifest()
        gate = Gate(project)
        unreadable = [finding for finding in gate.setup if finding.code == "OME001"]
        return unreadable + [f for f in gate.findings_in(file) if f.code != "OME303"]


@contextmanager
def _collector_paused() -> Iterator[None]:
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
