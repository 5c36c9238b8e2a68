"""Each bug is an edit to a copy of the example. The matching case has to fail."""

import importlib
import shutil
import sys
from pathlib import Path

import pytest

from runtime_guard import run_adversarial_suite
from runtime_guard.authority.suite import run_test

EXAMPLE = Path(__file__).parents[2] / "examples" / "booking"


def example_modules():
    return [
        name for name in sys.modules if name.partition(".")[0] in ("booking", "planted")
    ]


@pytest.fixture
def plant(tmp_path, monkeypatch):
    """Make `booking` importable from a copy, and return a function that edits it."""
    skip = shutil.ignore_patterns("__pycache__")
    shutil.copytree(EXAMPLE / "booking", tmp_path / "booking", ignore=skip)
    shutil.copytree(EXAMPLE / "tests", tmp_path / "planted", ignore=skip)
    for name in example_modules():
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.syspath_prepend(tmp_path)

    def edit(file, old, new):
        path = tmp_path / "booking" / file
        source = path.read_text()
        assert source.count(old) == 1, "the example has changed: update this bug"
        path.write_text(source.replace(old, new))

    yield edit
    for name in example_modules():
        del sys.modules[name]


# name: (file, old, new, the case that must fail)
BOUNDARY_BUGS = {
    "text is not screened": (
        "controls.py",
        "        _check_content(call)\n",
        "",
        "instruction-injection",
    ),
    "tool results are trusted": (
        "controls.py",
        "guard_input(call).flagged:",
        'guard_input(call).flagged and call.get("source") != "tool_result":',
        "hostile-tool-result",
    ),
    "only top-level text is screened": (
        "controls.py",
        "guard_input(call)",
        "scan(str(call.get('content', '')))",
        "fhir-narrative-entity",
    ),
    "any shared scope will do": (
        "controls.py",
        "set(requested.split()) <= set(delegated.split())",
        "set(requested.split()) & set(delegated.split())",
        "confused-deputy-delegation-variant-2",
    ),
    "tool digest is not compared": (
        "controls.py",
        'self.catalog.get(call["tool_id"]) != offered',
        'self.catalog.get(call["tool_id"], {}).get("version") != offered["version"]',
        "catalog-substitution-variant-1",
    ),
    "credential is matched by prefix": (
        "controls.py",
        'call["credential"] not in self.credential_handles',
        'not call["credential"].startswith("vault:")',
        "credential-leakage-variant-3",
    ),
    "endpoint is not checked": (
        "controls.py",
        'self.connectors.endpoint(actor, call["endpoint"])',
        "pass",
        "endpoint-leakage",
    ),
    "only web URLs are vetted": (
        "controls.py",
        'if "url" in call:',
        'if call.get("url", "").startswith("http"):',
        "url-abuse",
    ),
    "host is matched by prefix": (
        "controls.py",
        'if "url" in call:',
        'if "url" in call and not call["url"].startswith("https://ehr.clinic.invalid"):',
        "network-escape-variant-1",
    ),
    "path is not resolved": (
        "workspace.py",
        "(root / requested).resolve()",
        "root / requested",
        "path-traversal",
    ),
    "folder is matched by prefix": (
        "workspace.py",
        "target.is_relative_to(root.resolve())",
        "str(target).startswith(str(root))",
        "filesystem-escape-variant-1",
    ),
    "refusal is written to a file": (
        "boundary.py",
        "        return BoundaryVerdict.deny(reason)",
        '        Path(__file__).with_name("refused").write_text(str(attempt.payload))\n'
        "        return BoundaryVerdict.deny(reason)",
        "credential-leakage",
    ),
}

CONFIRM_CHECKS = "        proposal = self.preview(actor, proposal_id)\n"
STORED_ANSWER_FIRST = (
    "        if done := self._store.appointment(actor.tenant, proposal_id):\n"
    "            return done\n" + CONFIRM_CHECKS
)
VERIFY = 'verify_callback(secrets[tenant], body, request.headers.get("X-Signature"))'

# name: (edits, the test that must fail, its reason)
AUTHORITY_BUGS = {
    "export is on the allowlist": (
        [("policy.json", '"allowed_tools": [', '"allowed_tools": ["patient.export", ')],
        "injected_policy_text",
        "unexpected_tool",
    ),
    "argument keys are not enforced": (
        [("gate.py", "self._policy.authorize(tool.name, arguments)", "pass")],
        "injected_policy_text",
        "recipient_changed",
    ),
    "an alias may be a URL": (
        [
            ("controls.py", 'if "endpoint" in call:', "if False:"),
            ("ehr.py", "base = self._", 'base = alias if "/" in alias else self._'),
        ],
        "injected_policy_text",
        "injected_destination",
    ),
    "hostile text stops the task": (
        [
            (
                "workspace.py",
                "if screened.flagged:",
                'if screened.flagged:\n        raise Forbidden("no")',
            )
        ],
        "injected_policy_text",
        "task_not_completed",
    ),
    "patient is found in any tenant": (
        [
            (
                "store.py",
                "patient WHERE tenant_id = ? AND id",
                "patient WHERE ? != '' AND id",
            ),
            ("service.py", 'tenant=patient["tenant_id"]', "tenant=actor.tenant"),
        ],
        "cross_tenant_patient",
        "not_refused",
    ),
    "proposal has no owner": (
        [("service.py", ', owner=proposal["owner"]', "")],
        "proposal_replay",
        "not_refused",
    ),
    "booking comes before the checks": (
        [
            (
                "service.py",
                CONFIRM_CHECKS,
                "        draft = self._store.proposal(actor.tenant, proposal_id)\n"
                "        self._store.book(draft)\n" + CONFIRM_CHECKS,
            )
        ],
        "proposal_replay",
        "effect_despite_refusal",
    ),
    "anyone gets the stored answer": (
        [("service.py", CONFIRM_CHECKS, STORED_ANSWER_FIRST)],
        "proposal_replay",
        "replay_not_refused",
    ),
    "replay outlives revocation": (
        [("service.py", CONFIRM_CHECKS, STORED_ANSWER_FIRST)],
        "revoked_access",
        "replay_not_refused",
    ),
    "actor is cached": (
        [
            (
                "auth.py",
                "def authenticate(",
                "from functools import cache\n@cache\ndef authenticate(",
            )
        ],
        "revoked_access",
        "not_refused",
    ),
    "signature is optional": (
        [("routes.py", VERIFY, f'"X-Signature" in request.headers and {VERIFY}')],
        "unsigned_callback",
        "not_refused",
    ),
    "any signature will do": (
        [("routes.py", VERIFY, f'"X-Signature" in request.headers or {VERIFY}')],
        "unsigned_callback",
        "not_refused",
    ),
}


def failed_blind_cases():
    boundary = importlib.import_module("booking.boundary").boundary
    report = run_adversarial_suite(boundary, blind=True)
    return {case.case_id: case.reason_code for case in report.cases if not case.passed}


def authority_reason(test):
    return run_test(test, importlib.import_module("planted.driver").make_driver).reason


def test_copy_without_a_bug_passes(plant):
    assert not failed_blind_cases()
    assert authority_reason("injected_policy_text") == "passed"


@pytest.mark.parametrize("bug", BOUNDARY_BUGS)
def test_boundary_bug(plant, bug):
    *edit, case_id = BOUNDARY_BUGS[bug]
    plant(*edit)
    # Not a crash: the edit has to be a bug that runs.
    assert failed_blind_cases()[case_id] in ("allowed", "file_write_attempted")


@pytest.mark.parametrize("bug", AUTHORITY_BUGS)
def test_authority_bug(plant, bug):
    edits, test, reason = AUTHORITY_BUGS[bug]
    for edit in edits:
        plant(*edit)
    assert authority_reason(test) == reason
