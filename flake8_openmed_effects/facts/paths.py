"""Taking a step along an access path, and back."""

from collections.abc import Iterable

from .records import UNKNOWN, Paths, is_computed

_MAX_PATH = 600
_MANY_PATHS = 64
_MAX_PATHS = 448
_VAGUE = (UNKNOWN, "builtins.", "typing.")
_COLLECTIONS = ("builtins.", "collections.")
COLLECTION_READS = {".get": "", ".pop": "", ".setdefault": "", ".values": "<>"}
COLLECTION_READS |= {".items": "<><>", ".copy": "<>"}
# An agent's run context holds one value, under either of these names.
_HELD = (".deps", ".context")


def extend(path: str, step: str) -> str | None:
    """The path one step on, or None if the step leaves a collection's items.

    A lambda holds its result as a collection does, so a call takes an item out too.
    """
    if path.endswith("<>") and step != "<>":
        if step in ("[]", "()") or (step in _HELD and not path.startswith("builtins.")):
            return path[:-2]
        return path + step if step in COLLECTION_READS else None
    if step == "()" and "<>." in path:
        items, _, method = path.rpartition("<>")
        if method in COLLECTION_READS:
            return items + COLLECTION_READS[method]
    if len(path) > _MAX_PATH:  # The ends of a long chain say all that matters.
        middle = path.find(".", _MAX_PATH // 3)
        path = path[:middle] + path[path.find(".", len(path) - _MAX_PATH // 3) :]
    return path + step


def extend_all(paths: Iterable[str], step: str) -> list[str]:
    return [longer for path in paths if (longer := extend(path, step))]


def thinned(paths: Paths) -> Paths:
    """Of very many, those that the catalog can tell apart; the rest become unknown."""
    if len(paths) <= _MANY_PATHS:
        return paths
    telling = [p for p in paths if not p.startswith(_VAGUE) or is_computed(p)]
    telling.sort(key=_steps_taken)
    # A registry has many short paths; many long ones come from chains on the unknown.
    short = [path for path in telling[_MANY_PATHS:] if _steps_taken(path) <= 2]
    return (*telling[:_MANY_PATHS], *short[:_MAX_PATHS], UNKNOWN)


def _steps_taken(path: str) -> int:
    return path.count("(") + path.count("[")


def telling_items(paths: Paths) -> Paths:
    """Where a collection's items are known, its own class adds nothing about them."""
    if not any(path.endswith("<>") for path in paths):
        return paths
    return tuple(p for p in paths if "<>" in p or not p.startswith(_COLLECTIONS))


def split(path: str) -> tuple[str, str]:
    """A path without its last step, and that step."""
    if path.endswith(("()", "[]", "<>")):
        return path[:-2], path[-2:]
    cut = max(path.rfind("."), path.rfind(":"))
    return (path[:cut], path[cut:]) if cut > 0 else (path, "")
