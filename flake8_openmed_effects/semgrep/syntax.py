"""Semgrep's rule syntax, and the YAML that holds it."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import yaml

Formula = dict[str, Any]

# In a longer file Semgrep's regexes can give up silently, so none is skipped.
_TOO_LONG = "(.{60000}){3}"

ANY_CALL = "$CALL(...)"


def pattern(code: str) -> Formula:
    return {"pattern": code}


def all_of(*parts: Formula) -> Formula:
    return {"patterns": list(parts)}


def any_of(parts: Iterable[Formula]) -> Formula:
    options = list(parts)
    return options[0] if len(options) == 1 else {"pattern-either": options}


def any_pattern(*codes: str) -> Formula:
    return any_of(map(pattern, codes))


def inside(outer: Formula | str) -> Formula:
    return {"pattern-inside": outer}


def focus(variable: str) -> Formula:
    return {"focus-metavariable": variable}


def spelled(variable: str, regex: str) -> Formula:
    return {"metavariable-regex": {"metavariable": variable, "regex": regex}}


def choice(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(set(map(re.escape, words))))})"


def named(variable: str, names: Iterable[str]) -> Formula:
    return spelled(variable, f"^(?x){spaced(map(re.escape, names))}$")


def in_file_with(*regexes: str) -> Formula:
    """True of the whole file or of none of it, which lets Semgrep skip it unparsed."""
    wanted = " ".join(rf"(?=.*?\b(?=\w\w){regex})" for regex in regexes)
    return inside({"pattern-regex": rf"(?sx)\A({_TOO_LONG} | {wanted}).*"})


def any_word(words: Iterable[str]) -> str:
    return rf"{spaced(map(re.escape, words))}\b"


def spaced(regexes: Iterable[str]) -> str:
    """A choice for a verbose regex, which YAML can fold."""
    return f"({' | '.join(sorted(set(regexes)))})"


def string_matching(regex: str) -> str:
    return f'"=~/{regex}/"'


class Shared(dict[str, Any]):
    """A part that is written once, under an anchor with this name."""

    def __init__(self, name: str, content: Formula) -> None:
        super().__init__(content)
        self.name = name


@dataclass(frozen=True)
class SharedText:
    name: str
    text: str


class _Dumper(yaml.SafeDumper):
    """Anchors say what they stand for, and stay the same as rules come and go."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._names: dict[yaml.Node, str] = {}

    def ignore_aliases(self, data: object) -> bool:
        return not isinstance(data, Shared | SharedText)

    def generate_anchor(self, node: yaml.Node) -> str:
        return self._names[node]

    def shared(self, part: Shared | SharedText) -> yaml.Node:
        node = (
            self.represent_dict(part)
            if isinstance(part, Shared)
            else self.text(part.text)
        )
        self._names[node] = part.name
        return node

    def items(self, items: list[Any]) -> yaml.Node:
        is_one_word = len(items) == 1 and isinstance(items[0], str)
        return self.represent_sequence("tag:yaml.org,2002:seq", items, is_one_word)

    def text(self, text: str) -> yaml.Node:
        style = "|" if "\n" in text else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(Shared, _Dumper.shared)
_Dumper.add_representer(SharedText, _Dumper.shared)
_Dumper.add_representer(list, _Dumper.items)
_Dumper.add_representer(str, _Dumper.text)


def as_yaml(rules: list[Formula]) -> str:
    return yaml.dump(
        {"rules": rules}, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=88
    )


def as_json(rules: list[Formula]) -> str:
    """With nothing shared: longer, but Semgrep loads it faster."""
    return json.dumps(
        {"rules": rules}, default=lambda shared: shared.text, ensure_ascii=False
    )
