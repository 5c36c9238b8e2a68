"""What assignments and calls put into values that already exist."""

import ast

from .names import Binding
from .narrowing import Narrowing
from .nodes import (
    Attr,
    Call,
    Const,
    Container,
    Defined,
    Imported,
    Item,
    Node,
    Param,
    Spread,
    Typed,
    Unknown,
    bare,
    instance_of,
    keep,
    leaves,
)
from .scopes import Scope

_ADDS_ONE = frozenset({"append", "appendleft", "add", "insert", "write", "put_nowait"})
_ADDS_MANY = frozenset({"extend", "update", "writelines"})


class Mutations(Narrowing):
    def store(self, holder: Node, key: Node | None, value: Node) -> None:
        """Note that `value` is now inside `holder`, and so inside what holds that."""
        pending = [(holder, key, value)]
        seen = set()
        while pending:
            holder, key, value = pending.pop()
            for leaf in leaves(holder):
                if leaf in seen or isinstance(leaf, Const | Imported | Defined):
                    continue
                seen.add(leaf)
                if leaf.home is not None:
                    self.graph.is_table_changed = True
                    part_of = Container("part", [(key, value)])
                    self.graph.bindings.append(Binding(leaf.home, part_of))
                if isinstance(leaf, Typed):
                    pending.append((leaf.value, key, value))
                elif isinstance(leaf, Attr) and (owner := instance_of(leaf.base)):
                    keep(owner.cell(leaf.name), key, value)
                    self.graph.bindings.append(Binding(owner.cell(leaf.name), value))
                else:
                    keep(leaf, key, value)
                    if isinstance(leaf, Attr | Item):
                        part = Const(leaf.name) if isinstance(leaf, Attr) else leaf.key
                        pending.append(
                            (leaf.base, part, Container("part", [(key, value)]))
                        )

    def _assign_attribute(self, holder: Node, name: str, value: Node) -> None:
        if owner := instance_of(holder):
            self.give(owner.cell(name), value)
        else:
            self.graph.assigned.setdefault(name, []).append((holder, value))
            self.store(holder, Const(name), value)
            if owner := _made_by_own_class(holder):
                self.give(owner.cell(name), value)

    def _note_lending(self, call: Call, written: ast.Call) -> None:
        """A function may fill a list that it is given, or run a callback."""
        if isinstance(call.func, Imported) and call.func.path.startswith("builtins."):
            return
        for position, argument in enumerate(call.args):
            if isinstance(argument, Container) and argument.kind != "tuple":
                if isinstance(written.args[position], ast.Name):
                    keep(argument, None, Unknown())
        # The second of two parameters is where a boundary adapter has `dispatch`.
        if len(call.args) == 1 and isinstance(only := bare(call.args[0]), Param):
            params = [param for param in self.scope.params if param.instance_of is None]
            if params[1:] == [only]:
                self._note_param_call(only)

    def _note_param_call(self, param: Param) -> None:
        self.param_calls.append((param.name, self.conditions))
        self.state.called |= {self.param_calls[-1]}

    def _note_mutation(self, method: Attr, call: Call) -> None:
        is_queued = method.name == "put" and len(call.args) == 1 and not call.keywords
        if is_queued or (method.name in _ADDS_ONE and call.args):
            self.store(method.base, None, call.args[-1])
        elif method.name == "setdefault" and len(call.args) == 2:
            self.store(method.base, *call.args)
        elif method.name in _ADDS_MANY:
            for argument in call.args:
                self.store(method.base, None, Spread(argument))
            for name, value in call.keywords:
                key = Const(name) if name else None
                self.store(method.base, key, value if name else Spread(value))


def _made_by_own_class(node: Node) -> Scope | None:
    """The class, if `node` is `cls()`, a `__new__` or the likes of `cls._instance`."""
    match bare(node):
        case Call(func=Attr(name="__new__"), args=[made_by, *_]) | Call(func=made_by):
            return instance_of(made_by)
        case Attr(base=holder, name=name) if name.endswith("instance"):
            return instance_of(holder)
    return None
