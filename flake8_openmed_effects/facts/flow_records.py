"""The cacheable calls and data flow of one module."""

from typing import Literal

from .records import Record, Symbol

# What a step is, or does with what reaches it:
#   join     passes it on                   mix     makes something else of it
#   get      takes the part `name`          put     makes it the part `name`
#   path     puts it after a fixed host     vetted  has checked it against a list
#   param    a function's parameter         out     what is stored into that parameter
#   exit     what a function gives back     call    what a call gives
#   cell     the variable or field `name`   ref     an import or a definition
#   mention  a callable that is handed on   sql     SQL that leaves `marks` unscoped
Op = Literal[
    "join", "mix", "get", "put", "path", "vetted", "param",
    "out", "exit", "call", "cell", "ref", "mention", "sql",
]  # fmt: skip

# In place of a step, for a value that can carry nothing.
CONSTANT = -1

# Marks on a call.
DECORATES = "decorates"
GIVES_RESPONSE = "response"
GIVES_RESOURCE = "resource"
GIVEN_FHIR_PATH = "fhir-path"
READ_ONLY = "read-only"
SUBSCRIPTION = "subscription"
WRITES_FILE = "file"
ORDERS_WRITE = "orders-write"
COPIES_ACTOR = "actor"
AFTER = "after:"
# Marks on a parameter.
OPTIONAL = "optional"
ENUMERATED = "enumerated"
KEYWORD_ONLY = "keyword"
GATHERS_POSITIONS = "*"
GATHERS_KEYWORDS = "**"


class Step(Record, frozen=True):
    """One node of the flow graph. Others point at it by its position.

    `paths` says what it is or, for a call, what is called. A call's `inputs` are
    what it is called on, then its arguments; `keywords` has a name for each argument,
    which is empty for a positional one and `*` or `**` for a spread.
    """

    op: Op
    inputs: tuple[int, ...] = ()
    name: str = ""
    paths: tuple[str, ...] = ()
    function: str = ""
    line: int = 0
    column: int = 0
    keywords: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()


class Function(Record, frozen=True):
    """`params`, `exit` and `decorators` are steps. An `exit` has a step per return."""

    line: int
    column: int
    params: tuple[int, ...]
    exit: int
    decorators: tuple[int, ...]
    is_method: bool
    is_stub: bool
    is_generator: bool
    # It raises, or gives the outcome of a test.
    can_refuse: bool
    reads_host: bool


class Flows(Record, frozen=True):
    steps: tuple[Step, ...] = ()
    functions: dict[str, Function] = {}
    symbols: dict[str, Symbol] = {}
    stars: tuple[str, ...] = ()
