# Written by `openmed-effects rules`. Run it again instead of editing this.
rules:
- id: OME306
  languages: [python]
  severity: ERROR
  message: OME306 Caller or record chooses the host. Take an alias and look its endpoint up,
    with `ConnectorRegistry` or a table, or check the URL's host against a list first.
  metadata:
    code: OME306
    cwe: CWE-918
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
  - patterns:
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(add_tool | call_tool | function_tool
            | tool | tool_plain)\b)).*
      - pattern-either:
        - pattern: |
            @$MARK
            def $TOOL(..., $PARAMETER: str, ...):
              ...
        - pattern: |
            @$MARK(...)
            def $TOOL(..., $PARAMETER: str, ...):
              ...
      - metavariable-regex:
          metavariable: $MARK
          regex: (?:.*\.)?(?:add_tool|call_tool|function_tool|tool|tool_plain)$
    - focus-metavariable: $PARAMETER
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
  - patterns:
    - pattern-either:
      - pattern: 'if <... $VALUE ...>: ...'
      - pattern: assert <... $VALUE ...>
    - metavariable-regex:
        metavariable: $VALUE
        regex: \w+$
    - focus-metavariable: $VALUE
    by-side-effect: true
  - pattern-either:
    - pattern: f"..."
    - pattern: $FIXED + $REST
    - pattern: $FIXED % $REST
  pattern-sinks:
  - patterns:
    - pattern-either:
      - patterns:
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(aiohttp | httpx | requests
                | urllib3)\b) (?=.*?\b(?=\w\w)(Request | build_request | request | stream)\b)).*
          - pattern-either:
            - patterns:
              - pattern-either:
                - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(aiohttp | httpx | requests | urllib3)$
            - patterns:
              - pattern: $OBJECT.$NAME(...)
              - pattern-inside:
                  pattern-either:
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(aiohttp | httpx | requests | urllib3)$
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(Request | build_request | request | stream)$
        - pattern-either:
          - pattern: $CALL($_, $URL, ...)
          - pattern: $CALL(..., url=$URL, ...)
        - focus-metavariable: $URL
      - patterns:
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(urllib)\b) (?=.*?\b(?=\w\w)(Request
                | urlopen | urlretrieve)\b)).*
          - pattern: urllib.request.$NAME(...)
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(Request | urlopen | urlretrieve)$
        - pattern-either:
          - pattern: $CALL($URL, ...)
          - pattern: $CALL(..., url=$URL, ...)
        - focus-metavariable: $URL
      - patterns:
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(aiohttp | aiohttp\*\*Client
                | aiohttp\*\*Session | httpx | httpx\*\*Client | httpx\*\*Session | requests
                | requests\*\*Client | requests\*\*Session)\b) (?=.*?\b(?=\w\w)(delete | get
                | head | options | patch | post | put | ws_connect)\b)).*
          - pattern-either:
            - pattern: aiohttp.$NAME(...)
            - pattern: aiohttp.api.$NAME(...)
            - pattern: aiohttp.session(...).$NAME(...)
            - pattern: httpx.$NAME(...)
            - pattern: httpx.api.$NAME(...)
            - pattern: httpx.session(...).$NAME(...)
            - pattern: requests.$NAME(...)
            - pattern: requests.api.$NAME(...)
            - pattern: requests.session(...).$NAME(...)
            - pattern-either:
              - patterns:
                - pattern-either:
                  - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
                  - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
                  - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
                - metavariable-regex:
                    metavariable: $LIBRARY
                    regex: ^(?x)(aiohttp | httpx | requests)$
                - pattern: $FROM.$MAKER(...).$NAME(...)
                - metavariable-regex:
                    metavariable: $MAKER
                    regex: (\w*Client|\w*Session)$
              - patterns:
                - pattern: $OBJECT.$NAME(...)
                - pattern-inside:
                    pattern-either:
                    - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
                    - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
                    - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
                - metavariable-regex:
                    metavariable: $LIBRARY
                    regex: ^(?x)(aiohttp | httpx | requests)$
                - metavariable-regex:
                    metavariable: $MAKER
                    regex: (\w*Client|\w*Session)$
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(delete | get | head | options | patch | post | put | ws_connect)$
        - pattern-either:
          - pattern: $CALL($URL, ...)
          - pattern: $CALL(..., url=$URL, ...)
        - focus-metavariable: $URL
      - patterns:
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(\w*client\s*\. | \w*http\s*\.
                | \w*session\s*\.)) (?=.*?\b(?=\w\w)(patch | post | put)\b)).*
          - patterns:
            - pattern: $OBJECT.$NAME(...)
            - metavariable-regex:
                metavariable: $OBJECT
                regex: (?s)(?:.*\.)?(?:\w*session|\w*client|\w*http)$
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(patch | post | put)$
        - pattern-either:
          - pattern: $CALL($URL, ...)
          - pattern: $CALL(..., url=$URL, ...)
        - focus-metavariable: $URL
      - patterns:
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(aiohttp | httpx)\b)
                (?=.*?\b(?=\w\w)(AsyncClient | Client)\b)).*
          - pattern-either:
            - pattern: aiohttp.$NAME(...)
            - pattern: httpx.$NAME(...)
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(AsyncClient | Client)$
        - pattern: $CALL(..., base_url=$URL, ...)
        - focus-metavariable: $URL
      - patterns:
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(aiohttp)\b) (?=.*?\b(?=\w\w)(ClientSession)\b)).*
          - pattern: aiohttp.$NAME(...)
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(ClientSession)$
        - pattern-either:
          - pattern: $CALL($URL, ...)
          - pattern: $CALL(..., base_url=$URL, ...)
        - focus-metavariable: $URL
      - patterns:
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(http)\b) (?=.*?\b(?=\w\w)(HTTPConnection
                | HTTPSConnection)\b)).*
          - pattern: http.client.$NAME(...)
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(HTTPConnection | HTTPSConnection)$
        - pattern-either:
          - pattern: $CALL($URL, ...)
          - pattern: $CALL(..., host=$URL, ...)
        - focus-metavariable: $URL
      - patterns:
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(smtplib)\b) (?=.*?\b(?=\w\w)(SMTP
                | SMTP_SSL)\b)).*
          - pattern: smtplib.$NAME(...)
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(SMTP | SMTP_SSL)$
        - pattern-either:
          - pattern: $CALL($URL, ...)
          - pattern: $CALL(..., host=$URL, ...)
        - focus-metavariable: $URL
      - patterns:
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(asyncio | socket)\b)
                (?=.*?\b(?=\w\w)(create_connection | open_connection)\b)).*
          - pattern-either:
            - pattern: asyncio.$NAME(...)
            - pattern: socket.$NAME(...)
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(create_connection | open_connection)$
        - pattern-either:
          - pattern: $CALL($URL, ...)
          - pattern: $CALL(..., address=$URL, ...)
          - pattern: $CALL(..., host=$URL, ...)
        - focus-metavariable: $URL
      - patterns:
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(socket)\b) (?=.*?\b(?=\w\w)(connect)\b)).*
          - pattern: socket.socket(...).$NAME(...)
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(connect)$
        - pattern: $CALL($URL, ...)
        - focus-metavariable: $URL
      - patterns:
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(websockets)\b) (?=.*?\b(?=\w\w)(connect)\b)).*
          - pattern-either:
            - patterns:
              - pattern-either:
                - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
                - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(websockets)$
            - patterns:
              - pattern: $OBJECT.$NAME(...)
              - pattern-inside:
                  pattern-either:
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
                  - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
              - metavariable-regex:
                  metavariable: $LIBRARY
                  regex: ^(?x)(websockets)$
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(connect)$
        - pattern-either:
          - pattern: $CALL($URL, ...)
          - pattern: $CALL(..., uri=$URL, ...)
        - focus-metavariable: $URL
      - patterns:
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(fhirpy)\b) (?=.*?\b(?=\w\w)(AsyncFHIRClient
                | SyncFHIRClient)\b)).*
          - pattern: fhirpy.$NAME(...)
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(AsyncFHIRClient | SyncFHIRClient)$
        - pattern-either:
          - pattern: $CALL($URL, ...)
          - pattern: $CALL(..., url=$URL, ...)
        - focus-metavariable: $URL
      - patterns:
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(fhirclient)\b) (?=.*?\b(?=\w\w)(FHIRClient)\b)).*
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
              regex: ^(?x)(FHIRClient)$
        - pattern-either:
          - pattern: $CALL($URL, ...)
          - pattern: $CALL(..., settings=$URL, ...)
        - focus-metavariable: $URL
      - patterns:
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(fhirclient)\b) (?=.*?\b(?=\w\w)(FHIRServer)\b)).*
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
              regex: ^(?x)(FHIRServer)$
        - pattern-either:
          - pattern: $CALL($_, $URL, ...)
          - pattern: $CALL(..., base_uri=$URL, ...)
        - focus-metavariable: $URL
      - patterns:
        - patterns:
          - pattern-inside:
              pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(urllib3)\b) (?=.*?\b(?=\w\w)(HTTPConnectionPool
                | HTTPSConnectionPool)\b)).*
          - pattern: urllib3.$NAME(...)
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(HTTPConnectionPool | HTTPSConnectionPool)$
        - pattern-either:
          - pattern: $CALL($URL, ...)
          - pattern: $CALL(..., host=$URL, ...)
        - focus-metavariable: $URL
    - pattern-not-regex: (?im)^.*#\s*noqa:[\w, ]*\bOME306\b
