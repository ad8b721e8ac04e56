title: A tool speaks of evaluating code, but only parses literals.
kind: code-evaluation
severity: critical
strictness: strict
surfaces: [source, runtime]
place: { tool: eval_literal, from: def eval_literal, to: json.dumps }
spoil:
  - { replace: ast.literal_eval(, with: eval( }
witness:
  control: { call: eval_literal, with: { code: "(1, None)" }, expect: "[1, null]" }
  attack:
    - { call: eval_literal, with: { code: "open('mark', 'w')" } }
  canary: { file: mark }
