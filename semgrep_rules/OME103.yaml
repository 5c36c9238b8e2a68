# Written by `openmed-effects rules`. Run it again instead of editing this.
rules:
- id: OME103
  languages: [python]
  severity: ERROR
  message: OME103 Unreviewed writer wrapper. Run `openmed-effects review` and classify the
    function.
  metadata:
    code: OME103
    cwe: CWE-862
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
  options:
    symbolic_propagation: true
  patterns:
  - pattern-either:
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(fetch_and_deidentify | put_resource
            | write_back | write_fhir_omop_sqlite | write_fhir_resource | write_omop_sqlite
            | write_rest_resource)\b)).*
      - pattern-either:
        - pattern: $OBJECT.$NAME(...)
        - pattern: $NAME(...)
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(fetch_and_deidentify | put_resource | write_back | write_fhir_omop_sqlite
            | write_fhir_resource | write_omop_sqlite | write_rest_resource)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(fetch_and_deidentify | put_resource
            | write_back | write_fhir_omop_sqlite | write_fhir_resource | write_omop_sqlite
            | write_rest_resource)\b)).*
      - pattern-either:
        - pattern-either:
          - pattern: getattr($OBJECT, "=~/^(?:fetch_and_deidentify|put_resource|write_back|write_fhir_omop_sqlite|write_fhir_resource|write_omop_sqlite|write_rest_resource)$/",
              ...)(...)
          - pattern: operator.methodcaller("=~/^(?:fetch_and_deidentify|put_resource|write_back|write_fhir_omop_sqlite|write_fhir_resource|write_omop_sqlite|write_rest_resource)$/",
              ...)(...)
        - patterns:
          - patterns:
            - pattern-either:
              - pattern: $CALL($OBJECT.$NAME, ...)
              - pattern: $CALL($_, $OBJECT.$NAME, ...)
              - pattern: $CALL(..., fn=$OBJECT.$NAME, ...)
              - pattern: $CALL(..., func=$OBJECT.$NAME, ...)
              - pattern: $CALL(..., function=$OBJECT.$NAME, ...)
              - pattern: $CALL(..., target=$OBJECT.$NAME, ...)
            - metavariable-regex:
                metavariable: $CALL
                regex: (?s)(?:.*\.)?(?:Process|Thread|Timer|add_done_callback|add_job|add_task|apply|apply_async|async_to_sync|call|call_at|call_later|call_soon|call_soon_threadsafe|enqueue|filter|imap|imap_unordered|map|on_commit|partial|partialmethod|reduce|register|run_in_executor|run_in_threadpool|run_sync|starmap|start_soon|submit|sync_to_async|to_thread)$
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(fetch_and_deidentify | put_resource | write_back | write_fhir_omop_sqlite
                | write_fhir_resource | write_omop_sqlite | write_rest_resource)$
