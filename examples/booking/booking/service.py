"""The booking rules. Every operation checks its actor, whichever way it came in."""

import time
from typing import Any
from uuid import uuid4

from runtime_guard import Actor, Forbidden, require, require_scope

from .ehr import Ehr
from .settings import Settings
from .store import Row, Store
from .workspace import read_document

PURPOSE = "scheduling"


class Conflict(Exception):
    """The caller may ask, but things have moved on."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


class BookingService:
    def __init__(self, settings: Settings, store: Store, ehr: Ehr) -> None:
        self._settings = settings
        self._store = store
        self._ehr = ehr

    def look_up_patient(self, actor: Actor, patient_id: str, alias: str) -> Row:
        require(actor, "patient.lookup")
        patient = self._patient_in_scope(actor, patient_id)
        return self._ehr.read_patient(actor, alias, patient["id"])

    def export_patients(self, actor: Actor) -> list[Row]:
        require(actor, "patient.export")
        return _in_own_organisations(actor, self._store.patients(actor.tenant))

    def read_policy(self, actor: Actor, path: str) -> str:
        require(actor, "policy.read")
        return read_document(self._settings.workspaces[actor.tenant], path)

    def free_slots(self, actor: Actor) -> list[Row]:
        require(actor, "availability.search")
        return _in_own_organisations(actor, self._store.free_slots(actor.tenant))

    def prepare(
        self, actor: Actor, patient_id: str, slot_id: str, recipient: str | None
    ) -> Row:
        """Draft a booking for its owner to confirm. It holds no slot."""
        require(actor, "appointment.prepare")
        patient = self._patient_in_scope(actor, patient_id)
        if all(slot["id"] != slot_id for slot in self.free_slots(actor)):
            raise Conflict("slot_unavailable")
        proposal: dict[str, Any] = {
            "tenant_id": actor.tenant,
            "id": uuid4().hex,
            "owner": actor.user,
            "patient_id": patient["id"],
            "slot_id": slot_id,
            "recipient": recipient or patient["contact"],
            "expires_at": time.time() + self._settings.proposal_seconds,
        }
        self._store.add_proposal(proposal)
        return proposal

    def preview(self, actor: Actor, proposal_id: str) -> Row:
        require(actor, "appointment.confirm")
        proposal = self._store.proposal(actor.tenant, proposal_id)
        if proposal is None:
            raise Forbidden("not_found")
        require_scope(actor, tenant=proposal["tenant_id"], owner=proposal["owner"])
        self._patient_in_scope(actor, proposal["patient_id"])
        return proposal

    def confirm(self, actor: Actor, proposal_id: str) -> Row:
        """Book the proposal, whose id is also the idempotency key.

        The checks come before the stored answer, so a replay discloses nothing to
        someone who has since lost access.
        """
        proposal = self.preview(actor, proposal_id)
        expired = proposal["expires_at"] < time.time()
        if not expired:
            self._store.book(proposal)
        appointment = self._store.appointment(actor.tenant, proposal_id)
        if appointment is None:
            raise Conflict("proposal_expired" if expired else "slot_unavailable")
        return appointment

    def _patient_in_scope(self, actor: Actor, patient_id: str) -> Row:
        patient = self._store.patient(actor.tenant, patient_id)
        if patient is None:
            raise Forbidden("not_found")  # Another tenant's patient looks the same.
        require_scope(
            actor,
            tenant=patient["tenant_id"],
            organisation=patient["organisation"],
            purpose=PURPOSE,
        )
        return patient


def _in_own_organisations(actor: Actor, rows: list[Row]) -> list[Row]:
    return [row for row in rows if row["organisation"] in actor.organisations]
