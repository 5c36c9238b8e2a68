"""Which files a project has, and the module names that they go by."""

import os
import posixpath
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from .config import Config

# `checked` files are held against the manifest. `linked` ones are only followed:
# a package's parents, and second names of a file. `excluded` ones are never read.
Standing = Literal["checked", "linked", "excluded", "test"]

_NOT_SOURCE = frozenset(
    {"build", "dist", "docs", "node_modules", "site-packages", "venv", "htmlcov"}
    | {"test", "tests", "setup.py", "conftest.py", "noxfile.py"}
)
_PROJECT_FILES = ("pyproject.toml", "setup.py")
_MAX_ALIASES = 8


class SourceFile(NamedTuple):
    path: str
    module: str
    standing: Standing = "checked"

    @property
    def is_package(self) -> bool:
        return self.path.endswith("__init__.py") and self.module != "__init__"

    @property
    def depth(self) -> int:
        """How many of its folders are part of its name. Dots in its own are not."""
        own_dots = self.path.rpartition("/")[2].count(".") - 1
        return self.module.count(".") - own_dots + self.is_package


class Layout:
    def __init__(self, config: Config, files: list[SourceFile] | None = None) -> None:
        self.config = config
        self.root = str(config.root)
        # Each is a configuration key and what is wrong with its value.
        self.problems: list[tuple[str, str]] = []
        self.unlistable: list[str] = []
        self.import_roots: dict[str, None] = {}
        self._visits: dict[tuple[int, int], int] = {}
        self._sizes: dict[str, int] = {}
        self._through_links: set[str] = set()
        self.files: dict[str, SourceFile] = {}
        self.modules: dict[str, list[SourceFile]] = {}
        # Every module and package, with the names directly inside it.
        self.children: dict[str, set[str]] = {}
        self.roots: set[str] = set()
        for file in self._discover() if files is None else files:
            self.add(file)
        self._unlink_second_names()

    def add(self, file: SourceFile) -> None:
        if file.path in self.files:
            return
        self.files[file.path] = file
        same_name = self.modules.setdefault(file.module, [])
        same_name.insert(0 if file.is_package else len(same_name), file)  # It wins.
        name = file.module
        self.children.setdefault(name, set())
        while "." in name:
            name, _, child = name.rpartition(".")
            if child in self.children.setdefault(name, set()):
                break
            self.children[name].add(child)
        self.roots.add(file.module.partition(".")[0])

    def with_file(self, file: SourceFile) -> "Layout":
        """This layout, or a copy that also has a file which is not saved yet."""
        if file.path in self.files:
            return self
        layout = Layout(self.config)
        layout.add(file)
        return layout

    def size(self, path: str) -> int:
        if path not in self._sizes:
            self._sizes[path] = 0
            with suppress(OSError):
                self._sizes[path] = os.path.getsize(self.absolute(path))
        return self._sizes[path]

    def checked(self) -> list[SourceFile]:
        return [file for file in self.files.values() if file.standing == "checked"]

    def absolute(self, path: str) -> str:
        return f"{self.root}/{path}"

    def test_files(self) -> list[SourceFile]:
        found = [
            f
            for folder in self.config.tests
            for f in self._walk(folder, folder.replace("/", "."))
        ]
        return [f._replace(standing="test") for f in found if f.path not in self.files]

    def unsaved(self, path: str) -> SourceFile | None:
        """What a file at `path` would be, judging by the folder that it is in."""
        folder, name = posixpath.split(path)
        below = [name.removesuffix(".py")] * (name != "__init__.py")
        is_inside = not self.config.packages or _is_under(path, self.config.packages)
        if not name.endswith(".py") or not is_inside or self._is_excluded(path):
            return None
        while True:
            for file in self.checked():
                if posixpath.dirname(file.path) == folder and (
                    folder or len(below) == 1
                ):
                    package = file.module.split(".")[: None if file.is_package else -1]
                    return SourceFile(path, ".".join(package + below) or "__init__")
            if not folder:
                return None
            folder, name = posixpath.split(folder)
            below.insert(0, name)

    def exists_unlisted(self, module: str) -> bool:
        """Whether a module that `packages` leaves out is nevertheless in the tree."""
        paths = (posixpath.join(root, *module.split(".")) for root in self.import_roots)
        return any(self._is_file(f"{p}.py") or self._is_package(p) for p in paths)

    def _discover(self) -> Iterator[SourceFile]:
        for entry in self.config.packages or (".",):
            if not os.path.exists(self.absolute(entry)):
                self.problems.append(("packages", f"package `{entry}` does not exist"))
                continue
            found = list(self._walk(entry, self._module_at(entry)))
            if not found:
                what = f"package `{entry}`" if entry != "." else "the project"
                self.problems.append(("packages", f"{what} has no Python source"))
            yield from found
        for entry in self.config.packages:
            folder, module = entry, self._module_at(entry)
            while "." in module:
                folder, module = posixpath.dirname(folder), module.rpartition(".")[0]
                if self._is_package(folder):
                    yield SourceFile(f"{folder}/__init__.py", module, "linked")

    def _module_at(self, entry: str) -> str:
        """The dotted name of a configured folder or file; empty for a source root."""
        parts = [] if entry == "." else entry.removesuffix(".py").split("/")
        if not entry.endswith(".py") and self._is_source_root(entry):
            self.import_roots[entry] = None
            return ""
        if not parts:  # The project's root is itself a package.
            return os.path.basename(self.root)
        start = len(parts) - 1
        while start and parts[start - 1] != "..":
            if self._is_source_root("/".join(parts[:start])):
                break
            start -= 1
        # Folders with no `__init__.py` are namespaces only if the code says so.
        regular = next(
            n
            for n in range(start, len(parts))
            if n == len(parts) - 1 or self._is_package("/".join(parts[: n + 1]))
        )
        if start < regular and parts[start - 1 : start] != ["src"]:
            start = self._imported_from(entry, parts, start, regular)
        self.import_roots["/".join(parts[:start]) or "."] = None
        return ".".join(parts[start:]).removesuffix(".__init__")

    def _imported_from(
        self, entry: str, parts: list[str], first: int, last: int
    ) -> int:
        names = {
            ".".join(parts[n : last + 1]).encode(): n for n in range(first, last + 1)
        }
        choice = b"|".join(map(re.escape, names))
        statement = re.compile(rb"^\s*(?:from|import)\s+(%s)\b" % choice, re.MULTILINE)
        for file in self._walk(entry, "", count_visits=False):
            if self._is_file(file.path) and os.access(
                self.absolute(file.path), os.R_OK
            ):
                with open(self.absolute(file.path), "rb") as stream:
                    if found := statement.search(stream.read(20_000)):
                        return names[found[1]]
        is_package = not entry.endswith(".py") and self._is_package(entry)
        return last if is_package else first

    def _walk(
        self,
        path: str,
        module: str,
        above: frozenset[tuple[int, int]] = frozenset(),
        count_visits: bool = True,
    ) -> Iterator[SourceFile]:
        if path.endswith(".py") and not os.path.isdir(self.absolute(path)):
            yield self._file(path, module)
            return
        try:
            status = os.stat(self.absolute(path))
            identity = status.st_dev, status.st_ino
            self._visits[identity] = self._visits.get(identity, 0) + count_visits
            if identity in above or self._visits[identity] > _MAX_ALIASES:
                return
            with os.scandir(self.absolute(path)) as listing:
                entries = {entry.name: entry for entry in listing}
        except FileNotFoundError:
            return
        except OSError:
            self.unlistable.append(path)
            return
        if "__init__.py" not in entries:
            if above and ("pyvenv.cfg" in entries or "conda-meta" in entries):
                return
            is_nested_root = any(name in entries for name in _PROJECT_FILES) or (
                path.rpartition("/")[2] == "src"
                and not self._is_package(posixpath.dirname(path))
            )
            if above and is_nested_root and not self._is_in_package(path):
                module = ""
        if not module:
            self.import_roots[path] = None
        prefix = "" if path == "." else f"{path}/"
        for name, entry in sorted(entries.items()):
            if name.startswith(".") or name == "__pycache__":
                continue
            inner = prefix + name
            if not module and self._is_beside_source(inner, name):
                continue
            if entry.is_symlink() or path in self._through_links:
                self._through_links.add(inner)
            dotted = f"{module}.{name}" if module else name
            if os.path.isdir(entry) if entry.is_symlink() else entry.is_dir():
                yield from self._walk(inner, dotted, above | {identity}, count_visits)
            elif name.endswith(".py"):
                is_init = name == "__init__.py" and module
                yield self._file(inner, module if is_init else dotted[:-3])

    def _file(self, path: str, module: str) -> SourceFile:
        if not module.isascii():  # The same name whatever the locale or file system.
            spelled = os.fsencode(module).decode(errors="replace")
            module = unicodedata.normalize("NFC", spelled)
        return SourceFile(
            path, module, "excluded" if self._is_excluded(path) else "checked"
        )

    def _unlink_second_names(self) -> None:
        """A file that links make appear twice is reviewed once."""
        linked = [f for f in self.checked() if f.path in self._through_links]
        if not linked:
            return
        root = os.path.realpath(self.root)
        seen = {f"{root}/{f.path}" for f in self.checked() if f not in linked}
        for file in linked:
            real = os.path.realpath(self.absolute(file.path))
            if real in seen:
                second = self.files[file.path] = file._replace(standing="linked")
                self.modules[file.module] = [
                    second if other == file else other
                    for other in self.modules[file.module]
                ]
            seen.add(real)

    def _is_beside_source(self, path: str, name: str) -> bool:
        """Tests, docs and build output, directly inside a source root."""
        if path in self.config.tests or name.endswith((".egg-info", ".dist-info")):
            return True
        is_own_package = name not in ("test", "tests") and self._is_package(path)
        return name in _NOT_SOURCE and not is_own_package

    def _is_excluded(self, path: str) -> bool:
        return bool(self.config.exclude) and _is_under(path, self.config.exclude)

    def _is_source_root(self, folder: str) -> bool:
        if self._is_package(folder):
            return False
        return (
            folder == "."
            or posixpath.basename(folder) == "src"
            or any(self._is_file(f"{folder}/{name}") for name in _PROJECT_FILES)
        )

    def _is_in_package(self, path: str) -> bool:
        return any(map(self._is_package, map(str, PurePosixPath(path).parents[:-1])))

    def _is_package(self, folder: str) -> bool:
        return self._is_file(f"{folder or '.'}/__init__.py")

    def _is_file(self, path: str) -> bool:
        return os.path.isfile(self.absolute(path))


def _is_under(path: str, patterns: tuple[str, ...]) -> bool:
    return any(
        pattern in (".", path)
        or path.startswith(f"{pattern}/")
        or fnmatchcase(path, pattern)
        or fnmatchcase(path, f"{pattern}/*")
        for pattern in patterns
    )
