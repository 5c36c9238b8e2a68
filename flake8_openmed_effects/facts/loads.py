"""Routes to modules other than import statements, and mentions of legacy names."""

import ast
import re
from collections.abc import Iterable, Iterator

from ..catalog.model import Proof
from ..catalog.patterns import last_name
from .arguments import first, given
from .calls import with_bound_arguments
from .module import Module
from .nodes import Attr, Call, Item, Node, Unknown, ingredients
from .notable import Notable
from .proofs import imported_names
from .records import ANY_NAME, LAZY_HOOK, Load, Mention, Role, is_dotted_name, table_key
from .scopes import Scope
from .strings import Worded
from .templates import HOLE

_BY_NAME = Proof("import", (0, "name"), package=(1, "package"))
_IMPORTS = re.compile(r"(?:\bfrom\s+([\w.]+)\s+)?\bimport\s+([^;\n]+)")
_GETTERS = ("operator.attrgetter", "operator.methodcaller")
_NAMESPACES = ("modules", "__dict__", "globals", "locals", "vars")
# In a table made by a loop, each key may select each module and each name.
_MAX_REQUESTS = 100_000


class LoadFinder:
    def __init__(self, module: Module, notable: Notable) -> None:
        self._module = module
        self._notable = notable
        self._interest = notable.interest
        self.found: dict[Load, None] = {}
        self.mentions: dict[Mention, None] = {}
        self._loaders: set[str] = set()
        self._seen = len(notable.interest.leads)
        self._may_look_up = not module.words.listed.isdisjoint(_NAMESPACES)

    def needs_another_look(self) -> bool:
        """Whether a new loader or lead gives calls already seen a new meaning."""
        seen, self._seen = self._seen, len(self._loaders) + len(self._interest.leads)
        return seen < self._seen

    def mention(self, scope: Scope, value: Node, at: ast.expr, role: Role) -> None:
        """Whoever is handed a loader, or a lazy module, may ask it for anything."""
        if role not in ("kept", "stored") and not isinstance(value, Call):
            self._pass_key(scope, at, self._callees(value), Unknown())
            for owner in self._modules(self._module.typer.paths(value)):
                self._add(scope, at, f"{owner}.{LAZY_HOOK}", [(HOLE, None)], None)

    def look_at_accesses(self) -> None:
        graph = self._module.graph
        may_touch = self._interest.leads or self.found or self._interest.names
        for node, scope in list(graph.accesses):
            if may_touch if isinstance(node, Attr) else self._may_look_up:
                assert isinstance(node, Attr | Item)
                self._access(node, scope)
        for name, where, scope in graph.mentions:
            self._mention([name], where, scope)

    def keyed_read(self, call: Call) -> None:
        """A `get` or `pop`, which on a namespace or a registry is a route."""
        if self._may_look_up or self._loaders or self._interest.leads:
            self.call(call)

    def call(self, call: Call) -> None:
        module, catalog = self._module, self._module.catalog
        for path in module.typer.paths(call.func):
            writer = catalog.writer(path)
            proof = writer.proof if writer else None
            if catalog.has("finds_module", [path]) or (
                path == "importlib.util.find_spec"
                and "module_from_spec" in module.words
            ):
                proof = _BY_NAME
            if proof is not None and proof.by == "import":
                whole = with_bound_arguments(module, call)
                names = imported_names(module, whole, proof)
                self._add(call.scope, call.at, "", names, given(whole, proof.at))
            elif catalog.has("names_code", [path]):
                self._add(call.scope, call.at, "", self._named_in(call), None)
            elif path in _GETTERS:
                for argument in call.args[: 1 if "method" in path else None]:
                    self._mention(module.folder.texts(argument), call.at, call.scope)
        self._lookup(call, call.scope)
        self._pass_key(call.scope, call.at, self._callees(call.func), first(call))

    def _named_in(self, call: Call) -> list[Worded]:
        """The modules that a call's text names: as `a.b:c`, as a file, or in code."""
        module = self._module
        values = [*call.args, *(value for _, value in call.keywords)]
        names = []
        for text in (text for value in values for text in module.folder.texts(value)):
            names.append(text.partition(":")[0])
            dotted = "." + text.removesuffix(".py").replace("/", ".")
            if text.endswith(".py"):
                names += [
                    m for m in module.catalog.legacy_modules if dotted.endswith(f".{m}")
                ]
            for origin, imported in _IMPORTS.findall(text):
                words = re.findall(r"[\w.]+", imported)
                names += [origin, *(f"{origin}.{word}".lstrip(".") for word in words)]
        return [(name, None) for name in names if self._notable.is_own_or_legacy(name)]

    def _callees(self, func: Node) -> list[str]:
        """Of what `func` may be, whatever may import the name that it is given."""
        module, requests = self._module, self._module.catalog.words["adapter_requests"]
        found = []
        for path in module.typer.paths(func):
            if self._interest.may_load(path) or last_name(path) in requests:
                found.append(path)
            elif self._loaders and self._interest.holds(path):
                found += [p for p in module.linker.resolve(path) if p in self._loaders]
        return [path for path in found if not path.endswith((")", "]", ">"))]

    def _pass_key(
        self, scope: Scope, at: ast.expr, callees: list[str], key: Node | None
    ) -> None:
        if callees and key is not None:
            names = [
                (text if is_dotted_name(text) else table_key(text) or text, selected_by)
                for text, selected_by in self._module.folder.worded(key)
            ]
            for callee in callees:
                self._add(scope, at, callee, names, key)

    def _access(self, node: Attr | Item, scope: Scope) -> None:
        module = self._module
        if isinstance(node, Attr):
            owners = module.typer.paths(node.base)
            if isinstance(node.base, Attr) and node.base.name in self._interest.names:
                owners = module.linked(node.base)
            for owner in self._modules(owners):
                self._add(
                    scope, node.at, f"{owner}.{LAZY_HOOK}", [(node.name, None)], None
                )
        elif node.key is not None and module.typer.is_a(node.base, "sys.modules"):
            self._add(
                scope, node.at, "", module.folder.module_names(node.key, None), node.key
            )
        else:
            self._lookup(node, scope)

    def _lookup(self, node: Call | Item, scope: Scope) -> None:
        if lookup := self._module.typer.lookup(node):
            owners, name = lookup
            names = self._module.folder.worded(name)
            # A lazy table's keys are mentioned by whoever asks for them.
            is_lazy = scope.name == LAZY_HOOK
            self._mention(
                [text for text, key in names if not (key and is_lazy)], node.at, scope
            )
            modules = list(self._modules(owners))
            if len(modules) * len(names) > _MAX_REQUESTS:  # Then ask for all of them.
                names = list(dict.fromkeys((text, None) for text, _ in names))
            for owner in modules:
                self._add(scope, node.at, f"{owner}.{LAZY_HOOK}", names, name)

    def _modules(self, paths: Iterable[str]) -> Iterator[str]:
        """The paths that may be a lazy module, or on the way to a legacy one."""
        above_legacy = self._module.catalog.legacy_parents
        for path in paths:
            if path in above_legacy or self._interest.is_led(path):
                if is_dotted_name(path):
                    yield path

    def _mention(
        self, texts: Iterable[str], at: ast.expr | ast.alias, scope: Scope
    ) -> None:
        banned = self._module.catalog.legacy_names
        for name in (part for text in texts for part in text.split(".")):
            if name in banned:
                column = self._module.source.column(at)
                self.mentions[Mention(name, scope.owner, at.lineno, column)] = None

    def _add(
        self,
        scope: Scope,
        at: ast.expr,
        callee: str,
        names: list[Worded],
        key: Node | None,
    ) -> None:
        targets = tuple((k, name) for name, k in names if is_dotted_name(name))
        gaps = {name.replace(HOLE, ANY_NAME) for name, _ in names if HOLE in name}
        template = gaps.pop() if len(gaps) == 1 else ANY_NAME if gaps else ""
        if template.count(ANY_NAME) > 1 or not is_dotted_name(
            template.replace(ANY_NAME, "x")
        ):
            template = ANY_NAME if template else ""
        is_open = template or any(k for k, _ in targets)
        forwards = bool(is_open and key and self._is_own_key(scope, key, callee))
        if forwards:
            self._loaders.add(self._module.typer.path_of(scope))
            self._notable.add(scope.name)
        # A lazy hook only hands on what it loads, to whoever names it.
        if not callee and not (forwards and scope.name == LAZY_HOOK):
            for _, name in targets:
                self._notable.follow(name)
        if targets or template:
            column = self._module.source.column(at)
            load = Load(
                scope.owner, at.lineno, column, callee, targets, template, forwards
            )
            self.found[load] = None

    def _is_own_key(self, scope: Scope, key: Node, callee: str) -> bool:
        """Whether a function of the table only passes its first parameter on."""
        module = self._module
        params = [param for param in scope.params if param.instance_of is None]
        is_own = not callee or module.symbols.owns(callee) or scope.name == LAZY_HOOK
        # Who calls `__getitem__` and its kin cannot be seen.
        is_implicit = scope.name.endswith("__") and scope.name != LAZY_HOOK
        if not params or not is_own or is_implicit or module.symbols.is_wrapped(scope):
            return False
        made_from = set(ingredients(key, through_globals=False))
        return params[0] in made_from and made_from.isdisjoint(params[1:])
