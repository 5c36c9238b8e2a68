"""The cacheable calls and data flow of one module."""

from typing import Literal

from .records import Record, Symbol

# What a step does with what reaches it:
#   join    passes it on                  mix     makes something else of it
#   get     takes the part `name`         put     makes it the part `name`
#   path    puts it after a fixed host    vetted  has checked it against a list
#   param   is a function's parameter     exit    is what a function gives back
#   cell    is the variable or field `name`       call    is what a call gives
Op = Literal[
    "join", "mix", "get", "put", "path", "vetted", "param", "exit", "cell", "call"
]

# In place of a step, for a value that can carry nothing.
CONSTANT = -1


class Step(Record):
    """One node of the flow graph. Others point at it by its position.

    `paths` says what it is or, for a call, what is called. A call's `inputs` are
    what it is called on, then its arguments; `keywords` has a name for each argument,
    which is empty for a positional one and `*` or `**` for a spread.
    """

    op: Op
    function: str
    inputs: tuple[int, ...] = ()
    name: str = ""
    paths: tuple[str, ...] = ()
    line: int = 0
    column: int = 0
    keywords: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()


class Function(Record):
    """`params` are steps; `variadic` names those that gather the other arguments."""

    line: int
    column: int
    params: tuple[int, ...]
    exit: int
    decorators: tuple[int, ...]
    is_method: bool = False


class Flows(Record):
    steps: tuple[Step, ...] = ()
    functions: dict[str, Function] = {}
    symbols: dict[str, Symbol] = {}
    stars: tuple[str, ...] = ()
