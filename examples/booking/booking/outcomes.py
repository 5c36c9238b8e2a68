"""Turns the end of an operation into a trace event and a stable code for its caller."""

import logging
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal
from uuid import uuid4

from runtime_guard import Forbidden, TraceEvent

from .diagnostics import Diagnostics
from .service import Conflict

logger = logging.getLogger(__name__)

Outcome = Literal["success", "denied", "conflict", "error"]


class CallerError(Exception):
    """All that a caller learns of a failure."""

    def __init__(self, outcome: Outcome, code: str, trace_id: str) -> None:
        super().__init__(code)
        self.outcome = outcome
        self.code = code
        self.trace_id = trace_id

    def to_dict(self) -> dict[str, str]:
        return {"error": self.code, "trace_id": self.trace_id}


def log_trace(event: TraceEvent) -> None:
    logger.info("%s", event.to_json())


class Recorder:
    def __init__(
        self,
        workflow: str,
        diagnostics: Diagnostics,
        emit: Callable[[TraceEvent], None],
    ) -> None:
        self._workflow = workflow
        self._diagnostics = diagnostics
        self._emit = emit

    @contextmanager
    def operation(self, name: str, tenant: str | None) -> Iterator[None]:
        """Trace the block, and let nothing but a `CallerError` out of it."""
        trace_id, started = uuid4().hex, time.monotonic()
        failure = None
        try:
            yield
        except Forbidden as refusal:
            failure = CallerError("denied", refusal.code, trace_id)
        except Conflict as conflict:
            failure = CallerError("conflict", conflict.code, trace_id)
        except Exception:
            failure = CallerError("error", "internal_error", trace_id)
            self._diagnostics.keep(trace_id, tenant, traceback.format_exc())
        self._emit(
            TraceEvent(
                trace_id=trace_id,
                workflow_id=self._workflow,
                operation=name,
                outcome=failure.outcome if failure else "success",
                error_code=failure.code if failure else None,
                duration_ms=round((time.monotonic() - started) * 1000),
            )
        )
        if failure:
            raise failure from None
