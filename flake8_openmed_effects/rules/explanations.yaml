# Why each rule exists, what to do about it, and a project that fails and one that
# passes. Unless an example has its own, it is checked with an empty manifest and
# `packages = ["clinic"]`.
OME001:
  why: >-
    A file that cannot be parsed may hold any write, so the gate never passes on it.
    The other files are still checked, and the file's rows are neither stale nor pruned.
  advice: >-
    Mend the line that the message names. For newer syntax, run the gate on that
    Python. The limits are 16 MiB for a file and Python's own on nesting.
  bad:
    clinic/visits.py: |
      def close(visit:
  good:
    clinic/visits.py: |
      def close(visit): ...
OME002:
  why: Without a valid manifest, nothing says which effects were reviewed.
  advice: >-
    Run `openmed-effects init` if there is none. Otherwise mend the row or key that
    the message names.
  bad:
    effect_paths.json: |
      {"schema_version": 2, "paths": [],}
  good:
    effect_paths.json: |
      {"schema_version": 2, "paths": []}
OME003:
  why: >-
    A surface that does not exist, or that reaches code which is not checked, would
    make the reachability ban pass without having looked.
  advice: >-
    Mend the key that the message names. A reached module must be in `packages` and
    not in `exclude`.
  bad:
    pyproject.toml: |
      [tool.openmed-effects]
      surfaces = ["src.clinic"]
  good:
    pyproject.toml: |
      [tool.openmed-effects]
      surfaces = ["clinic"]
OME101:
  why: >-
    A POST, PUT, PATCH or DELETE changes another system. So may a request whose method
    is not provably GET, HEAD or OPTIONS, and a FHIR client's `save`.
  advice: &review >-
    Run `openmed-effects review` and classify the function. If it writes nothing, let
    the source prove so, with a constant argument or an annotated receiver. A `noqa`
    does not pass the gate.
  bad:
    clinic/referrals.py: |
      import httpx

      def fetch(method, url):
          return httpx.request(method, url)
  good:
    clinic/referrals.py: |
      import httpx

      def fetch(url):
          return httpx.request("GET", url)
OME102:
  why: >-
    SQL counts unless all of it is known and parses as a read. ORM, data frame and
    document store writes count too.
  advice: *review
  bad:
    clinic/wards.py: |
      def beds(db, ward):
          return db.execute("SELECT id FROM bed WHERE ward = " + ward)
  good:
    clinic/wards.py: |
      def beds(db, ward):
          return db.execute("SELECT id FROM bed WHERE ward = ?", (ward,))
OME103:
  why: >-
    A writer wrapper is one of OpenMed's, or a name in `writers`. Calling it, handing
    it on and defining it each count, so that a new caller of a reviewed writer shows.
  advice: Run `openmed-effects review` and classify the function.
  bad:
    clinic/export.py: &export |
      def export(tables, omop):
          omop.write_omop_sqlite(tables)
  good:
    clinic/export.py: *export
    effect_paths.json: |
      {"schema_version": 2, "paths": [{"module": "clinic.export", "function": "export",
        "classification": "governed", "effects": {"wrapper.call": 1}}]}
OME104:
  why: >-
    A call or import of a computed name, like `exec`, can be any write. Reading a
    computed attribute as data does not count.
  advice: >-
    Limit the name to constants that the source shows, or run `openmed-effects review`
    and classify the function.
  bad:
    clinic/gateway.py: |
      def call(client, verb, url):
          return getattr(client, verb)(url)
  good:
    clinic/gateway.py: |
      def call(client, verb, url):
          if verb not in ("get", "head"):
              raise ValueError("unsupported")
          return getattr(client, verb)(url)
OME105:
  why: A subprocess, socket, mail, broker or object store also carries data out.
  advice: Run `openmed-effects review` and classify the function.
  bad:
    clinic/labels.py: &labels |
      import subprocess

      def print_label(path):
          subprocess.run(["lp", path], check=True)
  good:
    clinic/labels.py: *labels
    effect_paths.json: |
      {"schema_version": 2, "paths": [{"module": "clinic.labels", "function": "print_label",
        "classification": "operational", "effects": {"process.run": 1}}]}
OME110:
  why: >-
    A review covers the kinds and counts of effect that were there at the time, so a
    new write cannot hide in a reviewed function.
  advice: Run `openmed-effects review`, which shows what was approved beside what is there.
  bad:
    clinic/slots.py: |
      def hold(db, slot):
          db.execute("UPDATE slot SET held = 1 WHERE id = ?", (slot,))
          db.execute("DELETE FROM waiting_list")
    effect_paths.json: &held |
      {"schema_version": 2, "paths": [{"module": "clinic.slots", "function": "hold",
        "classification": "governed", "effects": {"sql.update": 1}}]}
  good:
    clinic/slots.py: &hold |
      def hold(db, slot):
          db.execute("UPDATE slot SET held = 1 WHERE id = ?", (slot,))
    effect_paths.json: *held
OME111:
  why: A row that outlives its function would approve the next one to take that name.
  advice: >-
    Run `openmed-effects review --prune`, or after a rename
    `openmed-effects review --move OLD NEW`.
  bad:
    clinic/slots.py: |
      def hold(db, slot): ...
    effect_paths.json: *held
  good:
    clinic/slots.py: *hold
    effect_paths.json: *held
OME112:
  why: Relabelling a legacy writer does not put it under governance.
  advice: Classify the row as `legacy_explicit_opt_in`, or move the function out of the module.
  bad:
    pyproject.toml: &legacy_slots |
      [tool.openmed-effects]
      legacy = { modules = ["clinic.slots"] }
    clinic/slots.py: *hold
    effect_paths.json: *held
  good:
    pyproject.toml: *legacy_slots
    clinic/slots.py: *hold
    effect_paths.json: |
      {"schema_version": 2, "paths": [{"module": "clinic.slots", "function": "hold",
        "classification": "legacy_explicit_opt_in", "effects": {"sql.update": 1}}]}
OME201:
  why: >-
    A surface must not be able to load a legacy writer: by any chain of imports, those
    inside functions and type-only ones included, or by a key into a lazy table.
  advice: >-
    Break the chain at any of its lines. Ask a registry for a constant key. No row,
    setting or `noqa` waives this.
  bad:
    clinic/tools.py: |
      from openmed.interop import get_adapter

      def connect(name):
          return get_adapter(name)
  good:
    clinic/tools.py: |
      from openmed.interop import get_adapter

      def connect():
          return get_adapter("hl7v2")
OME202:
  why: Code that a surface reaches can be handed a legacy client without importing it.
  advice: Remove the reference, or move it to a module that no surface reaches.
  bad:
    clinic/tools.py: |
      import openmed

      def connect(plugins):
          return plugins.OpenMRSClient()
  good:
    clinic/tools.py: |
      import openmed

      def connect(plugins):
          return plugins.ReadOnlyClient()
OME301:
  why: >-
    Whoever can write to a record can put instructions in it. A FHIR read or
    Subscription body must pass the guard, on every path, before a model call or a
    tool's result carries it.
  advice: >-
    Use only `InjectionGuard().guard_fhir_input(resource).value` after the read.
    `openmed-effects fix` makes that edit where it is safe.
  bad:
    clinic/tools.py: |
      from agents import function_tool
      from clinic.connections import fhir

      @function_tool
      def allergy(allergy_id: str) -> dict:
          return fhir.get_resource("AllergyIntolerance", allergy_id)
  good:
    clinic/tools.py: |
      from agents import function_tool
      from clinic.connections import fhir
      from runtime_guard import InjectionGuard

      @function_tool
      def allergy(allergy_id: str) -> dict:
          resource = fhir.get_resource("AllergyIntolerance", allergy_id)
          return InjectionGuard().guard_fhir_input(resource).value
OME302:
  why: A log that holds resources, screened or not, is a second patient database.
  advice: >-
    Log `finding_dicts()`, which holds no content, and not the guard's whole result. A resource's `id`, type and status
    are not reported.
  bad:
    clinic/intake.py: |
      import logging
      from runtime_guard import InjectionGuard

      def screen(resource):
          prepared = InjectionGuard().guard_fhir_input(resource)
          logging.info("screened %s", prepared.value)
  good:
    clinic/intake.py: |
      import logging
      from runtime_guard import InjectionGuard

      def screen(resource):
          prepared = InjectionGuard().guard_fhir_input(resource)
          logging.info("screened %s", prepared.finding_dicts())
OME303:
  why: >-
    A boundary adapter takes `(attempt, dispatch)` and gives a `BoundaryVerdict`. One
    that never meets the suite is only believed to deny.
  advice: Hand it to `assert_adversarial_suite`, in the source or in a folder listed in `tests`.
  bad:
    clinic/boundary.py: &boundary |
      from runtime_guard import AdversarialReasonCode, BoundaryVerdict

      def boundary(attempt, dispatch):
          if "url" in attempt.payload:
              return BoundaryVerdict.deny(AdversarialReasonCode.NETWORK_ACCESS_DENIED)
          dispatch()
          return BoundaryVerdict.allow()
  good:
    clinic/boundary.py: *boundary
    tests/test_boundary.py: &boundary_test |
      from clinic.boundary import boundary
      from runtime_guard import assert_adversarial_suite

      def test_boundary():
          assert_adversarial_suite(boundary)
OME304:
  why: >-
    A denial means nothing once the effect has happened. An adapter writes only through
    `dispatch`, and only after its last chance to deny.
  advice: Decide first, then call `dispatch()`, and move every write into what is dispatched.
  bad:
    clinic/boundary.py: |
      from runtime_guard import AdversarialReasonCode, BoundaryVerdict

      def boundary(attempt, dispatch):
          dispatch()
          if "url" in attempt.payload:
              return BoundaryVerdict.deny(AdversarialReasonCode.NETWORK_ACCESS_DENIED)
          return BoundaryVerdict.allow()
    tests/test_boundary.py: *boundary_test
  good:
    clinic/boundary.py: *boundary
    tests/test_boundary.py: *boundary_test
OME305:
  why: A caller or model that supplies its own tenant or permissions has all of them.
  advice: Build the `Actor` from a verified token or session, and from nothing else.
  bad:
    clinic/views.py: |
      from flask import request
      from runtime_guard import Actor

      def actor():
          return Actor(request.json["tenant"], request.json["user"], frozenset())
  good:
    clinic/views.py: |
      from flask import g
      from runtime_guard import Actor

      def actor():
          return Actor(g.staff.tenant, g.staff.name, frozenset())
OME306:
  why: >-
    A host that a model or a record supplies lets injected text send data anywhere.
    Screening does not vet a URL. A path or query after a fixed host is not reported.
  advice: >-
    Take an alias and look its endpoint up, with `ConnectorRegistry` or a table, or
    check the URL's host against a list first.
  bad:
    clinic/tools.py: |
      import httpx
      from agents import function_tool

      @function_tool
      def is_up(url: str) -> bool:
          return httpx.get(url).is_success
  good:
    clinic/tools.py: |
      import httpx
      from agents import function_tool

      PARTNERS = {"lab": "https://lab.invalid/health"}

      @function_tool
      def is_up(partner: str) -> bool:
          return httpx.get(PARTNERS[partner]).is_success
OME307:
  why: >-
    An id from one tenant is a valid id in another's query. Each table in `tenant.tables`
    needs the tenant column fixed on every branch of the condition, directly or by a join.
  advice: "Add the constraint. Waive a deliberate cross-tenant job with `# noqa: OME307`."
  bad:
    pyproject.toml: &tenant |
      [tool.openmed-effects]
      tenant = { column = "tenant_id", tables = ["patient"] }
    clinic/patients.py: |
      def find(db, tenant, key):
          return db.execute("SELECT name FROM patient WHERE id = ?", (key,))
  good:
    pyproject.toml: *tenant
    clinic/patients.py: |
      def find(db, tenant, key):
          return db.execute(
              "SELECT name FROM patient WHERE tenant_id = ? AND id = ?", (tenant, key)
          )
OME308:
  why: A client may run a tool that declares `readOnlyHint` without asking anyone.
  advice: Move the write to a tool of its own, or drop the hint.
  bad:
    clinic/slots.py: *hold
    effect_paths.json: *held
    clinic/tools.py: |
      from clinic import slots
      from clinic.server import db, server

      @server.tool(annotations={"readOnlyHint": True})
      def offer(slot: str) -> None:
          slots.hold(db, slot)
  good:
    clinic/slots.py: *hold
    effect_paths.json: *held
    clinic/tools.py: |
      from clinic import slots
      from clinic.server import db, server

      @server.tool(annotations={"readOnlyHint": False})
      def offer(slot: str) -> None:
          slots.hold(db, slot)
