"""The annotated code that `semgrep --test` runs beside each file of rules."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import msgspec

from ..project.project import Project

_NOT_FOR_OTHER_TOOLS = "# ruff: noqa\n# fmt: off\n# mypy: ignore-errors\n"


class _Sample(msgspec.Struct, forbid_unknown_fields=True):
    fails: list[str]
    passes: list[str]
    imports: list[str] = []
    parameters: str = ""
    decorator: str = ""


@cache
def _samples() -> dict[str, _Sample]:
    text = Path(__file__).with_name("samples.yaml").read_bytes()
    return msgspec.yaml.decode(text, type=dict[str, _Sample])


def sample_for(
    project: Project, rule_ids: Mapping[str, Sequence[str]], is_brief: bool = False
) -> str:
    """`rule_ids` holds, by general rule, the ids of it or of its copies."""
    imports = sorted({name for rule in rule_ids for name in _samples()[rule].imports})
    lines = [f"import {name}" for name in imports]
    shown = slice(1 if is_brief else None)
    for rule, ids in rule_ids.items():
        sample = _samples()[rule]
        lines += ["", ""] + [f"@{sample.decorator}"] * bool(sample.decorator)
        lines.append(f"def sample_{rule.lower()}({sample.parameters}):")
        for mark, statements in ("ruleid", sample.fails), ("ok", sample.passes):
            for statement in statements[shown]:
                lines += [f"    # {mark}: {', '.join(ids)}", f"    {statement}"]
    text = _NOT_FOR_OTHER_TOOLS + "\n".join(lines) + "\n"
    return text.replace("LEGACY_NAME", min(project.banned_names, default=""))
