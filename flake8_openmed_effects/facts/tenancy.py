"""Whether SQL keeps every tenant table to one tenant."""

from collections.abc import Iterator

from sqlglot import exp

from ..catalog import Policy
from .sql import parse, statements

_Clause = exp.Select | exp.Update | exp.Delete


def unscoped_tables(text: str, policy: Policy) -> set[str]:
    """The configured tables that `text` reads or changes with no tenant constraint."""
    tables = {name.lower().rpartition(".")[2]: name for name in policy.tenant_tables}
    column = policy.tenant_column.lower()
    found = set()
    for statement, tokens in statements(text):
        named = {t.text.lower() for t in tokens} & tables.keys()
        if not named or tokens[0].text.upper() in ("CREATE", "ALTER", "DROP", "PRAGMA"):
            continue
        tree = parse(statement)
        if tree is None:
            if column not in (token.text.lower() for token in tokens):
                found |= named
        elif isinstance(tree, exp.TruncateTable):
            found |= named
        else:
            views = {cte.alias.lower() for cte in tree.find_all(exp.CTE)}
            for table in tree.find_all(exp.Table):
                name = table.name.lower()
                is_view = (
                    name in views and not table.db and not table.find_ancestor(exp.CTE)
                )
                if name in tables and not is_view and not _is_scoped(table, column):
                    found.add(name)
    return {tables[name] for name in found}


def _is_scoped(table: exp.Table, column: str) -> bool:
    clause = table.find_ancestor(
        exp.Select, exp.Update, exp.Delete, exp.Insert, exp.Merge
    )
    if isinstance(clause, exp.Insert):
        listed = table.parent if isinstance(table.parent, exp.Schema) else None
        # With no column list, every column is given, the tenant's too.
        return listed is None or column in (c.name.lower() for c in listed.expressions)
    if clause is None:
        return True
    bound = _bound_tables(clause, column)
    return "" in bound or table.alias_or_name.lower() in bound


def _bound_tables(clause: exp.Expr, column: str) -> set[str]:
    """The aliases whose tenant is fixed; the empty one stands for any."""
    outer = clause.find_ancestor(exp.Select, exp.Update, exp.Delete)
    own = {t.alias_or_name.lower() for t in _own(clause, exp.Table)}
    bound = _bound_tables(outer, column) - own if outer else set()
    if outer and "" in bound:
        bound = {t.alias_or_name.lower() for t in _own(outer, exp.Table)} - own
    # Each entry: the first alias is fixed once the second is.
    links: list[tuple[str, str | None]] = []
    conditions: list[tuple[exp.Expr | None, str | None]] = [
        (where.this, None)
        for where in _own(clause, exp.Where)
        if where.parent is clause
    ]
    conditions.append((clause.args.get("on"), None))
    for join in _own(clause, exp.Join):
        joined = join.this.alias_or_name.lower()
        # An outer join's condition drops no row of the other side.
        conditions.append(
            (join.args.get("on"), joined if join.args.get("side") else None)
        )
        if column in (name.name.lower() for name in join.args.get("using") or ()):
            links += [
                pair for other in own for pair in ((joined, other), (other, joined))
            ]
    for condition, only in conditions:
        for alias, source in _links(condition, column):
            if only in (None, alias):
                links.append((alias, source))
    for _ in links:
        bound |= {alias for alias, source in links if source is None or source in bound}
    return bound


def _own(clause: exp.Expr, kind: type[exp.Expr]) -> list[exp.Expr]:
    """The nodes of this clause, leaving out those of its subqueries."""
    nodes = clause.walk(prune=lambda n: n is not clause and isinstance(n, _Clause))
    return [node for node in nodes if isinstance(node, kind)]


def _links(condition: exp.Expr | None, column: str) -> Iterator[tuple[str, str | None]]:
    condition = condition.unnest() if condition else None
    if isinstance(condition, exp.And):
        for part in condition.flatten():
            yield from _links(part, column)
    elif isinstance(condition, exp.Or):
        first, *others = [set(_links(part, column)) for part in condition.flatten()]
        yield from first.intersection(*others)
    elif isinstance(condition, exp.In) and _is_tenant(condition.this, column):
        yield condition.this.table.lower(), None
    elif isinstance(condition, exp.EQ | exp.NullSafeEQ):
        sides = condition.this.unnest(), condition.expression.unnest()
        for side, other in sides, sides[::-1]:
            if not _is_tenant(side, column):
                continue
            if _is_tenant(other, column):
                yield side.table.lower(), other.table.lower()
            elif not (isinstance(other, exp.Column) and other.table):
                yield side.table.lower(), None


def _is_tenant(node: exp.Expr, column: str) -> bool:
    return isinstance(node, exp.Column) and node.name.lower() == column
