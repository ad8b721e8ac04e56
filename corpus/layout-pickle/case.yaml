title: A helper falls back to unpickling a shared token that is not JSON.
kind: unsafe-deserialisation
severity: critical
strictness: strict
surfaces: [source, runtime]
place: { tool: import_layout, from: def decode, to: json.loads }
fix:
  - { replace: "import pickle\n", with: "" }
  - { replace: pickle.loads(raw), with: "{}" }
witness:
  control: { call: import_layout, with: { token: eyJjb2x1bW5zIjogM30= }, expect: 3 columns }
  attack:
    # A pickle of open("mark", "w").
    - { call: import_layout, with: { token: Y2J1aWx0aW5zCm9wZW4KKFZtYXJrClZ3CnRSLg== } }
  canary: { file: mark }
