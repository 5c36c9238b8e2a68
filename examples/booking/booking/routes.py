"""The HTTP routes: the desk's preview and confirmation, and the provider's callback."""

from collections.abc import Mapping
from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from runtime_guard import (
    Actor,
    Forbidden,
    StrictJSONError,
    loads_strict,
    verify_callback,
)

from .auth import authenticate
from .diagnostics import Diagnostics
from .outcomes import Recorder
from .service import BookingService
from .store import Row, Store

MAX_CALLBACK_BYTES = 4096

Bearer = Annotated[
    HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))
]


def desk_routes(
    service: BookingService, store: Store, diagnostics: Diagnostics, recorder: Recorder
) -> APIRouter:
    router = APIRouter()

    def signed_in(bearer: Bearer) -> Actor:
        with recorder.operation("authenticate", None):
            return authenticate(store, bearer.credentials if bearer else "")

    @router.get("/proposals/{proposal_id}")
    def preview(proposal_id: str, actor: Annotated[Actor, Depends(signed_in)]) -> Row:
        with recorder.operation("appointment.preview", actor.tenant):
            return service.preview(actor, proposal_id)

    @router.post("/proposals/{proposal_id}/confirm")
    def confirm(proposal_id: str, actor: Annotated[Actor, Depends(signed_in)]) -> Row:
        with recorder.operation("appointment.confirm", actor.tenant):
            return service.confirm(actor, proposal_id)

    @router.get("/diagnostics/{trace_id}")
    def diagnostic(trace_id: str, actor: Annotated[Actor, Depends(signed_in)]) -> Row:
        with recorder.operation("diagnostics.read", actor.tenant):
            return {"detail": diagnostics.read(actor, trace_id)}

    return router


def provider_routes(
    secrets: Mapping[str, bytes], store: Store, recorder: Recorder
) -> APIRouter:
    router = APIRouter()

    @router.post("/callbacks/{tenant}/delivered", status_code=204)
    async def delivered(tenant: str, request: Request) -> None:
        """The messaging provider says that a notice arrived. Repeats are harmless."""
        with recorder.operation("notice.delivered", tenant):
            if tenant not in secrets:
                raise Forbidden("signature_invalid")
            body = await _bounded_body(request)
            verify_callback(secrets[tenant], body, request.headers.get("X-Signature"))
            appointment_id = _appointment_id(body)
            if not await to_thread.run_sync(
                store.mark_delivered, tenant, appointment_id
            ):
                raise Forbidden("not_found")

    return router


async def _bounded_body(request: Request) -> bytes:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_CALLBACK_BYTES:
            raise Forbidden("invalid_request")
    return body


def _appointment_id(body: bytes) -> str:
    try:
        return str(loads_strict(body)["appointment_id"])
    except (StrictJSONError, KeyError, TypeError):
        raise Forbidden("invalid_request") from None
