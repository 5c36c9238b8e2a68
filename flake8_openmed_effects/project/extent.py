"""The few folders that stand for a project's many files."""

import posixpath
from collections.abc import Iterable, Iterator

from .layout import Layout


def top_level(layout: Layout) -> list[str]:
    """Each top-level package's folder, and each top-level module's file."""
    entries = set()
    for file in layout.checked():
        parts = file.path.split("/")
        entries.add("/".join(parts[: max(len(parts) - file.depth, 0)]) or ".")
    return sorted(entries)


def checked_entries(layout: Layout) -> list[str]:
    """The top level, narrowed to those parts of a package that are configured."""
    packages = layout.config.packages
    entries: set[str] = set()
    for top in top_level(layout):
        is_whole = not packages or not {".", *_leading_to(top)}.isdisjoint(packages)
        inside = [p for p in packages if top in (".", *_leading_to(p))]
        entries.update([top] if is_whole else inside)
    return sorted(entries)


def collapsed(paths: Iterable[str], others: Iterable[str]) -> list[str]:
    """The paths, with a folder in place of its files where it holds no other."""
    mixed = {step for path in others for step in _leading_to(path)}
    return sorted(
        {next(step for step in _leading_to(p) if step not in mixed) for p in paths}
    )


def _leading_to(path: str) -> Iterator[str]:
    parts = path.split("/")
    return (posixpath.join(*parts[: n + 1]) for n in range(len(parts)))
