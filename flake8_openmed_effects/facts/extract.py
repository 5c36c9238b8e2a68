"""One parsed file in, its facts out."""

import ast
import sys
from collections.abc import Collection, Iterable, Iterator

from msgspec import Raw, msgpack

from ..catalog.patterns import last_name, root_name
from .calls import calls_in, handed_on
from .fhir import is_subscription_route, is_subscription_view, may_read_fhir, read_by
from .interest import Interest
from .loads import LoadFinder
from .marks import names_tenant_table
from .module import Module
from .nodes import Attr, Call, Const, Container, Imported, Typed
from .notable import Notable
from .records import (
    LAZY_HOOK,
    Details,
    Facts,
    Import,
    Symbol,
    Use,
    homes_of,
    is_dotted_name,
)
from .scopes import Scope
from .shapes import given_a_type, given_a_url, method
from .shared_state import shared_symbols
from .strings import text_of
from .uses import UseFinder


def extract(
    module: Module,
    imports: tuple[Import, ...],
    leads: Iterable[str],
    roots: Collection[str],
) -> Facts:
    """`leads` are imported paths that are notable; `roots`, the project's packages."""
    interest = Interest(module.catalog, leads, imports)
    notable, lowered = Notable(module, interest, roots), module.graph.lowered
    survey = _Survey(module, notable, UseFinder(module, interest, imports, roots))
    # Each step may read further functions, which the others must then see.
    while True:
        notable.read_functions()
        known = len(notable.names)
        survey.catch_up()
        symbols = dict(_symbols(module, notable, survey.uses, imports))
        shared = dict(shared_symbols(module))
        exported = _exported(module)
        if survey.loads.needs_another_look():
            survey.restart()
        elif survey.done == len(lowered) and known == len(notable.names):
            break
    uses = sorted(survey.uses, key=lambda use: (use.line, use.column))
    seeds = module.catalog.seeds
    called = [path for use in uses if use.name for path in use.paths]
    return Facts(
        imports=imports,
        loads=tuple(sorted(survey.loads.found, key=lambda at: (at.line, at.column))),
        legacy_names=tuple(
            sorted(survey.loads.mentions, key=lambda at: (at.line, at.column))
        ),
        notable=frozenset(name for name in notable.names if "." not in name),
        private=frozenset(notable.private),
        pried=module.words.pried(),
        subclasses={
            name: tuple(module.graph.definitions[name][-1].cells)
            for name, symbol in symbols.items()
            if symbol.kind == "class"
            and any(root_name(b) in roots for b in symbol.gives)
        },
        shares=bool(shared),
        has_uses=bool(uses),
        may_seed=any(
            last_name(path) in seeds.by_name and interest.is_open(path)
            for path in called
        ),
        starts_flows=survey.starts_flows
        or bool(seeds.first(called))
        or any(
            not module.catalog.words["seed_imports"].isdisjoint(i.names)
            for i in imports
        ),
        details=Raw(msgpack.encode(Details(symbols | shared, tuple(uses), exported))),
    )


class _Survey:
    """One look at each scope that has been read, for all the finders."""

    def __init__(self, module: Module, notable: Notable, finder: UseFinder) -> None:
        self._module = module
        self._finder = finder
        for name in finder.implied_names:
            notable.watch_word(name, method)
        self._may_read_fhir = may_read_fhir(module)
        if self._may_read_fhir:
            notable.watch_word("get", given_a_url)
            notable.watch_word("route", method)
            for verb in module.catalog.words["read_verbs"] - {"get"}:
                notable.watch_word(verb, given_a_type)
        self.notable = notable
        self.loads = LoadFinder(module, notable)
        self.uses: list[Use] = []
        self.starts_flows = names_tenant_table(module) or (
            self._may_read_fhir
            and any(
                is_subscription_view(module, scope)
                for scope in module.graph.top.children
            )
        )
        self.done = 0

    def restart(self) -> None:
        self.done = 0
        self.uses.clear()

    def catch_up(self) -> None:
        lowered = self._module.graph.lowered
        while self.done < len(lowered):
            self._look_at(lowered[self.done])
            self.done += 1
        self.loads.look_at_accesses()

    def _look_at(self, scope: Scope) -> None:
        module, finder, matters = self._module, self._finder, self.notable.matters
        self.uses += finder.definition(scope)
        for call in calls_in(module, scope):
            if matters(call.func) or finder.is_named_like_writer(call):
                self.uses += finder.call(call)
                self.loads.call(call)
            elif finder.is_left_to_heirs(call):
                self.uses += finder.call(call)
            elif isinstance(call.func, Attr) and call.func.name in ("get", "pop"):
                self.loads.keyed_read(call)
            if self._may_read_fhir and not self.starts_flows:
                self.starts_flows = bool(read_by(module, call)) or (
                    call.decorates and is_subscription_route(module, call)
                )
        for value, at, role in handed_on(module, scope, matters):
            self.uses += finder.mention(scope, value, at, role)
            self.loads.mention(scope, value, at, role)


def imports_of(module: Module) -> Iterator[Import]:
    # A project's own package may bear a standard module's name.
    own = {root_name(name) for name in (module.name, *module.catalog.legacy_modules)}
    for _, (statement, origin, type_only) in sorted(module.graph.imports.items()):
        if isinstance(statement, ast.ImportFrom):
            names = tuple([alias.name for alias in statement.names])
            imported = [(origin, names, "")]
        else:
            imported = [
                (a.name, (), a.name if a.asname else root_name(a.name))
                for a in statement.names
            ]
        for name, names, bound in imported:
            root = name.partition(".")[0]
            if root not in sys.stdlib_module_names or root in own:
                column = module.source.column(statement)
                yield Import(name, names, statement.lineno, column, type_only, bound)


def _symbols(
    module: Module, notable: Notable, uses: list[Use], imports: tuple[Import, ...]
) -> Iterator[tuple[str, Symbol]]:
    """The definitions that can change how another file's use is judged."""
    graph, catalog = module.graph, module.catalog
    # A class whose fields a use rests on must be found by its heirs, by any name.
    fields = (field for use in uses for field in (*use.assumes, use.receiver) if field)
    owners = (member.rpartition(".")[0] for member in (*fields, *notable.names))
    names = notable.names.union(filter(None, owners))
    for scope in graph.lowered:
        if not scope.is_function:
            like_writers = catalog.untyped.keys() & scope.cells.keys()
            names.update(map(scope.qualify, like_writers))
            if scope.is_class and (scope.bases or like_writers):
                names.add(scope.name)
    is_package = graph.package == module.name
    homes = homes_of(imports) if is_package else {}
    for name, cell in graph.top.cells.items():
        for option in cell.options:
            value = option.value if type(option) is Typed else option
            if type(value) is Call:
                names.add(name)
            # What is imported under its own name shows in the imports.
            elif is_package and type(value) is Imported:
                if len(cell.options) > 1 or value.path != f"{homes.get(name)}.{name}":
                    names.add(name)
    for name in sorted(names):
        if symbol := module.symbols.symbol(module.name, name):
            yield name, symbol


def _exported(module: Module) -> tuple[str, ...]:
    """What `import *` may load beyond the module itself."""
    cells = module.graph.top.cells
    if "__all__" not in cells or not (
        module.graph.package == module.name or LAZY_HOOK in cells
    ):
        return ()
    folder = module.folder
    names = [
        text
        for table, _ in folder.resolve(cells["__all__"])
        if isinstance(table, Container)
        for item, _ in folder.select(table, None)
        for text in ([text_of(item)] if type(item) is Const else folder.texts(item))
    ]
    return tuple(dict.fromkeys(filter(is_dotted_name, names)))
