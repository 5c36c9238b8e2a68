"""What SQL text does, by sqlglot. Only a statement that parses is ever a read."""

import logging
import re
from collections.abc import Iterator
from functools import lru_cache

from sqlglot import Dialect, exp
from sqlglot.errors import SqlglotError
from sqlglot.tokenizer_core import Token, TokenType

from ..catalog import Catalog
from .templates import HOLE

UNPROVEN = "sql.unknown"

# sqlglot's log quotes the SQL.
logging.getLogger("sqlglot").disabled = True

# Postgres takes every style of placeholder; the others are for their own quoting.
_DIALECTS = ("postgres", "sqlite", "mysql")
_GAP = "unknown_part_"
_BY_KEYWORD = {
    keyword: kind
    for kind, keywords in {
        "sql.insert": "INSERT LOAD IMPORT",
        "sql.update": "UPDATE",
        "sql.delete": "DELETE",
        "sql.merge": "MERGE REPLACE UPSERT",
        "sql.ddl": "CREATE ALTER DROP TRUNCATE RENAME GRANT REVOKE COMMENT REINDEX "
        "VACUUM ANALYZE ATTACH DETACH REFRESH",
        "sql.commit": "COMMIT END",
        "sql.session": "BEGIN START ROLLBACK SAVEPOINT RELEASE SET RESET LOCK USE",
        "sql.call": "CALL EXEC EXECUTE DO NOTIFY",
    }.items()
    for keyword in keywords.split()
}
_BY_NODE: dict[type[exp.Expr], str] = {
    exp.Insert: "sql.insert",
    exp.Update: "sql.update",
    exp.Delete: "sql.delete",
    exp.Merge: "sql.merge",
    exp.Into: "sql.ddl",
    exp.Create: "sql.ddl",
    exp.Drop: "sql.ddl",
    exp.Lock: "sql.session",
    exp.PropertyEQ: "sql.session",
    exp.NextValueFor: "sql.call",
    exp.Command: UNPROVEN,
}
_QUERIES = frozenset({"SELECT", "WITH", "VALUES", "(", "FROM", "TABLE"})
_REPORTS = frozenset({"SHOW", "DESCRIBE", "DESC"})
_FIRST_WORD = re.compile(r"(?:^|;)\s*(?>(?:--.*\s*)*)(\w+)")
_EXPLAIN = re.compile(
    r"\s*EXPLAIN\s+(?:QUERY\s+PLAN|ANALY[SZ]E|VERBOSE|\([^()]*\))*", re.I
)
_COPY_OUT = re.compile(
    r"\s*COPY\s+(?:\((.*)\)|[\w.\s,\"()]+)\s+TO\s+STDOUT\b", re.I | re.S
)
# Quotes and comments whose end depends on the database.
_DISPUTED = re.compile(r"[\\#`\[]|\$\w*\$|/\*(?:(?!\*/).)*/\*", re.S)
# MySQL runs what stands in such a comment.
_LIVE_COMMENT = re.compile(r"/\*M?!")


@lru_cache(maxsize=4096)
def effects(text: str, catalog: Catalog) -> tuple[str, ...]:
    """The kinds of effect in `text`; none only if it is proven to be a read."""
    if HOLE in text:  # Nothing can be proven, so the first words say all there is.
        words = [word.upper() for word in _FIRST_WORD.findall(text)]
        kinds = [_BY_KEYWORD[word] for word in words if word in _BY_KEYWORD]
        return tuple(dict.fromkeys(kinds)) or (UNPROVEN,)
    kinds = [
        kind
        for statement, tokens in statements(text)
        for kind in _statement_effects(statement, tokens, catalog)
    ]
    if not kinds and (not text.strip() or _is_ambiguous(text)):
        return (UNPROVEN,)
    return tuple(dict.fromkeys(kinds))


def is_reading_function(name: str, catalog: Catalog) -> bool:
    parser = Dialect.get_or_raise(_DIALECTS[0]).parser_class
    modelled = (
        parser.FUNCTIONS,
        parser.FUNCTION_PARSERS,
        ("IN", "AND", "OR", "EXISTS"),
    )
    return name.lower() in catalog.words["sql_reads"] or any(
        name.upper() in m for m in modelled
    )


def _is_ambiguous(text: str) -> bool:
    """Whether another database could find a statement where sqlglot finds none."""
    has_inner_semicolon = ";" in text.rstrip().removesuffix(";")
    return bool(
        _LIVE_COMMENT.search(text) or (has_inner_semicolon and _DISPUTED.search(text))
    )


def statements(text: str) -> Iterator[tuple[str, list[Token]]]:
    text = text.replace(HOLE, _GAP)
    for dialect in _DIALECTS:
        tokenizer = Dialect.get_or_raise(dialect).tokenizer()
        try:
            tokens = tokenizer.tokenize(text)
        except SqlglotError:
            continue
        start = 0
        ends = [n for n, t in enumerate(tokens) if t.token_type is TokenType.SEMICOLON]
        for end in [*ends, len(tokens)]:
            if end > start:
                stop = tokens[end].start if end < len(tokens) else len(text)
                yield text[tokens[start].start : stop], tokens[start:end]
            start = end + 1
        return
    yield text, []


def parse(statement: str) -> exp.Expr | None:
    for name in _DIALECTS:
        dialect = Dialect.get_or_raise(name)
        try:
            trees = dialect.parse(statement)
        except Exception:  # Odd input also draws errors that are not sqlglot's own.
            continue
        if len(trees) == 1:
            return trees[0]
    return None


def _statement_effects(
    statement: str, tokens: list[Token], catalog: Catalog
) -> list[str]:
    keyword = "".join(tokens[0].text.upper().split()[:1]) if tokens else ""
    if keyword in _BY_KEYWORD:
        is_upsert = keyword == "INSERT" and any(
            token.text.upper() in ("UPDATE", "REPLACE")
            and token.token_type is not TokenType.STRING
            for token in tokens
        )
        return ["sql.merge" if is_upsert else _BY_KEYWORD[keyword]]
    if keyword == "PRAGMA":
        return [] if _pragma_reads(statement, catalog) else ["sql.session"]
    if keyword in _REPORTS:
        return []
    if explain := _EXPLAIN.match(statement):  # With ANALYZE, the statement runs.
        return list(effects(statement[explain.end() :], catalog))
    if keyword == "COPY":
        copy = _COPY_OUT.match(statement)
        if copy is None:
            return ["sql.insert"]
        return list(effects(copy[1], catalog)) if copy[1] else []
    tree = parse(statement) if keyword in _QUERIES else None
    if tree is None:
        return [UNPROVEN]
    kinds = [kind for node in tree.walk() if (kind := _node_effect(node, catalog))]
    return kinds or ([] if isinstance(tree, exp.Query | exp.Values) else [UNPROVEN])


def _node_effect(node: exp.Expr, catalog: Catalog) -> str | None:
    if isinstance(node, exp.Anonymous):
        return None if node.name.lower() in catalog.words["sql_reads"] else "sql.call"
    if isinstance(node, exp.Dot) and isinstance(node.expression, exp.Func):
        return None if node.this.name == "pg_catalog" else "sql.call"
    if isinstance(node, exp.Column) and node.name.lower() == "nextval":  # Oracle's.
        return "sql.call"
    return _BY_NODE.get(type(node))


def _pragma_reads(statement: str, catalog: Catalog) -> bool:
    pragma = re.fullmatch(r"\s*PRAGMA\s+(?:\w+\.)?(\w+)\s*(.*)", statement, re.I | re.S)
    if pragma is None:
        return False
    name = pragma[1].lower()
    return name in catalog.words["pragma_reports"] or (
        name in catalog.words["pragma_settings"] and not pragma[2]
    )
