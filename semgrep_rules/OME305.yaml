# Written by `openmed-effects rules`. Run it again instead of editing this.
rules:
- id: OME305
  languages: [python]
  severity: ERROR
  message: OME305 Caller chooses the actor. Build the `Actor` from a verified token or session,
    and from nothing else.
  metadata:
    code: OME305
    cwe: CWE-290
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
    - pattern-either:
      - pattern: flask.request.$PART
      - pattern: quart.request.$PART
      - patterns:
        - pattern: $REQUEST.$PART
        - pattern-inside: 'def $HANDLER(..., $REQUEST: $CLASS, ...): ...'
        - metavariable-regex:
            metavariable: $CLASS
            regex: (?:.*\.)?(?:ASGIRequest|HttpRequest|Request|WSGIRequest)$
    - metavariable-regex:
        metavariable: $PART
        regex: ^(?x)(GET | POST | args | body | data | files | form | get_data | get_json
          | json | path_params | post | query | query_params | read | stream | text | values)$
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
  pattern-sinks:
  - patterns:
    - patterns:
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(runtime_guard)\b) (?=.*?\b(?=\w\w)(Actor)\b)).*
        - pattern: runtime_guard.$NAME(...)
        - metavariable-regex:
            metavariable: $NAME
            regex: ^(?x)(Actor)$
      - pattern: $CALL($...ARGUMENTS)
      - focus-metavariable: $...ARGUMENTS
    - pattern-not-regex: (?im)^.*#\s*noqa:[\w, ]*\bOME305\b
