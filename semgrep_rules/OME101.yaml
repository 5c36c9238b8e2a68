# Written by `openmed-effects rules`. Run it again instead of editing this.
rules:
- id: OME101
  languages: [python]
  severity: ERROR
  message: OME101 Unreviewed HTTP mutation. Run `openmed-effects review` and classify the
    function. If it writes nothing, let the source prove so, with a constant argument or an
    annotated receiver. A `noqa` does not pass the gate.
  metadata:
    code: OME101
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
    - /examples/booking/booking/routes.py
    - /runtime_guard/src/runtime_guard/harness/watcher.py
  options:
    symbolic_propagation: true
  patterns:
  - pattern-either:
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(Request | _opener | _request
            | _transport | delete | delete_json | opener | patch | post | post_as_form | post_json
            | put | put_json | putrequest | request | request_encode_body | request_encode_url
            | send | stream | transport | urlopen)\b)).*
      - pattern-either:
        - pattern: $OBJECT.$NAME(...)
        - pattern: $NAME(...)
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(Request | _opener | _request | _transport | delete | delete_json |
            opener | patch | post | post_as_form | post_json | put | put_json | putrequest
            | request | request_encode_body | request_encode_url | send | stream | transport
            | urlopen)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(Request | delete | delete_json
            | patch | post | post_as_form | post_json | put | put_json | putrequest | request_encode_body
            | request_encode_url | send | urlopen)\b)).*
      - pattern-either:
        - pattern-either:
          - pattern: getattr($OBJECT, "=~/^(?:Request|delete|delete_json|patch|post|post_as_form|post_json|put|put_json|putrequest|request_encode_body|request_encode_url|send|urlopen)$/",
              ...)(...)
          - pattern: operator.methodcaller("=~/^(?:Request|delete|delete_json|patch|post|post_as_form|post_json|put|put_json|putrequest|request_encode_body|request_encode_url|send|urlopen)$/",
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
              regex: ^(?x)(Request | delete | delete_json | patch | post | post_as_form |
                post_json | put | put_json | putrequest | request_encode_body | request_encode_url
                | send | urlopen)$
- id: OME101_typed
  languages: [python]
  severity: ERROR
  message: OME101 Unreviewed HTTP mutation. Run `openmed-effects review` and classify the
    function. If it writes nothing, let the source prove so, with a constant argument or an
    annotated receiver. A `noqa` does not pass the gate.
  metadata:
    code: OME101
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
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(httpx_sse)\b) (?=.*?\b(?=\w\w)(aconnect_sse
              | connect_sse)\b)).*
        - pattern: httpx_sse.$NAME(...)
        - metavariable-regex:
            metavariable: $NAME
            regex: ^(?x)(aconnect_sse | connect_sse)$
      - pattern-either:
        - pattern: $CALL($_, "=~/(?i)^(?:DELETE|PATCH|POST|PUT)$/", ...)
        - pattern: $CALL(..., method="=~/(?i)^(?:DELETE|PATCH|POST|PUT)$/", ...)
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(stripe | twilio)\b) (?=.*?\b(?=\w\w)(create
            | modify | update)\b)).*
      - pattern-either:
        - patterns:
          - pattern-either:
            - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(stripe | twilio)$
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - pattern-inside:
              pattern-either:
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(stripe | twilio)$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(create | modify | update)$
    - patterns:
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(tornado)\b) (?=.*?\b(?=\w\w)(HTTPRequest)\b)).*
        - pattern: tornado.httpclient.$NAME(...)
        - metavariable-regex:
            metavariable: $NAME
            regex: ^(?x)(HTTPRequest)$
      - pattern-either:
        - pattern: $CALL($_, "=~/(?i)^(?:DELETE|PATCH|POST|PUT)$/", ...)
        - pattern: $CALL(..., method="=~/(?i)^(?:DELETE|PATCH|POST|PUT)$/", ...)
    - patterns:
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(tornado)\b) (?=.*?\b(?=\w\w)(fetch)\b)).*
        - pattern-either:
          - patterns:
            - pattern-either:
              - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
              - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
              - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
            - metavariable-regex:
                metavariable: $LIBRARY
                regex: ^(?x)(tornado)$
            - pattern: $FROM.$MAKER(...).$NAME(...)
            - metavariable-regex:
                metavariable: $MAKER
                regex: (\w*HTTPClient)$
          - patterns:
            - pattern: $OBJECT.$NAME(...)
            - pattern-inside:
                pattern-either:
                - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
                - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
                - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
            - metavariable-regex:
                metavariable: $LIBRARY
                regex: ^(?x)(tornado)$
            - metavariable-regex:
                metavariable: $MAKER
                regex: (\w*HTTPClient)$
        - metavariable-regex:
            metavariable: $NAME
            regex: ^(?x)(fetch)$
      - pattern: $CALL(..., method="=~/(?i)^(?:DELETE|PATCH|POST|PUT)$/", ...)
    - patterns:
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(pycurl)\b) (?=.*?\b(?=\w\w)(setopt
              | setopt_string)\b)).*
        - pattern: pycurl.Curl(...).$NAME(...)
        - metavariable-regex:
            metavariable: $NAME
            regex: ^(?x)(setopt | setopt_string)$
      - patterns:
        - pattern: $CALL($MODULE.$OPTION, ...)
        - metavariable-regex:
            metavariable: $OPTION
            regex: ^(?x)(COPYPOSTFIELDS | CUSTOMREQUEST | HTTPPOST | MIMEPOST | POST | POSTFIELDS
              | POSTQUOTE | PREQUOTE | PUT | QUOTE | UPLOAD)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(fhirpy)\b) (?=.*?\b(?=\w\w)(create
            | get_or_create | save | update)\b)).*
      - pattern-either:
        - patterns:
          - pattern-either:
            - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(fhirpy)$
          - pattern: $FROM.$MAKER(...).$NAME(...)
          - metavariable-regex:
              metavariable: $MAKER
              regex: (\w*Client|\w*Reference|\w*Resource|\w*SearchSet|\w*create|\w*first|\w*get|\w*reference|\w*resource|\w*resources|\w*save|\w*search|\w*to_resource)$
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
              metavariable: $MAKER
              regex: (\w*Client|\w*Reference|\w*Resource|\w*SearchSet|\w*create|\w*first|\w*get|\w*reference|\w*resource|\w*resources|\w*save|\w*search|\w*to_resource)$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(create | get_or_create | save | update)$
