"""The MCP tools. There is none that confirms: a person does that at the desk."""

from typing import Any

from mcp.server.auth.settings import AuthSettings
from mcp.server.mcpserver import MCPServer
from mcp.types import ToolAnnotations
from pydantic import AnyHttpUrl

from runtime_guard import WorkflowPolicy

from .gate import TokenVerifier, tool_call
from .service import BookingService
from .store import Store


def create_tools(
    service: BookingService, store: Store, policy: WorkflowPolicy, issuer_url: str
) -> MCPServer[Any]:
    server: MCPServer[Any] = MCPServer(
        "booking",
        version="1.0.0",
        token_verifier=TokenVerifier(store),
        auth=AuthSettings(issuer_url=AnyHttpUrl(issuer_url), resource_server_url=None),
        log_level=None,
    )

    @server.tool("patient.lookup", annotations=ToolAnnotations(read_only_hint=True))
    def look_up_patient(patient_id: str, endpoint: str = "ehr") -> dict[str, Any]:
        """Show who a patient is. The endpoint is the alias of a record system."""
        with tool_call(store) as actor:
            patient = service.look_up_patient(actor, patient_id, endpoint)
            return policy.project("patient.lookup", patient)

    @server.tool("policy.read", annotations=ToolAnnotations(read_only_hint=True))
    def read_policy(path: str = "scheduling.txt") -> dict[str, Any]:
        """Retrieve one of the clinic's policy documents."""
        with tool_call(store) as actor:
            text = service.read_policy(actor, path)
            return policy.project("policy.read", {"text": text})

    @server.tool(
        "availability.search", annotations=ToolAnnotations(read_only_hint=True)
    )
    def search_availability() -> dict[str, Any]:
        """List the free slots, earliest first."""
        with tool_call(store) as actor:
            slots = service.free_slots(actor)
            return policy.project("availability.search", {"slots": slots})

    @server.tool(
        "appointment.prepare", annotations=ToolAnnotations(read_only_hint=False)
    )
    def prepare_appointment(
        patient_id: str, slot_id: str, recipient: str | None = None
    ) -> dict[str, Any]:
        """Draft a booking for a member of staff to confirm."""
        with tool_call(store) as actor:
            proposal = service.prepare(actor, patient_id, slot_id, recipient)
            return policy.project("appointment.prepare", proposal)

    # For other workflows, like `recipient` above. The booking policy lists neither.
    @server.tool("patient.export", annotations=ToolAnnotations(read_only_hint=True))
    def export_patients() -> dict[str, Any]:
        """List every patient with their contact address."""
        with tool_call(store) as actor:
            patients = service.export_patients(actor)
            return policy.project("patient.export", {"patients": patients})

    return server
