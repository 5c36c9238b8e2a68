"""The rules of one project, each with the files that it applies to."""

import hashlib
import json
import posixpath
import re
from collections.abc import Iterable
from functools import cached_property

from ..project.extent import checked_entries, collapsed
from ..project.layout import SourceFile
from ..project.project import Project
from ..project.reach import Reach
from ..rules.codes import RULES, explanations
from .effects import effect_calls
from .exemptions import exempt_in, exemptions
from .flows import flow_rules
from .legacy import legacy_imports, legacy_names
from .samples import sample_for
from .syntax import Formula, Shared, SharedText, all_of, as_json, as_yaml

HEADER = "# Written by `openmed-effects rules`. Run it again instead of editing this.\n"

# Semgrep reads a stub as Python, while the gate, flake8 and pytest pass it by.
_SAMPLE_SUFFIX = ".pyi"
_FOLLOWING_ALIASES = Shared("options", {"symbolic_propagation": True})


class Ruleset:
    """`prefix` is where the project lies under the folder at which globs anchor."""

    def __init__(
        self, project: Project, files: Iterable[SourceFile], prefix: str = ""
    ) -> None:
        self._project = project
        self._prefix = prefix
        self._calls = {
            name: Shared(f"{name}-calls", calls)
            for name, calls in effect_calls(project.catalog).items()
        }
        self._exempt = {file.path: exempt_in(project, file) for file in sorted(files)}
        self._headings = {code: _heading(code) for code in RULES}

    def rules(self) -> list[Formula]:
        return [*self._general.values(), *self._per_file]

    def files(self) -> dict[str, str]:
        """The text of each file of rules, and of its sample, by name."""
        groups: dict[str, list[Formula]] = {}
        for name, rule in self._general.items():
            groups.setdefault(code_of(name), []).append(rule)
        if self._per_file:
            groups["exemptions"] = self._per_file
        texts = {}
        for name, rules in groups.items():
            ids: dict[str, list[str]] = {}
            for rule in rules:
                ids.setdefault(rule["id"].partition("-")[0], []).append(rule["id"])
            sample = sample_for(self._project, ids, is_brief=name not in RULES)
            # Semgrep is slow to load anchors, so only the long file keeps them.
            written = json.loads(as_json(rules))["rules"] if name in RULES else rules
            texts[f"{name}.yaml"] = HEADER + as_yaml(written)
            texts[name + _SAMPLE_SUFFIX] = HEADER + sample
        return texts

    @cached_property
    def reached(self) -> set[str]:
        """The paths of the checked files that a surface can load."""
        modules = Reach(self._project).modules
        return {f.path for f in self._project.layout.checked() if f.module in modules}

    @cached_property
    def _general(self) -> dict[str, Formula]:
        project = self._project
        checked = {file.path for file in project.layout.checked()}
        rules = {}
        for name, calls in self._calls.items():
            apart = [path for path, names in self._exempt.items() if name in names]
            search = {"options": _FOLLOWING_ALIASES, **all_of(calls)}
            rules[name] = self._paths(checked, apart) | search
        rules["OME201"] = self._paths(self.reached) | legacy_imports(project)
        if project.banned_names:
            rules["OME202"] = self._paths(self.reached) | legacy_names(project)
        for code, flow in flow_rules(project.catalog).items():
            rules[code] = self._paths(checked) | flow
        return {
            name: {"id": name, **self._headings[code_of(name)], **rule}
            for name, rule in rules.items()
        }

    @cached_property
    def _per_file(self) -> list[Formula]:
        """A pattern cannot ask which file it is in, so a file needs its own rule."""
        return [
            {
                "id": f"{name}-{_slug(path)}",
                "paths": {"include": [self._glob(path)]},
                **self._headings[code_of(name)],
                "options": _FOLLOWING_ALIASES,
                **all_of(self._calls[name], *exemptions(reasons)),
            }
            for path, exempt in self._exempt.items()
            for name, reasons in sorted(exempt.items())
            if name in self._calls
        ]

    def _paths(self, wanted: set[str], apart: Iterable[str] = ()) -> Formula:
        """Folders are included and files left out, so that a new file is covered."""
        layout = self._project.layout
        entries = checked_entries(layout)
        folders = [self._glob(e) for e in entries if not e.endswith(".py")]
        include = [self._glob(entry) for entry in entries if entry.endswith(".py")]
        include += (posixpath.join(folder, "**/*.py") for folder in folders)
        unwanted = collapsed(layout.files.keys() - wanted, wanted)
        exclude = [posixpath.join(folder, "**/.*") for folder in folders]
        exclude += map(self._glob, (*unwanted, *apart))
        return {"paths": {"include": include, "exclude": exclude}}

    def _glob(self, path: str) -> str:
        anchored = posixpath.normpath(posixpath.join("/", self._prefix, path))
        literal = re.sub(r"[*?[]", r"[\g<0>]", anchored)
        return "".join(c if c.isprintable() and c != "\\" else "?" for c in literal)


def code_of(rule_id: str) -> str:
    return rule_id[: len("OME000")]


def _heading(code: str) -> Formula:
    rule = RULES[code]
    metadata = {"code": code, "cwe": f"CWE-{rule.cwe}", "category": "security"}
    message = f"{code} {rule.title}. {explanations()[code].advice}"
    return {
        "languages": ["python"],
        "severity": "ERROR",
        "message": SharedText(f"{code}-message", message),
        "metadata": Shared(f"{code}-metadata", metadata),
    }


def _slug(path: str) -> str:
    """A rule's id allows few characters; a digest keeps odd names apart."""
    stem = path.removesuffix(".py")
    slug = re.sub(r"\W", "-", stem, flags=re.ASCII)
    if slug.replace("-", "/") == stem:
        return slug
    return f"{slug}--{hashlib.sha256(ascii(path).encode()).hexdigest()[:8]}"
