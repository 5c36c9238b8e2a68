"""FHIR reads. The host comes from a connector, and the answer is screened."""

import logging
from typing import Any
from urllib.parse import quote

import httpx

from runtime_guard import Actor, InjectionGuard

from .settings import Settings

logger = logging.getLogger(__name__)


class Ehr:
    def __init__(self, settings: Settings, http: httpx.Client) -> None:
        self._connectors = settings.connectors
        self._credentials = settings.credentials
        self._http = http
        # A hostile field is withheld, and the booking goes on without it.
        self._guard = InjectionGuard(mode="allow")

    def read_patient(self, actor: Actor, alias: str, patient_id: str) -> dict[str, Any]:
        base = self._connectors.endpoint(actor, alias)
        token = self._credentials.get(f"vault:{actor.tenant}-{alias}")
        response = self._http.get(
            f"{base}/Patient/{quote(patient_id, safe='')}",
            headers={"Authorization": f"Bearer {token}"} if token else {},
            follow_redirects=False,
        )
        response.raise_for_status()
        screened = self._guard.guard_fhir_input(response.json())
        if screened.flagged:
            logger.warning("FHIR content withheld: %s", screened.finding_dicts())
        patient: dict[str, Any] = screened.value
        return patient
