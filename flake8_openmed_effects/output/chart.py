"""The capability map as text, JSON or a Mermaid diagram."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ..project.capabilities import UNREVIEWED, Capability
from .data import dump
from .text import Page, plural, summarise

_SHOWN_UNRESOLVED = 3
# Past this many boxes a diagram is drawn with one box for each module.
_MAX_BOXES = 14
_CLASS_STYLES = {
    "governed": "fill:#d7f0dc,stroke:#2e7d32",
    "operational": "fill:#e3ecf7,stroke:#33608f",
    "legacy_explicit_opt_in": "fill:#fdeccb,stroke:#b26a00",
    UNREVIEWED: "fill:#fadbd8,stroke:#c62828",
}


def show_map(page: Page, capabilities: Sequence[Capability]) -> None:
    for each in capabilities:
        kind = each.entry.kind + " (read-only)" * each.entry.is_read_only
        page.line(
            f"{kind} ",
            ("bold", each.entry.name),
            ("dim", f"  {page.place(each.path, each.line)}"),
        )
        for reached in each.reached:
            style = "red" if reached.classification == UNREVIEWED else "green"
            effects = summarise(reached.effects)
            page.line(
                "  ",
                (style, reached.classification),
                f"  {reached.name}  ",
                ("cyan", effects),
            )
        if not each.reached:
            page.line("  no effect found")
        if each.unresolved:
            places = [page.place(hop.path, hop.line) for hop in each.unresolved]
            shown = list(dict.fromkeys(places))[:_SHOWN_UNRESOLVED]
            calls = plural(len(places), "unresolved call")
            more = ", ..." * (len(set(places)) > len(shown))
            page.line(
                (
                    "dim",
                    f"  the proof ends at {calls}: {', '.join(shown)}{more}",
                )
            )
        page.line()
    page.line(f"{plural(len(capabilities), 'handler')}.")


def map_json(capabilities: Sequence[Capability]) -> str:
    handlers = [
        {
            "kind": each.entry.kind,
            **_named(each.entry.name),
            "path": each.path,
            "line": each.line,
            "read_only": each.entry.is_read_only,
            "reaches": [
                {
                    **_named(reached.name),
                    "classification": reached.classification,
                    "effects": reached.effects,
                    "chain": [hop._asdict() for hop in reached.chain],
                }
                for reached in each.reached
            ],
            "unresolved": [hop._asdict() for hop in each.unresolved],
        }
        for each in capabilities
    ]
    return dump({"handlers": handlers})


def map_mermaid(capabilities: Sequence[Capability]) -> str:
    """Only what lies between a handler and an effect, with plain relays left out."""
    boxes: dict[str, tuple[list[str], str]] = {}
    edges: dict[tuple[str, str], int] = {}
    by_module = (
        len({r.name for each in capabilities for r in each.reached}) > _MAX_BOXES
    )
    for each in capabilities:
        start = f"{each.entry.kind} {each.entry.name}"
        note = [f"{plural(len(each.unresolved), 'unresolved call')}"] * bool(
            each.unresolved
        )
        boxes[start] = (
            [each.entry.kind, *reversed(each.entry.name.split(":")), *note],
            "handler",
        )
        if by_module:
            _add_modules(each, start, boxes, edges)
        else:
            _add_functions(each, start, boxes, edges)
    ids = {name: f"n{number}" for number, name in enumerate(boxes)}
    lines = ["flowchart LR"]
    for name, (label, style) in boxes.items():
        text = "<br/>".join(map(_escaped, label))
        lines.append(f'  {ids[name]}["{text}"]:::{style}')
    for (source, target), calls in edges.items():
        arrow = "-->" if calls <= 1 else f"-. {calls} calls .->"
        lines.append(f"  {ids[source]} {arrow} {ids[target]}")
    styles = {
        **_CLASS_STYLES,
        "handler": "fill:#fff,stroke:#111,stroke-width:2px",
        "relay": "fill:#f4f4f4,stroke:#999",
    }
    lines += [f"  classDef {name} {style},color:#111" for name, style in styles.items()]
    return "\n".join(lines) + "\n"


Boxes = dict[str, tuple[list[str], str]]
Edges = dict[tuple[str, str], int]


def _add_functions(each: Capability, start: str, boxes: Boxes, edges: Edges) -> None:
    routes = [
        [f"{hop.module}:{hop.function}" for hop in r.chain] + [r.name]
        for r in each.reached
    ]
    forks = Counter(
        a for a, _ in {pair for route in routes for pair in pairwise(route)}
    )
    for reached in each.reached:
        label = [
            *reversed(reached.name.split(":")),
            summarise(reached.effects),
            reached.classification,
        ]
        boxes[reached.name] = label, reached.classification
    for route in routes:
        previous, calls = start, 0
        for name in route[1:] or route:
            calls += 1
            if name in boxes or forks[name] > 1:
                boxes.setdefault(name, (list(reversed(name.split(":"))), "relay"))
                edges.setdefault((previous, name), calls)
                previous, calls = name, 0


def _add_modules(each: Capability, start: str, boxes: Boxes, edges: Edges) -> None:
    for module in dict.fromkeys(r.name.partition(":")[0] for r in each.reached):
        inside = [r for r in each.reached if r.name.partition(":")[0] == module]
        kinds = sorted({kind for reached in inside for kind in reached.effects})
        classes = [
            name
            for name in _CLASS_STYLES
            if any(r.classification == name for r in inside)
        ]
        label = [
            f"{module}: {plural(len(inside), 'function')}",
            ", ".join(kinds),
            ", ".join(classes),
        ]
        key = f"{module} {label}"
        boxes[key] = label, classes[-1]
        edges[start, key] = min(len(reached.chain) for reached in inside)


def _named(name: str) -> dict[str, str]:
    module, _, function = name.rpartition(":")
    return {"module": module, "function": function}


def _escaped(text: str) -> str:
    """Mermaid reads Markdown and HTML in a label, and its own entities as text."""
    return "".join(c if c.isalnum() or c in " .,-" else f"#{ord(c)};" for c in text)
