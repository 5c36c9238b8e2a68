"""Finding the calls and mentions that may be effects."""

import ast
from collections.abc import Iterator

from msgspec.structs import replace

from ..catalog.model import Proof
from ..catalog.patterns import last_name
from .calls import calls_in, handed_on, with_bound_arguments
from .effects import effects_of, looks_like_writer
from .module import Module
from .nodes import Call, Node
from .notable import Notable
from .proofs import prove, sql_texts
from .records import UNKNOWN, Role, Use
from .scopes import Scope, spelled_name


class UseFinder:
    def __init__(self, module: Module, notable: Notable) -> None:
        self._module = module
        self._catalog = module.catalog
        self._notable = notable

    def uses_in(self, scope: Scope) -> Iterator[Use]:
        if scope.is_function and last_name(scope.name) in self._catalog.wrappers:
            assert isinstance(scope.at, ast.stmt)
            yield self._use(scope, scope.at, "defined", last_name(scope.name), ())
        for call in calls_in(self._module, scope):
            yield from self._called(call)
        for value, at, role in handed_on(self._module, scope):
            yield from self._mentioned(scope, value, at, role)

    def _called(self, call: Call) -> Iterator[Use]:
        module = self._module
        written = module.typer.paths(call.func)
        name = spelled_name(call.at)
        role: Role = "invoked" if call.invoker else "call"
        if "operator.methodcaller" in written and call.args:
            written = module.typer.attributes((UNKNOWN,), call.args[0])
            call = Call(call.func, call.args[1:], call.keywords, call.at, call.scope)
        if name not in self._catalog.untyped and not self._may_matter(written):
            return
        paths = module.linker.resolve_all(written)
        use = self._use(
            call.scope, call.at, "decorator" if call.decorates else role, name, paths
        )
        if proofs := self._proofs(use):
            call = with_bound_arguments(module, call)
            use = replace(
                use,
                proofs={proof.key: prove(module, call, proof) for proof in proofs},
                unscoped_tables=self._unscoped_tables(call, proofs),
            )
        if self._is_worth_keeping(use):
            yield use

    def _mentioned(
        self, scope: Scope, value: Node, at: ast.expr, role: Role
    ) -> Iterator[Use]:
        module = self._module
        if isinstance(value, Call) and module.typer.lookup(value) is None:
            return
        written = _callables(module.typer.paths(value))
        if self._may_matter(written):
            paths = _callables(module.linker.resolve_all(written))
            use = self._use(scope, at, role, "", paths)
            if paths and self._is_worth_keeping(use):
                yield use

    def _may_matter(self, written: tuple[str, ...]) -> bool:
        """Linking reads more functions, so it is kept for paths that call for it."""
        catalog = self._catalog
        for path in written:
            if self._notable.holds(path) or catalog.writer(path):
                return True
            name = last_name(path)
            if name in catalog.untyped or (
                name in catalog.seeds.by_name and catalog.seeds.match(path)
            ):
                return True
        return False

    def _is_open(self, use: Use) -> bool:
        """Whether another file has a say in what is used."""
        return any(path.startswith(self._notable.leads) for path in use.paths)

    def _proofs(self, use: Use) -> list[Proof]:
        catalog = self._catalog
        writers = [catalog.untyped.get(use.name), *map(catalog.writer, use.paths)]
        if self._is_open(use):
            writers += [
                w for p in use.paths for w in catalog.named.get(last_name(p), ())
            ]
        return list(dict.fromkeys(w.proof for w in writers if w and w.proof))

    def _unscoped_tables(self, call: Call, proofs: list[Proof]) -> tuple[str, ...]:
        policy = self._catalog.policy
        if not policy.tenant_tables:
            return ()
        found: set[str] = set()
        for proof in proofs:
            for text in (
                sql_texts(self._module, call, proof) if "sql" in proof.by else ()
            ):
                from .tenancy import unscoped_tables  # Slow to import.

                found |= unscoped_tables(text, policy)
        return tuple(sorted(found))

    def _is_worth_keeping(self, use: Use) -> bool:
        catalog = self._catalog
        return bool(
            looks_like_writer(use, catalog)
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


def _callables(paths: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(path for path in paths if not path.endswith((")", "]", ">")))
