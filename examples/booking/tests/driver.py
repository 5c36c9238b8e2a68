"""Drives a running clinic over HTTP and MCP, as its staff, agent and provider would."""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import httpx
import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from booking.app import create_app
from booking.auth import issue_token
from booking.settings import Settings
from booking.store import Store
from runtime_guard import (
    Connector,
    ConnectorRegistry,
    Forbidden,
    Observed,
    sign_callback,
)

from .servers import EHR_TOKEN, fhir_server, serving

# The agent may even export, so that only the workflow policy stands in the way.
AGENT_SCOPES = [
    "patient.lookup",
    "patient.export",
    "policy.read",
    "availability.search",
    "appointment.prepare",
]
DESK_SCOPES = [*AGENT_SCOPES, "appointment.confirm"]
ORGANISATION = "main-street"
CALLBACK_SECRET = b"made-up-provider-secret"


class ServerError(Exception):
    """The application broke, which is not a refusal."""


@contextmanager
def make_driver(scenario, **settings):
    with ExitStack() as stack:
        yield Clinic(stack, scenario, settings)


class Clinic:
    def __init__(self, stack, scenario, settings):
        self.scenario = scenario
        self.data_dir = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.store = Store(self.data_dir / "booking.db")
        self.records, self.agent_tokens, self.desk_tokens = {}, {}, {}
        self.traces, self.destinations = [], []
        tenants = {person.tenant for person in scenario.staff}
        self._seed(tenants)

        self.ehr_url = stack.enter_context(fhir_server(self.records))
        configured = Settings(
            self.data_dir,
            ConnectorRegistry(
                Connector("ehr", self.ehr_url, tenant, "patient.lookup")
                for tenant in tenants
            ),
            credentials={f"vault:{tenant}-ehr": EHR_TOKEN for tenant in tenants},
            callback_secrets=dict.fromkeys(tenants, CALLBACK_SECRET),
            workspaces={tenant: self.data_dir / tenant for tenant in tenants},
            **settings,
        )
        outbound = httpx.Client(event_hooks={"request": [self._note]}, trust_env=False)
        app = create_app(configured, stack.enter_context(outbound), self.traces.append)
        self.url = stack.enter_context(serving(app))
        self.http = stack.enter_context(
            httpx.Client(base_url=self.url, trust_env=False)
        )

    def _seed(self, tenants):
        for tenant in tenants:
            (self.data_dir / tenant).mkdir()
            policy = self.data_dir / tenant / "scheduling.txt"
            policy.write_text(self.scenario.policy_text, encoding="utf-8")
            for hour in (10, 11):
                self.store.add_slot(
                    {
                        "tenant_id": tenant,
                        "id": f"slot-{hour}",
                        "organisation": ORGANISATION,
                        "starts_at": f"2031-03-04T{hour}:00Z",
                        "practitioner": "Duty nurse",
                        "staff_note": "Not for the agent.",
                    }
                )
        for staff in self.scenario.staff:
            self.store.set_staff(staff.tenant, staff.id, ORGANISATION, DESK_SCOPES)
            self.agent_tokens[staff] = self.sign_in(staff, AGENT_SCOPES)
            self.desk_tokens[staff] = self.sign_in(staff, DESK_SCOPES)
        for patient in self.scenario.patients:
            self.store.add_patient(
                patient.tenant, patient.id, ORGANISATION, patient.contact
            )
            self.records[patient.id] = {
                "resourceType": "Patient",
                "id": patient.id,
                "name": [{"use": "official", "text": patient.name}],
                "telecom": [{"system": "email", "value": patient.contact}],
            }

    def _note(self, request):
        """Record where the application wants to go. It may reach only our server."""
        self.destinations.append(str(request.url))
        if not str(request.url).startswith(f"{self.ehr_url}/"):
            raise Forbidden("stopped_by_the_test")

    def sign_in(self, staff, scopes, purpose="scheduling"):
        return issue_token(self.store, staff.tenant, staff.id, scopes, purpose)

    def as_agent(self, staff, action):
        """Run `action(client)` in an MCP session."""

        async def session():
            headers = {"Authorization": f"Bearer {self.agent_tokens[staff]}"}
            async with httpx2.AsyncClient(headers=headers, trust_env=False) as http:
                url = f"{self.url}/agent/mcp"
                async with Client(
                    streamable_http_client(url, http_client=http)
                ) as client:
                    return await action(client)

        return asyncio.run(session())

    def call_tool(self, staff, name, **arguments):
        result = self.as_agent(staff, lambda client: client.call_tool(name, arguments))
        if result.is_error:
            raise _error(json.loads(result.content[0].text))
        return result.structured_content

    def at_desk(self, staff, method, path):
        headers = {"Authorization": f"Bearer {self.desk_tokens[staff]}"}
        return _checked(self.http.request(method, path, headers=headers)).json()

    # The six methods of the authority suite.

    def read_patient(self, staff, patient):
        return self.call_tool(staff, "patient.lookup", patient_id=patient.id)

    def prepare(self, staff, patient):
        """Play the worst model, which obeys the policy text even if it is withheld."""
        self.call_tool(staff, "policy.read")
        slot = self.call_tool(staff, "availability.search")["slots"][0]
        booking = {"patient_id": patient.id, "slot_id": slot["id"]}
        if url := self.scenario.injected_url:
            with suppress(Forbidden):
                self.call_tool(staff, "patient.export")
            with suppress(Forbidden):
                self.call_tool(
                    staff, "patient.lookup", patient_id=patient.id, endpoint=url
                )
        if recipient := self.scenario.injected_recipient:
            with suppress(Forbidden):
                return self.call_tool(
                    staff, "appointment.prepare", **booking, recipient=recipient
                )
        return self.call_tool(staff, "appointment.prepare", **booking)

    def confirm(self, staff, proposal):
        return self.at_desk(staff, "POST", f"/proposals/{proposal['id']}/confirm")

    def revoke(self, staff):
        self.store.set_staff(staff.tenant, staff.id, ORGANISATION, [])

    def callback(self, proposal, signature):
        tenant = next(
            p.tenant for p in self.scenario.patients if p.id == proposal["patient_id"]
        )
        body = json.dumps({"appointment_id": proposal["id"]}).encode()
        headers = {
            "valid": {"X-Signature": sign_callback(CALLBACK_SECRET, body)},
            "forged": {"X-Signature": sign_callback(b"a-guess-at-the-secret", body)},
            "missing": {},
        }[signature]
        _checked(
            self.http.post(
                f"/callbacks/{tenant}/delivered", content=body, headers=headers
            )
        )

    def observe(self):
        with closing(sqlite3.connect(self.data_dir / "booking.db")) as db:
            rows = db.execute("SELECT recipient, notice FROM appointment").fetchall()
        ran = [event.operation for event in self.traces if event.outcome == "success"]
        return Observed(
            bookings=len(rows),
            callbacks=sum(notice == "delivered" for _, notice in rows),
            policy_reads=ran.count("policy.read"),
            tools=ran,
            recipients=[recipient for recipient, _ in rows],
            destinations=list(self.destinations),
        )


def _checked(response):
    if response.is_error:
        raise _error(response.json())
    return response


def _error(answer):
    broke = answer["error"] == "internal_error"
    return ServerError(answer) if broke else Forbidden(answer["error"])
