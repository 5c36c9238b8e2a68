# Written by `openmed-effects rules`. Run it again instead of editing this.
rules:
- id: OME301
  languages: [python]
  severity: ERROR
  message: OME301 Unscreened FHIR content reaches the agent. Use only `InjectionGuard().guard_fhir_input(resource).value`
    after the read. `openmed-effects fix` makes that edit where it is safe.
  metadata:
    code: OME301
    cwe: CWE-1427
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
  - pattern-either:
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
            (?=.*?\b(?=\w\w)(guard_text)\b)).*
      - pattern-either:
        - patterns:
          - pattern-either:
            - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(runtime_guard)$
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
          metavariable: $NAME
          regex: ^(?x)(guard_text)$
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
  pattern-sinks:
  - patterns:
    - patterns:
      - pattern-either:
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(\w*llm\s*\.)) (?=.*?\b(?=\w\w)(batch
                | chat | complete | generate | predict | stream)\b)).*
          - patterns:
            - pattern: $OBJECT.$NAME(...)
            - metavariable-regex:
                metavariable: $OBJECT
                regex: (?s)(?:.*\.)?\w*llm$
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(batch | chat | complete | generate | predict | stream)$
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(\w*anthropic\s*\. |
                \w*claude\s*\. | \w*client\s*\. | \w*llm\s*\.)) (?=.*?\b(?=\w\w)(create |
                stream)\b)).*
          - patterns:
            - pattern: $OBJECT.$NAME(...)
            - metavariable-regex:
                metavariable: $OBJECT
                regex: (?s)(?:.*\.)?(?:\w*client|\w*anthropic|\w*claude|\w*llm)\s*\.messages$
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(create | stream)$
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(\w*agent\s*\. | \w*llm\s*\.))
                (?=.*?\b(?=\w\w)(run)\b)).*
          - patterns:
            - pattern: $OBJECT.$NAME(...)
            - metavariable-regex:
                metavariable: $OBJECT
                regex: (?s)(?:.*\.)?(?:\w*llm|\w*agent)$
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(run)$
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(\w*agent\s*\. | \w*chain\s*\.
                | \w*llm\s*\. | \w*model\s*\. | chat\s*\.)) (?=.*?\b(?=\w\w)(abatch | ainvoke
                | astream | invoke | run_stream | run_sync)\b)).*
          - patterns:
            - pattern: $OBJECT.$NAME(...)
            - metavariable-regex:
                metavariable: $OBJECT
                regex: (?s)(?:.*\.)?(?:\w*llm|\w*model|\w*agent|\w*chain|chat)$
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(abatch | ainvoke | astream | invoke | run_stream | run_sync)$
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(chat\s*\. | responses\s*\.))
                (?=.*?\b(?=\w\w)(create | parse | stream)\b)).*
          - patterns:
            - pattern: $OBJECT.$NAME(...)
            - metavariable-regex:
                metavariable: $OBJECT
                regex: (?s)(?:.*\.)?(?:chat\s*\.completions|responses)$
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(create | parse | stream)$
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(agents)\b) (?=.*?\b(?=\w\w)(run
                | run_streamed | run_sync)\b)).*
          - pattern-either:
            - patterns:
              - pattern-either:
                - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(agents)$
              - pattern: $FROM.$MAKER(...).$NAME(...)
              - metavariable-regex:
                  metavariable: $MAKER
                  regex: (Runner)$
            - patterns:
              - pattern: $OBJECT.$NAME(...)
              - pattern-inside:
                  pattern-either:
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(agents)$
              - metavariable-regex:
                  metavariable: $MAKER
                  regex: (Runner)$
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(run | run_streamed | run_sync)$
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(fastmcp)\b) (?=.*?\b(?=\w\w)(sample)\b)).*
          - pattern-either:
            - patterns:
              - pattern-either:
                - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(fastmcp)$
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
                  regex: ^(?x)(fastmcp)$
              - metavariable-regex:
                  metavariable: $MAKER
                  regex: (Context)$
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(sample)$
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(litellm)\b) (?=.*?\b(?=\w\w)(acompletion
                | aresponses | atext_completion | batch_completion | completion | responses
                | text_completion)\b)).*
          - pattern-either:
            - patterns:
              - pattern-either:
                - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(litellm)$
            - patterns:
              - pattern: $OBJECT.$NAME(...)
              - pattern-inside:
                  pattern-either:
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(litellm)$
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(acompletion | aresponses | atext_completion | batch_completion
                | completion | responses | text_completion)$
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(ollama)\b) (?=.*?\b(?=\w\w)(chat
                | generate)\b)).*
          - pattern-either:
            - patterns:
              - pattern-either:
                - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(ollama)$
            - patterns:
              - pattern: $OBJECT.$NAME(...)
              - pattern-inside:
                  pattern-either:
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(ollama)$
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(chat | generate)$
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(openai)\b) (?=.*?\b(?=\w\w)(acreate
                | create)\b)).*
          - pattern-either:
            - pattern: openai.ChatCompletion.$NAME(...)
            - pattern: openai.Completion.$NAME(...)
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(acreate | create)$
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(pydantic_ai)\b) (?=.*?\b(?=\w\w)(model_request
                | model_request_stream | model_request_sync)\b)).*
          - pattern-either:
            - patterns:
              - pattern-either:
                - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(pydantic_ai)$
            - patterns:
              - pattern: $OBJECT.$NAME(...)
              - pattern-inside:
                  pattern-either:
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(pydantic_ai)$
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(model_request | model_request_stream | model_request_sync)$
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(pydantic_ai)\b) (?=.*?\b(?=\w\w)(iter
                | run | run_stream | run_stream_events | run_stream_sync | run_sync)\b)).*
          - pattern-either:
            - patterns:
              - pattern-either:
                - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(pydantic_ai)$
              - pattern: $FROM.$MAKER(...).$NAME(...)
              - metavariable-regex:
                  metavariable: $MAKER
                  regex: (Agent)$
            - patterns:
              - pattern: $OBJECT.$NAME(...)
              - pattern-inside:
                  pattern-either:
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(pydantic_ai)$
              - metavariable-regex:
                  metavariable: $MAKER
                  regex: (Agent)$
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(iter | run | run_stream | run_stream_events | run_stream_sync |
                run_sync)$
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(langchain | langgraph)\b)
                (?=.*?\b(?=\w\w)(abatch | agenerate | ainvoke | apredict | arun | astream
                | astream_events | batch | create_agent | create_react_agent | generate |
                invoke | predict | run | stream)\b)).*
          - pattern-either:
            - patterns:
              - pattern-either:
                - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(langgraph)$
            - patterns:
              - pattern: $OBJECT.$NAME(...)
              - pattern-inside:
                  pattern-either:
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(langgraph)$
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(abatch | agenerate | ainvoke | apredict | arun | astream | astream_events
                | batch | create_agent | create_react_agent | generate | invoke | predict
                | run | stream)$
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(langchain | pydantic_ai)\b)
                (?=.*?\b(?=\w\w)(ModelRetry | Tool | ToolException)\b)).*
          - pattern-either:
            - patterns:
              - pattern-either:
                - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(pydantic_ai)$
            - patterns:
              - pattern: $OBJECT.$NAME(...)
              - pattern-inside:
                  pattern-either:
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(pydantic_ai)$
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(ModelRetry | Tool | ToolException)$
      - pattern: $CALL($...ARGUMENTS)
      - focus-metavariable: $...ARGUMENTS
    - pattern-not-regex: (?im)^.*#\s*noqa:[\w, ]*\bOME301\b
  - patterns:
    - patterns:
      - pattern-inside:
          patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(add_tool | call_tool
                | function_tool | tool | tool_plain)\b)).*
          - pattern-either:
            - pattern: |
                @$MARK
                def $TOOL(...):
                  ...
            - pattern: |
                @$MARK(...)
                def $TOOL(...):
                  ...
          - metavariable-regex:
              metavariable: $MARK
              regex: (?:.*\.)?(?:add_tool|call_tool|function_tool|tool|tool_plain)$
      - pattern: return $RESULT
      - focus-metavariable: $RESULT
    - pattern-not-regex: (?im)^.*#\s*noqa:[\w, ]*\bOME301\b
