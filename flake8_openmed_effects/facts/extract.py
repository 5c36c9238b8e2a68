"""One parsed file in, its facts out."""

import ast
import sys
from collections.abc import Iterable, Iterator

from msgspec import Raw, msgpack

from ..catalog.patterns import last_name, root_name
from .calls import calls_in
from .fhir import may_read_fhir, reads_fhir
from .loads import LoadFinder
from .module import Module
from .nodes import Call, Container, Imported, Typed
from .notable import Notable
from .records import LAZY_HOOK, Details, Facts, Import, Symbol, Use, is_dotted_name
from .source import deep_stack
from .uses import UseFinder


def extract(module: Module, leads: Iterable[str] = ()) -> Facts:
    """`leads` are imported paths that are notable in the files that define them."""
    notable = Notable(module, leads)
    if may_read_fhir(module):
        notable.watch_word("get")
    finder, loader = UseFinder(module, notable), LoadFinder(module, notable)
    lowered = module.graph.lowered
    uses: list[Use] = []
    done = 0
    with deep_stack():
        # Each step may read further functions, which the others must then see.
        while True:
            notable.read_functions()
            while done < len(lowered):
                uses += finder.uses_in(lowered[done])
                done += 1
            symbols = dict(_symbols(module, notable))
            exported = _exported(module)
            if not loader.search() and done == len(lowered):
                break
        is_reader = any(
            reads_fhir(module, call)
            for scope in lowered
            for call in calls_in(module, scope)
        )
    uses.sort(key=lambda use: (use.line, use.column))
    lines = {
        name: scopes[0].at.lineno
        for name, scopes in module.graph.definitions.items()
        if isinstance(scopes[0].at, ast.stmt)
    }
    seeds = module.catalog.seeds
    return Facts(
        imports=tuple(imports_of(module)),
        loads=tuple(sorted(loader.loads, key=lambda load: (load.line, load.column))),
        legacy_names=tuple(sorted(loader.mentions, key=lambda m: (m.line, m.column))),
        notable=frozenset(name for name in notable.symbols if "." not in name),
        has_uses=bool(uses),
        may_seed=any(
            last_name(path) in seeds.by_name or path.startswith(notable.leads)
            for use in uses
            for path in use.paths
        ),
        reads_fhir=is_reader,
        details=Raw(msgpack.encode(Details(symbols, tuple(uses), lines, exported))),
    )


def imports_of(module: Module) -> Iterator[Import]:
    module.read_mentions_of("import")
    banned = {root_name(name) for name in module.catalog.legacy_modules}
    found = sorted(module.graph.imports, key=lambda row: row[1].lineno)
    for origin, statement, type_only in found:
        place = statement.lineno, module.source.column(statement)
        if isinstance(statement, ast.ImportFrom):
            names = tuple(alias.name for alias in statement.names)
            records = [Import(origin, names, *place, type_only)]
        else:
            records = [
                Import(
                    a.name,
                    (),
                    *place,
                    type_only,
                    a.name if a.asname else root_name(a.name),
                )
                for a in statement.names
            ]
        for record in records:
            root = root_name(record.module)
            # A project's own package may bear a standard module's name.
            if root not in sys.stdlib_module_names or root in (
                *banned,
                root_name(module.name),
            ):
                yield record


def _symbols(module: Module, notable: Notable) -> Iterator[tuple[str, Symbol]]:
    """The definitions that can change how another file's use is judged."""
    graph, catalog = module.graph, module.catalog
    names = set(notable.symbols)
    for scope in list(graph.lowered):
        if scope.is_class and (
            scope.bases or not catalog.untyped.keys().isdisjoint(scope.cells)
        ):
            names.add(scope.name)
        if not scope.is_function:
            names.update(scope.qualify(n) for n in catalog.untyped.keys() & scope.cells)
    is_package = graph.package == module.name
    for name, cell in graph.top.cells.items():
        for option in cell.options:
            value = option.value if isinstance(option, Typed) else option
            if isinstance(value, Call) or (is_package and isinstance(value, Imported)):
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
        for text in folder.texts(item)
    ]
    return tuple(dict.fromkeys(filter(is_dotted_name, names)))
