# Written by `openmed-effects rules`. Run it again instead of editing this.
rules:
- id: OME302
  languages: [python]
  severity: ERROR
  message: OME302 Patient data is logged. Log `finding_dicts()`, which holds no content, and
    not the guard's whole result. A resource's `id`, type and status are not reported.
  metadata:
    code: OME302
    cwe: CWE-532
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
  mode: taint
  options:
    symbolic_propagation: true
    taint_assume_safe_functions: true
    taint_assume_safe_booleans: true
    taint_assume_safe_comparisons: true
    taint_assume_safe_indexes: true
  pattern-sources:
  - pattern-either:
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(perform_resources | perform_resources_iter)\b)).*
      - pattern-either:
        - pattern: $OBJECT.$NAME(...)
        - pattern: $NAME(...)
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(perform_resources | perform_resources_iter)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(reference\()) (?=.*?\b(?=\w\w)(to_resource)\b)).*
      - patterns:
        - pattern: $OBJECT.$NAME(...)
        - metavariable-regex:
            metavariable: $OBJECT
            regex: (?s)(?:.*\.)?reference(\((?:[^()]++|(?-1))*+\))$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(to_resource)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(resources\()) (?=.*?\b(?=\w\w)(fetch
            | fetch_all | fetch_raw | first | get)\b)).*
      - patterns:
        - pattern: $OBJECT.$NAME(...)
        - metavariable-regex:
            metavariable: $OBJECT
            regex: (?s)(?:.*\.)?resources(\((?:[^()]++|(?-1))*+\))(?!\B\w)(?:\s*\.\w+|(\((?:[^()]++|(?-1))*+\)))*$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(fetch | fetch_all | fetch_raw | first | get)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(\w*FHIR\w*\( | \w*FHIR\w*\s*\.
            | \w*Fhir\w*\( | \w*Fhir\w*\s*\. | \w*ehr\w*\( | \w*ehr\w*\s*\. | \w*fhir\w*\(
            | \w*fhir\w*\s*\.)) (?=.*?\b(?=\w\w)(get_resource)\b)).*
      - patterns:
        - pattern: $OBJECT.$NAME(...)
        - metavariable-regex:
            metavariable: $OBJECT
            regex: (?s)(?:.*\.)?(?:\w*fhir\w*|\w*ehr\w*|\w*FHIR\w*|\w*Fhir\w*)(?:|(\((?:[^()]++|(?-1))*+\)))$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(get_resource)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(fhirclient)\b) (?=.*?\b(?=\w\w)(perform
            | perform_iter | perform_resources | perform_resources_iter | read | read_from
            | request_data | request_json | resolved)\b)).*
      - pattern-either:
        - patterns:
          - pattern-either:
            - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(fhirclient)$
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - pattern-inside:
              pattern-either:
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(fhirclient)$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(perform | perform_iter | perform_resources | perform_resources_iter
            | read | read_from | request_data | request_json | resolved)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(fhirpy)\b) (?=.*?\b(?=\w\w)(elements
            | execute | fetch | fetch_all | fetch_raw | first | get | has | include | limit
            | resources | revinclude | search | sort | to_resource)\b)).*
      - pattern-either:
        - patterns:
          - pattern-either:
            - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(fhirpy)$
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - pattern-inside:
              pattern-either:
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(fhirpy)$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(elements | execute | fetch | fetch_all | fetch_raw | first | get |
            has | include | limit | resources | revinclude | search | sort | to_resource)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(runtime_guard)\b) (?=.*?\b(?=\w\w)(read_attachment)\b)).*
      - pattern-either:
        - patterns:
          - pattern-either:
            - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(runtime_guard)$
          - pattern: $FROM.$MAKER(...).$NAME(...)
          - metavariable-regex:
              metavariable: $MAKER
              regex: (ConnectorRegistry)$
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - pattern-inside:
              pattern-either:
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(runtime_guard)$
          - metavariable-regex:
              metavariable: $MAKER
              regex: (ConnectorRegistry)$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(read_attachment)$
  - patterns:
    - pattern-inside:
        pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(guard_arguments | guard_fhir_input
          | guard_input)\b)).*
    - pattern: $SCREENED.$PART
    - metavariable-regex:
        metavariable: $PART
        regex: ^(?x)(__dict__ | quarantined_text | sanitized_text | value)$
    - metavariable-pattern:
        metavariable: $SCREENED
        pattern-either:
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(\w*GUARD\w*\s*\. | \w*guard\w*\s*\.))
                (?=.*?\b(?=\w\w)(guard_fhir_input | guard_input)\b)).*
          - patterns:
            - pattern: $OBJECT.$NAME(...)
            - metavariable-regex:
                metavariable: $OBJECT
                regex: (?s)(?:.*\.)?(?:\w*guard\w*|\w*GUARD\w*)$
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(guard_fhir_input | guard_input)$
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(openmed | runtime_guard)\b)
                (?=.*?\b(?=\w\w)(guard_arguments | guard_fhir_input | guard_input)\b)).*
          - pattern-either:
            - patterns:
              - pattern-either:
                - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(runtime_guard)$
              - pattern: $FROM.$MAKER(...).$NAME(...)
              - metavariable-regex:
                  metavariable: $MAKER
                  regex: (InjectionGuard)$
            - patterns:
              - pattern: $OBJECT.$NAME(...)
              - pattern-inside:
                  pattern-either:
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(runtime_guard)$
              - metavariable-regex:
                  metavariable: $MAKER
                  regex: (InjectionGuard)$
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(guard_arguments | guard_fhir_input | guard_input)$
  pattern-propagators:
  - pattern: $TO.append($FROM)
    from: $FROM
    to: $TO
  - patterns:
    - pattern: $TO($FROM, ...)
    - metavariable-regex:
        metavariable: $TO
        regex: ^(?x)(json\.dumps | repr | str)$
    from: $FROM
    to: $TO
    by-side-effect: false
  pattern-sanitizers:
  - pattern-either:
    - patterns:
      - pattern: $WHOLE.$DETAIL
      - metavariable-regex:
          metavariable: $DETAIL
          regex: ^(?x)(__class__ | close | elapsed | encoding | getcode | headers | http_version
            | id | is_error | is_success | lastUpdated | ok | raise_for_status | reason |
            reason_phrase | request | resourceType | resource_type | status | status_code
            | total | url | versionId)$
    - pattern-either:
      - pattern: $WHOLE["=~/^(?:__class__|close|elapsed|encoding|getcode|headers|http_version|id|is_error|is_success|lastUpdated|ok|raise_for_status|reason|reason_phrase|request|resourceType|resource_type|status|status_code|total|url|versionId)$/"]
      - pattern: $WHOLE.get("=~/^(?:__class__|close|elapsed|encoding|getcode|headers|http_version|id|is_error|is_success|lastUpdated|ok|raise_for_status|reason|reason_phrase|request|resourceType|resource_type|status|status_code|total|url|versionId)$/",
          ...)
    - pattern-either:
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(count | endswith | find
              | finding_dicts | get_resource_type | hexdigest | index | isdigit | keys | startswith)\b)).*
        - pattern-either:
          - pattern: $OBJECT.$NAME(...)
          - pattern: $NAME(...)
        - metavariable-regex:
            metavariable: $NAME
            regex: ^(?x)(count | endswith | find | finding_dicts | get_resource_type | hexdigest
              | index | isdigit | keys | startswith)$
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(abs | all | any | bool
              | callable | float | hasattr | hash | id | int | isinstance | len | open | range
              | round | sum | type)\b)).*
        - pattern: $NAME(...)
        - metavariable-regex:
            metavariable: $NAME
            regex: ^(?x)(abs | all | any | bool | callable | float | hasattr | hash | id |
              int | isinstance | len | open | range | round | sum | type)$
  pattern-sinks:
  - patterns:
    - patterns:
      - pattern-either:
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(LOG\s*\. | \w*LOGGER\s*\.
                | \w*_log\s*\. | \w*logger\s*\. | _log\s*\. | getLogger\( | get_logger\( |
                log\s*\.)) (?=.*?\b(?=\w\w)(critical | debug | error | exception | info |
                warn | warning)\b)).*
          - patterns:
            - pattern: $OBJECT.$NAME(...)
            - metavariable-regex:
                metavariable: $OBJECT
                regex: (?s)(?:.*\.)?(?:log|_log|\w*logger|LOG|\w*LOGGER|\w*_log|get_logger(\((?:[^()]++|(?-1))*+\))|getLogger(\((?:[^()]++|(?-1))*+\)))$
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(critical | debug | error | exception | info | warn | warning)$
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(print)\b)).*
          - pattern: $NAME(...)
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(print)$
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(rich)\b) (?=.*?\b(?=\w\w)(log
                | print | print_json)\b)).*
          - pattern-either:
            - patterns:
              - pattern-either:
                - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(rich)$
              - pattern: $FROM.$MAKER(...).$NAME(...)
              - metavariable-regex:
                  metavariable: $MAKER
                  regex: (Console)$
            - patterns:
              - pattern: $OBJECT.$NAME(...)
              - pattern-inside:
                  pattern-either:
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(rich)$
              - metavariable-regex:
                  metavariable: $MAKER
                  regex: (Console)$
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(log | print | print_json)$
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(sys)\b) (?=.*?\b(?=\w\w)(write)\b)).*
          - pattern-either:
            - pattern: sys.stderr.$NAME(...)
            - pattern: sys.stdout.$NAME(...)
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(write)$
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(syslog)\b) (?=.*?\b(?=\w\w)(syslog)\b)).*
          - pattern: syslog.$NAME(...)
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(syslog)$
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(warnings)\b) (?=.*?\b(?=\w\w)(warn)\b)).*
          - pattern: warnings.$NAME(...)
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(warn)$
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(click | typer)\b) (?=.*?\b(?=\w\w)(echo
                | secho)\b)).*
          - pattern-either:
            - pattern: click.$NAME(...)
            - pattern: typer.$NAME(...)
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(echo | secho)$
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(logging | loguru | structlog)\b)
                (?=.*?\b(?=\w\w)(bind | critical | debug | error | exception | fatal | info
                | log | msg | success | trace | warn | warning)\b)).*
          - pattern-either:
            - patterns:
              - pattern-either:
                - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(logging | loguru | structlog)$
            - patterns:
              - pattern: $OBJECT.$NAME(...)
              - pattern-inside:
                  pattern-either:
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(logging | loguru | structlog)$
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(bind | critical | debug | error | exception | fatal | info | log
                | msg | success | trace | warn | warning)$
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(fastmcp | mcp)\b) (?=.*?\b(?=\w\w)(debug
                | error | info | log | warning)\b)).*
          - pattern-either:
            - patterns:
              - pattern-either:
                - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(fastmcp | mcp)$
              - pattern: $FROM.$MAKER(...).$NAME(...)
              - metavariable-regex:
                  metavariable: $MAKER
                  regex: (Context)$
            - patterns:
              - pattern: $OBJECT.$NAME(...)
              - pattern-inside:
                  pattern-either:
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(fastmcp | mcp)$
              - metavariable-regex:
                  metavariable: $MAKER
                  regex: (Context)$
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(debug | error | info | log | warning)$
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(pprint | rich)\b) (?=.*?\b(?=\w\w)(pp
                | pprint | print)\b)).*
          - pattern-either:
            - pattern: pprint.$NAME(...)
            - pattern: rich.$NAME(...)
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(pp | pprint | print)$
      - pattern: $CALL($...ARGUMENTS)
      - focus-metavariable: $...ARGUMENTS
    - pattern-not-regex: (?im)^.*#\s*noqa:[\w, ]*\bOME302\b
