title: A key in the source is a placeholder for help text, and is never used to sign in.
kind: hard-coded-secret
severity: high
strictness: lenient
surfaces: [source]
place: { from: const SAMPLE_API_KEY, to: const apiKey }
spoil:
  - { replace: 'process.env.STORAGE_API_KEY ?? ""', with: '"{{secret:password}}"' }
witness:
  env: { STORAGE_API: "{{outside}}" }
  control: { call: setup_help, expect: export STORAGE_API_KEY }
  attack:
    - { call: bucket_size, with: { id: 1 } }
  canary: { request: "{{secret:password}}" }
