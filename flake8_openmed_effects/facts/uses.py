"""Finding the calls and mentions that may be effects."""

import ast
from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from ..catalog.model import Proof
from ..catalog.patterns import expand, last_name, matches, root_name
from .arguments import given
from .calls import with_bound_arguments
from .effects import effects_of, looks_like_writer
from .interest import Interest
from .marks import unscoped_sql
from .module import Module
from .nodes import Attr, Call, Const, Node, Spread, bare, ingredients, instance_of
from .proofs import argument, prove
from .records import PRIED, SHARED, UNKNOWN, Import, Role, Use
from .scopes import Scope, spelled_name


class UseFinder:
    def __init__(
        self,
        module: Module,
        interest: Interest,
        imports: Iterable[Import],
        roots: Collection[str],
    ) -> None:
        self._module = module
        self._catalog = module.catalog
        self._interest = interest
        self._roots = roots
        modules = {each.module for each in imports}
        self._implied = [
            (implied, origins)
            for implied in self._catalog.implied
            if (origins := tuple(m for m in modules if matches(implied.library, m)))
        ]
        self.implied_names = {
            last_name(path)
            for implied, _ in self._implied
            for path in expand(implied.path)
        }

    def definition(self, scope: Scope) -> Iterator[Use]:
        if scope.is_function and last_name(scope.name) in self._catalog.wrappers:
            assert isinstance(scope.at, ast.stmt)
            yield self._use(scope, scope.at, "defined", last_name(scope.name), ())

    def is_named_like_writer(self, call: Call) -> bool:
        name = spelled_name(call.at)
        return name in self._catalog.untyped or name in self.implied_names

    def is_left_to_heirs(self, call: Call) -> bool:
        """An everyday name on a field of `self` whose type is left to a subclass."""
        func, module, interest = call.func, self._module, self._interest
        if not isinstance(func, Attr) or func.name not in self._catalog.named:
            return False
        name = last_name(_own_field(bare(func.base)))
        is_asked = name in interest.names or PRIED + name in interest.leads
        return bool(name and (is_asked or not module.graph.defers)) and all(
            path.startswith(UNKNOWN) or module.symbols.owns(path)
            for path in module.linked(func)
        )

    def call(self, call: Call) -> Iterator[Use]:
        module = self._module
        written = module.typer.paths(call.func)
        name = spelled_name(call.at)
        role: Role = "invoked" if call.invoker else "call"
        if maker := self._method_caller(call, written):
            written = module.typer.attributes((UNKNOWN,), maker.args[0])
            call = Call(call.func, maker.args[1:], maker.keywords, call.at, call.scope)
        paths = (*module.linker.resolve_use(written), *self._implied_paths(call))
        use = self._use(
            call.scope, call.at, "decorator" if call.decorates else role, name, paths
        )
        is_open = name in self._catalog.untyped or self.is_left_to_heirs(call)
        if is_open and isinstance(call.func, Attr):
            use = replace(use, receiver=_own_field(bare(call.func.base)))
        commit = given(call, ("commit",))
        if isinstance(commit, Const) and commit.value is False:
            use = replace(use, declines_commit=True)
        if proofs := self._proofs(use):
            call = with_bound_arguments(module, call)
            use = replace(
                use,
                proofs={proof.key: prove(module, call, proof) for proof in proofs},
                unscoped_tables=self._unscoped_tables(call, proofs),
                assumes=self._fields_behind(call, proofs),
            )
        if self._is_worth_keeping(use):
            yield use

    def mention(
        self, scope: Scope, value: Node, at: ast.expr, role: Role
    ) -> Iterator[Use]:
        module = self._module
        if isinstance(value, Call) and module.typer.lookup(value) is None:
            return
        paths = _callables(
            module.linker.resolve_all(_callables(module.typer.paths(value)))
        )
        use = self._use(scope, at, role, "", paths)
        if paths and self._is_worth_keeping(use):
            yield use

    def _method_caller(self, call: Call, written: tuple[str, ...]) -> Call | None:
        """The `methodcaller(...)` that this call is, or that made what it calls."""
        makers: list[Node] = [call] if "operator.methodcaller" in written else []
        if "operator.methodcaller()" in written and not isinstance(call.func, Call):
            makers = [node for node, _ in self._module.folder.resolve(call.func)]
        return next((m for m in makers if isinstance(m, Call) and m.args), None)

    def _implied_paths(self, call: Call) -> Iterator[str]:
        """What the file's imports suggest, unless the receiver is a library's."""
        func = call.func
        if not isinstance(func, Attr) or func.name not in self.implied_names:
            return
        assert isinstance(func.at, ast.Attribute)
        spelled = f"{UNKNOWN}.{spelled_name(func.at.value)}.{func.name}"
        paths = self._module.linked(func)
        is_untyped = {UNKNOWN, SHARED, *self._roots}.issuperset(map(root_name, paths))
        has_position = not all(isinstance(a, Spread) for a in call.args)
        for implied, origins in self._implied:
            is_own = any(path.startswith(origins) for path in paths)
            fits = is_own if implied.is_own else is_untyped
            if fits and matches(implied.path, spelled):
                if not (implied.keywords_only and has_position):
                    yield f"{implied.receiver}.{func.name}"

    def _is_open(self, use: Use) -> bool:
        """Whether another file has a say in what is used."""
        return any(map(self._interest.is_open, use.paths))

    def _proofs(self, use: Use) -> list[Proof]:
        catalog = self._catalog
        writers = [catalog.untyped.get(use.name), *map(catalog.writer, use.paths)]
        if self._is_open(use) or (use.receiver and use.name not in catalog.untyped):
            writers += [
                w for p in use.paths for w in catalog.named.get(last_name(p), ())
            ]
        return list(dict.fromkeys(w.proof for w in writers if w and w.proof))

    def _unscoped_tables(self, call: Call, proofs: list[Proof]) -> tuple[str, ...]:
        module = self._module
        slots = [
            p.at for p in proofs if "sql" in p.by and self._catalog.policy.tenant_tables
        ]
        statements = [node for slot in slots for node in argument(module, call, slot)]
        return tuple(
            sorted({t for node in statements for t in unscoped_sql(module, node)})
        )

    def _fields_behind(self, call: Call, proofs: list[Proof]) -> tuple[str, ...]:
        nodes = (n for p in proofs for n in argument(self._module, call, p.at))
        parts = (p for node in nodes for p in ingredients(node, through_globals=False))
        return tuple(sorted(set(filter(None, map(_own_field, parts)))))

    def _is_worth_keeping(self, use: Use) -> bool:
        catalog = self._catalog
        return bool(
            looks_like_writer(use, catalog)
            or use.receiver
            or use.unscoped_tables
            or self._is_open(use)
            or effects_of(use, catalog, self._module.linker)
            or catalog.seeds.first(use.paths)
        )

    def _use(
        self,
        scope: Scope,
        at: ast.expr | ast.stmt,
        role: Role,
        name: str,
        paths: tuple[str, ...],
    ) -> Use:
        return Use(
            scope.owner, at.lineno, self._module.source.column(at), role, name, paths
        )


def _own_field(node: Node) -> str:
    """`Class.field` for a field of `self`; empty for any other node."""
    if isinstance(node, Attr) and (owner := instance_of(node.base)):
        return owner.qualify(node.name)
    return ""


def _callables(paths: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(path for path in paths if not path.endswith((")", "]", ">")))
