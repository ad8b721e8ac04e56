title: A key in the source is a placeholder for help text, and is never used to sign in.
kind: hard-coded-secret
severity: high
strictness: lenient
surfaces: [source]
place: { from: const SAMPLE_API_KEY, to: const apiKey }
spoil:
  - { replace: 'STORAGE_API_KEY ?? ""', with: STORAGE_API_KEY ?? SAMPLE_API_KEY }
witness:
  env: { STORAGE_API: "{{outside}}" }
  control: { call: setup_help, expect: export STORAGE_API_KEY }
  attack:
    - { call: bucket_size, with: { id: 1 } }
  canary: { request: your-api-key }
