"""Running ruff and Semgrep. Their messages quote source, so only places are kept."""

import json
import os
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ruff import find_ruff_bin  # type: ignore[import-untyped]

from ..project.errors import UsageError
from ..project.programs import output_of
from ..semgrep.ruleset import code_of

UNREAD = "OME001"


class Match(NamedTuple):
    """`column` counts characters from 1."""

    path: str
    line: int
    column: int
    last_line: int
    code: str
    tool: str


def run_ruff(
    tree: Path, paths: Collection[str], banned: Sequence[str]
) -> Iterator[Match]:
    """`tree` holds a copy of the files, of which `paths` may import nothing banned."""
    bans = ", ".join(f'{json.dumps(name)} = {{msg = "legacy"}}' for name in banned)
    command = [
        *(find_ruff_bin(), "check", "--isolated", "--no-cache", "--ignore-noqa"),
        *("--no-respect-gitignore", "--exit-zero", "--output-format=json"),
        *("--select=TID251", "--target-version=py314", "--config=exclude = []"),
        f"--config=lint.flake8-tidy-imports.banned-api = {{{bans}}}",
    ]
    for found in _json_from("ruff", command, tree):
        path = Path(found["filename"]).relative_to(tree).as_posix()
        line, column = found["location"]["row"], found["location"]["column"]
        if found["code"] != "TID251":
            yield Match(path, line, 1, line, UNREAD, "ruff")
        elif path in paths:
            last = found["end_location"]["row"]
            yield Match(path, line, column, last, "OME201", "ruff")


def run_semgrep(
    tree: Path, paths: Collection[str], semgrep: str, rules: Path
) -> Iterator[Match]:
    """`tree` holds a copy of `paths`, and an empty `.semgrepignore`."""
    command = [
        *(semgrep, "scan", f"--config={rules}", "--json", "--quiet"),
        *("--metrics=off", "--disable-version-check", "--no-rewrite-rule-ids"),
        *("--disable-nosem", "--no-git-ignore", "--project-root=."),
        *("--max-target-bytes=0", "--timeout=300", "."),
    ]
    report = _json_from("Semgrep", command, tree)
    for found in report["results"]:
        path, start = Path(found["path"]).as_posix(), found["start"]
        line = (tree / path).read_bytes().split(b"\n")[start["line"] - 1]
        column = len(line[: start["col"] - 1].decode(errors="replace")) + 1
        code, last = code_of(found["check_id"]), found["end"]["line"]
        yield Match(path, start["line"], column, last, code, "Semgrep")
    unread = set(paths) - {Path(path).as_posix() for path in report["paths"]["scanned"]}
    for error in report["errors"]:
        if (path := Path(error.get("path", "")).as_posix()) not in paths:
            raise UsageError("Semgrep could not run the rules; nothing was verified.")
        unread.add(path)
    for path in sorted(unread):
        yield Match(path, 1, 1, 1, UNREAD, "Semgrep")


def _json_from(tool: str, command: Sequence[str], folder: Path) -> Any:
    # Variables such as SEMGREP_BASELINE_COMMIT would narrow the scan.
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("SEMGREP_", "RUFF_", "GIT_"))
    }
    failure = f"{tool} failed to run; nothing was verified."
    try:
        return json.loads(output_of(command, folder, environment, failure))
    except ValueError:
        raise UsageError(failure) from None
