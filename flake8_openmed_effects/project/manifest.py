"""`effect_paths.json`: version 1 is read, version 2 is read and written."""

import json
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

from msgspec import Struct

from .files import InvalidFile, line_at, quoted, read_text, replace_file, syntax_problem

VERSION = 2
LEGACY = "legacy_explicit_opt_in"
CLASSIFICATIONS = ("governed", LEGACY, "operational")

# A module and a function in it.
Owner = tuple[str, str]

_ROW_KEYS: dict[int, tuple[str, ...]] = {1: ("module", "function", "classification")}
_ROW_KEYS[2] = (*_ROW_KEYS[1], "effects", "reason")
_TOKENS = re.compile(r'"(?>(?:[^"\\]++|\\.)*)"|[{}]|,\s*[\]}]')


class Row(Struct, frozen=True):
    classification: str
    # None in version 1, where a row covers whatever its function does.
    effects: dict[str, int] | None = None
    reason: str = ""
    line: int = 1


class Manifest(Struct):
    version: int = VERSION
    rows: dict[Owner, Row] = {}


class _Object(dict[str, Any]):
    repeated: str | None = None


def read_manifest(path: Path, kinds: Collection[str]) -> Manifest:
    text = read_text(path)
    document = _decode(text)
    if not isinstance(document, _Object):
        raise InvalidFile("it must be an object with `schema_version` and `paths`")
    if problem := _key_problem(document, ("schema_version", "paths")):
        raise InvalidFile(f"it {problem}")
    version = document["schema_version"]
    if type(version) is not int or version not in _ROW_KEYS:
        raise InvalidFile("`schema_version` must be the number 1 or 2 for this release")
    if not isinstance(document["paths"], list):
        raise InvalidFile("`paths` must be a list")
    manifest = Manifest(version)
    lines = iter(_row_lines(text))
    for number, entry in enumerate(document["paths"], 1):
        line = next(lines, 1) if isinstance(entry, _Object) else 1
        problem = _row_problem(entry, version, kinds)
        if not problem and (entry["module"], entry["function"]) in manifest.rows:
            problem = "repeats an earlier row"
        if problem:
            raise InvalidFile(f"row {number} {problem}", line)
        effects = dict(entry["effects"]) if version > 1 else None
        row = Row(entry["classification"], effects, entry.get("reason", ""), line)
        manifest.rows[entry["module"], entry["function"]] = row
    return manifest


def write_manifest(path: Path, manifest: Manifest) -> None:
    rows = [
        {
            "module": module,
            "function": function,
            "classification": row.classification,
            "effects": dict(sorted((row.effects or {}).items())),
        }
        | ({"reason": row.reason} if row.reason else {})
        for (module, function), row in sorted(manifest.rows.items())
    ]
    text = json.dumps(
        {"schema_version": VERSION, "paths": rows}, indent=2, ensure_ascii=False
    )
    # Keeping the line ends keeps the change as small as the decision.
    newline = "\r\n" if path.is_file() and b"\r\n" in path.read_bytes() else "\n"
    replace_file(
        path, f"{text}\n".replace("\n", newline).encode(errors="backslashreplace")
    )


def _decode(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        problem = syntax_problem(text, error.lineno, "JSON")
        for token in _TOKENS.finditer(text, 0, error.pos + 200):
            if token[0].startswith(",") and "marker" not in problem.reason:
                line = line_at(text, token.start())
                problem = InvalidFile(f"line {line} ends with a trailing comma", line)
                break
        raise problem from None
    except (ValueError, RecursionError):
        raise InvalidFile(
            "it holds a number or a nesting past any manifest's"
        ) from None


def _object(pairs: list[tuple[str, Any]]) -> _Object:
    made = _Object()
    for key, value in pairs:
        if key in made:
            made.repeated = key
        made[key] = value
    return made


def _row_lines(text: str) -> list[int]:
    lines, depth, line, counted = [], 0, 1, 0
    for token in _TOKENS.finditer(text):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if token[0] == "{" and depth == 2:
            line += text.count("\n", counted, token.start())
            counted = token.start()
            lines.append(line)
    return lines


def _key_problem(entry: _Object, keys: tuple[str, ...]) -> str | None:
    if entry.repeated is not None:
        return f"has the key {quoted(entry.repeated)} twice"
    if unknown := [key for key in entry if key not in keys]:
        return f"has the unknown key {quoted(unknown[0])}"
    missing = [key for key in keys if key not in entry and key != "reason"]
    return f"lacks `{missing[0]}`" if missing else None


def _row_problem(entry: object, version: int, kinds: Collection[str]) -> str | None:
    if not isinstance(entry, _Object):
        return "is not an object"
    if problem := _key_problem(entry, _ROW_KEYS[version]):
        return problem
    if not isinstance(entry["module"], str) or not entry["module"]:
        return "has a `module` that is not a name"
    function = entry["function"]
    if not isinstance(function, str) or not all(
        p.isidentifier() for p in function.split(".")
    ):
        return "has a `function` that is not a name"
    if entry["classification"] not in CLASSIFICATIONS:
        return f"has a `classification` other than {', '.join(CLASSIFICATIONS)}"
    if not isinstance(entry.get("reason", ""), str):
        return "has a `reason` that is not text"
    return _effects_problem(entry["effects"], kinds) if version > 1 else None


def _effects_problem(effects: object, kinds: Collection[str]) -> str | None:
    if not isinstance(effects, _Object):
        return "has `effects` that are not an object"
    if effects.repeated is not None:
        return f"has the effect {quoted(effects.repeated)} twice"
    for kind, count in effects.items():
        if kind not in kinds:
            return f"has the unknown effect {quoted(kind)}"
        if type(count) is not int or count < 1:
            return f"has a count for `{kind}` that is not a whole number above 0"
    return None
