# What `semgrep --test` holds each rule to. `fails` and `passes` are statements, and
# stand in a function that takes `parameters`, under `decorator`.
OME101:
  imports: [functools, httpx]
  parameters: client, url
  fails:
    - client.post(url)
    - httpx.request("PUT", url)
    - functools.partial(client.delete, url)
    - getattr(client, "patch")(url)
  passes:
    - client.get(url)
OME101_typed:
  imports: [fhirpy]
  parameters: url
  fails:
    - fhirpy.SyncFHIRClient(url).resource("Patient").save()
  passes:
    - fhirpy.SyncFHIRClient(url).resource("Patient").serialize()
OME102:
  parameters: db
  fails:
    - db.execute("DELETE FROM visit")
    - db.fetchval("INSERT INTO visit DEFAULT VALUES RETURNING id")
  passes:
    - db.fetchval("SELECT count(*) FROM visit")
OME102_typed:
  parameters: self, Visit
  fails:
    - Visit.objects.filter(is_open=True).update(is_open=False)
  passes:
    - Visit.options.update(timeout=1)
    - self.objects.update(timeout=1)
OME103:
  parameters: omop, tables
  fails:
    - omop.write_omop_sqlite(tables)
  passes:
    - omop.validate(tables)
OME104:
  imports: [importlib]
  parameters: client, name
  fails:
    - getattr(client, name)()
    - importlib.import_module(name)
  passes:
    - getattr(client, name)
    - getattr(client, "get")()
OME104_typed:
  parameters: model, text
  fails:
    - exec(text)
  passes:
    - model.eval()
OME105:
  parameters: job, mailer
  fails:
    - mailer.sendmail(job.sender, job.recipients, job.text)
  passes:
    - mailer.noop()
OME105_typed:
  imports: [subprocess]
  parameters: job
  fails:
    - subprocess.run(job.command)
  passes:
    - job.run()
OME201:
  imports: [importlib]
  parameters: registry
  fails:
    - from openmed.interop import fhir_server
    - importlib.import_module("openmed.interop.openmrs")
    - registry.get_adapter("FHIR-Server")
  passes:
    - registry.get_adapter("hl7v2")
OME202:
  parameters: plugins
  fails:
    - plugins.LEGACY_NAME
    - getattr(plugins, "LEGACY_NAME")
  passes:
    - plugins.LEGACY_NAME_reader
OME301:
  imports: [json]
  parameters: fhir, guard, llm
  fails:
    - llm.invoke(fhir.get_resource("Patient", "1"))
    - llm.invoke(json.dumps(fhir.get_resource("Patient", "1")))
  passes:
    - llm.invoke(guard.guard_fhir_input(fhir.get_resource("Patient", "1")).value)
    - 'llm.invoke(fhir.get_resource("Patient", "1"))  # noqa: OME301'
OME302:
  parameters: fhir, guard, logger, note
  fails:
    - logger.info("read %s", fhir.get_resource("Patient", "1"))
    - logger.info("screened %s", guard.guard_fhir_input(note).value)
  passes:
    - logger.info("read %s", fhir.get_resource("Patient", "1")["id"])
    - logger.info("screened %s", guard.guard_fhir_input(note).finding_dicts())
OME305:
  imports: [flask, runtime_guard]
  fails:
    - runtime_guard.Actor(flask.request.json["tenant"], "nurse", frozenset())
  passes:
    - runtime_guard.Actor(flask.g.tenant, "nurse", frozenset())
OME306:
  imports: [agents, httpx]
  decorator: agents.function_tool
  parameters: "place: str"
  fails:
    - httpx.get(place)
  passes:
    - httpx.get(f"https://lab.invalid/{place}")
    - httpx.get(PARTNERS[place])
