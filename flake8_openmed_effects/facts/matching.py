"""Lowering the patterns of a `match` statement."""

import ast

from .assignments import Assignments
from .nodes import Attr, Const, Node, Typed, Unknown


class Matching(Assignments):
    def pattern(
        self, pattern: ast.pattern, subject: Node, spelled: ast.expr | None = None
    ) -> Node:
        """Bind the pattern's names, and give the subject as it is known if it fits."""
        match pattern:
            case ast.MatchAs(pattern=inner, name=name):
                known = self.pattern(inner, subject, spelled) if inner else subject
                if name:
                    self.bind(name, known)
                return known
            case ast.MatchClass():
                return self._class_pattern(pattern, subject, spelled)
        part = Unknown([subject])
        match pattern:
            case ast.MatchStar(name=str(name)) | ast.MatchMapping(rest=str(name)):
                self.bind(name, part)
        for child in ast.iter_child_nodes(pattern):
            if isinstance(child, ast.pattern):
                self.pattern(child, part)
            elif isinstance(child, ast.expr):
                self.annotation(child)
        return subject

    def _class_pattern(
        self, pattern: ast.MatchClass, subject: Node, spelled: ast.expr | None
    ) -> Node:
        kind = self.annotation(pattern.cls)
        if spelled is not None:
            self.know_class(spelled, subject, kind)
        known = Typed(subject, kind)
        for positional in pattern.patterns:
            self.pattern(positional, Unknown([subject]))
        for name, part in zip(pattern.kwd_attrs, pattern.kwd_patterns, strict=True):
            at = ast.copy_location(ast.Attribute(pattern.cls, name), part)
            # Wrapped, a field that is named like a writer counts only if it is called.
            self.pattern(part, Typed(Attr(known, name, at), Const(None)))
        return known
