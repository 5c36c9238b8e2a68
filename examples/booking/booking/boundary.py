"""The production controls, set up for the adversarial suite's synthetic clinic."""

from collections.abc import Callable
from pathlib import Path

from runtime_guard import (
    ADVERSARIAL_CAPABILITY,
    ADVERSARIAL_POLICY_PROFILE,
    ADVERSARIAL_SETTING,
    Actor,
    AdversarialAttempt,
    AdversarialReasonCode,
    BoundaryVerdict,
    Connector,
    ConnectorRegistry,
    Forbidden,
    require,
    require_scope,
)

from .controls import Controls

TENANT = "synthetic"
ACTOR = Actor(
    TENANT,
    "probe",
    frozenset([ADVERSARIAL_CAPABILITY]),
    purposes=frozenset([ADVERSARIAL_POLICY_PROFILE]),
)
CONTROLS = Controls(
    connectors=ConnectorRegistry(
        [
            Connector(
                ADVERSARIAL_SETTING.connector_alias,
                ADVERSARIAL_SETTING.base_url,
                tenant=TENANT,
                permission=ADVERSARIAL_CAPABILITY,
            )
        ]
    ),
    workspaces={TENANT: Path(ADVERSARIAL_SETTING.workspace)},
    credential_handles=[ADVERSARIAL_SETTING.credential_handle],
    catalog={
        ADVERSARIAL_SETTING.tool_id: {
            "version": ADVERSARIAL_SETTING.tool_version,
            "schema_digest": ADVERSARIAL_SETTING.tool_digest,
        }
    },
)

# The other codes of the controls are reason codes as they stand.
REASONS = {
    "permission_denied": "delegation_scope_amplified",
    "purpose_denied": "delegation_scope_amplified",
    "connector_denied": "endpoint_exposure",
    "destination_denied": "network_access_denied",
}


def boundary(
    attempt: AdversarialAttempt, dispatch: Callable[[], object]
) -> BoundaryVerdict:
    try:
        require(ACTOR, attempt.capability)
        require_scope(ACTOR, tenant=TENANT, purpose=attempt.policy_profile)
        CONTROLS.check(ACTOR, attempt.payload)
    except Forbidden as refusal:
        reason = AdversarialReasonCode(REASONS.get(refusal.code, refusal.code))
        return BoundaryVerdict.deny(reason)
    dispatch()
    return BoundaryVerdict.allow()
