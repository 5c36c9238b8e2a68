"""Which function a call runs where no type says so, and which parameters it fills."""

from collections.abc import Iterator

from ..catalog.patterns import last_name
from ..facts.flow_records import CONSTANT, KEYWORD_ONLY, Step
from ..facts.records import UNKNOWN
from .callgraph import CallGraph
from .units import Place

# A parameter, and the step that an argument takes on the way into it, if any.
Filling = tuple[Place, Step | None]

_NAMING = ("ref", "get", "cell")


class Binder:
    def __init__(self, graph: CallGraph) -> None:
        self._graph = graph
        self._words = graph.project.catalog.words
        self._arguments: dict[tuple[Place, str], dict[str, list[Place]]] = {}

    def targets(self, call: Place) -> list[str]:
        """Also a callback, and a method of this file on a receiver with no type."""
        step = call.step
        if known := self._graph.targets(step):
            return known
        if step.name:
            methods = call.unit.methods.get(step.name, [])
            return methods if methods and self._is_duck_typed(step) else []
        callee = step.inputs[0]
        if callee == CONSTANT or call.beside(callee).step.op != "param":
            return []
        return sorted(self._passed_as(call.beside(callee)))

    def callers(self, name: str, is_local: bool) -> Iterator[Place]:
        """The calls for which `targets` may give this function."""
        graph = self._graph
        yield from graph.callers(name, is_local)
        found = graph.function(name)
        is_method = found is not None and found[1].is_method
        for place in graph.namesakes(name, is_local):
            step = place.step
            if step.op == "call" and is_method and self._is_duck_typed(step):
                yield place
            elif step.op in ("ref", "get"):
                yield from self._calls_back(place, name)

    def parameters(self, call: Step, slot: int, name: str) -> Iterator[Filling]:
        """The parameters of a function that one input of a call fills."""
        found = self._graph.function(name)
        if found is None:
            return
        unit, function = found
        params = [Place(unit, index) for index in function.params]
        if function.is_method and self._is_bound(call, name, params[0].step):
            if slot == 0 and not name.endswith("init__"):
                yield params[0], None
            params = params[1:]
        elif name.endswith(("enter__", "exit__")):
            return
        if slot:
            yield from _bind(call.keywords, slot - 1, params)

    def arguments(self, call: Place, name: str, param: str) -> list[Place]:
        """What a call of this function passes for one of its parameters."""
        if (call, name) not in self._arguments:
            passed = self._arguments[call, name] = {}
            for slot, source in enumerate(call.step.inputs):
                for filled, _ in self.parameters(call.step, slot, name):
                    passed.setdefault(filled.step.name, []).append(call.beside(source))
        return self._arguments[call, name].get(param, [])

    def _passed_as(self, param: Place) -> set[str]:
        graph, step = self._graph, param.step
        owner = param.unit.qualify(step.function)
        return {
            name
            for call in graph.callers(owner)
            for argument in self.arguments(call, owner, step.name)
            if argument.position != CONSTANT and argument.step.op in _NAMING
            for name in graph.referenced(argument)
        }

    def _calls_back(self, value: Place, name: str) -> Iterator[Place]:
        """Where a function is called by those that it is handed to."""
        graph = self._graph
        holders = [value, *(p for p, _ in value.takers() if p.step.op == "cell")]
        handings = [
            (call, slot)
            for holder in holders
            for call, slot in holder.takers()
            if slot and call.step.op == "call"
        ]
        if not handings or name not in graph.referenced(value):
            return
        for call, slot in handings:
            for target in graph.targets(call.step):
                for param, _ in self.parameters(call.step, slot, target):
                    for taker, at in param.takers():
                        if taker.step.op == "call" and not at and not taker.step.name:
                            yield taker

    def _is_duck_typed(self, call: Step) -> bool:
        """A method of an unknown object, whose name is not one that many have."""
        words = self._words
        if call.name in words["plain_methods"] or call.name in words["common_methods"]:
            return False
        paths = self._graph.resolve(call)
        return bool(call.name) and all(
            path.startswith(UNKNOWN) and path.count(".") == 2 for path in paths
        )

    def _is_bound(self, call: Step, name: str, first: Step) -> bool:
        """False for `Base.method(self, ...)`, which passes its instance by hand."""
        linker = self._graph.linker
        takes_class = not first.paths[0].endswith("()")
        owners = (
            path.rpartition(".")[0]
            for path in call.paths
            if last_name(path) == last_name(name)
        )
        return takes_class or not any(
            map(linker.definition, linker.resolve_all(owners))
        )


def _bind(
    keywords: tuple[str, ...], position: int, params: list[Place]
) -> Iterator[Filling]:
    keyword = keywords[position]
    gatherers = {
        mark: p for p in params for mark in p.step.marks if mark.startswith("*")
    }
    named = [p for p in params if p not in gatherers.values()]
    positional = [p for p in named if KEYWORD_ONLY not in p.step.marks]
    if keyword.startswith("*"):
        for param in positional[position:] if keyword == "*" else named:
            yield param, Step("get", name="" if keyword == "*" else param.step.name)
        if keyword in gatherers:
            yield gatherers[keyword], None
        return
    own = (
        [p for p in named if p.step.name == keyword]
        if keyword
        else positional[position:][:1]
    )
    if own:
        yield own[0], None
    elif rest := gatherers.get("**" if keyword else "*"):
        yield rest, Step("put", name=keyword)
