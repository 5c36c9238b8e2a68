"""Puts the application together. Serve it with `uvicorn --factory booking.app:main`."""

import logging
import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import anyio
import httpx
from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse

from runtime_guard import (
    Connector,
    ConnectorRegistry,
    TraceEvent,
    WorkflowPolicy,
    loads_strict,
)

from .controls import Controls
from .diagnostics import Diagnostics
from .ehr import Ehr
from .gate import Gate
from .outcomes import CallerError, Recorder, log_trace
from .routes import desk_routes, provider_routes
from .service import BookingService
from .settings import Settings
from .store import Store
from .tools import create_tools

HERE = Path(__file__).parent
PURGE_EVERY_SECONDS = 60
STATUS_BY_OUTCOME = {"denied": 403, "conflict": 409, "error": 500}
STATUS_BY_CODE = {"invalid_request": 400, "unauthenticated": 401, "not_found": 404}


def create_app(
    settings: Settings,
    http: httpx.Client,
    emit: Callable[[TraceEvent], None] = log_trace,
) -> FastAPI:
    policy = WorkflowPolicy.from_json((HERE / "policy.json").read_bytes())
    store = Store(settings.data_dir / "booking.db")
    diagnostics = Diagnostics(
        settings.data_dir / "diagnostics.db", settings.diagnostic_seconds
    )
    recorder = Recorder(policy.workflow, diagnostics, emit)
    service = BookingService(settings, store, Ehr(settings, http))
    controls = Controls(
        settings.connectors,
        settings.workspaces,
        credential_handles=list(settings.credentials),
        catalog=loads_strict((HERE / "catalog.json").read_bytes()),
    )
    tools = create_tools(service, store, policy, settings.issuer_url)
    tools.middleware.append(Gate(tools, policy, controls, store, recorder))
    tools_app = tools.streamable_http_app(stateless_http=True, json_response=True)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with tools.session_manager.run(), anyio.create_task_group() as tasks:
            tasks.start_soon(_keep_purging, diagnostics)
            yield
            tasks.cancel_scope.cancel()

    app = FastAPI(title="Booking", lifespan=lifespan)
    app.include_router(desk_routes(service, store, diagnostics, recorder))
    app.include_router(provider_routes(settings.callback_secrets, store, recorder))
    app.mount("/agent", tools_app)

    @app.exception_handler(CallerError)
    def answer_with_code(request: Request, error: CallerError) -> JSONResponse:
        status = STATUS_BY_CODE.get(error.code, STATUS_BY_OUTCOME[error.outcome])
        return JSONResponse(error.to_dict(), status)

    return app


async def _keep_purging(diagnostics: Diagnostics) -> None:
    while True:
        await anyio.to_thread.run_sync(diagnostics.purge)
        await anyio.sleep(PURGE_EVERY_SECONDS)


def main() -> FastAPI:
    """One tenant, from the environment."""
    tenant, data_dir = os.environ["BOOKING_TENANT"], Path(os.environ["BOOKING_DATA"])
    ehr = Connector("ehr", os.environ["BOOKING_EHR_URL"], tenant, "patient.lookup")
    settings = Settings(
        data_dir,
        ConnectorRegistry([ehr]),
        credentials={f"vault:{tenant}-ehr": os.environ["BOOKING_EHR_TOKEN"]},
        callback_secrets={tenant: os.environ["BOOKING_CALLBACK_SECRET"].encode()},
        workspaces={tenant: data_dir / "documents"},
    )
    # httpx logs each URL at INFO, and a FHIR URL names a patient.
    logging.getLogger("httpx").setLevel(logging.WARNING)
    return create_app(settings, httpx.Client(timeout=10))
