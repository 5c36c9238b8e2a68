"""`getattr(import_module(TABLE[key]), key)`, where one key picks module and name.

Taken apart, a table of n rows would stand for n times n attributes.
"""

from .nodes import Attr, Call, Checked, Const, Item, Node, bare, ingredients
from .records import is_dotted_name
from .strings import Worded


def share_a_key(module_name: Node, attribute_name: Node) -> bool:
    """Whether both values depend on one key, as it stands, and on no other."""
    keys = _keys(module_name)
    return len(keys) == 1 and keys == _keys(attribute_name)


def as_key_of(module_name: Node, name: Node) -> Node | None:
    """The name as one of a table's keys, if it is just what that table was asked."""
    for node in ingredients(module_name, through_globals=False):
        match node:
            case (
                Item(key=Node() as key, base=table)
                | Call(func=Attr(name="get", base=table), args=[key])
            ) if bare(key) is bare(name):
                return Checked(name, "among", table)
    return None


def rows(modules: list[Worded], names: list[Worded]) -> tuple[str, ...]:
    """The path of each name in the module under its key; none if any has no such."""
    by_key: dict[str | None, list[str]] = {}
    for module, key in modules:
        by_key.setdefault(key, []).append(module)
    is_known = all(key and is_dotted_name(text) for text, key in modules + names)
    if not is_known or any(key not in by_key for _, key in names):
        return ()
    pairs = dict.fromkeys((m, name) for name, key in names for m in by_key[key])
    return tuple(f"{module}.{name}" for module, name in pairs)


def _keys(value: Node) -> set[Node]:
    keys: set[Node] = set()
    for node in ingredients(value, through_globals=False):
        match node:
            case Item(key=Const()):
                pass
            case Item(key=Node() as key) | Call(func=Attr(name="get"), args=[key]):
                keys.add(bare(key))
            case Checked():
                keys.add(bare(node))
            case Item() | Call():
                return set()
    return keys
