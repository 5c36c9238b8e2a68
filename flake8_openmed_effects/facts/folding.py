"""Constant folding: every value that a node may have, or a gap where one is unknown."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..catalog.patterns import last_name
from .nodes import (
    Attr,
    Call,
    Cell,
    Checked,
    Choice,
    Const,
    Container,
    Defined,
    Entry,
    Imported,
    Item,
    Node,
    Operation,
    Param,
    Spread,
    Typed,
    Unknown,
)
from .records import is_class_name, table_key
from .strings import (
    STRING_METHODS,
    Option,
    Strings,
    Worded,
    call_entries,
    sequence,
    text_of,
)
from .templates import HOLE

if TYPE_CHECKING:
    from .module import Module


_UNKNOWN: list[Option] = [(Unknown(), None)]
_GAP: Entry = None, Unknown()


class Folder:
    def __init__(self, module: Module) -> None:
        self._module = module
        self.strings = Strings(self)
        self._known: dict[Node, list[Option]] = {}

    def resolve(self, node: Node) -> list[Option]:
        """Constants and collections where they are known; other nodes where not."""
        if node not in self._known:
            self._known[node] = _UNKNOWN  # A value that depends on itself.
            self._known[node] = list(dict.fromkeys(self._options(node))) or _UNKNOWN
        return self._known[node]

    def worded(self, node: Node) -> list[Worded]:
        return list(dict.fromkeys([(text_of(n), key) for n, key in self.resolve(node)]))

    def texts(self, node: Node) -> list[str]:
        return list(dict.fromkeys([text_of(n) for n, _ in self.present(node)]))

    def present(self, node: Node) -> list[Option]:
        """The options other than None, which a callee would refuse."""
        options = self.resolve(node)
        return [o for o in options if not is_none(o[0])] or options

    def module_names(self, name: Node, package: Node | None) -> list[Worded]:
        packages = self.texts(package) if package else [HOLE]
        graph = self._module.graph
        return [
            (graph.absolute(text_of(option).partition(":")[0], base), key)
            for option, key in self.present(name)
            for base in packages
        ]

    def select(self, table: Container, key: Node | None) -> list[Option]:
        """The values under `key`; with no key, what iterating gives."""
        entries = self.entries(table)
        if key is None:
            is_dict = table.kind == "dict"
            return [((k or Unknown()) if is_dict else v, None) for k, v in entries]
        # A table that starts empty may be filled from anywhere.
        found: list[Option] = (
            [] if table.entries or not table.is_shared else list(_UNKNOWN)
        )
        index: dict[object, list[Node]] = {}
        for position, (name, value) in enumerate(entries):
            if table.ordered and not table.stores:
                name = Const(position)
            for option, _ in self.resolve(name) if name else _UNKNOWN:
                if isinstance(option, Const) and HOLE not in str(option.value):
                    index.setdefault(option.value, []).append(value)
                else:
                    found.append((value, None))
        for wanted, origin in self.resolve(key):
            if isinstance(wanted, Const) and HOLE not in str(wanted.value):
                found += [(value, origin) for value in index.get(wanted.value, ())]
                continue
            for known, values in index.items():
                is_own_key = isinstance(known, str) and not table.foreign
                label = table_key(str(known)) if is_own_key else None
                found += [(value, label) for value in values]
        return found

    def entries(self, table: Container, opened: set[Node] | None = None) -> list[Entry]:
        """A spread table is opened only once: many are rebuilt from themselves."""
        opened = opened or {table}
        found: list[Entry] = []
        for key, value in (*table.entries, *table.stores):
            if not isinstance(value, Spread):
                found.append((key, value))
                continue
            for inner, _ in self.resolve(value.value):
                if not isinstance(inner, Container):
                    found.append(_GAP)
                elif inner not in opened:
                    opened.add(inner)
                    found += self.entries(inner, opened)
                # A second copy of its keys adds nothing to a dictionary.
                elif table.kind != "dict" and found[-1:] != [_GAP]:
                    found.append(_GAP)
        return found

    def frozen(self, node: Node, depth: int = 0) -> Node:
        """A copy that another module's folder can read."""
        options: list[Node] = []
        for option, _ in self.resolve(node):
            if isinstance(option, Container) and depth < 4:
                entries = [
                    (key and self.frozen(key, 4), self.frozen(value, depth + 1))
                    for key, value in self.entries(option)
                ]
                option = Container(option.kind, entries, option.ordered)
                option.foreign = True
            elif not isinstance(option, Const):
                option = Unknown()
            options.append(option)
        return Choice(options)

    def _through(self, options: Iterable[Option]) -> list[Option]:
        found: list[Option] = []
        for node, key in dict.fromkeys(options):
            found += [(inner, key or own) for inner, own in self.resolve(node)]
        return found

    def _options(self, node: Node) -> list[Option]:
        if ways := self.strings.parts(node):
            return [option for parts in ways for option in self.strings.join(parts)]
        match node:
            case Checked(test="among" | "equal"):
                return self._narrowed(node)
            case Choice():
                return self._choice(node)
            case Typed():
                return self.resolve(node.value)
            case Imported():
                return self._foreign(node, node.path)
            case Attr():
                return self._attribute(node)
            case Item():
                return self._item(node.base, node.key)
            case Call():
                return self._call(node)
            case Operation(op=ast.Mult()):
                return self.strings.repeated(node)
            case Operation(op=ast.BitOr()):
                merged: list[Entry] = [
                    (None, Spread(n)) for n in (node.left, node.right)
                ]
                return [(Container("dict", merged), None)]
            case Param(default=Node() as default):
                return [(node, None), *self.resolve(default)]
        return [(node, None)]

    def _choice(self, node: Choice) -> list[Option]:
        found: list[Option] = []
        seen = {node}
        pending = [node]
        for current in pending:
            if isinstance(current, Cell) and current.scope.parent is None:
                self._module.read_writers_of(current)
            if not current.options:
                found += _UNKNOWN
            for option in current.options:
                if not isinstance(option, Choice) or isinstance(option, Checked):
                    found += self.resolve(option)
                elif option not in seen:
                    seen.add(option)
                    pending.append(option)
        return found

    def _narrowed(self, node: Checked) -> list[Option]:
        options = self.resolve(node.options[0])
        if all(isinstance(n, Const) and HOLE not in str(n.value) for n, _ in options):
            return options
        against = node.against
        allowed = (
            self._item(against, None) if node.test == "among" else self.resolve(against)
        )
        texts = [text_of(option) for option, _ in allowed]
        if any(HOLE in text for text in texts):
            return options
        return [(Const(text), table_key(text)) for text in texts]

    def _foreign(self, node: Node, path: str) -> list[Option]:
        value = None if is_class_name(path) else self._module.foreign(path)
        return self.resolve(value) if value else [(node, None)]

    def _attribute(self, node: Attr) -> list[Option]:
        module = self._module
        root: Node = node
        names: list[str] = []
        while isinstance(root, Attr):
            names.append(root.name)
            root = module.sole(root.base)
        if isinstance(root, Imported):
            return self._foreign(node, ".".join([root.path, *reversed(names)]))
        found: list[Option] = []
        for base, key in self.resolve(node.base):
            if isinstance(base, Container) and base.kind == "record":
                values = [(v, key) for v, _ in self.select(base, Const(node.name))]
                found += self._through(values) or self._fields(node)
            elif isinstance(base, Const) and node.name == "value":  # An enum's member.
                found.append((base, key))
            elif not is_none(base):
                found += self._fields(node)
        return found

    def _fields(self, node: Attr) -> list[Option]:
        cells = self._module.symbols.fields(
            self._module.typer.paths(node.base), node.name
        )
        if not cells:
            return [(node, None)]
        added = [entry for cell in cells for entry in cell.stores]
        is_set_unseen = "setattr" in self._module.words
        found = list(_UNKNOWN) * (
            is_set_unseen or node.name in self._module.graph.assigned
        )
        for option, key in self._through((c, None) for c in cells if c.options):
            if added and isinstance(option, Container):
                option = Container(option.kind, [*self.entries(option), *added])
            found.append((option, key))
        return found

    def _item(self, base: Node, key: Node | None) -> list[Option]:
        values: list[Option] = []
        for table, origin in self.present(base):
            if isinstance(table, Container):
                # In nested tables, either key may be the one that a caller passes.
                for value, own in self.select(table, key):
                    values += (value, origin or own), (value, own or origin)
            else:
                values += _UNKNOWN
        return self._through(values)

    def _call(self, node: Call) -> list[Option]:
        module, func, args = self._module, node.func, node.args
        if isinstance(func, Attr) and (folded := self._method(func, node)):
            return folded
        paths = module.typer.paths(func)
        if paths in (("os.getenv",), ("os.environ.get",)) and len(args) > 1:
            return [(node, None), *self.resolve(args[1])]
        if len(paths) != 1:
            return [(node, None)]
        is_copy = module.catalog.has("same_object", paths) and "partial" not in paths[0]
        if args and (is_copy or module.catalog.has("same_text", paths)):
            return self.resolve(args[0])
        if paths == ("builtins.dict",):
            spread: list[Entry] = [(None, Spread(argument)) for argument in args]
            return [(Container("dict", spread + call_entries(node)[len(args) :]), None)]
        callees = module.symbols.scopes(func)
        if callees and all(s.is_function and not s.is_generator for s in callees):
            if any(
                not scope.returns or module.symbols.is_wrapped(scope)
                for scope in callees
            ):
                return [(node, None)]
            return self._through((r, None) for scope in callees for r in scope.returns)
        if last_name(paths[0]).lstrip("_")[:1].isupper() and (
            isinstance(module.sole(func), Defined) or paths[0].endswith("Namespace")
        ):
            return [(self._record(node), None)]
        return [(node, None)]

    def _record(self, node: Call) -> Node:
        """An instance of a plain class of this module, as a table of its fields."""
        callee = self._module.sole(node.func)
        fields = list(callee.scope.cells) if isinstance(callee, Defined) else []
        if "__init__" in fields or "__post_init__" in fields or node.stores:
            entries: list[Entry] = [(None, Unknown())]
        else:
            entries = []
        entries += [
            (Const(f), value) for f, value in zip(fields, node.args, strict=False)
        ]
        return Container("record", entries + call_entries(node)[len(node.args) :])

    def _method(self, method: Attr, call: Call) -> list[Option]:
        name, args = method.name, call.args
        if name == "join" and len(args) == 1:
            return self.strings.joined(method.base, args[0])
        if name in ("bindparams", "columns", "execution_options"):
            return [o for o in self.resolve(method.base) if isinstance(o[0], Const)]
        if name in STRING_METHODS and not call.keywords:
            return self.strings.string_method(method, args)
        if name not in ("get", "pop", "values", "keys", "items", "copy"):
            return []
        tables = self.present(method.base)
        if not all(isinstance(table, Container) for table, _ in tables):
            return []
        if name in ("get", "pop"):
            default = args[1] if len(args) > 1 else Const(None)
            wanted = args[0] if args else Unknown()
            return self._item(method.base, wanted) + self.resolve(default)
        found: list[Option] = []
        for table, key in tables:
            assert isinstance(table, Container)
            entries = self.entries(table)
            if name == "items":
                pairs = [sequence([k or Unknown(), v]) for k, v in entries]
                found.append((sequence(pairs), key))
            elif name == "values":
                found.append((sequence([v for _, v in entries]), key))
            else:
                found.append((table, key))
        return found


def is_none(node: Node) -> bool:
    return isinstance(node, Const) and node.value is None
