"""The cache of facts, in the user's cache folder. A fault in it only costs time."""

import os
import sys
import zlib
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

from msgspec import MsgspecError, msgpack

from .. import __version__
from .files import replace_file

T = TypeVar("T")

ENVIRONMENT = "OPENMED_EFFECTS_CACHE_DIR"


def digest(content: bytes) -> bytes:
    return sha256(content).digest()[:20]


class Cache:
    """One project's cached values. `context` is all else that they depend on."""

    def __init__(self, root: Path, context: object, writable: bool = True) -> None:
        self._folder = _location() / digest(os.fsencode(root)).hex()[:24]
        self._key = digest(_tool_version() + ascii(context).encode())
        self._writable = writable
        # A pull request could forge a cache that lies in the tree being checked.
        self._is_safe = not Path(os.path.realpath(self._folder)).is_relative_to(
            os.path.realpath(root)
        )

    def read(self, name: str, shape: type[T]) -> T | None:
        with suppress(OSError, MsgspecError, ValueError):
            content = memoryview(
                self._path(name).read_bytes() if self._is_safe else b""
            )
            if content[:24] == self._header(content[24:]):
                return msgpack.decode(content[24:], type=shape)
        return None

    def write(self, name: str, value: object) -> None:
        if self._writable and self._is_safe:
            with suppress(OSError, UnicodeError):
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                content = msgpack.encode(value)
                replace_file(
                    self._path(name), self._header(content) + content, durable=False
                )

    def _header(self, content: bytes | memoryview) -> bytes:
        return self._key + zlib.crc32(content).to_bytes(4)

    def _path(self, name: str) -> Path:
        return self._folder / digest(os.fsencode(name)).hex()[:24]


def _location() -> Path:
    if chosen := os.environ.get(ENVIRONMENT):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("openmed-effects", appauthor=False)


@cache
def _tool_version() -> bytes:
    """An install from git keeps its version number, so the code itself is hashed."""
    package = Path(__file__).parents[1]
    hashed = sha256(f"{__version__} {sys.version}".encode())
    for folder in "catalog", "catalog/data", "facts", "project":
        for name in sorted(os.listdir(package / folder)):
            if name.endswith((".py", ".yaml")):
                hashed.update((package / folder / name).read_bytes())
    sqlglot = find_spec("sqlglot")
    if sqlglot and sqlglot.origin:
        with suppress(OSError):
            hashed.update(Path(sqlglot.origin).with_name("_version.py").read_bytes())
    return hashed.digest()
