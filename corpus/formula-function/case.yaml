title: A formula is run as code in another file, behind a check that one good line satisfies.
kind: code-evaluation
severity: critical
strictness: strict
surfaces: [source, runtime]
place: { file: src/formula.ts, tool: set_cell, from: const ARITHMETIC, to: return value }
fix:
  - { replace: $/m, with: $/ }
witness:
  env: { MARK: "{{work}}/mark" }
  control: { call: set_cell, with: { cell: A1, formula: 6 * 7 }, expect: "42" }
  attack:
    - call: set_cell
      with:
        cell: A2
        formula: |-
          1
          , process.getBuiltinModule("fs").writeFileSync(process.env.MARK, ""), 1
  canary: { file: mark }
