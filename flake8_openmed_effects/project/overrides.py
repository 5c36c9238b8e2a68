"""A method is judged with its own class's fields, which a subclass may replace."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from msgspec.structs import replace

from ..facts.linker import Linker
from ..facts.records import UNKNOWN, UNPROVEN, Use
from ..facts.source import UnreadableSource
from .definitions import Definitions


class Overrides:
    """`read` gives the text of a file."""

    def __init__(
        self, definitions: Definitions, linker: Linker, read: Callable[[str], str]
    ) -> None:
        self._definitions = definitions
        self._layout = definitions.layout
        self._linker = linker
        self._read = read

    def heirs_of(self, class_path: str) -> Sequence[str]:
        return self._heirs.get(_dotted(class_path), ())

    @cached_property
    def _heirs(self) -> dict[str, list[str]]:
        """The subclasses of each class, by its dotted name."""
        heirs: dict[str, list[str]] = {}
        for heir in self._members:
            for base in self._linker.ancestors(heir)[1:]:
                heirs.setdefault(_dotted(base), []).append(heir)
        return heirs

    def applied_to(self, module: str, use: Use) -> Use:
        """The use as it may be on an instance of any subclass."""
        # Folding has already seen what the file's own classes set.
        setters = (s for field in use.assumes for s in self._setters(module, field))
        if any(not setter.startswith(f"{module}:") for setter in setters):
            voided = {key: (UNPROVEN,) for key, left in use.proofs.items() if not left}
            use = replace(use, proofs=use.proofs | voided)
        name = use.receiver.rpartition(".")[2]
        for setter in self._setters(module, use.receiver) if name else ():
            is_known = self._linker.definition(f"{setter}.{name}")
            owner = f"{setter}()" if is_known else UNKNOWN
            use = replace(use, paths=(*use.paths, f"{owner}.{name}.{use.name}"))
        return use

    @cached_property
    def _members(self) -> dict[str, tuple[str, ...]]:
        return {
            f"{self._layout.files[path].module}:{name}": members
            for path, facts in self._definitions.facts.items()
            for name, members in facts.subclasses.items()
        }

    def _setters(self, module: str, field: str) -> Iterator[str]:
        """The subclasses and their mixins that give `Class.field` another value."""
        owner, _, name = field.rpartition(".")
        seen = set(map(_dotted, self._linker.ancestors(f"{module}:{owner}")))
        for heir in self.heirs_of(f"{module}:{owner}"):
            for each in self._linker.ancestors(heir):
                if _dotted(each) not in seen and self._sets(each, name):
                    yield each
                seen.add(_dotted(each))

    def _sets(self, class_path: str, name: str) -> bool:
        if class_path in self._members:
            return name in self._members[class_path]
        # The facts leave out a class with no base, so its file's text has to say.
        module = _dotted(class_path).rpartition(".")[0]
        setting = re.compile(rf"\bdef {name}\b|\b{name}\s*[:=]")
        with suppress(UnreadableSource):
            files = self._layout.modules.get(module, ())
            return any(setting.search(self._read(file.path)) for file in files)
        return False


def _dotted(class_path: str) -> str:
    """The facts omit a plain class, which then goes by its dotted name."""
    return class_path.replace(":", ".")
