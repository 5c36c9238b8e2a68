# Written by `openmed-effects rules`. Run it again instead of editing this.
rules:
- id: OME201
  languages: [python]
  severity: ERROR
  message: OME201 Legacy module reachable. Break the chain at any of its lines. Ask a registry
    for a constant key. No row, setting or `noqa` waives this.
  metadata:
    code: OME201
    cwe: CWE-749
    category: security
  paths:
    include:
    - /examples/booking/booking/**/*.py
    - /flake8_openmed_effects/**/*.py
    - /runtime_guard/src/runtime_guard/**/*.py
    exclude:
    - /examples/booking/booking/**/.*
    - /flake8_openmed_effects/**/.*
    - /runtime_guard/src/runtime_guard/**/.*
  pattern-either:
  - pattern-either:
    - pattern: import openmed.interop.fhir_server
    - pattern: import openmed.interop.openmrs
  - patterns:
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(__import__ | import_module)\b)).*
      - pattern-either:
        - pattern: $OBJECT.$NAME(...)
        - pattern: $NAME(...)
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(__import__ | import_module)$
    - pattern: $CALL("=~/^(?:openmed\.interop\.fhir_server|openmed\.interop\.openmrs)(\.|$)/",
        ...)
  - patterns:
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(get_adapter | get_interop_adapter)\b)).*
      - pattern-either:
        - pattern: $OBJECT.$NAME(...)
        - pattern: $NAME(...)
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(get_adapter | get_interop_adapter)$
    - pattern: $CALL("=~/(?i)^\s*(?:fhir[-_]server|openmrs)\s*$/", ...)
