"""The `[tool.openmed-effects]` table."""

import os
import posixpath
import re
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any

from msgspec import Struct

from ..catalog import Policy
from ..facts.records import is_dotted_name
from .files import InvalidFile, line_at, quoted, read_text, syntax_problem

FILE_NAME = "pyproject.toml"
TABLE = "openmed-effects"
DEFAULT_MANIFEST = "effect_paths.json"

_OPENMED: dict[str, Any] = {
    "packages": ["openmed"],
    "manifest": "scripts/security/effect_paths.json",
    "writers": ["write_omop_duckdb"],
    "surfaces": [
        "openmed.mcp.server",
        "openmed.mcp.tool_registry",
        "openmed.service.app",
        "openmed.cli.main",
        "openmed.service.journey_workflows",
        "openmed.agent.workflows",
    ],
}
_KEYS = (
    *("preset", "packages", "tests", "exclude", "manifest", "surfaces", "writers"),
    *("legacy", "tenant", "sources", "sinks", "sanitisers"),
)


class Config(Struct, frozen=True):
    """Paths are relative to `root`, with forward slashes. Empty means the default."""

    root: Path
    packages: tuple[str, ...] = ()
    tests: tuple[str, ...] = ("tests",)
    exclude: tuple[str, ...] = ()
    manifest: str = DEFAULT_MANIFEST
    surfaces: tuple[str, ...] = ()
    # Each is `module:function`.
    scripts: tuple[str, ...] = ()
    policy: Policy = Policy()
    # Whether the project has taken up the gate, by a table or a manifest.
    is_adopted: bool = False
    # Why the table could not be used, and on which line. The rest is then default.
    problem: tuple[int, str] | None = None


def find_root(start: Path) -> Path:
    start = Path(os.path.abspath(start))
    return next(
        (p for p in (start, *start.parents) if (p / FILE_NAME).is_file()), start
    )


def load_config(root: Path) -> Config:
    try:
        text = read_text(root / FILE_NAME) if (root / FILE_NAME).exists() else ""
        return _Reader(root, text).config()
    except InvalidFile as problem:
        return Config(root, is_adopted=True, problem=(problem.line, problem.reason))


class _Reader:
    def __init__(self, root: Path, text: str) -> None:
        self._root = root
        self._text = text

    def config(self) -> Config:
        document = self._document()
        tools = self._table(document, "tool")
        near = [k for k in tools if k != TABLE and k.lower().replace("_", "-") == TABLE]
        if near:
            raise self._wrong(near[0], f"the table must be spelled [tool.{TABLE}]")
        own = self._table(tools, TABLE, _KEYS)
        if own.get("preset", "openmed") != "openmed":
            raise self._wrong("preset", '`preset` can only be "openmed"')
        is_openmed = (self._root / "openmed").is_dir() and (
            self._root / _OPENMED["manifest"]
        ).is_file()
        preset = _OPENMED if "preset" in own or is_openmed else {}
        table = preset | own
        legacy = self._table(own, "legacy", ("modules", "names"))
        tenant = self._table(own, "tenant", ("column", "tables"))
        if tenant and not (tenant.get("column") and tenant.get("tables")):
            raise self._wrong("tenant", "`tenant` needs both `column` and `tables`")
        manifest = self._paths(
            {"manifest": [self._string(table, "manifest")]}, "manifest"
        )
        config_manifest = manifest[0] if "manifest" in table else DEFAULT_MANIFEST
        scripts = self._table(self._table(document, "project"), "scripts").values()
        return Config(
            root=self._root,
            packages=self._paths(table, "packages"),
            tests=self._paths(table, "tests") if "tests" in table else ("tests",),
            exclude=self._paths(table, "exclude"),
            manifest=config_manifest,
            surfaces=self._names(preset, "surfaces") + self._names(own, "surfaces"),
            scripts=tuple(str(s).partition("[")[0].replace(" ", "") for s in scripts),
            policy=Policy(
                writers=self._names(preset, "writers") + self._names(own, "writers"),
                legacy_modules=self._names(legacy, "modules"),
                legacy_names=self._names(legacy, "names", dotted=False),
                tenant_column=self._string(tenant, "column"),
                tenant_tables=self._names(tenant, "tables"),
                sources=self._names(own, "sources"),
                sinks=self._names(own, "sinks"),
                sanitisers=self._names(own, "sanitisers"),
            ),
            is_adopted=TABLE in tools or (self._root / config_manifest).exists(),
        )

    def _document(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self._text)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            place = re.search(r"line (\d+), column \d+\)$", str(error))
            line = (
                int(place[1])
                if place
                else line_at(self._text, len(self._text.rstrip()))
            )
            raise syntax_problem(self._text, line, "TOML") from None

    def _table(
        self, outer: dict[str, Any], key: str, known: Collection[str] | None = None
    ) -> dict[str, Any]:
        table = outer.get(key, {})
        if not isinstance(table, dict):
            raise self._wrong(key, f"`{key}` must be a table")
        for name in table if known is not None else ():
            if known is not None and name not in known:
                from difflib import get_close_matches

                nearest = get_close_matches(name, known, n=1, cutoff=0)[0]
                reason = f"unknown key {quoted(name)}; did you mean `{nearest}`?"
                raise self._wrong(name, reason)
        return table

    def _string(self, table: dict[str, Any], key: str) -> str:
        value = table.get(key, "")
        if not isinstance(value, str):
            raise self._wrong(key, f"`{key}` must be a string")
        return value

    def _strings(self, table: dict[str, Any], key: str) -> list[str]:
        values = table.get(key, [])
        if not isinstance(values, list) or not all(isinstance(v, str) for v in values):
            raise self._wrong(key, f"`{key}` must be a list of strings")
        if key in ("packages", "surfaces") and key in table and not values:
            raise self._wrong(key, f"`{key}` is empty; leave it out for the default")
        return values

    def _names(
        self, table: dict[str, Any], key: str, dotted: bool = True
    ) -> tuple[str, ...]:
        names = self._strings(table, key)
        for position, name in enumerate(names, 1):
            if (
                not is_dotted_name(name)
                or "" in name.split(".")
                or ("." in name and not dotted)
            ):
                shape = "a dotted Python name" if dotted else "a Python name"
                raise self._wrong(key, f"entry {position} of `{key}` is not {shape}")
        return tuple(names)

    def _paths(self, table: dict[str, Any], key: str) -> tuple[str, ...]:
        paths = [
            posixpath.normpath(p.replace("\\", "/")) for p in self._strings(table, key)
        ]
        if any(os.path.isabs(path) or "\0" in path for path in paths):
            raise self._wrong(key, f"`{key}` must be relative to {FILE_NAME}")
        return tuple(paths)

    def _wrong(self, key: str, reason: str) -> InvalidFile:
        return InvalidFile(reason, _line_of(self._text, key))


def key_line(root: Path, key: str) -> int:
    """Where a key of our table stands, for a finding about its value."""
    try:
        return _line_of(read_text(root / FILE_NAME), key)
    except InvalidFile:
        return 1


def _line_of(text: str, key: str) -> int:
    start = max(text.find(f"tool.{TABLE}"), 0)
    found = re.compile(rf"(?<![\w-]){re.escape(key)}[\"']?\s*[=\].]").search(
        text, start
    )
    return line_at(text, found.start() if found else start)
